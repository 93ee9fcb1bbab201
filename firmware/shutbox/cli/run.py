"""`shutbox run`: the daemon."""

import argparse
import gc
import signal
import sys
import threading
from contextlib import closing
from importlib import import_module

from shutbox import late_log
from shutbox.cli import add_dice
from shutbox.drivers.late_plug_ins import late_plug_ins

log = late_log.Log(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_dice(parser)


def main(args: argparse.Namespace) -> int:
    late_log.hold()
    gc.disable()  # sweeping what is being imported finds nothing, and slows the start
    sys.setswitchinterval(0.0001)  # or each write to the panel could wait 5 ms for the interpreter
    try:
        return _run(args)
    finally:
        gc.enable()
        late_log.release()


def _run(args: argparse.Namespace) -> int:
    with late_plug_ins():
        import_module("gpiozero")
    from shutbox.daemon.dice import Dice
    from shutbox.daemon.service import PartDied, Service
    from shutbox.daemon.startup import config_to_run
    from shutbox.daemon.system import under_systemd
    from shutbox.drivers.backends import open_backend
    from shutbox.settings import data_folder

    folder = data_folder(args.data)
    config, fault = config_to_run(args.config, args.set, folder, unattended=under_systemd())
    with closing(open_backend(config.settings().pins.backend)) as backend:
        service = Service(config, folder, backend, Dice(args.dice, trial=True), fault)
        if threading.current_thread() is threading.main_thread():
            for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
                signal.signal(stop, lambda *_: service.stop())
        try:
            service.run(once_lit=late_log.release, once_loaded=_collect_from_now_on)
        except PartDied as error:
            log.error("%s, so the game stops, to be started again", error)
            return 1
    return 0


def _collect_from_now_on() -> None:
    """A flip must not wait for a sweep of all that was imported."""
    gc.freeze()
    gc.enable()
