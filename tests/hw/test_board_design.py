"""The boards and their command, with no KiCad."""

import csv
import shutil
from dataclasses import replace
from functools import cache
from io import StringIO
from random import Random

import pytest
import shapely

from hw import pages
from hw.__main__ import main
from hw.board import catalogue, files, kicad, project, shapes
from hw.board.check import problems
from hw.board.hat import hat, tile_pins
from hw.board.model import BACK, FRONT
from hw.board.pour import one_ring
from hw.board.strip import strip
from hw.box.dimensions import Dimensions
from hw.folder import Folder
from hw.kit import Order
from hw.wiring.builds import builds
from hw.wiring.network import SUPPLY
from shutbox.settings import load_config
from shutbox.settings.pinmap import HEADER_PIN
from shutbox.settings.schema import TILE_PINS

SHUFFLED = ",".join(map(str, Random(1).sample(TILE_PINS, 12)))


def build_for(*settings):
    return builds(load_config(None, settings).settings(), keep_panel=bool(settings))[2]


@cache
def hat_for(*settings):
    return hat(build_for(*settings))


def part_of(board, kind):
    return next(part for part in board.parts if part.kind == kind)


@pytest.fixture
def no_kicad(monkeypatch):
    monkeypatch.setattr(kicad, "installed", lambda: None)


@pytest.mark.parametrize(
    ("tiles", "pitch"), [(3, 15), (6, 40), (9, 22.3), (10, 25), (12, 15), (12, 17.8), (12, 40)]
)
def test_every_strip_is_sound_and_has_a_sensor_under_each_magnet(tiles, pitch):
    d = Dimensions(tiles=tiles, pitch=pitch)
    board, shape = strip(d), shapes.strip(d)
    assert list(problems(board)) == []
    sensors = [part for part in board.parts if part.kind == catalogue.HALL]
    assert [part.nets["2"] for part in sensors] == [f"TILE{tile}" for tile in d.numbers]
    for tile, sensor in enumerate(sensors, 1):
        x, y = sensor.place.at  # turned over about its long side, to face down
        in_box = shape.corner[0] + x, shape.corner[1] + shape.size[1] - y
        assert in_box == pytest.approx((d.tile_x(tile), d.sensor_y), abs=0.001)
    assert all(part.place.side == FRONT for part in board.parts)
    assert not any(part.kind.footprint.through_hole for part in board.parts)


def test_the_hats_socket_meets_the_pis_header():
    socket = part_of(hat_for(), catalogue.PI_SOCKET)
    assert socket.place.side == BACK
    assert [socket.pad_at(pin) for pin in (1, 2, 40)] == [
        (8.37, 25.23),
        (8.37, 27.77),
        (56.63, 27.77),
    ]


def test_the_boxs_model_leaves_room_for_each_large_part():
    bodies = {part.place.at: part.place.size(part.kind.footprint.body) for part in hat_for().parts}
    assert [bodies[block.at] for block in shapes.HAT.blocks] == [b.size for b in shapes.HAT.blocks]


def test_a_hat_is_routed_for_pins_in_any_order():
    board = hat_for(f"pins.tiles={SHUFFLED}", "pins.buzzer=none")
    assert list(problems(board)) == []
    header = part_of(board, catalogue.PI_SOCKET).nets
    series = {p.nets["1"]: p.nets["2"] for p in board.parts if p.kind == catalogue.SERIES}
    for tile, bcm in enumerate(SHUFFLED.split(","), 1):
        assert series[f"TILE{tile}"] == header[str(HEADER_PIN[int(bcm)])]
    assert all(part.kind != catalogue.BUZZER for part in board.parts)


def test_spare_inputs_keep_off_pins_that_have_another_job():
    assert tile_pins(build_for().settings) == TILE_PINS
    assert tile_pins(build_for("pins.roll=20").settings) == (*TILE_PINS[:9], 19, 21, 4)


