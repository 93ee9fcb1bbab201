"""`shutbox run`: the daemon."""

import argparse
import gc
import logging
import signal
import sys
import threading
from contextlib import closing

from shutbox.cli import add_dice
from shutbox.daemon.dice import Dice
from shutbox.daemon.service import PartDied, Service
from shutbox.daemon.startup import config_to_run
from shutbox.daemon.system import under_systemd
from shutbox.drivers.backends import open_backend
from shutbox.settings import data_folder

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_dice(parser)


def main(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    folder = data_folder(args.data)
    config, fault = config_to_run(args.config, args.set, folder, unattended=under_systemd())
    with closing(open_backend(config.settings().pins.backend)) as backend:
        service = Service(config, folder, backend, Dice(args.dice, trial=True), fault)
        if threading.current_thread() is threading.main_thread():
            for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
                signal.signal(stop, lambda *_: service.stop())
        # A flip must not wait 5 ms for the interpreter, nor for a sweep of all that was imported.
        sys.setswitchinterval(0.0005)
        gc.freeze()
        try:
            service.run()
        except PartDied as error:
            log.error("%s, so the game stops, to be started again", error)
            return 1
    return 0
