"""The solver's work, done in short slices between the things that matter more."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from shutbox.box import events
from shutbox.box.effects import Solve
from shutbox.rules import Match

if TYPE_CHECKING:
    from shutbox.solver import Coach, Review, Work

    _Solving = Work[events.Event | None]

_MOST_WAITING = 8


class SolverRunner:
    def __init__(
        self, coach: Coach | None, think_for: float | None, post: Callable[[events.Event], None]
    ) -> None:
        self._given_coach = coach
        self._think_for = think_for
        self._post = post
        self._awaited: _Solving | None = None  # a hint or the box's move: a player is waiting
        self._later: list[_Solving] = []  # reviews and costs
        self._ahead: _Solving | None = None  # tables that nobody has asked for yet

    @cached_property
    def _coach(self) -> Coach:
        from shutbox.solver import Coach  # in the first slice of work, and not at the start

        return self._given_coach or Coach()

    @property
    def has_work(self) -> bool:
        return bool(self._awaited or self._later or self._ahead)

    def ask(self, asked: Solve) -> None:
        if asked.question in ("hint", "opponent"):
            self._awaited = self._answer(asked)
        else:
            self._later = [*self._later[-_MOST_WAITING:], self._answer(asked)]
        while self._think_for is None and self.has_work:
            self._step()

    def look_ahead(self, match: Match) -> None:
        """Build the tables that a hint would need, so that it comes at once."""
        if self._think_for is not None:
            self._ahead = self._prepare(match)

    def think(self) -> None:
        until = perf_counter() + (self._think_for or 0)
        while self.has_work and perf_counter() < until:
            self._step()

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

    def _prepare(self, match: Match) -> _Solving:
        yield from self._coach.prepare(match)
        return None

    def _answer(self, asked: Solve) -> _Solving:
        coach, match = self._coach, asked.match
        if asked.question == "hint":
            return events.Advised(asked, (yield from coach.advise(match)))
        if asked.question == "opponent":
            return events.Advised(asked, (yield from coach.opponent(match)))
        if asked.question == "costs":
            return events.Costed(asked, (yield from coach.costs(match)))
        return events.Reviewed(asked, (yield from self._reviews(match)))

    def _reviews(self, match: Match) -> Work[tuple[tuple[int, Review], ...]]:
        """Every person's match at a shared row; otherwise the last turn that a person played."""
        box = match.rules.box_seat
        if match.rules.kind.reviewed == "match":
            reviews = yield from self._coach.review_shared(match)
            return tuple((seat, each) for seat, each in enumerate(reviews, 1) if seat != box)
        turn = next((turn for turn in reversed(match.progress.turns) if turn.seat != box), None)
        review = turn and (yield from self._coach.review(match.progress.rules, turn))
        return ((turn.seat, review),) if turn and review else ()
