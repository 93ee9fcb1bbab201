"""Circuit diagrams, by schemdraw."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import schemdraw
from schemdraw import elements

from hw.draw.path import Point, number
from hw.draw.svg import FONT_FAMILY
from hw.wiring.builds import RAIL_GROUND, RAIL_POWER, Build, Input, Lead, pin_name
from hw.wiring.network import NETWORK, farads, ohms

_PI_WIDTH = 7.0
_ROW = 1.15
_SYMBOLS: Any = elements  # its signatures are only partly typed


class _Sheet:
    """Every symbol is placed by its coordinates, so that no call depends on the one before."""

    def __init__(self) -> None:
        schemdraw.svgconfig.text = "text"
        self.drawing: Any = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(
            fontsize=12, font=FONT_FAMILY, lw=1.4, bgcolor="white", inches_per_unit=0.4, margin=0.9
        )

    def between(self, symbol: str, start: Point, end: Point, **style: Any) -> None:
        self.drawing.add(getattr(_SYMBOLS, symbol)(**style).endpoints(start, end))

    def put(self, symbol: str, at: Point, **style: Any) -> Any:
        return self.drawing.add(getattr(_SYMBOLS, symbol)(**style).at(at).theta(0))

    def wire(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self.between("Line", start, end)

    def words(self, x: float, y: float, text: str, align: str = "center", size: int = 12) -> None:
        label = _SYMBOLS.Label().at((x - 0.1, y - 0.07)).theta(0)  # the offset centres it
        self.drawing.add(label.label(text, halign=align, valign="center", fontsize=size, ofst=0))

    def box(self, left: float, top: float, right: float, bottom: float, fill: str) -> None:
        corners = {"corner1": (left, top), "corner2": (right, bottom)}
        self.put("Rect", (0, 0), **corners, fill=fill)

    def rail(self, name: str, at: Point) -> None:
        if name == "ground":
            self.put("Ground", at)
        else:
            self.put("Vdd", at)
            self.words(at[0], at[1] + 0.75, name)

    def svg(self) -> bytes:
        text = self.drawing.get_imagedata("svg").decode()
        return re.sub(r"-?\d+\.\d{3,}(e-\d+)?", lambda m: number(float(m[0])), text).encode()


def schematic(build: Build) -> bytes:
    sheet, y = _Sheet(), 0.0
    y = _module(sheet, y, "OLED", build.settings.panel.driver.upper(), build.panel)
    if build.clock:
        y = _module(sheet, y, "clock", "DS3231", build.clock, on_rails=True)
    if build.buzzer:
        y = _buzzer(sheet, y - 2.2, build.buzzer, build.settings.pins.buzzer_on == "high")
    for rail, header in (("3.3 V", RAIL_POWER), ("ground", RAIL_GROUND)):
        if rail == "ground" or build.has_power_rail:
            _left_pin(sheet, y, header, -1.2)
            sheet.rail(rail, (-1.2, y))
            y -= 0.8
    bottom = min(y, _inputs(sheet, build))
    sheet.box(0, 1.6, _PI_WIDTH, bottom, "#e3f2e7")
    sheet.words(_PI_WIDTH / 2, 0.95, "Raspberry Pi, by header pin", size=13)
    return sheet.svg()


def _left_pin(sheet: _Sheet, y: float, header: int, reach: float) -> None:
    sheet.wire((0, y), (reach, y))
    sheet.words(0.3, y, f"{header} · {pin_name(header)}", "left")


def _module(
    sheet: _Sheet, y: float, name: str, chip: str, leads: Sequence[Lead], on_rails: bool = False
) -> float:
    top = y - 1.2 * on_rails
    for row, lead in enumerate(leads):
        y = top - 0.75 * row
        _left_pin(sheet, y, lead.header, -2.2)
        sheet.words(-2.4, y, lead.mark, "right")
    sheet.box(-6.4, top + 0.6, -2.2, y - 0.6, "#e2ecf9")
    sheet.words(-5, (top + y) / 2, f"{name}\n{chip}")
    if on_rails:
        sheet.rail("3.3 V", (-5, top + 0.6))
        sheet.rail("ground", (-5, y - 0.6))
    return y - 1.6 - 0.8 * on_rails


def _buzzer(sheet: _Sheet, y: float, header: int, on_high: bool) -> float:
    """An NPN transistor switches the buzzer's ground, and a PNP its supply."""
    way = 1 if on_high else -1
    y -= 1.4 if on_high else -0.8
    _left_pin(sheet, y, header, -0.3)
    sheet.between("ResistorIEC", (-0.3, y), (-2.5, y))
    sheet.words(-1.4, y + 0.55, "1 kΩ")
    kind = _SYMBOLS.BjtNpn if on_high else _SYMBOLS.BjtPnp
    transistor = sheet.drawing.add(
        kind(circle=True).at((-2.5, y)).theta(0).reverse().anchor("base")
    )
    sheet.words(-4, y, "2N3904" if on_high else "2N3906", "right")
    (x, near), far = transistor.collector, y + 2.9 * way
    near += 0.3 * way
    sheet.wire(transistor.collector, (x, near), (x - 1.6, near))
    sheet.wire((x, far), (x - 1.6, far))
    low, high = sorted((near, far))
    sheet.between("Diode", (x, low), (x, high))
    sheet.words(x + 0.45, (low + high) / 2, "1N4148", "left")
    sheet.between("Source", (x - 1.6, low), (x - 1.6, high))
    sheet.words(x - 1.6, (low + high) / 2, "+\n−", size=11)
    sheet.words(x - 2.3, (low + high) / 2, "active\nbuzzer", "right")
    for level in (near, far):
        sheet.put("Dot", (x, level))
    sheet.rail("3.3 V" if on_high else "ground", (x, far))
    sheet.rail("ground" if on_high else "3.3 V", transistor.emitter)
    return min(y, far) - 2.4


