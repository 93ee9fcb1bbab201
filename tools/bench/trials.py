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
from shutbox.settings.schema import TILE_PINS
from tools.bench.firmware import STALL
from tools.bench.games import Player, Timed, on_the_baseline
from tools.bench.subject import PATIENCE, BenchError, Box, Lab, Subject
from tools.bench.trace import Trace, band
from tools.bench.viewers import watching

FAST, SLOW = 400_000, 100_000
CHATTER_HERTZ = 1000
_DICE_PAGES = range(1, TILE_PAGES.start)
_TWELVE_TILES = (f"pins.tiles={list(TILE_PINS)}", "game.preset=full-house", "game.players=2")


@dataclass(frozen=True)
class Plan:
    whole_games: bool = True
    classic_flips: int = 75
    cat_flips: int = 25
    watched_flips: int = 40
    solver_flips: int = 20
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


def play(box: Box, plan: Plan, least_flips: int) -> Player:
    player = Player(box, random.Random(plan.seed))
    player.play(least_flips, plan.whole_games)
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


@contextmanager
def going_dark(lab: Lab) -> Iterator[Box]:
    """That takes 10 s at least, which other trials can use."""
    with lab.box(FAST, "idle.attract=10", "idle.dim=10", "idle.dark=10") as box:
        yield box


def at_rest(lab: Lab, plan: Plan, box: Box) -> tuple[Pair, float]:
    """Wake-ups a second with the screen dark, and the baseline's resident megabytes."""
    with (
        lab.stock(FAST, box.first_picture()[1]) as stock,
        connect(box.folder) as web,
        connect(box.folder) as venue,
    ):
        for watcher in (web, venue):  # as on a pub's table, where both follow the heartbeat
            watcher.sendall(WATCH)
        deadline = time.monotonic() + PATIENCE
        while box.snapshot()["brightness"] != "dark":
            if time.monotonic() > deadline:
                raise BenchError("the screen never went dark")
            time.sleep(0.2)
        time.sleep(0.2)  # for the thread that answered to end
        both: tuple[Subject, ...] = (box, stock)
        before, began = [each.wake_ups() for each in both], time.monotonic()
        time.sleep(plan.watch_for)
        rates = [
            [(each.wake_ups() - count) / (time.monotonic() - began)]
            for each, count in zip(both, before, strict=True)
        ]
        return Pair(*rates), stock.resident_mb()


def while_watched(lab: Lab, plan: Plan) -> Loaded:
    """Two boxes take turns at the same games, so that both meet the same load."""
    with (
        lab.box(FAST, seed=plan.seed) as box,
        lab.box(FAST, seed=plan.seed) as twin,
        watching(lab, box) as fewest_updates,
    ):
        watched, alone = (Player(each, random.Random(plan.seed)) for each in (box, twin))
        while (flips := len(watched.flips)) < plan.watched_flips:
            for player in (watched, alone):
                player.play(flips + 1, plan.whole_games)
        if (updates := fewest_updates()) < flips / 2:
            raise BenchError(f"a viewer had only {updates} updates for {flips} flips")
        return Loaded(watched.timed(), alone.timed())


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
        moves = {
            name: [each for each in player.timed() if each[0].in_a_move]
            for name, player in players.items()
        }
    usual = moves.pop("English")
    return {name: Loaded(timed, usual) for name, timed in moves.items()}


def while_solving(lab: Lab, plan: Plan) -> tuple[Loaded, float]:
    """Also the share of a core that the box used, to show that the solver was at work."""
    with lab.box(FAST, *_TWELVE_TILES, hardship="solver", seed=plan.seed) as box:
        cpu, began = box.cpu_seconds(), time.monotonic()
        player = play(box, plan, plan.solver_flips)
        share = (box.cpu_seconds() - cpu) / (time.monotonic() - began)
        busy = player.timed()
    with lab.box(FAST, *_TWELVE_TILES, seed=plan.seed) as box:
        return Loaded(busy, play(box, plan, plan.solver_flips).timed()), share


def while_saving(lab: Lab, plan: Plan, usual: Games) -> Loaded:
    """Flips made while the first roll waits for the card, and the dice still tumble."""
    timed: Timed = []
    for seed in range(plan.seed, plan.seed + plan.stalls):
        with lab.box(FAST, hardship="card", seed=seed) as box:
            player = Player(box, random.Random(seed))
            until = player.press() + STALL - 0.3
            time.sleep(0.1)
            while not player.flips or time.monotonic() < until:
                tile = player.rng.randint(1, 9)
                player.flip(tile, tile not in box.down)
            timed += player.timed()
    return Loaded(timed, usual.classic)


def chatter(lab: Lab, plan: Plan) -> float:
    """The share of a core, from the first edge on, while one tile's switch never rests."""
    with lab.box(FAST) as box:
        time.sleep(plan.watch_for / 20)  # the solver's tables are not the switch's doing
        cpu, began = box.cpu_seconds(), time.monotonic()
        for edge in range(round(plan.watch_for / 2 * CHATTER_HERTZ)):
            time.sleep(max(0, began + edge / CHATTER_HERTZ - time.monotonic()))
            box.move(5, 5 not in box.down)
        return (box.cpu_seconds() - cpu) / (time.monotonic() - began)
