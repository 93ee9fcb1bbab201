"""The hat: its circuit from the firmware's pin map, and where each part goes."""

from itertools import pairwise

import shapely

from hw.board import catalogue as parts
from hw.board.catalogue import GROUND, RIBBON, SUPPLY
from hw.board.model import BACK, Board, Legend, Place, Via, disc
from hw.board.pour import pour
from hw.board.router import route
from hw.board.shapes import HAT, Point
from hw.box.dimensions import Unworkable
from hw.wiring.builds import SUPPLY_PINS, Build, pin_name
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings import Settings
from shutbox.settings.pinmap import pin_uses
from shutbox.settings.schema import TILE_PINS

_SDA, _SCL = 2, 3
# For spare inputs whose usual pin is taken. The serial port's two come last.
_OTHER_PINS = (4, 18, 24, 25, 26, 7, 8, 9, 10, 11, 14, 15)
# The inputs stand side by side, the button's first. These are the heights of their parts.
_FIRST_INPUT, _INPUT_PITCH = 28.69, 2.54
_CLAMP, _GROUND_RAIL, _PULL_UP, _SUPPLY_RAIL, _FILTER_VIA, _FILTER, _EXIT = (
    11.0, 11.895, 12.95, 15.07, 16.1, 17.1, 17.61,
)  # fmt: skip
_RAIL = 0.4


def tile_pins(settings: Settings) -> tuple[int, ...]:
    """The BCM pin of each of the twelve inputs. Those past the last tile take free pins."""
    wired = settings.pins.tiles
    taken = {use.bcm for use in pin_uses(settings)}
    choices = dict.fromkeys((*TILE_PINS[len(wired) :], *TILE_PINS, *_OTHER_PINS))
    return (*wired, *(pin for pin in choices if pin not in taken))[:MOST_TILES]


def _refuse_busy_clock_pins(settings: Settings) -> None:
    for use in pin_uses(settings):
        if use.bcm in (_SDA, _SCL) and use.key != "panel.bus":
            raise Unworkable(
                f"the hat's clock needs BCM {use.bcm}, which {use.key} gives to {use.role}; "
                "move that to a free pin, or name the sections to make and leave out board"
            )
    if settings.panel.bus == "i2c" and settings.panel.i2c_port not in (0, 1):
        raise Unworkable("the hat can't tell which pins panel.i2c_port has; give 0 or 1")


def hat(build: Build) -> Board:
    settings, pins = build.settings, build.settings.pins
    _refuse_busy_clock_pins(settings)
    board = Board("hat", "shutbox hat", HAT.size, HAT.thickness, HAT.holes, HAT.hole)
    inputs = dict(zip(("ROLL", *RIBBON), (pins.roll, *tile_pins(settings)), strict=False))
    for column, (wire, bcm) in enumerate(inputs.items()):
        _input(board, column, wire, f"GPIO{bcm}")
    _rails(board, len(inputs))
    _clock(board)
    if pins.buzzer is not None:
        _buzzer(board, f"GPIO{pins.buzzer}", pins.buzzer_on == "high")
    grid_point = _sockets(board, build)
    _legends(board, build)
    route(board, grid_point)
    pour(board)
    return board


def _input_x(column: int) -> float:
    return _FIRST_INPUT + column * _INPUT_PITCH


