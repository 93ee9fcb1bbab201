"""The tiles: three plies, screwed together around a magnet, between two lugs on the axle."""

from typing import Literal

import shapely
from shapely import box

from hw.art.cats import CATS, paw
from hw.art.lettering import numeral
from hw.box.dimensions import (
    AXLE,
    FACE_OFFSET,
    HEEL,
    LIP,
    LUG_END,
    LUG_RADIUS,
    MAGNET_AT,
    TIP,
    VENEER,
    Dimensions,
)
from hw.box.fasteners import M2, bolt
from hw.box.part import Part, Step, centred, disc, discs
from hw.draw.path import Path, Point
from hw.draw.regions import outlined, visible_lines

Style = Literal["arabic", "roman", "kanji", "cats"]
STYLES: tuple[Style, ...] = ("arabic", "roman", "kanji", "cats")
RUNNING_FIT = 0.3
MAGNET_FIT = 0.1
_UP = (0, 0, 55)


def screw_places(d: Dimensions, number: int) -> list[Point]:
    reach = d.magnet[0] / 2 + 2.8
    return [(d.tile_x(number) + side * reach, d.axle_y - MAGNET_AT) for side in (-1, 1)]


def tile(d: Dimensions, number: int, style: Style = "arabic") -> list[Part]:
    """Lying level and face down, with its tip toward the player. The face comes first."""
    t, x, y, z = d.thickness, d.tile_x(number), d.axle_y, d.axle_z - FACE_OFFSET
    lug_xs = (x - d.tile_width / 2, x + d.tile_width / 2 - t)
    (across, thick), screws = d.magnet, screw_places(d, number)

    def ply(name: str, length: float, level: float, thickness: float) -> Part:
        outline = centred(x, y - length / 2, d.tile_width, length, 2.5)
        part = Part(
            name, "xy", outline, level, thickness, Step.TILES, _UP, tile=number, held="screws"
        )
        part.cut(box(x - d.pitch, y - HEEL, x + d.pitch, y + 1), *discs(screws, M2.hole))
        part.cut(
            box(x - d.pitch, y - LUG_END, lug_xs[0] + t, y),
            box(lug_xs[1], y - LUG_END, x + d.pitch, y),
        )
        return part

    face, core = ply("tile face", TIP, z, VENEER), ply("tile core", TIP, z + VENEER, t)
    # The back is the longest, which leaves a lip for a finger when the tile is shut.
    back = ply("tile back", LIP, z + VENEER + t, t)
    face.material, face.marked_below = "veneer", True
    face.marks = _artwork(d, number, style).placed(x, y)
    core.cut(disc(x, y - MAGNET_AT, across + MAGNET_FIT))
    magnet = Part("magnet", "xy", disc(x, y - MAGNET_AT, across), core.start, min(thick, t),
                  Step.TILES, _UP, "magnet", tile=number, held="shape")  # fmt: skip
    arm = box(y - LUG_END, z, y - HEEL, z + d.tile_thickness)
    lug = shapely.union(arm, disc(y, d.axle_z, 2 * LUG_RADIUS)).convex_hull
    lug = lug.difference(disc(y, d.axle_z, AXLE + RUNNING_FIT))
    lugs = [Part("lug", "yz", lug, at, t, Step.TILES, _UP, tile=number) for at in lug_xs]
    ends = (z, z + d.tile_thickness)
    bolts = [part for at in screws for part in bolt(M2, face, at, *ends, _UP, _UP)]
    return [face, core, back, magnet, *lugs, *bolts]


def axle(d: Dimensions) -> Part:
    rod = disc(d.axle_y, d.axle_z, AXLE)
    return Part("axle", "yz", rod, 0, d.width, Step.TILES, (150, 0, 0), "brass", held="shape")


def _artwork(d: Dimensions, number: int, style: Style) -> Path:
    """Between the screws' heads and the lugs, measured from the axle."""
    widest = d.tile_width - 4.5
    top = MAGNET_AT - M2.head / 2 - 1
    if style != "cats":
        pen = 1.5 if style == "arabic" else 1.1
        strokes = numeral(number, style, 14, widest - pen)
        return outlined(strokes, pen).placed(0, -(top + LUG_END) / 2)
    size = min(d.tile_width - 2, 20)
    portrait = CATS[number - 1].picture() if number <= len(CATS) else paw()
    label = numeral(number, "roman", 6, d.tile_width - 2 * d.thickness - 3)
    picture = visible_lines(portrait).placed(0, size * 0.55 - top, size / 100)
    return picture + outlined(label, 0.6).placed(0, -9)
