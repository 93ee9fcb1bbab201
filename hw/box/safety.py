"""What a child could get out of the box, and where a spilt drink would go.

Each function yields what is wrong, in words, and so yields nothing for a safe box.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import shapely
from shapely import box

from hw.box import solids
from hw.box.dimensions import DIE, FOOT, Dimensions
from hw.box.part import Part
from hw.box.solids import Body
from hw.draw.regions import Geometry

POCKET_WALL = 1.5  # the least wood around a magnet
FINGER = 5.6  # across a small child's
CARD = (11.0, 0.7)  # a microSD card's width and least thickness. A coin cell is larger both ways
WET = 3.0  # the depth of a puddle on the table that must not reach the hatch
ELECTRONICS = ("Pi", "hat", "sensor strip")
_WAYS = [[way * (axis == n) for n in range(3)] for axis, way in product(range(3), (-1, 1))]
_SEAM = 0.02  # outlines that meet are rounded apart by less than this


def _named(parts: Sequence[Part], *names: str) -> list[Part]:
    return [part for part in parts if part.name in names]


def _solid_at(parts: Sequence[Part], axis: int, level: float) -> Geometry:
    return shapely.union_all([part.section(axis, level) for part in parts]).buffer(_SEAM, 1)


def _pieces(region: Geometry) -> list[Geometry]:
    return [piece for piece in shapely.get_parts(region) if piece.area > _SEAM]


def _holes(part: Part) -> list[Geometry]:
    rings = (ring for piece in shapely.get_parts(part.outline) for ring in piece.interiors)
    return [shapely.Polygon(ring) for ring in rings]


def _passes_through(screw: Part, part: Part) -> bool:
    middle = part.start + part.thickness / 2
    reaches = screw.plane == part.plane and screw.start < middle < screw.start + screw.thickness
    return reaches and any(hole.contains(screw.outline.centroid) for hole in _holes(part))


def loose_magnets(parts: Sequence[Part]) -> Iterator[str]:
    """With every glued joint apart, each magnet must still be shut in by plies bolted together."""
    for magnet in _named(parts, "magnet"):
        own = [part for part in parts if part.tile == magnet.tile]
        ends = (magnet.start - 0.1, magnet.start + magnet.thickness + 0.1)
        screws = [
            screw
            for screw in _named(own, "screw")
            if any(_passes_through(screw, nut) for nut in _named(own, "nut"))
        ]
        plies = [part for part in own if sum(_passes_through(s, part) for s in screws) >= 2]
        pocket = magnet.outline.buffer(0.2)
        wall = magnet.outline.buffer(POCKET_WALL).difference(pocket)
        below = any(ply.start < ends[0] and ply.outline.contains(pocket) for ply in plies)
        above = any(ply.start > ends[0] + 0.2 and ply.outline.contains(pocket) for ply in plies)
        if not (below and above):
            yield f"tile {magnet.tile}'s magnet would be held only by glue"
        elif not _solid_at(plies, 2, sum(ends) / 2).contains(wall):
            yield f"tile {magnet.tile}'s magnet has under {POCKET_WALL:g} mm of wood around it"


def loose_parts(d: Dimensions, bodies: Sequence[Body]) -> Iterator[str]:
    """Tries what is said to hold each part. Glue and screw threads are taken on trust."""
    shut = solids.posed(d, bodies)
    screws = _named([body.part for body in bodies], "screw")
    bay = (d.thickness, d.bay_front, FOOT, d.width - d.thickness, d.bay_back, d.skin_under)
    groups = [[body for body in shut if body.part.tile == tile] for tile in d.numbers]
    for body in shut:
        part, at = body.part, body.bounds
        if part.held == "screws" and sum(_passes_through(screw, part) for screw in screws) < 2:
            yield f"the {part.name} would come off without a tool"
        elif part.held == "closed bay":
            if any(at[n] < bay[n] - _SEAM or at[n + 3] > bay[n + 3] + _SEAM for n in range(3)):
                yield f"the {part.name} would be outside the closed bay"
        elif part.held == "shape":
            groups.append([one for one in shut if one.part.on_lid] if part.on_lid else [body])
    for group in groups:
        ours = set(map(id, group))
        rest = [body for body in shut if id(body) not in ours]
        for way in _WAYS:
            # Steps shorter than the thinnest part, so that none jumps over what holds it.
            moved = ([body.moved(way, far) for body in group] for far in (0.9, 1.8, 2.7, 3.6, 4.5))
            if not any(next(solids.clashes(pushed, rest), None) for pushed in moved):
                yield f"the {group[0].part.name} would slide out without a tool"
                break


def openings(d: Dimensions, parts: Sequence[Part]) -> Iterator[tuple[str, Geometry]]:
    """Every way through the six sides of the Pi's bay, with no lead in its notch."""
    t, fixed = d.thickness, [part for part in parts if part.held != "nothing" and not part.tile]
    spans = ((t, d.width - t), (d.bay_front, d.bay_back), (d.hatch_top, d.deck_under))
    names = (("left", "right"), ("bulkhead", "back"), ("hatch", "deck"))
    for axis, end in product(range(3), (0, 1)):
        (left, right), (low, high) = (span for n, span in enumerate(spans) if n != axis)
        face, outward = spans[axis][end], 1 if end else -1
        holes = box(left, low, right, high)
        for depth in (t / 2, t + 0.5, t + 1.5):  # in the wall, and in whatever covers it
            holes = holes.difference(_solid_at(fixed, axis, face + outward * depth))
        yield from ((names[axis][end], hole) for hole in _pieces(holes))


