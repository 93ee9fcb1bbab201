"""Refuses a box that would not work, before anyone cuts it."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from hw.box import electronics, physics, safety, solids
from hw.box.dimensions import NARROWEST, SQUEEZE, WIDEST_PITCH, Dimensions, Unworkable
from hw.box.part import Step

_SMALLER_MAGNET = "give a smaller magnet or a wider --pitch"


def checked_bodies(d: Dimensions) -> list[solids.Body]:
    """Every part of the box, once it is known to work."""
    _check_room(d)
    _check_physics(d)
    parts = solids.parts(d)
    if danger := next(safety.loose_magnets(parts), None):
        raise Unworkable(f"{danger}; {_SMALLER_MAGNET}")
    bodies = [solids.body(part) for part in parts]
    if fault := next(chain(_collisions(d, bodies), _dangers(d, bodies), _short_cables(d)), None):
        raise Unworkable(f"with these dimensions {fault}; move them toward the defaults")
    return bodies


def _collisions(d: Dimensions, bodies: Sequence[solids.Body]) -> Iterator[str]:
    yield from solids.clashes(solids.posed(d, bodies))
    for tile in (1, d.tiles):
        yield from solids.swing_clashes(d, bodies, tile, 7)
    yield from solids.lid_clashes(d, bodies, 8)
    large = [solids.body(part) for part in electronics.computer(d, electronics.LARGE)]
    around = [b for b in bodies if b.part.step != Step.HATCH or b.part.name == "hatch"]
    yield from chain(solids.clashes(large), solids.clashes(large, around))
    yield from safety.spills(d, [body.part for body in (*around, *large)])


def _dangers(d: Dimensions, bodies: Sequence[solids.Body]) -> Iterator[str]:
    parts = [body.part for body in bodies]
    yield from safety.loose_parts(d, bodies)
    for check in (safety.open_bay, safety.spills, safety.loose_dice):
        yield from check(d, parts)


def _short_cables(d: Dimensions) -> Iterator[str]:
    for run in electronics.runs(d):
        if run.length + electronics.SLACK > run.cable.length:
            yield f"the {run.name}, {run.cable.length:g} mm long, is too short to open the hatch"


def _check_room(d: Dimensions) -> None:
    if d.inner_width < NARROWEST:
        needed = math.ceil((NARROWEST + d.thickness) / d.tiles * 10) / 10
        fix = f"--pitch {needed:g}" if needed <= WIDEST_PITCH else "more tiles"
        raise Unworkable(
            f"the box would be {d.inner_width:g} mm wide inside, and the Pi's bay needs "
            f"{NARROWEST:g}; give {fix}, or add the word `wiring` if you are not cutting a box"
        )
    if d.tile_width < 2 * d.thickness + 8:
        raise Unworkable(
            f"a tile {d.tile_width:g} mm wide is too narrow for two lugs of "
            f"{d.thickness:g} mm plywood; give --pitch {3 * d.thickness + 9:g} or thinner plywood"
        )
    if d.magnet[1] > d.thickness + SQUEEZE:
        raise Unworkable(
            f"a magnet {d.magnet[1]:g} mm thick would stand out of a tile's "
            f"{d.thickness:g} mm core; give a smaller --magnet-height"
        )


def _check_physics(d: Dimensions) -> None:
    fields, rests = physics.fields(d), physics.rests(d)
    magnet = f"{d.magnet[0]:g} x {d.magnet[1]:g} mm"
    if fields.shut < physics.OPERATES:
        raise Unworkable(
            f"in {d.thickness:g} mm plywood a {magnet} magnet may give only "
            f"{math.floor(fields.shut * 10) / 10} mT, and its sensor needs {physics.OPERATES:g} "
            "with the margin; give thinner plywood, or a larger --magnet-height or "
            "--magnet-diameter"
        )
    if fields.open > physics.RELEASES:
        raise Unworkable(
            f"an open tile's sensor may get {math.ceil(fields.open * 100) / 100} mT from its "
            f"neighbours' {magnet} magnets, and must stay below {physics.RELEASES:g} with the "
            f"margin; {_SMALLER_MAGNET}"
        )
    if rests.magnets > rests.open:
        raise Unworkable(f"its neighbours' magnets could move an open tile; {_SMALLER_MAGNET}")
