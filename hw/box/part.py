"""A part is a flat outline with a thickness, placed in the box. Plates meet in finger joints."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

import shapely

from hw.draw.path import Path, Point, ellipse, rectangle
from hw.draw.regions import Geometry, area

Vector = tuple[float, float, float]
Plane = Literal["xy", "xz", "yz"]
# Which of x, y and z are a plane's first axis, its second, and its thickness.
AXES = {"xy": (0, 1, 2), "xz": (0, 2, 1), "yz": (1, 2, 0)}
FINGER = 18.0
# What keeps a part in the box. "shape" is the parts around it, and "thread" its own screw thread.
Held = Literal["glue", "screws", "shape", "thread", "closed bay", "nothing"]


class Step(IntEnum):
    """The order of assembly."""

    DECK = 1
    WALLS = 2
    SIDES = 3
    TILES = 4
    CONSOLE = 5
    LID = 6
    STRIP = 7
    HATCH = 8
    CABLES = 9


@dataclass
class Part:
    name: str
    plane: Plane
    outline: Geometry
    start: float  # along the third axis
    thickness: float
    step: Step
    comes_from: Vector = (0, 0, 0)  # the straight way in, as the guide's pictures show it
    material: str = "plywood"  # "room" is space kept for leads and fingers
    marks: Path = field(default_factory=Path)  # engraved lines
    marked_below: bool = False
    tile: int | None = None  # it swings with this tile, and is drawn lying level
    on_lid: bool = False  # it swings with the lid, and is drawn closed
    held: Held = "glue"
    buy: str = ""  # a fastener's line in the parts list

    def extent(self) -> list[tuple[float, float]]:
        """Its least and greatest x, y and z."""
        a, b, c, d = self.outline.bounds
        spans = ((a, c), (b, d), (self.start, self.start + self.thickness))
        return [spans[AXES[self.plane].index(axis)] for axis in range(3)]

    def section(self, axis: int, level: float) -> Geometry:
        """What a plane square to this axis cuts from it, in the other two axes."""
        first, second, third = AXES[self.plane]
        low, high = self.extent()[axis]
        if not low < level < high:
            return shapely.Polygon()
        if axis == third:
            return self.outline
        ends = [(level, far) if axis == first else (far, level) for far in (-1e4, 1e4)]
        along, other = (1, second) if axis == first else (0, first)
        pieces = []
        for run in shapely.get_parts(self.outline.intersection(shapely.LineString(ends))):
            spans = {other: run.bounds[along::2], third: self.extent()[third]}
            (left, right), (bottom, top) = (spans[key] for key in sorted(spans))
            pieces.append(shapely.box(left, bottom, right, top))
        return shapely.union_all(pieces)

    def cut(self, *holes: Geometry) -> None:
        for hole in holes:
            self.outline = self.outline.difference(hole)


def finger_joint(outer: Part, inner: Part) -> None:
    """Share the strip that both plates fill, in turns. The outer one keeps both ends."""
    pairs = zip(outer.extent(), inner.extent(), strict=True)
    shared = [(max(a[0], b[0]), min(a[1], b[1])) for a, b in pairs]
    (along,) = set(AXES[outer.plane][:2]) & set(AXES[inner.plane][:2])
    low, high = shared[along]
    count = max(3, 2 * int((high - low) / FINGER / 2 + 0.51) + 1)
    for finger in range(count):
        # Rounded, so that neighbours meet exactly.
        ends = [round(low + (high - low) * (finger + end) / count + 1e-7, 3) for end in (0, 1)]
        shared[along] = (low if finger == 0 else ends[0], high if finger == count - 1 else ends[1])
        loser = outer if finger % 2 else inner
        first, second = (shared[axis] for axis in AXES[loser.plane][:2])
        loser.cut(shapely.box(first[0], second[0], first[1], second[1]))


def disc(x: float, y: float, diameter: float) -> Geometry:
    return area(ellipse(x, y, diameter / 2), 6 if diameter < 10 else 12)


def polygon(x: float, y: float, flats: float, sides: int) -> Geometry:
    """A regular one, by its size across the flats."""
    radius = flats / 2 / math.cos(math.pi / sides)
    turns = (2 * math.pi * corner / sides for corner in range(sides))
    return shapely.Polygon([(x + radius * math.sin(a), y + radius * math.cos(a)) for a in turns])


def centred(x: float, y: float, width: float, height: float, radius: float = 0) -> Geometry:
    return area(rectangle(x - width / 2, y - height / 2, width, height, radius), 5)


def discs(centres: Iterable[Point], diameter: float) -> list[Geometry]:
    return [disc(x, y, diameter) for x, y in centres]


def upright(marks: Path, x: float, y: float) -> Path:
    """Artwork, which is drawn with y downward, placed to be read from above or from the front."""
    return marks.stretched(1, -1).placed(x, y)
