"""`shutbox replay`: a script on mock pins, in simulated time."""

import argparse
import json
import sys
from itertools import count
from pathlib import Path

from shutbox.errors import UserError
from shutbox.settings import load_config
from shutbox.virtual import replay
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.player import Unexpected, as_fields
from shutbox.virtual.script import read_script


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the script")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each `show`")
    parser.add_argument("--frames", type=Path, metavar="DIR", help="save a PNG at each `show`")


def main(args: argparse.Namespace) -> int:
    script = read_script(args.file)
    config = replay.config_for(script, load_config(args.config, args.set))
    replay.check(script, len(config.settings().pins.tiles))
    frames = count(1)

    def show(box: VirtualBox) -> None:
        status = box.snapshot.status
        print(json.dumps(status.to_json()) if args.json else as_fields(status))
        if args.frames:
            _save(box, args.frames / f"{next(frames):04}.png")

    with VirtualBox(config, args.data) as box:
        try:
            replay.play(script, box, show)
        except Unexpected as failure:
            print(f"shutbox: {failure}", file=sys.stderr)
            return 1
    if not args.json:
        checks = sum(step.word == "expect" for step in script.steps)
        print(f"{script.name}: played to the end; {checks} of {checks} expectations met")
    return 0


def _save(box: VirtualBox, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        box.picture().save(path)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; name another folder with --frames") from None
