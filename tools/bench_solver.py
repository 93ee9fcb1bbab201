"""The solver's cost beside the plain way's: `python -m tools.bench_solver`.

Times are this process's CPU time, so other load on the machine matters little. Exit status 1 if a
table is less than 10 times faster than the plain way, takes 10 MB, or disagrees with it.
"""

import gc
import platform
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from math import isclose

from shutbox.rules import Match, Rules, preset
from shutbox.rules.turn import move_masks
from shutbox.solver import Coach, Work, finish
from shutbox.solver.tables import Tables

LEAST_SPEEDUP = 10
MOST_MB = 10
TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
ONE_DIE = dict.fromkeys(range(1, 7), 1 / 6)
MATCHES = {
    "classic, 2 players": preset("classic", players=2),
    "classic, 8 players": preset("classic", players=8),
    "full-house, 2 players": preset("full-house", players=2),
    "full-house, 8 players": preset("full-house", players=8),
    "classic, 8 players with handicaps": preset(
        "classic", players=8, handicap=(0, 5, 2, 9, 1, 0, 20, 3)
    ),
    "classic, 2 teams of 4": preset("classic", players=8, teams=2),
    "long": preset("long"),
    "long, 12 tiles": preset("long", tiles=preset("full-house").tiles),
    "roman-cats": preset("roman-cats"),
    "roman-cats, 12 tokens, both end rules": preset(
        "roman-cats", tiles=preset("full-house").tiles, last_token_bonus=True, comeback=True
    ),
}


def plain_way(rules: Rules) -> float:
    """The expected score: `functools.cache` over frozensets, moves from `combinations`."""

    def after_roll(tiles: frozenset[int], total: int) -> float:
        return min(
            (
                expected(tiles.difference(move))
                for size in range(1, len(tiles) + 1)
                for move in combinations(tiles, size)
                if sum(move) == total
            ),
            default=sum(tiles),
        )

    @cache
    def expected(tiles: frozenset[int]) -> float:
        return min(
            sum(chance * after_roll(tiles, total) for total, chance in dice.items())
            for dice in ((ONE_DIE, TWO_DICE) if sum(tiles) <= 6 else (TWO_DICE,))
        )

    return expected(frozenset(rules.tiles))


def solver_way(rules: Rules) -> float:
    move_masks.cache_clear()  # a cold start, as the plain way's is
    return -finish(Tables().score(rules)).values[-1]


def seconds(run: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    run()
    return time.process_time() - start


def peak_mb(run: Callable[[], object]) -> float:
    gc.collect()
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def slices(work: Work[None]) -> list[float]:
    """The time between one yield and the next, in seconds."""
    gc.collect()
    times, last = [], time.process_time()
    for _ in work:
        now = time.process_time()
        times.append(now - last)
        last = now
    return [*times, time.process_time() - last]


def compare(name: str, runs: int) -> bool:
    plain, solver = partial(plain_way, preset(name)), partial(solver_way, preset(name))
    pairs = [(seconds(plain), seconds(solver)) for _ in range(runs)]
    slow, quick = map(min, zip(*pairs, strict=True))
    mb = peak_mb(solver)
    print(
        f"| {len(preset(name).tiles)} | {slow * 1e3:.0f} ms | {quick * 1e3:.1f} ms "
        f"| {slow / quick:.0f} times | {mb:.1f} MB |"
    )
    return slow / quick >= LEAST_SPEEDUP and mb < MOST_MB and isclose(plain(), solver())


def prepare(name: str, rules: Rules) -> None:
    match = Match.new("bench", rules)
    first, second = slices(Coach().prepare(match)), slices(Coach().prepare(match))
    # The work is the same each time, so the shorter of two readings drops the machine's hiccups.
    times = sorted(map(min, first, second))
    mb = peak_mb(lambda: finish(Coach().prepare(match)))
    print(
        f"| {name} | {sum(times):.2f} s | {times[len(times) * 99 // 100] * 1e3:.2f} ms "
        f"| {times[-1] * 1e3:.2f} ms | {mb:.1f} MB |",
        flush=True,
    )


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Tiles | Plain way | Solver | Faster by | Peak memory |\n|---|---|---|---|---|")
    passed = [compare("classic", 15), compare("full-house", 5)]
    print("\n| Match | All its tables | 99% of slices within | Longest slice | Peak memory |")
    print("|---|---|---|---|---|")
    for name, rules in MATCHES.items():
        prepare(name, rules)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
