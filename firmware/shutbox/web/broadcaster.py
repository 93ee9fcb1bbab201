"""One JSON value, kept up to date in many browsers."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, web

from shutbox.translation import Catalogue, _, catalogue_in_use
from shutbox.web.guards import LIMITS
from shutbox.web.limits import Refusal

# A page can't see pings, so this is how it learns that a server has lost its power.
REPEAT_AFTER = 15.0


class Broadcaster:
    """Nothing queues: a slow viewer skips to the newest value, and a stuck one is dropped."""

    def __init__(self, app: web.Application, path: str, describe: Callable[[], Any]) -> None:
        """`describe` gives the value. It is called once for each language that is being watched."""
        self._limits = app[LIMITS]
        self._describe = describe
        self._texts: dict[Catalogue | None, str] = {}
        self._viewers: dict[web.WebSocketResponse, asyncio.Event] = {}
        app.router.add_get(path, self._admit)
        app.on_shutdown.append(self._dismiss)

    def __len__(self) -> int:
        return len(self._viewers)

    def changed(self) -> None:
        """On the event loop only. It never waits."""
        self._texts.clear()
        for news in self._viewers.values():
            news.set()

    def _text(self) -> str:
        language = catalogue_in_use()
        if language not in self._texts:
            self._texts[language] = json.dumps(self._describe())
        return self._texts[language]

    async def _admit(self, request: web.Request) -> web.StreamResponse:
        # Compressing for each viewer would cost a Pi far more than the bytes do.
        socket = web.WebSocketResponse(
            compress=False, heartbeat=2 * REPEAT_AFTER, max_msg_size=self._limits.body, timeout=1
        )
        if not socket.can_prepare(request):
            raise Refusal(426, "this is a WebSocket; connect to it as one")
        if len(self) >= self._limits.viewers:
            raise Refusal(503, _("too many people are watching; try again later"))
        news = self._viewers[socket] = asyncio.Event()
        try:
            await socket.prepare(request)
            feeding = asyncio.create_task(self._feed(request, socket, news))
            try:
                await socket.receive()
            finally:
                feeding.cancel()
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"viewers only listen")
        finally:
            del self._viewers[socket]
        return socket

    async def _feed(
        self, request: web.Request, socket: web.WebSocketResponse, news: asyncio.Event
    ) -> None:
        with suppress(ConnectionError, TimeoutError):
            while True:
                news.clear()
                async with asyncio.timeout(self._limits.patience):
                    await socket.send_str(self._text())
                with suppress(TimeoutError):
                    async with asyncio.timeout(REPEAT_AFTER):
                        await news.wait()
        if request.transport:
            request.transport.abort()

    async def _dismiss(self, _app: web.Application) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                leaving = [socket for socket in self._viewers if socket.prepared]
                await asyncio.gather(*(each.close(code=WSCloseCode.GOING_AWAY) for each in leaving))
