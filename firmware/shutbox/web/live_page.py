"""The routes of the live page and the TV. A real box and a virtual one share them."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from aiohttp import web

from shutbox.protocol.client import NotRunning
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import Match, Rules
from shutbox.text.help import topics
from shutbox.translation import _
from shutbox.web.analyst import Analyst
from shutbox.web.broadcaster import Broadcaster
from shutbox.web.line_up import Command, LineUp
from shutbox.web.players import add_players
from shutbox.web.records import Reader, add_records
from shutbox.web.server import STATIC, file
from shutbox.web.table import Json, table_json
from shutbox.web.visitor_language import HOUSE_LANGUAGE


class LivePage:
    def __init__(
        self,
        app: web.Application,
        read: Reader,
        command: Command,
        check_token: Callable[[Any], None],
        more_fields: Callable[[], Json] = dict,
    ) -> None:
        """`more_fields` go to the page with the table."""
        self.connected = False
        self._more_fields = more_fields
        self._latest: Snapshot | None = None  # kept while the box is away
        self._chances: tuple[float, ...] | None = None
        self._solving: asyncio.Task[None] | None = None
        self._serial = 0
        self._records = secrets.token_hex(4)
        self._viewers = Broadcaster(app, "/api/live", self.table)
        self._analyst = Analyst(app)
        app[HOUSE_LANGUAGE] = lambda: self._latest.language if self._latest else "en"
        app.router.add_get("/", file(STATIC / "index.html"))
        app.router.add_get("/tv", file(STATIC / "tv.html"))
        app.router.add_get("/healthz", self._health)
        app.router.add_get("/api/status", self._status)
        app.router.add_get("/api/table", self._table)
        app.router.add_get("/api/help", self._help)
        LineUp(app, command, check_token)
        add_records(app, read, self._analyst, self._rules_in_force, self._house_presets)
        add_players(app, read, self._analyst, self._house_presets)
        app.on_shutdown.append(self._stop)

    def _running(self) -> Snapshot:
        if not (self.connected and self._latest):
            raise NotRunning(_("the game is not running; try again when the box is on"))
        return self._latest

    def table(self) -> Json:
        """In the language of the request."""
        away = _("The box is not answering. This page carries on when it does.")
        table = {"connected": False, "trouble": [away]}
        if self.connected:
            table = table_json(self._running(), self._chances)
        return {**table, **self._more_fields(), "records": self._records, "serial": self._serial}

    def show(self, snapshot: Snapshot | None) -> None:
        """None while the box is off or frozen."""
        before, was_connected = self._latest, self.connected
        self.connected, self._latest = snapshot is not None, snapshot or before
        if snapshot and (before is None or before.match != snapshot.match):
            self._find_chances(snapshot.match, before.match if before else None)
        if _board_key(before) != _board_key(self._latest):
            self._records = secrets.token_hex(4)
        if self.connected or was_connected:
            self.changed()

    def changed(self) -> None:
        self._serial += 1
        self._viewers.changed()

    def _rules_in_force(self) -> Rules:
        return _rules_of(self._latest) if self._latest else Rules()

    def _house_presets(self) -> list[Rules]:
        presets = self._latest.presets if self._latest else ()
        return [rules for _name, rules in presets if rules.house_title]

    def _find_chances(self, match: Match, before: Match | None) -> None:
        async def solve() -> None:
            self._chances = await self._analyst.chances(match)
            self.changed()

        # Within a match the old chances stay until the new ones come, so that no bar flickers.
        if not before or (match.id, match.rules) != (before.id, before.rules):
            self._chances = None
        if self._solving:
            self._solving.cancel()
        self._solving = asyncio.create_task(solve())

    async def _stop(self, _app: web.Application) -> None:
        if self._solving:
            self._solving.cancel()

    async def _health(self, _request: web.Request) -> web.Response:
        faults = self._running().status.faults if self.connected else []
        health = {"running": self.connected, "faults": faults, "viewers": len(self._viewers)}
        return web.json_response(health, status=200 if self.connected else 503)

    async def _status(self, _request: web.Request) -> web.Response:
        return web.json_response(self._running().status.to_json())

    async def _table(self, _request: web.Request) -> web.Response:
        return web.json_response(self.table())

    async def _help(self, _request: web.Request) -> web.Response:
        pages = topics(self._rules_in_force(), ranked=bool(self._latest and self._latest.ranked))
        return web.json_response([asdict(page) for page in pages])


def _rules_of(snapshot: Snapshot) -> Rules:
    """Those of the match in play, or else of the next one."""
    return snapshot.next_rules if snapshot.match.over else snapshot.match.rules


def _board_key(snapshot: Snapshot | None) -> object:
    """The records on show depend on the game in force too."""
    return snapshot and (snapshot.records_version, _rules_of(snapshot))
