"""`shutbox web`: a real box's pages. It can only watch the game, and give the socket's commands."""

import asyncio
import logging
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.errors import UserError
from shutbox.evening.on_box import BoxEvening
from shutbox.protocol import async_client
from shutbox.rules import BadMatch
from shutbox.settings.schema import Web
from shutbox.web import link
from shutbox.web.guards import own_names
from shutbox.web.limits import Limits
from shutbox.web.live_page import LivePage
from shutbox.web.login import Login
from shutbox.web.night import add_night
from shutbox.web.operator import add_operator
from shutbox.web.records import folder_reader
from shutbox.web.server import make_app

_RETRY_AFTER = 0.5
_OFFER_EVERY = 60.0
_OFFER_FOR = 90.0  # so the panel drops the code soon after this process has gone

log = logging.getLogger(__name__)


class Site:
    def __init__(
        self, folder: Path, settings: Web, limits: Limits | None = None, season_start: str = ""
    ) -> None:
        self._folder = folder
        self._settings = settings
        self.tokens = link.Tokens()
        self._box_arrived = asyncio.Event()
        self.login = Login(settings.password_hash.strip())
        self.app = make_app(own_names(settings.name, settings.host), limits)
        self._page = LivePage(self.app, folder_reader(folder), self._command, self.tokens.check)
        add_operator(self.app, folder, self.login)
        self.evening = BoxEvening(folder, season_start)
        add_night(self.app, self.evening, self.login, settings)
        for path in ("/T/{token:[A-Za-z0-9]{1,16}}", "/t/{token:[A-Za-z0-9]{1,16}}"):
            self.app.router.add_get(path, _to_the_page)

    async def run(self, port: int) -> None:
        log.info("the pages are at %s", link.address(self._hosts()[0], port))
        if self.login.closed:
            log.warning("%s", self.login.closed)
        self.evening.start()
        with closing(self.evening):
            async with asyncio.TaskGroup() as jobs:
                jobs.create_task(self._watch())
                jobs.create_task(self._offer_links(port))

    def _hosts(self) -> list[str]:
        return link.hosts_for_phones(self._settings.name, self._settings.host)

    async def _watch(self) -> None:
        """Follows the box on one connection, however many pages are open, and waits for it."""
        complaint = ""
        while True:
            try:
                async for snapshot in async_client.watch(self._folder):
                    if not self._page.connected:
                        self._box_arrived.set()
                    self._page.show(snapshot)
                    self.evening.show(snapshot)
                    if complaint:
                        log.info("the box is back")
                    complaint = ""
            except (UserError, BadMatch) as error:
                if str(error) != complaint:
                    log.warning("%s: %s", self._folder, complaint := str(error))
            self._page.show(None)
            self.evening.show(None)
            await asyncio.sleep(_RETRY_AFTER)

    async def _command(self, command: str, **arguments: Any) -> Any:
        return await async_client.request(self._folder, command, **arguments)

    async def _offer_links(self, port: int) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_OFFER_EVERY):
                    await self._box_arrived.wait()
            self._box_arrived.clear()
            if modules := link.qr_modules(self._hosts(), port, self.tokens.current()):
                with suppress(UserError):  # the watch has already said that the box is away
                    await self._command(
                        "offer_link",
                        modules=modules,
                        lines=link.beside_the_code(),
                        seconds=_OFFER_FOR,
                    )


async def _to_the_page(request: web.Request) -> web.Response:
    return web.Response(status=303, headers={"Location": f"/#token={request.match_info['token']}"})
