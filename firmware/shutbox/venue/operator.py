"""The league's operator: removing, renaming and merging names, and removing results."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.errors import UserError
from shutbox.json_input import field
from shutbox.rules.names import clean_name, name_key
from shutbox.store import Records
from shutbox.store.records import league_corrections as corrections
from shutbox.translation import _
from shutbox.venue.league import League
from shutbox.web.guards import Handler, query_number, read_json
from shutbox.web.limits import Refusal
from shutbox.web.login import Login
from shutbox.web.records import finished_match, result_json
from shutbox.web.server import file

_ROWS, _MOST_ROWS = 8, 500


def add_operator(app: web.Application, league: League, login: Login) -> None:
    routes = _Routes(league)
    login.add_routes(app)
    app.router.add_get("/operator", file(Path(__file__).with_name("static") / "operator.html"))
    table: list[tuple[str, str, Handler]] = [
        ("GET", "records", routes.records),
        ("POST", "rename-player", routes.rename),
        ("POST", "merge-players", routes.merge),
        ("POST", "remove-name", routes.remove_name),
        ("POST", "remove-result", routes.remove_result),
        ("POST", "undo", routes.undo),
    ]
    login.add_guarded(app, table)


class _Routes:
    def __init__(self, league: League) -> None:
        self._league = league

    async def records(self, request: web.Request) -> web.Response:
        """With a `search`, the players who match it, and the results of the first of them."""
        search = request.query.get("search", "")
        limit = query_number(request, "limit", _ROWS, _MOST_ROWS)

        def query(records: Records) -> dict[str, Any]:
            players = records.roster(0, limit + 1, search)
            if not search.strip():
                found = list(records.results(latest=limit + 1))[::-1]
            else:
                name = players[0].name if players and not records.player(search) else search
                found = list(records.player_results(name, limit=limit + 1))
            return {
                "players": [player._asdict() for player in players[:limit]],
                "results": [result_json(result) for result in found[:limit]],
                "more": max(len(players), len(found)) > limit,
                "corrections": [each._asdict() for each in records.read(corrections.listed)],
            }

        return web.json_response(await self._read(query))

    async def rename(self, request: web.Request) -> web.Response:
        name, to = await _names(request, "name", "to")
        if name_key(name) != name_key(to) and (other := await self._spelling(to)):
            raise UserError(_("{name} is another player; merge the two instead", name=other))
        return await _done(self._league.rename, await self._known(name), to)

    async def merge(self, request: web.Request) -> web.Response:
        name, into = await _names(request, "name", "into")
        if name_key(name) == name_key(into):
            raise UserError(_("those are one player already; choose two"))
        return await _done(self._league.rename, await self._known(name), await self._known(into))

    async def remove_name(self, request: web.Request) -> web.Response:
        """Any name will do, as one may be on a table's card or in the backups, but in no result."""
        (name,) = await _names(request, "name")
        return await _done(self._league.rename, name, "")

    async def remove_result(self, request: web.Request) -> web.Response:
        result = await finished_match(self._read, field(await read_json(request), "match_id", str))
        return await _done(self._league.remove_result, result)

    async def undo(self, request: web.Request) -> web.Response:
        key = field(await read_json(request), "key", str)
        if not (key.isascii() and await asyncio.to_thread(self._league.undo, key)):
            raise Refusal(404, _("there is no such correction; it may have been undone"))
        return web.json_response({})

    async def _read(self, query: Callable[[Records], Any]) -> Any:
        return await asyncio.to_thread(query, self._league.records)

    async def _spelling(self, name: str) -> str:
        found = await self._read(lambda records: records.spellings([name_key(name)]))
        return str(found.get(name_key(name), ""))

    async def _known(self, name: str) -> str:
        if spelling := await self._spelling(name):
            return spelling
        raise Refusal(404, _("the league has no player called {name}", name=name))


async def _names(request: web.Request, *keys: str) -> list[str]:
    body = await read_json(request)
    names = [clean_name(field(body, key, str)) for key in keys]
    if not all(names):
        raise UserError(_("type a name first"))
    return names


async def _done(work: Callable[..., None], *arguments: Any) -> web.Response:
    await asyncio.to_thread(work, *arguments)
    return web.json_response({})
