"""`shutbox restore FILE`: puts a backup in the records' place, and keeps what it replaces."""

import argparse
import os
from contextlib import closing
from pathlib import Path

from shutbox.protocol.client import NotRunning, request
from shutbox.settings import data_folder
from shutbox.store import Store, stage_restore
from shutbox.store.export import count_of_matches
from shutbox.store.recovery import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file that `shutbox backup` made")


def main(args: argparse.Namespace) -> int:
    folder = data_folder(args.data)
    replaced = files.next_numbered(folder, files.REPLACED)
    had_a_store = os.path.lexists(folder / files.DATABASE)
    matches = stage_restore(args.file, folder)
    try:
        request(folder, "restore")
    except NotRunning:
        with closing(Store(folder)) as store:
            store.restore_incoming()
            store.maintain()  # the automatic backup still holds the records that were replaced
    finally:
        files.discard(folder / files.INCOMING)
    print(f"Restored {count_of_matches(matches)} from {args.file}.")
    if had_a_store:
        print(f"The records that were there are kept as {replaced}.")
    return 0
