"""Reading the time, so that the picture is made again when the answer changes."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

TAKE_TURNS_EVERY = 3.0  # seconds, for things that share a place on the screen
_ROUNDING = 1e-3  # of a period, so that one counts as over at the very instant it is due


class Timer:
    def __init__(self, now: float, patience: int = 1, active_at: float = 0.0) -> None:
        self._active_at = active_at
        self.patience = patience
        self._now = now
        self.next_change: float | None = None

    def past(self, moment: float) -> bool:
        if self._now < moment:
            self.next_change = min(moment, self.next_change or moment)
        return self._now >= moment

    def periods(self, since: float, period: float) -> int:
        """How many whole periods have gone by."""
        count = max(0, int((self._now - since) / period + _ROUNDING))
        self.past(since + (count + 1) * period)
        return count

    def in_turn(self, turns: Sequence[T], every: float = TAKE_TURNS_EVERY) -> T:
        """The one whose turn it is. The first comes back whenever a player does something."""
        if not turns[1:]:
            return turns[0]
        return turns[self.periods(self._active_at, every * self.patience) % len(turns)]

    def second_turn(self, since: float) -> bool:
        """Of two things that take turns."""
        return self.periods(since, TAKE_TURNS_EVERY * self.patience) % 2 == 1
