"""What a builder may choose, and every measure that follows from it, in millimetres.

x runs from the box's left outside face, y from its front, and z up from the table.
"""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from shutbox.errors import UserError
from shutbox.rules.tiles import MOST_TILES


class Unworkable(UserError):
    """These dimensions give a box that would not work."""


@dataclass(frozen=True)
class Module:
    """An OLED module. Sellers' boards differ, so it is clamped, and its holes are not used."""

    lit: tuple[float, float]
    room: tuple[float, float]  # kept clear for its board
    bar: float  # from the middle to each clamp bar, clear of the usual connectors
    driver: str  # the usual controller at this size

    @property
    def window(self) -> tuple[float, float]:
        return self.lit[0] + 3, self.lit[1] + 4


MODULES = {
    "0.96": Module((21.74, 10.86), (30, 32), 5, "ssd1306"),
    "1.3": Module((29.42, 14.7), (38, 38), 7, "sh1106"),
    "2.42": Module((55.01, 27.49), (76, 46), 14, "ssd1309"),
}

FOOT = 4.0  # the hatch stands this far clear of a wet table
BAY = 42.0  # hatch to the strip's cover: a Pi on spacers, its hat, and the hat's plugs
SILL = 13.0  # the ledges that the hatch is screwed to
TRAY_DROP = 18.0  # deck to the tray's floor
CONSOLE = 56.0  # the deck's front strip, for the screen and the button
FINGER_ROOM = 10.0  # in front of a shut tile
NARROWEST = 210.0  # inside: the lid card, and the Pi beside its cable
WIDEST_PITCH = 40
AXLE = 3.0
VENEER = 1.0  # the thin plywood of the tiles' faces and the deck's skin
DIE = 16.0

# Along a tile, from its axle.
HEEL, LUG_END, MAGNET_AT, TIP, LIP = 3.0, 14.0, 40.0, 45.0, 50.0
FACE_OFFSET = 6.0  # from the axle to the tile's face
HEEL_GAP = 0.6  # under a shut tile's heel, so that it always rests on its tip
LUG_RADIUS = 5.5
SQUEEZE = 0.1  # a magnet may be this much thicker than the core: the face bends over it
SIDE_PLAY = 0.5  # on each side of a tile
OPEN_ANGLE = 115.0

HINGE_RADIUS = 7.0  # from the lid's pivot to its underside
LID_ANGLE = 105.0


def _option(default: float | None, low: float, high: float, meaning: str) -> Any:
    usual = "4 by 3, or 5 by 2 in thin plywood" if default is None else f"{default:g}"
    told = f"{meaning}: {low:g} to {high:g} (default {usual})"
    return field(default=default, metadata={"low": low, "high": high, "help": told})


