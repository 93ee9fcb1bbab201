"""The drawings and lists agree with the firmware, and the input network with the Pi."""

import csv
import math
import re
import tomllib
from itertools import product
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from hw import kit, shopping
from hw.box.dimensions import Dimensions
from hw.wiring import network, tables
from hw.wiring.breadboard import breadboard
from hw.wiring.builds import builds, kit_settings, pin_name
from hw.wiring.schematic import schematic
from shutbox.drivers.switches import Switches
from shutbox.rules import dice_choices
from shutbox.settings import Config, Layer, Settings, load_config
from shutbox.settings.pinmap import pin_uses
from shutbox.testing import Player

OWN = {
    "defaults": [],
    "twelve": ["pins.tiles=[17,27,22,23,5,6,12,13,16,19,20,21]", "pins.buzzer=none"],
    "second chip select": ["panel.bus=spi", "panel.spi_device=1", "panel.reset=none"],
    "on the I2C pins": ["panel.bus=spi", "pins.roll=2", "pins.buzzer_on=low"],
    "pulled down": ["pins.pull=down", "pins.tile_down=high", "pins.inverted_tiles=[2]"],
    "bare": ["pins.pull=none", "panel.i2c_port=3"],
}


def settings_of(*assignments):
    return load_config(None, assignments).settings()


@pytest.fixture(params=list(product(OWN, range(3))), ids=str)
def build(request):
    name, index = request.param
    return builds(settings_of(*OWN[name]), keep_panel=bool(OWN[name]))[index]


def test_the_header_is_the_one_that_gpiozero_knows():
    names = {"3V3": "3.3 V", "5V": "5 V", "GND": "ground"}
    pins = MockFactory().board_info.headers["J8"].pins
    assert [pin_name(n) for n in pins] == [names.get(p.name, p.name) for p in pins.values()]


def test_the_pin_table_gives_both_numbers():
    table = tables.pin_table(Settings())
    for row in ("tile 1 | 17 | 11", "tile 12 (optional) | 21 | 40", "roll button | 26 | 37"):
        assert f"| {row} |" in table
    assert "optional" not in tables.pin_table(settings_of("pins.roll=21"))


def test_each_pin_that_the_firmware_drives_has_its_wire_and_none_is_on_5_volts(build):
    rows = dict(
        re.findall(r"pin \*\*(\d+)\*\* \(.*?\) \| (?!clock)(.*) \|", tables.wire_table(build))
    )
    unused = ("MISO", f"CE{1 - build.settings.panel.spi_device}")
    words = {
        "MOSI": "DIN",
        "SCLK": "CLK",
        "CE0": "CS",
        "CE1": "CS",
        "reset": "RST",
        "buzzer": "base",
    }
    for use in pin_uses(build.settings):
        last = use.role.split()[-1]
        if last not in unused and (last, build.name) != ("buzzer", "breadboard"):
            expected = f"{use.role}'s" if use.key == "pins.tiles" else words.get(last, last)
            assert expected in rows.pop(str(use.header))
    assert {pin_name(int(header)) for header in rows} == {"3.3 V", "ground"}


def test_the_table_the_header_and_the_schematic_name_the_same_pins(build):
    listed = sorted(map(int, re.findall(r"\*\*(\d+)\*\*", tables.wire_table(build))))
    assert sorted(pin for pin, _, _ in build.jobs()) == listed
    labels = [text.split(" · ") for text in ElementTree.fromstring(schematic(build)).itertext()]
    drawn = [int(part) for label in labels if len(label) == 2 for part in label if part.isdigit()]
    assert sorted(drawn) == listed


def test_the_breadboard_puts_each_number_under_its_tile():
    page = breadboard(builds(settings_of("pins.tiles=[4,27,22,23,5,6,12,13,21]"))[0])
    texts = [item for item in page.items if hasattr(item, "words") and item.y < 20]
    under = {a.words: b.words for a, b in product(texts, texts) if a.x == b.x and a.y < b.y}
    assert (under["tile 1"], under["tile 9"], under["roll"]) == ("7", "40", "37")


def test_wired_as_drawn_the_firmware_reads_the_tiles_truly(build):
    factory = MockFactory()
    switches = Switches(factory, build.settings.pins, None)
    for moved in build.inputs:
        for one in build.inputs:
            # A Hall switch conducts when its tile is shut, whatever the settings wish.
            closed = (one == moved) == (one.normally_open or build.protected)
            pin = factory.pin(pin_name(one.header))
            pin.drive_low() if closed == (build.common == "ground") else pin.drive_high()
        assert [n for n, down in switches.read().items() if down] == [moved.tile or 0]
    switches.close()


