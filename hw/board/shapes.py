"""The room that the boards take, in millimetres. The layouts and the box's model both follow it."""

from dataclasses import dataclass

from hw.box.dimensions import Dimensions

Point = tuple[float, float]


@dataclass(frozen=True)
class Block:
    """A part's middle and size. It stands `height` off the board, with its plug if it takes one."""

    name: str
    at: Point
    size: Point
    height: float
    below: bool = False


@dataclass(frozen=True)
class Shape:
    corner: Point  # the least x and y
    size: Point
    thickness: float
    holes: tuple[Point, ...]
    hole: float  # their diameter
    blocks: tuple[Block, ...]

    def block(self, name: str) -> Block:
        return next(block for block in self.blocks if block.name == name)


@dataclass(frozen=True)
class Cable:
    socket: str  # the hat's block that it plugs into
    length: float
    section: Point
    part: str

    def to_buy(self, panel_ways: int) -> str:
        return f"{self.part.format(ways=panel_ways)}, {self.length:g} mm"


@dataclass(frozen=True)
class Sensor:
    number: str
    operates: float  # mT, for the least sensitive one
    releases: float  # mT, for the most sensitive one


CORNER_RADIUS = 3.0
SCREW_HEAD = 6.0  # kept free of parts and copper around each hole

# Seen from above, from the corner by a Zero's card and HDMI socket.
HAT = Shape(
    (0, 0), (65, 30), 1.6, ((3.5, 3.5), (61.5, 3.5), (3.5, 26.5), (61.5, 26.5)), 2.75,
    (
        Block("header", (32.5, 26.5), (50.8, 5.08), 8.5, below=True),
        Block("coin cell", (7.735, 15.07), (13.2, 13.2), 3.5, below=True),
        Block("strip socket", (45.2, 4.91), (25.44, 8.9), 18),
        Block("panel socket", (15.355, 3.55), (15.9, 4.5), 11),
        Block("button socket", (28.035, 3.55), (7.4, 5.75), 13),
        Block("buzzer", (21.07, 15.07), (12, 12), 9.5),
    ),
)  # fmt: skip
HAT_LIFT = 11.0  # from the top of the Pi's board to the hat's underside: the spacers' length
HAT_ON_LARGE_PI = (0.0, 26.0)  # its corner, from the Pi's. Only the header's two holes then meet

CABLES = (
    Cable("strip socket", 300, (17.8, 1), "ribbon cable, 14-way, a 2.54 mm IDC socket at each end"),
    Cable("panel socket", 200, (9, 1.3), "{ways}-way lead, JST PH plug to single jumper sockets"),
    Cable("button socket", 300, (3.2, 1.6), "lead from a 2-way JST XH plug to the button's tabs"),
)

SENSOR = Sensor("DRV5033AJQDBZR", 12.0, 1.0)
STRIP_THICKNESS = 0.8
# The strip's bare back lies against the deck, and its parts hang down. From that back to the
# Hall plate: the board, solder, and the plate's height in its package.
SENSOR_DEPTH = STRIP_THICKNESS + 0.05 + 0.65
SENSOR_DEPTH_ERROR = 0.2
_BEFORE_SENSORS, _BEHIND_SENSORS, _PAST_LAST_SENSOR = 5.5, 23.5, 5.5


def sensors(d: Dimensions) -> list[Point]:
    return [(d.tile_x(tile), d.sensor_y) for tile in d.numbers]


def strip(d: Dimensions) -> Shape:
    """In the box's own x and y. Its socket is at the end away from the Pi."""
    first, last = d.tile_x(1), d.tile_x(d.tiles)
    gaps = sorted({1, d.tiles // 2, d.tiles - 1})
    return Shape(
        (first - _PAST_LAST_SENSOR, d.sensor_y - _BEFORE_SENSORS),
        (last - first + 2 * _PAST_LAST_SENSOR, _BEFORE_SENSORS + _BEHIND_SENSORS),
        STRIP_THICKNESS,
        tuple((d.tile_x(gap) + d.pitch / 2, d.sensor_y) for gap in gaps),
        3.2,
        (
            Block("socket", (last - 20, d.sensor_y + 16.5), (25.44, 11), 19, below=True),
            *(Block("sensor", at, (3, 3), 1.2, below=True) for at in sensors(d)),
        ),
    )