@dataclass(frozen=True)
class Dimensions:
    tiles: int = 9
    panel: str = "2.42"
    thickness: float = _option(3.0, 2.5, 6, "the plywood, as measured")
    kerf: float = _option(0.18, 0, 0.5, "the width that the laser burns away")
    pitch: float = _option(25.0, 15, WIDEST_PITCH, "from one tile to the next")
    tray: float = _option(100.0, 50, 300, "the dice tray, front to back")
    button: float = _option(16.0, 7, 30, "the button's hole")
    magnet_diameter: float | None = _option(None, 2, 8, "each tile's disc magnet")
    magnet_height: float | None = _option(None, 1, 6, "its thickness")
    sheet_width: float = _option(600.0, 200, 2500, "the sheets to cut from")
    sheet_height: float = _option(400.0, 200, 2500, "their other side")

    def __post_init__(self) -> None:
        if not 1 <= self.tiles <= MOST_TILES:
            raise Unworkable(f"--tiles {self.tiles} won't do; give 1 to {MOST_TILES}")
        if self.panel not in MODULES:
            raise Unworkable(f"no {self.panel!r} inch panel is known; give {', '.join(MODULES)}")
        for option in OPTIONS:
            value = getattr(self, option.name)
            low, high = option.metadata["low"], option.metadata["high"]
            if value is not None and not low <= value <= high:
                name = flag(option.name)
                raise Unworkable(f"{name} {value:g} won't do; give {low:g} to {high:g} mm")

    @property
    def module(self) -> Module:
        return MODULES[self.panel]

    @property
    def magnet(self) -> tuple[float, float]:
        """Across and thick. Unless it is given: 4 by 3, or 5 by 2 in a core too thin for that."""
        thick = self.thickness + SQUEEZE >= 3 and (self.magnet_diameter or 4) < 5
        height = self.magnet_height or (3.0 if thick else 2.0)
        return self.magnet_diameter or (5.0 if height <= 2 else 4.0), height

    @property
    def retrofit_magnet(self) -> tuple[float, float]:
        """A shop-bought tile may be only 3 mm thick."""
        return self.magnet_diameter or 4.0, self.magnet_height or 2.0

    @property
    def tile_thickness(self) -> float:
        return VENEER + 2 * self.thickness

    @property
    def tile_width(self) -> float:
        return self.pitch - self.thickness - 2 * SIDE_PLAY

    @property
    def inner_width(self) -> float:
        return self.tiles * self.pitch - self.thickness

    @property
    def width(self) -> float:
        return self.inner_width + 2 * self.thickness

    @property
    def bay_front(self) -> float:
        return self.tray + 2 * self.thickness

    @property
    def bay_back(self) -> float:
        """The back wall stands where its top edge stops an open tile at OPEN_ANGLE."""
        lean = math.radians(OPEN_ANGLE - 90)
        tile_back = self.tile_thickness - FACE_OFFSET
        rise = self.height - self.axle_z
        return self.axle_y + rise * math.tan(lean) + tile_back / math.cos(lean)

    @property
    def depth(self) -> float:
        return self.bay_back + self.thickness

    @property
    def hatch_top(self) -> float:
        return FOOT + self.thickness

    @property
    def deck_under(self) -> float:
        return self.hatch_top + BAY + self.thickness

    @property
    def skin_under(self) -> float:
        """A thin skin covers the deck, so the sensors are as near their magnets in any plywood."""
        return self.deck_under + self.thickness

    @property
    def deck_top(self) -> float:
        return self.skin_under + VENEER

    @property
    def height(self) -> float:
        """The closed lid's rails and their screws clear the dice and the shut tiles."""
        return self.deck_top + self.thickness + max(DIE + 3, self.tile_thickness + 8)

    @property
    def hinge(self) -> tuple[float, float]:
        """The y and z of the lid's pivot: behind the back wall, so that it clears open tiles."""
        return self.depth + HINGE_RADIUS + 1, self.height - HINGE_RADIUS

    @property
    def axle_y(self) -> float:
        return self.bay_front + CONSOLE + FINGER_ROOM + LIP

    @property
    def axle_z(self) -> float:
        return self.deck_top + FACE_OFFSET + HEEL_GAP

    @property
    def sensor_y(self) -> float:
        return self.axle_y - MAGNET_AT

    @property
    def shut_angle(self) -> float:
        """Just below level: the tip of the face is on the deck."""
        reach = math.hypot(TIP, FACE_OFFSET)
        drop = math.asin((FACE_OFFSET + HEEL_GAP) / reach) - math.asin(FACE_OFFSET / reach)
        return -math.degrees(drop)

    @property
    def screen_at(self) -> tuple[float, float]:
        return self.width / 2, self.bay_front + CONSOLE / 2

    @property
    def button_at(self) -> tuple[float, float]:
        return self.width - self.thickness - 22 - self.button / 2, self.screen_at[1]

    @property
    def numbers(self) -> range:
        return range(1, self.tiles + 1)

    def tile_x(self, tile: int) -> float:
        return self.thickness / 2 + (tile - 0.5) * self.pitch


OPTIONS = tuple(option for option in fields(Dimensions) if option.metadata)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