def test_the_settings_shown_give_the_box_that_is_drawn(build):
    shown = tables.settings_lines(build, Settings()).partition("```toml")[2].rstrip("`")
    assert Config((Layer.checked("page", tomllib.loads(shown)),)).settings() == build.settings


@pytest.mark.parametrize("tiles", range(1, 13))
def test_each_kits_settings_shut_the_box_with_every_one_of_its_tiles(tiles):
    build = builds(kit_settings(Config(), tiles))[tiles % 3]
    shown = tables.settings_lines(build, Settings()).partition("```toml")[2].rstrip("`")
    with Player(Layer.checked("page", tomllib.loads(shown)).values) as player:
        left = list(range(tiles, 0, -1))
        while left:
            move = left if sum(left) <= 6 else left[:1]
            one_die = dice_choices(build.settings.game, tuple(sorted(left)))[0] == 1
            total, left = sum(move), left[len(move) :]
            player.roll(*([total] if one_die else [total // 2, total - total // 2]))
            player.flip_down(*move)
        moved = [tile for event in player.events if event.kind == "moved" for tile in event.tiles]
        assert sorted(moved) == list(range(1, tiles + 1))
        assert "box-shut" in [event.kind for event in player.events]


def test_a_kit_plays_all_its_tiles_unless_the_builder_chose_some():
    def played(*assignments, tiles=None):
        return kit_settings(load_config(None, assignments), tiles).game.tiles

    assert played(*OWN["twelve"]) == tuple(range(1, 13))
    assert played("game.tiles=[1,2,3]", tiles=10) == (1, 2, 3)
    assert played("game.preset=ten", tiles=12) == tuple(range(1, 11))
    assert played("game.preset=pub", tiles=10) == tuple(range(1, 11))


@pytest.mark.parametrize(("size", "driver"), [("0.96", "ssd1306"), ("1.3", "sh1106")])
def test_the_pub_table_drives_the_panel_that_its_box_is_cut_for(size, driver):
    assert kit.Order(Dimensions(panel=size)).builds[-1].settings.panel.driver == driver


def test_the_clock_is_left_out_when_its_pins_are_taken():
    assert [lead.header for lead in builds(Settings())[2].clock] == [3, 5]
    assert builds(settings_of(*OWN["on the I2C pins"]), keep_panel=True)[2].clock == []


def test_the_parts_list_has_a_sensor_for_each_tile_and_is_safe_in_a_spreadsheet(build):
    text = shopping.as_csv(shopping.build_parts(build, Dimensions())).decode("ascii")
    rows = list(csv.DictReader(text.splitlines()))
    sensors = sum(int(row["quantity"]) for row in rows if row["part"].startswith(build.sensor))
    assert sensors == len(build.settings.pins.tiles)
    assert all(int(row["quantity"]) > 0 for row in rows)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_the_input_network_meets_the_thresholds_within_the_debounce_time():
    worst = network.worst_response()
    assert worst.low < 0.8
    assert worst.high > 2.0
    assert max(worst.fall, worst.rise) < Settings().debounce.seen


def test_the_rise_time_agrees_with_stepping_the_circuit():
    supply, volts, seconds = 3.135, 0.0, 0.0
    while volts < 2.0:
        amps = (supply - volts) / 11_550 + (supply - volts) / 73e3 - 10e-6
        volts, seconds = volts + amps * 1e-6 / 120e-9, seconds + 1e-6
    assert network.worst_response().rise == pytest.approx(seconds, rel=0.005)


def test_a_poor_network_fails():
    assert network.worst_response(network.Network(series=10e3)).fall == math.inf
    assert network.worst_response(network.Network(capacitor=10e-6)).rise > 0.025


def test_an_input_on_an_i2c_pin_gets_a_resistor_that_can_pull_it_low():
    on_board = (1.6e3, 1.8e3)
    assert network.worst_response(network.NETWORK, on_board).low > 0.8
    assert network.worst_response(network.Network(series=network.SMALL_SERIES), on_board).low < 0.8
    pub = builds(settings_of(*OWN["on the I2C pins"]), keep_panel=True)[2]
    assert "(GPIO2) | an input network with 100 Ω" in tables.wire_table(pub)
