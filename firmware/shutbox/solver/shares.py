"""Playing for points at a shared row, where each of the players wants the most for themselves."""

from collections.abc import Sequence

from shutbox.frozen import frozen
from shutbox.solver.layout import WAYS, Layout
from shutbox.solver.turn import equal_best
from shutbox.solver.work import Table, Work

Points = Sequence[float]  # still to be taken: by the player to roll, then by each in turn


@frozen(eq=False)
class Shares:
    layout: Layout
    players: int
    bonus: int  # for the last token
    table: Table  # the points of each position, one after another

    def points(self, position: int) -> Points:
        return self.table[position * self.players : (position + 1) * self.players]

    def move_value(self, position: int, move: int) -> float:
        """What the mover takes now and can expect later. Move 0 is a pass."""
        taken = self.layout.points[move] + self.bonus * (move == position)
        return taken + self.table[((position ^ move) + 1) * self.players - 1]

    def dice_value(self, position: int, dice: int) -> float:
        takes, passes = self._one_roll(position, dice)
        return takes[0] + passes * self.move_value(position, 0)

    def best_move(self, position: int, moves: Sequence[int]) -> int:
        return equal_best(moves, lambda move: self.move_value(position, move))[0]

    def best_dice(self, position: int) -> int:
        return self.settle(position)[0]

    def settle(self, position: int) -> tuple[int, Points]:
        """The best number of dice and what comes of it, from the points of lower positions."""
        outcomes = {n: self._if_all_roll(position, n) for n in self.layout.useful_dice(position)}
        dice = equal_best(list(outcomes), lambda dice: outcomes[dice][0])[0]
        return dice, outcomes[dice]

    def _one_roll(self, position: int, dice: int) -> tuple[list[float], float]:
        """What the rolls that have a move bring each player, and the chance of a pass."""
        takes, passes = [0.0] * self.players, 0
        for ways, moves in self.layout.rolls_of(position, dice):
            if not moves:
                passes += ways
                continue
            move = self.best_move(position, moves)
            takes[0] += ways * self.move_value(position, move)
            for seat, later in enumerate(self.points(position ^ move)[:-1], 1):
                takes[seat] += ways * later
        return [take / WAYS for take in takes], passes / WAYS

    def _if_all_roll(self, position: int, dice: int) -> Points:
        """Passes send the same row round the table, which sums as a geometric series."""
        takes, passes = self._one_roll(position, dice)
        seats = range(len(takes))
        someone_moves = 1 - passes ** len(takes) or 1  # a dropped token can leave no move at all
        return tuple(
            sum(passes**gone * takes[seat - gone] for gone in seats) / someone_moves
            for seat in seats
        )


def solve_shares(layout: Layout, players: int, bonus: int) -> Work[Table]:
    table = [0.0] * players * (layout.full + 1)
    shares = Shares(layout, players, bonus, table)
    for position in (yield from layout.choices()):
        yield position / layout.full
        _, table[position * players : (position + 1) * players] = shares.settle(position)
    return table
