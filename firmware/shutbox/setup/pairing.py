"""The root service's requests for hosting and joining a league. None talks to another box."""

import asyncio
import hmac
import re
import secrets
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.protocol.league_link import read_link
from shutbox.settings.files import SYSTEM_DATA
from shutbox.setup import league_state as files
from shutbox.setup.league_mdns import find_hosts
from shutbox.setup.league_names import checked_user_name, free_name, user_name
from shutbox.setup.league_state import LEAGUE_USER, NO_LINK, State, change, hashed, load
from shutbox.setup.pairing_exchange import Offer
from shutbox.setup.profile import load_profile
from shutbox.setup.requests import Request
from shutbox.setup.system import System
from shutbox.translation import _

ACL = "/opt/shutbox/current/mosquitto/shutbox.acl"
RECORDS = ("/var/lib/private/shutbox-league", "/var/lib/shutbox-league")
MOST_TABLES = 64
WATCHER = "watcher"  # the ACL's user that only reads

_locks: WeakKeyDictionary[System, asyncio.Lock] = WeakKeyDictionary()


def requests(system: System) -> dict[str, Request]:
    def in_turn(handler: Callable[..., Awaitable[Any]], **arguments: type) -> Request:
        async def handle(**given: Any) -> Any:
            async with _lock(system):
                return await handler(system, **given)

        return Request(arguments, handle)

    return {
        "league_status": in_turn(_status),
        "league_find": Request({}, partial(find_hosts, system)),
        "league_host": in_turn(_host, table=str),
        "league_offer": in_turn(_offer, table=str, box=str),
        "league_admit": in_turn(_admit, table=str, box=str, password=str),
        "league_revoke": in_turn(_revoke, table=str),
        "league_watcher": in_turn(_watcher, on=bool),
        "league_may_join": in_turn(_may_join),
        "league_join": in_turn(_join, address=str, offer=dict, password=str),
        "league_leave": in_turn(_leave),
    }


async def refresh(system: System) -> None:
    """At the service's start, and after the box's name, password or language has changed."""
    async with _lock(system):
        await files.resume(system)
        state = load(system)
        if state.hosting and (name := _league_name(system, state.own_table)) != state.name:
            await change(system, replace(state, name=name), restart=False)


async def forget(system: System) -> None:
    """For a factory reset. The records of a league that was hosted here go too."""
    async with _lock(system):
        state = load(system)
        if state.hosting or state.unfinished or files.box_settings(system).get("venue.broker"):
            await change(system, replace(state, hosting=False), NO_LINK)
        for folder in (*(RECORDS if state.own_table else ()), files.FOLDER):
            shutil.rmtree(system.path(folder), ignore_errors=True)


def _lock(system: System) -> asyncio.Lock:
    return _locks.setdefault(system, asyncio.Lock())


async def _status(system: System) -> dict[str, Any]:
    state, settings = load(system), files.box_settings(system)
    link = read_link(system.path(SYSTEM_DATA))
    if state.hosting:
        role = "host"
    elif settings.get("venue.broker"):
        role = "joined" if settings.get("venue.fingerprint") and state.name else "by-hand"
    else:
        role = "alone"
    in_league = settings.get("venue.table") or settings.get("venue.username", "")
    return {
        "role": role,
        "league": state.name,
        "table": user_name(load_profile(system).name) if role == "alone" else in_league,
        "link": link.state,
        "address": link.address or settings.get("venue.broker", ""),
        "tv_port": state.tv_port,
        "tv_running": state.hosting and await files.is_listening(state.tv_port),
        "tables": list(state.boxes),
        "watcher": WATCHER in state.logins,
        "fixed": _is_fixed(system),
    }


async def _host(system: System, table: str) -> None:
    state, name = load(system), checked_user_name(table)
    _check_free_to_link(system, state)
    if files.box_settings(system).get("venue.broker"):
        raise UserError(_("this table is in a league already; leave that one first"))
    if not (system.path("/usr/sbin/mosquitto").exists() and system.path(ACL).exists()):
        raise UserError(_("hosting needs Mosquitto; run the installer again"))
    for port in (files.BROKER_PORT, files.TV_PORT):
        if await files.is_listening(port):
            why = _(
                "another program on this box has port {port}, perhaps a league that was set up "
                "by hand; stop that first, or host on another table",
                port=port,
            )
            raise UserError(why)
    await files.make_certificate(system)
    state = _without(state, state.own_table)
    name = free_name(name, [*state.boxes, *_reserved(system)])
    password, league_password = secrets.token_hex(32), secrets.token_hex(32)
    state = replace(
        state,
        hosting=True,
        name=_league_name(system, name),
        tv_port=files.TV_PORT,
        own_table=name,
        league_password=league_password,
        logins={**state.logins, LEAGUE_USER: hashed(league_password), name: hashed(password)},
        boxes={name: "", **state.boxes},
    )
    pin = files.fingerprint(system)
    link = files.pinned_link("127.0.0.1", files.BROKER_PORT, name, password, pin)
    await change(system, state, link)


