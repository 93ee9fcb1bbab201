"""This box's part in a league: one file says what it is, and the other files and the units follow.

A change is written to that file first, marked as unfinished. If the power fails before that,
nothing has changed; if after, `resume` finishes it at the next start.
"""

import asyncio
import base64
import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from shutbox.errors import UserError
from shutbox.frozen import field, frozen, replace
from shutbox.protocol.league_link import forget_link
from shutbox.settings.files import BOOT_FILES, SYSTEM_DATA, read_layer
from shutbox.settings.schema import Web
from shutbox.setup.league_mdns import SERVICE_FILE, announcement
from shutbox.setup.settings_file import SETTINGS, change_file, change_settings
from shutbox.setup.system import System
from shutbox.translation import _

FOLDER = "/etc/shutbox-host"
STATE, PEM = f"{FOLDER}/state.json", f"{FOLDER}/broker.pem"
PASSWORDS, LEAGUE_SETTINGS = f"{FOLDER}/passwords", f"{FOLDER}/league.toml"
BROKER, LEAGUE, LINK = "shutbox-host-broker", "shutbox-host-league", "shutbox-venue"
BROKER_PORT, TV_PORT = 8883, 8090
LEAGUE_USER = "league"

_LINK_KEYS = ("broker", "port", "table", "username", "password", "tls", "ca_file", "fingerprint")
NO_LINK: Mapping[str, Any] = {f"venue.{key}": None for key in _LINK_KEYS}
_SHARED_WITH_LEAGUE = ("web.password_hash", "web.name", "box.language")
_START_WITHIN = 20.0


@frozen(repr=False)
class State:
    hosting: bool = False
    name: str = ""  # the league's, which is that of the table that hosts it
    tv_port: int = 0
    # These outlast hosting, so that the tables come back by themselves if it starts again.
    own_table: str = ""
    league_password: str = ""
    logins: dict[str, str] = field(default_factory=dict)  # hashed passwords, by user name
    boxes: dict[str, str] = field(default_factory=dict)  # which box has each table's name
    unfinished: bool = False
    link: dict[str, Any] = field(default_factory=dict)  # settings that it has yet to write


def load(system: System) -> State:
    try:
        saved = json.loads(system.read(STATE) or "{}")
        return State(**{key: saved[key] for key in vars(State()) if key in saved})
    except (ValueError, TypeError):
        return State()  # damaged: hosting or joining again writes a new one


async def change(
    system: System, state: State, link: Mapping[str, Any] | None = None, *, restart: bool = True
) -> None:
    """All of it or, with a UserError, none. `link` replaces this table's [venue] settings."""
    before, settings = load(system), read_layer(system.path(SETTINGS)).values
    try:
        await _carry_out(system, replace(state, link=dict(link or {})), restart)
    except UserError:
        old_link = {key: settings.get(key) for key in link or ()}
        with suppress(UserError):
            await _carry_out(system, replace(before, link=old_link), restart=True)
        _save(system, before)
        raise


async def resume(system: System) -> None:
    """Finishes an interrupted change, and passes the table's own settings on to its league."""
    state = load(system)
    if state.unfinished:
        await _carry_out(system, state, restart=True)
    elif state.hosting:
        before = system.read(LEAGUE_SETTINGS)
        _write_host_files(system, state)
        if system.read(LEAGUE_SETTINGS) != before:
            await system.run("systemctl", "restart", LEAGUE)
    elif state.name and not box_settings(system).get("venue.fingerprint"):
        forget_link(system.path(SYSTEM_DATA))  # someone has taken the league out of the settings


async def _carry_out(system: System, state: State, restart: bool) -> None:
    _save(system, replace(state, unfinished=True))
    if state.hosting:
        _write_host_files(system, state)
        if restart:
            await system.run("systemctl", "enable", BROKER, LEAGUE)
            await system.run("systemctl", "restart", BROKER, LEAGUE)
            await _wait_for_broker()
        else:
            await system.run("systemctl", "reload", BROKER)
    elif system.path(PASSWORDS).exists():
        system.remove(SERVICE_FILE)
        await system.run("systemctl", "disable", "--now", BROKER, LEAGUE)
        system.remove(PASSWORDS)
    if state.link:
        await system.run("systemctl", "disable", "--now", LINK)
        forget_link(system.path(SYSTEM_DATA))
        change_settings(system, state.link)
        if state.link["venue.broker"]:
            await system.run("systemctl", "enable", "--now", LINK)
    await system.run("sync", "--file-system", "/etc")  # systemctl leaves its links in the cache
    _save(system, replace(state, unfinished=False, link={}))


