"""The league's pages: the board for a TV, the operator's, and a league night's."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from aiohttp import web

from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.settings.schema import Web
from shutbox.store.records.league_corrections import Aliases, shown
from shutbox.text.league import line, season
from shutbox.text.rules import board_name
from shutbox.text.words import numeral, period
from shutbox.translation import _
from shutbox.venue.league import Game, League
from shutbox.venue.operator import add_operator
from shutbox.venue.status import Status
from shutbox.web import server
from shutbox.web.broadcaster import Broadcaster
from shutbox.web.guards import own_names
from shutbox.web.login import Login
from shutbox.web.night import add_night
from shutbox.web.records import board_json

STATIC = Path(__file__).with_name("static")
LOOK_EVERY = 0.1  # however many tables change in that time, a viewer gets one message


class _View(NamedTuple):
    """The facts on the page, cheap to compare. `to_json` words them."""

    tables: dict[str, Status]
    shared_names: set[str]
    aliases: Aliases
    games: tuple[Game, ...]
    season_start: datetime | None
    faults: tuple[Fault, ...]

    @classmethod
    def of(cls, league: League) -> "_View":
        tables = league.registry.tables(time.monotonic())
        shared = set(filter(league.is_shared, tables))
        return cls(tables, shared, league.aliases, league.games, league.season_start, league.faults)

    def to_json(self) -> dict[str, Any]:
        return {
            "tables": [
                table_json(name, corrected(status, self.aliases), name in self.shared_names)
                for name, status in self.tables.items()
            ],
            "standings": [self._game(game) for game in self.games],
            "faults": [line(fault) for fault in self.faults],
        }

    def _game(self, game: Game) -> dict[str, Any]:
        rules, tonight = game.rules, game.tonight
        return {
            "game": board_name(rules, rules) if rules.house_title else board_name(rules),
            "rule_set": rules.key,
            "matches": game.matches,
            "tonight": board_json(period(tonight.period), rules, tonight.records),
            "season": board_json(season(self.season_start), rules, game.season),
        }


def corrected(status: Status, aliases: Aliases) -> Status:
    """A name that the operator has removed stays off the TV while its match is played, too."""
    given = status.signed or status.names  # a table of version 1.0 sends no `signed`
    if not aliases or (signed := shown(given, aliases)) == given:
        return status
    seats = enumerate(zip(status.names, given, signed, strict=True), 1)
    names = (label if old == new else new or _("P{seat}", seat=n) for n, (label, old, new) in seats)
    return replace(status, names=tuple(names), signed=signed if status.signed else ())


def table_json(name: str, status: Status, shared: bool = False) -> dict[str, Any]:
    if status.state == "stopped":  # in the page's language, which may not be the table's
        status = Status(status.box, "stopped").with_faults(line(Fault.of("game-stopped")))
    if shared and status.state != "offline":
        status = status.with_faults(line(Fault.of("name-shared")))
    fields = {key: value for key, value in vars(status).items() if key not in ("box", "hello")}
    labels = {each: numeral(each, status.numerals) for each in (*status.tiles, *status.dice)}
    return {"table": name, **fields, "labels": labels}


def make_app(league: League, settings: Web) -> tuple[web.Application, Broadcaster]:
    app = server.make_app(own_names(settings.name, settings.host))
    server.add_files(app, STATIC, "/league")

    async def once(_request: web.Request) -> web.Response:
        return web.json_response(_View.of(league).to_json())

    app.router.add_get("/", server.file(STATIC / "league.html"))
    app.router.add_get("/api/league", once)
    login = Login(settings.password_hash.strip(), cookie="shutbox_league")
    add_operator(app, league, login)
    add_night(app, league.evening, login, settings)
    return app, Broadcaster(app, "/api/league/live", lambda: _View.of(league).to_json())


async def serve(league: League, settings: Web, on_listening: Callable[[int], None]) -> None:
    """Runs the league too, until SIGTERM. If either fails, both end."""
    app, viewers = make_app(league, settings)

    async def follow_league(port: int) -> None:
        on_listening(port)
        running = asyncio.get_running_loop().run_in_executor(None, league.run)
        last = None
        try:
            while not running.done():
                if (view := _View.of(league)) != last:
                    last = view
                    viewers.changed()
                await asyncio.sleep(LOOK_EVERY)
        finally:
            league.stop()
            await running

    await server.serve(app, settings.host, settings.port, follow_league)
