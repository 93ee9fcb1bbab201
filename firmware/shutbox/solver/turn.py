"""Best play for one turn in an own row, whatever each way of ending it is worth."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import inf

from shutbox.frozen import frozen
from shutbox.solver.layout import WAYS, Layout, Moves
from shutbox.solver.work import Table, Work

SAME = 1e-12  # values this close, for their size, differ only by rounding

Payoff = Callable[[int], float]  # of ending the turn at a position


def equal_best(options: Sequence[int], value: Callable[[int], float]) -> Sequence[int]:
    """The options that are worth most, in their order."""
    if len(options) == 1:
        return options
    values = [value(option) for option in options]
    enough = max(values) - SAME * abs(max(values))
    return [option for option, worth in zip(options, values, strict=True) if worth >= enough]


@frozen(eq=False)
class Strategy:
    """More is better here, so playing for score is playing for minus the points."""

    layout: Layout
    payoff: Payoff
    values: Table  # of being about to roll at each position
    tiebreak: "Strategy | None" = None

    def dice_value(self, position: int, dice: int) -> float:
        rolls = self.layout.rolls_of(position, dice)
        return sum(ways * self.roll_value(position, moves) for ways, moves in rolls) / WAYS

    def roll_value(self, position: int, moves: Moves) -> float:
        return max((self.values[position ^ move] for move in moves), default=self.payoff(position))

    def best_move(self, position: int, moves: Sequence[int]) -> int:
        best = equal_best(moves, lambda move: self.values[position ^ move])
        return self.tiebreak.best_move(position, best) if self.tiebreak and best[1:] else best[0]

    def best_dice(self, position: int, among: Sequence[int] = ()) -> int:
        best = equal_best(
            among or self.layout.dice(position), lambda n: self.dice_value(position, n)
        )
        return self.tiebreak.best_dice(position, best) if self.tiebreak and best[1:] else best[0]

    def endings(self, start: int) -> Work[dict[int, float]]:
        """The chance of each score, for a player about to roll at `start` who plays this way."""
        layout = self.layout
        yield from layout.choices()
        reached = [0.0] * (start + 1)
        reached[start] = 1.0
        scores: dict[int, float] = defaultdict(float)
        for position in range(start, 0, -1):
            if not (chance := reached[position]):
                continue
            for ways, moves in layout.rolls_of(position, self.best_dice(position)):
                if moves:
                    move = self.best_move(position, moves) if moves[1:] else moves[0]
                    reached[position ^ move] += chance * ways / WAYS
                else:
                    scores[layout.points[position]] += chance * ways / WAYS
            yield None
        scores[0] = reached[0]
        return scores


def solve(layout: Layout, payoff: Payoff) -> Work[Table]:
    """It only adds, multiplies and compares, so payoffs that are fractions give exact fractions."""
    values, lowest = [payoff(0)] * (layout.full + 1), -inf
    for count, (position, choices) in enumerate((yield from layout.choices()).items()):
        if not count % 12:
            yield None
        best = lowest
        for rolls in choices:
            total: float = 0
            stuck = 0
            for ways, moves in rolls:
                if moves:
                    top = lowest
                    for move in moves:  # a call to max() costs more than this loop
                        if (value := values[position ^ move]) > top:
                            top = value
                    total += top * ways
                else:
                    stuck += ways
            if stuck:
                total += payoff(position) * stuck
            if total > best:
                best = total
        values[position] = best / WAYS
    return values


def for_score(layout: Layout) -> Payoff:
    return lambda position: -float(layout.points[position])


def for_shut(position: int) -> float:
    return 0.0 if position else 1.0


def for_points(layout: Layout, worth: Mapping[int, float]) -> Payoff:
    """Given what each score is worth."""
    return lambda position: worth[layout.points[position]]
