"""What stands on the hatch: a Pi and its hat, and the cables from there to the deck."""

from dataclasses import dataclass, replace
from itertools import pairwise, product

import shapely
from shapely import box

from hw.board import shapes
from hw.box import console, strip
from hw.box.dimensions import Dimensions
from hw.box.part import Part, Step, centred, discs, polygon
from hw.draw.path import Point

PI_HOLE = 2.75
DOWN = (0, 0, -115)
SLACK = 60.0  # of each cable, to lower the hatch and reach the plugs
_SPACER, _PCB = 5.0, 1.5
_HAT_TO_SOCKET = 110.0  # across, between the ribbon's two ends

# A part of a Pi: its name, its corner and size, its height, and what it is drawn as.
Fitting = tuple[str, tuple[float, float, float, float], float, str]


@dataclass(frozen=True)
class Pi:
    """Measured from the corner between its card and its HDMI socket."""

    name: str
    size: Point
    setback: float  # so that the hat is in the same place on either kind
    fittings: tuple[Fitting, ...]

    @property
    def holes(self) -> list[Point]:
        return list(product((3.5, 61.5), (3.5, self.size[1] - 3.5)))

    def corner(self, d: Dimensions) -> Point:
        x, y = pi_corner(d)
        return x, y + self.setback

    def mounts(self, d: Dimensions) -> list[Point]:
        x, y = self.corner(d)
        return [(x + a, y + b) for a, b in self.holes]


ZERO = Pi(
    "Pi Zero", (65, 30), shapes.HAT_ON_LARGE_PI[1],
    (
        ("processor", (20, 7, 15, 15), 1.5, "black"),
        ("card", (-2, 11.5, 15, 11), 1.5, "red"),
        ("power plug", (48.5, -24, 11, 24), 5, "black"),
    ),
)  # fmt: skip
LARGE = Pi(
    "Pi 2, 3, 4 or 5", (85, 56), 0,
    (
        ("processor", (22, 25, 15, 15), 2.4, "steel"),
        *(("USB socket", (68, 2 + 18 * row, 19.5, 15), 16, "steel") for row in range(3)),
        ("card", (-4, 22, 4, 12), 1.5, "red"),
        ("power plug", (5, -32, 12.5, 32), 5, "black"),
    ),
)  # fmt: skip


def pi_corner(d: Dimensions) -> Point:
    """The large Pi's. It lies between the deck's window and its slots, so nothing drips on it."""
    socket = shapes.strip(d).block("socket").at[0]
    x = socket - _HAT_TO_SOCKET - shapes.HAT.block("strip socket").at[0]
    return max(x, d.thickness + 42), d.bay_front + 47


def power_x(d: Dimensions) -> float:
    return pi_corner(d)[0] + LARGE.size[0] + 10


def power_route(d: Dimensions, pi: Pi = ZERO) -> list[Point]:
    (x, y), (left, front, across, _) = pi.corner(d), pi.fittings[-1][1]
    plug, turn = x + left + across / 2, y + front - 9
    return [(plug, y + front), (plug, turn), (power_x(d), turn), (power_x(d), d.depth + 12)]


def _inside(name: str, outline: object, z: float, tall: float, step: Step, material: str) -> Part:
    way = DOWN if step == Step.HATCH else (0, 0, 0)
    return Part(name, "xy", outline, z, tall, step, way, material, held="closed bay")


def _hat_level(d: Dimensions) -> float:
    return d.hatch_top + _SPACER + _PCB + shapes.HAT_LIFT


