"""A board: its parts, nets and copper, in millimetres, seen from the front with y up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import shapely

from hw.board.catalogue import Kind
from hw.board.footprints import Footprint, Pad, mounting_hole
from hw.board.shapes import CORNER_RADIUS, SCREW_HEAD, Point
from hw.draw.regions import Geometry

FRONT, BACK = 0, 1
BOTH = (FRONT, BACK)
# None of these is finer than the 0.15 mm lines and 0.3 mm drills of the cheapest factories.
TRACK, CLEARANCE, VIA, VIA_DRILL, EDGE_CLEARANCE, SILK_LINE = 0.25, 0.16, 0.6, 0.3, 0.4, 0.15
PAD_ROUNDING = 0.2  # of a pad's shorter side


def turned(point: Point, degrees: int) -> Point:
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[degrees // 90 % 4]


def disc(at: Point, diameter: float) -> Geometry:
    return shapely.Point(at).buffer(diameter / 2, quad_segs=8)


def rounded_box(at: Point, size: Point, radius: float) -> Geometry:
    (x, y), across, up = at, size[0] / 2 - radius, size[1] / 2 - radius
    corners = [(x + a * across, y + b * up) for a in (-1, 1) for b in (-1, 1)]
    return shapely.MultiPoint(corners).convex_hull.buffer(radius, quad_segs=8)


@dataclass(frozen=True)
class Place:
    at: Point
    turn: int = 0  # anticlockwise
    side: int = FRONT

    def of(self, point: Point) -> Point:
        x, y = turned((point[0], -point[1]) if self.side == BACK else point, self.turn)
        return round(self.at[0] + x, 4), round(self.at[1] + y, 4)

    def size(self, size: Point) -> Point:
        return (size[1], size[0]) if self.turn % 180 else size


@dataclass(frozen=True)
class Part:
    reference: str
    kind: Kind
    nets: Mapping[str, str]  # by pin number; a pin that is missing is left open
    place: Place
    drawn: Place  # on the schematic, in grid steps from the top left corner

    def pad_at(self, number: int) -> Point:
        return self.place.of(
            next(p.at for p in self.kind.footprint.pads if p.number == str(number))
        )


@dataclass(frozen=True)
class Track:
    net: str
    side: int
    points: tuple[Point, ...]
    width: float = TRACK


@dataclass(frozen=True)
class Via:
    net: str
    at: Point


@dataclass(frozen=True)
class Legend:
    words: str
    at: Point
    side: int = FRONT
    height: float = 1


@dataclass(frozen=True)
class Copper:
    net: str
    sides: tuple[int, ...]
    region: Geometry
    pad: Pad | None = None


@dataclass
class Board:
    name: str
    title: str
    size: Point
    thickness: float
    holes: tuple[Point, ...]
    hole: float
    parts: list[Part] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    vias: list[Via] = field(default_factory=list)
    legends: list[Legend] = field(default_factory=list)
    bare: list[tuple[tuple[int, ...], Geometry]] = field(default_factory=list)  # no track or pour
    pours: list[tuple[int, Geometry]] = field(default_factory=list)
    notes: list[tuple[Point, str]] = field(default_factory=list)  # on the schematic

    def __post_init__(self) -> None:
        self.bare += [(BOTH, disc(at, SCREW_HEAD)) for at in self.holes]

    def add(self, kind: Kind, nets: list[str], place: Place, drawn: Place) -> Part:
        """`nets` has one for each pin in order, or "" to leave it open."""
        prefix = kind.symbol.prefix
        count = sum(part.kind.symbol.prefix == prefix for part in self.parts)
        joined = {str(pin): net for pin, net in enumerate(nets, 1) if net}
        self.parts.append(Part(f"{prefix}{count + 1}", kind, joined, place, drawn))
        return self.parts[-1]

    def run(self, net: str, *points: Point, side: int = FRONT, width: float = TRACK) -> None:
        distinct = dict.fromkeys((round(x, 4), round(y, 4)) for x, y in points)
        self.tracks.append(Track(net, side, tuple(distinct), width))

    @property
    def outline(self) -> Geometry:
        return rounded_box((self.size[0] / 2, self.size[1] / 2), self.size, CORNER_RADIUS)

    @property
    def hole_footprint(self) -> Footprint:
        return mounting_hole(self.hole)

    def copper(self) -> Iterator[Copper]:
        """All but the pours. An open pin has a net of its own."""
        for part in self.parts:
            for pad in part.kind.footprint.pads:
                net = part.nets.get(pad.number, f"{part.reference} pin {pad.number}")
                radius = min(pad.size) * (PAD_ROUNDING if pad.shape == "roundrect" else 0.5)
                region = rounded_box(part.place.of(pad.at), part.place.size(pad.size), radius)
                yield Copper(net, BOTH if pad.drill else (part.place.side,), region, pad)
        for track in self.tracks:
            for ends in pairwise(track.points):
                region = shapely.LineString(ends).buffer(track.width / 2, quad_segs=4)
                yield Copper(track.net, (track.side,), region)
        yield from (Copper(via.net, BOTH, disc(via.at, VIA)) for via in self.vias)
