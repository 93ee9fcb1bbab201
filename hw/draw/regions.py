"""Between paths and shapely's regions."""

from collections.abc import Sequence
from typing import Any

import shapely

from hw.draw.page import Shape
from hw.draw.path import Path, Point, joined, polyline, rounded

Geometry = Any  # shapely's


def area(path: Path, steps: int = 8) -> Geometry:
    """What the path's strokes enclose."""
    return shapely.union_all([shapely.Polygon(stroke) for stroke in path.polylines(steps)])


def rings(region: Geometry) -> list[list[Point]]:
    """Every closed line of a region, holes first, in an order that its shape alone decides."""
    # The odd amounts keep points away from exact ties, which machines would round differently.
    nudged = shapely.transform(region, lambda points: points + 1.37e-7)
    tidy = shapely.set_precision(nudged, 0.001).normalize().simplify(0.00137).normalize()
    return [
        list(ring.coords)
        for polygon in shapely.get_parts(tidy)
        if polygon.area
        for ring in (*polygon.interiors, polygon.exterior)
    ]


def edge(region: Geometry) -> Path:
    return joined(map(polyline, rings(region)))


def on_grid(path: Path) -> Path:
    """Free of float noise, so that shapely is given the same numbers on every machine."""
    return path.mapped(lambda x, y: (rounded(x, 3), rounded(y, 3)))


def outlined(strokes: Path, pen: float, steps: int = 8) -> Path:
    """The edge of what a round pen would paint."""
    lines = shapely.MultiLineString(on_grid(strokes).polylines(steps))
    return edge(lines.buffer(pen / 2, quad_segs=steps // 2))


def visible_lines(shapes: Sequence[Shape]) -> Path:
    """Artwork as lines that a laser can score: each stroke, less what is painted over it."""
    cover, lines = shapely.Polygon(), []
    for shape in reversed(shapes):
        if not shape.stroke:
            continue
        path = on_grid(shape.path)
        for stroke in path.polylines(5):
            seen = shapely.LineString(stroke).difference(cover).simplify(0.137)
            lines += [
                list(piece.coords) for piece in shapely.get_parts(seen) if piece.length > 1.37
            ]
        if shape.fill:
            # Grown a hair, so that a line along a covered edge is surely hidden.
            cover = cover.union(area(path, 5).buffer(0.0137, join_style="mitre"))
    return joined(map(polyline, lines))