def computer(d: Dimensions, pi: Pi = ZERO) -> list[Part]:
    """The Pi on its spacers, the hat on the Pi, and the power lead."""
    (x, y), top, step = pi.corner(d), d.hatch_top + _SPACER + _PCB, Step.HATCH
    middle = (x + pi.size[0] / 2, y + pi.size[1] / 2)
    parts = [_inside("Pi", centred(*middle, *pi.size, 3), top - _PCB, _PCB, step, "green")]
    parts[0].cut(*discs(pi.mounts(d), PI_HOLE))
    for name, (a, b, across, deep), tall, material in pi.fittings:
        outline = box(x + a, y + b, x + a + across, y + b + deep)
        parts.append(_inside(name, outline, top, tall, step, material))
    hat_top = _hat_level(d) + shapes.HAT.thickness
    for at in pi.mounts(d):
        stack = [
            ("spacer's nut", d.hatch_top - d.thickness - 2, 2, "nut, M2.5"),
            ("spacer", d.hatch_top, _SPACER, f"spacer, M2.5 x {_SPACER:g}, male to female"),
        ]
        if at in ZERO.mounts(d):
            stack += [
                (
                    "hat spacer",
                    top,
                    shapes.HAT_LIFT,
                    f"spacer, M2.5 x {shapes.HAT_LIFT:g}, male to female",
                ),
                ("hat screw", hat_top, 2, "pan-head screw, M2.5 x 5"),
            ]
        for name, z, tall, buy in stack:
            metal = _inside(name, polygon(*at, 4.7, 6), z, tall, step, "brass")
            parts.append(replace(metal, held="thread", buy=buy))
    parts += strip.board("hat", shapes.HAT, (*ZERO.corner(d), _hat_level(d)), step, DOWN)
    lead = shapely.LineString(power_route(d, pi)).buffer(2, cap_style="flat", quad_segs=2)
    return [
        *parts,
        replace(_inside("power lead", lead, d.hatch_top, 4, step, "black"), held="nothing"),
    ]


@dataclass(frozen=True)
class Run:
    """A cable's way: level from its plug on the hat, then straight up to its far end."""

    name: str
    cable: shapes.Cable
    route: list[Point]
    level: float
    rises_to: float
    material: str

    @property
    def length(self) -> float:
        """With the plugs at its ends, and a width for each fold."""
        level = sum(abs(b[0] - a[0]) + abs(b[1] - a[1]) for a, b in pairwise(self.route))
        folds = (len(self.route) - 2) * self.cable.section[0]
        return level + self.rises_to - self.level + folds + 20


def runs(d: Dimensions) -> list[Run]:
    """Each at a height of its own, so that they may cross."""
    (x, y), cables = ZERO.corner(d), {cable.socket: cable for cable in shapes.CABLES}

    def run(
        name: str, lane: float, end: Point, level: float, top: float | None, material: str
    ) -> Run:
        socket = shapes.HAT.block(f"{name} socket")
        start, z = (x + socket.at[0], y + socket.at[1] - socket.size[1] / 2), d.hatch_top + level
        route = [start, (start[0], lane), (end[0], lane), end]
        cable = cables[socket.name]
        return Run(f"{name}'s cable", cable, route, z, top or z + cable.section[1], material)

    far = shapes.strip(d).block("socket")
    screen = (d.screen_at[0], d.screen_at[1] + d.module.room[1] / 2 - 2)
    button = (d.button_at[0], d.button_at[1] - 1)
    return [
        run(
            "strip", d.bay_front + 62, (far.at[0], far.at[1] - far.size[1] / 2), 37, None, "ribbon"
        ),
        run("panel", d.bay_front + 58, screen, 27, d.deck_under - console.MODULE, "blue"),
        run("button", d.button_at[1] + 4, button, 21, d.deck_top - console.BUTTON_BODY, "red"),
    ]


def cables(d: Dimensions) -> list[Part]:
    parts = []
    for run in runs(d):
        wide, thick = run.cable.section
        band = shapely.LineString(run.route).buffer(wide / 2, cap_style="flat", join_style="mitre")
        parts.append(_inside(run.name, band, run.level, thick, Step.CABLES, run.material))
        if (rise := run.rises_to - run.level - thick) > 1e-6:
            end = centred(run.route[-1][0], run.route[-1][1] + thick / 2, wide, thick)
            parts.append(_inside(run.name, end, run.level + thick, rise, Step.CABLES, run.material))
    return parts
