"""Hints, presses late in a long match, and `shutbox odds`: `python -m tools.bench.hints`.

Each trial switches on a real daemon with a match already in its store. Exit status 1 if a target
is missed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from shutbox.box.coaching import PAUSE_BEFORE_ROLL
from shutbox.box.debounce import BUTTON
from shutbox.box.feedback import TUMBLE_FOR
from shutbox.frozen import replace
from shutbox.protocol import client
from shutbox.rules import PRESETS, Match, Move, Roll, Rules, preset
from shutbox.rules.codec import rules_to_json
from shutbox.settings.schema import TILE_PINS, Button
from shutbox.store import Saved, Store
from tools.bench.subject import BenchError, Box, Lab, environment
from tools.bench.trace import Trace

HERTZ = 400_000
PRESET_WITHIN, ANY_WITHIN = 0.3, 1.0
LATE_PRESS_WITHIN = 1.2  # times the same press in the first round
GIVE_UP_AFTER = 3  # seconds of waiting for a hint
TAP, TAKE_BACK_TILE = 0.08, 7
_BELOW_THE_TOP_LINE = range(1, 8)  # pages; on the top line a warning may take turns with the title
FOURS = (4, 4)  # a roll with a move in every preset
OTHER_GAMES = {
    "full-house, 8 players": preset("full-house", players=8),
    "full-house, a house rule": preset("full-house", one_die="never"),
    "classic, 2 players, a house rule": preset("classic", players=2, one_die="never"),
    "roman-cats, both end rules": preset("roman-cats", last_token_bonus=True, comeback=True),
    "full-house, 8 players, a house rule": preset("full-house", players=8, one_die="never"),
}
ODDS = ("classic", "full-house", "roman-cats")
# Scores 10 in eleven entries, a little longer than most turns.
_A_TURN = (
    *(each for n in (9, 8, 7, 6, 5) for each in (Roll((n // 2, n - n // 2)), Move((n,)))),
    Roll((6, 6)),
)


class Wait(NamedTuple):
    seconds: float | None  # None if the trial gave up
    progress_shown: bool  # at every whole second until then

    def within(self, target: float) -> bool:
        on_time = self.seconds is not None and self.seconds <= target
        return on_time or (target >= ANY_WITHIN and self.progress_shown)

    def __str__(self) -> str:
        took = f"over {GIVE_UP_AFTER} s" if self.seconds is None else f"{self.seconds:.2f} s"
        return took + ", with progress" * self.progress_shown


def first_hint(lab: Lab, rules: Rules, seat: int = 1) -> Wait:
    """From letting go of the first hold after power-on, to the last byte of the hint."""
    with _switched_on(lab, _at_the_turn_of(replace(rules, first_player=1), seat)) as box:
        _press(box, TAP)
        time.sleep(TUMBLE_FOR + 0.4)
        let_go = _press(box, Button().hold_after + 0.05)
        return _wait(box, let_go, lambda status: bool(status["hint"]))


def first_move_of_the_box(lab: Lab, rules: Rules) -> Wait:
    """From when its dice are due to land, after the first tap, to the last byte of its move."""
    rules = replace(rules, players=2, opponent="perfect", first_player=2)
    with _switched_on(lab, _at_the_turn_of(rules, 2)) as box:
        due = _press(box, TAP) + PAUSE_BEFORE_ROLL + TUMBLE_FOR
        moves = ("The box shuts", "The box takes", "The box opens")
        return _wait(box, due, lambda status: any(w in " ".join(status["text"]) for w in moves))


def presses(lab: Lab, round_: int, rounds: int, tries: int) -> dict[str, float]:
    """The daemon's processor time for each press of a round's last turn, with a watcher.

    Where a press can be repeated it is the least of some tries, as a round of the panel's refresh
    falls into some of them, and costs a third as much as a take-back.
    """
    match = Match.new("bench", Rules(players=8, match="rounds", rounds=rounds))
    match = match.with_log(_A_TURN * (round_ * 8 - 1))
    # Rating a match is long work that follows its last press, and only a ranked one has it.
    match = replace(match.marked("hinted"), faces_owed=(*FOURS, 1, 1, 1, 1))
    costs: dict[str, float] = {}
    # In memory a short save can answer before the loop draws, which spares round 1 a picture.
    with _switched_on(lab, match, "usual card") as box, _watched(box):

        @contextmanager
        def timed(name: str) -> Iterator[None]:
            before = _cpu_at_rest(box)
            yield
            time.sleep(TUMBLE_FOR + 0.4)
            costs[name] = min(_cpu_at_rest(box) - before, costs.get(name, inf))

        with timed("a roll"):
            _press(box, TAP)
        box.move(8, True)
        for _ in range(tries):
            with timed("a move, and the next roll"):
                _press(box, TAP)
            with timed("opening the menu"):
                _press(box, Button().menu_after + 0.2)
            with timed("Take back"):
                box.move(TAKE_BACK_TILE, True)
            if box.snapshot()["status"]["dice"] != list(FOURS):
                raise BenchError("the move was not taken back")
            box.move(TAKE_BACK_TILE, False)
            _cpu_at_rest(box)
        if round_ < rounds:
            return costs
        _press(box, TAP)
        time.sleep(TUMBLE_FOR + 0.4)
        box.move(2, True)
        with timed("the press that ends the match"):
            _press(box, TAP)
        if box.snapshot()["status"]["phase"] != "match-over":
            raise BenchError("the match did not end")
    return costs


def odds(lab: Lab, name: str, runs: int = 2) -> float:
    """`shutbox odds` less `shutbox --version`."""

    def seconds(*arguments: str) -> float:
        began = time.monotonic()
        subprocess.run(
            [sys.executable, "-m", "shutbox", *arguments],
            env=environment(lab.scratch),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return time.monotonic() - began

    options = lab.options(lab.scratch, f"game.preset={name}")
    pairs = [(seconds("odds", *options), seconds("--version")) for _ in range(runs)]
    return min(whole for whole, _ in pairs) - min(start for _, start in pairs)


def _at_the_turn_of(rules: Rules, seat: int) -> Match:
    """The seats before it roll 2, shut it, and roll 2 again."""
    match = Match.new("bench", rules)
    while match.progress.seat != seat:
        match = match.then(Roll((1, 1))).then(Move((2,))).then(Roll((1, 1)))
    return replace(match, faces_owed=FOURS)


@contextmanager
def _switched_on(lab: Lab, match: Match, hardship: str = "none") -> Iterator[Box]:
    folder = Path(tempfile.mkdtemp(dir=lab.scratch))
    with closing(Store(folder)) as store:
        store.save(Saved(match))
    settings = [
        f"game.{key}={json.dumps(value)}" for key, value in rules_to_json(match.rules).items()
    ]
    pins = TILE_PINS[: max(9, *match.rules.tiles)]
    settings.append(f"pins.tiles={list(pins)}")
    with lab.box(HERTZ, *settings, hardship=hardship, folder=folder) as box:
        if misplaced := box.snapshot()["status"]["misplaced"]:  # tiles that the game goes without
            for tile in misplaced:
                box.move(tile, True)
            _cpu_at_rest(box)
        yield box


@contextmanager
def _watched(box: Box) -> Iterator[None]:
    """As the web pages do, though this only takes the bytes."""
    with client.connect(box.folder) as connection:

        def drain() -> None:
            with suppress(OSError):
                while connection.recv(1 << 20):
                    pass

        connection.sendall(client.WATCH)
        threading.Thread(target=drain, daemon=True).start()
        yield


def _press(box: Box, seconds: float) -> float:
    box.move(BUTTON, True)
    time.sleep(seconds)
    return box.move(BUTTON, False)


def _wait(box: Box, since: float, answered: Callable[[dict[str, str]], bool]) -> Wait:
    """The box is asked only once a second, as that takes some of its time."""
    progress: list[bool] = []
    for second in range(1, GIVE_UP_AFTER + 1):
        time.sleep(max(0, since + second - time.monotonic()))
        status = box.snapshot()["status"]
        if answered(status):
            time.sleep(0.1)
            until, writes = time.monotonic(), box.writes()
            shown_at = writes[Trace(writes, HERTZ).changes(0, until, _BELOW_THE_TOP_LINE)[-1]].at
            return Wait(shown_at - since, bool(progress) and all(progress))
        progress.append(status["text"][-1].endswith("%"))
    return Wait(None, all(progress))


def _cpu_at_rest(box: Box) -> float:
    time.sleep(0.1)  # or the thread that gave a snapshot might end while it is being counted
    before, now = -1.0, box.cpu_seconds()
    while now - before > 0.01:
        time.sleep(0.2)
        before, now = now, box.cpu_seconds()
    return now


def _row(*cells: object) -> str:
    words = (("yes" if cell else "NO") if isinstance(cell, bool) else str(cell) for cell in cells)
    return f"| {' | '.join(words)} |"


def _presets(lab: Lab, args: argparse.Namespace) -> Iterator[str]:
    yield "| Preset | First hint | The box's first move | Within 0.3 s |\n|---|--:|--:|---|"
    for name in args.preset or (["classic"] if args.quick else PRESETS):
        waits = first_hint(lab, preset(name)), first_move_of_the_box(lab, preset(name))
        yield _row(f"`{name}`", *waits, all(wait.within(PRESET_WITHIN) for wait in waits))


def _other_games(lab: Lab, args: argparse.Namespace) -> Iterator[str]:
    yield "| Game | First hint | Within 1 s, or with progress |\n|---|--:|---|"
    seconds = {f"{name}, second of 2 players": preset(name, players=2) for name in ODDS[:2]}
    games = [(*each, 2) for each in seconds.items()] + [(*each, 1) for each in OTHER_GAMES.items()]
    for name, rules, seat in games[:1] if args.quick else games:
        wait = first_hint(lab, rules, seat)
        yield _row(name, wait, wait.within(ANY_WITHIN))


def _long_match(lab: Lab, args: argparse.Namespace) -> Iterator[str]:
    last, tries = (2, 1) if args.quick else (99, 4)
    yield f"| Press | Round 1 | Round {last} | Ratio | Within 1.2 |\n|---|--:|--:|--:|---|"
    # Only a match of one round can end in its first. The other presses are of the same match.
    early = presses(lab, 1, 1, tries=1) | presses(lab, 1, last, tries)
    late = presses(lab, last, last, tries)
    for name in early:
        times = (f"{each[name] * 1e3:.0f} ms" for each in (early, late))
        ratio = late[name] / early[name]
        yield _row(name, *times, f"{ratio:.2f}", ratio <= LATE_PRESS_WITHIN)


def _odds(lab: Lab, args: argparse.Namespace) -> Iterator[str]:
    yield "| `shutbox odds` | Less its start |\n|---|--:|"
    for name in ODDS[:1] if args.quick else ODDS:
        yield _row(f"`{name}`", f"{odds(lab, name, 1 if args.quick else 2):.2f} s")


TABLES = {"presets": _presets, "games": _other_games, "presses": _long_match, "odds": _odds}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.hints", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only see that it runs: no verdict")
    parser.add_argument("--only", action="append", choices=TABLES, help="one table; repeatable")
    parser.add_argument("--preset", action="append", choices=PRESETS, help="not all; repeatable")
    args, missed = parser.parse_args(argv), False
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:
        lab = Lab(Path(scratch))
        if not args.quick:
            first_hint(lab, Rules())  # compiles the bytecode, as installing does
        for table in args.only or TABLES:
            print()
            for line in TABLES[table](lab, args):
                print(line, flush=True)
                missed |= line.endswith("| NO |")
    return int(missed and not args.quick)


if __name__ == "__main__":
    raise SystemExit(main())
