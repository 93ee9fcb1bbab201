"""What the coach says. Plain values, so that the box can hold them without the tables."""

from typing import Literal

from shutbox.frozen import frozen
from shutbox.rules import Faces, Tiles

Goal = Literal["score", "shut", "win"]


@frozen
class Advice:
    """The best play now. With a roll waiting, all but `move` are about the roll after it."""

    goal: Goal  # the one that was solved
    exact: bool  # false where winning is out of reach and `goal` is the nearest that is not
    move: Tiles | None  # None when no roll waits
    dice: int | None  # None when the move leaves no tile open
    survive: float  # the chance that the next roll has a move, whoever rolls it; 1 if none is due
    shut: float | None  # the chance to shut the box, playing for that; only in own rows
    win: float | None  # the chance to win the match, where it is known exactly


@frozen
class Judged:
    """One roll of a reviewed turn, in points. A cost is never below zero.

    Luck is what the roll added to the expected score: good only where high scores win.
    """

    open: Tiles
    faces: Faces
    move: Tiles
    best_move: Tiles
    best_dice: int
    luck: float
    dice_cost: float  # of the number of dice chosen
    move_cost: float

    @property
    def cost(self) -> float:
        return self.dice_cost + self.move_cost


@frozen
class Review:
    """A turn in an own row, or a seat's match at a shared one: par + luck + cost is the score.

    Where high scores win, good luck is above zero and the cost is never above it.
    """

    score: int
    par: float  # what best play averages
    luck: float  # what the dice added or took off
    cost: float  # what the choices added or took off
    plays: tuple[Judged, ...]

    @property
    def worst(self) -> Judged | None:
        """The play whose choices cost most, if any cost anything."""
        play = max(self.plays, key=lambda play: play.cost, default=None)
        return play if play and play.cost > 1e-9 else None

    def in_tenths(self) -> tuple[int, int, int]:
        """Par, luck and cost, rounded so that they still add up to the score."""
        par, cost = round(self.par * 10), round(self.cost * 10)
        return par, self.score * 10 - par - cost, cost
