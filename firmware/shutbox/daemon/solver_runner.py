"""The solver's work, done in short slices between the things that matter more."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from time import perf_counter
from typing import TYPE_CHECKING

from shutbox.box import events, tiles
from shutbox.box.effects import Solve
from shutbox.box.intent import intent
from shutbox.box.state import State
from shutbox.rules import Match

if TYPE_CHECKING:
    from shutbox.solver import Coach, Review, Work

    _Solving = Work[events.Event | None]

TELL_PROGRESS_EVERY = 0.5
_MOST_WAITING = 8
# Each imports only those before it, so that loading them holds up no flip for long.
_MODULES = (
    "work", "layout", "turn", "lanes", "race", "teams", "shares", "duel", "tug", "tables", "plans",
    "review", "chances", "coach",
)  # fmt: skip


class SolverRunner:
    """Nothing of the solver is loaded until there is a question, or one is likely."""

    def __init__(
        self,
        coach: Coach | None,
        think_for: float | None,
        post: Callable[[events.Event], None],
        timer: Callable[[], float] = perf_counter,
    ) -> None:
        self._coach = coach
        self._think_for = think_for
        self._post = post
        self._timer = timer
        self._hint_was_asked = False
        self._awaited: _Solving | None = None  # a hint or the box's move: a player is waiting
        self._later: list[_Solving] = []  # reviews and costs
        self._ahead: _Solving | None = None  # tables that nobody has asked for yet

    @property
    def has_work(self) -> bool:
        return bool(self._awaited or self._later or self._ahead)

    def ask(self, asked: Solve) -> None:
        self._hint_was_asked |= asked.question == "hint"
        if asked.question in ("hint", "opponent"):
            work = self._answer(asked)
            self._awaited = work if self._think_for is None else self._with_progress(asked, work)
        else:
            self._later = [*self._later[-_MOST_WAITING:], self._answer(asked)]
        while self._think_for is None and self.has_work:
            self._step()

    def follow(self, before: State | None, state: State) -> None:
        """Gets the tables ready if a question is likely, so that its answer comes at once."""
        if self._think_for is not None and (before is None or _moment(before) != _moment(state)):
            self._ahead = self._prepare(state.match) if self._expects_a_question(state) else None

    def think(self) -> None:
        until = self._timer() + (self._think_for or 0)
        while self.has_work:
            self._step()
            if self._timer() >= until:
                return

    def _expects_a_question(self, state: State) -> bool:
        rules = state.match.rules
        if rules.opponent == "perfect":
            return True
        if self._hint_was_asked:
            return rules.hints and not state.ranked
        # A hint takes a hold, which gives the solver a start.
        pressed = bool(state.input.press and not state.input.press.spent and not state.menu)
        return pressed and intent(state, "hold", tiles.settled(state)).act == "hint"

    def _step(self) -> None:
        work = self._awaited or next(iter(self._later), None) or self._ahead
        assert work
        try:
            next(work)
        except StopIteration as stop:
            self._awaited = None if work is self._awaited else self._awaited
            self._later = [other for other in self._later if other is not work]
            self._ahead = None if work is self._ahead else self._ahead
            if stop.value:
                self._post(stop.value)

    def _load_coach(self) -> Work[Coach]:
        if self._coach is None:
            for module in _MODULES:
                import_module(f"shutbox.solver.{module}")
                yield None
            from shutbox.solver import Coach
            from shutbox.tablebase import Tablebase

            self._coach = self._coach or Coach(Tablebase().look_up)
        return self._coach

    def _prepare(self, match: Match) -> _Solving:
        yield from (yield from self._load_coach()).prepare(match)
        return None

    def _with_progress(self, asked: Solve, work: _Solving) -> _Solving:
        done, tell_at = 0.0, self._timer() + TELL_PROGRESS_EVERY
        while True:
            try:
                done = max(done, next(work) or 0.0)
            except StopIteration as stop:
                answer: events.Event | None = stop.value
                return answer
            if (now := self._timer()) >= tell_at:
                self._post(events.Progressed(asked, min(int(100 * done), 99)))
                tell_at = now + TELL_PROGRESS_EVERY
            yield None

    def _answer(self, asked: Solve) -> _Solving:
        coach, match = (yield from self._load_coach()), asked.match
        if asked.question == "hint":
            return events.Advised(asked, (yield from coach.advise(match)))
        if asked.question == "opponent":
            return events.Advised(asked, (yield from coach.opponent(match)))
        if asked.question == "costs":
            return events.Costed(asked, (yield from coach.costs(match)))
        return events.Reviewed(asked, (yield from _reviews(coach, match)))


def _moment(state: State) -> tuple[object, ...]:
    """All that decides which tables are wanted."""
    now = state.match.progress
    return now.rules, now.seat, now.scores, state.input.press


def _reviews(coach: Coach, match: Match) -> Work[tuple[tuple[int, Review], ...]]:
    """Every person's match at a shared row; otherwise the last turn that a person played."""
    box = match.rules.box_seat
    if match.rules.kind.reviewed == "match":
        reviews = yield from coach.review_shared(match)
        return tuple((seat, each) for seat, each in enumerate(reviews, 1) if seat != box)
    turn = next((turn for turn in reversed(match.progress.turns) if turn.seat != box), None)
    review = turn and (yield from coach.review(match.progress.rules, turn))
    return ((turn.seat, review),) if turn and review else ()
