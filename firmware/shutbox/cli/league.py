"""`shutbox league`: gathers the tables' results, and serves the page for the TV."""

import argparse
import asyncio
import logging
from contextlib import closing

from shutbox.settings import data_folder, load_config
from shutbox.text.house_language import in_language
from shutbox.venue import page
from shutbox.venue.league import League
from shutbox.web.link import address, hosts_for_phones

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes only the arguments that every command does."""


def main(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # This machine may be a table too. Its login and its records are not the league's.
    settings = load_config(args.config, args.set).settings(any_tiles=True)
    folder = args.data or data_folder() / "league"

    def announce(port: int) -> None:
        host = hosts_for_phones(settings.web.name, settings.web.host)[0]
        log.info("the page is at %s and the records are in %s", address(host, port), folder)

    with closing(League(settings.venue, folder)) as league, in_language(settings.box.language):
        asyncio.run(page.serve(league, settings.web, announce))
    return 0
