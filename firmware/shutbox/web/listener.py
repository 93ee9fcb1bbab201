"""The listening socket. aiohttp alone takes any number of connections, and waits on each."""

import asyncio
import errno
import ipaddress
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

from shutbox.errors import UserError
from shutbox.translation import _
from shutbox.web.guards import LIMITS, Handler
from shutbox.web.limits import Limits

_SILENT = web.AppKey("silent", set[asyncio.Transport])  # connected, with no whole request yet

log = logging.getLogger(__name__)
# A malformed request gets a 400 and no log line, or a stranger could fill the journal.
log.addFilter(lambda line: not isinstance(line.exc_info and line.exc_info[1], HttpProcessingError))


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if asked for 0."""
    limits = app[LIMITS]
    silent = app[_SILENT] = set[asyncio.Transport]()
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        keepalive_timeout=limits.patience,
        shutdown_timeout=1,
        auto_decompress=False,
    )
    await runner.setup()
    try:
        server = cast(web.Server, runner.server)
        try:
            listener = await asyncio.get_running_loop().create_server(
                lambda: _NewConnection(server, limits, silent), host, port
            )
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(host, port, error) from None
        try:
            yield listener.sockets[0].getsockname()[1]
        finally:
            listener.close()
    finally:
        await runner.cleanup()


@web.middleware
async def note_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.transport:
        request.app.get(_SILENT, set()).discard(request.transport)
    return await handler(request)


def why_too_many(address: str, present: list[str], limits: Limits) -> str | None:
    """Why a new connection from that address is refused, or None if there is room."""
    if len(present) >= limits.connections:
        return _("this server has its {most} connections; try again soon", most=limits.connections)
    over = present.count(address) >= limits.connections_each
    if over and not ipaddress.ip_address(address).is_loopback:
        most = limits.connections_each
        return _("one address may hold {most} connections; close some pages", most=most)
    return None


class _NewConnection(asyncio.Protocol):
    """Hands a new connection over to aiohttp, or turns it away."""

    def __init__(self, server: web.Server, limits: Limits, silent: set[asyncio.Transport]) -> None:
        self._server = server
        self._limits = limits
        self._silent = silent

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        present = [_address(each.transport) for each in self._server.connections if each.transport]
        later = asyncio.get_running_loop().call_later
        if why := why_too_many(_address(transport), present, self._limits):
            body = json.dumps({"error": why})
            head = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
            reply = f"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n{head}\r\n\r\n{body}"
            transport.write(reply.encode())
            later(0.1, transport.abort)  # closing at once would reset it, and lose the reply
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._silent.add(transport)
        later(self._limits.patience, self._drop_if_silent, transport)

    def _drop_if_silent(self, transport: asyncio.Transport) -> None:
        if transport in self._silent:
            self._silent.remove(transport)
            transport.abort()


def _address(transport: asyncio.BaseTransport) -> str:
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else "0.0.0.0"  # it has already gone


def _cannot_listen(host: str, port: int, error: Exception) -> UserError:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return UserError(f"port {port} is taken; stop what is using it, or choose another port")
    if code == errno.EACCES:
        return UserError(f"this user may not listen on port {port}; choose one above 1023")
    return UserError(f"{host!r} is no address of this machine; set web.host to one, or to 0.0.0.0")
