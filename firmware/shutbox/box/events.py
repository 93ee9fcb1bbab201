"""Everything that can happen to the box. An event happens at the time of the last `Tick`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shutbox.box.debounce import Reading
from shutbox.box.effects import Solve
from shutbox.box.notices import Notice
from shutbox.faults import Fault
from shutbox.frozen import frozen
from shutbox.rules import Faces, Rules
from shutbox.rules.records import Summary
from shutbox.settings.layers import Values

if TYPE_CHECKING:
    from shutbox.solver.answers import Advice, Review


@frozen
class Tick:
    now: float


@frozen
class Sensed:
    reading: Reading
    rewired: bool = False  # the pins were reassigned, so a difference is not a movement


@frozen
class Rolled:
    faces: Faces
    fixed: bool = False  # from `--dice`
    more_fixed: bool = False


@frozen
class Saved:
    serial: int
    on_disk: bool


@frozen
class Advised:
    asked: Solve
    advice: Advice


@frozen
class Progressed:
    """A hint or the box's move is taking a while."""

    asked: Solve
    percent: int


@frozen
class Reviewed:
    asked: Solve
    reviews: tuple[tuple[int, Review], ...]  # by seat


@frozen
class Costed:
    asked: Solve
    costs: tuple[float | None, ...]


@frozen
class RecordsRead:
    summary: Summary


@frozen
class Faulted:
    source: str
    faults: tuple[Fault, ...]  # none: that part is sound again


@frozen
class Told:
    """A line for the bottom of the screen."""

    notice: Notice


@frozen
class NameSeat:
    """Names or corrects a seat of this very match, even if it is over."""

    match_id: str
    seat: int
    name: str


@frozen
class NamePlayer:
    """Names a seat of the match under way; between matches, of the next."""

    seat: int
    name: str


@frozen
class SetLineUp:
    """The people who play the next match, and so their number."""

    names: tuple[str, ...]


@frozen
class RenamePlayer:
    """The records have renamed or merged a player; or, with an empty `new`, removed one."""

    old: str
    new: str


@frozen
class ForgetResult:
    """The records no longer hold this match."""

    match_id: str


@frozen
class SetHouse:
    """Replaces the operator's `game` choices, and sets the other keys given."""

    values: Values


@frozen
class SetTable:
    """Starts a match with these `game` choices. Only a virtual box's pickers send it."""

    values: Values


@frozen
class Restored:
    """The choices that came with a backup."""

    house: Values
    table: Values


@frozen
class CodeReset:
    """The settings file has a new code, so wrong guesses at the old one no longer count."""


@frozen
class OfferLink:
    """A QR code for the web page, good until the given time."""

    modules: tuple[str, ...]
    lines: tuple[str, ...]
    until: float


@frozen
class OfferSetup:
    """Set-up by phone is to be had. While its page is open, the panel shows these."""

    modules: tuple[str, ...]  # of a QR code, or none
    lines: tuple[str, ...]


@frozen
class OfferMatch:
    """A league night's call to this table, good until the given time."""

    call: str
    names: tuple[str, ...]
    rules: Rules
    until: float


@frozen
class WithdrawOffer:
    pass


@frozen
class TryPanel:
    """The doctor drives the panel as another controller for a while."""

    driver: str
    seconds: float


Command = (
    NameSeat | NamePlayer | SetLineUp | RenamePlayer | ForgetResult | SetHouse
    | SetTable | Restored
)  # fmt: skip
Event = (
    Tick | Sensed | Rolled | Saved | Advised | Progressed | Reviewed | Costed | RecordsRead
    | Faulted | Told | CodeReset | OfferLink | OfferSetup | OfferMatch | WithdrawOffer | TryPanel
    | Command
)  # fmt: skip
