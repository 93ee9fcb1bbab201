"""`shutbox play`: a virtual box in this terminal."""

import argparse
import sys

from shutbox.cli import add_dice
from shutbox.daemon.dice import Dice
from shutbox.settings import load_config
from shutbox.virtual import terminal
from shutbox.virtual.box import VirtualBox


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_dice(parser)


def main(args: argparse.Namespace) -> int:
    config = load_config(args.config, args.set)
    with VirtualBox(config, args.data, dice=Dice(args.dice, trial=True)) as box:
        if sys.stdin.isatty() and sys.stdout.isatty():
            terminal.play_live(box)
        else:
            terminal.play_piped(box)
    return 0
