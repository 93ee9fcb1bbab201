"""Each side of a board as it will look, with its small parts in place."""

from collections.abc import Iterator

import shapely

from hw.board.footprints import frame
from hw.board.model import BACK, SILK_LINE, VIA, VIA_DRILL, Board, Part
from hw.draw.page import WHITE, Page, Shape, Text
from hw.draw.path import Path, Point, ellipse, polyline
from hw.draw.regions import edge
from hw.draw.svg import svg

_MASK, _COVERED, _PAD, _BODY = "#14532d", "#2a7a46", "#d9b75a", "#23211f"
_MARGIN, _SCALE = 1.5, 4


def picture(board: Board, side: int) -> bytes:
    width, height = board.size

    def seen(x: float, y: float) -> Point:
        return (width - x if side == BACK else x), height - y

    def dot(at: Point, diameter: float, colour: str) -> Shape:
        return Shape(ellipse(*at, diameter / 2), colour, None)

    tracks = (track for track in board.tracks if track.side == side)
    pads = (piece for piece in board.copper() if piece.pad and side in piece.sides)
    shapes = [
        Shape(edge(board.outline), _MASK, None),
        *(Shape(edge(region), _COVERED, None) for on, region in board.pours if on == side),
        *(Shape(polyline(track.points), None, _COVERED, track.width) for track in tracks),
        *(dot(via.at, VIA, _COVERED) for via in board.vias),
        *(Shape(edge(shapely.simplify(pad.region, 0.015)), _PAD, None) for pad in pads),
        *(dot(via.at, VIA_DRILL, _MASK) for via in board.vias),
        *(dot(at, board.hole, WHITE) for at in board.holes),
    ]
    for part in board.parts:
        drilled = (pad for pad in part.kind.footprint.pads if pad.drill)
        shapes += [dot(part.place.of(pad.at), pad.drill, WHITE) for pad in drilled]
        shapes += _drawn(part) if part.place.side == side else ()
    page = Page(width, height)
    page.add(*(Shape(s.path.mapped(seen), s.fill, s.stroke, s.width) for s in shapes))
    for legend in board.legends:
        if legend.side == side:
            x, y = seen(*legend.at)
            size = legend.height * 1.45
            page.add(Text(x, y + legend.height / 2, legend.words, size, "middle", colour=WHITE))
    large = Page((width + 2 * _MARGIN) * _SCALE, (height + 2 * _MARGIN) * _SCALE)
    large.place(page.items, _MARGIN * _SCALE, _MARGIN * _SCALE, _SCALE)
    return svg(large, f"{board.title}: the {'back' if side == BACK else 'front'}")


def _drawn(part: Part) -> Iterator[Shape]:
    footprint = part.kind.footprint

    def placed(path: Path) -> Path:
        return path.mapped(lambda x, y: part.place.of((x, y)))

    for stroke in footprint.marks:
        yield Shape(placed(polyline(stroke)), None, WHITE, SILK_LINE)
    if footprint.round:
        yield Shape(ellipse(*part.place.at, footprint.body[0] / 2), None, WHITE, SILK_LINE)
    elif part.kind.symbol.prefix not in ("J", "BT"):  # these would hide their own pads
        chip = len(footprint.pads) == 2
        body = frame(footprint.body[0] * (0.7 if chip else 1), footprint.body[1])
        yield Shape(placed(polyline(body)), "#a9825a" if part.reference[0] == "C" else _BODY, None)
