"""Feeds our parsers damaged input, under a cap on time and memory.

    python -m tools.fuzz                       each parser, 20,000 cases
    python -m tools.fuzz script --seed 7 --cases 500

Each case must be accepted, or refused with one short line. Anything else is printed with the seed
that repeats it, and the exit status is 1. It needs Linux, for the caps.
"""

import argparse
import json
import os
import random
import resource
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from shutbox.errors import UserError
from shutbox.protocol.commands import COMMANDS
from shutbox.settings import DEFINITIONS, Config, load_config
from shutbox.virtual.script import read_script

CPU_SECONDS = 2.0  # for one case; the usual one takes a millisecond
PATIENCE = 60.0  # for the daemon to start or to answer, on a busy machine
MEMORY = 400 * 2**20
LONGEST_MESSAGE = 1000

SETTINGS = """\
[game]
preset = "mine"  # ours
tiles = [1, 2, 3,
  4]
[presets.mine]
title = “Our game”
one_die = never
[button]
hold = 0,8s
[pins]
roll = GPIO4
[venue]
password = hop#scotch
username = '''pub'''
season_start = 2025-09-01
"""
SCRIPT = """\
set game.players=2  # two
set presets.mine={title = "Ours", limit = 50}
name 2 "Ann #1"
dice 3 5, 6 6
tap
down all
wait 1,5 s
panel off
expect phase=choosing open=[1,2,] names=["Ann",null]
"""
PIECES = (
    *" \t\n\r#=.,;:[]{}\"'\\-_+09af\0\x1b\u00a0\u200b\ufeff“”’²٣ß\u0301🎲",
    '"""', "'''", '\\"', "a.", "0x", "1e", "[[", "{a=", "\n[", "GPIO ", "nan", "inf", "none",
    "true", "```", "\\ud800", "1979-05-27T07:32:00Z", "\nset ", "\nexpect ", "\npresets.", "\n# \n",
)  # fmt: skip
ODD_VALUES: tuple[Any, ...] = (
    None, True, 0, 1, 2, -1, 0.5, 10**400, float("nan"), float("inf"), "", " ", "Ann", "ssd1306",
    "\0", "\ud800", "x" * 20_000, [], {}, [[]], [None], ["Ann", "ann"], ["Ann", "Bob"], ["1"],
    [["id", 1]], [["id", 10**30]], [["\ud800", 1]], {"a": {"b": 1}}, 2**63,
)  # fmt: skip

Case = Callable[[random.Random], None]


class TooSlow(BaseException):
    """Not an Exception, so that no parser can catch it."""


def damaged(text: str, luck: random.Random, longest_run: int = 100_000) -> bytes:
    for _ in range(luck.choice((1, 1, 2, 5))):
        at = luck.randrange(len(text) + 1)
        copied = text[luck.randrange(len(text) + 1) :][: luck.randrange(1, 30)]
        piece = luck.choice((luck.choice(PIECES), luck.choice(PIECES), copied, ""))
        run = luck.choices((1, 3, 400, 1500, 5000, longest_run), (30, 5, 2, 2, 2, 1))[0]
        text = text[:at] + (piece * run)[: 2 * longest_run] + text[at + luck.choice((0, 0, 1, 6)) :]
    encoding = luck.choices(("utf-8", "utf-8-sig", "utf-16", "cp1252"), (12, 1, 1, 1))[0]
    return text.encode(encoding, "replace")[: luck.choices((None, luck.randrange(300)), (20, 1))[0]]


@contextmanager
def settings(folder: Path) -> Iterator[Case]:
    def case(luck: random.Random) -> None:
        line = f"{luck.choice(list(DEFINITIONS))} = {luck.choice(('1', '[1]', 'a', '0.5'))}"
        if luck.random() < 0.2:
            load_config(None, [os.fsdecode(damaged(line, luck))]).settings()
        else:
            (folder / "case").write_bytes(damaged(luck.choice((SETTINGS, line)), luck))
            load_config(folder / "case").settings()

    yield case


