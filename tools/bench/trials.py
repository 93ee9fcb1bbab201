"""The measurements. Each returns raw figures, and `report` judges them."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shutbox.box.feedback import TUMBLE_FOR
from shutbox.protocol.client import WATCH, connect
from shutbox.screen.draw import TUMBLE_FRAMES, draw
from shutbox.screen.draw.row import TILE_PAGES
from shutbox.screen.scenes.scene import Dice, Row, Tile
from shutbox.screen.views import Table
from shutbox.settings.languages import languages, own_name
from tools.bench.games import Player, Timed, on_the_baseline
from tools.bench.subject import PATIENCE, BenchError, Box, Lab, Subject
from tools.bench.trace import Trace, band

FAST, SLOW = 400_000, 100_000
_DICE_PAGES = range(1, TILE_PAGES.start)


@dataclass(frozen=True)
class Plan:
    times_quicker: int = 5  # the target for a flip's last byte
    speeds: tuple[int, ...] = (FAST, SLOW)
    whole_games: bool = True
    classic_flips: int = 75
    cat_flips: int = 25
    watched_flips: int = 40
    solver_flips: int = 20
    loaded_flips: int = 60
    results: int = 50_000  # in the backup
    language_flips: int = 60
    languages: int | None = None  # how many, with English; None for all
    stalls: int = 3
    starts: int = 7
    watch_for: float = 10.0
    seed: int = 1


class Roll(NamedTuple):
    frames_a_second: float
    seconds: float  # from letting go of the button to the last byte of the faces


class Games(NamedTuple):
    classic: Timed
    cats: Timed
    baseline: Timed
    rolls: list[Roll]
    resident_mb: float
    folder: Path  # with the classic games' records


class Pair(NamedTuple):
    box: list[float]
    baseline: list[float]


class Loaded(NamedTuple):
    under_load: Timed
    without: Timed


def play(box: Box, plan: Plan, least_flips: int, whole_games: bool = True) -> Player:
    player = Player(box, random.Random(plan.seed))
    player.play(least_flips, whole_games and plan.whole_games)
    return player


def games(lab: Lab, plan: Plan, hertz: int) -> Games:
    with lab.box(hertz, seed=plan.seed) as box:
        player = play(box, plan, plan.classic_flips)
        classic, rolls, resident_mb = player.timed(), _rolls(player), box.resident_mb()
    with lab.box(hertz, "game.preset=roman-cats", seed=plan.seed) as other:
        cats = play(other, plan, plan.cat_flips).timed()
    baseline = on_the_baseline(lab, hertz, (classic, cats))
    return Games(classic, cats, baseline, rolls, resident_mb, box.folder)


def _rolls(player: Player) -> list[Roll]:
    """A frame counts only if the panel held all of it at once."""
    row = Row(tuple(Tile(number, "open") for number in range(1, 10)))
    views = (
        Table(dice=Dice((1,) * count, tumble=frame), row=row, prompt="")
        for count in (1, 2)
        for frame in range(TUMBLE_FRAMES)
    )
    frames = {band(draw(view).tobytes(), _DICE_PAGES) for view in views}
    trace, rolls = Trace(player.box.writes(), player.box.hertz), []
    for tap in player.taps:
        if shown := trace.shown(tap.at, tap.until, _DICE_PAGES):
            whole = frames.intersection(picture for _, picture in shown)
            rolls.append(Roll(len(whole) / TUMBLE_FOR, shown[-1][0] - tap.at))
    return rolls


def starts(lab: Lab, plan: Plan, played: Games) -> Pair:
    """In turns, so that both meet the same load. The box has games to load."""
    seconds = Pair([], [])
    for _ in range(plan.starts):
        with lab.box(FAST, folder=played.folder) as box:
            took, picture = box.first_picture()
            seconds.box.append(took)
        with lab.stock(FAST, picture) as stock:
            seconds.baseline.append(stock.first_picture()[0])
    return seconds


def early_taps(lab: Lab, plan: Plan) -> list[float | None]:
    """For each tap begun as the first picture shows: the seconds to its dice, if it counted."""
    waits: list[float | None] = []
    for _ in range(plan.starts):
        with lab.starting_box(FAST) as box:
            box.await_light()
            player = Player(box, random.Random(plan.seed))
            player.tap()
            box.await_rest()
            trace, (tap,) = Trace(box.writes(), FAST), player.taps
            shown = trace.shown(tap.at, tap.until, _DICE_PAGES)
            rolled = box.snapshot()["match"]["log"]
            waits.append(shown[0][0] - tap.at if shown and rolled else None)
    return waits


@contextmanager
def going_dark(lab: Lab) -> Iterator[Box]:
    """That takes 10 s at least, which other trials can use."""
    with lab.box(FAST, "idle.attract=10", "idle.dim=10", "idle.dark=10") as box:
        yield box


def await_dark(box: Box) -> None:
    deadline = time.monotonic() + PATIENCE
    while box.snapshot()["brightness"] != "dark":
        if time.monotonic() > deadline:
            raise BenchError("the screen never went dark")
        time.sleep(0.2)
    time.sleep(0.2)  # for the thread that answered to end


def at_rest(lab: Lab, plan: Plan, box: Box) -> tuple[Pair, float]:
    """Wake-ups a second with the screen dark, and the baseline's resident megabytes."""
    with connect(box.folder) as web, connect(box.folder) as venue:
        for watcher in (web, venue):  # as on a pub's table, where both follow the heartbeat
            watcher.sendall(WATCH)
        await_dark(box)
        of_the_box = _wake_ups_a_second(box, plan)
    # In turn, or on a single core each would be charged for being interrupted by the other.
    with lab.stock(FAST, box.first_picture()[1]) as stock:
        return Pair([of_the_box], [_wake_ups_a_second(stock, plan)]), stock.resident_mb()


def _wake_ups_a_second(subject: Subject, plan: Plan) -> float:
    before, began = subject.wake_ups(), time.monotonic()
    time.sleep(plan.watch_for)
    return (subject.wake_ups() - before) / (time.monotonic() - began)


def languages_and_layouts(lab: Lab, plan: Plan) -> dict[str, Loaded]:
    """Boxes take turns at the same games. Large print shows only the flips of a move."""
    settings = {"English": [], "Large print": ["panel.large_print=true"]}
    settings |= {
        own_name(code): [f"box.language={code}"] for code in languages()[1 : plan.languages]
    }
    with ExitStack() as opened:
        players = {
            name: Player(
                opened.enter_context(lab.box(FAST, *its, seed=plan.seed)),
                random.Random(plan.seed),
                large_print=name == "Large print",
            )
            for name, its in settings.items()
        }
        while (flips := len(players["English"].flips)) < plan.language_flips:
            for player in players.values():
                player.play(flips + 1, plan.whole_games)
        moves = {name: player.timed_moves() for name, player in players.items()}
    usual = moves.pop("English")
    return {name: Loaded(timed, usual) for name, timed in moves.items()}
