"""The entries of a match's log."""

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
