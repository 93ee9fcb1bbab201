"""The bay under the deck: the hatch that carries the Pi, and the sills with their captive nuts."""

from itertools import product

from shapely import box

from hw.box import electronics
from hw.box.dimensions import FOOT, SILL, Dimensions
from hw.box.fasteners import M3_PLAIN, M4_THIN, Thread, nut, screw
from hw.box.part import Part, Step, centred, disc, discs, polygon
from hw.draw.path import Point, polyline, rectangle
from hw.draw.regions import Geometry

INPUT_BOARD = (50.0, 70.0)  # the perfboard of a box that is wired by hand
_GAP = 0.25  # around the hatch: thinner than a microSD card


def _sill_xs(d: Dimensions) -> tuple[float, float]:
    inset = d.thickness + SILL / 2
    return inset, d.width - inset


def _screws(d: Dimensions) -> list[Point]:
    return list(product(_sill_xs(d), (d.bay_front + 14, d.bay_back - 14)))


def table_bolts(d: Dimensions) -> list[Point]:
    """Where a screw from under the table meets a nut in the box."""
    return list(product(_sill_xs(d), (d.thickness + 25, d.bay_back - 34)))


def cable_notch(d: Dimensions) -> Geometry:
    """Open at the bottom, so that the hatch comes away with the lead still tied to it."""
    return centred(electronics.power_x(d), 0, 5, 2 * (d.hatch_top + 5.5), 1.5)


def sills(d: Dimensions) -> list[Part]:
    """Four stacks: a sill in the side wall, a plate that keeps its nuts from turning, and a cap."""
    t, parts = d.thickness, []
    nuts: list[tuple[Point, Thread]] = [(at, M3_PLAIN) for at in _screws(d)]
    nuts += [(at, M4_THIN) for at in table_bolts(d)]
    spans = ((t + 0.3, t + 49.7), (d.bay_front + 0.3, d.bay_back - 0.3))
    for (wall, inside, way), (front, back) in product(
        ((0, t, -1), (d.width, d.width - t, 1)), spans
    ):
        edge, aside = inside - way * SILL, (way * 35, 0, 0)
        sill, plate, cap = (
            Part(
                name,
                "xy",
                box(start, front, edge, back),
                d.hatch_top + level * t,
                t,
                Step.SIDES,
                aside,
            )
            for level, (name, start) in enumerate(
                (("sill", wall), ("nut plate", inside), ("nut cap", inside))
            )
        )
        parts += [sill, plate, cap]
        for at, thread in nuts:
            if plate.outline.contains(disc(*at, 1)):
                sill.cut(disc(*at, thread.hole))
                plate.cut(polygon(*at, thread.flats + 0.1, 6))
                cap.cut(disc(*at, thread.hole))
                parts.append(nut(thread, plate, at, plate.start, 1, aside))
                parts[-1].held = "shape"
    return parts


def hatch(d: Dimensions) -> Part:
    """No opening in it lets a finger in, or the card out."""
    t, (x, y), lead = d.thickness, electronics.pi_corner(d), electronics.power_x(d)
    outline = box(t + _GAP, d.bay_front + _GAP, d.width - t - _GAP, d.bay_back - _GAP)
    plate = Part("hatch", "xy", outline, FOOT, t, Step.HATCH, electronics.DOWN, held="screws")
    plate.cut(*discs(_screws(d), M3_PLAIN.hole), *discs(table_bolts(d), M4_THIN.hole))
    mounts = {*electronics.ZERO.mounts(d), *electronics.LARGE.mounts(d)}
    plate.cut(*discs(sorted(mounts), electronics.PI_HOLE))
    plate.cut(*discs(product((x + 16 + 8 * n for n in range(5)), (y + 12, y + 36, y + 44)), 4))
    for tie_y in (d.bay_back - 14, y + 5):
        plate.cut(*(centred(lead + side * 4, tie_y, 2, 5) for side in (-1, 1)))
    plate.marks = rectangle(*electronics.ZERO.corner(d), *electronics.ZERO.size, 3)
    plate.marks += rectangle(lead + 8, d.bay_back - INPUT_BOARD[1] - 4, *INPUT_BOARD)
    plate.marks += polyline([*electronics.power_route(d)[:-1], (lead, d.bay_back - 2)])
    return plate


def hatch_screws(d: Dimensions, plate: Part) -> list[Part]:
    reach = 2 * d.thickness + M3_PLAIN.nut_height + 0.5
    return [
        part for at in _screws(d) for part in screw(M3_PLAIN, plate, at, FOOT, reach, (0, 0, -150))
    ]
