"""The read side of a store: the daemon's own, and that of any process beside it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

from shutbox.errors import UserError
from shutbox.rules import Rules, name_key
from shutbox.rules.records import Period, Record, Summary
from shutbox.store.clock import SYSTEM_CLOCK, Moment, WallClock
from shutbox.store.errors import FAILURES, unreadable
from shutbox.store.records import boards, results, schema, state
from shutbox.store.records.results import LAST_NUMBER, Result, is_text
from shutbox.store.recovery import database, files
from shutbox.text.faults import line

if TYPE_CHECKING:
    from shutbox.store.records.players import Figures, Placing, Player, Rival, Showing

T = TypeVar("T")
_PAGE = 200
_RETRY_AFTER = (0.03, 0.03, 0.2)  # the daemon may be starting, stopping or swapping the file


class Source(Protocol):
    def __call__(self, query: Callable[[Connection], T], /) -> T: ...


class Records:
    """Each call sees the store as it is then, even after a restore has replaced the file.

    Nothing stays open between calls, so an idle reader never holds the daemon's log back.
    A player is found by any spelling of their name.
    """

    def __init__(
        self,
        read: Source,
        moment: Callable[[], Moment],
        folder: Path | None,
        read_as_stored: Source | None = None,
    ) -> None:
        self.read = read
        # For the tables that every format has, so that an older one need not be upgraded first.
        self._read_as_stored = read_as_stored or read
        self._moment = moment
        self._folder = folder

    @classmethod
    def open(cls, folder: Path, clock: WallClock = SYSTEM_CLOCK) -> Self:
        """Read-only. A folder that was never played in has no records, which is no error."""
        read, as_stored = (partial(_read_folder, folder, upgrade) for upgrade in (True, False))
        as_stored(lambda db: None)
        return cls(read, lambda: Moment.of(clock, _switch_on(folder)), folder, as_stored)

    def summary(self, rules: Rules) -> Summary:
        moment = self._moment()
        return self.read(lambda db: boards.summary(db, rules, moment))

    def board(
        self, rules: Rules, period: Period, offset: int = 0, limit: int = 50
    ) -> tuple[Record, ...]:
        key, top = self._moment().periods.get(period, ""), _bounded(offset + limit)
        return self.read(lambda db: boards.board(db, rules, key, top))[_bounded(offset) :]

    def board_since(self, rules: Rules, start: float, top: int = boards.TOP) -> tuple[Record, ...]:
        """The standings over the matches known to have finished at that Unix time or later."""
        return self.read(lambda db: boards.since(db, rules, start, top))

    def rule_sets(self) -> tuple[Rules, ...]:
        """Those that have a leaderboard, the most played first."""
        return self.read(boards.rule_sets)

    def names(self, limit: int = -1) -> tuple[str, ...]:
        """The roster, the latest to play first."""
        return self.read(lambda db: boards.names(db, limit))

    def roster(self, offset: int = 0, limit: int = 50, search: str = "") -> tuple[Player, ...]:
        """Regulars first. `search` may be any part of a name."""
        from shutbox.store.records import players

        page = _bounded(offset), _bounded(limit)
        return self.read(lambda db: players.roster(db, *page, _key(search)))

    def roster_size(self) -> int:
        return self.read(boards.roster_size)

    def spellings(self, keys: Iterable[str]) -> dict[str, str]:
        """The name that is shown for each of these keys that is on the roster."""
        from shutbox.store.records import players

        wanted = list(keys)
        return self.read(lambda db: players.spellings(db, wanted))

    def player(self, name: str) -> Figures | None:
        from shutbox.store.records import players

        return self.read(lambda db: players.figures(db, _key(name)))

    def form(
        self, name: str, rules: Rules, limit: int = 200, before: int | None = None
    ) -> tuple[Showing, ...]:
        """A player's latest ranked matches under a rule set, oldest first."""
        from shutbox.store.records import players

        page = _bounded(before or LAST_NUMBER), _bounded(limit)
        return self.read(lambda db: players.form(db, _key(name), rules, *page))

    def head_to_head(self, name: str, limit: int = 10) -> tuple[Rival, ...]:
        """The opponents that a player has met most often."""
        from shutbox.store.records import players

        return self.read(lambda db: players.head_to_head(db, _key(name), _bounded(limit)))

    def player_results(
        self, name: str, before: int | None = None, limit: int = 20
    ) -> tuple[Result, ...]:
        """Newest first."""
        clauses = (
            "WHERE number IN (SELECT number FROM shares WHERE player = ? AND number < ?"
            " ORDER BY number DESC LIMIT ?) ORDER BY number DESC"
        )
        page = _bounded(before or LAST_NUMBER), _bounded(limit)
        return self.read(lambda db: results.select(db, clauses, _key(name), *page))

    def placings(self, after: int, up_to: int) -> tuple[Placing, ...]:
        """Who finished where, in the results so numbered that had two sides or more."""
        from shutbox.store.records import players

        return self.read(lambda db: tuple(players.placings(db, _bounded(after), _bounded(up_to))))

    def digests(self) -> dict[int, int]:
        """For each block of `DIGEST_BLOCK` result numbers, a sum that changes when they do."""
        query = "SELECT block, digest FROM digests WHERE digest"
        return self.read(lambda db: dict(db.execute(query).fetchall()))

    def results(self, *, after: int = 0, latest: int | None = None) -> Iterator[Result]:
        """Oldest first, a page at a time: those numbered above `after`, or just the latest few."""
        if latest is not None:
            query = "SELECT number FROM results ORDER BY number DESC LIMIT 1 OFFSET ?"
            row = self._read_as_stored(lambda db: db.execute(query, [_bounded(latest)]).fetchone())
            after = max(after, row[0] if row else 0)
        while page := self._page(_bounded(after)):
            yield from page
            after = max(result.number for result in page)

    def _page(self, after: int) -> tuple[Result, ...]:
        return self._read_as_stored(lambda db: results.page(db, after, _PAGE))

    def result(self, match_id: str) -> Result | None:
        return self._read_as_stored(lambda db: results.find(db, match_id))

    def saved(self) -> state.Saved:
        return self._read_as_stored(lambda db: state.decode(state.read_rows(db)))

    def backup_to(self, path: Path) -> int:
        """Writes one checked file, whole or not at all, and returns its count of matches."""
        from shutbox.store.recovery.backups import write_to

        return write_to(path, self._folder)


def _bounded(number: int) -> int:
    return min(max(number, 0), LAST_NUMBER)


def _key(name: str) -> str:
    return name_key(name) if is_text(name) else " "  # no key has a space


def _read_folder(folder: Path, upgrade: bool, query: Callable[[Connection], T]) -> T:
    pauses = list(_RETRY_AFTER)
    while True:
        try:
            if files.is_unused(folder):
                with closing(database.in_memory()) as db:
                    return query(db)
            with database.reading(folder / files.DATABASE) as db:
                if not upgrade or schema.version_of(db) == schema.FORMAT:
                    return query(db)
            from shutbox.store.recovery.copying import upgraded

            with upgraded(folder / files.DATABASE) as db:
                return query(db)
        except FAILURES as error:
            if not pauses:
                raise UserError(line(unreadable(error, folder))) from error
            time.sleep(pauses.pop(0))


def _switch_on(folder: Path) -> str:
    try:
        return (folder / files.SWITCH_ON).read_text("ascii")
    except (OSError, ValueError):
        return ""
