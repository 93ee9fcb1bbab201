"""Screws and nuts, as parts of the model. The parts list counts them from there."""

from dataclasses import dataclass, replace

from hw.box.part import Part, Vector, polygon
from hw.draw.path import Point
from hw.draw.regions import Geometry

_LENGTHS = (5, 6, 8, 10, 12, 14, 16, 20, 25, 30, 35)
SPARE_THREAD = 0.4  # for plywood at its thickest
PILOT = 2.0  # the hole that a wood screw bites in


@dataclass(frozen=True)
class Thread:
    size: float
    screw: str
    head: float  # across
    head_height: float  # 0 if it is countersunk
    nut: str
    flats: float
    nut_height: float

    @property
    def hole(self) -> float:
        return self.size + 0.2


# Steel beside a magnet would draw its field away from the sensor.
M2 = Thread(
    2, "countersunk screw, brass or A2 stainless, M2", 3.8, 0, "lock nut, A2 stainless, M2", 4, 2.8
)
M3 = Thread(3, "pan-head screw, M3", 5.6, 2.4, "lock nut, M3", 5.5, 4)
M3_PLAIN = replace(M3, nut="plain nut, M3", nut_height=2.4)
M4_THIN = Thread(4, "screw, M4", 8, 3.1, "thin nut, M4", 7, 2.2)
WOOD_SCREW = Thread(2.5, "pan-head wood screw, brass or A2 stainless, 2.5", 5, 2, "", 0, 0)


def _metal(
    name: str, on: Part, outline: Geometry, face: float, reach: float, way: Vector, buy: str = ""
) -> Part:
    """From `face`, along the axis of the plate that it is `on`. It moves as that plate does."""
    return Part(
        name, on.plane, outline, min(face, face + reach), abs(reach), on.step, way, "steel",
        tile=on.tile, on_lid=on.on_lid, held="thread", buy=buy,
    )  # fmt: skip


def _round(at: Point, across: float) -> Geometry:
    return polygon(*at, across * 0.96, 12)  # few sides keep the 3D file small


def screw(
    thread: Thread, on: Part, at: Point, face: float, reach: float, way: Vector
) -> list[Part]:
    """The shortest stock screw that reaches this far from under its head."""
    sign = 1 if reach > 0 else -1
    length = next(each for each in _LENGTHS if each >= abs(reach) - 1e-6)
    buy = f"{thread.screw} x {length}"
    if thread.head_height:
        head = _metal(
            "screw head", on, _round(at, thread.head), face, -sign * thread.head_height, way
        )
        reach = sign * length
    else:  # flush with the face, and snipped off at its nut
        head = _metal("screw head", on, _round(at, thread.head), face, -sign * 0.02, way)
    across = thread.size if thread.nut else PILOT
    return [_metal("screw", on, _round(at, across), face, reach, way, buy), head]


def wood_screw(on: Part, at: Point, face: float, wood: float, way: Vector) -> list[Part]:
    """The longest that stays within this much wood."""
    length = max(each for each in _LENGTHS if each <= abs(wood) + 1e-6)
    return screw(WOOD_SCREW, on, at, face, length if wood > 0 else -length, way)


def nut(thread: Thread, on: Part, at: Point, face: float, sign: int, way: Vector) -> Part:
    ring = polygon(*at, thread.flats, 6).difference(_round(at, thread.size))
    return _metal("nut", on, ring, face, sign * thread.nut_height, way, thread.nut)


def bolt(
    thread: Thread, on: Part, at: Point, head: float, foot: float, way: Vector, nut_way: Vector
) -> list[Part]:
    """A screw and its nut, which clamp whatever lies between these two faces."""
    sign = 1 if foot > head else -1
    reach = foot - head + sign * (thread.nut_height + SPARE_THREAD)
    return [*screw(thread, on, at, head, reach, way), nut(thread, on, at, foot, sign, nut_way)]
