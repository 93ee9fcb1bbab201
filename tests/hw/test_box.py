"""The box as solids: it fits together, moves, and senses its tiles."""

import math
from dataclasses import replace

import pytest

from hw.board import shapes
from hw.box import electronics, physics, solids
from hw.box.check import checked_bodies
from hw.box.dimensions import LID_ANGLE, OPEN_ANGLE, OPTIONS, Dimensions, Unworkable
from hw.box.part import Step


def named(bodies, name):
    return [body for body in bodies if body.part.name == name]


def test_no_two_parts_share_space(design):
    d, bodies = design
    assert list(solids.clashes(solids.posed(d, bodies))) == []


def test_a_part_out_of_place_is_noticed(default_design):
    d, bodies = default_design
    moved = [b.moved((0, 0, 0.1)) if b.part.name == "tray" else b for b in bodies]
    assert "the tray runs into the front" in solids.clashes(solids.posed(d, moved))


def test_every_tile_swings_freely(design):
    d, bodies = design
    assert [
        clash for n in (1, 5, d.tiles) for clash in solids.swing_clashes(d, bodies, n, 24)
    ] == []


@pytest.mark.parametrize(("past", "stop"), [(-1, "skin"), (1, "back")])
def test_a_tile_comes_to_a_stop_at_each_end_of_its_travel(design, past, stop):
    d, bodies = design
    angle = (d.shut_angle if past < 0 else OPEN_ANGLE) + 2 * past
    tile = [body.swung(d, angle) for body in bodies if body.part.tile == 5]
    assert list(solids.clashes(tile, named(bodies, stop)))


def test_its_own_weight_holds_a_tile_at_either_stop(design):
    rests = physics.rests(design[0])
    assert min(rests.open, rests.shut) > 3 * rests.magnets
    assert rests.tilt > 15


def test_the_weight_agrees_with_the_solids(design):
    d, bodies = design
    tile = [body for body in bodies if body.part.tile == 1]
    grams = sum(
        b.solid.volume() * (0.5e-3 if b.part.material in ("plywood", "veneer") else 7.5e-3)
        for b in tile
    )
    assert physics.rests(d).grams == pytest.approx(grams, rel=0.001)


def test_the_parts_go_together_in_the_order_given(design):
    d, bodies = design
    assert list(solids.assembly_clashes(d, bodies)) == []
    steps = [body.part.step for body in bodies]
    assert steps == sorted(steps)


def test_the_wrong_order_of_assembly_is_noticed(default_design):
    d, bodies = default_design
    sides_first = sorted(bodies, key=lambda body: body.part.step != Step.SIDES)
    assert list(solids.assembly_clashes(d, sides_first))


@pytest.mark.parametrize("name", ["front", "back", "bulkhead", "deck", "tray", "sill"])
def test_finger_joints_lock_each_plate_to_a_side(design, name):
    _, bodies = design
    plate, side = named(bodies, name)[0], named(bodies, "left")
    ways = [(0, 0.3, 0), (0, -0.3, 0), (0, 0, 0.3), (0, 0, -0.3)]
    held = [way for way in ways if list(solids.clashes([plate.moved(way)], side))]
    # Only the glue stops the front from sliding outward.
    assert len(held) == (3 if name == "front" else 4)


def test_each_magnet_lands_over_its_sensor(design):
    d, bodies = design
    shut = solids.posed(d, bodies)
    for magnet, sensor in zip(named(shut, "magnet"), named(shut, "sensor"), strict=True):
        a, b = magnet.solid.bounding_box(), sensor.solid.bounding_box()
        assert math.hypot(*((a[i] + a[i + 3] - b[i] - b[i + 3]) / 2 for i in (0, 1))) < 0.2


def test_the_worst_sensor_reads_every_tile_truly(design):
    fields = physics.fields(design[0])
    assert fields.shut > 13.2
    assert fields.open < 0.9


EXACT = physics.Tolerances(0, 0, 0, 0, 0, 0, 0)


def test_the_field_agrees_with_the_formula_for_a_disc(monkeypatch):
    for way in ("across", "along"):
        monkeypatch.setattr(physics.Tolerances, way, 0)
    gap = 1 + 1 + 1.5 + 0.067  # the face, the skin, the sensor's depth, and the tile's slope
    on_axis = ((gap + 3) / math.hypot(gap + 3, 2) - gap / math.hypot(gap, 2)) / 2
    found = physics.fields(Dimensions(tiles=1), EXACT).shut
    assert found == pytest.approx(1280 * on_axis - physics.EARTH, rel=0.01)


@pytest.mark.parametrize("name", vars(EXACT))
def test_every_tolerance_counts_against_the_field(name):
    loose = replace(EXACT, **{name: 0.2})
    assert physics.fields(Dimensions(), loose).shut < physics.fields(Dimensions(), EXACT).shut


