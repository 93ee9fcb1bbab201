"""Each safety check passes the box as designed, and catches the same box spoilt."""

from dataclasses import replace

import pytest
import shapely
from shapely import affinity, box

from hw.box import check, safety, solids
from hw.box.dimensions import Dimensions, Unworkable
from hw.box.part import disc

D = Dimensions()


def faults(d, parts):
    """The slowest check comes last, so that most tests never reach it."""
    yield from safety.loose_magnets(parts)
    for each in (safety.loose_dice, safety.open_bay, safety.spills):
        yield from each(d, parts)
    yield from safety.loose_parts(d, [solids.body(part) for part in parts])


def without(*names):
    return lambda part: None if part.name in names else part


def reshaped(name, change):
    return lambda part: replace(part, outline=change(part.outline)) if part.name == name else part


def pierced(name, hole):
    return reshaped(name, lambda outline: outline.difference(hole))


def filled(outline):
    return shapely.Polygon(outline.exterior)


def test_the_box_is_safe(design):
    d, bodies = design
    assert list(faults(d, [body.part for body in bodies])) == []


SPOILT = {
    "tile 1's magnet would be held only by glue": without("tile face"),
    "tile 2's magnet would be held only by glue": without("nut"),
    "tile 3's magnet would be held only by glue": without("tile back"),
    "the axle would slide out": without("hinge plate"),
    "the tile face would slide out": without("axle"),
    "the lid would slide out": without("lid lug"),
    "the nut would slide out": without("nut cap"),
    "the hatch would come off": lambda p: None if (p.name, p.start) == ("screw", 4) else p,
    "the Pi would be outside": reshaped("Pi", lambda outline: affinity.translate(outline, 0, -99)),
    "a finger would reach the Pi through the hatch": pierced("hatch", disc(30, 180, 7)),
    "the SD card would drop out through the hatch": pierced("hatch", box(30, 150, 32, 162)),
    "a drink would run through the deck": without("pane"),
    "a drink would stand on the deck": reshaped(
        "dice rack", lambda outline: outline.convex_hull.difference(outline.convex_hull.buffer(-4))
    ),
    "a drink would stand at the back": reshaped("back", filled),
    "would drip on the hat": reshaped("hat", lambda outline: affinity.translate(outline, 0, 10)),
    "a drink would stand in the tray": reshaped("tray", filled),
    "a drink would run from under the tray": pierced("bulkhead", disc(99, 20, 2)),
    "a puddle on the table": lambda part: replace(part, start=1) if part.name == "hatch" else part,
    "a die would leave": lambda p: None if p.name == "dice rack" and p.start > D.deck_top else p,
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_spoilt_box_is_caught(default_design, fault):
    parts = filter(None, (SPOILT[fault](body.part) for body in default_design[1]))
    assert any(fault in found for found in faults(D, list(parts)))


def test_an_unsafe_box_is_refused(default_design, monkeypatch):
    parts = [body.part for body in default_design[1] if body.part.name != "hinge plate"]
    monkeypatch.setattr(solids, "parts", lambda d: parts)
    with pytest.raises(Unworkable, match="the axle would slide out without a tool"):
        check.checked_bodies(D)
