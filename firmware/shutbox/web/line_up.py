"""Picking who plays next, and correcting who played. Only a correction can change a result."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from shutbox.errors import UserError
from shutbox.json_input import field
from shutbox.protocol.client import NotRunning
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import HOUSE_RULES, Rules, clean_name, name_key
from shutbox.rules.house import MOST_PLAYERS
from shutbox.text import page, page_controls, words
from shutbox.translation import _
from shutbox.web.guards import read_json

# Gives the box one of the control socket's commands: `await command("name_seat", seat=1, ...)`.
Command = Callable[..., Awaitable[Any]]


def to_json(snapshot: Snapshot) -> dict[str, Any]:
    """The table's fields that names.js and the TV use."""
    match, names = snapshot.match, snapshot.next_names
    correction = None
    if match.over:
        correction = _("Correct this result's names") if any(match.names) else _("Sign this result")
    elif match.under_way:
        correction = _("Name this match's players")
    next_up = None
    if match.log and any(names) and set(names) != set(match.names):
        next_up = _(
            "Next match: {who}", who=words.listed(page.isolated(name) for name in names if name)
        )
    return {
        "under_way": match.under_way,
        "line_up": list(names),
        "line_up_title": _("Who plays next?") if match.log else _("Who's playing?"),
        "next_up": next_up,
        "correction": correction,
    }


class LineUp:
    def __init__(
        self, app: web.Application, command: Command, check_token: Callable[[Any], None]
    ) -> None:
        """`check_token` raises unless a visitor's token lets them pick players."""
        self._command = command
        self._check_token = check_token
        self._one_at_a_time = asyncio.Lock()  # two phones may add their names at the same moment
        app.router.add_post("/api/seats", self._correct)
        app.router.add_post("/api/line-up", self._pick)

    async def _allowed(self, request: web.Request) -> dict[str, Any]:
        body = await read_json(request)
        self._check_token(body.get("token"))
        return body

    async def _correct(self, request: web.Request) -> web.Response:
        body = await self._allowed(request)
        await self._command(
            "name_seat",
            match_id=field(body, "match_id", str),
            seat=field(body, "seat", int),
            name=field(body, "name", str),
        )
        return web.json_response({})

    async def _pick(self, request: web.Request) -> web.Response:
        body = await self._allowed(request)
        if body.get("check") is True:  # a page asks at once, so that nobody types in vain
            return web.json_response({"news": ""})
        name = clean_name(field(body, "remove" if "remove" in body else "add", str))
        if not name:
            raise UserError(_("type a name first"))
        async with self._one_at_a_time:
            before, news = await self._snapshot(), ""
            if "remove" in body:
                await self._remove(before, name)
            else:
                news = await self._add(before, name, now=body.get("now") is True)
            was, rules = before.next_rules, (await self._snapshot()).next_rules
        lost = [r for r in HOUSE_RULES if r != "players" and getattr(was, r) != getattr(rules, r)]
        return web.json_response({"news": f"{news} {page_controls.did_not_fit(lost, was)}".strip()})

    async def _snapshot(self) -> Snapshot:
        return Snapshot.from_json(await self._command("snapshot"))

    async def _add(self, snapshot: Snapshot, name: str, *, now: bool) -> str:
        """With `now`, a match that has just begun is joined if it has a seat without a name."""
        match, shown = snapshot.match, page.isolated(name)
        free = [seat for seat in _seats(match.rules) if not match.names[seat - 1]]
        if now and match.under_way and free and not match.seat_of(name):
            await self._command("add_player", name=name)
            await self._command("name_seat", match_id=match.id, seat=free[0], name=name)
            return _("{who} is in the match that has just begun.", who=shown)
        rules, names = snapshot.next_rules, _next_people(snapshot)
        if name_key(name) in map(name_key, names):
            raise UserError(_("{who} already has a seat; add someone else", who=shown))
        full = UserError(_("this game has no more seats; take a player off first"))
        if all(names) and rules.players + 1 not in rules.kind.seats:
            raise full
        await self._command("add_player", name=name)  # refuses a newcomer if the roster is full
        if "" in names:
            names[names.index("")] = name
        else:
            names.append(name)
        if not await self._seat(names):
            raise full
        return _("{who} plays in the next match.", who=shown) if match.under_way else ""

    async def _remove(self, snapshot: Snapshot, name: str) -> None:
        """The seat goes too, unless the teams or the handicaps were made for it."""
        rules, names = snapshot.next_rules, _next_people(snapshot)
        vacancy = [""] if rules.teams or rules.handicap else []
        places = (vacancy if name_key(each) == name_key(name) else [each] for each in names)
        await self._seat([each for place in places for each in place])

    async def _seat(self, names: list[str]) -> bool:
        """With as few unnamed seats after them as the game needs, such as to fill a team."""
        for seats in range(max(len(names), 1), MOST_PLAYERS + 1):
            try:
                await self._command("set_line_up", names=names + [""] * (seats - len(names)))
            except NotRunning:
                raise
            except UserError:
                continue
            return True
        return False


def _seats(rules: Rules) -> list[int]:
    """Those that people sit in."""
    return [seat for seat in range(1, rules.players + 1) if seat != rules.box_seat]


def _next_people(snapshot: Snapshot) -> list[str]:
    return [snapshot.next_names[seat - 1] for seat in _seats(snapshot.next_rules)]
