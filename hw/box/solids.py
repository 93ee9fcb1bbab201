"""The box as solids: what it is made of, how it moves, and what would collide."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from manifold3d import CrossSection, Manifold

from hw.box import bay, console, electronics, lid, shell, strip, tiles
from hw.box.dimensions import LID_ANGLE, OPEN_ANGLE, Dimensions
from hw.box.part import AXES, Part
from hw.draw.regions import Geometry, rings

# Cubic millimetres. Faces that touch overlap by less than this, from the outlines' rounding.
TOUCHING = 0.5


def parts(d: Dimensions, pi: electronics.Pi = electronics.ZERO) -> list[Part]:
    """Everything in the box, in the order of assembly."""
    row = [part for number in d.numbers for part in tiles.tile(d, number)]
    hatch = bay.hatch(d)
    every = (
        *shell.shell(d), *row, tiles.axle(d), *console.console(d), *console.rack(d), *lid.lid(d),
        *strip.fitted(d), hatch, *electronics.computer(d, pi), *bay.hatch_screws(d, hatch),
        *electronics.cables(d),
    )  # fmt: skip
    return sorted(every, key=lambda part: part.step)


@dataclass(frozen=True)
class Body:
    part: Part
    solid: Any

    @cached_property
    def bounds(self) -> tuple[float, ...]:
        return tuple(self.solid.bounding_box())

    def moved(self, by: Sequence[float], share: float = 1) -> "Body":
        return replace(self, solid=self.solid.translate([share * step for step in by]))

    def swung(self, d: Dimensions, angle: float) -> "Body":
        """Turned about its axle or hinge, if it has one: 0 is level, 90 upright."""
        if self.part.tile is None and not self.part.on_lid:
            return self
        pivot = np.array([0, *d.hinge] if self.part.on_lid else [0, d.axle_y, d.axle_z])
        return replace(
            self, solid=self.solid.translate(-pivot).rotate([-angle, 0, 0]).translate(pivot)
        )


def prism(part: Part, outline: Geometry, start: float, thickness: float) -> Any:
    contours = [np.array(ring[:-1]) for ring in rings(outline)]
    placing = np.zeros((3, 4))
    placing[AXES[part.plane], (0, 1, 2)] = 1
    placing[AXES[part.plane][2], 3] = start
    return Manifold.extrude(CrossSection.even_odd(contours), thickness).transform(placing)


def body(part: Part) -> Body:
    return Body(part, prism(part, part.outline, part.start, part.thickness))


def posed(
    d: Dimensions, bodies: Sequence[Body], open_tiles: Collection[int] = (), lid_angle: float = 0
) -> list[Body]:
    def angle(part: Part) -> float:
        if part.on_lid:
            return lid_angle
        return OPEN_ANGLE if part.tile in open_tiles else d.shut_angle

    return [one.swung(d, angle(one.part)) for one in bodies]


def clashes(bodies: Sequence[Body], others: Sequence[Body] | None = None) -> Iterator[str]:
    """Each two that share space: within one group, or between two."""
    rest = bodies if others is None else others
    a = np.array([one.bounds for one in bodies]).reshape(-1, 1, 6)
    b = np.array([one.bounds for one in rest]).reshape(1, -1, 6)
    near = (np.minimum(a[..., 3:], b[..., 3:]) - np.maximum(a[..., :3], b[..., :3]) > 0.002).all(2)
    for i, j in np.argwhere(np.triu(near, 1) if others is None else near):
        if (bodies[i].solid ^ rest[j].solid).volume() > TOUCHING:
            yield f"the {bodies[i].part.name} runs into the {rest[j].part.name}"


def swing_clashes(d: Dimensions, bodies: Sequence[Body], tile: int, steps: int) -> Iterator[str]:
    """What a tile meets on its way from shut to open, with the others shut and with them open."""
    moving = [b for b in bodies if b.part.tile == tile]
    rest = [b for b in bodies if b.part.tile != tile]
    around = posed(d, rest, (), LID_ANGLE) + [b.swung(d, OPEN_ANGLE) for b in rest if b.part.tile]
    for angle in np.linspace(d.shut_angle, OPEN_ANGLE, steps):
        yield from clashes([b.swung(d, angle) for b in moving], around)


def lid_clashes(d: Dimensions, bodies: Sequence[Body], steps: int) -> Iterator[str]:
    """What the lid meets as it closes over shut tiles."""
    around = posed(d, [b for b in bodies if not b.part.on_lid])
    for angle in np.linspace(0, LID_ANGLE, steps):
        yield from clashes([b.swung(d, angle) for b in bodies if b.part.on_lid], around)


def assembly_clashes(d: Dimensions, bodies: Sequence[Body]) -> Iterator[str]:
    """What a part meets as it slides into place among those that are fitted before it."""
    fitted: list[Body] = []
    for (_, way), group in groupby(posed(d, bodies), lambda b: (b.part.step, b.part.comes_from)):
        arriving, length = list(group), max(map(abs, way))
        for distance in (each for each in (1, 2, 4, 7, 11, 16, 22, 29, 37) if each <= length):
            yield from clashes([b.moved(way, distance / length) for b in arriving], fitted)
        fitted += arriving
