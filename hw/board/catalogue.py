"""The parts that the boards use. Each has a second source that fits the same pads."""

from collections.abc import Sequence
from dataclasses import dataclass

from hw.board import footprints, symbols
from hw.board.footprints import Footprint
from hw.board.shapes import SENSOR
from hw.board.symbols import Symbol
from hw.wiring.builds import pin_name
from hw.wiring.network import NETWORK
from shutbox.rules.tiles import MOST_TILES

GROUND, SUPPLY = "GND", "+3V3"
# The ribbon's wire N carries tile N.
RIBBON = (*(f"TILE{tile}" for tile in range(1, MOST_TILES + 1)), "GND", "3V3")
FUSE_OHMS, FUSE_HOLDS = 7.5, 0.1  # the most resistance; amperes


@dataclass(frozen=True)
class Kind:
    value: str
    what: str
    symbol: Symbol
    footprint: Footprint
    maker: str
    number: str
    second_source: str


def _resistor(ohms: float, footprint: Footprint) -> Kind:
    size, kilohms = footprint.name.split("_")[1], f"{ohms / 1e3:g}"
    code = kilohms.replace(".", "K") if "." in kilohms else f"{kilohms}K"
    return Kind(
        f"{kilohms}k", "resistor, 1%", symbols.RESISTOR, footprint,
        "Yageo", f"RC{size}FR-07{code}L", f"Vishay CRCW{size}{code:0<4}FKE{'AD'[size == '0402']}",
    )  # fmt: skip


def panel_socket(marks: Sequence[str]) -> Kind:
    ways = len(marks)
    return Kind(
        "Panel", f"socket, JST PH, {ways}-way", symbols.socket("Panel", marks),
        footprints.jst_ph(ways), "JST", f"B{ways}B-PH-K-S", f"CJT A2001WV-{ways}P",
    )  # fmt: skip


PULL_UP = _resistor(NETWORK.pull_up, footprints.R0402)
SERIES = _resistor(NETWORK.series, footprints.R0603)  # the larger size stands a larger spike
QUIETENER = _resistor(4.7e3, footprints.R0402)
FILTER = Kind(
    "100nF", "capacitor, X7R, 10%, 16 V", symbols.CAPACITOR, footprints.C0402,
    "Samsung", "CL05B104KO5NNNC", "Murata GRM155R71C104KA88D",
)  # fmt: skip
RESERVOIR = Kind(
    "10uF", "capacitor, X5R, 10 V", symbols.CAPACITOR, footprints.C0603,
    "Samsung", "CL10A106KP8NNNC", "Murata GRM188R61A106KE69D",
)  # fmt: skip
CLAMP = Kind(
    "ESD5Z5.0", "diode against static, one-way, 5 V", symbols.CLAMP, footprints.SOD523,
    "onsemi", "ESD5Z5.0T1G", "Nexperia PESD5Z5.0",
)  # fmt: skip
DIODE = Kind(
    "1N4148WT", "diode", symbols.DIODE, footprints.SOD523,
    "onsemi", "1N4148WT", "Diodes Incorporated 1N4148WT-7",
)  # fmt: skip
FUSE = Kind(
    "100mA", "resettable fuse", symbols.FUSE, footprints.FUSE0805,
    "Bourns", "MF-PSMF010X-2", "Littelfuse 0805L010YR",
)  # fmt: skip
NPN = Kind(
    "MMBT3904", "NPN transistor", symbols.NPN, footprints.SOT23,
    "onsemi", "MMBT3904LT1G", "Diodes Incorporated MMBT3904-7-F",
)  # fmt: skip
PNP = Kind(
    "MMBT3906", "PNP transistor", symbols.PNP, footprints.SOT23,
    "onsemi", "MMBT3906LT1G", "Diodes Incorporated MMBT3906-7-F",
)  # fmt: skip
BUZZER = Kind(
    "Buzzer", "active buzzer, 3 V, 12 mm, pins 7.6 mm apart", symbols.BUZZER, footprints.BUZZER,
    "Huaneng", "TMB12A03", "Same Sky CMI-1295IC-0385T (check its pins' pitch)",
)  # fmt: skip
CLOCK = Kind(
    "DS3231M", "real-time clock", symbols.CLOCK, footprints.SOIC8,
    "Analog Devices", "DS3231MZ+", "Analog Devices DS3231MZ/V+",
)  # fmt: skip
CELL_CLIP = Kind(
    "CR1220", "clip for a 12 mm coin cell", symbols.CELL, footprints.CELL_CLIP,
    "Keystone", "3001", "TE Linx BAT-HLD-012-THM",
)  # fmt: skip
HALL = Kind(
    SENSOR.number[:9], "Hall switch, omnipolar, open drain", symbols.HALL, footprints.SOT23,
    "Texas Instruments", SENSOR.number, f"Texas Instruments {SENSOR.number}Q1",
)  # fmt: skip
_PI_PINS = [pin_name(pin).replace("3.3 V", "3V3").replace("5 V", "5V") for pin in range(1, 41)]
PI_SOCKET = Kind(
    "Raspberry Pi", "socket, 2 x 20, 2.54 mm, 8.5 mm high",
    symbols.socket("Raspberry_Pi", [p.replace("ground", "GND") for p in _PI_PINS], two_rows=True),
    footprints.PI_SOCKET, "Sullins", "PPTC202LFBN-RC", "Wurth 61304021821",
)  # fmt: skip
_RIBBON = symbols.socket("Ribbon", RIBBON, two_rows=True)
RIBBON_SOCKET = Kind(
    "Strip", "box header, 2 x 7, 2.54 mm", _RIBBON, footprints.BOX_HEADER,
    "Wurth", "61201421621", "Amphenol T821114A1S100CEU",
)  # fmt: skip
RIBBON_SOCKET_SMD = Kind(
    "Hat", "box header, 2 x 7, 2.54 mm, surface mount, without pegs", _RIBBON,
    footprints.BOX_HEADER_SMD, "Amphenol", "T821M114A1S100CEU-B", "CNC Tech 3020-14-0300-00",
)  # fmt: skip
BUTTON_SOCKET = Kind(
    "Button", "socket, JST XH, 2-way", symbols.socket("Button", ("ROLL", "GND")),
    footprints.JST_XH, "JST", "B2B-XH-A", "CJT A2501WV-2P",
)  # fmt: skip
