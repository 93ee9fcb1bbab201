"""A league night's draws, and what each seat is worth: `python -m tools.bench_night`.

The baseline shuffles the players afresh for each round, as drawing names from a hat does.
"""

import argparse
import platform
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from shutbox.night import plan
from shutbox.night.draw import group_sizes
from shutbox.rules import Match, preset
from shutbox.solver import Coach, finish
from shutbox.text.rules import title

Rounds = Sequence[Sequence[plan.Seats]]
Row = tuple[object, ...]

DRAWS: tuple[tuple[plan.Format, int, int], ...] = (
    ("groups", 16, 5), ("groups", 24, 6), ("groups", 24, 12), ("groups", 64, 10),
    ("groups", 64, 18), ("groups", 64, plan.MOST_GAMES), ("round-robin", 64, 63),
)  # fmt: skip
SEATS = (("classic", 2), ("classic", 3), ("classic", 4), ("roman-cats", 2), ("long", 2))


def from_a_hat(format_: plan.Format, players: int, games: int, seed: int) -> Rounds:
    rng, rounds = random.Random(seed), []
    pairs = [[2] * (players // 2)] * games
    for sizes in group_sizes(players, games) if format_ == "groups" else pairs:
        hat = iter(rng.sample(range(1, players + 1), players))
        rounds.append([tuple(islice(hat, size)) for size in sizes])
    return rounds


def measure(make: Callable[[int], Rounds], players: int, seeds: int) -> Row:
    """The most CPU time, and the medians of the repeats and of the gap in first seats."""
    times, repeats, gaps = [], [], []
    for seed in range(seeds):
        start = time.process_time()
        matches = [match for round_ in make(seed) for match in round_]
        times.append(time.process_time() - start)
        met = Counter(frozenset(pair) for match in matches for pair in combinations(match, 2))
        repeats.append(met.total() - len(met))
        firsts = Counter(match[0] for match in matches)
        gaps.append(max(firsts.values()) - min(firsts[each + 1] for each in range(players)))
    forced = max(0, met.total() - players * (players - 1) // 2)
    avoidable = statistics.median_low(repeats) - forced
    return f"{1000 * max(times):.0f} ms", avoidable, statistics.median_low(gaps)


def draws(seeds: int) -> Iterator[Row]:
    yield "Format", "Players", "Games", "Time", "Repeats", "Gap", "Hat: time", "Repeats", "Gap"
    for format_, players, games in DRAWS:
        ours, hat = (partial(each, format_, players, games) for each in (plan.plan, from_a_hat))
        yield format_, players, games, *measure(ours, players, seeds), *measure(hat, players, seeds)


def seats() -> Iterator[Row]:
    yield "Game", "Players", "First", "Second", "Third", "Fourth"
    for game, players in SEATS:
        rules = preset(game, players=players, first_player=1)
        chances = finish(Coach().win_chances(Match.new("seats", rules)))
        assert chances
        yield title(rules), players, *(f"{each:.2%}" for each in chances), *[""] * (4 - players)


def table(rows: Iterator[Row]) -> str:
    heading = next(rows)
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *rows)]
    return "\n".join((lines[0], "|---" * len(heading) + "|", *lines[1:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="draws of each kind")
    parser.add_argument("--seats", action="store_true", help="each seat's chance to win instead")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print(table(seats() if args.seats else draws(max(args.seeds, 1))))


if __name__ == "__main__":
    main()
