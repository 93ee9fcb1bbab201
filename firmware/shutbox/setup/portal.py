"""The sign-in sheet. On the box's own Wi-Fi every name leads here, and is sent on to our page."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import AsyncIterator, Callable, Container
from contextlib import AsyncExitStack

from aiohttp import hdrs, web
from aiohttp.typedefs import Middleware

from shutbox.setup.networks import GUESTS_ADDRESS, SETUP_ADDRESS
from shutbox.web import link
from shutbox.web.guards import Handler, is_an_address

# Gives the box's address on the hotspot that a request came by, or None.
WhichHotspot = Callable[[web.Request], str | None]

_PAGES = {SETUP_ADDRESS: "setup", GUESTS_ADDRESS: ""}
_IP_FREEBIND = 15  # Linux: listen on an address that the box does not have yet
_PATIENCE = 5.0

log = logging.getLogger(__name__)


def hotspot_of(request: web.Request) -> str | None:
    """Both ends must be on it: Linux answers to any of its addresses on any of its networks."""
    own = request.transport.get_extra_info("sockname") if request.transport else None
    if not own or own[0] not in _PAGES or not request.remote:
        return None
    network = ipaddress.ip_network(f"{own[0]}/24", strict=False)
    return str(own[0]) if ipaddress.ip_address(request.remote) in network else None


def redirect_strangers(own_names: Container[str], port: int, which: WhichHotspot) -> Middleware:
    """It goes before the guard, which refuses a phone's check for the internet by its Host."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        if address := which(request):
            host = request.headers.get(hdrs.HOST, "").lower().partition(":")[0]
            is_ours = host in own_names or is_an_address(host)
            if not is_ours or (request.path == "/" and _PAGES[address]):
                headers = {"Location": _page(address, port), "Connection": "close"}
                return web.Response(status=302, headers=headers)
        return await handler(request)

    return middleware


async def on_port_80(port: int, _app: web.Application) -> AsyncIterator[None]:
    """Phones check on port 80, so where the pages are on another, this sends them there."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await send_on(reader, writer, _page(writer.get_extra_info("sockname")[0], port))

    async with AsyncExitStack() as listening:
        for address in _PAGES:
            listener = listening.enter_context(socket.socket())
            try:
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                listener.setsockopt(socket.IPPROTO_IP, _IP_FREEBIND, 1)
                listener.bind((address, 80))
            except OSError as error:
                log.warning("phones won't open the page by themselves: port 80: %s", error.strerror)
                break
            listening.callback((await asyncio.start_server(answer, sock=listener)).close)
        yield


async def send_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, to: str) -> None:
    """Answers any one request with a redirect."""
    try:
        await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), _PATIENCE)
        head = ("HTTP/1.1 302 Found", f"Location: {to}", "Content-Length: 0", "Connection: close")
        writer.write("\r\n".join((*head, "", "")).encode())
    except (OSError, EOFError, asyncio.LimitOverrunError):
        pass
    finally:
        writer.close()


def _page(address: str, port: int) -> str:
    return link.address(address, port) + _PAGES[address]
