"""`shutbox web`: a real box's pages, from a process of their own."""

import argparse
import asyncio
import logging
from contextlib import suppress

from shutbox.daemon.startup import config_to_run
from shutbox.settings import data_folder
from shutbox.setup.pages import add_setup
from shutbox.text import faults
from shutbox.web.server import serve
from shutbox.web.site import Site

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Its settings are under [web]."""


def main(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    folder = data_folder(args.data)
    # Never the defaults in place of a bad file: they listen to the whole network.
    config, fault = config_to_run(args.config, args.set, folder, unattended=False)
    if fault:
        log.warning("%s", faults.line(fault))
    settings = config.settings().web
    site = Site(folder, settings, season_start=config.settings().venue.season_start)
    add_setup(site.app, site.login, folder, settings)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(site.app, settings.host, settings.port, site.run))
    return 0
