"""What every request passes first: its Host, its Origin, its rate and its size."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from aiohttp import hdrs, web
from aiohttp.typedefs import Middleware

from shutbox.errors import UserError, quoted
from shutbox.json_input import json_object
from shutbox.protocol.client import NotRunning
from shutbox.translation import N_, _
from shutbox.web.limits import Allowance, Limits, Refusal

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

LIMITS = web.AppKey("limits", Limits)
UPLOADS = web.AppKey("uploads", frozenset[str])  # routes that stream a file, with their own limit

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Nobody can register a name under these, so no outsider can point one at this machine.
_PRIVATE_DOMAINS = ("", ".local", ".lan", ".home.arpa", ".internal")


def own_names(*also: str) -> frozenset[str]:
    """The names by which a neighbour reaches this machine."""
    machine = socket.gethostname().partition(".")[0]
    names = (*(machine + domain for domain in _PRIVATE_DOMAINS), *also)
    return frozenset(name.lower().rstrip(".") for name in names if name)


def guard(names: Iterable[str], limits: Limits) -> Middleware:
    known = frozenset({"localhost", *names})
    requests = Allowance(limits.requests, N_("too many requests; try again in {seconds} s"))
    changes = Allowance(limits.changes, N_("too many changes; try again in {seconds} s"))

    def admit(request: web.Request) -> None:
        requests.spend(request.remote or "")
        _check_host(request, known)
        changing = request.method not in (hdrs.METH_GET, hdrs.METH_HEAD)
        if changing or hdrs.UPGRADE in request.headers:
            _check_origin(request)
        if changing:
            changes.spend(request.remote or "")
        is_upload = request.path in request.app.get(UPLOADS, ())
        if (request.content_length or 0) > limits.body and not is_upload:
            raise _too_long(limits)

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            admit(request)
            return await handler(request)
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
            what = f"{request.method} {quoted(request.path)}"
            return _refusal(Refusal(error.status, _("there is no {page} here", page=what)))
        except Refusal as refusal:
            return _refusal(refusal)
        except NotRunning:
            # The client's own words name a folder and a flag, which mean nothing on a phone.
            why = _("the game is not answering; if that lasts, switch the box off and on again")
            return _refusal(Refusal(503, why))
        except UserError as error:
            return _refusal(Refusal(400, str(error)))

    return middleware


async def read_json(request: web.Request) -> dict[str, Any]:
    limits = request.app[LIMITS]
    if request.content_type != "application/json":
        raise Refusal(415, "send JSON, with Content-Type: application/json")
    try:
        async with asyncio.timeout(limits.patience):
            body = json_object(await request.read())
    except web.HTTPRequestEntityTooLarge:
        raise _too_long(limits) from None
    except TimeoutError:
        raise Refusal(408, _("the connection is too slow; try again")) from None
    except (ConnectionError, web.RequestPayloadError):
        body = None
    if body is None:
        raise UserError("the body must be one JSON object")
    return body


def query_number(request: web.Request, key: str, default: int, most: int = 10**15) -> int:
    """A whole number from the query string."""
    written = request.query.get(key)
    if written is None:
        return default
    if not re.fullmatch("[0-9]{1,16}", written) or int(written) > most:
        raise UserError(f"{key} must be a whole number from 0 to {most}")
    return int(written)


def _check_host(request: web.Request, known: frozenset[str]) -> None:
    """Stops DNS rebinding: another site can point its own name here, but never a bare address."""
    host = request.headers.get(hdrs.HOST, "")
    found = _HOST.fullmatch(host.lower())
    name = (found["v6"] or found["name"]).rstrip(".") if found else ""
    if name not in known and not is_an_address(name):
        why = _(
            "this server is not called {host}; use its address, or set web.name", host=quoted(host)
        )
        raise Refusal(403, why)


def _check_origin(request: web.Request) -> None:
    """Browsers always send one with these requests; other programs need not."""
    origin, host = request.headers.get(hdrs.ORIGIN), request.headers[hdrs.HOST].lower()
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise Refusal(403, f"a page from {quoted(origin)} may not do that; use this server's own")


def is_an_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _too_long(limits: Limits) -> Refusal:
    return Refusal(
        413, _("that is too long: a request holds {most} bytes at most", most=limits.body)
    )


def _refusal(refusal: Refusal) -> web.Response:
    wait = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else {}
    return web.json_response({"error": str(refusal)}, status=refusal.status, headers=wait)
