"""The virtual box's server. The box has a thread to itself, so that its solver delays no page."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Any, TypeVar

from aiohttp import web

from shutbox.protocol.client import not_answering
from shutbox.translation import catalogue_in_use, translated_by
from shutbox.virtual.box import VirtualBox
from shutbox.web.guards import read_json
from shutbox.web.limits import Limits, Rate
from shutbox.web.live_page import LivePage
from shutbox.web.server import make_app
from shutbox.web.sim.remote_control import Reading, RemoteControl

T = TypeVar("T")

HOST = "127.0.0.1"
LIMITS = Limits(requests=Rate(600, 0.01), changes=Rate(300, 0.02))  # every click is a change
_FRAME = 1 / 30
_LONGEST_SLEEP = 60.0


class Simulator:
    def __init__(self, make_box: Callable[[], VirtualBox]) -> None:
        """Raises UserError if the box can't start."""
        self._thread = ThreadPoolExecutor(1, "box")
        self._context = copy_context()  # the box's own work is in nobody's request
        self._remote = self._submit(lambda: RemoteControl(make_box())).result()
        # Wooden tiles would still lie as a saved match left them.
        self._submit(lambda: self._remote.pins.use("lift")).result()
        self._reading = self._submit(self._remote.read).result()
        self._touched = asyncio.Event()
        self.app = make_app(limits=LIMITS)
        self._page = LivePage(
            self.app,
            self._read_records,
            self._command,
            check_token=lambda token: None,
            more_fields=lambda: {"sim": self._reading.to_json()},
        )
        self.app.router.add_post("/api/sim", self._act)

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def for_the_socket(work: Callable[[], T]) -> T:
            try:
                return asyncio.run_coroutine_threadsafe(self._touch(work), loop).result()
            except (RuntimeError, CancelledError):  # the server is stopping
                raise not_answering() from None

        await self._on_the_box(lambda: self._remote.box.offer_socket(for_the_socket))
        while True:
            self._touched.clear()
            due_in = await self._on_the_box(self._remote.pins.keep_time)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(due_in, _FRAME), _LONGEST_SLEEP)):
                    await self._touched.wait()

    def close(self) -> None:
        self._submit(self._remote.box.unplug)
        self._thread.shutdown()

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        return self._thread.submit(self._context.run, work)

    async def _on_the_box(self, work: Callable[[], T]) -> T:
        """Brings the box up to now, does the work on its thread, and shows the result."""

        def job() -> tuple[T, Reading]:
            self._remote.pins.keep_time()
            return work(), self._remote.read()

        result, self._reading = await asyncio.wrap_future(self._submit(job))
        self._page.show(self._reading.snapshot)
        if not self._page.connected:
            self._page.changed()  # tiles still move with the power off
        return result

    async def _touch(self, work: Callable[[], T]) -> T:
        """For work that may give the box an earlier deadline than the one `run` sleeps until."""
        try:
            return await self._on_the_box(work)
        finally:
            self._touched.set()

    async def _read_records(self, query: Callable[[Any], Any]) -> Any:
        reading = self._thread.submit(copy_context().run, lambda: query(self._remote.box.records))
        return await asyncio.wrap_future(reading)

    async def _command(self, command: str, **arguments: Any) -> Any:
        if catalogue := catalogue_in_use():
            arguments["language"] = catalogue.language
        return await self._touch(lambda: self._remote.box.command(command, **arguments))

    async def _act(self, request: web.Request) -> web.Response:
        action, visitors = await read_json(request), catalogue_in_use()

        def act() -> str:
            with translated_by(visitors):
                return self._remote.act(action)

        news = await self._touch(act)
        return web.json_response({**self._page.table(), "news": news})
