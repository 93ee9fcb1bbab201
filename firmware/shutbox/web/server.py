"""An application with the guards and the static files, and running it."""

import asyncio
import re
import signal
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from aiohttp import hdrs, web

from shutbox.translation import Catalogue, catalogue_in_use
from shutbox.web.guards import LIMITS, Handler, guard
from shutbox.web.limits import Limits
from shutbox.web.listener import listening, note_request
from shutbox.web.phrases import catalogue_script, translated_html
from shutbox.web.textures import TEXTURES, texture
from shutbox.web.visitor_language import in_visitors_language, remember_language

STATIC = Path(__file__).with_name("static")

_SCRIPTS = web.AppKey("scripts", list[Path])

# Not `mimetypes`: on Windows it may call a script plain text, which a browser refuses to run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript",
          ".svg": "image/svg+xml", ".png": "image/png"}  # fmt: skip
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")  # all that a policy can name
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Language, Cookie",
}


def make_app(names: Iterable[str] = (), limits: Limits | None = None) -> web.Application:
    """It answers to these host names, to localhost, and to any bare address."""
    limits = limits or Limits()
    middlewares = (note_request, in_visitors_language, guard(names, limits))
    app = web.Application(middlewares=middlewares, client_max_size=limits.body + 1)
    app[LIMITS] = limits
    app.on_response_prepare.append(_add_headers)
    scripts = app[_SCRIPTS] = list[Path]()
    add_files(app, STATIC, "/static")
    phrases = _cached(lambda catalogue: catalogue_script(scripts, catalogue).encode(), ".js")
    app.router.add_get("/static/catalogue.js", phrases)
    for name in TEXTURES:
        app.router.add_get(f"/static/{name}.png", _cached(partial(_texture, name), ".png"))
    return app


def add_files(app: web.Application, folder: Path, prefix: str) -> None:
    """A route for each style, script and picture there, so that no path from outside is opened."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in _TYPES.keys() - {".html"}:
            app.router.add_get(f"{prefix}/{path.relative_to(folder).as_posix()}", file(path))
        if path.suffix == ".js":
            app[_SCRIPTS].append(path)


def file(path: Path) -> Handler:
    """A page is translated; any other file is sent as it is."""
    body = path.read_bytes()
    if path.suffix != ".html":
        return _cached(lambda _: body, path.suffix)
    return _cached(lambda catalogue: translated_html(body.decode(), catalogue).encode(), ".html")


def _texture(name: str, _: Catalogue | None) -> bytes:
    return texture(name)


def _cached(make: Callable[[Catalogue | None], bytes], suffix: str) -> Handler:
    """Makes the body once for each language, when it is first asked for."""
    kind = _TYPES[suffix] + ("" if suffix == ".png" else "; charset=utf-8")
    made: dict[Catalogue | None, tuple[bytes, str]] = {}

    async def handler(request: web.Request) -> web.Response:
        language = catalogue_in_use()
        if language not in made:
            body = make(language)
            made[language] = body, f'"{sha256(body).hexdigest()[:16]}"'
        body, tag = made[language]
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == tag:
            response = web.Response(status=304, headers=headers)
        else:
            response = web.Response(body=body, headers={**headers, "Content-Type": kind})
        if suffix == ".html":
            remember_language(request, response)
        return response

    return handler


async def serve(
    app: web.Application, host: str, port: int, beside: Callable[[int], Awaitable[None]]
) -> None:
    """Listens while `beside(port)` runs, or until SIGTERM. If that fails, so does this."""
    async with listening(app, host, port) as bound:
        work = asyncio.ensure_future(beside(bound))
        with suppress(NotImplementedError, RuntimeError):  # on Windows, or off the main thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
        with suppress(asyncio.CancelledError):
            await work


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Safari 15 doesn't count a WebSocket as 'self'.
    host = request.headers.get(hdrs.HOST, "")
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    response.headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
    response.headers.update(_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
