"""A board's circuit as KiCad 9's .kicad_sch, and its symbols as a library.

Neighbouring pins of one net on one line get a wire. Labels and supply symbols join the rest.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise

from hw import NOT_BUILT
from hw.board.footprints import frame
from hw.board.model import Board, Part, turned
from hw.board.notation import Bare, block, document, effects, form, identity, stroke
from hw.board.shapes import Point
from hw.board.symbols import DOWN, LEFT, RIGHT, SOURCE, SUPPLIES, UP, Symbol

LIBRARY = "shutbox"
_GRID, _TEXT = 2.54, 1.27
_NEIGHBOURS = 9  # grid steps
_ANGLES: dict[Point, int] = {LEFT: 0, DOWN: 90, RIGHT: 180, UP: 270}  # from its end to its body
# The sheet, and where on it the supplies are flagged.
_SHEETS = {"hat": ("A3", (52, 90)), "strip": ("A4", (14, 46))}


def net_name(part: Part, pin: str) -> str:
    """As KiCad names it."""
    if net := part.nets.get(pin):
        return net if net in SUPPLIES else f"/{net}"
    name = next(one.name for one in part.kind.symbol.pins if one.number == pin)
    return f"unconnected-({part.reference}-{name}-Pad{pin})"


def fields(part: Part) -> dict[str, str]:
    kind = part.kind
    return {"Reference": part.reference, "Value": kind.value, "MPN": kind.number}


def _at(head: str, point: Point, *more: float) -> Bare:
    return form(head, point[0] * _GRID, point[1] * _GRID, *more)


def _symbols(board: Board) -> list[Symbol]:
    return [*dict.fromkeys(part.kind.symbol for part in board.parts), *SUPPLIES.values(), SOURCE]


def library(board: Board) -> bytes:
    return document("kicad_symbol_lib", 20241209, *(_symbol(one, "") for one in _symbols(board)))


def _symbol(symbol: Symbol, prefix: str) -> Bare:
    plain = [form("pin_numbers", form("hide yes")), form("pin_names", form("hide yes"))]
    shapes = [(points, "none") for points in symbol.strokes]
    shapes += [(frame(*symbol.box), "background")] if symbol.box else []
    lines = (
        form("polyline", form("pts", *(_at("xy", point) for point in points)), stroke(0.2),
             form("fill", form(f"type {fill}")))
        for points, fill in shapes
    )  # fmt: skip
    pins = (
        form(f"pin {pin.kind} line", _at("at", pin.at, _ANGLES[pin.way]),
             form("length", pin.length * _GRID), form("name", pin.name, effects(_TEXT)),
             form("number", pin.number, effects(_TEXT)))
        for pin in symbol.pins
    )  # fmt: skip
    names = {"Reference": symbol.prefix, "Value": symbol.name}
    return block(
        "symbol", prefix + symbol.name,
        *[form("power")] * (symbol.prefix == "#PWR"),
        *([form("pin_names", form("offset", 0.762))] if symbol.box else plain),
        form("in_bom yes"), form("on_board yes"),
        *(form("property", *name, _at("at", (0, 0), 0), effects(_TEXT)) for name in names.items()),
        block("symbol", f"{symbol.name}_1_1", *lines, *pins),
    )  # fmt: skip


@dataclass(frozen=True, order=True)
class _End:
    """A pin on the sheet, where y runs down."""

    at: Point
    way: Point

    def out(self, steps: float) -> Point:
        return self.at[0] + self.way[0] * steps, self.at[1] + self.way[1] * steps


class _Sheet:
    def __init__(self, board: Board) -> None:
        self.board, self.supplies = board, count(1)

    def placed(
        self, symbol: Symbol, at: Point, turn: int, names: Mapping[str, str],
        shown: Mapping[str, tuple[Point, str]],
    ) -> Bare:  # fmt: skip
        def field(name: str, value: str) -> Bare:
            (x, y), justify = shown.get(name, ((0, 0), ""))
            justify = "right" if justify and turn == 180 else justify  # it turns with the symbol
            where = _at("at", (at[0] + x, at[1] + y), turn % 180)
            return form(
                "property", name, value, where, effects(_TEXT, justify, hide=name not in shown)
            )

        reference, name = names["Reference"], self.board.name
        path = form("path", f"/{identity(name)}", form("reference", reference), form("unit", 1))
        return block(
            "symbol", form("lib_id", f"{LIBRARY}:{symbol.name}"), _at("at", at, turn),
            form("unit", 1), form("in_bom yes"), form("on_board yes"),
            form("uuid", identity(name, reference)), *(field(*item) for item in names.items()),
            form("instances", form("project", name, path)),
        )  # fmt: skip

    def part(self, part: Part) -> Bare:
        symbol, drawn, kind = part.kind.symbol, part.drawn, part.kind
        shown: dict[str, tuple[Point, str]]
        if symbol.box:
            top = -symbol.box[1] / 2
            shown = {"Reference": ((0, top - 1.5), ""), "Value": ((0, top - 0.6), "")}
        elif drawn.turn % 180:
            shown = {"Reference": ((0, -1), ""), "Value": ((0, 1), "")}
        else:
            shown = {"Reference": ((1.1, -0.4), "left"), "Value": ((1.1, 0.4), "left")}
        names = fields(part) | {"Footprint": f"{LIBRARY}:{kind.footprint.name}"}
        return self.placed(symbol, drawn.at, drawn.turn, names, shown)

    def supply(self, symbol: Symbol, at: Point, way: Point) -> Bare:
        """It points the way that its wire goes, with its name beyond it."""
        natural = DOWN if symbol.name == "GND" else UP
        turn = next(t for t in (0, 90, 180, 270) if turned(natural, t) == (way[0], -way[1]))
        names = {"Reference": f"#PWR{next(self.supplies):02}", "Value": symbol.name}
        return self.placed(symbol, at, turn, names, {"Value": ((way[0] * 2.3, way[1] * 1.6), "")})

    def named(self, net: str, end: _End) -> Iterator[Bare]:
        if net in SUPPLIES:
            steps = 1 if end.way[0] else 0
            yield from _wires(end.at, end.out(steps))
            yield self.supply(SUPPLIES[net], end.out(steps), end.way)
            return
        way = end.way if end.way[0] else LEFT
        tip = _End(end.at, way).out(1.5 + len(net) // 2)
        yield from _wires(end.at, tip)
        angle, justify = (0, "left bottom") if way == LEFT else (180, "right bottom")
        yield form("label", net, _at("at", tip, angle), effects(_TEXT, justify))

    def connections(self) -> Iterator[Bare]:
        lines: dict[tuple[str, float], list[_End]] = defaultdict(list)
        for part in self.board.parts:
            for pin in part.kind.symbol.pins:
                (x, y), (a, b) = (turned(point, part.drawn.turn) for point in (pin.at, pin.way))
                end = _End((part.drawn.at[0] + x, part.drawn.at[1] - y), (a, -b))
                net = part.nets.get(pin.number)
                if not net:
                    yield form("no_connect", _at("at", end.at))
                elif net in SUPPLIES:
                    yield from self.named(net, end)
                else:
                    lines[net, end.at[1]].append(end)
        for (net, _), ends in lines.items():
            for run in _runs(sorted(ends)):
                yield from self._joined(net, run)

    def _joined(self, net: str, run: list[_End]) -> Iterator[Bare]:
        yield from _wires(*(end.at for end in run))
        free = [end for end in (run[0], run[-1]) if not end.way[0]][:1]
        if len(run) == 1:
            yield from self.named(net, run[0])
        elif free:
            yield from self.named(net, _End(free[0].at, LEFT if free[0] == run[0] else RIGHT))
        else:
            yield form("label", net, _at("at", run[0].out(0.5), 0), effects(_TEXT, "left bottom"))
        for end in run[1:-1] + free * (len(run) > 1):
            yield form("junction", _at("at", end.at))

    def sources(self, x: float, y: float) -> Iterator[Bare]:
        for index, (net, symbol) in enumerate(SUPPLIES.items()):
            at, down = (x + 8 * index, y), 1 if net == "GND" else -1
            yield self.supply(symbol, at, (0, down))
            yield self.supply(SOURCE, at, (0, -down))


def _runs(ends: list[_End]) -> list[list[_End]]:
    runs = [[ends[0]]]
    for before, end in pairwise(ends):
        if end.at[0] - before.at[0] > _NEIGHBOURS or before.way == LEFT or end.way == RIGHT:
            runs.append([])
        runs[-1].append(end)
    return runs


def _wires(*points: Point) -> Iterator[Bare]:
    for start, end in pairwise(points):
        if start != end:
            yield form("wire", form("pts", _at("xy", start), _at("xy", end)))


def schematic(board: Board) -> bytes:
    sheet, (paper, flags) = _Sheet(board), _SHEETS[board.name]
    return document(
        "kicad_sch",
        20250114,
        form("uuid", identity(board.name)),
        form("paper", paper),
        form(
            "title_block",
            form("title", board.title),
            form("rev", "1"),
            form("comment", 1, NOT_BUILT),
        ),
        block("lib_symbols", *(_symbol(one, f"{LIBRARY}:") for one in _symbols(board))),
        *(form("text", words, _at("at", at, 0), effects(2, "left")) for at, words in board.notes),
        *map(sheet.part, board.parts),
        *sheet.connections(),
        *sheet.sources(*flags),
        form("sheet_instances", form("path", "/", form("page", "1"))),
    )
