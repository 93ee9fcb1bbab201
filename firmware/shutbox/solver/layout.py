"""Every position of a rule set and its moves, taken from the engine once and kept as bit masks."""

from collections import Counter
from itertools import combinations_with_replacement

from shutbox.frozen import frozen
from shutbox.rules import Faces, Rules, Tiles, dice_choices, score
from shutbox.rules.tiles import mask_of
from shutbox.rules.turn import move_masks
from shutbox.solver.work import Work

WAYS = 36  # that two dice fall; each face of one die counts as six of them

Moves = tuple[int, ...]  # highest tile first
Rolls = tuple[tuple[int, Moves], ...]  # each kind of roll: its ways to fall, and its moves


@frozen(eq=False)
class Layout:
    """A position is the mask of its open tiles, and the lists are indexed by it."""

    rules: Rules
    full: int
    positions: list[int]  # rising, so each comes after all that it can lead to; without 0
    points: list[int]
    dice: list[tuple[int, ...]]  # the numbers of dice allowed, a tap's first
    rolls: list[tuple[Rolls, ...]]  # for each of those

    def moves(self, position: int, faces: Faces) -> Moves:
        allowed = move_masks(self.rules, faces, position == self.full)
        return tuple(move for move in allowed if move & position == move)

    def rolls_of(self, position: int, dice: int) -> Rolls:
        return self.rolls[position][self.dice[position].index(dice)]

    def survival(self, position: int, dice: int) -> float:
        """The chance that the roll has a move."""
        return sum(ways for ways, moves in self.rolls_of(position, dice) if moves) / WAYS

    def useful_dice(self, position: int) -> tuple[int, ...]:
        """The numbers of dice that can make a move: nobody may stall a shared row for ever."""
        allowed = self.dice[position]
        return tuple(dice for dice in allowed if self.survival(position, dice)) or allowed[:1]


def lay_out(rules: Rules) -> Work[Layout]:
    full = mask_of(rules.tiles)
    layout = Layout(rules, full, [], [0] * (full + 1), [()] * (full + 1), [()] * (full + 1))
    one_die = _kinds_of_roll(rules, 1, first_move=False)
    columns = []
    for ways, moves in _kinds_of_roll(rules, 2, first_move=False):
        yield
        columns.append((yield from _moves_by_position(ways, moves, full.bit_length())))
    rows = zip(*columns, strict=True)
    next(rows)  # the shut box
    named: list[Tiles] = [()]
    for position, two_dice in zip(range(1, full + 1), rows, strict=False):
        highest = position.bit_length()
        tiles = (*named[position ^ 1 << highest - 1], highest)
        named.append(tiles)
        if not position % 64:
            yield
        if position & full != position:
            continue
        layout.positions.append(position)
        layout.points[position] = score(rules, tiles)
        layout.dice[position] = allowed = dice_choices(rules, tiles)
        if allowed == (2,):
            layout.rolls[position] = (two_dice,)
        else:
            by_dice = {1: _within(one_die, position), 2: two_dice}
            layout.rolls[position] = tuple(by_dice[dice] for dice in allowed)
    yield
    layout.rolls[full] = tuple(
        _kinds_of_roll(rules, dice, first_move=True) for dice in layout.dice[full]
    )
    return layout


def _kinds_of_roll(rules: Rules, dice: int, *, first_move: bool) -> Rolls:
    """Throws that allow the same moves are one kind."""
    ways: Counter[Moves] = Counter()
    for faces in combinations_with_replacement(range(1, 7), dice):
        ways[move_masks(rules, faces, first_move)] += 6 if dice == 1 else len(set(faces))
    return tuple((count, moves) for moves, count in ways.items())


def _within(rolls: Rolls, position: int) -> Rolls:
    return tuple(
        (ways, tuple(move for move in moves if move & position == move)) for ways, moves in rolls
    )


def _moves_by_position(ways: int, moves: Moves, tiles: int) -> Work[list[tuple[int, Moves]]]:
    """One kind of roll at every position.

    Opening a higher tile doubles the list, and adds only the moves that this tile heads. So most
    entries are shared, and a move is tried against few positions.
    """
    column: list[tuple[int, Moves]] = [(ways, ())]
    for tile in range(1, tiles + 1):
        with_tile = column
        for move in reversed(moves):
            if move.bit_length() == tile:
                rest = move ^ len(column)
                with_tile = [
                    (ways, (move, *entry[1])) if lower & rest == rest else entry
                    for lower, entry in enumerate(with_tile)
                ]
                yield
        column += with_tile
    return column
