"""Schematic symbols, in steps of KiCad's 2.54 mm grid with y up."""

from collections.abc import Sequence
from dataclasses import dataclass

from hw.board.footprints import Stroke, frame
from hw.board.shapes import Point

UP, DOWN, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)


@dataclass(frozen=True)
class Pin:
    number: str
    name: str
    at: Point  # where its wire starts
    way: Point  # the way that the wire leaves
    kind: str = "passive"
    length: float = 1


@dataclass(frozen=True)
class Symbol:
    name: str
    prefix: str
    pins: tuple[Pin, ...]
    strokes: tuple[Stroke, ...] = ()
    box: Point | None = None  # a box of this size, with the pins' names inside


def _upright(
    name: str, prefix: str, *strokes: Stroke, ends: str = "12", top: str = "passive"
) -> Symbol:
    pins = Pin("1", ends[0], (0, 1.5), UP, top, 0.5), Pin("2", ends[1], (0, -1.5), DOWN, length=0.5)
    return Symbol(name, prefix, pins, strokes)


def _plates(upper: float, lower: float) -> list[Stroke]:
    plates = ((0.25, upper), (-0.25, lower))
    return [line for y, x in plates for line in (((-x, y), (x, y)), ((0, y), (0, 4 * y)))]


def _transistor(name: str, arrow: Stroke) -> Symbol:
    pins = (
        Pin("1", "B", (-2, 0), LEFT, "input", 1.5),
        Pin("2", "E", (0.5, -2), DOWN),
        Pin("3", "C", (0.5, 2), UP),
    )
    legs = (((-0.5, side * 0.25), (0.5, side)) for side in (-1, 1))
    return Symbol(name, "Q", pins, (((-0.5, -0.8), (-0.5, 0.8)), *legs, arrow))


def boxed(
    name: str, prefix: str, width: int, left: Sequence[str], right: Sequence[str] = (), gap: int = 1
) -> Symbol:
    """Each pin is its number, its name and perhaps its kind. They run down, `gap` steps apart."""
    height = (max(len(left), len(right)) - 1) * gap
    pins = []
    for side, way in ((left, LEFT), (right, RIGHT)):
        for row, words in enumerate(side):
            number, label, *kind = words.split()
            at = way[0] * (width / 2 + 1), height / 2 - row * gap
            pins.append(Pin(number, label, at, way, kind[0] if kind else "passive"))
    return Symbol(name, prefix, tuple(pins), box=(width, height + 2))


def socket(name: str, pins: Sequence[str], *, two_rows: bool = False) -> Symbol:
    numbered = [f"{number} {pin}" for number, pin in enumerate(pins, 1)]
    if two_rows:
        return boxed(name, "J", 8, numbered[::2], numbered[1::2], gap=2)
    return boxed(name, "J", 4, numbered, gap=2)


_STEM, _ARROW = ((0, 1), (0, -1)), ((-0.5, -0.5), (0.5, -0.5), (0, 0.5), (-0.5, -0.5))
_PLUS = ((0.5, 0.9), (0.9, 0.9)), ((0.7, 0.7), (0.7, 1.1))
RESISTOR = _upright("Resistor", "R", frame(0.8, 2))
CAPACITOR = _upright("Capacitor", "C", *_plates(0.7, 0.7))
FUSE = _upright("Fuse", "F", frame(0.6, 2), _STEM)
DIODE = _upright("Diode", "D", _STEM, _ARROW, ((-0.5, 0.5), (0.5, 0.5)), ends="KA")
CLAMP = _upright(
    "Clamp", "D", _STEM, _ARROW, ((-0.7, 0.3), (-0.5, 0.5), (0.5, 0.5), (0.7, 0.7)), ends="KA"
)
CELL = _upright("Cell", "BT", *_plates(0.8, 0.4), *_PLUS, ends="+-", top="power_out")
BUZZER = _upright(
    "Buzzer", "BZ", frame(0.6, 2), ((-0.3, 0.5), (-1, 1), (-1, -1), (-0.3, -0.5)), *_PLUS, ends="+-"
)
NPN = _transistor("NPN", ((0.05, -0.9), (0.5, -1), (0.3, -0.6)))
PNP = _transistor("PNP", ((-0.1, -0.8), (-0.3, -0.4), (0.15, -0.5)))
CLOCK = boxed(
    "DS3231M", "U", 7,
    ("2 VCC power_in", "8 SCL input", "7 SDA bidirectional", "5 GND power_in"),
    ("1 32KHZ open_collector", "3 INT open_collector", "4 RST bidirectional", "6 VBAT power_in"),
    gap=2,
)  # fmt: skip
HALL = boxed("DRV5033", "U", 5, ("1 VCC power_in", "3 GND power_in"), ("2 OUT open_collector",), 2)


def _supply(name: str, kind: str, *strokes: Stroke) -> Symbol:
    return Symbol(name, "#PWR", (Pin("1", "~", (0, 0), DOWN, kind, 0),), strokes)


SUPPLIES = {
    "+3V3": _supply("+3V3", "power_in", ((0, 0), (0, 1)), ((-0.3, 0.5), (0, 1), (0.3, 0.5))),
    "GND": _supply(
        "GND", "power_in", ((0, 0), (0, -0.5), (0.5, -0.5), (0, -1), (-0.5, -0.5), (0, -0.5))
    ),
}
# Tells KiCad's check that a supply comes in through a socket.
SOURCE = _supply(
    "PWR_FLAG", "power_out", ((0, 0), (0, 0.5), (-0.4, 0.75), (0, 1), (0.4, 0.75), (0, 0.5))
)