def test_the_neighbours_count_against_an_open_tile():
    assert physics.fields(Dimensions()).open > 5 * physics.fields(Dimensions(tiles=1)).open


@pytest.mark.parametrize("thickness", [2.5, 2.85, 2.9, 3.15, 3.6, 4.3])
def test_the_usual_magnet_keeps_the_margin_in_any_usual_plywood(thickness):
    fields = physics.fields(Dimensions(tiles=12, thickness=thickness))
    assert fields.shut > 13.2
    assert fields.open < 0.9


def test_the_lid_closes_over_shut_tiles_and_stops_clear_of_open_ones(design):
    d, bodies = design
    assert list(solids.lid_clashes(d, bodies, 22)) == []
    assert list(solids.clashes(solids.posed(d, bodies, d.numbers, LID_ANGLE))) == []
    assert list(solids.clashes(solids.posed(d, bodies, [5])))
    too_far = [body.swung(d, LID_ANGLE + 3) for body in named(bodies, "lid")]
    assert list(solids.clashes(too_far, named(bodies, "left")))


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("HAT_LIFT", 20.0, "socket runs into|runs into the .* socket"),
        ("CABLES", [replace(cable, length=150) for cable in shapes.CABLES], "too short"),
    ],
    ids=["a tall hat", "short cables"],
)
def test_boards_that_do_not_fit_are_refused(monkeypatch, name, value, reason):
    monkeypatch.setattr(shapes, name, value)
    with pytest.raises(Unworkable, match=reason):
        checked_bodies(Dimensions())


def test_each_cable_touches_both_its_ends(design):
    d, bodies = design
    for run, far in zip(electronics.runs(d), ("socket", "screen", "button"), strict=True):
        for end, way in ((run.cable.socket, (0, 1, 0)), (far, (0, 1, 1))):
            pushed = [body.moved(way) for body in named(bodies, run.name)]
            assert list(solids.clashes(pushed, named(bodies, end))), end


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"thickness": 5}, "its sensor needs 13.2"),
        ({"magnet_diameter": 2}, "its sensor needs 13.2"),
        ({"magnet_diameter": 8, "magnet_height": 3}, "from its neighbours"),
        ({"thickness": 3.15, "magnet_diameter": 4, "magnet_height": 2}, "its sensor needs 13.2"),
        ({"pitch": 40, "magnet_diameter": 7.5, "magnet_height": 2}, "under 1.5 mm of wood"),
        ({"magnet_height": 4}, "stand out of a tile"),
        ({"pitch": 20}, "give --pitch 23.7"),
        ({"tiles": 3}, "give more tiles"),
        ({"tiles": 12, "pitch": 18.5, "thickness": 4}, "too narrow for two lugs"),
        ({"tiles": 13}, "give 1 to 12"),
        ({"kerf": math.nan}, "--kerf nan won't do"),
        ({"panel": "7"}, "give 0.96, 1.3, 2.42"),
    ],
)
def test_a_box_that_cannot_work_is_refused_with_the_reason(choices, reason):
    with pytest.raises(Unworkable, match=reason):
        checked_bodies(Dimensions(**choices))


def test_a_tile_that_its_neighbours_could_move_is_refused(monkeypatch):
    monkeypatch.setattr(physics, "RELEASES", 99)
    with pytest.raises(Unworkable, match="could move an open tile"):
        checked_bodies(Dimensions(magnet_diameter=7, magnet_height=3))


def test_a_box_whose_parts_collide_is_refused(monkeypatch):
    sunk = [replace(p, start=p.start - (p.name == "lid")) for p in solids.parts(Dimensions())]
    monkeypatch.setattr(solids, "parts", lambda d: sunk)
    with pytest.raises(Unworkable, match="runs into the lid"):
        checked_bodies(Dimensions())


def ends(end, *names):
    return {option.name: option.metadata[end] for option in OPTIONS if option.name in names}


@pytest.mark.parametrize(
    "choices",
    [
        {"pitch": 24.5, "button": 30},
        {"tiles": 6, "pitch": 35.5},
        {"tiles": 12, "pitch": 40, "thickness": 2.5},
        {"thickness": 6, "magnet_diameter": 4, "magnet_height": 5, "pitch": 30},
        {"panel": "0.96", **ends("low", "tray", "button")},
        {"panel": "1.3", **ends("high", "tray", "button")},
    ],
    ids=str,
)
def test_other_boxes_work_and_no_part_falls_in_two(choices):
    d = Dimensions(**choices)
    bodies = checked_bodies(d)
    assert list(solids.assembly_clashes(d, bodies)) == []
    assert len(named(bodies, "tile face")) == d.tiles
    assert {body.part.outline.geom_type for body in bodies} == {"Polygon"}
