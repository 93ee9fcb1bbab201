"""The boards as KiCad itself reads them, and beside its libraries."""

import json
import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from hw.board import catalogue, files, footprints, kicad, project
from hw.board.hat import hat
from hw.board.strip import strip
from hw.box.dimensions import Dimensions, Unworkable
from hw.wiring.builds import builds
from shutbox.settings import load_config
from shutbox.settings.pinmap import HEADER_PIN
from shutbox.settings.schema import TILE_PINS, Settings

LIBRARIES = Path("/usr/share/kicad")
pytestmark = pytest.mark.skipif(not kicad.installed(), reason="KiCad 9 is not installed")
with_libraries = pytest.mark.skipif(
    not all((LIBRARIES / name).is_dir() for name in ("footprints", "symbols")),
    reason="KiCad's libraries are not installed",
)


def committed(name):
    folder = files.COMMITTED / name / "kicad"
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def findings(name, sources):
    with kicad.opened(kicad.installed(), name, sources) as opened:
        return opened.findings()


class Netlist:
    def __init__(self, name, sources):
        with kicad.opened(kicad.installed(), name, sources) as opened:
            root = ElementTree.parse(opened.run("sch export netlist --format kicadxml", "nets.xml"))
        self.values = {part.get("ref"): part.findtext("value") for part in root.iter("comp")}
        self.footprints = {
            part.get("ref"): part.findtext("footprint") for part in root.iter("comp")
        }
        self.nets = [{(n.get("ref"), int(n.get("pin"))) for n in net} for net in root.iter("net")]

    def named(self, value):
        return [part for part, its in self.values.items() if its == value]

    def joined(self, part, pin):
        return next(net for net in self.nets if (part, pin) in net) - {(part, pin)}

    def across(self, part, pin):
        """The net at the other end of a part with two pins."""
        return self.joined(part, 3 - pin)


@cache
def hat_netlist():
    return Netlist("hat", committed("hat"))


def unpacked(archive):
    """Without the lines that name KiCad's exact version."""
    with ZipFile(BytesIO(archive)) as opened:
        texts = {name: opened.read(name).decode() for name in opened.namelist()}
    return {name: re.sub(".*GenerationSoftware.*", "", t) for name, t in texts.items()}


@pytest.mark.parametrize("name", files.NAMES)
def test_each_committed_board_passes_kicads_checks_and_gives_the_committed_gerbers(name):
    sources = committed(name)
    fresh = files.exported(name, sources)
    gerbers = unpacked(fresh["gerbers.zip"])
    assert gerbers == unpacked((files.COMMITTED / name / "gerbers.zip").read_bytes())
    assert {Path(file).suffix for file in gerbers} >= {".gtl", ".gbl", ".gts", ".gm1", ".drl"}
    assert not re.search(r"20\d\d-\d\d-\d\d|/tmp", "".join(gerbers.values()))
    assert b"CreationDate" not in fresh["schematic.pdf"]
    settings = json.dumps(json.loads(sources[f"{name}.kicad_pro"]))
    assert not re.search("ignore|exclusions", settings)


def test_a_hat_for_an_i2c_panel_and_a_buzzer_that_sounds_low_passes():
    settings = load_config(None, ["pins.buzzer_on=low", "pins.roll=4"]).settings()
    board = hat(builds(settings, keep_panel=True)[2])
    assert {"JST_PH_4", "MMBT3906"} <= {
        n for p in board.parts for n in (p.kind.footprint.name, p.kind.value)
    }
    assert findings("hat", project.project(board)) == []


def test_kicad_refuses_a_broken_board():
    board = strip(Dimensions(tiles=3))
    tracks = [replace(t, width=0.22) if t.net == "TILE1" else t for t in board.tracks]
    broken = project.project(replace(board, tracks=[t for t in tracks if t.net != "TILE2"]))
    broken["strip.kicad_sch"] = broken["strip.kicad_sch"].replace(b'label "TILE3"', b'label "X"', 1)
    found = "\n".join(findings("strip", broken))
    for kind in ("Track width", "Missing connection", "doesn't match net", "Label"):
        assert kind in found
    with pytest.raises(Unworkable, match="the strip fails KiCad's checks"):
        files.exported("strip", broken)


def test_each_tile_runs_from_its_sensor_to_its_pin():
    board = strip(Dimensions(tiles=12, pitch=18))
    sources = project.project(board)
    assert findings("strip", sources) == []
    far, near = Netlist("strip", sources), hat_netlist()
    (plug,), (socket,), (pi,) = far.named("Hat"), near.named("Strip"), near.named("Raspberry Pi")
    along = {part.reference: part.place.at[0] for part in board.parts}
    sensors = sorted(far.named("DRV5033AJ"), key=along.get)
    for sensor, bcm in zip(sensors, TILE_PINS, strict=True):
        ((reached, wire),) = far.joined(sensor, 2)
        assert reached == plug
        check_input(near, (socket, wire), bcm)
        assert (plug, 14) in far.joined(sensor, 1)
        assert (plug, 13) in far.joined(sensor, 3)
    assert (pi, 6) in near.joined(socket, 13)
    (fuse,) = (end for end in near.joined(socket, 14) if end[0] in near.named("100mA"))
    assert (pi, 1) in near.across(*fuse)
    check_input(near, (*near.named("Button"), 1), Settings().pins.roll)


