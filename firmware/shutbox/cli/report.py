"""`shutbox report`: the running box's latest match, edge by edge, as a replay script."""

import argparse

from shutbox.errors import UserError
from shutbox.protocol.client import NotRunning, request
from shutbox.settings import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For a bug report: shutbox report > bug.play"


def main(args: argparse.Namespace) -> int:
    folder = data_folder(args.data)
    try:
        print(request(folder, "report"), end="")
    except NotRunning:
        fix = "start or restart it, or name its folder with --data"
        raise UserError(f"no box is running on {folder}; {fix}") from None
    return 0
