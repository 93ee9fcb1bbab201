"""Playing to win a row that two players share."""

from array import array
from collections.abc import Sequence
from itertools import accumulate

from shutbox.frozen import frozen
from shutbox.rules import Rules
from shutbox.rules.kinds import BONUS, COMEBACK_ROLL, earns_comeback, last_token_points
from shutbox.rules.turn import throws
from shutbox.solver.layout import WAYS, Layout
from shutbox.solver.shares import Shares
from shutbox.solver.turn import equal_best
from shutbox.solver.work import Table, Work

# A value for each lead from -n to n, where a lead of more than n decides the match.
ByLead = Sequence[float]


@frozen(eq=False)
class Duel:
    """Values are shares of the win: a draw is a half. A lead is that of the player named."""

    layout: Layout
    table: Table  # for the player who has just moved or passed: by lead, position after position
    starts: Sequence[int]  # of each position in the table
    tiebreak: Shares

    def waiting(self, position: int) -> ByLead:
        return self.table[self.starts[position] : self.starts[position + 1]]

    def value(self, position: int, lead: int) -> float:
        """For the player about to roll."""
        return 1 - self.move_value(position, -lead, 0)

    def move_value(self, position: int, lead: int, move: int) -> float:
        """For the player who makes this move. Move 0 is a pass."""
        chances = self.waiting(position ^ move)
        index = lead + self.layout.points[move] + len(chances) // 2
        return chances[index] if 0 <= index < len(chances) else float(index > 0)

    def dice_value(self, position: int, lead: int, dice: int) -> float:
        return sum(
            ways * max(self.move_value(position, lead, move) for move in moves or (0,))
            for ways, moves in self.layout.rolls_of(position, dice)
        ) / WAYS  # fmt: skip

    def best_move(self, position: int, lead: int, moves: Sequence[int]) -> int:
        # Adding 1 makes the test for a tie absolute, as the rounding in 1 - chance is.
        best = equal_best(moves, lambda move: 1 + self.move_value(position, lead, move))
        return self.tiebreak.best_move(position, best)

    def best_dice(self, position: int, lead: int) -> int:
        choices = self.layout.useful_dice(position)
        best = equal_best(choices, lambda dice: 1 + self.dice_value(position, lead, dice))
        return best[0] if len(best) == 1 else self.tiebreak.best_dice(position)


def final_chance(rules: Rules, lead: int) -> float:
    """For the taker of the last token, so far ahead with any bonus counted."""
    if not earns_comeback(rules, lead):
        return _share(lead)
    rolls = throws(2)
    return sum(_share(lead - BONUS * (sum(faces) == COMEBACK_ROLL)) for faces in rolls) / len(rolls)


def table_starts(rules: Rules, layout: Layout) -> Sequence[int]:
    """A position has a value for each lead that its points and the end rules could overturn."""
    swing = last_token_points(rules) + BONUS * rules.comeback
    sizes = [2 * (points + swing) + 1 for points in layout.points]
    return array("l", accumulate(sizes, initial=0))


def solve_duel(rules: Rules, tiebreak: Shares) -> Work[Table]:
    layout, bonus = tiebreak.layout, last_token_points(rules)
    starts = table_starts(rules, layout)
    table = array("d", [0.0]) * starts[-1]
    duel, swing = Duel(layout, table, starts, tiebreak), starts[1] // 2

    def fill(position: int, chances: ByLead) -> None:
        table[starts[position] : starts[position + 1]] = array("d", chances)

    fill(0, [final_chance(rules, lead + bonus) for lead in range(-swing, swing + 1)])
    for position in (yield from layout.choices()):
        choices = []
        for dice in layout.useful_dice(position):
            takes = yield from _takes(duel, position, dice)
            choices.append((takes, 1 - layout.survival(position, dice)))
        yield starts[position] / len(table)
        fill(position, [1 - chance for chance in _with_passes(choices)[::-1]])
    return table


def _share(lead: int) -> float:
    return 0.5 if lead == 0 else float(lead > 0)


def _takes(duel: Duel, position: int, dice: int) -> Work[ByLead]:
    """What the rolls that have a move add to the roller's chance."""
    layout, total = duel.layout, [0.0] * len(duel.waiting(position))
    for ways, moves in layout.rolls_of(position, dice):
        best: list[float] = []
        for move in moves:
            # The points taken shift the next position's leads; past its highest, the match is won.
            after = [*duel.waiting(position ^ move), *[1.0] * (2 * layout.points[move])]
            best = [a if a > b else b for a, b in zip(after, best, strict=True)] if best else after
            yield None
        if best:
            chance = ways / WAYS
            total = [old + chance * new for old, new in zip(total, best, strict=True)]
    return total


def _with_passes(choices: list[tuple[ByLead, float]]) -> ByLead:
    """The roller's chance, given what each number of dice takes and how often it passes.

    A pass hands the other player the same row with the lead reversed, so the roller's chance x and
    the other's y satisfy x = a + p(1 - y) and y = b + q(1 - x). That is solved for each pair of
    choices; the roller takes the one whose worst answer is best.
    """
    best: ByLead = ()
    for mine, p in choices:
        if p == 1:  # a dropped token has left no move at all, so the scores stand
            return [_share(index - len(mine) // 2) for index in range(len(mine))]
        worst: ByLead = ()
        for theirs, q in choices:
            pairs = zip(mine, reversed(theirs), strict=True)
            chances = [(a + p * (1 - b - q)) / (1 - p * q) for a, b in pairs]
            worst = list(map(min, worst, chances)) if worst else chances
        best = list(map(max, best, worst)) if best else worst
    return best
