"""The match in play, the box's notes, and the running counts: a row each.

The start of a very long match's log has rows of its own, so that a press writes no more to the
card in round 99 than in round 1.
"""

import json
from collections import Counter
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from shutbox.frozen import field, frozen
from shutbox.rules import Match
from shutbox.store.errors import decoding
from shutbox.store.records import match_text
from shutbox.store.records.match_text import compact

Rows = Mapping[str, str | None]  # by key, as JSON; None deletes a row

NOTE = "note:"
NO_MATCHES: Rows = {"match": None, "left": None}
_PUT = (
    "INSERT INTO state VALUES (?, ?) ON CONFLICT (key)"
    " DO UPDATE SET value = excluded.value WHERE value IS NOT excluded.value"
)


@frozen
class Saved:
    """All that the box needs to carry on after a power cut."""

    match: Match | None = None  # it may be finished, or not yet begun
    left: Match | None = None  # walked away from, and still to be resumed
    notes: Mapping[str, Any] = field(default_factory=dict)  # JSON values

    @property
    def matches(self) -> tuple[Match, ...]:
        return tuple(match for match in (self.left, self.match) if match)


def encode(saved: Saved) -> Rows:
    matches = {"match": saved.match, "left": saved.left}
    return {
        **{key: match_text.write(each) if each else None for key, each in matches.items()},
        **{NOTE + key: compact(value) for key, value in saved.notes.items()},
    }


def decode(rows: Rows) -> Saved:
    with decoding("the match in play"):
        texts = {key: value for key, value in rows.items() if value is not None}
        match, left = (_in_play(texts.pop(key)) if key in texts else None for key in NO_MATCHES)
        notes = {key.removeprefix(NOTE): json.loads(note) for key, note in texts.items()}
        return Saved(match, left, notes)


def _in_play(text: str) -> Match:
    match, _ = match_text.read(text)
    match_text.write(match)  # so that it is remembered, and the first press finds it spelt
    return match


def read_rows(db: Connection) -> Rows:
    rows = dict(db.execute("SELECT key, value FROM state").fetchall())
    with decoding("the match in play"):
        for key in NO_MATCHES:
            if pieces := [rows.pop(each) for each in sorted(rows) if each.startswith(f"{key}:")]:
                rows[key] = match_text.joined(rows[key], pieces)
    return rows


def write_rows(db: Connection, rows: Rows) -> None:
    """A row that is already as it should be costs no write."""
    for key, value in rows.items():
        if key in NO_MATCHES:
            value = _write_pieces(db, key, value)
        if value is None:
            written = db.execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            written = db.execute(_PUT, (key, value))
        if key.startswith(NOTE):
            add(db, changes=written.rowcount)


def _write_pieces(db: Connection, key: str, match: str | None) -> str | None:
    """Returns what is left for the match's own row."""
    rest, pieces = match_text.split(match) if match else (None, [])
    *used, first_unused = (f"{key}:{number:06}" for number in range(len(pieces) + 1))
    db.executemany(_PUT, zip(used, pieces, strict=True))
    db.execute("DELETE FROM state WHERE key BETWEEN ? AND ?", (first_unused, f"{key}:999999"))
    return rest


def counters(db: Connection) -> Counter[str]:
    found = db.execute("SELECT name, value FROM counters").fetchall()
    with decoding("a counter"):
        return Counter({name: int(value) for name, value in found})


def add(db: Connection, **amounts: int) -> None:
    db.executemany(
        "INSERT INTO counters VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET value = value + excluded.value",
        [(name, amount) for name, amount in amounts.items() if amount],
    )


def add_faces(db: Connection, rolled: Mapping[int, int]) -> None:
    add(db, **{f"face{face}": times for face, times in rolled.items()})
