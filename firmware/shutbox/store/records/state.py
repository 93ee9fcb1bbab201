"""The match in play, the box's notes, and the running counts: a row each."""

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
    return dict(db.execute("SELECT key, value FROM state").fetchall())


def write_rows(db: Connection, rows: Rows) -> None:
    """A row that is already as it should be costs no write."""
    for key, value in rows.items():
        if value is None:
            written = db.execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            written = db.execute(
                "INSERT INTO state VALUES (?, ?) ON CONFLICT (key)"
                " DO UPDATE SET value = excluded.value WHERE value IS NOT excluded.value",
                (key, value),
            )
        if key.startswith(NOTE):
            add(db, changes=written.rowcount)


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
