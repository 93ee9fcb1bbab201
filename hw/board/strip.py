"""The sensor strip, seen from its parts' side, which faces down in the box. Tile 1 is on the left.

The socket's pins are in the tiles' order, so the tracks fan out on one side and never cross.
"""

from hw.board import catalogue as parts
from hw.board import shapes
from hw.board.catalogue import GROUND, RIBBON, SUPPLY
from hw.board.model import BACK, Board, Legend, Part, Place, Via
from hw.board.pour import pour
from hw.board.shapes import Point
from hw.box.dimensions import Dimensions, Unworkable

_SHORTEST = 41.0  # for the socket
# From the row of sensors: the supply's rail above, and the tracks' lanes below.
_RAIL, _CAPACITOR, _FIRST_LANE, _LANE = 3.9, 2.5, 3.5, 0.5
_WIDE, _CHAMFER = 0.3, 0.6


def strip(d: Dimensions) -> Board:
    shape = shapes.strip(d)
    if shape.size[0] < _SHORTEST:
        raise Unworkable(
            f"a strip for {d.tiles} tiles would be {shape.size[0]:g} mm long, and its socket "
            f"needs {_SHORTEST:g}; give more --tiles or a larger --pitch"
        )

    def seen(at: Point) -> Point:
        x, y = at[0] - shape.corner[0], shape.corner[1] + shape.size[1] - at[1]
        return round(x, 3), round(y, 3)

    title = f"shutbox strip, {d.tiles} tiles at {d.pitch:g} mm"
    size = round(shape.size[0], 3), shape.size[1]
    board = Board("strip", title, size, shape.thickness, tuple(map(seen, shape.holes)), shape.hole)
    nets = [*RIBBON[: d.tiles], *[""] * (len(RIBBON) - 2 - d.tiles), GROUND, SUPPLY]
    socket = board.add(
        parts.RIBBON_SOCKET_SMD, nets, Place(seen(shape.block("socket").at), 90), Place((19, 24))
    )
    sensors = [_sensor(board, tile, seen(at)) for tile, at in enumerate(shapes.sensors(d), 1)]
    _fan_out(board, socket, sensors)
    _ground(board, socket)
    board.notes += [
        ((8, 9), "The ribbon's wire N carries tile N"),
        ((37, 9), "Each switch pulls its wire low when its tile is shut. The hat has the pull-ups"),
    ]
    middle = (socket.place.at[0] - 13) / 2
    if middle > 25:
        board.legends += [
            Legend(title, (middle, 8), height=1.5),
            Legend("This side faces away from the tiles", (middle, 4.5), height=1.2),
        ]
    pour(board)
    return board


def _sensor(board: Board, tile: int, at: Point) -> Part:
    x, y = at
    left, line = 38 + 24 * ((tile - 1) % 3), 18 + 13 * ((tile - 1) // 3)
    nets = [SUPPLY, RIBBON[tile - 1], GROUND]
    sensor = board.add(parts.HALL, nets, Place(at), Place((left + 12, line)))
    capacitor = board.add(
        parts.FILTER, [SUPPLY, GROUND], Place((x - 0.4575, y + _CAPACITOR)), Place((left, line))
    )
    supply, via = sensor.pad_at(1), (x + 2.4, y)
    board.run(SUPPLY, supply, capacitor.pad_at(1), (supply[0], y + _RAIL), width=_WIDE)
    bend = (via[0] - 1, y + _CAPACITOR), (via[0], y + _CAPACITOR - 1)
    board.run(GROUND, capacitor.pad_at(2), *bend, via, sensor.pad_at(3), width=_WIDE)
    board.vias.append(Via(GROUND, via))
    board.legends.append(Legend(str(tile), (x, y - 4), height=2))
    return sensor


def _fan_out(board: Board, socket: Part, sensors: list[Part]) -> None:
    """The supply goes like one more tile, past the last sensor and back along its rail."""
    row = sensors[0].place.at[1]
    turn = sensors[-1].place.at[0] + 3.6
    rail = [(sensor.pad_at(1)[0], row + _RAIL) for sensor in reversed(sensors)]
    wires = [(tile, [sensor.pad_at(2)]) for tile, sensor in enumerate(sensors, 1)]
    wires.append((len(RIBBON), [(turn, row + _RAIL - 1.5), (turn - 1.5, row + _RAIL), *rail]))
    for index, (pin, end) in enumerate(wires):
        x, y = socket.pad_at(pin)
        start = [(x, y)]
        if pin % 2:  # in the far row, so it passes between two pads of the near row
            middle = socket.place.at[1]
            start += [(x, middle - 0.635), (x - 1.27, middle + 0.635)]
        x, to = start[-1][0], end[0][0]
        # Outer wires take the lanes nearest the socket.
        lanes = len(sensors) - 1 - index if to < x else index - _first_rightward(socket, wires)
        lane = row - _FIRST_LANE - _LANE * lanes
        cut = min(_CHAMFER, abs(to - x) / 2)
        step = cut if to > x else -cut
        across = (x, lane - cut), (x + step, lane), (to - step, lane), (to, lane + cut)
        board.run(socket.nets[str(pin)], *start, *across, *end)


def _first_rightward(socket: Part, wires: list[tuple[int, list[Point]]]) -> int:
    return sum(end[0][0] < socket.pad_at(pin)[0] - 1.27 * (pin % 2) for pin, end in wires)


def _ground(board: Board, socket: Part) -> None:
    """A track on the back joins every via, so that no sensor depends on the pour."""
    rail = board.vias[0].at[1] - _FIRST_LANE - 0.5
    x, y = socket.pad_at(len(RIBBON) - 1)
    taps = [(x + 1.6, y + 1), *(via.at for via in board.vias)]
    board.run(GROUND, (x, y + 1), taps[0], width=0.6)
    board.vias.append(Via(GROUND, taps[0]))
    for tap in taps:
        board.run(GROUND, tap, (tap[0], rail), side=BACK, width=0.6)
    board.run(GROUND, *sorted((tap[0], rail) for tap in taps), side=BACK, width=0.6)