def _inputs(sheet: _Sheet, build: Build) -> float:
    boxed = "input network" if build.protected else "pull-up" if build.needs_pull_ups else ""
    start, y = _PI_WIDTH + (4.6 if boxed else 0.4), 0.0
    common = start + 4.6
    for row, one in enumerate(build.inputs):
        y = -_ROW * row
        sheet.words(_PI_WIDTH - 0.3, y, f"{pin_name(one.header)} · {one.header}", "right")
        if boxed:
            sheet.wire((_PI_WIDTH, y), (_PI_WIDTH + 0.8, y))
            sheet.box(_PI_WIDTH + 0.8, y + 0.4, start - 0.6, y - 0.4, "#fdf3dc")
            sheet.words((_PI_WIDTH + start + 0.2) / 2, y, boxed)
        sheet.wire((start - 0.6 if boxed else _PI_WIDTH, y), (start, y))
        _switch(sheet, build, one, (start, y), (common, y))
        sheet.words(common + 0.4, y, one.name, "left")
        if row:
            sheet.put("Dot", (common, y))
    end = (common, y - 0.5) if build.common == "ground" else (common, 0.5)
    sheet.wire((common, 0), (common, y), end)
    sheet.rail(build.common, end)
    if build.protected:
        sheet.words(start, y - 1.9, "Each Hall switch's VCC goes to 3.3 V.")
    return y - 0.8


def _switch(sheet: _Sheet, build: Build, one: Input, start: Point, end: Point) -> None:
    (x, y), closed = start, not one.normally_open
    if not one.tile:
        sheet.between("Button", start, end, nc=closed)
    elif build.protected:
        sheet.box(x, y + 0.4, end[0] - 0.6, y - 0.4, "#eeeeee")
        sheet.words(x + 2, y, "Hall")
        sheet.words(x + 0.2, y, "OUT", "left", 9)
        sheet.words(x + 3.8, y, "GND", "right", 9)
        sheet.wire((end[0] - 0.6, y), end)
    elif build.name == "retrofit" and not closed:
        sheet.between("SwitchReed", start, end)
    else:
        sheet.between("Switch", start, end, nc=closed)


def input_network() -> bytes:
    sheet = _Sheet()
    sheet.put("Dot", (0, 0), open=True)
    sheet.words(-0.3, 0, "the Pi's pin", "right")
    sheet.wire((0, 0), (1.5, 0))
    sheet.between("Capacitor", (1.5, 0), (1.5, -2))
    sheet.words(2, -1, farads(NETWORK.capacitor), "left")
    sheet.between("ResistorIEC", (1.5, 0), (5, 0))
    sheet.words(3.25, 0.55, ohms(NETWORK.series))
    sheet.between("ResistorIEC", (5, 0), (5, 2.2))
    sheet.words(5.4, 1.1, ohms(NETWORK.pull_up), "left")
    sheet.between("Line", (5, 0), (10, 0), ls="--")
    sheet.words(7.5, -0.5, "the long wire")
    sheet.box(10, 1.3, 14, -1.3, "#eeeeee")
    sheet.words(10.3, 0, "3 OUT", "left")
    for way, leg in ((1, "1 VCC"), (-1, "2 GND")):
        sheet.words(12.6, 0.9 * way, leg)
        sheet.wire((12.6, 1.3 * way), (12.6, 2 * way), (15.2, 2 * way))
    sheet.words(12.8, 0, "DRV5033")
    sheet.between("Capacitor", (15.2, 2), (15.2, -2))
    sheet.words(15.7, 0, farads(NETWORK.capacitor), "left")
    for joint in ((1.5, 0), (5, 0), (12.6, 2), (12.6, -2)):
        sheet.put("Dot", joint)
    for at in ((5, 2.2), (12.6, 2), (1.5, -2), (12.6, -2)):
        sheet.rail("3.3 V" if at[1] > 0 else "ground", at)
    sheet.words(3, -3.5, "On the input board, beside the Pi", size=13)
    sheet.words(13, -3.5, "Under the tile", size=13)
    return sheet.svg()
