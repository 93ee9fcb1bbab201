"""Who may use the operator's routes: a password, and then a cookie."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable

from aiohttp import web

from shutbox.json_input import field
from shutbox.translation import N_, _
from shutbox.web import passwords
from shutbox.web.guards import Handler, read_json
from shutbox.web.limits import Allowance, Rate, Refusal

GUESSES_EACH = Rate(5, 60.0)
GUESSES_IN_ALL = Rate(20, 15.0)
SIGNED_IN_FOR = 1800.0
_MOST_SIGNED_IN = 16
_TOO_MANY = N_("too many wrong passwords; try again in {seconds} s")
_PATH = "/api/operator"


class Login:
    def __init__(
        self,
        hashed: str,
        clock: Callable[[], float] = time.monotonic,
        cookie: str = "shutbox_operator",
    ) -> None:
        """A browser shares cookies between ports, so each server needs its own name."""
        self._cookie = cookie
        self._hashed = hashed
        self._clock = clock
        self._each = Allowance(GUESSES_EACH, _TOO_MANY, clock)
        self._in_all = Allowance(GUESSES_IN_ALL, _TOO_MANY, clock)
        self._one_at_a_time = asyncio.Lock()  # a hash takes 16 MB
        self._ends: dict[str, float] = {}  # when each cookie runs out

    @property
    def closed(self) -> str | None:
        """Why nobody can sign in."""
        if passwords.is_a_hash(self._hashed):
            return None
        if self._hashed:
            return _(
                "the operator's page is closed: "
                "web.password_hash is not a hash; run `shutbox password`"
            )
        return _(
            "the operator's page is closed: web.password_hash is not set; run `shutbox password`"
        )

    def add_routes(self, app: web.Application) -> None:
        app.router.add_get(f"{_PATH}/login", self._state)
        app.router.add_post(f"{_PATH}/login", self._sign_in)
        app.router.add_post(f"{_PATH}/logout", self._sign_out)

    def add_guarded(self, app: web.Application, table: Iterable[tuple[str, str, Handler]]) -> None:
        """Routes for the operator alone: each a method, a path below the operator's, a handler."""
        for method, path, handler in table:
            app.router.add_route(method, f"{_PATH}/{path}", self.required(handler))

    def required(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            if not self._knows(request):
                raise Refusal(401, _("sign in on the operator's page first"))
            return await handler(request)

        return guarded

    def prolong(self, request: web.Request, seconds: float) -> None:
        """Keeps whoever sent this signed in for that long from now."""
        if self._knows(request):
            self._ends[request.cookies[self._cookie]] = self._clock() + seconds

    def _knows(self, request: web.Request) -> bool:
        ends = self._ends.get(request.cookies.get(self._cookie, ""))
        return ends is not None and self._clock() < ends

    async def _state(self, request: web.Request) -> web.Response:
        return web.json_response({"signed_in": self._knows(request), "closed": self.closed})

    async def _sign_in(self, request: web.Request) -> web.Response:
        password, address = field(await read_json(request), "password", str), request.remote or ""
        if self.closed:
            raise Refusal(403, self.closed)
        # Counted before the slow hash, so that guesses sent all at once are limited too.
        self._each.spend(address)
        self._in_all.spend("")
        async with self._one_at_a_time:
            if not await asyncio.to_thread(passwords.is_right, password, self._hashed):
                raise Refusal(401, _("that is not the password"))
        self._each.refund(address)
        self._in_all.refund("")
        cookie = secrets.token_urlsafe(32)
        self._ends[cookie] = self._clock() + SIGNED_IN_FOR
        if len(self._ends) > _MOST_SIGNED_IN:
            del self._ends[next(iter(self._ends))]
        response = web.json_response({})
        response.set_cookie(self._cookie, cookie, path=_PATH, httponly=True, samesite="Strict")
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        self._ends.pop(request.cookies.get(self._cookie, ""), None)
        response = web.json_response({})
        response.del_cookie(self._cookie, path=_PATH)
        return response