def _input(board: Board, column: int, wire: str, pin: str) -> None:
    """The wire runs straight up through the clamp, the pull-up, the resistor and the filter."""
    x = _input_x(column)
    left, line = 82 + 42 * (column // 7), 18 + 12 * (column % 7)

    def beside(kind: parts.Kind, nets: list[str], y: float, drawn: Place) -> Point:
        place = Place((x - kind.footprint.pads[0].at[0], y))
        return board.add(kind, nets, place, drawn).pad_at(2)

    clamp = beside(parts.CLAMP, [wire, GROUND], _CLAMP, Place((left, line + 1.5)))
    pull_up = beside(parts.PULL_UP, [wire, SUPPLY], _PULL_UP, Place((left + 6, line - 1.5), 180))
    series = board.add(
        parts.SERIES, [wire, pin], Place((x, _SUPPLY_RAIL), 90), Place((left + 13, line), 90)
    )
    capacitor = beside(parts.FILTER, [pin, GROUND], _FILTER, Place((left + 18, line + 1.5)))
    board.run(wire, (x, _CLAMP - 0.375), (x, _CLAMP), (x, _PULL_UP), series.pad_at(1))
    board.run(pin, series.pad_at(2), (x, _FILTER), (x, _EXIT))
    board.run(SUPPLY, pull_up, (pull_up[0], _SUPPLY_RAIL))
    near, far = (clamp[0], _GROUND_RAIL), (clamp[0], _FILTER_VIA)
    board.run(GROUND, clamp, near, width=_RAIL)
    board.run(GROUND, capacitor, (capacitor[0], far[1] + far[0] - capacitor[0]), far)
    board.run(GROUND, near, far, side=BACK, width=_RAIL)
    board.vias += [Via(GROUND, near), Via(GROUND, far)]
    board.legends.append(Legend(wire.removeprefix("TILE") if column else "R", (x + 0.5, 18.5)))


def _rails(board: Board, inputs: int) -> None:
    """The supply runs under the series resistors, and on through a fuse to the strip."""
    fuse = board.add(
        parts.FUSE, [SUPPLY, "STRIP_3V3"], Place((62.98, 12.8), 270), Place((52, 75.5))
    )
    board.add(parts.CLAMP, ["STRIP_3V3", GROUND], Place((62.28, 9.355), 180), Place((58, 78.5)))
    board.add(parts.RESERVOIR, [SUPPLY, GROUND], Place((24.88, 8.085)), Place((66, 76)))
    taps = [(_input_x(column) + 1.02, _SUPPLY_RAIL) for column in range(inputs)]
    corner = (62.345, _SUPPLY_RAIL), (62.98, _SUPPLY_RAIL - 0.635)
    board.run(SUPPLY, (_FIRST_INPUT - 1.27, _SUPPLY_RAIL), *taps, *corner, fuse.pad_at(1),
              width=_RAIL)  # fmt: skip
    for ends in pairwise(via.at for via in board.vias if via.at[1] == _GROUND_RAIL):
        board.run(GROUND, *ends, side=BACK, width=_RAIL)
    board.notes += [
        ((76, 9), "Inputs: a shut tile, or the pressed button, pulls its wire to ground"),
        ((48, 69), "Supply: 3.3 V only, fused for the strip"),
    ]


def _clock(board: Board) -> None:
    x, y = at = HAT.block("coin cell").at
    nets = ["", SUPPLY, "", "", GROUND, "CELL", f"GPIO{_SDA}", f"GPIO{_SCL}"]
    board.add(parts.CLOCK, nets, Place(at), Place((24, 77)))
    board.add(parts.FILTER, [SUPPLY, GROUND], Place((x - 5.08, y + 0.15), 270), Place((10, 77)))
    board.add(parts.CELL_CLIP, ["CELL", GROUND], Place(at, 90, BACK), Place((35, 81.5)))
    # The cell's rim is positive, so nothing may run under it, or under the way that it slides in.
    way_in = shapely.box(0, y - 6.4, x, y + 6.4)
    board.bare.append(((BACK,), shapely.union(disc(at, 14), way_in)))
    board.vias += [Via(GROUND, (x + 2.54, y - 3.175)), Via(GROUND, (x - 2.54, y - 3.175))]
    board.notes.append(((8, 69), "Clock: the Pi has the bus's pull-ups"))


def _buzzer(board: Board, pin: str, on_high: bool) -> None:
    """An NPN transistor switches its low side, or a PNP its high side."""
    rest = GROUND if on_high else SUPPLY
    ends = [SUPPLY, "BUZZER"] if on_high else ["BUZZER", GROUND]
    board.add(parts.QUIETENER, [pin, rest], Place((15.865, 22.055), 180), Place((15, 103.5)))
    board.add(parts.SERIES, [pin, "BASE"], Place((13.45, 13.355), 270), Place((22, 102), 90))
    transistor = parts.NPN if on_high else parts.PNP
    board.add(transistor, ["BASE", rest, "BUZZER"], Place((12.815, 9.04)), Place((30, 102)))
    row = 98.5 if on_high else 101.5
    board.add(parts.DIODE, ends, Place((21.07, 8.085), 180), Place((39, row)))
    board.add(parts.BUZZER, ends, Place(HAT.block("buzzer").at, 180), Place((47, row)))
    board.notes.append(((8, 91), "Buzzer: the resistor at the pin keeps it quiet at power-on"))


def _sockets(board: Board, build: Build) -> Point:
    """Returns the place of the header's pin 1. The 5 V pins join nothing."""
    supplies = {"3.3 V": SUPPLY, "ground": GROUND, "5 V": ""}

    def net(header: int) -> str:
        return supplies[SUPPLY_PINS[header]] if header in SUPPLY_PINS else pin_name(header)

    order = ("VCC", "GND", "DIN", "CLK", "CS", "DC", "SDA", "SCL", "RST")
    leads = sorted(build.panel, key=lambda lead: order.index(lead.mark))
    panel = [net(lead.header) for lead in leads]
    used = {*panel, *(net for part in board.parts for net in part.nets.values())}
    nets = [net(header) if net(header) in used else "" for header in range(1, 41)]
    header = board.add(
        parts.PI_SOCKET, nets, Place(HAT.block("header").at, 270, BACK), Place((22, 36))
    )
    board.add(
        parts.RIBBON_SOCKET, [*RIBBON[:-1], "STRIP_3V3"],
        Place(HAT.block("strip socket").at, 90), Place((54, 23)),
    )  # fmt: skip
    socket = parts.panel_socket([lead.mark for lead in leads])
    board.add(socket, panel, Place(HAT.block("panel socket").at), Place((56, 43)))
    button = Place(HAT.block("button socket").at)
    board.add(parts.BUTTON_SOCKET, ["ROLL", GROUND], button, Place((56, 58)))
    board.notes.append(((8, 9), "Sockets: the Pi's 5 V pins join nothing"))
    return header.pad_at(1)


def _legends(board: Board, build: Build) -> None:
    panel = next(part for part in board.parts if part.kind.value == "Panel")
    marks = " ".join(pin.name for pin in panel.kind.symbol.pins)
    back = {  # at heights that miss the rows of vias
        20.7: "CR1220 only, + away from the board",
        18.3: "Keep the cell from children",
        14.0: f"PANEL from 1: {marks}",
        9.2: "STRIP 1-12: tiles, 13: GND, 14: 3V3",
    }
    board.legends += [
        Legend(f"{board.title}, {build.settings.panel.bus.upper()} panel", (44, 21.8), height=1.4),
        Legend("PANEL", (17.3, 6.9)),
        Legend("1", (panel.pad_at(1)[0] + 0.7, 6.6), height=0.9),
        Legend("ROLL", (29.4, 7.4)),
        Legend("STRIP", (61.4, 7.5)),
        Legend("1", (35.6, 3.64)),
        *(Legend(words, (44, y), BACK) for y, words in back.items()),
    ]
