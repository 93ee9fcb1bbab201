"""`shutbox sim`: the virtual box in a browser, on loopback only."""

import argparse
import asyncio
import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress

from shutbox.cli import add_dice
from shutbox.daemon.dice import Dice
from shutbox.errors import quoted
from shutbox.settings import Config, load_config
from shutbox.store import Records
from shutbox.virtual.box import VirtualBox
from shutbox.web.server import serve
from shutbox.web.sim.pickers import wired_for
from shutbox.web.sim.simulator import HOST, Simulator

USUAL_PORT = 8000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, help=f"0 for any; {USUAL_PORT} by default, or any if that is taken"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_dice(parser)


def main(args: argparse.Namespace) -> int:
    config = load_config(args.config, args.set)
    config = wired_for(config, _highest_tile(config, args))
    port = _usual_port() if args.port is None else args.port
    dice = Dice(args.dice, trial=True)
    with closing(Simulator(lambda: VirtualBox(config, args.data, dice=dice))) as simulator:

        async def play(port: int) -> None:
            address = f"http://{HOST}:{port}/"
            print(f"The box is at {address} (Ctrl-C stops it)", flush=True)
            if not args.no_browser and _has_a_desktop():
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            await simulator.run()

        with suppress(KeyboardInterrupt):
            asyncio.run(serve(simulator.app, HOST, port, play))
    return 0


def _port(written: str) -> int:
    with suppress(ValueError):
        if 0 <= int(written) <= 65535:
            return int(written)
    raise argparse.ArgumentTypeError(f"{quoted(written)} is no port; write 0 to 65535")


def _usual_port() -> int:
    try:
        socket.create_server((HOST, USUAL_PORT)).close()
    except OSError:
        return 0
    return USUAL_PORT


def _highest_tile(config: Config, args: argparse.Namespace) -> int:
    saved = Records.open(args.data).saved().match if args.data else None
    return max(
        *config.settings(any_tiles=True).game.tiles, *(saved.rules.tiles if saved else ()), 1
    )


def _has_a_desktop() -> bool:
    """With none, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