@contextmanager
def script(folder: Path) -> Iterator[Case]:
    def case(luck: random.Random) -> None:
        (folder / "case").write_bytes(damaged(SCRIPT, luck))
        Config(read_script(folder / "case").settings).settings()

    yield case


@contextmanager
def control(folder: Path) -> Iterator[Case]:
    """A daemon of its own, on mock pins. It inherits the cap on memory."""
    run = ["run", "--data", str(folder), "--set", "panel.i2c_port=31"]
    code = "import sys, shutbox.cli as cli, shutbox.settings.files as files;"
    code += "files.BOOT_FILES = (); sys.exit(cli.main())"
    (folder / "empty.toml").touch()
    command = [sys.executable, "-c", code, *run, "--config", str(folder / "empty.toml")]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}

    def ask(line: bytes) -> Any:
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as replies:
            connection.settimeout(PATIENCE)
            connection.connect(str(folder / "control.sock"))
            connection.sendall(line.replace(b"\n", b" ")[: 2**16 + 1] + b"\n")
            return json.loads(replies.readline())

    def case(luck: random.Random) -> None:
        request: dict[str, Any] = {"command": luck.choice(list(COMMANDS))}
        for name, kind in COMMANDS[request["command"]].items():
            fitting = [value for value in ODD_VALUES if isinstance(value, kind)]
            request[name] = luck.choice(fitting if luck.random() < 0.8 else ODD_VALUES)
        if "values" in request and luck.random() < 0.8:
            key = luck.choice([key for key in DEFINITIONS if key.startswith("game.")])
            request["values"] = {key: luck.choice(ODD_VALUES)}
        line = json.dumps(request)
        reply = ask(damaged(line, luck, 30_000) if luck.random() < 0.3 else line.encode())
        if not ask(b'{"command": "snapshot"}')["ok"]:
            raise AssertionError("the daemon gives no snapshot")
        if not reply["ok"]:
            raise UserError(reply["error"])

    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as daemon:
        try:
            give_up = time.monotonic() + PATIENCE
            while not (folder / "control.sock").exists() and time.monotonic() < give_up:
                time.sleep(0.05)
            time.sleep(0.05)  # the socket is bound just before it listens
            yield case
        finally:
            daemon.terminate()


PARSERS: dict[str, Callable[[Path], AbstractContextManager[Case]]] = {
    "settings": settings,
    "script": script,
    "control": control,
}


def outcome(case: Case, seed: int) -> str:
    """`accepted`, `refused`, or what went wrong."""
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        case(random.Random(seed))
    except UserError as error:
        message = str(error)
        if len(message) > LONGEST_MESSAGE or "\n" in message:
            return f"an unreadable refusal: {message[:200]!r}"
        return "refused"
    except (Exception, TooSlow) as error:
        return f"{type(error).__name__}: {str(error)[:200]}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "accepted"


def main() -> int:
    parser = argparse.ArgumentParser(description="Feeds our parsers damaged input.")
    parser.add_argument("parser", nargs="?", choices=PARSERS)
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--cases", type=int, default=20_000)
    args = parser.parse_args()

    def too_slow(*_: object) -> None:
        raise TooSlow(f"over {CPU_SECONDS} s of processor time")

    signal.signal(signal.SIGPROF, too_slow)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    failed = False
    for name in [args.parser] if args.parser else PARSERS:
        counts: Counter[str] = Counter()
        with TemporaryDirectory() as folder, PARSERS[name](Path(folder)) as case:
            for seed in range(args.seed, args.seed + args.cases):
                result = outcome(case, seed)
                if result not in ("accepted", "refused"):
                    print(f"{name} --seed {seed} --cases 1: {result}")
                    result, failed = "failed", True
                counts[result] += 1
                if counts["failed"] == 10:
                    break
        print(f"{name}: " + ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
