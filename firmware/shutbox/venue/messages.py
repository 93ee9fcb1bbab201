"""The topics, and what travels on `results` and `receipts`. Statuses are in `status`."""

import json
import logging
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import call
from typing import Any, Literal

from shutbox.frozen import frozen
from shutbox.json_input import are_rows, json_object
from shutbox.rules import BadMatch
from shutbox.rules.house import MOST_PLAYERS
from shutbox.rules.names import MOST_CODE_POINTS
from shutbox.store import Result, result_from_json
from shutbox.store.records.league import MOST_ITEMS, MOST_KEYS, Key, Range
from shutbox.store.records.league_holdings import Sender

Subject = Literal["status", "results", "receipts"]
Check = Callable[[Any], bool]

CALL_TOPIC = "shutbox/league/call"  # the league asks every table to send what it has
TABLE_NAME = re.compile(r"[A-Za-z0-9_-]{1,32}")
LARGEST: dict[Subject, int] = {"status": 8 * 1024, "results": 256 * 1024, "receipts": 64 * 1024}
LARGEST_IN_PARTS = 32 * 1024 * 1024
LOG_LINES_A_MINUTE = 30
_LONGEST_REASON = 120

log = logging.getLogger(__name__)


class BadMessage(ValueError):
    """The message says why, and is safe to log."""

    def __init__(self, reason: str, key: Key | None = None) -> None:
        super().__init__(one_line(reason, _LONGEST_REASON))
        self.key = key  # of the result that it claimed to be, if that much could be read


@frozen
class Delivery:
    sender: Sender
    result: Result
    fingerprint: int


@frozen
class Audit:
    sender: Sender
    ask: str  # the answer goes under this name
    range: Range


@frozen
class Part:
    """A piece of a result that is too long for one message."""

    ask: str
    text: str
    at: int
    of: int


@dataclass
class Receipt:
    stored: list[Key] = field(default_factory=list)
    refused: dict[Key, str] = field(default_factory=dict)  # with the reason
    # By `ask`: None if all is well, or else the ids of the results to send, which may be none.
    answers: dict[str, list[str] | None] = field(default_factory=dict)
    audit: bool = False  # the league asks for one
    offer: dict[str, Any] | None = None  # a league night's call to this table; {} withdraws it

    def encode(self) -> bytes:
        refused = [[*key, reason] for key, reason in self.refused.items()]
        more = {name: value for name in ("answers", "audit") if (value := getattr(self, name))}
        more |= {} if self.offer is None else {"offer": self.offer}
        return encode({"stored": self.stored, "refused": refused, **more})

    @classmethod
    def decode(cls, payload: bytes) -> "Receipt":
        data = decode(payload, LARGEST["receipts"])
        refused, answers = data.get("refused", []), data.get("answers", {})
        offer = data.get("offer")
        if not (
            are_rows(data.get("stored"), [str, int])
            and are_rows(refused, [str, int, str])
            and type(answers) is dict
            and (offer is None or type(offer) is dict)
            and all(map(optional(list_of(_ID, MOST_ITEMS)), answers.values()))
        ):
            raise BadMessage("not a receipt")
        return cls(
            [(match_id, revision) for match_id, revision in data["stored"]],
            {(id_, revision): one_line(why, _LONGEST_REASON) for id_, revision, why in refused},
            answers,
            data.get("audit") is True,
            offer and checked(offer, _OFFER, "an offer"),
        )


def topic(table: str, subject: Subject) -> str:
    return f"shutbox/tables/{table}/{subject}"


def table_of(topic_name: str) -> str:
    """The broker vouches for the topic, so it alone says which table has spoken."""
    table = topic_name.split("/")[-2]
    if not TABLE_NAME.fullmatch(table):
        raise BadMessage("a table's name is up to 32 letters, digits, - and _")
    return table


