"""A box at one instant, as the web pages and the venue link see it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any, Literal

from shutbox.frozen import frozen, replace
from shutbox.protocol.status import GameEvent, Status
from shutbox.rules import Match, Rules, match_from_json, match_to_json
from shutbox.rules.codec import rules_from_json, rules_to_json
from shutbox.rules.log import shared_length
from shutbox.settings import Layer


@frozen(kw_only=True)
class Snapshot:
    status: Status
    mode: str  # what is in front: one of `box.mode.Mode`
    notice: str | None  # a refusal or some news, while the panel shows it
    events: tuple[GameEvent, ...] = ()  # all since the last snapshot that this watcher got
    match: Match
    wins: tuple[int, ...]  # each seat's, this evening
    records_version: str  # changes whenever the records do, and at each start

    next_rules: Rules
    next_names: tuple[str, ...]  # a seat each, empty where nobody is named
    preset: str
    presets: tuple[tuple[str, Rules], ...]  # by name, even those that need more tiles
    house: Mapping[str, Any]  # the operator's choices, by dotted key
    rules_locked: bool
    ranked: bool  # the setting operator.ranked

    wired: int  # how many tiles have a switch
    down: tuple[int, ...]
    ignored: tuple[int, ...]  # tiles that are played without, as their switches are dead
    fault_kinds: tuple[str, ...]  # in the order of `status.faults`
    fault_facts: tuple[dict[str, str], ...] = ()  # likewise, to word them in another language
    language: str = "en"  # the house's
    setup_wanted: bool  # the page "Set up by phone" is open at the box
    offered_call: str  # the call that waits for a tap, if any
    tumbling: bool
    idle: bool  # nobody has touched the box for a while

    picture: str  # 128 by 64 bits, row by row, in base64
    private: bool  # the picture is blank, as it is only for those at the table
    brightness: Literal["on", "dim", "dark"]
    backend: str
    panel_driver: str

    def to_json(self, earlier: Match | None = None) -> dict[str, Any]:
        """`earlier` is the match that the reader last got, so that its log is not sent again."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values |= {name: write(values[name]) for name, (write, _) in _CONVERTERS.items()}
        known = shared_length(earlier.log, self.match.log) if earlier else 0
        match = None if self.match is earlier else match_to_json(self.match, known)
        return values | {"match": match, "entries_known": known}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], earlier: Match | None = None) -> "Snapshot":
        values = {each.name: data[each.name] for each in fields(cls)}
        values |= {name: read(data[name]) for name, (_, read) in _CONVERTERS.items()}
        written, known = data["match"], data.get("entries_known", 0)
        values["match"] = match_from_json(written, earlier, known) if written else earlier
        return cls(**values)


def _write_rules(rules: Rules) -> list[Any]:
    return [rules_to_json(rules), rules.house_title]


def _read_rules(rules: Mapping[str, Any], title: str) -> Rules:
    return replace(rules_from_json(rules), house_title=title)


@lru_cache(maxsize=1)
def _write_presets(presets: tuple[tuple[str, Rules], ...]) -> list[Any]:
    return [[name, *_write_rules(rules)] for name, rules in presets]


@lru_cache(maxsize=1)
def _read_presets(written: str) -> tuple[tuple[str, Rules], ...]:
    return tuple((name, _read_rules(*rules)) for name, *rules in json.loads(written))


# How each field that is not a plain JSON value is written, and read.
_CONVERTERS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "status": (Status.to_json, Status.from_json),
    "events": (
        lambda events: [event.to_json() for event in events],
        lambda events: tuple(map(GameEvent.from_json, events)),
    ),
    "next_rules": (_write_rules, lambda written: _read_rules(*written)),
    "presets": (_write_presets, lambda data: _read_presets(json.dumps(data))),
    "house": (dict, lambda values: Layer.checked("", values).values),
    **dict.fromkeys(("wins", "next_names", "down", "ignored", "fault_kinds"), (list, tuple)),
    "fault_facts": (list, tuple),
}
