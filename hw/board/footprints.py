"""Land patterns, seen from the part's own side with y up, and centred on its body.

Sizes and the zero angle are those of the pattern in KiCad's library that `like` names.
"""

from dataclasses import dataclass
from typing import Literal

from hw.board.shapes import SCREW_HEAD, Point

Stroke = tuple[Point, ...]


@dataclass(frozen=True)
class Pad:
    number: str
    at: Point
    size: Point
    drill: float = 0
    shape: Literal["roundrect", "oval", "circle"] = "roundrect"
    pasted: bool = True


@dataclass(frozen=True)
class Footprint:
    name: str
    like: str
    pads: tuple[Pad, ...]
    body: Point
    marks: tuple[Stroke, ...] = ()  # on the silkscreen
    round: bool = False
    margin: float = 0.25  # from the body and pads to the courtyard

    @property
    def through_hole(self) -> bool:
        return any(pad.drill for pad in self.pads)

    @property
    def courtyard(self) -> Point:
        across, up = (
            max(self.body[axis], *(2 * abs(pad.at[axis]) + pad.size[axis] for pad in self.pads))
            for axis in (0, 1)
        )
        return across + 2 * self.margin, up + 2 * self.margin


def frame(width: float, height: float) -> Stroke:
    x, y = width / 2, height / 2
    return (-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)


def _chip(like: str, reach: float, pad: Point, body: Point, *marks: Stroke) -> Footprint:
    pads = Pad("1", (-reach, 0), pad), Pad("2", (reach, 0), pad)
    return Footprint(like.split(":")[1], like, pads, body, marks, margin=0.15)