def decode_sent(payload: bytes, table: str, limit: int) -> Delivery | Audit | Part:
    """Whatever a table sends on `results`."""
    data = decode(payload, limit)
    if "part" in data:
        return Part(*checked(data, _PART, "a part").values())
    if "audit" in data:
        keys, ask, _, *span = checked(data, _AUDIT, "an audit").values()
        return Audit(Sender(table, keys), ask, Range(*span))
    try:
        result = result_from_json(data | {"origin": table})
    except BadMatch as error:
        named = _ID(data.get("id")) and number(0, 2**63)(data.get("revision"))
        raise BadMessage(str(error), (data["id"], data["revision"]) if named else None) from None
    keys, fingerprint = checked(data, _KEYED, "a result").values() if "keys" in data else ((), 0)
    return Delivery(Sender(table, keys), result, fingerprint)


def encode(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def decode(payload: bytes, limit: int) -> dict[str, Any]:
    data = json_object(checked_size(payload, limit))
    if data is None:
        raise BadMessage("not a JSON object")
    return data


def checked_size(payload: bytes, limit: int) -> bytes:
    if len(payload) > limit:
        raise BadMessage(f"{len(payload):,} bytes, where the limit is {limit:,}")
    return payload


def checked(data: dict[str, Any], checks: dict[str, Check], what: str) -> dict[str, Any]:
    """The fields that `checks` names, in its order, with lists as tuples."""
    for name, is_sound in checks.items():
        if not is_sound(data.get(name)):
            raise BadMessage(f"not {what}: bad {name}")
    return {name: _tupled(data.get(name)) for name in checks}


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if type(value) is list else value


def text(longest: int, characters: str = r"[^\ud800-\udfff]") -> Check:
    """JSON can carry half a surrogate pair, which neither SQLite nor UTF-8 can."""
    pattern = re.compile(f"{characters}{{0,{longest}}}")
    return lambda value: type(value) is str and bool(pattern.fullmatch(value))


def number(low: int, high: int) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def list_of(check: Check, most: int) -> Check:
    return lambda value: type(value) is list and len(value) <= most and all(map(check, value))


def optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def row(*checks: Check) -> Check:
    return lambda value: (
        type(value) is list and len(value) == len(checks) and all(map(call, checks, value))
    )


_ID, _ASK, _FIGURE = text(64), text(32), number(-(2**62), 2**62)
_KEY_LIST, _OFFSET = list_of(text(32, "[0-9a-f]"), MOST_KEYS), number(0, LARGEST_IN_PARTS)
_KEYS: dict[str, Check] = {"keys": lambda keys: _KEY_LIST(keys) and keys and all(keys)}
_KEYED = _KEYS | {"fingerprint": number(0, 2**32)}
_PART = {"ask": _ASK, "part": text(LARGEST["results"], "[ -~]"), "at": _OFFSET, "of": _OFFSET}
_OFFER: dict[str, Check] = {
    "call": text(32, "[A-Za-z0-9-]"),
    "names": list_of(text(MOST_CODE_POINTS), MOST_PLAYERS),
    "rules": lambda value: type(value) is dict,
    "seconds": lambda value: type(value) in (int, float),
}
_AUDIT = _KEYS | {
    "ask": _ASK,
    "audit": lambda value: value is True,
    "after": _ID,
    "through": optional(_ID),
    "items": optional(list_of(row(_ID, _FIGURE), MOST_ITEMS)),
    "digest": optional(row(_FIGURE, _FIGURE)),
}


def one_line(words: str, longest: int) -> str:
    """Another machine's words, fit for a log or a page."""
    short = words if len(words) <= longest else f"{words[: longest - 3]}..."
    return "".join(character if character.isprintable() else "?" for character in short)


class DropLog:
    """The log of dropped messages. It is rationed, so that a flood of them can't fill a card."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._minute_ends = clock()
        self._count = 0
        self._lock = threading.Lock()

    def note(self, topic_name: str, reason: object) -> None:
        with self._lock:
            if (now := self._clock()) >= self._minute_ends:
                if (unlisted := self._count - LOG_LINES_A_MINUTE) > 0:
                    log.warning("%d dropped messages went unlisted", unlisted)
                self._minute_ends, self._count = now + 60, 0
            self._count += 1
            if self._count <= LOG_LINES_A_MINUTE:
                log.warning("dropped a message on %s: %s", one_line(topic_name, 80), reason)
            elif self._count == LOG_LINES_A_MINUTE + 1:
                log.warning("more are being dropped; for a minute they are only counted")
