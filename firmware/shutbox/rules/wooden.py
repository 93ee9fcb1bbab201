"""Wooden dice: whether some throws could have left the row as it lies."""

from functools import lru_cache
from typing import Literal

from shutbox.frozen import frozen
from shutbox.rules.house import Rules
from shutbox.rules.progress import Progress
from shutbox.rules.tiles import Tiles, mask_of, tiles_of
from shutbox.rules.turn import dice_choices, moves, moves_of_any_throw, throws


@frozen
class Objection:
    """Why no throw, or no run of throws, flips these tiles."""

    reason: Literal[
        "nothing",  # nothing is flipped, though every first throw has a move
        "not-yours",  # `number` is not one of the mover's tiles
        "first-move",  # tile `number` must be among them
        "one-tile",
        "too-many",  # a throw flips at most `number` tiles
        "losing-roll",  # they add up to `number`, which has no move
        "total",  # they add up to `number`, which the dice can't show
        "no-throws",
    ]
    number: int = 0


def objection(now: Progress, flipped: Tiles) -> Objection | None:
    """None if the mover's turn can have flipped just these.

    The row need not be one that a throw could be stuck on: players may stop where they like.
    """
    return _objection(now.rules, now.row, flipped)


@lru_cache(maxsize=64)  # the screen asks at each redraw
def _objection(rules: Rules, row: Tiles, flipped: Tiles) -> Objection | None:
    one_throw, first, total = rules.kind.one_throw, row == rules.tiles, sum(flipped)
    if flipped != tuple(tile for tile in row if tile in flipped):
        return Objection("not-yours", min(set(flipped) - set(row), default=flipped[0]))
    if not flipped:
        return Objection("nothing") if first and not one_throw and _always_moves(rules) else None
    if one_throw:
        if mask_of(flipped) in moves_of_any_throw(rules, row):
            return None
    elif _can_reach(rules, mask_of(row), mask_of(flipped)):
        return None
    if first and rules.first_move_includes and rules.first_move_includes not in flipped:
        return Objection("first-move", rules.first_move_includes)
    if len(flipped) > 1 and not one_throw:
        return Objection("no-throws")
    if rules.move == "one-tile" and len(flipped) > 1:
        return Objection("one-tile")
    if len(flipped) > (most := rules.max_tiles_per_move or len(flipped)):
        return Objection("too-many", most)
    return Objection("losing-roll" if total == rules.losing_roll else "total", total)


def _always_moves(rules: Rules) -> bool:
    row = rules.tiles
    every_throw = (faces for dice in dice_choices(rules, row) for faces in throws(dice))
    return all(moves(rules, row, faces) for faces in every_throw)


def _can_reach(rules: Rules, row: int, flipped: int) -> bool:
    """Searches the ways to flip these tiles a throw at a time."""
    waiting, found = [flipped], {flipped}
    while waiting and 0 not in found:
        left = waiting.pop()
        allowed = moves_of_any_throw(rules, tiles_of(row ^ flipped ^ left))
        fresh = {left ^ move for move in allowed if move & left == move} - found
        found |= fresh
        waiting += sorted(fresh, reverse=True)
    return 0 in found
