"""A screen's words, once a layout has fitted them. `draw` turns a view into pixels."""

from typing import Literal, NamedTuple, TypedDict

from shutbox.frozen import frozen
from shutbox.screen.fonts import Face
from shutbox.screen.scenes.scene import Dice, Row


class Edges(TypedDict):
    heading: str
    corner: str
    prompt: str


@frozen(kw_only=True)
class View:
    """Every screen has a top line and, at the bottom, what to do next."""

    heading: str = ""
    alert: str = ""  # a fault, after the heading; it must stand out
    corner: str = ""  # top right: the open total, or a page number
    prompt: str
    pressed: bool = False  # the button is down, and the prompt says what letting go will do

    def body(self) -> tuple[str, ...]:
        return ()

    @property
    def text(self) -> tuple[str, ...]:
        """The words on the screen, a line each."""
        lines = (self.heading, self.alert, self.corner, *self.body(), self.prompt)
        return tuple(line for line in lines if line)


@frozen(kw_only=True)
class Title(View):
    name: str = ""  # what the logo says. With cats in the row, it is theirs
    line: str = ""  # under the logo: who is playing
    row: Row

    def body(self) -> tuple[str, ...]:
        return (self.name, self.line)


@frozen(kw_only=True)
class Table(View):
    """The dice, a large figure under a small caption, and the row."""

    dice: Dice  # no faces when the players throw their own
    caption: str = ""  # "Need", "Too much", "Excellent"
    figure: str = ""  # digits, or one of "✓", "✗" and "?"
    notes: tuple[str, ...] = ()  # up to four short lines, in place of the caption and figure
    row: Row

    def body(self) -> tuple[str, ...]:
        return self.notes or (f"{self.caption} {self.figure}".strip(),)


@frozen(kw_only=True)
class Notice(View):
    """A headline in large letters, with up to two lines under it (four with no row)."""

    headline: str
    lines: tuple[str, ...] = ()
    row: Row | None = None

    def body(self) -> tuple[str, ...]:
        return (self.headline, *self.lines)


@frozen(kw_only=True)
class Celebration(View):
    headline: str
    line: str
    frame: int | None  # from 0 while it moves; None at rest
    row: Row

    def body(self) -> tuple[str, ...]:
        return (self.headline, self.line)


SIGNS = {"": "", "next": "▶", "winner": "♛", "out": "✗"}


@frozen
class Place:
    name: str
    score: int | None  # None before the first turn, as 0 would read as a shut box
    wins: int = 0  # this evening
    mark: Literal["", "next", "winner", "out"] = ""
    handicap: str = ""
    role: str = ""  # in place of a score
    ranks: bool = True
    text: str = ""  # all of it, in words

    @property
    def points(self) -> str:
        """In brackets if they don't count for the boards."""
        points = self.role or ("-" if self.score is None else str(self.score))
        return points if self.ranks else f"({points})"


@frozen(kw_only=True)
class Standings(View):
    """Two to eight places, beside the last dice where there is room."""

    places: tuple[Place, ...]
    dice: Dice
    row: Row

    def body(self) -> tuple[str, ...]:
        return tuple(place.text for place in self.places)


@frozen
class Line:
    label: str
    value: str = ""  # set flush right
    tile: int | None = None  # the tile that picks this line
    selected: bool = False


@frozen(kw_only=True)
class Listing(View):
    """Up to six lines (four above a row): a menu, a page of help, a leaderboard."""

    lines: tuple[Line, ...]
    row: Row | None = None

    def body(self) -> tuple[str, ...]:
        return tuple(
            " ".join(
                word
                for word in (">" * line.selected, str(line.tile or ""), line.label, line.value)
                if word
            )
            for line in self.lines
        )


@frozen(kw_only=True)
class FaceCounts(View):
    """How often each face has come up, beside what fair dice would give."""

    counts: tuple[int, ...]

    def body(self) -> tuple[str, ...]:
        return tuple(f"{face}: {count}" for face, count in enumerate(self.counts, 1))


@frozen(kw_only=True)
class Link(View):
    """A QR code at full height, with the words beside it."""

    modules: tuple[str, ...]  # a row each, "1" for dark; 29 a side at most, and no quiet zone
    lines: tuple[str, ...]

    def body(self) -> tuple[str, ...]:
        return self.lines


@frozen(kw_only=True)
class PanelTest(View):
    pattern: Literal["frame", "lit", "checks"]  # "frame" has words and marks all four edges
    line: str = ""

    def body(self) -> tuple[str, ...]:
        return (self.line,)


class Strip(NamedTuple):
    """One of large print's four lines."""

    text: str
    value: str = ""  # set flush right
    face: Face = "large"
    centred: bool = False
    lit: bool = False  # dark on lit
    ruled: bool = False  # parted from the line above


@frozen(kw_only=True)
class LargePrint(View):
    """Only the strips are drawn. The other words say the same without the breaks and turns."""

    strips: tuple[Strip, ...]
    lines: tuple[Line, ...] = ()
    dice: Dice | None = None
    dice_lines: int = 0  # how many strips stand beside the dice; with none, they are under one
    figure: str = ""
    modules: tuple[str, ...] = ()  # of a QR code, with the strips beside it
    celebrating: bool = False
    frame: int | None = None  # of the fireworks
    pattern: Literal["", "frame"] = ""

    def body(self) -> tuple[str, ...]:
        return Listing(lines=self.lines, prompt="").body()
