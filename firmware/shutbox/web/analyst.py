"""The solver on a thread of its own: each seat's chance to win, and reviews of past matches."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from aiohttp import web

from shutbox.rules import Match
from shutbox.solver import Coach, Review, Work
from shutbox.tablebase import Tablebase
from shutbox.text.page import who
from shutbox.translation import _
from shutbox.web.limits import Refusal

T = TypeVar("T")

MOST_REVIEWS_WAITING = 8


class _Reviewed(NamedTuple):
    seat: int
    round: int | None  # None if the review is of the whole match
    review: Review


class Analyst:
    def __init__(self, app: web.Application) -> None:
        self._coach = Coach(Tablebase().look_up)
        self._thread = ThreadPoolExecutor(1, "analyst")
        self._waiting = 0
        app.on_cleanup.append(self._close)

    async def chances(self, match: Match) -> tuple[float, ...] | None:
        return await self._solve(lambda: self._coach.win_chances(match))

    async def review(self, match: Match) -> list[dict[str, Any]]:
        found = await self._queue(lambda: self._reviews(match))
        return [_as_json(match, *each) for each in found]

    async def form(self, matches: Sequence[Match], name: str) -> list[dict[str, float] | None]:
        """That player's luck and cost a turn in each match; None where it has no review."""

        def work() -> Work[list[dict[str, float] | None]]:
            forms = []
            for match in matches:
                seat = match.seat_of(name)
                found = (yield from self._reviews(match, seat)) if seat else []
                forms.append(_per_turn(match, found) if found else None)
            return forms

        return await self._queue(work)

    async def _queue(self, begin: Callable[[], Work[T]]) -> T:
        if self._waiting >= MOST_REVIEWS_WAITING:
            raise Refusal(503, _("other reviews are being worked out; try again in a moment"), 2)
        self._waiting += 1
        try:
            return await self._solve(begin)
        finally:
            self._waiting -= 1

    async def _solve(self, begin: Callable[[], Work[T]]) -> T:
        """Cancelling stops the thread's work too. The coach keeps a table that is half built."""
        dropped = threading.Event()

        def work() -> Any:
            steps = begin()
            try:
                while not dropped.is_set():
                    next(steps)
            except StopIteration as done:
                return done.value

        try:
            answer: T = await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            dropped.set()
        return answer

    def _reviews(self, match: Match, only: int | None = None) -> Work[list[_Reviewed]]:
        """Of every seat, or only of one."""
        by_seat = enumerate((yield from self._coach.review_shared(match)), 1)
        found = [_Reviewed(seat, None, each) for seat, each in by_seat if only in (None, seat)]
        for turn in (turn for turn in match.progress.turns if only in (None, turn.seat)):
            if review := (yield from self._coach.review(match.rules, turn)):
                found.append(_Reviewed(turn.seat, turn.round, review))
        return found

    async def _close(self, app: web.Application) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _good_luck(match: Match, points: float) -> float:
    """Points that the dice added to a score, turned so that above zero is good."""
    return points if match.rules.high_wins else -points


def _per_turn(match: Match, found: list[_Reviewed]) -> dict[str, float]:
    turns = len(found) if found[0].round else match.turns_played(found[0].seat)
    luck = _good_luck(match, sum(each.review.luck for each in found))
    cost = abs(sum(each.review.cost for each in found))
    return {"turns": turns, "luck": round(luck / turns, 3), "cost": round(cost / turns, 3)}


def _as_json(match: Match, seat: int, round_: int | None, review: Review) -> dict[str, Any]:
    """In every game, luck above zero is good and a cost is never below it."""
    par, luck, cost = review.in_tenths()
    return {
        "seat": seat,
        "name": who(match, seat),
        "round": round_ if match.progress.round > 1 else None,
        "score": review.score,
        "par": par / 10,
        "luck": _good_luck(match, luck) / 10,
        "cost": abs(cost) / 10,
        "plays": [
            {
                "open": play.open,
                "faces": play.faces,
                "move": play.move,
                "best_move": play.best_move if play.move_cost else play.move,
                "best_dice": play.best_dice if play.dice_cost else len(play.faces),
                "luck": round(_good_luck(match, play.luck), 3),
                "cost": round(play.cost, 3),
            }
            for play in review.plays
        ],
    }
