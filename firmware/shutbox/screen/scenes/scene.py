"""What is to be said, whatever the language and the size of the letters."""

from typing import Literal, NamedTuple

from shutbox.frozen import frozen
from shutbox.rules import Numerals
from shutbox.text.facts import Said, Say, Side, Verdict, say

# "lift" and "lower" are misplaced tiles, named for the cure. "dead" is a tile played without.
# To the side that opens tiles in the long game, its own are "to-open" and the others "opened".
Mark = Literal["open", "flipped", "shut", "lift", "lower", "dead", "to-open", "opened"]


def figures(text: str) -> Say:
    """Numbers with decimal points, which a language may write as commas."""
    return say("figures", text=text)


class Tile(NamedTuple):  # a tuple, as a row of them is compared and hashed at every flip
    number: int
    mark: Mark
    hinted: bool = False
    taken_by: int | None = None  # the seat that holds this cat


@frozen
class Row:
    tiles: tuple[Tile, ...]
    numerals: Numerals = "arabic"
    cats: bool = False


@frozen
class Dice:
    faces: tuple[int, ...]  # none when the players throw their own
    numerals: Numerals = "arabic"  # arabic dice have pips
    tumble: int | None = None  # the frame, from 0, while they roll; the faces stay hidden


@frozen
class Entry:
    """A line of a list."""

    label: Said
    value: Said = ""
    tile: int | None = None  # the tile that picks it
    selected: bool = False


@frozen
class Page:
    """One subject. A layout may need several screens for a list or for prose."""

    kind: Literal[
        "title", "table", "notice", "celebration", "standings", "list", "prose", "faces", "link",
        "test-frame", "test-lit", "test-checks",
    ]  # fmt: skip
    heading: Said = ""
    corner: Said = ""  # the open total, or what a list's figures are
    prompt: Said = ""  # what to do next. With none, the layout says how to turn pages
    headline: Said = ""  # the main news; at the table, the figure's caption
    figure: Verdict | int | None = None
    lines: tuple[Said, ...] = ()  # notes, or paragraphs
    row: Row | None = None
    dice: Dice | None = None
    moving_since: float | None = None  # while the dice tumble or the fireworks burst
    sides: tuple[Side, ...] = ()
    entries: tuple[Entry, ...] = ()
    most_screens: int | None = None  # the rest is left out
    counts: tuple[int, ...] = ()  # of each face
    modules: tuple[str, ...] = ()  # of a QR code


@frozen
class Scene:
    pages: tuple[Page, ...]
    turned: int = 0  # how many screens on from the first; after the last they begin again
    alerts: tuple[Say, ...] = ()  # faults, which take turns at the top
    heading_matters: bool = False  # so it takes a turn too, if the alerts leave it no room
    message: Say | None = None  # in place of the prompt
    letting_go: Say | None = None  # the button is down, and this is what letting go will do