def test_the_check_finds_a_short_a_gap_and_copper_at_the_edge():
    board = strip(Dimensions(tiles=3))
    cut = [track for track in board.tracks if track.net != "TILE2"]
    assert list(problems(replace(board, tracks=cut))) == ["TILE2 is in pieces"]
    board.run("TILE1", board.parts[0].pad_at(1), board.parts[0].pad_at(3), (0.2, 9))
    assert {"TILE3 comes too near TILE1", "TILE1 comes too near the edge"} <= set(problems(board))


def test_a_pour_covers_the_same_ground_without_its_holes():
    for _, piece in hat_for().pours:
        assert shapely.Polygon(one_ring(piece)).area == pytest.approx(piece.area, abs=0.01)
    assert any(piece.interiors for _, piece in hat_for().pours)


def test_both_lists_name_every_part_once_and_each_has_a_second_source():
    for board in (hat_for(), strip(Dimensions())):
        bought, placed = (
            list(csv.DictReader(StringIO(made(board).decode())))
            for made in (project.parts_list, project.placement)
        )
        names = sorted(name for row in bought for name in row["Designator"].split(","))
        assert names == sorted({row["Designator"] for row in placed})
        assert len(names) == len(board.parts) == sum(int(row["Quantity"]) for row in bought)
        assert all(row["MPN"] and row["Second source"] for row in bought)


def test_the_current_budget_adds_up_and_the_fuse_carries_the_strip():
    section = (pages.ROOT / "hw/boards.md").read_text("utf-8").split("### Current")[1]
    cells = [
        line.split("|")[2].strip(" *")
        for line in section.split("###")[0].split("\n")
        if "|" in line
    ]
    sensors, *others, total = map(int, cells[2:])
    assert sensors + sum(others) == total < 500
    assert sensors / 1e3 < catalogue.FUSE_HOLDS / 2
    assert SUPPLY[0] - sensors / 1e3 * catalogue.FUSE_OHMS > 2.8


def test_the_committed_boards_are_current_and_need_no_kicad(no_kicad):
    made = dict(files.section(Order()))
    assert files.unexported(made) == []
    assert list(Folder(pages.ROOT, committed=True).stale(made)) == []


def test_damaged_gerbers_are_never_handed_on(no_kicad, tmp_path, monkeypatch):
    shutil.copytree(files.COMMITTED, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(files, "COMMITTED", tmp_path)
    board = strip(Dimensions())
    assert "gerbers.zip" in dict(files.board_files(board))
    (tmp_path / "strip/gerbers.zip").write_bytes(b"cut short")
    assert "gerbers.zip" not in dict(files.board_files(board))


def test_without_kicad_a_changed_strip_loses_the_old_ones_gerbers(no_kicad, tmp_path, capsys):
    assert main(["board", "--out", str(tmp_path)]) == 0
    assert (tmp_path / "board/strip/gerbers.zip").exists()
    assert main(["board", "--tiles", "12", "--out", str(tmp_path)]) == 0
    assert "The strip has no Gerbers" in capsys.readouterr().out
    assert [path.parent.name for path in tmp_path.rglob("gerbers.zip")] == ["hat"]
    assert "U12" in (tmp_path / "board/strip/placement.csv").read_text()
    assert "not made: install KiCad 9" in (tmp_path / "boards.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("argv", "reason"),
    [
        ("--tiles 2", "its socket needs 41"),
        ("--set panel.bus=spi --set pins.roll=3", "the hat's clock needs BCM 3"),
        ("--set panel.i2c_port=5", "give 0 or 1"),
    ],
)
def test_a_board_that_cannot_work_is_refused(no_kicad, tmp_path, capsys, argv, reason):
    assert main(["board", *argv.split(), "--out", str(tmp_path / "kit")]) == 2
    assert reason in capsys.readouterr().err
    assert not (tmp_path / "kit").exists()
