"""A paired table's way to its host: which address to try next, and how the link stands.

Any address may be tried, however it was learnt, as only the host's certificate is trusted.
"""

import time
from collections.abc import Callable
from pathlib import Path

from shutbox.faults import Fault
from shutbox.protocol.league_link import LeagueLink, note_link

SEARCH_EVERY = 20.0


class Route:
    def __init__(
        self,
        address: str,
        folder: Path,
        find: Callable[[], list[str]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`find` gives the addresses at which the host is announced now."""
        self._configured = self._best = self._trying = address
        self._folder = folder
        self._find = find
        self._clock = clock
        self._untried: list[str] = []
        self._search_at = float("-inf")
        self._noted = LeagueLink("")
        self._note("connecting")

    def connected(self) -> None:
        self._best, self._untried = self._trying, []
        self._note("connected")

    def failed(self, problem: Fault) -> str:
        """The address to try next."""
        if problem.kind == "login-refused":  # by the host: no other gets as far as a login
            self._best, self._untried = self._trying, []
            self._note("removed")
        elif problem.kind == "broker-lost":
            self._note("connecting")
        else:
            if self._noted.state != "removed":  # that stays true while the host is off
                self._note("unreachable")
            if not self._untried and self._clock() >= self._search_at:
                found = dict.fromkeys([*self._find(), self._configured])
                self._untried = [address for address in found if address != self._best]
                self._search_at = self._clock() + SEARCH_EVERY
        self._trying = self._untried.pop(0) if self._untried else self._best
        return self._trying

    def _note(self, state: str) -> None:
        """Only changes are written, to spare the card."""
        if (state, self._best) != self._noted:
            self._noted = LeagueLink(state, self._best)
            note_link(self._folder, self._noted)
