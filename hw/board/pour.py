"""Floods both sides with ground. Pads meet it only by their tracks, so they solder evenly."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from hw.board.catalogue import GROUND
from hw.board.model import BOTH, VIA, Board, Via
from hw.board.shapes import Point
from hw.draw.regions import Geometry

GAP, NARROWEST, INSET = 0.25, 0.25, 0.5
ROUGHNESS = 0.05  # what drawing curves with few points may take from the gap
_STITCH_APART = 8.0


def _free_pieces(board: Board, side: int) -> list[Geometry]:
    kept_off = [c.region for c in board.copper() if side in c.sides and (c.pad or c.net != GROUND)]
    kept_off += [region for sides, region in board.bare if side in sides]
    # Shrinking by more and growing back leaves out the slivers.
    taken = shapely.union_all(shapely.buffer(kept_off, GAP + NARROWEST / 2, quad_segs=3))
    free = board.outline.buffer(-INSET - NARROWEST / 2).difference(taken).simplify(0.015)
    pieces = (piece for piece in shapely.get_parts(free) if piece.area > 1)
    grown = shapely.union_all([piece.buffer(NARROWEST / 2, quad_segs=2) for piece in pieces])
    return list(shapely.get_parts(shapely.set_precision(grown.simplify(0.01), 0.001).normalize()))


def pour(board: Board) -> None:
    """Only pieces that reach the ground's tracks are kept. Vias stitch the two sides together."""
    pieces = [(side, piece) for side in BOTH for piece in _free_pieces(board, side)]
    ends = [
        shapely.MultiPoint(
            [at for t in board.tracks if (t.net, t.side) == (GROUND, side) for at in t.points]
            + [via.at for via in board.vias if via.net == GROUND]
        )
        for side in BOTH
    ]
    live = {index for index, (side, piece) in enumerate(pieces) if piece.intersects(ends[side])}
    spots = np.array(
        [(x, y) for x in np.arange(1, board.size[0]) for y in np.arange(1, board.size[1])]
    )
    under: list[list[int]] = [[] for _ in spots]
    for index, (_, piece) in enumerate(pieces):
        for spot in np.flatnonzero(shapely.contains_xy(piece.buffer(-VIA / 2 - 0.1), spots)):
            under[spot].append(index)
    vias = np.array([via.at for via in board.vias if via.net == GROUND])
    for (x, y), pair in 2 * list(zip(spots.tolist(), under, strict=True)):
        if len(pair) == 2 and live & set(pair):
            apart = _STITCH_APART if live >= set(pair) else 1
            if np.hypot(*(vias - (x, y)).T).min().round(3) >= apart:
                board.vias.append(Via(GROUND, (x, y)))
                vias = np.vstack([vias, (x, y)])
                live.update(pair)
    board.pours = [pieces[index] for index in sorted(live)]


def one_ring(piece: Geometry) -> list[Point]:
    """KiCad stores a pour without holes: a slit of no width runs left from each to the edge."""
    piece = shapely.orient_polygons(piece)
    ring: list[Point] = list(piece.exterior.coords)
    for hole in sorted((list(hole.coords)[:-1] for hole in piece.interiors), key=min):
        first = hole.index(start := min(hole))
        x, index = max(_crossings(ring, start))
        mouth = x, start[1]
        ring[index:index] = [mouth, *hole[first:], *hole[:first], start, mouth]
    return [point for point, following in pairwise(ring) if point != following]


def _crossings(ring: list[Point], point: Point) -> Iterator[tuple[float, int]]:
    x, y = point
    for index, ((ax, ay), (bx, by)) in enumerate(pairwise(ring), 1):
        if by <= y < ay and (at := ax + (bx - ax) * (y - ay) / (by - ay)) <= x:
            yield round(at, 4), index