def _save(system: System, state: State) -> None:
    if not system.path(FOLDER).exists():
        system.path(FOLDER).mkdir()
    system.path(FOLDER).chmod(0o755)  # Mosquitto reads two files here
    system.write(STATE, json.dumps(vars(state), indent=1))


def _write_host_files(system: System, state: State) -> None:
    """Only those that differ, as this runs at every start."""
    settings, pin = box_settings(system), fingerprint(system)
    logins = "".join(f"{user}:{hashed}\n" for user, hashed in state.logins.items())
    if system.read(PASSWORDS) != logins:
        system.write(PASSWORDS, logins, 0o640, "mosquitto")

    if not system.path(LEAGUE_SETTINGS).exists():
        system.write(LEAGUE_SETTINGS, "[venue]\n\n[web]\n")
    wanted = pinned_link("127.0.0.1", BROKER_PORT, LEAGUE_USER, state.league_password, pin)
    wanted |= {"web.port": TV_PORT} | {key: settings.get(key) for key in _SHARED_WITH_LEAGUE}
    has = read_layer(system.path(LEAGUE_SETTINGS)).values
    if changes := {key: value for key, value in wanted.items() if has.get(key) != value}:
        change_file(system.path(LEAGUE_SETTINGS), changes)

    service = announcement(state.name, pin, settings.get("web.port", Web().port))
    if system.read(SERVICE_FILE) != service:
        system.write(SERVICE_FILE, service, 0o644)


async def _wait_for_broker() -> None:
    try:
        async with asyncio.timeout(_START_WITHIN):
            while not await is_listening(BROKER_PORT):
                await asyncio.sleep(0.1)
    except TimeoutError:
        raise UserError(_("the league did not start; restart the box, and try again")) from None


async def is_listening(port: int) -> bool:
    try:
        _reader, writer = await asyncio.wait_for(asyncio.open_connection("127.0.0.1", port), 2)
    except TimeoutError:
        return True  # it is there, but takes no calls
    except OSError:
        return False
    writer.close()
    return True


def pinned_link(address: str, port: int, user: str, password: str, pin: str) -> dict[str, Any]:
    given = {"broker": address, "port": port, "username": user, "password": password}
    given |= {"tls": True, "fingerprint": pin}
    return {**NO_LINK, **{f"venue.{key}": value for key, value in given.items()}}


def box_settings(system: System) -> dict[str, Any]:
    return {**read_layer(system.path(SETTINGS)).values, **boot_settings(system)}


def boot_settings(system: System) -> Mapping[str, Any]:
    """These win over the file that we write. `doctor` reports one that can't be read."""
    for file in map(system.path, BOOT_FILES):
        if file.exists():
            with suppress(UserError):
                return read_layer(file).values
            break
    return {}


async def make_certificate(system: System) -> None:
    """Once, on this box. Tables pin it, so its name and dates mean nothing."""
    if fingerprint(system):
        return
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 3650"
        " -subj /CN=shutbox -keyout -"
    )
    made = await system.run(*command.split())
    blocks = re.findall(r"(?s)-----BEGIN .*?-----END [A-Z ]+-----\n", made)
    system.write(PEM, "".join(blocks), 0o640, "mosquitto")


def fingerprint(system: System) -> str:
    """Empty if there is no certificate yet."""
    found = re.search(r"BEGIN CERTIFICATE-----([\w+/=\s]+)-----END", system.read(PEM))
    return hashlib.sha256(base64.b64decode(found[1])).hexdigest() if found else ""


def hashed(password: str) -> str:
    """As mosquitto_passwd would write it, but with no password on a command line."""
    salt, rounds = os.urandom(12), 101
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, rounds)
    return f"$7${rounds}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}"
