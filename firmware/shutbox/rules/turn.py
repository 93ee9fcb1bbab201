"""One roll: how many dice, which tiles it may shut, and what the open ones score."""

from functools import cache, lru_cache
from itertools import product
from typing import Literal

from shutbox.rules.house import Rules
from shutbox.rules.tiles import MOST_TILES, Faces, Tiles, mask_of, spell, tiles_of

Verdict = Literal["short", "exact", "over", "illegal"]

_BANDS = ((0, "perfect"), (10, "excellent"), (20, "good"), (30, "average"), (45, "poor"))


def dice_choices(rules: Rules, open_tiles: Tiles) -> tuple[int, ...]:
    """The numbers of dice that may be rolled, with the one that a tap rolls first."""
    low = sum(open_tiles) <= 6
    match rules.one_die:
        case "sum-6":
            one_allowed = low
        case "high-shut":
            one_allowed = max(open_tiles, default=0) <= 6
        case "only-1":
            one_allowed = open_tiles == (1,)
        case "never":
            one_allowed = False
    if not one_allowed:
        return (2,)
    if rules.one_die_forced or open_tiles == (1,):
        return (1,)
    return (1, 2) if low else (2, 1)


@cache
def throws(dice: int) -> tuple[Faces, ...]:
    """Every way that so many dice can fall, all equally likely."""
    return tuple(product(range(1, 7), repeat=dice))


@cache
def _masks_adding_to(total: int, highest: int = MOST_TILES) -> tuple[int, ...]:
    if total == 0:
        return (0,)
    return tuple(
        1 << (tile - 1) | rest
        for tile in range(min(total, highest), 0, -1)
        for rest in _masks_adding_to(total - tile, tile - 1)
    )


@lru_cache(maxsize=512)
def move_masks(rules: Rules, faces: Faces, first_move: bool) -> tuple[int, ...]:
    """Every move that this roll allows if its tiles are open, highest tile first.

    This is the one move generator: the referee and the solver both filter it by what is open.
    """
    total = sum(faces)
    if total == rules.losing_roll:
        return ()
    if rules.move == "one-tile":
        masks = tuple(mask_of([tile]) for tile in sorted({total, *faces}, reverse=True))
    else:
        masks = _masks_adding_to(total)
    in_play = mask_of(rules.tiles)
    needed = mask_of([rules.first_move_includes]) if first_move and rules.first_move_includes else 0
    most = rules.max_tiles_per_move or MOST_TILES
    return tuple(
        mask
        for mask in masks
        if mask & in_play == mask and mask & needed == needed and mask.bit_count() <= most
    )


def moves(rules: Rules, open_tiles: Tiles, faces: Faces) -> tuple[Tiles, ...]:
    """Every set of open tiles that this roll may shut. With none, the turn is over."""
    shut = ~mask_of(open_tiles)
    allowed = move_masks(rules, faces, open_tiles == rules.tiles)
    return tuple(tiles_of(mask) for mask in allowed if not mask & shut)


def moves_of_any_throw(rules: Rules, open_tiles: Tiles) -> list[int]:
    """The masks of all the moves that some throw allows here."""
    shut = ~mask_of(open_tiles)
    allowed = _any_throw(rules, dice_choices(rules, open_tiles), open_tiles == rules.tiles)
    return [mask for mask in allowed if not mask & shut]


@lru_cache(maxsize=64)
def _any_throw(rules: Rules, dice: tuple[int, ...], first_move: bool) -> frozenset[int]:
    rolls = {tuple(sorted(faces)) for count in dice for faces in throws(count)}
    return frozenset(mask for faces in rolls for mask in move_masks(rules, faces, first_move))


def has_a_move(rules: Rules, open_tiles: Tiles) -> bool:
    """Whether any throw at all has a move here."""
    return any(
        moves(rules, open_tiles, faces)
        for dice in dice_choices(rules, open_tiles)
        for faces in throws(dice)
    )


def possible_totals(rules: Rules, open_tiles: Tiles) -> range:
    """What the dice that may be thrown here can add up to."""
    choices = dice_choices(rules, open_tiles)
    return range(min(choices), 6 * max(choices) + 1)


def judge(rules: Rules, open_tiles: Tiles, faces: Faces, flipped: Tiles) -> Verdict:
    """Whether the flipped tiles are a move. No faces means that the players threw their own."""
    total = sum(flipped)
    totals = range(sum(faces), sum(faces) + 1) if faces else possible_totals(rules, open_tiles)
    if faces and flipped in moves(rules, open_tiles, faces):
        return "exact"
    if not faces and flipped in map(tiles_of, moves_of_any_throw(rules, open_tiles)):
        return "exact"
    if total in totals or (rules.move == "one-tile" and len(flipped) > 1):
        return "illegal"
    return "short" if total < totals.start else "over"


def score(rules: Rules, tiles: Tiles) -> int:
    """What these tiles count. The kind of game says which tiles a turn is scored by."""
    if rules.scoring == "count":
        return len(tiles)
    if rules.scoring == "digits":
        return int(spell(tiles, "") or 0)
    return sum(tiles)


def band(rules: Rules, points: int) -> str | None:
    """The word for a turn's score. The bands belong to nine tiles scored by sum."""
    if rules.tiles != Rules.tiles or rules.scoring != "sum" or rules.row != "own":
        return None
    return next(word for highest, word in _BANDS if points <= highest)


def bands() -> tuple[tuple[int, int, str], ...]:
    """Each band's lowest score, highest score and word."""
    lows = (0, *(highest + 1 for highest, _ in _BANDS))
    return tuple((low, high, word) for low, (high, word) in zip(lows, _BANDS, strict=False))
