"""The routes of the roster, the ratings and each player's page."""

from bisect import bisect_left
from dataclasses import asdict
from typing import Any

from aiohttp import web

from shutbox.rules import Rules, name_key
from shutbox.store import Figures, Records, Result
from shutbox.text.rules import board_name
from shutbox.translation import _
from shutbox.web.analyst import Analyst
from shutbox.web.guards import query_number
from shutbox.web.limits import Refusal
from shutbox.web.rating import Ratings
from shutbox.web.records import MOST_ROWS, HousePresets, Reader, result_json
from shutbox.web.server import STATIC, file

ROWS = 50
RIVALS = 10
MATCHES_LISTED = 10
MATCHES_PLOTTED = 40


def add_players(
    app: web.Application, read: Reader, analyst: Analyst, house_presets: HousePresets
) -> None:
    routes = _Routes(read, analyst, house_presets)
    app.router.add_get("/players", file(STATIC / "players.html"))
    app.router.add_get("/api/players", routes.roster)
    app.router.add_get("/api/ratings", routes.ratings)
    app.router.add_get("/api/player", routes.player)
    app.router.add_get("/api/player/matches", routes.matches)
    app.router.add_get("/api/player/form", routes.form)


class _Routes:
    def __init__(self, read: Reader, analyst: Analyst, house_presets: HousePresets) -> None:
        self._read = read
        self._analyst = analyst
        self._ratings = Ratings(read)
        self._house_presets = house_presets

    async def roster(self, request: web.Request) -> web.Response:
        (offset, limit), search = _rows_asked(request), request.query.get("search", "")
        found = await self._read(lambda records: records.roster(offset, limit + 1, search))
        players = [player._asdict() for player in found[:limit]]
        return web.json_response({"players": players, "more": len(found) > limit})

    async def ratings(self, request: web.Request) -> web.Response:
        offset, limit = _rows_asked(request)
        current = await self._ratings.current()
        table = current or {}
        # Negated, so that rising order is best first.
        order = sorted((-rating.points, key) for key, rating in table.items())
        rows, more = order[offset : offset + limit], len(order) > offset + limit
        if "name" in request.query:
            wanted = name_key(request.query["name"])
            rows, more = [row for row in order if row[1] == wanted], False
        names = await self._read(lambda records: records.spellings([key for _p, key in rows]))
        players = [
            {
                "name": names[key],
                "place": bisect_left(order, (negated, "")) + 1,
                "rating": -negated,
                **table[key]._asdict(),
            }
            for negated, key in rows
            if key in names  # or else it has been removed this instant
        ]
        ready = current is not None
        return web.json_response(
            {"ready": ready, "rated": len(order), "players": players, "more": more}
        )

    async def player(self, request: web.Request) -> web.Response:
        player = await self._find(request)
        rivals = await self._read(lambda records: records.head_to_head(player.name, RIVALS))
        return web.json_response({
            "name": player.name,
            "matches": player.matches,
            "wins": player.wins,
            "shut_boxes": player.shut_boxes,
            "best_run": player.best_run,
            "last_played": player.last_played,
            "games": [{**asdict(record), **self._game(rules)} for rules, record in player.games],
            "head_to_head": [rival._asdict() for rival in rivals],
        })  # fmt: skip

    async def matches(self, request: web.Request) -> web.Response:
        player, before = await self._find(request), query_number(request, "before", 0) or None
        found = await self._read(
            lambda records: records.player_results(player.name, before, MATCHES_LISTED + 1)
        )
        page = found[:MATCHES_LISTED]
        earlier = page[-1].number if len(found) > len(page) else None
        return web.json_response({"matches": list(map(result_json, page)), "before": earlier})

    async def form(self, request: web.Request) -> web.Response:
        """Luck and the cost of choices in a run of one game's ranked matches, oldest first."""
        player, before = await self._find(request), query_number(request, "before", 0) or None
        games = {rules.key: rules for rules, _record in player.games}
        rules = games.get(request.query.get("rule_set") or next(iter(games), ""))
        if rules is None:
            raise Refusal(404, _("no ranked match was played under those rules"))

        def query(records: Records) -> tuple[list[Result], int | None]:
            found = records.form(player.name, rules, MATCHES_PLOTTED + 1, before)
            page = found[-MATCHES_PLOTTED:]
            results = (records.result(each.id) for each in page)
            return list(filter(None, results)), page[0].number if len(found) > len(page) else None

        results, earlier = await self._read(query)
        forms = await self._analyst.form([result.match for result in results], player.name)
        matches = [
            {"id": result.match.id, "number": result.number, "finished": result.finished, **form}
            for result, form in zip(results, forms, strict=True)
            if form
        ]
        return web.json_response({**self._game(rules), "matches": matches, "before": earlier})

    async def _find(self, request: web.Request) -> Figures:
        name = request.query.get("name", "")
        player: Figures | None = await self._read(lambda records: records.player(name))
        if player is None:
            raise Refusal(404, _("no player has that name"))
        return player

    def _game(self, rules: Rules) -> dict[str, Any]:
        name = board_name(rules, *self._house_presets())
        return {"rule_set": rules.key, "game": name, "scored": rules.kind.scored}


def _rows_asked(request: web.Request) -> tuple[int, int]:
    """The offset and the limit."""
    return query_number(request, "offset", 0), query_number(request, "limit", ROWS, MOST_ROWS)