def _two_rows(rows: int, odd_x: float, size: Point, drill: float = 0) -> tuple[Pad, ...]:
    return tuple(
        Pad(
            str(index + 1),
            (-odd_x if index % 2 else odd_x, ((rows - 1) / 2 - index // 2) * 2.54),
            size,
            drill,
            "circle" if drill and index else "roundrect",
        )
        for index in range(2 * rows)
    )


def _one_row(ways: int, pitch: float, y: float, size: Point, drill: float) -> tuple[Pad, ...]:
    xs = ((index - (ways - 1) / 2) * pitch for index in range(ways))
    return tuple(
        Pad(str(way), (x, y), size, drill, "oval" if way > 1 else "roundrect")
        for way, x in enumerate(xs, 1)
    )


def _slotted(width: float, height: float, slot: float, y: float) -> tuple[Stroke, ...]:
    """A JST socket's outline, and the wall that its plug's ribs pass through."""
    return frame(width, height), ((-slot, height / 2), (-slot, y), (slot, y), (slot, height / 2))


def jst_ph(ways: int) -> Footprint:
    width = 2 * ways + 1.9
    return Footprint(
        f"JST_PH_{ways}",
        f"Connector_JST:JST_PH_B{ways}B-PH-K_1x{ways:02}_P2.00mm_Vertical",
        _one_row(ways, 2, 0.55, (1.2, 1.75), 0.75),
        (width, 4.5),
        _slotted(width, 4.5, ways - 1.5, 1.75),
    )


def mounting_hole(diameter: float) -> Footprint:
    pad = Pad("", (0, 0), (diameter, diameter), diameter, "circle")
    return Footprint(f"Hole_{diameter:g}mm", "", (pad,), (SCREW_HEAD, SCREW_HEAD), (), True, 0)


R0402 = _chip("Resistor_SMD:R_0402_1005Metric", 0.51, (0.54, 0.64), (1, 0.5))
R0603 = _chip("Resistor_SMD:R_0603_1608Metric", 0.825, (0.8, 0.95), (1.6, 0.8))
C0402 = _chip("Capacitor_SMD:C_0402_1005Metric", 0.48, (0.56, 0.62), (1, 0.5))
C0603 = _chip("Capacitor_SMD:C_0603_1608Metric", 0.775, (0.9, 0.95), (1.6, 0.8))
FUSE0805 = _chip("Fuse:Fuse_0805_2012Metric", 0.9375, (0.975, 1.4), (2, 1.25))
SOD523 = _chip("Diode_SMD:D_SOD-523", 0.7, (0.6, 0.7), (1.2, 0.8), ((-1.23, -0.4), (-1.23, 0.4)))
SOT23 = Footprint(
    "SOT-23",
    "Package_TO_SOT_SMD:SOT-23",
    tuple(
        Pad(str(number), at, (1.475, 0.6))
        for number, at in enumerate(((-0.9375, 0.95), (-0.9375, -0.95), (0.9375, 0)), 1)
    ),
    (1.3, 2.9),
    tuple(((0.05, side * 1.55), (0.75, side * 1.55), (0.75, side * 0.65)) for side in (-1, 1)),
)
SOIC8 = Footprint(
    "SOIC-8",
    "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm",
    tuple(
        Pad(str(first + row), (side * 2.475, side * (row * 1.27 - 1.905)), (1.95, 0.6))
        for first, side in ((1, -1), (5, 1))
        for row in range(4)
    ),
    (3.9, 4.9),
    (((-3.45, 2.55), (1.95, 2.55)), ((-1.95, -2.55), (1.95, -2.55))),
)
BUZZER = Footprint(
    "Buzzer_12mm",
    "Buzzer_Beeper:Buzzer_12x9.5RM7.6",
    (Pad("1", (-3.8, 0), (2, 2), 1), Pad("2", (3.8, 0), (2, 2), 1, "circle")),
    (12, 12),
    (((-4.4, 2.2), (-3.2, 2.2)), ((-3.8, 1.6), (-3.8, 2.8))),
    round=True,
)
# The cell slides in from below, as drawn here, and its negative face lies on the middle pad.
CELL_CLIP = Footprint(
    "Keystone_3001",
    "Battery:BatteryHolder_Keystone_3001_1x12mm",
    (
        *(Pad("1", (x, 0), (3, 3), 1.9, "circle") for x in (-6.6, 6.6)),
        Pad("2", (0, 0), (9, 9), shape="circle", pasted=False),
    ),
    (13.2, 13.2),
    (((-6.7, 1.9), (-6.7, 3.5), (-4, 6.8), (4, 6.8), (6.7, 3.5), (6.7, 1.9)),),
    margin=0.15,
)
PI_SOCKET = Footprint(
    "Socket_2x20",
    "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    _two_rows(20, 1.27, (1.7, 1.7), 1),
    (5.08, 50.8),
    (frame(5.08, 50.8),),
)
# A box header's key is a slot in the wall on the side of its odd pins.
BOX_HEADER = Footprint(
    "Box_header_2x7",
    "Connector_IDC:IDC-Header_2x07_P2.54mm_Vertical",
    _two_rows(7, -1.27, (1.7, 1.7), 1),
    (8.9, 25.44),
    (frame(8.6, 25.44), ((-4.3, 2.05), (-3.2, 2.05), (-3.2, -2.05), (-4.3, -2.05))),
)
BOX_HEADER_SMD = Footprint(
    "Box_header_2x7_SMD",
    "Connector_IDC:IDC-Header_2x07_P2.54mm_Vertical_SMD",
    _two_rows(7, -3.8, (5, 1.02)),
    (8.95, 25.4),
    (
        *(((-4.5, e * 8.5), (-4.5, e * 12.8), (4.5, e * 12.8), (4.5, e * 8.5)) for e in (-1, 1)),
        ((-6.2, 8.6), (-5.2, 8.6), (-5.7, 9.4), (-6.2, 8.6)),
    ),
)
JST_XH = Footprint(
    "JST_XH_2",
    "Connector_JST:JST_XH_B2B-XH-A_1x02_P2.50mm_Vertical",
    _one_row(2, 2.5, 0.525, (1.7, 2), 1),
    (7.4, 5.75),
    _slotted(7.4, 5.75, 1.75, 2.1),
)
