"""The routes of the operator's "League" card, and the two that a joining table calls."""

import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from shutbox.errors import UserError
from shutbox.json_input import field
from shutbox.setup.league_names import checked_user_name
from shutbox.setup.pairing_client import pair, read_address
from shutbox.setup.pairing_exchange import Invitation, Offer, Refused, read_code
from shutbox.setup.requests import Client
from shutbox.web.guards import Handler, read_json
from shutbox.web.link import address, hosts_for_phones

_Route = Callable[[dict[str, Any]], Awaitable[Any]]


def add_routes(
    app: web.Application,
    ask: Client,
    signed_in: Callable[[Handler], Handler],
    clock: Callable[[], float] = time.monotonic,
) -> None:
    routes = _Routes(ask, clock)

    def for_operator(route: _Route) -> Handler:
        async def handler(request: web.Request) -> web.Response:
            more = await route(await read_json(request) if request.method == "POST" else {})
            return web.json_response(await routes.status(request) | (more or {}))

        return signed_in(handler)

    app.router.add_get("/api/operator/league", for_operator(routes.nothing))
    as_host = routes.host, routes.invite, routes.revoke, routes.watcher
    for route in (*as_host, routes.find, routes.join, routes.leave):
        app.router.add_post(f"/api/operator/league/{route.__name__}", for_operator(route))
    for route in (routes.offer, routes.proof):
        app.router.add_post(f"/api/pairing/{route.__name__}", _for_tables(route))


def _for_tables(route: _Route) -> Handler:
    async def handler(request: web.Request) -> web.Response:
        try:
            return web.json_response(await route(await read_json(request)))
        except Refused as refused:
            return web.json_response({"refused": refused.reason}, status=403)

    return handler


def _own_address() -> str:
    """Not the one that the phone used, which may be that of the set-up hotspot."""
    return hosts_for_phones("", "")[0]


class _Routes:
    def __init__(self, ask: Client, clock: Callable[[], float]) -> None:
        self._ask = ask
        self._clock = clock
        self._invitation: Invitation | None = None  # only in memory, so a restart ends it
        self._problem = ""  # why the table that had the code could not be added

    async def status(self, request: web.Request) -> dict[str, Any]:
        status: dict[str, Any] = await self._ask("league_status")
        if status["role"] == "joined":
            status["tv"] = address(status["address"], status["tv_port"])
        elif status["role"] == "host":
            port = (request.get_extra_info("sockname") or ("", 80))[1]
            host = _own_address()
            status["tv"] = address(host, status["tv_port"])
            status["address"] = address(host, port).removeprefix("http://").rstrip("/")
            status["invitation"] = self._shown_invitation()
        return status

    def _shown_invitation(self) -> dict[str, Any] | None:
        if not (invitation := self._invitation):
            return None
        if invitation.ended:
            return {"ended": invitation.ended, "table": invitation.joined, "problem": self._problem}
        return {"code": invitation.code, "minutes": -int(-invitation.seconds_left // 60)}

    async def nothing(self, body: dict[str, Any]) -> None:
        """Every route answers with the status."""

    async def host(self, body: dict[str, Any]) -> None:
        await self._ask("league_host", table=field(body, "table", str))

    async def invite(self, body: dict[str, Any]) -> None:
        await self._ask("league_offer", table="any", box="")  # refused unless there is room
        self._invitation, self._problem = Invitation(self._clock), ""

    async def revoke(self, body: dict[str, Any]) -> None:
        await self._ask("league_revoke", table=field(body, "table", str))
        self._invitation = None

    async def watcher(self, body: dict[str, Any]) -> dict[str, Any]:
        if login := await self._ask("league_watcher", on=field(body, "on", bool)):
            login["broker"] = f"{_own_address()}:{login.pop('port')}"
        return {"login": login}

    async def find(self, body: dict[str, Any]) -> dict[str, Any]:
        return {"hosts": await self._ask("league_find")}

    async def join(self, body: dict[str, Any]) -> None:
        host, ports = read_address(field(body, "address", str))
        code = read_code(field(body, "code", str))
        table = checked_user_name(field(body, "table", str))
        box = await self._ask("league_may_join")  # before the code is spent
        offer, password = await pair(host, ports, code, table, box)
        await self._ask("league_join", address=host, offer=vars(offer), password=password)

    async def leave(self, body: dict[str, Any]) -> None:
        self._invitation = None
        await self._ask("league_leave")

    async def offer(self, body: dict[str, Any]) -> dict[str, Any]:
        table, box = checked_user_name(field(body, "table", str)), field(body, "box", str)
        if not re.fullmatch("[0-9a-f]{0,64}", box):
            raise UserError("box must be up to 64 hex digits")
        if not (invitation := self._invitation):
            hosting = (await self._ask("league_status"))["role"] == "host"
            raise Refused("no-code" if hosting else "not-hosting")
        if invitation.ended:
            raise Refused(invitation.ended)
        offer = Offer.read(await self._ask("league_offer", table=table, box=box))
        return invitation.challenge(offer, box)

    async def proof(self, body: dict[str, Any]) -> dict[str, Any]:
        if not self._invitation:
            raise Refused("no-code")
        login, proof = self._invitation.check(body)
        try:
            await self._ask("league_admit", **login)
        except UserError as error:
            self._problem = str(error)
            raise Refused("failed") from None
        return {"proof": proof}
