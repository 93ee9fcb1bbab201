"""Best play for one turn in an own row, whatever each way of ending it is worth."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf

from shutbox.frozen import frozen
from shutbox.solver.layout import WAYS, Layout, Moves
from shutbox.solver.work import Work, batches

SAME = 1e-12  # values this close, for their size, differ only by rounding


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
    payoff: Sequence[float]  # of ending the turn at each position
    values: list[float]  # of being about to roll there
    tiebreak: "Strategy | None" = None

    def dice_value(self, position: int, dice: int) -> float:
        rolls = self.layout.rolls_of(position, dice)
        return sum(ways * self.roll_value(position, moves) for ways, moves in rolls) / WAYS

    def roll_value(self, position: int, moves: Moves) -> float:
        return max((self.values[position ^ move] for move in moves), default=self.payoff[position])

    def best_move(self, position: int, moves: Sequence[int]) -> int:
        best = equal_best(moves, lambda move: self.values[position ^ move])
        return self.tiebreak.best_move(position, best) if self.tiebreak and best[1:] else best[0]

    def best_dice(self, position: int, among: Sequence[int] = ()) -> int:
        best = equal_best(
            among or self.layout.dice[position], lambda n: self.dice_value(position, n)
        )
        return self.tiebreak.best_dice(position, best) if self.tiebreak and best[1:] else best[0]

    def endings(self, start: int) -> Work[dict[int, float]]:
        """The chance of each score, for a player about to roll at `start` who plays this way."""
        layout = self.layout
        reached = [0.0] * (start + 1)
        reached[start] = 1.0
        scores: dict[int, float] = defaultdict(float)
        visited = 0
        for position in range(start, 0, -1):
            if not (chance := reached[position]):
                continue
            for ways, moves in layout.rolls_of(position, self.best_dice(position)):
                if moves:
                    move = self.best_move(position, moves) if moves[1:] else moves[0]
                    reached[position ^ move] += chance * ways / WAYS
                else:
                    scores[layout.points[position]] += chance * ways / WAYS
            visited += 1
            if not visited % 12:
                yield
        scores[0] = reached[0]
        return scores


def solve(
    layout: Layout, payoff: Sequence[float], tiebreak: Strategy | None = None
) -> Work[Strategy]:
    """It only adds, multiplies and compares, so payoffs that are fractions give exact fractions."""
    values, choices = list(payoff), layout.rolls
    for batch in batches(layout.positions, 64):
        yield
        for position in batch:
            stuck, best = payoff[position], -inf
            for rolls in choices[position]:
                total: float = 0
                for ways, moves in rolls:
                    if moves:
                        top = -inf
                        for move in moves:  # a call to max() costs more than this loop
                            if values[position ^ move] > top:
                                top = values[position ^ move]
                        total += ways * top
                    else:
                        total += ways * stuck
                if total > best:
                    best = total
            values[position] = best / WAYS
    return Strategy(layout, payoff, values, tiebreak)


def for_score(layout: Layout) -> Work[Strategy]:
    return solve(layout, [-float(points) for points in layout.points])


def for_shut(layout: Layout, tiebreak: Strategy | None = None) -> Work[Strategy]:
    return solve(layout, [1.0] + [0.0] * layout.full, tiebreak)
