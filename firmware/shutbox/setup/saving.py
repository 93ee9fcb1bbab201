"""The set-up form: what it shows, and carrying its answers out. The Wi-Fi is tried first."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import playable
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings.languages import languages, own_name
from shutbox.setup import box_settings, pairing, place
from shutbox.setup.answers import CODE, FEWEST_TILES, PASSWORD, Answers, house_game, read_answers
from shutbox.setup.box_settings import LANGUAGE
from shutbox.setup.networks import GUESTS_ADDRESS, fresh_password
from shutbox.setup.panel import SetupPage
from shutbox.setup.profile import host_for, host_name, load_profile, save_profile, set_host_name
from shutbox.setup.session import WEB, Session
from shutbox.setup.settings_file import change_settings
from shutbox.setup.system import System
from shutbox.setup.wifi import NotJoined, Wifi
from shutbox.text import setup as words
from shutbox.text.rules import preset_title
from shutbox.translation import _

REPLY_TAKES = 2.0  # seconds for the page to hear back, before its network goes
REASON_SHOWN_FOR = 6.0
_OUTCOME_KEPT_FOR = 600.0
_DRAFTED = ("name", "country", "wifi", "ssid", "network", "tiles", "game", "language")

log = logging.getLogger(__name__)


class Form:
    def __init__(self, system: System, wifi: Wifi, page: SetupPage, session: Session) -> None:
        self._system = system
        self._wifi = wifi
        self._page = page
        self._session = session
        self.busy = False
        self._jobs: set[asyncio.Task[None]] = set()
        self._outcome: tuple[float, Callable[[], str] | None] | None = None  # when, and any problem

    async def read(self, zone: str) -> dict[str, Any]:
        """`zone` is the phone's, which suggests the country."""
        system, session, profile = self._system, self._session, load_profile(self._system)
        config, box = box_settings.in_force(system, self._page.folder), await self._page.snapshot()
        settings = config.settings()
        sizes = sorted({box.wired, *range(FEWEST_TILES, MOST_TILES + 1)})
        values = {
            "name": profile.name,
            "country": profile.country or place.country_of(system, zone),
            "tiles": box.wired,
            "game": house_game(config, box),
            "language": box_settings.language_of(config, box.house),
        }
        return {
            "values": values | session.draft,
            "has_operator": bool(settings.operator.code or settings.web.password_hash),
            "has_code": bool(settings.operator.code or CODE in session.secrets),
            "has_password": bool(settings.web.password_hash or PASSWORD in session.secrets),
            "wifi": {
                "now": profile.wifi,
                "network": profile.network,
                "connected": bool(session.before if session.hotspot else await self._wifi.active()),
                "guest_password": profile.guest_password or fresh_password(),
            },
            "networks": self._networks(),
            "countries": place.countries(system),
            "tiles": sizes,
            "games": [
                {
                    "name": name,
                    "title": rules.house_title or preset_title(name),
                    "tiles": [size for size in sizes if playable(rules, size)],
                }
                for name, rules in box.presets
            ],
            "languages": [(code, own_name(code)) for code in languages()],
            "zone": place.known_zone(system, zone),
            **await self.progress(),
        }

    async def scan(self) -> list[dict[str, str]]:
        """A hotspot can't scan, so there it gives the list from before."""
        hosting = self._session.hotspot or load_profile(self._system).wifi == "hotspot"
        if not hosting and not self._session.radio.locked():
            await self._wifi.scan()
        return self._networks()

    async def progress(self) -> dict[str, Any]:
        at, problem = self._outcome or (-_OUTCOME_KEPT_FOR, None)
        recent = time.monotonic() - at < _OUTCOME_KEPT_FOR
        return {
            "busy": self.busy,
            "saved": recent and problem is None,
            "problem": problem() if recent and problem else None,
        }

    async def save(self, form: dict[str, Any]) -> dict[str, Any]:
        """It answers once the form is checked, as what follows may cut the phone off."""
        if self.busy:
            raise UserError(_("the box is still saving; wait a moment"))
        self.busy = True
        try:
            config, box = box_settings.from_files(self._system), await self._page.snapshot()
            known = (self._wifi.in_range, self._session.secrets)
            answers = await asyncio.to_thread(read_answers, form, self._system, config, box, *known)
        except BaseException:
            self.busy = False
            raise
        self._outcome = None
        draft = {key: form[key] for key in _DRAFTED if key in form}
        self._jobs.add(job := asyncio.create_task(self._carry_out(answers, draft)))
        job.add_done_callback(self._jobs.discard)
        host = GUESTS_ADDRESS if answers.wifi == "hotspot" else f"{self._host(answers)}.local"
        return {
            "address": f"http://{_with_port(host, config.settings().web.port)}/",
            "network": answers.network.name if answers.network else "",
        }

    def _networks(self) -> list[dict[str, str]]:
        return [
            {"ssid": each.ssid.hex(), "name": each.name, "security": each.security}
            for each in self._wifi.in_range
        ]

    def _host(self, answers: Answers) -> str:
        renamed = answers.name != load_profile(self._system).name
        return (renamed and host_for(answers.name)) or host_name(self._system)

    async def _carry_out(self, answers: Answers, draft: dict[str, Any]) -> None:
        session, restart_game = self._session, False
        async with session.radio:
            try:
                if session.hotspot or answers.wifi != "keep":
                    await asyncio.sleep(REPLY_TAKES)
                if await self._change_wifi(answers, draft):
                    restart_game = await self._change_the_rest(answers)
                    self._outcome = time.monotonic(), None
            except (UserError, OSError) as error:
                self._outcome = time.monotonic(), partial(str, error)
                await session.give_up(error)
            finally:
                self.busy = False
        await tell_the_league(self._system)
        if restart_game:
            await self._page.until(is_open=False)  # a restart would take the address off the panel
            await self._system.attempt("systemctl", "restart", "shutbox")
            await self._choose_for_the_house(answers)

    async def _change_wifi(self, answers: Answers, draft: dict[str, Any]) -> bool:
        """False if it could not, and is back as it was."""
        session, network = self._session, answers.network
        await self._wifi.set_country(answers.country)
        if answers.wifi == "none":
            await self._wifi.forget()
            session.before = ""
        if network is None:
            return True
        before = await self._wifi.active()
        if session.hotspot:
            await self._page.show(lambda: words.joining(network.name, own=bool(network.address)))
        try:
            await self._wifi.adopt(network)
        except NotJoined as failure:
            log.warning("could not join the Wi-Fi: %s", failure.reason)
            problem = partial(words.not_joined, failure.reason, network.name)
            self._outcome = time.monotonic(), problem
            await self._wifi.set_country(load_profile(self._system).country)
            if not session.hotspot:
                await self._wifi.go_back(before)
                return False
            session.draft = draft
            session.secrets = {k: v for k, v in answers.changes.items() if k in (CODE, PASSWORD)}
            await self._page.show(lambda: [problem()])
            await asyncio.sleep(REASON_SHOWN_FOR)
            await session.offer_hotspot()
            return False
        session.before = ""
        return True

    async def _change_the_rest(self, answers: Answers) -> bool:
        """Whether the game must restart."""
        system, session, host = self._system, self._session, self._host(answers)
        profile = replace(load_profile(system), name=answers.name, country=answers.country)
        if answers.wifi != "keep":
            network = answers.network
            profile = replace(
                profile,
                wifi=answers.wifi,
                network=network.name if network else "",
                guest_password=network.password if network and network.address else "",
            )
        if answers.changes:
            change_settings(system, answers.changes)
        save_profile(system, profile)
        await self._choose_for_the_house(answers)
        renamed = host != host_name(system)
        await set_host_name(system, host)
        moved = await place.set_zone(system, answers.zone)
        await place.give_date(system, answers.phones_time, answers.heard_at)
        if session.started_web:
            session.started_web = False
            await system.run("systemctl", "enable", WEB)
        if session.hotspot:
            await session.end()
            port = box_settings.from_files(system).settings().web.port
            hosts = [await self._wifi.address()] if answers.network else []
            hosts += [f"{host}.local"] if answers.wifi == "join" or session.before else []
            addresses = [_with_port(each, port) for each in hosts if each]
            await self._page.show(
                lambda: words.saved(profile.network, profile.guest_password, addresses)
            )
        if renamed or moved or answers.changes.keys() & {PASSWORD, LANGUAGE}:
            await system.attempt("systemctl", "try-restart", WEB)
        return moved or bool(answers.changes)

    async def _choose_for_the_house(self, answers: Answers) -> None:
        """Choices at the box outweigh the file. A game of more tiles can be chosen only later."""
        with suppress(UserError):
            house = (await self._page.snapshot()).house
            game = {key: each for key, each in house.items() if key.startswith("game.")}
            if LANGUAGE in answers.changes and LANGUAGE in house:
                language = {LANGUAGE: answers.changes[LANGUAGE]}
                await self._page.command("set_house", values=game | language)
            if "game.preset" in answers.changes:
                fitting = await self._page.command("with_preset", values=game, preset=answers.game)
                await self._page.command("set_house", values=fitting["values"])


async def tell_the_league(system: System) -> None:
    """One that is hosted here takes the table's name, its password and its language."""
    try:
        await pairing.refresh(system)
    except (UserError, OSError) as error:
        log.warning("the league could not be brought up to date: %s", error)


def _with_port(host: str, port: int) -> str:
    return host if port == 80 else f"{host}:{port}"
