"""The one service that runs as root, and the closed set of requests that it takes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from shutbox.errors import UserError
from shutbox.json_input import json_object
from shutbox.protocol.client import reply_line
from shutbox.setup import pairing, reset, support
from shutbox.setup.box_settings import catalogue_for
from shutbox.setup.networks import guests_hotspot, joining_code
from shutbox.setup.panel import SetupPage
from shutbox.setup.profile import load_profile
from shutbox.setup.requests import GO_ON, SOCKET, Request, read_request
from shutbox.setup.saving import Form, tell_the_league
from shutbox.setup.session import Session
from shutbox.setup.system import GROUP, System
from shutbox.setup.updates import Updates
from shutbox.setup.wifi import Wifi
from shutbox.translation import _, translated_by

REPLY_TAKES = 1.0  # seconds for the page to hear back, before the box goes down
_LONGEST_REQUEST = 1 << 16
_STALLED_AFTER = 60.0

log = logging.getLogger(__name__)


class Service:
    def __init__(self, system: System, folder: Path) -> None:
        self._system = system
        self._folder = folder
        self._wifi = Wifi(system)
        self._page = SetupPage(folder)
        self._session = Session(system, self._wifi, self._page)
        self._form = form = Form(system, self._wifi, self._page, self._session)
        self._updates = updates = Updates(system)
        self._last_job: asyncio.Queue[Callable[[], Awaitable[Any]]] = asyncio.Queue()
        self.requests = {
            "access": Request({}, self._access),
            "form": Request({"zone": str}, form.read),
            "scan": Request({}, form.scan),
            "save": Request({"form": dict}, form.save),
            "progress": Request({}, form.progress),
            "guest_code": Request({}, self._guest_code),
            "doctor": Request({}, lambda: support.findings(system)),
            "support": Request({}, lambda: support.bundle(system, folder)),
            "update_state": Request({}, updates.state),
            "update_upload": Request({"size": int}, updates.upload, takes_file=True),
            "update_sticks": Request({}, updates.on_sticks),
            "update_from_stick": Request({"name": str}, updates.from_stick),
            "restart": Request({}, self._restart),
            "reset": Request({}, self._reset),
            **pairing.requests(system),
        }

    async def run(self, on_ready: Callable[[], None] = lambda: None) -> None:
        socket = self._system.path(SOCKET)
        socket.parent.mkdir(parents=True, exist_ok=True)
        async with await asyncio.start_unix_server(self._answer, socket, limit=_LONGEST_REQUEST):
            self._system.give_to_group(socket, GROUP)
            socket.chmod(0o660)
            on_ready()
            await self._finish_reset()
            await self._wifi.set_country(load_profile(self._system).country)
            await self._wifi.go_back()  # in case it was stopped in mid set-up
            try:
                async with asyncio.TaskGroup() as jobs:
                    jobs.create_task(self._page.follow())
                    jobs.create_task(self._session.run())
                    jobs.create_task(tell_the_league(self._system))
                    jobs.create_task(self._go_down_when_asked())
            finally:
                await self._session.end()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def file() -> AsyncIterator[bytes]:
            writer.write(GO_ON)
            with suppress(TimeoutError):  # the handler finds it short
                while chunk := await asyncio.wait_for(reader.read(1 << 18), _STALLED_AFTER):
                    yield chunk

        with closing(writer), suppress(ConnectionError, TimeoutError):
            sent = None
            with suppress(ValueError):  # too long a line
                sent = json_object(await asyncio.wait_for(reader.readline(), _STALLED_AFTER))
            writer.write(reply_line(await self._result(sent, file)))
            await writer.drain()

    async def _result(
        self, sent: dict[str, Any] | None, file: Callable[[], AsyncIterator[bytes]]
    ) -> Any:
        if sent is None:
            return UserError("a request is one JSON object on a line")
        with translated_by(catalogue_for(sent.get("language"))):
            try:
                request, arguments = read_request(self.requests, sent)
                more = {"file": file()} if request.takes_file else {}
                return await request.handler(**arguments, **more)
            except UserError as refusal:
                return UserError(str(refusal))
            except OSError as error:
                log.warning("%s failed: %s", sent["request"], error)
                return UserError(_("the box could not do that: {reason}", reason=error.strerror))

    async def _access(self) -> dict[str, bool]:
        return {"hotspot_admits": self._session.admits_anyone}

    async def _guest_code(self) -> str:
        profile = load_profile(self._system)
        if profile.wifi != "hotspot":
            raise UserError(_("the box has no Wi-Fi of its own"))
        return joining_code(guests_hotspot(profile.network, profile.guest_password))

    async def _restart(self) -> None:
        self._check_idle()
        self._last_job.put_nowait(lambda: self._system.run("systemctl", "reboot"))

    async def _reset(self) -> None:
        self._check_idle()
        reset.begin(self._system)
        self._last_job.put_nowait(self._finish_reset)

    def _check_idle(self) -> None:
        if self._updates.busy:
            raise UserError(_("an update is under way; wait for it to end"))
        if self._form.busy:
            raise UserError(_("the box is still saving; wait a moment"))

    async def _go_down_when_asked(self) -> None:
        while True:
            job = await self._last_job.get()
            await asyncio.sleep(REPLY_TAKES)
            await job()

    async def _finish_reset(self) -> None:
        await reset.finish(self._system, self._wifi, self._folder)
