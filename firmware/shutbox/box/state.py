"""All that the box knows, as one immutable value. Each group says which modules may change it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal

from shutbox.box.debounce import Reading
from shutbox.box.effects import Effect
from shutbox.box.events import OfferLink, OfferMatch, OfferSetup
from shutbox.box.notices import Notice
from shutbox.box.saved_state import SavedState
from shutbox.faults import Fault
from shutbox.frozen import field, frozen, replace
from shutbox.rules import Match, Tiles
from shutbox.rules.records import Summary
from shutbox.settings import Config, Settings
from shutbox.settings.schema import Panel

if TYPE_CHECKING:
    from shutbox.box.menu.navigation import Place
    from shutbox.solver.answers import Advice, Review

Gesture = Literal["tap", "hold"]
Change = Callable[["State"], "State"]


@frozen
class Rolling:
    """What will be saved once the dice have answered."""

    saved: SavedState
    dice: int


@frozen
class Saving:
    """Changed by `saving`."""

    saved: SavedState  # what is on the card, and so may be shown
    id_prefix: str  # of the matches begun since this start
    ids_used: int = 0
    rolling: Rolling | None = None
    pending: SavedState | None = None  # on its way to the card
    serial: int = 0
    since: float = 0.0
    changed_at: float = 0.0  # when the match last moved on


@frozen
class Press:
    since: float
    spent: bool = False  # it has done its job, so letting go does nothing


@frozen
class Released:
    """A finished press that waits for the tiles to settle, or for a trembling hand."""

    gesture: Gesture | None  # None if it was spent
    at: float
    press: Press


@frozen
class Input:
    """Changed by `gestures` and `tiles`."""

    switches: Reading
    press: Press | None = None
    released: Released | None = None
    hurried_at: float = float("-inf")  # the last of a run of taps that began in the box's turn
    still_since: float | None = None  # the tiles; None while they must not confirm a move
    strays: frozenset[int] = frozenset()  # down for some other reason than a player's throw
    down_before_menu: frozenset[int] = frozenset()


@frozen
class Animation:
    kind: Literal["tumble", "celebration"]
    since: float
    dice: int = 0


@frozen
class Feedback:
    """What is on the screen for a while. Changed by `feedback`."""

    animation: Animation | None = None
    notice: Notice | None = None
    notice_until: float = 0.0
    link: OfferLink | None = None


@frozen
class PanelTrial:
    panel: Panel
    since: float
    until: float
    for_doctor: bool
    tries: int  # of a new box that is looking for its panel; otherwise 0


@frozen
class Operator:
    """Changed by `operator`."""

    private: bool = False  # this visit to the menu may show the operator's code, or a password
    locked_until: float = 0.0
    panel_trial: PanelTrial | None = None
    test_presses: int = 0
    shutting_down: bool = False
    setup: OfferSetup | None = None  # None while no service offers set-up by phone


@frozen
class Coaching:
    """Changed by `coaching`."""

    advice: Advice | None = None  # a hint, or the box's own play
    thinking: bool = False
    percent_done: int | None = None  # of that, once it has taken a while
    opponent_at: float | None = None  # when the box makes its next play
    reviews: tuple[tuple[int, Review], ...] | None = None  # None until they are worked out


@frozen
class Idle:
    """Changed by `idle`."""

    active_at: float
    asking: bool = False  # whether to go on with a match that was left
    attracting: bool = False
    deserted: bool = False  # nobody has played since a pause, so a new group may have sat down


@frozen
class Suspicion:
    tiles: Tiles  # a dead switch among these would explain the refusals
    refusals: int
    offered: bool  # a hold now plays on without them, or asks which it is
    ambiguous: bool  # only the players can tell which


@frozen
class Health:
    """Changed by `health` and `dead_switch`."""

    faults: Mapping[str, tuple[Fault, ...]]  # by the part that reported them
    trial_dice: bool = False
    suspicion: Suspicion | None = None
    moved_at: Mapping[int, float] = field(default_factory=dict)  # ignored tiles that have moved
    mended: frozenset[int] = frozenset()


@frozen
class Call:
    """Changed by `calls`."""

    offer: OfferMatch
    put_off_until: float | None = None


@frozen
class State:
    now: float
    config: Config  # without the choices made at the box, which are in `saved`
    settings: Settings  # with them
    saving: Saving
    input: Input
    idle: Idle
    health: Health
    feedback: Feedback = field(default_factory=Feedback)
    operator: Operator = field(default_factory=Operator)
    coaching: Coaching = field(default_factory=Coaching)
    menu: tuple[Place, ...] = ()  # the open pages; changed by `menu.navigation`
    call: Call | None = None
    summary: Summary = field(default_factory=Summary)
    effects: tuple[Effect, ...] = ()  # asked for during this step; `step` hands them over

    @property
    def saved(self) -> SavedState:
        return self.saving.saved

    @property
    def latest(self) -> SavedState:
        """What a further change must build on."""
        return self.saving.pending or self.saving.saved

    @property
    def match(self) -> Match:
        return self.saving.saved.match

    @property
    def ranked(self) -> bool:
        """Whether the match in front counts come what may, and so gets no help."""
        return self.settings.operator.ranked or bool(self.latest.match.call)

    @property
    def wired(self) -> int:
        return len(self.settings.pins.tiles)


def emit(state: State, effect: Effect) -> State:
    return replace(state, effects=(*state.effects, effect))
