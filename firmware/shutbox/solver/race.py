"""Playing to win a round of own rows, against any number of players who do the same."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from shutbox.rules.house import MOST_PLAYERS
from shutbox.solver.lanes import Lanes, solve_lanes
from shutbox.solver.turn import Strategy, for_points, solve
from shutbox.solver.work import Cache, Source, Table, Work, in_passes

FIELDS_AT_ONCE = 160  # bounds a table in the making to 5 MB for twelve tiles


class Target(NamedTuple):
    """All that matters to a player about the others."""

    best: int | None  # the points left open that would draw level; None for the first to play
    tied: int  # how many hold it
    to_come: int  # how many play afterwards
    head_starts: tuple[int, ...] = ()  # of each of those over this player; none if all are level


class Chances(NamedTuple):
    """Shares of the win: one shared by n counts 1/n."""

    player: float
    leader: float  # of each who holds the score to beat
    later: tuple[float, ...]  # of those to come, if the race follows them


class Race:
    """Advice doesn't need the later players' chances, and is up to twice as quick without them."""

    def __init__(
        self, for_score: Strategy, source: Source, *, shut_wins_at_once: bool, follow_later: bool
    ) -> None:
        self._for_score = for_score
        self._source = source
        self._layout = for_score.layout
        self._at_once = shut_wins_at_once
        self._follow_later = follow_later
        self._scores = sorted(set(self._layout.points))
        self._starts: Cache[Table] = Cache(8 * MOST_PLAYERS**2)  # room for a round
        self._strategies: Cache[Strategy] = Cache(MOST_PLAYERS)

    def strategy(self, target: Target) -> Work[Strategy]:
        return self._strategies.get(target, lambda: in_passes(self._solve(target), _passes(target)))

    def chances(self, target: Target, endings: Mapping[int, float]) -> Work[Chances]:
        """Everyone's chances, given the chance of each score that the player may end on."""
        total = [0.0] * self._fields(target.to_come)
        for points, chance in endings.items():
            after = yield from self._after(target, points)
            total = [old + chance * new for old, new in zip(total, after, strict=True)]
        return Chances(total[0], total[1], tuple(total[2:]))

    def _fields(self, to_come: int) -> int:
        return 2 + to_come * self._follow_later

    def _solve(self, target: Target) -> Work[Strategy]:
        worth = {}
        for points in self._scores:
            worth[points] = (yield from self._after(target, points))[0]
        payoff = for_points(self._layout, worth)
        name = f"turn {_named(target)}"
        values = yield from self._source(name, partial(solve, self._layout, payoff))
        return Strategy(self._layout, payoff, values, self._for_score)

    def _after(self, target: Target, points: int) -> Work[tuple[float, ...]]:
        """The fields of `Chances`, once the player has scored so many."""
        yield None
        best, tied, to_come, head_starts = target
        fields = self._fields(to_come)
        if points == 0 and self._at_once:
            return (1.0,) + (0.0,) * (fields - 1)
        if best is None or points < best:
            best, tied = points, 0
        tied += points == best
        rest = Chances(0.0, 1 / tied, ())
        if to_come:
            start, *others = head_starts or (0,) * to_come
            later = tuple(other - start for other in others)
            rest = yield from self._at_start(Target(best + start, tied, to_come - 1, later))
        player, leader = rest.leader * (points == best), rest.leader * (best == target.best)
        return (player, leader, rest.player, *rest.later)[:fields]

    def _at_start(self, target: Target) -> Work[Chances]:
        """Everyone's chances as a player begins. Neighbouring targets are solved together."""
        fields = self._fields(target.to_come)
        size = FIELDS_AT_ONCE // fields
        best = min(target.best or 0, self._scores[-1] + 1)  # a higher one is beaten just the same
        lane = best % size
        first = Target(best - lane, *target[1:])

        def look_up() -> Work[Table]:
            name = f"{size} starts from {_named(first)}"
            return self._source(name, partial(self._solve_all, first, size))

        table = yield from self._starts.get(first, look_up)
        player, leader, *later = table[lane * fields : (lane + 1) * fields]
        return Chances(player, leader, tuple(later))

    def _solve_all(self, first: Target, size: int) -> Work[Table]:
        """The fields of `Chances` for each of a run of rising targets, one after another."""
        lowest = first.best or 0
        bests = range(lowest, min(lowest + size, self._scores[-1] + 2))
        lanes = Lanes(len(bests), self._fields(first.to_come))
        payoff = yield from self._payoff(lanes, [Target(best, *first[1:]) for best in bests])
        return (yield from solve_lanes(lanes, payoff, self._for_score))

    def _payoff(self, lanes: Lanes, targets: list[Target]) -> Work[dict[int, int]]:
        """Each score's payoff against each of a run of rising targets.

        Beating a target pays the same whichever it was, and so does missing it by any amount.
        """
        missed, level = 0, {}
        for lane, target in enumerate(targets):
            best = target.best or 0
            missed |= lanes.pack((yield from self._after(target, max(best, 0) + 1)), lane)
            if best in self._scores:
                level[best] = lanes.pack((yield from self._after(target, best)), lane)
        payoff, lowest = {}, targets[0].best or 0
        for points in self._scores:
            ahead = lanes.pack((yield from self._after(targets[0]._replace(best=None), points)))
            below, above = (max(0, points - lowest + step) * lanes.width for step in (0, 1))
            beaten = ahead * lanes.each_lane >> above << above
            payoff[points] = missed & (1 << below) - 1 | level.get(points, 0) | beaten
            if points == 0 and self._at_once:
                payoff[points] = ahead * lanes.each_lane
        return payoff


def _passes(target: Target) -> int:
    """About how many runs of targets must be solved: for each later turn, one for each tie."""
    later = target.to_come
    ties = later * (later + 1) // 2 + later * bool(target.tied)
    return max(ties, 1) * (2 if any(target.head_starts) else 1)


def _named(target: Target) -> str:
    head_starts = list(target.head_starts or (0,) * target.to_come)
    return f"best {target.best} held by {target.tied} with {head_starts} to come"
