"""The hinged lid, the card inside it, and the hinge plates, which also close the axle's holes."""

import math

import shapely
from shapely import box

from hw.art.lettering import lettering
from hw.box.dimensions import HINGE_RADIUS, LID_ANGLE, Dimensions
from hw.box.fasteners import M3, PILOT, WOOD_SCREW, bolt, wood_screw
from hw.box.part import Part, Step, centred, disc, discs
from hw.draw.path import Path, Point, joined, polyline, rectangle
from hw.draw.regions import Geometry

CARD = (190.0, 172.0)  # it fits inside the smallest lid
RAIL = 11.0  # each covers this much of the card's side
# From the card's top left corner. The rails' screws pass through it here.
CARD_HOLES = tuple((x, y) for x in (RAIL / 2, CARD[0] - RAIL / 2) for y in (12.0, CARD[1] - 12))
EAR_DROP = 27.0  # below the top of the walls
_PAPER = 0.3
_TAIL = 12.0  # of the lid, behind its pivot. It comes to rest against the ears
_PLAY = 0.5
_UP = (0, 0, 60)


def _screws(d: Dimensions) -> list[Point]:
    """The pivot, and the screw that keeps a hinge plate from turning."""
    y, z = d.hinge
    return [(y, z), (y - 3.5, z - 13)]


def ear(d: Dimensions) -> Geometry:
    """What a side wall gains behind the box. The lid rolls around it, and stops on its flank."""
    (y, z), turn, flank = d.hinge, math.radians(LID_ANGLE), _TAIL + 2
    stop = (
        y + HINGE_RADIUS * math.sin(turn) + flank * math.cos(turn),
        z + HINGE_RADIUS * math.cos(turn) - flank * math.sin(turn),
    )
    corners = shapely.MultiPoint([stop, (d.depth, d.height), (d.depth, d.height - EAR_DROP)])
    outline = disc(y, z, 2 * HINGE_RADIUS).union(corners).convex_hull
    return shapely.difference(outline, shapely.union_all(discs(_screws(d), M3.hole)))


def lid(d: Dimensions) -> list[Part]:
    t, (y, z) = d.thickness, d.hinge
    outline = centred(d.width / 2, (y + _TAIL) / 2, d.width, y + _TAIL, 2)
    plate = Part("lid", "xy", outline, d.height, t, Step.LID, _UP, on_lid=True, held="shape")
    body = shapely.union(disc(y, z, 11), box(y - 5, d.height - 1, y + 9, d.height)).convex_hull
    shape = body.union(box(y - 3, d.height - 1, y + 7, d.height + t)).difference(
        disc(y, z, M3.hole)
    )
    lugs = []
    for x in (t + _PLAY, d.width - 2 * t - _PLAY):
        plate.cut(box(x, y - 3, x + t, y + 7))
        lugs.append(Part("lid lug", "yz", shape, x, t, Step.LID, _UP, on_lid=True))
    return [plate, *lugs, *_card(d, plate), *_hinge_plates(d)]


def _card(d: Dimensions, plate: Part) -> list[Part]:
    """Its top is at the lid's front edge, so that it reads upright when the lid is open."""
    t, left, top = d.thickness, (d.width - CARD[0]) / 2, d.thickness + 2
    places, under = [(left + x, top + y) for x, y in CARD_HOLES], d.height - _PAPER

    def held(name: str, x: float, across: float, z: float, thick: float, material: str) -> Part:
        outline = box(x, top, x + across, top + CARD[1])
        part = Part(
            name, "xy", outline, z, thick, Step.LID, _UP, material, on_lid=True, held="screws"
        )
        part.cut(*discs(places, WOOD_SCREW.hole))
        return part

    plate.cut(*discs(places, PILOT))
    card = held("lid card", left, CARD[0], under, _PAPER, "paper")
    card.marks, card.marked_below = _print(d.width / 2, top), True
    rails = [
        held("card rail", x, RAIL, under - t, t, "plywood") for x in (left, left + CARD[0] - RAIL)
    ]
    screws = [part for at in places for part in wood_screw(card, at, under - t, 2 * t, _UP)]
    return [card, *rails, *screws]


def _print(middle: float, top: float) -> Path:
    """A likeness of the card, so that the pictures show which way up it goes."""
    boxes = (rectangle(-81 + 56 * n, 28, 50, 30, 3) for n in range(3))
    lines = (polyline([(x, y), (x + 76, y)]) for x in (-81, 5) for y in range(70, 156, 8))
    return joined([lettering("SHUT THE BOX", 10).placed(0, 15), *boxes, *lines]).placed(middle, top)


def _hinge_plates(d: Dimensions) -> list[Part]:
    t, parts = d.thickness, []
    outline = ear(d).union(disc(d.axle_y, d.axle_z, 12)).convex_hull
    for start, outside, inward in ((-t, -t, 1), (d.width, d.width + t, -1)):
        way = (-inward * 30, 0, 0)
        plate = Part("hinge plate", "yz", outline, start, t, Step.LID, way, held="screws")
        plate.cut(*discs(_screws(d), M3.hole))
        parts.append(plate)
        for at, stack in zip(_screws(d), (3 * t + _PLAY, 2 * t), strict=True):
            ends = (outside, outside + inward * stack)
            parts += bolt(M3, plate, at, *ends, (-inward * 55, 0, 0), (inward * 20, 0, 0))
    return parts
