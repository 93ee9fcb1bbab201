"""The set-up page's routes. They run in the web service, unprivileged, and ask the root one."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import segno
from aiohttp import web

from shutbox.errors import UserError
from shutbox.json_input import field
from shutbox.settings.schema import Web
from shutbox.setup import pairing_pages, portal
from shutbox.setup.networks import GUESTS_ADDRESS, SETUP_ADDRESS
from shutbox.setup.requests import Client
from shutbox.setup.restoring import Restoring
from shutbox.translation import _
from shutbox.web import link
from shutbox.web.guards import UPLOADS, Handler, own_names, read_json
from shutbox.web.limits import Refusal
from shutbox.web.login import Login
from shutbox.web.server import add_files, file

STATIC = Path(__file__).with_name("static")
UNIT = Path("/etc/systemd/system/multi-user.target.wants/shutbox-setup.service")

_API = "/api/operator/box"  # under the path of the operator's cookie
_STALLED_AFTER = 60.0


def add_setup(
    app: web.Application,
    login: Login,
    folder: Path,
    settings: Web,
    ask: Client | None = None,
    which_hotspot: portal.WhichHotspot = portal.hotspot_of,
) -> None:
    ask = ask or Client()
    routes = _Routes(ask, login, folder, settings.port, which_hotspot)
    names = own_names(settings.name)
    app.middlewares.insert(1, portal.redirect_strangers(names, settings.port, which_hotspot))
    if settings.port != 80 and UNIT.exists():
        app.cleanup_ctx.append(partial(portal.on_port_80, settings.port))
    add_files(app, STATIC, "/setup")
    app.router.add_get("/setup", file(STATIC / "setup.html"))
    app.router.add_get(f"{_API}/access", routes.access)
    app[UPLOADS] = frozenset({*app.get(UPLOADS, ()), f"{_API}/update", f"{_API}/restore"})
    table: list[tuple[str, str, Handler]] = [
        ("GET", "form", routes.form),
        ("POST", "form", routes.save),
        ("GET", "networks", routes.passed_on("scan")),
        ("GET", "progress", routes.passed_on("progress")),
        ("GET", "guests", routes.guests),
        ("GET", "guests.svg", routes.guest_code),
        ("GET", "doctor", routes.passed_on("doctor")),
        ("GET", "support.zip", routes.support),
        ("POST", "restore", routes.restore),
        ("GET", "update", routes.passed_on("update_state")),
        ("POST", "update", routes.upload_update),
        ("GET", "stick", routes.passed_on("update_sticks")),
        ("POST", "stick", routes.update_from_stick),
        ("POST", "restart", routes.passed_on("restart")),
        ("POST", "reset", routes.reset),
    ]
    for method, path, handler in table:
        app.router.add_route(method, f"{_API}/{path}", routes.guarded(handler))
    pairing_pages.add_routes(app, ask, routes.guarded)


class _Routes:
    def __init__(
        self, ask: Client, login: Login, folder: Path, port: int, which: portal.WhichHotspot
    ) -> None:
        self._ask = ask
        self._login = login
        self._port = port
        self._which_hotspot = which
        self._restoring = Restoring(folder)

    def guarded(self, handler: Handler) -> Handler:
        """For the operator: whoever has signed in, or has joined the hotspot on the panel."""
        signed_in = self._login.required(handler)

        async def either(request: web.Request) -> web.StreamResponse:
            return await (handler if await self._admitted(request) else signed_in)(request)

        return either

    async def _admitted(self, request: web.Request) -> bool:
        if self._which_hotspot(request) == SETUP_ADDRESS:
            with suppress(UserError):
                return (await self._ask("access"))["hotspot_admits"] is True
        return False

    async def access(self, request: web.Request) -> web.Response:
        return web.json_response({
            "on_hotspot": self._which_hotspot(request) == SETUP_ADDRESS,
            "admitted": await self._admitted(request),
            "service": self._ask.socket.exists(),
        })  # fmt: skip

    def passed_on(self, name: str) -> Handler:
        async def handler(request: web.Request) -> web.Response:
            if request.method == "POST":
                await read_json(request)
            result = await self._ask(name)
            return web.json_response({} if result is None else result)

        return handler

    async def form(self, request: web.Request) -> web.Response:
        return web.json_response(await self._ask("form", zone=request.query.get("zone", "")))

    async def save(self, request: web.Request) -> web.Response:
        return web.json_response(await self._ask("save", form=await read_json(request)))

    async def guests(self, request: web.Request) -> web.Response:
        return web.json_response({"address": link.address(GUESTS_ADDRESS, self._port)})

    async def guest_code(self, request: web.Request) -> web.Response:
        code = segno.make_qr(await self._ask("guest_code"), encoding="utf-8")
        code.save(picture := io.BytesIO(), "svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def support(self, request: web.Request) -> web.Response:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in (await self._ask("support")).items():
                archive.writestr(name, text)
        saved_as = f'attachment; filename="shutbox-{date.today()}-support.zip"'
        headers = {"Content-Type": "application/zip", "Content-Disposition": saved_as}
        return web.Response(body=packed.getvalue(), headers=headers)

    async def restore(self, request: web.Request) -> web.Response:
        matches = await self._restoring.put_back(_size(request), _body(request))
        return web.json_response({"matches": matches})

    async def upload_update(self, request: web.Request) -> web.Response:
        await self._ask("update_upload", _body(request), size=_size(request))
        return web.json_response({})

    async def update_from_stick(self, request: web.Request) -> web.Response:
        await self._ask("update_from_stick", name=field(await read_json(request), "name", str))
        return web.json_response({})

    async def reset(self, request: web.Request) -> web.Response:
        if (await read_json(request)).get("erase") is not True:
            raise UserError("erase must be true")
        await self._ask("reset")
        return web.json_response({})


def _size(request: web.Request) -> int:
    if request.content_type != "application/octet-stream" or request.content_length is None:
        raise Refusal(415, "send the file as application/octet-stream, with its Content-Length")
    return request.content_length


async def _body(request: web.Request) -> AsyncIterator[bytes]:
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), _STALLED_AFTER):
            yield chunk
    except (OSError, web.RequestPayloadError):
        raise UserError(_("the file did not arrive whole; send it again")) from None