def check_input(netlist, wire, bcm):
    (pi,) = netlist.named("Raspberry Pi")
    on_wire = {netlist.values[part]: (part, pin) for part, pin in netlist.joined(*wire)}
    assert on_wire.keys() == {"ESD5Z5.0", "10k", "1k"}
    assert on_wire["ESD5Z5.0"][1] == 1  # its cathode
    assert (pi, 6) in netlist.across(*on_wire["ESD5Z5.0"])
    assert (pi, 1) in netlist.across(*on_wire["10k"])
    at_pin = {netlist.values[part]: (part, pin) for part, pin in netlist.across(*on_wire["1k"])}
    assert at_pin.keys() == {"100nF", "Raspberry Pi"}
    assert at_pin["Raspberry Pi"] == (pi, HEADER_PIN[bcm])
    assert (pi, 6) in netlist.across(*at_pin["100nF"])


def test_the_panel_the_clock_and_the_buzzer_reach_their_pins():
    nets = hat_netlist()
    (pi,), (panel,), (clock,) = map(nets.named, ("Raspberry Pi", "Panel", "DS3231M"))
    for way, header in enumerate((1, 6, 19, 23, 24, 18, 22), 1):
        assert (pi, header) in nets.joined(panel, way)
    for pin, header in ((2, 1), (5, 6), (7, 3), (8, 5)):
        assert (pi, header) in nets.joined(clock, pin)
    assert nets.joined(clock, 6) == {("BT1", 1)}  # so nothing can charge the cell
    (base,) = nets.joined("Q1", 1)
    assert (pi, HEADER_PIN[Settings().pins.buzzer]) in nets.across(*base)
    assert ("BZ1", 2) in nets.joined("Q1", 3)


def test_no_cable_in_any_socket_can_carry_five_volts():
    """A wrong cable can only join pins of the sockets, and no part at all is joined to 5 V."""
    nets = hat_netlist()
    (pi,) = nets.named("Raspberry Pi")
    assert nets.joined(pi, 2) == nets.joined(pi, 4) == set()
    assert (pi, 17) in nets.joined(pi, 1)
    sockets = [name for part, name in nets.footprints.items() if part[0] == "J" and part != pi]
    assert len(sockets) == 3
    for one, other in combinations(sockets, 2):
        assert one.rsplit("_", 1)[0] != other.rsplit("_", 1)[0]  # each of another family


KINDS = [kind for kind in vars(catalogue).values() if isinstance(kind, catalogue.Kind)]
PATTERNS = dict.fromkeys([*(kind.footprint for kind in KINDS), *map(footprints.jst_ph, (4, 5, 7))])


@with_libraries
@pytest.mark.parametrize("ours", PATTERNS, ids=lambda footprint: footprint.name)
def test_pads_are_those_of_kicads_library(ours):
    library, name = ours.like.split(":")
    text = (LIBRARIES / f"footprints/{library}.pretty/{name}.kicad_mod").read_text()
    pad = r'\(pad "(\d+)" \w+ \w+\s+\(at (\S+) ([^ )]+)[^)]*\)'
    pad += r"\s+\(size (\S+) (\S+)\)\s+(?:\(drill (\S+)\))?"
    theirs = [[float(value or 0) for value in found] for found in re.findall(pad, text)]
    left, top = theirs[0][1] - ours.pads[0].at[0], theirs[0][2] + ours.pads[0].at[1]
    assert [[n, x - left, top - y, *rest] for n, x, y, *rest in theirs] == [
        pytest.approx([int(pad.number), *pad.at, *pad.size, pad.drill]) for pad in ours.pads
    ]


def library_pins(library, name):
    text = (LIBRARIES / f"symbols/{library}.kicad_sym").read_text()
    symbol = text.split(f'\n\t(symbol "{name}"')[1].split("\n\t)")[0]
    if parent := re.search(r'\(extends "(.*)"', symbol):
        return library_pins(library, parent[1])
    found = re.findall(r'(?s)\(name "(.*?)".*?\(number "(.*?)"', symbol)
    return {
        number: set(re.findall(r"[A-Z\d]+", re.sub(r"GPIO0(\d)", r"GPIO\1", pin)))
        for pin, number in found
    }


@with_libraries
@pytest.mark.parametrize(
    ("kind", "theirs"),
    [
        (catalogue.HALL, "Sensor_Magnetic:DRV5033AJxDBZ"),
        (catalogue.CLOCK, "Timer_RTC:DS3231MZ"),
        (catalogue.NPN, "Transistor_BJT:MMBT3904"),
        (catalogue.PNP, "Transistor_BJT:MMBT3906"),
        (catalogue.DIODE, "Diode:1N4148WT"),
        (catalogue.CLAMP, "Diode:ESD5Zxx"),
        (catalogue.PI_SOCKET, "Connector:Raspberry_Pi_4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pins_are_those_of_kicads_library(kind, theirs):
    names = library_pins(*theirs.split(":"))
    assert len(names) == len(kind.symbol.pins)
    assert [pin for pin in kind.symbol.pins if pin.name not in names[pin.number]] == []
