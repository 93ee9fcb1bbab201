"""The routes behind the operator's form of house rules, which follows their declarations."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.errors import UserError
from shutbox.json_input import field
from shutbox.protocol.async_client import request as ask_box
from shutbox.protocol.client import FROZEN_AFTER
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import HOUSE_RULES, Rules, playable
from shutbox.rules.house import MOST_PLAYERS
from shutbox.settings import SettingsError
from shutbox.text import operator as words
from shutbox.text.rules import option_line, preset_title, rule_label, rule_meaning
from shutbox.translation import _
from shutbox.web.guards import read_json
from shutbox.web.limits import Refusal

# These come first on the form, and the rest are folded away.
_MAIN_RULES = ("players", "dice", "hints", "teams", "handicap")


async def read_snapshot(folder: Path) -> Snapshot:
    return Snapshot.from_json(await ask_box(folder, "snapshot", timeout=FROZEN_AFTER))


def house_revision(snapshot: Snapshot) -> str:
    """Changes whenever anything that the form shows does."""
    games = [name for name, _rules in snapshot.presets]
    shown = (snapshot.house, snapshot.rules_locked, snapshot.ranked, snapshot.wired, games)
    return sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]


class House:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def read(self, request: web.Request) -> web.Response:
        snapshot = await read_snapshot(self._folder)
        return web.json_response({
            "values": snapshot.house,
            "locked": snapshot.rules_locked,
            "ranked": snapshot.ranked,
            "revision": house_revision(snapshot),
            "fields": _fields(snapshot),
        })  # fmt: skip

    async def save(self, request: web.Request) -> web.Response:
        body = await read_json(request)
        arguments = {"values": field(body, "values", dict)}
        if "revision" in body:
            snapshot = await read_snapshot(self._folder)
            if field(body, "revision", str) != house_revision(snapshot):
                raise Refusal(409, words.changed_elsewhere())
            # The box checks again, in case another save comes between these two requests.
            arguments["expected"] = dict(snapshot.house)
        await self._ask("set_house", **arguments)
        return await self.read(request)

    async def with_preset(self, request: web.Request) -> web.Response:
        """What the form's values would be under another game. Nothing is saved."""
        body = await read_json(request)
        values, preset = field(body, "values", dict), field(body, "preset", str)
        picked = await self._ask("with_preset", values=values, preset=preset)
        dropped = [_label(key) or key for key in picked["dropped"]]
        return web.json_response({"values": picked["values"], "dropped": dropped})

    async def _ask(self, command: str, **arguments: Any) -> Any:
        try:
            return await ask_box(self._folder, command, **arguments)
        except SettingsError as error:
            if label := _label(error.key):
                # After the semicolon comes the fix, in the terms of the settings file.
                cause = error.problem.partition("; ")[0]
                raise UserError(words.bad_rule(label, cause)) from None
            raise


def _label(key: str) -> str | None:
    rule = key.removeprefix("game.")
    return _("Game") if rule == "preset" else rule_label(rule) if rule in HOUSE_RULES else None


def _fields(snapshot: Snapshot) -> list[dict[str, Any]]:
    games = (
        (name, rules.house_title or preset_title(name))
        for name, rules in snapshot.presets
        if playable(rules, snapshot.wired)
    )
    order = dict.fromkeys((*_MAIN_RULES, *HOUSE_RULES))
    return [
        _field("preset", words.game_meaning(), games),
        *(_rule_field(rule, snapshot.wired) for rule in order),
    ]


def _rule_field(rule: str, wired: int) -> dict[str, Any]:
    """A list is typed, and so has no options. Any other rule offers all that it ever does."""
    declared = HOUSE_RULES[rule]
    if declared.list_of:
        return _field(rule, words.with_example(rule_meaning(rule), declared.list_of), ())
    tiles = tuple(range(1, wired + 1))
    tables = (Rules(tiles=tiles, players=seats) for seats in range(MOST_PLAYERS, 0, -1))
    values = dict.fromkeys(value for rules in tables for value in declared.values(rules))
    in_order = sorted(values, key=lambda value: value if type(value) is int else 0)
    return _field(rule, rule_meaning(rule), ((each, option_line(rule, each)) for each in in_order))


def _field(rule: str, meaning: str, options: Iterable[tuple[Any, str]]) -> dict[str, Any]:
    return {
        "key": f"game.{rule}",
        "label": _label(f"game.{rule}"),
        "meaning": meaning,
        "main": rule == "preset" or rule in _MAIN_RULES,
        "options": [{"value": value, "label": label} for value, label in options],
    }
