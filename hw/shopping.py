"""Bills of materials. A part number is given only where the maker's own is known."""

import csv
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from io import StringIO

from hw.board import shapes
from hw.box.console import PANE
from hw.box.dimensions import AXLE, DIE, VENEER, Dimensions
from hw.box.nesting import Sheet
from hw.box.part import Part
from hw.wiring.builds import Build
from hw.wiring.network import NETWORK, farads, ohms


@dataclass(frozen=True)
class Item:
    quantity: int
    part: str
    part_number: str = ""
    substitute: str = ""
    avoid: str = ""


def as_csv(items: Iterable[Item]) -> bytes:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(Item))
    writer.writerows(astuple(item) for item in items if item.quantity)
    # Spreadsheets guess the encoding of a CSV file, and ASCII is the same in all of them.
    return text.getvalue().replace("Ω", "Ohm").encode("ascii")


def _computer(build: Build, d: Dimensions) -> Iterator[Item]:
    yield Item(
        1, "Raspberry Pi with its 40-pin header fitted", "Raspberry Pi Zero 2 W",
        "any Pi with 40 pins", "a Pico, which does not run Linux",
    )  # fmt: skip
    yield Item(1, "Raspberry Pi's power supply for that model", avoid="phone chargers, thin cables")
    yield Item(1, "microSD card, 8 GB or more", substitute="a high-endurance card, for daily use")
    yield _panel(build, d)


def board_parts(build: Build, d: Dimensions) -> Iterator[Item]:
    """The electronics of a box that needs no soldering."""
    yield Item(1, "hat, assembled by a factory")
    yield Item(1, f"sensor strip for {d.tiles} tiles, assembled by a factory")
    yield from _computer(build, d)
    yield _button(build, d, ", with tabs or screw terminals")
    yield from (Item(1, cable.to_buy(len(build.panel))) for cable in shapes.CABLES)
    yield Item(1, "coin cell, for the clock", "CR1220")


def build_parts(build: Build, d: Dimensions) -> Iterator[Item]:
    yield from _computer(build, d)
    yield Item(len(build.panel), "jumper lead, female to female, for the panel")
    other_leads = len(list(build.jobs())) - len(build.panel)
    yield Item(other_leads, "jumper lead, female to male, for the other header pins")
    tiles = len(build.settings.pins.tiles)
    if build.name == "breadboard":
        yield from _breadboard(tiles)
    else:
        yield from _pub_table(build, tiles) if build.protected else _retrofit(build, d, tiles)
        yield from _soldered(build, d)
    resistors = len(build.inputs) * (build.protected or build.needs_pull_ups)
    yield Item(resistors, f"resistor, {ohms(NETWORK.pull_up)}, 5% or better, as a pull-up")


def _panel(build: Build, d: Dimensions) -> Item:
    panel = build.settings.panel
    size = f"{d.panel} inch, " if build.protected else ""
    known = (d.panel, panel.driver, panel.bus) == ("2.42", "ssd1309", "spi")
    return Item(
        1,
        f"OLED module, {size}128 x 64, {panel.driver.upper()}, {panel.bus.upper()}, for 3.3 V",
        "Waveshare 2.42inch OLED Module" if known else "",
        "an SSD1306, SSD1309, SSD1315 or SH1106 on either bus, with [panel] set to match",
        "128 x 32 panels; two-colour panels, whose gap cuts through the picture",
    )


def _breadboard(tiles: int) -> Iterator[Item]:
    yield Item(1, "breadboard, 63 columns, with power rails")
    yield Item(tiles, "slide switch, SPDT, 2.5 mm pitch", "E-Switch EG1218", "a DIP switch block")
    yield Item(1, "push button, 6 mm tactile", "Omron B3F-1000", avoid="latching buttons")
    yield Item(tiles + 1, "short breadboard link")


def _retrofit(build: Build, d: Dimensions, tiles: int) -> Iterator[Item]:
    yield Item(
        1, f"wooden Shut the Box game, {tiles} tiles, each at least 3 mm thick",
        avoid="steel tiles; tiles that stop well above the base when shut",
    )  # fmt: skip
    reversed_tiles = sum(not one.normally_open for one in build.inputs if one.tile)
    yield Item(reversed_tiles, "reed switch, changeover, for the tiles that your settings reverse")
    yield Item(
        tiles - reversed_tiles,
        "reed switch, normally open, 10 mm glass, 10 to 15 ampere-turns; buy spares",
        "Littelfuse MDSR-10 series", "the pub table's Hall switches",
        "microswitches, which a tile is too light to press",
    )  # fmt: skip
    yield _magnets(tiles, d.retrofit_magnet)
    yield Item(1, "plinth or second shallow box, 40 mm deep inside, for the Pi", avoid="steel")


