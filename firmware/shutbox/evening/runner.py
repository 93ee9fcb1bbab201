"""One night at a time. Nothing is shown or offered to a table until it is in the stored log."""

import logging
import secrets
from collections.abc import Mapping
from functools import partial
from sqlite3 import Connection
from typing import Any

from shutbox.errors import UserError
from shutbox.evening import view
from shutbox.evening.caller import Caller
from shutbox.evening.host import Evening, TableState
from shutbox.frozen import replace
from shutbox.night import actions, standings, steps
from shutbox.night.log import Entry
from shutbox.night.state import Night
from shutbox.rules import clean_name, name_key, playable
from shutbox.store.records import nights
from shutbox.translation import _

_RETRY_AFTER = 1.0
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily read as another

log = logging.getLogger(__name__)


class Runner:
    """The host holds its lock for all but `view`."""

    def __init__(self, host: Evening) -> None:
        self._host = host
        self._caller = Caller(host)
        self._number, self._night = 0, Night()
        self._read_at: object = _UNREAD  # the version of the records that were last read
        self._problem, self._retry_at = "", float("-inf")
        self._shown: tuple[int, Night, Mapping[str, TableState], str] = (0, self._night, {}, "")
        self._season: dict[int, Night] | None = None

    def view(self) -> dict[str, Any]:
        return view.night(*self._shown)

    def step(self) -> bool:
        now, tables = self._host.clock(), self._tables()
        if now >= self._retry_at:
            try:
                self._catch_up()
                tables = self._tables()
                self._store(self._caller.with_calls(self._night, tables, now))
                self._problem = ""
            except UserError as error:
                if str(error) != self._problem:
                    log.warning("the league night must wait: %s", error)
                self._problem, self._retry_at = str(error), now + _RETRY_AFTER
        self._caller.offer(self._night, tables, now)
        self._show(tables)
        return bool(self._number) and self._night.phase != "over"

    def act(self, request: Mapping[str, Any]) -> None:
        self._catch_up()
        night, action = self._night, request.get("action")
        if action == "open":
            fresh = not self._number or night.phase == "over"
            code = "".join(secrets.choice(_CODE_LETTERS) for _letter in range(6))
            games, seed = self._host.games(), secrets.randbits(32)
            after = actions.opened(Night() if fresh else night, request, games, code, seed)
            wired = max((table.wired for table in self._host.tables().values()), default=0)
            if wired and not playable(after.facts.rules, wired):
                raise UserError(_("no table has the tiles that this game needs; pick another"))
            self._store(after, fresh=fresh)
        elif not self._number:
            raise UserError(_("no night is open"))
        elif action == "start":
            best_first = [each.name for each in standings.season(list(self.season().values()))]
            self._store(actions.started(night, view.in_use(night, self._tables()), best_first))
        else:
            self._store(actions.changed(night, request))
        self._show(self._tables())

    def join(self, name: str, code: str) -> int:
        """Somebody who is already in is only told their id, as for a second phone."""
        self._catch_up()
        if not self._number or code.strip().upper() != self._night.facts.code:
            raise UserError(_("that code is not tonight's; scan the one on the screen"))
        key = name_key(clean_name(name))
        players = self._night.facts.players
        if not key or key not in (name_key(players[each].name) for each in self._night.present):
            if self._night.phase == "over":  # or a leaver could open it again from home
                raise UserError(_("it is too late to join this night"))
            self.act({"action": "join", "name": name})
        return next(p.id for p in self._night.facts.players.values() if name_key(p.name) == key)

    def season(self) -> dict[int, Night]:
        """The nights that count, by their numbers."""
        self._catch_up()
        if self._season is None:
            since, read = self._host.season_start, self._host.read
            every = {number: read(partial(_read, number)) for number in read(nights.numbers)}
            self._season = {
                number: night
                for number, night in every.items()
                if (since is None or (night.log[0].at or 0) >= since) and standings.winners(night)
            }
        return self._season

    def _catch_up(self) -> None:
        """A result may have come, and a rename or a restore may have changed the log itself."""
        if (version := self._host.records_version()) == self._read_at:
            return
        self._number, stored = self._host.read(_latest)
        if stored.log != self._night.log:
            self._night = stored
        night, self._season = self._night, None
        for match, call in night.facts.calls.items():
            result = self._host.read(partial(nights.result_of, call=call.id))
            fits = result and result.match.rules.players == len(call.players)
            if result and fits and result.origin == call.table:
                night = steps.with_result(night, match, result.match)
                self._caller.result_is_shown(call.table, self._host.clock() + night.facts.pause)
        self._store(steps.settled(night))
        self._read_at = version

    def _store(self, night: Night, *, fresh: bool = False) -> None:
        number = self._number + fresh
        if new := night.log[0 if fresh else len(self._night.log) :]:
            # Whether or not this fails, the disk is read again: a lost answer may hide a success.
            self._read_at, self._season = _UNREAD, None
            self._host.append(number, [[e.number, e.kind, e.facts, e.name] for e in new])
            self._number, self._night = number, night

    def _tables(self) -> dict[str, TableState]:
        rules = self._night.facts.rules
        return {
            name: each
            if each.state == "off" or (each.wired and playable(rules, each.wired))
            else replace(each, state="unfit")
            for name, each in self._host.tables().items()
        }

    def _show(self, tables: Mapping[str, TableState]) -> None:
        if (shown := (self._number, self._night, tables, self._problem)) != self._shown:
            self._shown = shown
            self._host.on_change()


_UNREAD = object()


def _read(number: int, db: Connection) -> Night:
    return Night(tuple(Entry(*row) for row in nights.read(db, number)))


def _latest(db: Connection) -> tuple[int, Night]:
    number = max(nights.numbers(db), default=0)
    return number, _read(number, db) if number else Night()
