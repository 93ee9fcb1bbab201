"""The entries of a match's log."""

from bisect import bisect_left

from shutbox.frozen import frozen
from shutbox.rules.tiles import Faces, Tiles


@frozen
class Roll:
    """A roll of the box's dice."""

    faces: Faces


@frozen
class Move:
    tiles: Tiles  # none: a player with own dice had no move


@frozen
class Seen:
    """A whole turn with wooden dice: every tile that it flipped."""

    tiles: Tiles


@frozen
class Starts:
    """Who won a roll-off that the players threw themselves."""

    seat: int


@frozen
class Comeback:
    """Whether a comeback that the player threw made its total."""

    made: bool


@frozen
class Drop:
    """A tile whose switch is dead leaves the game."""

    tile: int


@frozen
class Abandon:
    """The players have walked away, and the match ends as it stands."""


Entry = Roll | Move | Seen | Starts | Comeback | Drop | Abandon
Log = tuple[Entry, ...]


def shared_length(one: Log, other: Log) -> int:
    """How many entries two logs begin with alike. Slices compare far quicker than a loop does."""
    shorter = min(len(one), len(other))
    if one is other or one[:shorter] == other[:shorter]:
        return shorter
    return bisect_left(range(shorter), True, key=lambda n: one[: n + 1] != other[: n + 1])


def same_log(one: Log, other: Log) -> bool:
    """`==` would go through every entry first."""
    return one is other or (len(one) == len(other) and one == other)


def faces_in(log: Log) -> Faces:
    return tuple(face for entry in log if isinstance(entry, Roll) for face in entry.faces)
