"""The sensor strip in its window in the deck, and the cover that holds it against the skin."""

from shapely import box

from hw.art.lettering import lettering
from hw.board import shapes
from hw.box.dimensions import SILL, Dimensions
from hw.box.fasteners import PILOT, WOOD_SCREW, wood_screw
from hw.box.part import Part, Step, Vector, centred, discs
from hw.draw.path import Point, joined, polyline
from hw.draw.regions import Geometry

PLAY = 0.3  # around the strip, in its window
_BORDER = 10.0  # of the cover, in front of the window


def outline(shape: shapes.Shape) -> Geometry:
    (x, y), (across, deep) = shape.corner, shape.size
    return box(x, y, x + across, y + deep)


def board(name: str, shape: shapes.Shape, at: Vector, step: Step, way: Vector) -> list[Part]:
    """A circuit board and its larger parts, moved across by `at`, with its underside that high."""
    (x, y, z), (left, front), (across, deep) = at, shape.corner, shape.size
    middle = (x + left + across / 2, y + front + deep / 2)
    plate = Part(name, "xy", centred(*middle, across, deep, shapes.CORNER_RADIUS), z,
                 shape.thickness, step, way, "green", held="closed bay")  # fmt: skip
    plate.cut(*discs(((x + a, y + b) for a, b in shape.holes), shape.hole))
    return [plate] + [
        Part(
            block.name, "xy", centred(x + block.at[0], y + block.at[1], *block.size),
            z - block.height if block.below else z + shape.thickness, block.height, step, way,
            "steel" if block.name == "coin cell" else "black", held="closed bay",
        )
        for block in shape.blocks
    ]  # fmt: skip


def _screws(d: Dimensions) -> list[Point]:
    front = shapes.strip(d).corner[1] - _BORDER / 2
    tiles = sorted({2, (d.tiles + 1) // 2, d.tiles - 1})
    return [(d.tile_x(tile), y) for tile in tiles for y in (front, d.axle_y - 6)]


def _plate(d: Dimensions) -> Geometry:
    """Narrow enough to pass between the sills."""
    side, front = d.thickness + SILL + 0.5, shapes.strip(d).corner[1] - _BORDER
    return box(side, front, d.width - side, d.axle_y + 1)


def pierce(d: Dimensions, deck: Part) -> None:
    """The window that places the strip, with each sensor's place marked for wiring by hand."""
    shape = shapes.strip(d)
    deck.cut(outline(shape).buffer(PLAY, join_style="mitre"), *discs(_screws(d), PILOT))
    deck.marked_below, front = True, shape.corner[1]
    for tile, x in enumerate(map(d.tile_x, d.numbers), 1):
        tick = polyline([(x, front - 1), (x, front - 3)])
        deck.marks += tick + lettering(str(tile), 4).placed(x, d.axle_y - 12)


def fitted(d: Dimensions) -> list[Part]:
    """No screw may pierce the skin, so foam pads on a screwed cover press the strip against it."""
    t, shape, step, down = d.thickness, shapes.strip(d), Step.STRIP, (0, 0, -55)
    under = d.skin_under - shape.thickness
    cover = Part("strip cover", "xy", _plate(d), d.deck_under - t, t, step, down, held="screws")
    socket = shape.block("socket")
    cover.cut(centred(*socket.at, socket.size[0] + 2, socket.size[1] + 2))
    cover.cut(*discs(_screws(d), WOOD_SCREW.hole))
    top = cover.start + t
    pads = [
        Part("foam pad", "xy", centred(*at, shapes.SCREW_HEAD, shapes.SCREW_HEAD), top, under - top,
             step, down, "paper", held="closed bay")
        for at in shape.holes
    ]  # fmt: skip
    cover.marks = joined(polyline(pad.outline.exterior.coords) for pad in pads)
    screws = [
        part for at in _screws(d) for part in wood_screw(cover, at, cover.start, 2 * t, (0, 0, -80))
    ]
    return [*board("sensor strip", shape, (0, 0, under), step, (0, 0, -25)), *pads, cover, *screws]
