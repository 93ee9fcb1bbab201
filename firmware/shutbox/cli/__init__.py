"""The `shutbox` command. Each subcommand is a module here, loaded only when it is used."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from shutbox import __version__
from shutbox.errors import UserError, nearest, quoted

COMMANDS = {
    "sim": "play on a virtual box in a browser",
    "play": "play on a virtual box in this terminal",
    "run": "run a real box",
    "replay": "play a script on mock pins, in simulated time",
    "odds": "exact odds and best moves",
    "history": "list the finished matches",
    "backup": "copy the records to a file",
    "restore": "put a backup's records back",
    "config": "check the settings, and print those in force",
    "doctor": "check a newly built box",
    "report": "print the running box's latest match as a replay script",
    "web": "serve a real box's page to phones and a TV",
    "password": "make the hash of a password for the operator's page",
    "venue": "send this table's results to a league",
    "league": "gather several tables' results, and serve their page",
    "night": "lay out a league night, and say how long it takes",
    "setup": "the root service behind set-up by phone",
}
# The extra that brings each library which the core does without.
_EXTRAS = {"aiohttp": "web", "openskill": "web", "segno": "web", "paho": "venue"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except UserError as error:
        print(f"shutbox: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def add_dice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dice",
        type=_faces,
        default=(),
        metavar="3,5,2,2",
        help="fix the first faces, for a trial; such matches stay off the leaderboards",
    )


def _top_parser() -> _Parser:
    listing = "\n".join(f"  {name:<10}{job}" for name, job in COMMANDS.items())
    top = _Parser(
        prog="shutbox",
        usage="shutbox COMMAND [OPTIONS]",
        description=f"A Shut the Box game that referees itself.\n\ncommands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"shutbox {__version__}")
    top.add_argument("command", nargs="?", help=argparse.SUPPRESS)
    top.add_argument("rest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    _add_common_arguments(top)
    return top


def _dispatch(argv: list[str]) -> int:
    if argv and argv[0] in COMMANDS:  # a box's start needn't wait for a second parser
        chosen = argparse.Namespace(command=argv[0], rest=argv[1:], config=None, data=None, set=[])
    else:
        chosen = _top_parser().parse_args(argv)
    if chosen.command is None:
        _top_parser().print_help()
        return 0
    name = chosen.command.lower()
    if name not in COMMANDS:
        guess = nearest(name, COMMANDS)
        fix = f"did you mean {guess}?" if guess else "`shutbox --help` lists them"
        raise UserError(f"no command {quoted(chosen.command)}; {fix}")
    try:
        module = import_module(f"shutbox.cli.{name}")
        parser = _Parser(prog=f"shutbox {name}", description=COMMANDS[name])
        _add_common_arguments(parser)
        module.add_arguments(parser)
        early = argparse.Namespace(config=chosen.config, data=chosen.data, set=chosen.set)
        return int(module.main(parser.parse_args(chosen.rest, early)))
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in _EXTRAS:
            raise
        extra = "venue" if name in ("venue", "league") else _EXTRAS[library]
        raise UserError(
            f"`shutbox {name}` needs {library}, of the extra [{extra}]; in the project's folder "
            f"run `python3 start.py {name}`, or on a box `sudo systemd/install.sh --{extra}`"
        ) from None


def _add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=_path, metavar="FILE", help="the settings file")
    parser.add_argument("--data", type=_path, metavar="DIR", help="the folder of the records")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="one setting; repeatable"
    )


def _path(written: str) -> Path:
    return Path(os.path.expanduser(written))  # noqa: PTH111 (Path's raises for an unknown user)


def _faces(written: str) -> tuple[int, ...]:
    faces = re.findall(r"[^\s,;\[\]]+", written)
    for face in faces:
        if face not in tuple("123456"):
            raise argparse.ArgumentTypeError(f"{quoted(face)} is no face; write 1 to 6, as in 3,5")
    return tuple(map(int, faces))
