"""Whether a tile stays where it is put, and whether its sensor reads it correctly."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Any

import magpylib
import numpy as np
from scipy.spatial.transform import Rotation

from hw.board.shapes import SENSOR, SENSOR_DEPTH, SENSOR_DEPTH_ERROR
from hw.box import strip, tiles
from hw.box.dimensions import FACE_OFFSET, MAGNET_AT, OPEN_ANGLE, SIDE_PLAY, VENEER, Dimensions

MARGIN = 0.1  # kept beyond each of the sensor's limits, with every tolerance at its worst
OPERATES, RELEASES = SENSOR.operates * (1 + MARGIN), SENSOR.releases * (1 - MARGIN)  # mT
WEAKEST, STRONGEST = 1.28, 1.48  # remanence in tesla, from a poor N42 to a good N52
EARTH = 0.065  # mT, at most
_GRAMS_PER_MM3 = {"plywood": 0.5e-3, "veneer": 0.5e-3, "magnet": 7.5e-3, "steel": 7.5e-3}
_MM = 1e-3


@dataclass(frozen=True)
class Tolerances:
    """In millimetres, either way."""

    sheet: float = 0.15  # from the thickness that was measured
    veneer: float = 0.1
    kerf: float = 0.06  # from the kerf that was measured
    magnet: float = 0.1  # in each of its sizes
    board: float = 0.3  # the strip's edge, and a sensor's place on it
    sensor: float = SENSOR_DEPTH_ERROR
    lift: float = 0.3  # varnish, warp or a proud screw, between the tile and the deck

    @property
    def across(self) -> float:
        """How far a magnet may lie to one side of its sensor."""
        return SIDE_PLAY + self.sheet + self._loose

    @property
    def along(self) -> float:
        return tiles.RUNNING_FIT + 2 * self.kerf + self._loose

    @property
    def _loose(self) -> float:
        """The magnet in its pocket and the strip in its window, both cut with the wrong kerf."""
        return (tiles.MAGNET_FIT + self.magnet) / 2 + strip.PLAY + self.board + 2 * self.kerf


TOLERANCES = Tolerances()


@dataclass(frozen=True)
class Fields:
    """At the worst-placed sensor, in mT, with every other tile shut."""

    shut: float  # the least, from its own tile shut
    open: float  # the most, with its own tile open


def _field(d: Dimensions, angle: float, size: tuple[float, float], sunk: float, points: Any) -> Any:
    """The size of tile 1's upright field, in mT for each tesla of its magnet."""
    turn = Rotation.from_euler("x", -angle, degrees=True)
    arm = turn.apply([0, -MAGNET_AT, sunk + size[1] / 2 - FACE_OFFSET])
    magnets: Any = magpylib.magnet  # its classes are not typed
    magnet = magnets.Cylinder(
        polarization=(0, 0, 1),
        dimension=np.array(size) * _MM,
        position=(np.array([0, d.axle_y, d.axle_z]) + arm) * _MM,
        orientation=turn,
    )
    return np.abs(magnet.getB(points * _MM, squeeze=False)[0, 0, 0, ..., 2]) * 1e3


def fields(d: Dimensions, off: Tolerances = TOLERANCES) -> Fields:
    """Sizes are added or taken away, so each magnet may be either way up.

    A magnet's own size and depth are at their worst for its sensor, and its neighbours' for theirs.
    """
    across, thick = d.magnet
    small, large = ((across + way * off.magnet, thick + way * off.magnet) for way in (-1, 1))
    nearest = VENEER - off.veneer
    deepest = VENEER + off.veneer + max(0, d.thickness + off.sheet - small[1]) + off.lift
    errors = product(
        (-off.across, 0, off.across),
        (-off.along, 0, off.along),
        (-off.veneer - off.sensor, off.veneer + off.sensor),
    )
    own = np.array(list(errors)) + np.array([0, d.sensor_y, d.skin_under - SENSOR_DEPTH])
    # A neighbour has its own play, so each counts from the worst of all those places.
    others = np.array([own + np.array([n * d.pitch, 0, 0]) for n in d.numbers])
    each = np.max(
        [_field(d, d.shut_angle, large, sunk, others) for sunk in (nearest, deepest)], (0, 2)
    )
    beside = max(each[: tile - 1].sum() + each[: d.tiles - tile].sum() for tile in d.numbers)
    stray = STRONGEST * beside + EARTH
    return Fields(
        float(WEAKEST * _field(d, d.shut_angle, small, deepest, own).min() - stray),
        float(STRONGEST * _field(d, OPEN_ANGLE, large, nearest, own).max() + stray),
    )


@dataclass(frozen=True)
class Rests:
    """Turning moments about the axle, in mN mm."""

    grams: float
    shut: float  # its weight, holding it down
    open: float  # its weight, holding it against the back wall
    magnets: float  # the most that its two neighbours' magnets could add
    tilt: float  # degrees that the box can tip forward before an open tile falls


def rests(d: Dimensions) -> Rests:
    grams = along = below = 0.0
    for part in tiles.tile(d, 1):
        mass = part.outline.area * part.thickness * _GRAMS_PER_MM3[part.material]
        centre = part.outline.centroid
        y, z = (
            (centre.x, centre.y)
            if part.plane == "yz"
            else (centre.y, part.start + part.thickness / 2)
        )
        grams += mass
        along += mass * (d.axle_y - y)
        below += mass * (d.axle_z - z)
    moment, lag = 9.81 * math.hypot(along, below), math.degrees(math.atan2(below, along))
    tilt = OPEN_ANGLE - lag - 90
    # Two dipoles, side by side. Only the part of their force along the swing turns the tile.
    volume = math.pi * d.magnet[0] ** 2 / 4 * d.magnet[1] * _MM**3
    dipole = STRONGEST * volume / (4e-7 * math.pi)
    cos = np.linspace(0, 1, 101)  # of the angle between their axes and the line that joins them
    share = float(np.max(cos * (3 - 5 * cos**2) * (1 - cos**2) ** 2))
    newtons = share * 3e-7 * dipole**2 / (d.pitch * _MM) ** 4
    return Rests(
        grams,
        moment * math.cos(math.radians(d.shut_angle - lag)),
        moment * math.sin(math.radians(tilt)),
        2 * newtons * 1e3 * MAGNET_AT,
        tilt,
    )
