"""Whole games played in real time, and the same flips put to the baseline."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from shutbox.box.debounce import BUTTON
from shutbox.box.feedback import CELEBRATE_FOR, TUMBLE_FOR
from shutbox.rules import Rules, match_from_json
from shutbox.screen.draw.row import CAT_PAGES, TILE_PAGES
from shutbox.screen.draw.screens import FIGURE_PAGES
from shutbox.settings.languages import languages
from shutbox.text.languages import catalogue
from shutbox.virtual.i2c import BITS_A_BYTE
from tools.bench.subject import PATIENCE, BenchError, Box, Lab, Subject
from tools.bench.trace import FULL_FRAME, Answer, Trace
from tools.stranger import tiles_to_flip

CHANGES_OF_MIND = 0.5  # the share of rolls on which a wrong tile is tried first
_PRESS = 0.05


class Flip(NamedTuple):
    tile: int
    down: bool
    at: float
    until: float  # the player does nothing more before this
    row: range  # the panel's pages that hold the tiles, or large print's figure
    in_a_move: bool = False


class Tap(NamedTuple):
    at: float  # when the button was let go
    until: float


Timed = list[tuple[Flip, Answer]]


@dataclass
class Player:
    box: Box
    rng: random.Random
    flips: list[Flip] = field(default_factory=list)
    taps: list[Tap] = field(default_factory=list)
    large_print: bool = False

    def play(self, least_flips: int, whole_games: bool) -> None:
        """Games, each with the lifting of its tiles, until so many flips are made."""
        while len(self.flips) < least_flips:
            self.tap()
            while whole_games or len(self.flips) < least_flips:
                if self._step():
                    break

    def flip(self, tile: int, down: bool, row: range = TILE_PAGES, in_a_move: bool = False) -> None:
        at = self.box.move(tile, down)
        _wait_for_a_frame(self.box, self.rng)
        self.flips.append(Flip(tile, down, at, time.monotonic(), row, in_a_move))

    def press(self) -> float:
        self.box.move(BUTTON, True)
        time.sleep(_PRESS)
        return self.box.move(BUTTON, False)

    def tap(self) -> None:
        at = self.press()
        time.sleep(TUMBLE_FOR)
        _wait_for_a_frame(self.box, self.rng)
        self.taps.append(Tap(at, time.monotonic()))

    def timed(self) -> Timed:
        return _timed(self.box, self.flips)

    def timed_moves(self) -> Timed:
        return [(flip, answer) for flip, answer in self.timed() if flip.in_a_move]

    def _step(self) -> bool:
        """True once the match is over and the tiles are up."""
        seen = self._at_rest()
        status, rules = seen["status"], match_from_json(seen["match"]).progress.rules
        if status["phase"] == "match-over" and not status["misplaced"]:
            return True
        flips = list(self._choose(status, rules))
        row = FIGURE_PAGES if self.large_print else CAT_PAGES if rules.kind.cats else TILE_PAGES
        for tile, down in flips:
            self.flip(tile, down, row, status["phase"] == "choosing")
        if status["phase"] == "choosing" and self.box.down >= set(status["open"]):
            time.sleep(1 + CELEBRATE_FOR)  # the last tile needs no press
        elif status["phase"] != "match-over":
            self.tap()
            if rules.kind.cats and self._at_rest()["status"]["phase"] == "match-over":
                time.sleep(CELEBRATE_FOR)
        return False

    def _choose(self, status: Any, rules: Rules) -> Iterator[tuple[int, bool]]:
        flips = tiles_to_flip(status, rules, self.box.down, self.rng)
        others = [tile for tile in status["open"] if tile not in flips]
        if status["verdict"] == "short" and others and self.rng.random() < CHANGES_OF_MIND:
            tile = self.rng.choice(others)
            yield from ((tile, True), (tile, False))
        yield from flips.items()

    def _at_rest(self) -> Any:
        """On a loaded machine the box may be behind."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            seen = self.box.snapshot()
            time.sleep(0.005)  # the thread that answered ends before the next flip
            saving = not _saving_in_each_language().isdisjoint(seen["status"]["text"])
            if set(seen["down"]) == self.box.down and not seen["tumbling"] and not saving:
                return seen
        raise BenchError("the box never came to rest")


@cache
def _saving_in_each_language() -> set[str]:
    return {each.gettext("Saving…") if each else "Saving…" for each in map(catalogue, languages())}


def on_the_baseline(lab: Lab, hertz: int, games: Sequence[Timed]) -> Timed:
    """Each flip again, answered by the picture with which the box answered it."""
    rng, flips = random.Random(0), []
    played = [each for game in games for each in game]
    with lab.stock(hertz, played[-1][1].picture) as stock:
        for flip, answer in played:
            stock.hand(answer.picture)
            time.sleep(0.002)
            sent = len(stock.writes())
            at = stock.move(flip.tile, flip.tile not in stock.down)
            _wait_for_a_frame(stock, rng)
            while len(stock.writes()) < sent + 2:  # the window, then the frame
                stock.writes(wait=PATIENCE)
            flips.append(flip._replace(at=at, until=time.monotonic()))
        return _timed(stock, flips)


def _wait_for_a_frame(subject: Subject, rng: random.Random) -> None:
    """Long enough to settle and be redrawn in full, and never in step with any timer."""
    began = time.monotonic()
    time.sleep(FULL_FRAME * BITS_A_BYTE / subject.hertz + rng.uniform(0.04, 0.07))
    # A hold-up must count against this flip, and not be cut off by the next.
    if subject.writes()[-1].at < began:
        subject.writes(wait=0.3)
    deadline = time.monotonic() + 0.1
    while time.monotonic() < min(subject.writes()[-1].at + 0.01, deadline):
        time.sleep(0.01)


def _timed(subject: Subject, flips: Sequence[Flip]) -> Timed:
    trace = Trace(subject.writes(), subject.hertz)
    return [(flip, trace.answer(flip.at, flip.until, flip.row)) for flip in flips]
