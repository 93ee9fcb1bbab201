"""Playing to win a row that two players share."""

from array import array
from collections.abc import Sequence

from shutbox.frozen import frozen
from shutbox.rules import Rules
from shutbox.rules.kinds import BONUS, COMEBACK_ROLL, earns_comeback, last_token_points
from shutbox.rules.turn import throws
from shutbox.solver.layout import WAYS, Layout
from shutbox.solver.shares import Shares
from shutbox.solver.turn import equal_best
from shutbox.solver.work import Work

# A value for each lead from -n to n, where a lead of more than n decides the match.
ByLead = Sequence[float]


@frozen(eq=False)
class Duel:
    """Values are shares of the win: a draw is a half. A lead is that of the player named."""

    layout: Layout
    waiting: list[ByLead]  # at each position, for the player who has just moved or passed
    tiebreak: Shares

    def value(self, position: int, lead: int) -> float:
        """For the player about to roll."""
        return 1 - self.move_value(position, -lead, 0)

    def move_value(self, position: int, lead: int, move: int) -> float:
        """For the player who makes this move. Move 0 is a pass."""
        chances = self.waiting[position ^ move]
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


def solve_duel(rules: Rules, tiebreak: Shares) -> Work[Duel]:
    layout, bonus = tiebreak.layout, last_token_points(rules)
    swing = bonus + BONUS * rules.comeback
    waiting: list[ByLead] = [()] * (layout.full + 1)
    waiting[0] = [final_chance(rules, lead + bonus) for lead in range(-swing, swing + 1)]
    for position in layout.positions:
        leads = 2 * (layout.points[position] + swing) + 1
        choices = []
        for dice in layout.useful_dice(position):
            takes = yield from _takes(layout, waiting, position, dice, leads)
            choices.append((takes, 1 - layout.survival(position, dice)))
        waiting[position] = array("d", [1 - chance for chance in _with_passes(choices)[::-1]])
    return Duel(layout, waiting, tiebreak)


def _share(lead: int) -> float:
    return 0.5 if lead == 0 else float(lead > 0)


def _takes(
    layout: Layout, waiting: list[ByLead], position: int, dice: int, leads: int
) -> Work[ByLead]:
    """What the rolls that have a move add to the roller's chance."""
    total = [0.0] * leads
    for ways, moves in layout.rolls_of(position, dice):
        best: list[float] = []
        for move in moves:
            # The points taken shift the next position's leads; past its highest, the match is won.
            after = [*waiting[position ^ move], *[1.0] * (2 * layout.points[move])]
            best = [a if a > b else b for a, b in zip(after, best, strict=True)] if best else after
        if best:
            chance = ways / WAYS
            total = [old + chance * new for old, new in zip(total, best, strict=True)]
            yield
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
