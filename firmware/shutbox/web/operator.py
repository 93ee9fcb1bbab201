"""The operator's page and its routes: health, the records' upkeep, house rules and downloads."""

import asyncio
import shutil
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox import __version__
from shutbox.json_input import field
from shutbox.protocol.async_client import request as ask_box
from shutbox.protocol.client import FROZEN_AFTER
from shutbox.protocol.league_link import read_link
from shutbox.store import Records
from shutbox.text.pairing import link_faults
from shutbox.text.rules import title
from shutbox.web.guards import Handler, read_json
from shutbox.web.login import Login
from shutbox.web.operator_downloads import FILES, Downloads
from shutbox.web.operator_house import House, house_revision, read_snapshot
from shutbox.web.records import finished_match, folder_reader, result_json
from shutbox.web.server import STATIC, file

_NAMES_LISTED = 200
_RESULTS_LISTED = 50


def add_operator(app: web.Application, folder: Path, login: Login) -> None:
    routes, house = _Routes(folder), House(folder)
    login.add_routes(app)
    app.router.add_get("/operator", file(STATIC / "operator.html"))
    table: list[tuple[str, str, Handler]] = [
        ("GET", "health", routes.health),
        ("GET", "house", house.read),
        ("POST", "house", house.save),
        ("POST", "preset", house.with_preset),
        ("GET", "records", routes.records),
        ("POST", "add-player", routes.roster_command("add_player", "name")),
        ("POST", "rename-player", routes.roster_command("rename_player", "name", "to")),
        ("POST", "merge-players", routes.roster_command("merge_players", "name", "into")),
        ("POST", "remove-name", routes.roster_command("remove_name", "name")),
        ("POST", "remove-result", routes.remove_result),
        ("GET", f"{{file:{FILES}}}", Downloads(folder).send),
    ]
    login.add_guarded(app, table)


class _Routes:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read = folder_reader(folder)

    async def health(self, request: web.Request) -> web.Response:
        snapshot = await read_snapshot(self._folder)
        switches = await ask_box(self._folder, "switches", timeout=FROZEN_AFTER)
        link = await asyncio.to_thread(read_link, self._folder)
        return web.json_response({
            "version": __version__,
            "faults": [*snapshot.status.faults, *link_faults(link.state)],
            "backend": snapshot.backend,
            "panel_driver": snapshot.panel_driver,
            "free_bytes": (await asyncio.to_thread(shutil.disk_usage, self._folder)).free,
            "switches": [
                {"switch": switch, "down": down, "operations": 0, "bounces": 0}
                | switches["counts"].get(str(switch), {})
                for switch, down in enumerate((switches["button"], *switches["tiles"]))
            ],
            "next_game": title(snapshot.next_rules),
            "house_revision": house_revision(snapshot),
        })  # fmt: skip

    async def records(self, request: web.Request) -> web.Response:
        def query(records: Records) -> dict[str, Any]:
            results = [result_json(each) for each in records.results(latest=_RESULTS_LISTED)]
            return {"names": records.names(_NAMES_LISTED), "results": results[::-1]}

        return web.json_response(await self._read(query))

    def roster_command(self, command: str, *keys: str) -> Handler:
        """A route that passes the names under these keys on to the box."""

        async def handler(request: web.Request) -> web.Response:
            body = await read_json(request)
            names = {key: field(body, key, str) for key in keys}
            return web.json_response(await ask_box(self._folder, command, **names) or {})

        return handler

    async def remove_result(self, request: web.Request) -> web.Response:
        match_id = field(await read_json(request), "match_id", str)
        await finished_match(self._read, match_id)
        await ask_box(self._folder, "remove_result", match_id=match_id)
        return web.json_response({})
