"""`shutbox setup`: the root service behind set-up by phone. systemd runs it."""

import argparse
import asyncio
import logging
import os
import signal
from contextlib import suppress

from shutbox.daemon.system import notify
from shutbox.errors import UserError
from shutbox.settings import data_folder
from shutbox.setup.service import Service
from shutbox.setup.settings_file import SETTINGS
from shutbox.setup.system import System


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'To use it, choose "Set up by phone" in the menu at the box.'


def main(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    system = System()
    if args.config or args.set:
        raise UserError(f"it changes {SETTINGS} and no other; leave out --config and --set")
    if os.name != "posix" or os.geteuid() or not system.path(SETTINGS).exists():
        raise UserError('this is a service of an installed box; choose "Set up by phone" there')
    with suppress(asyncio.CancelledError):
        asyncio.run(_run(Service(system, data_folder(args.data))))
    return 0


async def _run(service: Service) -> None:
    work = asyncio.create_task(service.run(lambda: notify("READY=1")))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
    await work
