"""Flips while something else is at work, each beside the same flips without it."""

import os
import random
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shutbox.evening.on_box import BoxEvening
from shutbox.protocol.snapshot import Snapshot
from shutbox.settings.schema import TILE_PINS
from tools.bench.firmware import STALL
from tools.bench.games import Player, Timed
from tools.bench.subject import PATIENCE, BenchError, Box, Lab
from tools.bench.trials import FAST, Loaded, Plan, play
from tools.bench.viewers import VIEWERS, watching

CHATTER_HERTZ = 1000
NIGHT_PLAYERS = 8
_TWELVE_TILES = (f"pins.tiles={list(TILE_PINS)}", "game.preset=full-house", "game.players=2")


def while_watched(lab: Lab, plan: Plan) -> Loaded:
    """Two boxes take turns at the same games, so that both meet the same load."""
    with (
        lab.box(FAST, seed=plan.seed) as box,
        lab.box(FAST, seed=plan.seed) as twin,
        watching(lab, box, {"live": VIEWERS}) as fewest_updates,
    ):
        watched, alone = (Player(each, random.Random(plan.seed)) for each in (box, twin))
        while (flips := len(watched.flips)) < plan.watched_flips:
            for player in (watched, alone):
                player.play(flips + 1, plan.whole_games)
        if (updates := fewest_updates()) < flips / 2:
            raise BenchError(f"a viewer had only {updates} updates for {flips} flips")
        return Loaded(watched.timed(), alone.timed())


def while_solving(lab: Lab, plan: Plan) -> tuple[Loaded, float]:
    """Also the share of a core that the box used, to show that the solver was at work."""
    with lab.box(FAST, *_TWELVE_TILES, hardship="solver", seed=plan.seed) as box:
        busy, share = _flips_and_share(box, plan, plan.solver_flips)
    with lab.box(FAST, *_TWELVE_TILES, seed=plan.seed) as box:
        return Loaded(busy, play(box, plan, plan.solver_flips).timed()), share


def while_backing_up(lab: Lab, plan: Plan, records: Path) -> tuple[Loaded, float]:
    """Also the share of the core that the box used, to show that the backup was at work."""
    runs = []
    for hardship in ("backup", "none"):
        folder = shutil.copytree(records, lab.scratch / hardship)
        with _one_core(), lab.box(FAST, hardship=hardship, seed=plan.seed, folder=folder) as box:
            runs.append(_flips_and_share(box, plan, plan.loaded_flips, whole_games=False))
        shutil.rmtree(folder)
    return Loaded(runs[0][0], runs[1][0]), runs[0][1]


def during_a_night(lab: Lab, plan: Plan) -> Loaded:
    """A phone for each player and a television follow the night; the television, the table too.

    Only the flips of a move count: the next call covers the row while the tiles are being lifted.
    """
    pages = {"night/live": NIGHT_PLAYERS + 1, "live": 1}
    with _one_core():
        with lab.box(FAST, seed=plan.seed) as box:
            _start_a_night(box)
            alone = play(box, plan, plan.loaded_flips, whole_games=False).timed_moves()
        with lab.box(FAST, seed=plan.seed) as box:
            _start_a_night(box)
            with watching(lab, box, pages) as fewest_updates:
                player = play(box, plan, plan.loaded_flips, whole_games=False)
                if not fewest_updates():
                    raise BenchError("a page heard nothing of the night")
            return Loaded(player.timed_moves(), alone)


def _start_a_night(box: Box) -> None:
    evening = BoxEvening(box.folder)
    evening.show(Snapshot.from_json(box.snapshot()))
    evening.step()
    evening.act({"action": "open", "format": "round-robin", "game": "classic", "minutes": 120})
    for number in range(NIGHT_PLAYERS):
        evening.act({"action": "join", "name": f"N{number}"})
    evening.act({"action": "start"})
    evening.step()
    deadline = time.monotonic() + PATIENCE
    while not box.snapshot()["offered_call"]:
        if time.monotonic() > deadline:
            raise BenchError("the night called nobody to the table")
        time.sleep(0.05)
    Player(box, random.Random()).tap()


@contextmanager
def _one_core() -> Iterator[None]:
    """For this process, and all that it starts meanwhile."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _flips_and_share(
    box: Box, plan: Plan, flips: int, whole_games: bool = True
) -> tuple[Timed, float]:
    cpu, began = box.cpu_seconds(), time.monotonic()
    player = play(box, plan, flips, whole_games)
    share = (box.cpu_seconds() - cpu) / (time.monotonic() - began)
    return player.timed(), share


def while_saving(lab: Lab, plan: Plan) -> Loaded:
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
    with lab.box(FAST, seed=plan.seed) as box:
        return Loaded(timed, play(box, plan, plan.loaded_flips).timed())


def chatter(lab: Lab, plan: Plan) -> float:
    """The share of a core, from the first edge on, while one tile's switch never rests."""
    with lab.box(FAST) as box:
        time.sleep(plan.watch_for / 20)  # the solver's tables are not the switch's doing
        cpu, began = box.cpu_seconds(), time.monotonic()
        for edge in range(round(plan.watch_for / 2 * CHATTER_HERTZ)):
            time.sleep(max(0, began + edge / CHATTER_HERTZ - time.monotonic()))
            box.move(5, 5 not in box.down)
        return (box.cpu_seconds() - cpu) / (time.monotonic() - began)
