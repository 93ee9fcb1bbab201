"""`shutbox venue`: a box's link to the league."""

import argparse
import logging
import signal
from functools import partial

from shutbox.errors import UserError
from shutbox.settings import data_folder, load_config
from shutbox.venue.route import Route
from shutbox.venue.table import Table

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes only the arguments that every command does."""


def main(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    folder = data_folder(args.data)
    settings = load_config(args.config, args.set, installed=True).settings(any_tiles=True)
    venue = settings.venue
    find = partial(_find, venue.fingerprint)
    table = Table(venue, folder, Route(venue.broker, folder, find) if venue.fingerprint else None)
    log.info("speaking for the box in %s, as table %s", folder, table.name)
    # An exception, where a call to `stop` could wait on a lock that the interrupted code holds.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        table.run()
    except KeyboardInterrupt:
        table.stop()
    return 0


def _find(fingerprint: str) -> list[str]:
    """Avahi answers over D-Bus, which this service may not use, so the set-up service asks it."""
    import asyncio  # only a table that has lost its host pays for these

    from shutbox.setup.requests import Client

    try:
        hosts = asyncio.run(asyncio.wait_for(Client()("league_find"), 15))
    except (UserError, TimeoutError):
        return []
    return [host["address"] for host in hosts if host["fingerprint"] == fingerprint]
