"""Playing for points at a shared row, where each of the players wants the most for themselves."""

from collections.abc import Sequence

from shutbox.frozen import frozen
from shutbox.solver.layout import WAYS, Layout
from shutbox.solver.turn import equal_best
from shutbox.solver.work import Work, batches

Points = tuple[float, ...]  # still to be taken: by the player to roll, then by each in turn


@frozen(eq=False)
class Shares:
    layout: Layout
    bonus: int  # for the last token
    points: list[Points]
    dice: list[int]

    def move_value(self, position: int, move: int) -> float:
        """What the mover takes now and can expect later. Move 0 is a pass."""
        return self._taken(position, move) + self.points[position ^ move][-1]

    def dice_value(self, position: int, dice: int) -> float:
        takes, passes = self._one_roll(position, dice)
        return takes[0] + passes * self.move_value(position, 0)

    def best_move(self, position: int, moves: Sequence[int]) -> int:
        return equal_best(moves, lambda move: self.move_value(position, move))[0]

    def best_dice(self, position: int) -> int:
        return self.dice[position]

    def _taken(self, position: int, move: int) -> int:
        return self.layout.points[move] + self.bonus * (move == position)

    def _one_roll(self, position: int, dice: int) -> tuple[list[float], float]:
        """What the rolls that have a move bring each player, and the chance of a pass."""
        takes, passes = [0.0] * len(self.points[0]), 0
        for ways, moves in self.layout.rolls_of(position, dice):
            if not moves:
                passes += ways
                continue
            move = self.best_move(position, moves)
            takes[0] += ways * self.move_value(position, move)
            for seat, later in enumerate(self.points[position ^ move][:-1], 1):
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

    def settle(self, position: int) -> None:
        outcomes = {n: self._if_all_roll(position, n) for n in self.layout.useful_dice(position)}
        self.dice[position] = equal_best(list(outcomes), lambda dice: outcomes[dice][0])[0]
        self.points[position] = outcomes[self.dice[position]]


def solve_shares(layout: Layout, players: int, bonus: int) -> Work[Shares]:
    size = layout.full + 1
    shares = Shares(layout, bonus, [(0.0,) * players] * size, [0] * size)
    for batch in batches(layout.positions, 4):
        yield
        for position in batch:
            shares.settle(position)
    return shares
