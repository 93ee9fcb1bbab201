"""A die's face, 10 across, about the origin."""

from hw.draw.page import INK, WHITE, Shape
from hw.draw.path import Path, ellipse, joined, rectangle

_OPPOSITE_PAIRS = ((2.6, -2.6), (2.6, 2.6), (2.6, 0))


def pips(face: int) -> Path:
    places = [(way * x, way * y) for x, y in _OPPOSITE_PAIRS[: face // 2] for way in (1, -1)]
    return joined(ellipse(x, y, 0.95) for x, y in places + [(0, 0)] * (face % 2))


def die(face: int) -> list[Shape]:
    return [Shape(rectangle(-5, -5, 10, 10, 2), WHITE, INK, 0.4), Shape(pips(face), INK, None)]