def _pub_table(build: Build, tiles: int) -> Iterator[Item]:
    yield Item(1, "laser-cut box: all of box/parts.csv")
    yield Item(
        tiles, "Hall switch, omnipolar, open drain, TO-92", "Texas Instruments DRV5033AJQLPG",
        "DRV5033AJQLPGM, the same part on tape",
        "A3144 and KY-003, which need 4.5 V; latching sensors; slow-sampling low-power ones",
    )  # fmt: skip
    yield Item(tiles + 1, f"resistor, {ohms(NETWORK.series)}, 5% or better, in series with a pin")
    yield Item(2 * tiles + 1, f"ceramic capacitor, {farads(NETWORK.capacitor)}, X7R")
    if build.clock:
        yield Item(
            1, "DS3231 clock module and its coin cell", "Adafruit 3013",
            "on a Pi 5, a battery for its own clock",
            "ZS-042 modules, which try to charge their cell; the DS1307, a 5 V part",
        )  # fmt: skip


def _magnets(count: int, size: tuple[float, float]) -> Item:
    return Item(
        count, f"neodymium disc, {size[0]:g} x {size[1]:g} mm, poles on its faces",
        "supermagnete S-04-02-N" if size == (4, 2) else "", "any grade from N42 to N52",
        "ferrite, which is too weak; larger discs, which reach the next sensor",
    )  # fmt: skip


def _button(build: Build, d: Dimensions, more: str = "") -> Item:
    sealed = ", sealed to IP65" if build.protected else ""
    return Item(
        1, f"momentary push button for a {d.button:g} mm hole, at most 24 mm deep{sealed}{more}",
        avoid="latching buttons",
    )  # fmt: skip


def _soldered(build: Build, d: Dimensions) -> Iterator[Item]:
    yield _button(build, d)
    yield Item(1, "perfboard, 50 x 70 mm, for the rails and small parts")
    yield Item(1, "set of thin stranded wire in three colours, with heat-shrink sleeve")
    yield Item(1, "pack of two-part epoxy, to fix the sensors and any magnets")
    if build.buzzer:
        npn = build.settings.pins.buzzer_on == "high"
        yield Item(
            1, "active buzzer that sounds at 3.3 V (optional)", "Adafruit 1536",
            avoid="passive buzzers, which only click",
        )  # fmt: skip
        yield Item(
            1, f"{'NPN' if npn else 'PNP'} transistor, for the buzzer",
            "2N3904" if npn else "2N3906",
            f"{'BC547' if npn else 'BC557'}, whose legs are reversed",
        )  # fmt: skip
        yield Item(1, "resistor, 1 kΩ, for the transistor's base")
        yield Item(1, "diode, across the buzzer", "1N4148")


def box_parts(
    d: Dimensions, parts: Sequence[Part], sheets: Sequence[Sheet], offcuts: Mapping[str, Sheet]
) -> Iterator[Item]:
    pane, skin, faces = offcuts["pane"], offcuts["skin"], offcuts["faces-arabic"]
    yield Item(
        len(sheets),
        f"laser plywood, {d.thickness:g} mm, {d.sheet_width:g} x {d.sheet_height:g} mm",
        substitute="birch or poplar", avoid="MDF, which swells when wet; warped sheets",
    )  # fmt: skip
    test = offcuts["kerf-test"]
    yield Item(2, f"offcut of that plywood, {test.width:g} x {test.height:g} mm, for the kerf test")
    size = f"{max(skin.width, faces.width):g} x {skin.height + faces.height:g} mm"
    yield Item(
        1, f"birch plywood, {VENEER:g} mm, {size}, for the skin and the faces",
        avoid="single veneer, balsa and card, which split; anything thicker",
    )  # fmt: skip
    yield Item(
        1, f"clear acrylic, {PANE:g} mm, {pane.width:g} x {pane.height:g} mm",
        avoid="PVC, which gives off acid fumes under a laser",
    )  # fmt: skip
    yield Item(
        1, f"brass rod, {AXLE:g} mm, cut to {d.width:g} mm", avoid="steel, which draws the magnets"
    )
    yield _magnets(d.tiles, d.magnet)
    fasteners = Counter(part.buy for part in parts if part.buy)
    yield from (Item(count, name) for name, count in sorted(fasteners.items()))
    yield Item(1, f"roll of double-sided foam tape, {math.ceil(d.thickness):g} mm thick")
    yield Item(2, "cable tie, up to 4 mm wide")
    yield Item(1, "bottle of waterproof wood glue")
    yield Item(1, "tin of polyurethane varnish")
    yield Item(1, "tube of neutral-cure silicone", avoid="acetoxy silicone, which corrodes copper")
    yield Item(2, f"wooden die, {DIE:g} mm (optional)")
