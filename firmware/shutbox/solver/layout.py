"""The positions of a rule set and their moves, taken from the engine and kept as bit masks."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from shutbox.rules import Faces, Rules, Tiles, dice_choices, score
from shutbox.rules.tiles import mask_of, tiles_of
from shutbox.rules.turn import move_masks
from shutbox.solver.work import Job, Work

WAYS = 36  # that two dice fall; each face of one die counts as six of them
_RUN = 64  # positions in a slice of work

Moves = tuple[int, ...]  # highest tile first
Rolls = tuple[tuple[int, Moves], ...]  # each kind of roll: its ways to fall, and its moves
Choices = dict[int, tuple[Rolls, ...]]  # by position, the rolls of each number of dice allowed


class Layout:
    """A position is the mask of its open tiles, and `points` and every table are indexed by it.

    Reading a table needs the moves of few positions, so only solving one lists them all.
    """

    def __init__(self, rules: Rules, points: list[int]) -> None:
        self.rules = rules
        self.full = mask_of(rules.tiles)
        self.points = points
        self._kinds: dict[tuple[int, bool], Rolls] = {}
        self._dice: dict[int, tuple[int, ...]] = {}
        self._choices: Choices = {}
        self._listing = Job(self._list_choices)

    def dice(self, position: int) -> tuple[int, ...]:
        """The numbers of dice allowed, a tap's first."""
        return self._dice.get(position) or dice_choices(self.rules, tiles_of(position))

    def moves(self, position: int, faces: Faces) -> Moves:
        allowed = move_masks(self.rules, faces, position == self.full)
        return tuple(move for move in allowed if move & position == move)

    def rolls_of(self, position: int, dice: int) -> Rolls:
        if position in self._choices:
            return self._choices[position][self._dice[position].index(dice)]
        return tuple(
            (ways, tuple([move for move in moves if move & position == move]))
            for ways, moves in self._kinds_of_roll(dice, first_move=position == self.full)
        )

    def survival(self, position: int, dice: int) -> float:
        """The chance that the roll has a move."""
        return sum(ways for ways, moves in self.rolls_of(position, dice) if moves) / WAYS

    def useful_dice(self, position: int) -> tuple[int, ...]:
        """The numbers of dice that can make a move: nobody may stall a shared row for ever."""
        allowed = self.dice(position)
        if len(allowed) == 1:
            return allowed
        return tuple(dice for dice in allowed if self.survival(position, dice)) or allowed[:1]

    def choices(self) -> Work[Choices]:
        """Of every position but the shut box, rising: each comes after all that it can lead to."""
        return self._listing.result()

    def _list_choices(self) -> Work[Choices]:
        columns, full = [], self.full
        for ways, moves in self._kinds_of_roll(2, first_move=False):
            columns.append((yield from _moves_by_position(ways, moves, full.bit_length())))
        rows = enumerate(zip(*columns, strict=True))
        for run in _tiles_by_position(full):
            yield None
            for tiles, (position, two_dice) in zip(run, rows, strict=False):
                if not position or position & full != position:
                    continue
                self._dice[position] = allowed = dice_choices(self.rules, tiles)
                if allowed == (2,) and position != full:
                    self._choices[position] = (two_dice,)
                else:
                    self._choices[position] = tuple(self.rolls_of(position, n) for n in allowed)
                    yield None
        return self._choices

    def _kinds_of_roll(self, dice: int, *, first_move: bool) -> Rolls:
        """Throws that allow the same moves are one kind."""
        if (dice, first_move) not in self._kinds:
            ways: dict[Moves, int] = {}
            for faces in combinations_with_replacement(range(1, 7), dice):
                moves = move_masks(self.rules, faces, first_move)
                ways[moves] = ways.get(moves, 0) + (6 if dice == 1 else len(set(faces)))
            self._kinds[dice, first_move] = tuple((count, moves) for moves, count in ways.items())
        return self._kinds[dice, first_move]


def lay_out(rules: Rules) -> Work[Layout]:
    points: list[int] = []
    for run in _tiles_by_position(mask_of(rules.tiles)):
        yield None
        points += [score(rules, tiles) for tiles in run]
    return Layout(rules, points)


def _tiles_by_position(full: int) -> Iterator[list[Tiles]]:
    """The tiles in play of each mask from 0 to `full`, a run at a time."""
    lows = [tiles_of(mask & full) for mask in range(_RUN)]
    for start in range(0, full + 1, _RUN):
        high = tiles_of(start & full)
        yield [low + high for low in lows[: full + 1 - start]]


def _moves_by_position(ways: int, moves: Moves, tiles: int) -> Work[list[tuple[int, Moves]]]:
    """One kind of roll at every position.

    Opening a higher tile doubles the list, and adds only the moves that this tile heads. So most
    entries are shared, and a move is tried against few positions.
    """
    column: list[tuple[int, Moves]] = [(ways, ())]
    for tile in range(1, tiles + 1):
        size = len(column)
        headed = [move for move in reversed(moves) if move.bit_length() == tile]
        for start in range(0, size, 4 * _RUN):
            run = column[start : min(start + 4 * _RUN, size)]
            for move in headed:
                rest = move ^ size
                run = [
                    (ways, (move, *entry[1])) if lower & rest == rest else entry
                    for lower, entry in enumerate(run, start)
                ]
                yield None
            column += run
    return column