async def _offer(system: System, table: str, box: str) -> dict[str, Any]:
    """What a table would get if it knew the code. A box that joins again keeps its name."""
    state = _hosted(system)
    others = [name for name, its_box in state.boxes.items() if not box or its_box != box]
    if len(others) >= MOST_TABLES:
        raise UserError(_("a league holds {most} tables at most", most=MOST_TABLES))
    return {
        "league": state.name,
        "table": free_name(checked_user_name(table), [*others, *_reserved(system)]),
        "fingerprint": files.fingerprint(system),
        "port": files.BROKER_PORT,
        "tv_port": state.tv_port,
    }


async def _admit(system: System, table: str, box: str, password: str) -> None:
    if (await _offer(system, table, box))["table"] != table:
        raise UserError(_("another table has just taken that name; try again"))
    state = load(system)
    for name in [name for name in state.boxes if name.lower() == table.lower()]:
        state = _without(state, name)
    logins, boxes = {**state.logins, table: hashed(password)}, {**state.boxes, table: box}
    await change(system, replace(state, logins=logins, boxes=boxes), restart=False)


async def _revoke(system: System, table: str) -> None:
    state = _hosted(system)
    if table == state.own_table:
        raise UserError(_("this table hosts the league; stop hosting instead"))
    if table not in state.boxes:
        raise UserError(_("that table is not in the league any more"))
    # A restart ends its connection, and takes its last status off the broker and the TV.
    await change(system, _without(state, table))


async def _watcher(system: System, on: bool) -> dict[str, Any] | None:
    """A new read-only login, or none. Either way the last one is cut off."""
    state, password = _without(_hosted(system), WATCHER), secrets.token_hex(10)
    logins = {**state.logins, WATCHER: hashed(password)} if on else state.logins
    await change(system, replace(state, logins=logins))
    login = {"user": WATCHER, "password": password, "port": files.BROKER_PORT}
    return login | {"fingerprint": files.fingerprint(system)} if on else None


async def _may_join(system: System) -> str:
    """This box's id. Cloned cards share a machine id, so the board's serial number goes in too."""
    _check_free_to_link(system, load(system))
    parts = system.read("/etc/machine-id") + system.read("/proc/device-tree/serial-number")
    return hmac.digest(parts.encode(), b"shutbox league", "sha256").hex()[:32] if parts else ""


async def _join(system: System, address: str, offer: dict[str, Any], password: str) -> None:
    state, terms = load(system), Offer.read(offer)
    _check_free_to_link(system, state)
    link = files.pinned_link(address, terms.port, terms.table, password, terms.fingerprint)
    await change(system, replace(state, name=terms.league, tv_port=terms.tv_port), link)


async def _leave(system: System) -> None:
    """A host stops hosting. Nothing is deleted."""
    state = load(system)
    if not state.hosting:
        _check_free_to_link(system, state)
    await change(system, replace(state, hosting=False, name=""), NO_LINK)


def _check_free_to_link(system: System, state: State) -> None:
    if state.hosting:
        raise UserError(_("this table hosts a league already"))
    if _is_fixed(system):
        raise UserError(
            _("shutbox.toml on the card's boot partition sets the league; take [venue] out of it")
        )


def _is_fixed(system: System) -> bool:
    return not NO_LINK.keys().isdisjoint(files.boot_settings(system))


def _hosted(system: System) -> State:
    if not (state := load(system)).hosting:
        raise UserError(_("this table does not host a league"))
    return state


def _without(state: State, table: str) -> State:
    logins = {name: login for name, login in state.logins.items() if name != table}
    boxes = {name: box for name, box in state.boxes.items() if name != table}
    return replace(state, logins=logins, boxes=boxes)


def _reserved(system: System) -> list[str]:
    """Users with rights of their own, which a table of that name would get."""
    return [LEAGUE_USER, WATCHER, *re.findall(r"(?m)^\s*user\s+(\S+)", system.read(ACL))]


def _league_name(system: System, own_table: str) -> str:
    return load_profile(system).name or own_table.replace("-", " ")