def open_bay(d: Dimensions, parts: Sequence[Part]) -> Iterator[str]:
    for side, hole in openings(d, parts):
        slots = _pieces(hole.buffer(-CARD[1] / 2))
        if not hole.buffer(-FINGER / 2).is_empty:
            yield f"a finger would reach the Pi through the {side}"
        elif any(2 * shapely.minimum_bounding_radius(slot) + CARD[1] >= CARD[0] for slot in slots):
            yield f"the SD card would drop out through the {side}"


def spills(d: Dimensions, parts: Sequence[Part]) -> Iterator[str]:
    """Follows a drink from the deck to the tray, and from there to the table."""
    t, fixed = d.thickness, [part for part in parts if part.held != "nothing" and not part.tile]
    skin, tray, hatch = (_named(parts, name)[0] for name in ("skin", "tray", "hatch"))
    inside = box(t, t + d.tray, d.width - t, d.bay_back)
    standing = _solid_at(fixed, 2, d.deck_top + 0.2)
    front = shapely.LineString([(0, t + d.tray), (d.width, t + d.tray)])
    # Under the pane and the button, which are sealed, it stays dry.
    sealed = shapely.union_all([p.outline.convex_hull for p in _named(parts, "pane", "button")])
    wet = inside.difference(standing).difference(sealed)
    if any(not puddle.dwithin(front, 0.1) for puddle in _pieces(wet)):
        yield "a drink would stand on the deck"
    if _pieces(wet.difference(_solid_at(fixed, 2, d.deck_top - 0.2))):
        yield "a drink would run through the deck into the Pi's bay"
    if not _pieces(box(t, d.bay_back, d.width - t, d.depth).difference(standing)):
        yield "a drink would stand at the back of the deck on a leaning table"
    for board, hole in product(_named(parts, *ELECTRONICS), _holes(skin)):
        if board.outline.intersects(hole):
            yield f"a leaking joint in the deck would drip on the {board.name}"
    if not _holes(tray) or tray.start + t >= d.deck_top:
        yield "a drink would stand in the tray"
    if any(side == "bulkhead" for side, _ in openings(d, parts)):
        yield "a drink would run from under the tray into the Pi's bay"
    if hatch.start < WET:
        yield "a puddle on the table would reach the hatch"


def loose_dice(d: Dimensions, parts: Sequence[Part]) -> Iterator[str]:
    """A die that rises to the closed lid must still be inside the rack."""
    rack = _solid_at(_named(parts, "dice rack"), 2, d.height - DIE + 0.5)
    for die in _named(parts, "die"):
        moved = (
            shapely.affinity.translate(die.outline, 3 * x, 3 * y) for x, y, z in _WAYS if not z
        )
        if not all(rack.intersects(one) for one in moved):
            yield "a die would leave its rack under the closed lid"
