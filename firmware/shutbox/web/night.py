"""A league night's pages and routes. They are the same on one box and in a league."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from functools import partial
from typing import Any

import segno
from aiohttp import web

from shutbox.evening import Evening
from shutbox.json_input import field
from shutbox.settings.schema import Web
from shutbox.store.clock import local_time
from shutbox.store.export import csv_line
from shutbox.text.league import season as season_title
from shutbox.translation import _
from shutbox.web import link
from shutbox.web.broadcaster import Broadcaster
from shutbox.web.guards import read_json
from shutbox.web.limits import Refusal
from shutbox.web.login import Login
from shutbox.web.server import STATIC, file

ORGANISER_STAYS = 4 * 3600.0  # signed in while a night is on, as their phone sleeps between uses
_PAGES = {
    "": "night",
    "/tv": "night-tv",
    "/organiser": "night-organiser",
    "/season": "night-season",
}


def add_night(app: web.Application, evening: Evening, login: Login, settings: Web) -> None:
    routes = _Routes(evening, login, settings)
    for path, page in _PAGES.items():
        app.router.add_get(f"/night{path}", file(STATIC / f"{page}.html"))
    app.router.add_get("/api/night", routes.view)
    app.router.add_get("/api/night/invitation", routes.invitation)
    app.router.add_post("/api/night/join", routes.join)
    app.router.add_get("/api/night/season", routes.season)
    app.router.add_get("/api/night/season.csv", routes.season_csv)
    app.router.add_get("/api/operator/night", login.required(routes.choices))
    app.router.add_post("/api/operator/night", login.required(routes.act))
    viewers = Broadcaster(app, "/api/night/live", evening.view)

    async def tell_viewers(_app: web.Application) -> AsyncIterator[None]:
        def changed() -> None:
            loop.call_soon_threadsafe(viewers.changed)

        loop, evening.on_change = asyncio.get_running_loop(), changed
        yield
        evening.on_change = lambda: None

    app.cleanup_ctx.append(tell_viewers)


class _Routes:
    def __init__(self, evening: Evening, login: Login, settings: Web) -> None:
        self._evening = evening
        self._login = login
        self._settings = settings
        self._one_at_a_time = asyncio.Lock()

    async def view(self, request: web.Request) -> web.Response:
        return web.json_response(self._evening.view())

    async def invitation(self, request: web.Request) -> web.Response:
        """The address for a phone, as text and as a QR code, and the names that it may offer."""
        if not (code := self._evening.view().get("code")):
            raise Refusal(404, _("no night is open"))
        address = f"{self._home(request)}night"
        url = f"{address}?code={code}"
        return web.json_response({
            "address": address,
            "url": url,
            "modules": ["".join(map(str, row)) for row in segno.make_qr(url).matrix],
            "roster": (await asyncio.to_thread(self._evening.choices))["roster"],
        })  # fmt: skip

    async def join(self, request: web.Request) -> web.Response:
        text = partial(field, await read_json(request), kind=str)
        player = await asyncio.to_thread(self._evening.join, text("name"), text("code"))
        return web.json_response({"player": player})

    async def season(self, request: web.Request) -> web.Response:
        season = await asyncio.to_thread(self._evening.season)
        start = None if season["since"] is None else datetime.fromtimestamp(season["since"])
        return web.json_response({"title": season_title(start), **season})

    async def season_csv(self, request: web.Request) -> web.Response:
        season = await asyncio.to_thread(self._evening.season)
        return web.Response(
            # Excel needs the byte order mark to read UTF-8.
            text="\ufeff" * ("excel" in request.query) + "".join(_csv_lines(season)),
            content_type="text/csv",
            headers={"Content-Disposition": 'attachment; filename="shutbox-season.csv"'},
        )

    async def choices(self, request: web.Request) -> web.Response:
        self._keep_signed_in(request)
        return web.json_response(await asyncio.to_thread(self._evening.choices))

    async def act(self, request: web.Request) -> web.Response:
        """Answers with the night, and with the corrections that this made, for an undo."""
        body = await read_json(request)
        async with self._one_at_a_time:
            before = {each["number"] for each in self._evening.view().get("corrections", ())}
            await asyncio.to_thread(self._evening.act, body)
            night = self._evening.view()
        self._keep_signed_in(request)
        made = [e for e in night["corrections"] if e["can_undo"] and e["number"] not in before]
        return web.json_response({"night": night, "corrections": made})

    def _keep_signed_in(self, request: web.Request) -> None:
        if self._evening.view()["phase"] in ("signup", "playing"):
            self._login.prolong(request, ORGANISER_STAYS)

    def _home(self, request: web.Request) -> str:
        """A TV that is plugged into this machine knows it by a name that no phone can use."""
        host, _colon, port = request.host.rpartition(":")
        if not port.isdigit():
            host, port = request.host, "80"
        if not _is_this_machine(host):
            return f"http://{request.host}/"
        known_as = link.hosts_for_phones(self._settings.name, self._settings.host)
        return link.address(known_as[0], int(port))


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _csv_lines(season: dict[str, Any]) -> Iterator[str]:
    def heading(number: int, date: float | None) -> str:
        return f"night {number}" + ("" if date is None else f" ({local_time(date):%Y-%m-%d})")

    figures = ("place", "name", "points", "nights", "wins")
    nights = (heading(number, each["date"]) for number, each in enumerate(season["nights"], 1))
    yield csv_line((*figures, *nights))
    for row in season["standings"]:
        yield csv_line((*(row[figure] for figure in figures), *row["by_night"]))
