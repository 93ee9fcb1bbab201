"""A match as the JSON text that is stored.

The box saves its match at every press, and reads it back as it ends. So the last few that were
written are remembered with their logs' text, and only the entries since are spelt or replayed.
"""

import json
from collections import deque
from typing import Any

from shutbox.rules import Match, match_from_json, match_to_json
from shutbox.rules.log import shared_length

_LOG = '"log":['  # no string can hold this, as its quotes would be escaped
_PIECE = 8000  # characters; a usual match's whole log is shorter
_recent: deque[tuple[Match, str]] = deque(maxlen=4)  # the newest first


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def write(match: Match, **about: Any) -> str:
    known, entries = 0, ""
    for earlier, text in _recent.copy():  # another thread may be writing too
        if (shared := shared_length(earlier.log, match.log)) > known:
            known, entries = shared, text.rsplit(",[", len(earlier.log) - shared)[0]
            if earlier.id == match.id:
                break
    head, _, tail = compact(match_to_json(match, known) | about).partition(_LOG)
    new = tail[: tail.index("]]") + 1] if known < len(match.log) else ""
    entries = f"{entries},{new}" if entries and new else entries or new
    _recent.appendleft((match, entries))
    return f"{head}{_LOG}{entries}{tail[len(new) :]}"


def read(text: str) -> tuple[Match, dict[str, Any]]:
    """The match, and the values that were written with it."""
    head, _, tail = text.partition(_LOG)
    for earlier, entries in _recent.copy():
        if entries and tail.startswith(entries):
            data = json.loads(head + _LOG + tail[len(entries) :].removeprefix(","))
            return match_from_json(data, earlier, len(earlier.log)), data
    data = json.loads(text)
    return match_from_json(data), data


def split(text: str) -> tuple[str, list[str]]:
    """The text without the start of a long log, and that start in pieces that play won't change."""
    head, mark, tail = text.partition(_LOG)
    cut = len(tail) - len(tail) % _PIECE
    return head + mark + tail[cut:], [tail[at : at + _PIECE] for at in range(0, cut, _PIECE)]


def joined(rest: str, pieces: list[str]) -> str:
    return rest.replace(_LOG, "".join((_LOG, *pieces)), 1)
