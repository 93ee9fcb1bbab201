"""The logs of league nights. Their table is made by the first night, so most stores have none."""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

from shutbox.errors import UserError
from shutbox.rules import name_key
from shutbox.rules.match import AFTER_THE_CALL
from shutbox.store.errors import decoding
from shutbox.store.records import results, state
from shutbox.store.records.match_text import compact
from shutbox.translation import _

# `facts` is JSON, and never holds a name. `player` is the key of `name`.
_TABLE = """CREATE TABLE IF NOT EXISTS main.night_log (
    night INTEGER NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, facts TEXT NOT NULL,
    name TEXT NOT NULL, player TEXT NOT NULL, at REAL, PRIMARY KEY (night, number)
) WITHOUT ROWID"""

Row = tuple[int, str, dict[str, Any], str, float | None]  # number, kind, facts, name, time


def exist(db: Connection, schema: str = "main") -> bool:
    query = f"SELECT 1 FROM {schema}.sqlite_master WHERE name = 'night_log'"
    return bool(db.execute(query).fetchall())


def numbers(db: Connection) -> list[int]:
    query = "SELECT night FROM night_log WHERE number = 1 ORDER BY night"
    return [night for (night,) in db.execute(query)] if exist(db) else []


def read(db: Connection, night: int) -> list[Row]:
    query = "SELECT number, kind, facts, name, at FROM night_log WHERE night = ? ORDER BY number"
    rows = db.execute(query, (night,)).fetchall()
    with decoding("a league night"):
        return [(number, kind, json.loads(facts), *rest) for number, kind, facts, *rest in rows]


def append(db: Connection, night: int, entries: Iterable[Sequence[Any]], at: float | None) -> None:
    """Each entry is a number, a kind, facts and a name. It must follow the last that is stored."""
    db.execute(_TABLE)
    query = "SELECT night, number FROM night_log ORDER BY night DESC, number DESC LIMIT 1"
    for number, kind, facts, name in entries:
        latest, last = db.execute(query).fetchone() or (0, 0)
        if (night, number) not in ((latest, last + 1), (latest + 1, 1)):
            raise UserError(_("the night was changed meanwhile; look at it, and try again"))
        row = (night, number, kind, compact(facts), name, name_key(name), at)
        db.execute("INSERT INTO night_log VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    state.add(db, changes=1)


def result_of(db: Connection, call: str) -> results.Result | None:
    """The first result that answers a call."""
    clauses = "WHERE id > ? AND id < ? ORDER BY +number LIMIT 1"
    ids = call + AFTER_THE_CALL, call + chr(ord(AFTER_THE_CALL) + 1)
    return next(iter(results.select(db, clauses, *ids)), None)


def rename(db: Connection, name: str, to: str) -> None:
    """An empty `to` removes the name. The player keeps their matches, unsigned."""
    if name and exist(db):
        query = "UPDATE night_log SET name = ?, player = ? WHERE player = ?"
        db.execute(query, (to, name_key(to), name_key(name)))


def clear(db: Connection) -> None:
    if exist(db):
        db.execute("DELETE FROM night_log")


def copy_from_old(db: Connection) -> None:
    if exist(db, "old"):
        db.execute(_TABLE)
        db.execute("INSERT INTO main.night_log SELECT * FROM old.night_log")


def rescue(damaged: Connection, db: Connection) -> None:
    """Takes a damaged store's nights in place of a backup's, if every entry can be read."""
    if logs := {night: read(damaged, night) for night in numbers(damaged)}:
        clear(db)
        for night, log in logs.items():
            for *entry, at in log:
                with decoding("a league night"):
                    append(db, night, [entry], at)
