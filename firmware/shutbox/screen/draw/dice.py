"""Dice at rest, and tumbling."""

from functools import lru_cache

from shutbox.rules import Numerals
from shutbox.screen.draw.canvas import LEFT, Canvas
from shutbox.screen.draw.row import small_numeral
from shutbox.screen.draw.sprite import (
    Sprite,
    block,
    dotted,
    letters,
    outline,
    picture,
    stacked,
)
from shutbox.screen.scenes.scene import Dice
from shutbox.text.words import numeral

TUMBLE_FRAMES = 20
FLYING_FRAMES = 16  # in the rest, the dice rock on the spot

LARGE, MEDIUM, SMALL, TINY = 28, 22, 11, 7
GAP = 3

# For each size of die: the rounding of its corners, a pip's size, and the step between pips.
_SHAPES = {LARGE: (3, 6, 7), MEDIUM: (2, 4, 6), SMALL: (1, 1, 3), TINY: (0, 1, 2)}
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}

_BOUNCES = (1, 0.6, 0, 0.5, 0.9, 1, 0.8, 0.4, 0, 0.4, 0.7, 0.7, 0.4, 0, 0.3, 0.2)


@lru_cache(maxsize=96)
def die(face: int, size: int, numerals: Numerals = "arabic") -> Sprite:
    """Face 0 is blank."""
    rounding, pip, step = _SHAPES[size]
    body = block(size, size, rounding)
    if not face:
        return body
    if numerals == "arabic":
        dot, edge = block(pip, pip, pip > 2), (size - pip) // 2 - step
        pips = sum(dot.at(edge + at % 3 * step, edge + at // 3 * step) for at in _PIPS[face])
        return body._replace(bits=body.bits ^ pips)
    if size < MEDIUM:
        return body.inlaid(small_numeral(face, numerals))
    text = numeral(face, numerals)
    if numerals == "kanji":
        return body.inlaid(picture("die_kanji", text))
    return body.inlaid(letters(text, "die_roman" if size == LARGE else "serif"))


def way_to_go(frame: int) -> float:
    """From 1 down to 0, ever more slowly."""
    return float(max(1 - frame / FLYING_FRAMES, 0) ** 1.6)


def dice_width(size: int) -> int:
    """The room kept for two dice. Small ones go one above the other."""
    return size if size == SMALL else 2 * size + GAP


def draw_dice(
    canvas: Canvas,
    dice: Dice,
    size: int,
    top: int,
    bottom: int,
    reach: int = 0,
    *,
    upright: bool = False,
) -> None:
    """At the left edge, between two rows. Tumbling dice roll in from so many columns away."""
    upright = upright or size == SMALL  # one above the other
    if dice.tumble is not None and not upright:
        _tumble(canvas, dice, size, top, bottom, reach)
        return
    faces = dice.faces
    if dice.tumble is not None:
        faces = tuple((dice.tumble + 3 * index) % 6 + 1 for index in range(len(faces)))
    sprites = [die(face, size, dice.numerals) for face in faces] or [_own_die(size)] * 2
    for index, sprite in enumerate(sprites):
        if upright:
            x, y = LEFT, (top + bottom - len(sprites) * (size + 1)) // 2 + index * (size + 1) + 1
        else:
            x, y = _resting_x(index, len(sprites), size), (top + bottom - size) // 2
        canvas.put("a die", sprite, x, y)


def _resting_x(index: int, count: int, size: int) -> int:
    return LEFT + (2 * index + 2 - count) * (size + GAP) // 2


@lru_cache(maxsize=4)
def _own_die(size: int) -> Sprite:
    """A dotted place for a die that the box can't see."""
    edge = dotted(outline(size, size, _SHAPES[size][0]))
    query = letters("?", "text" if size == SMALL else "headline")
    return stacked(size, size, (edge, 0), (query, (size - query.height * 4 // 5) // 2))


def _tumble(canvas: Canvas, dice: Dice, size: int, top: int, bottom: int, reach: int) -> None:
    """The dice bounce in, slow down and rock to rest. Nothing here depends on the true faces."""
    frame = min(max(dice.tumble or 0, 0), TUMBLE_FRAMES - 1)
    count, floor, to_go = len(dice.faces) or 2, (top + bottom + size) // 2, way_to_go(frame)
    for index in range(count):
        sprite = picture(f"tumbling/{dice.numerals}-{size}", f"{frame}-{index}")
        bounce = _BOUNCES[max(frame - index, 0)] if frame < FLYING_FRAMES else 0
        hop = bounce * (floor - top - sprite.height)
        x = _resting_x(index, count, size) + (size - sprite.width) // 2 + round(to_go * reach)
        canvas.put("a die", sprite, max(x, LEFT), floor - sprite.height - round(hop))
