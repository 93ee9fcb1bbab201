"""One visit to "Set up by phone": the hotspot is up for as long as that page is on the panel."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from shutbox.errors import UserError
from shutbox.settings.layers import Values
from shutbox.setup import box_settings
from shutbox.setup.networks import Network, setup_hotspot
from shutbox.setup.panel import SetupPage
from shutbox.setup.profile import load_profile
from shutbox.setup.system import System
from shutbox.setup.wifi import Wifi
from shutbox.text import setup as words
from shutbox.translation import _, translated_by

WEB = "shutbox-web"

log = logging.getLogger(__name__)


class Session:
    def __init__(self, system: System, wifi: Wifi, page: SetupPage) -> None:
        self._system = system
        self._wifi = wifi
        self._page = page
        self.radio = asyncio.Lock()  # held for each change of network
        self.hotspot: Network | None = None  # None unless a set-up is under way
        self.draft: dict[str, Any] = {}  # the form, after a try that failed
        self.secrets: dict[str, Any] = {}  # the code and the password's hash of that try
        self.before = ""  # the connection that had the radio
        self.started_web = False
        self._trusted = False

    @property
    def admits_anyone(self) -> bool:
        """Whether having joined the hotspot is proof enough."""
        return self.hotspot is not None and self._trusted and self._page.is_open

    async def run(self) -> None:
        while True:
            await self._page.until(is_open=True)
            async with self.radio:
                await self._begin()
            await self._page.until(is_open=False)
            async with self.radio:
                await self._page.show(list)
                await self.end()

    async def offer_hotspot(self) -> None:
        """Again after a try that failed: with the same password, so the phone comes back to it."""
        hotspot = self.hotspot
        assert hotspot
        await self._wifi.start_setup_hotspot(hotspot)
        await self._page.show(
            lambda: words.beside_the_code(hotspot.name, hotspot.password, hotspot.address), hotspot
        )

    async def end(self) -> None:
        if self.hotspot is None:
            return
        self.hotspot, self.draft, self.secrets = None, {}, {}
        await self._wifi.go_back(self.before)
        if self.started_web:
            self.started_web = False
            await self._system.attempt("systemctl", "stop", WEB)

    async def give_up(self, error: Exception) -> None:
        log.warning("set-up failed: %s", error)
        with suppress(UserError, OSError):
            await self.end()
        await self._page.show(lambda: words.failed(str(error)))

    async def _begin(self) -> None:
        config = box_settings.in_force(self._system, self._page.folder)
        house: Values = {}
        with suppress(UserError):
            house = (await self._page.snapshot()).house
        self._page.language = box_settings.catalogue_for(box_settings.language_of(config, house))
        settings = config.settings()
        # With a code, only the operator can have opened the page. With a password alone, anyone.
        self._trusted = bool(settings.operator.code) or not settings.web.password_hash
        try:
            with translated_by(self._page.language):
                if settings.web.host not in ("", "0.0.0.0") or not settings.web.port:
                    raise UserError(_("web.host or web.port keeps phones out; take it out"))
                await self._start()
        except (UserError, OSError) as error:
            await self.give_up(error)

    async def _start(self) -> None:
        await self._wifi.switch_on()
        self.before, self.hotspot = await self._wifi.active(), setup_hotspot()
        if (await self._system.attempt("systemctl", "is-active", WEB)).strip() == "inactive":
            self.started_web = True
            await self._system.run("systemctl", "start", WEB)
        if self.before and load_profile(self._system).wifi == "hotspot":
            await self._wifi.stop(self.before)
        await self._wifi.scan()
        await self.offer_hotspot()
