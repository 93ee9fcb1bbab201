"""Finished matches: reading them, and changing them with all that derives from them."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

from shutbox.frozen import frozen, replace
from shutbox.rules import Match
from shutbox.rules.codec import rules_to_json
from shutbox.store.errors import Damaged, decoding
from shutbox.store.records import match_text, shares, state
from shutbox.store.records.match_text import compact
from shutbox.store.records.shares import Costs

LAST_NUMBER = 2**62


@frozen
class Result:
    """A finished match in the records."""

    match: Match
    number: int = 0  # its place in this store's order; 0 until it is stored
    finished: float | None = None  # Unix time; None if the clock was not to be trusted
    costs: Costs | None = None  # the points that each seat's choices cost; None until rated
    origin: str = ""  # the table that it was played at; empty for this one
    revision: int = 1  # rises with every change


def select(db: Connection, clauses: str, *values: Any) -> tuple[Result, ...]:
    query = f"SELECT number, revision, body, checksum FROM results {clauses}"
    return tuple(_decode(*row) for row in db.execute(query, values).fetchall())


def page(db: Connection, after: int, size: int) -> tuple[Result, ...]:
    found = select(db, "WHERE number > ? ORDER BY number LIMIT ?", after, size)
    if any(result.number <= after for result in found):  # or a reader would go round for ever
        raise Damaged("the results are out of order")
    return found


def find(db: Connection, match_id: str) -> Result | None:
    return next(iter(select(db, "WHERE id = ?", match_id)), None) if is_text(match_id) else None


def is_text(text: str) -> bool:
    """JSON can carry half a surrogate pair, which SQLite can't."""
    return not any("\ud800" <= character <= "\udfff" for character in text)


def check(body: object, checksum: object) -> None:
    if not isinstance(body, str) or zlib.crc32(body.encode()) != checksum:
        raise Damaged("a result fails its checksum")


def _decode(number: int, revision: int, body: str, checksum: int) -> Result:
    check(body, checksum)
    with decoding("a result"):
        match, data = match_text.read(body)
        costs = None if data["costs"] is None else tuple(data["costs"])
        return Result(match, number, data["finished"], costs, data["origin"], int(revision))


def periods_of(db: Connection, number: int) -> list[str]:
    row = db.execute("SELECT periods FROM results WHERE number = ?", (number,)).fetchone()
    with decoding("a result"):
        return list(row[0].split(" "))


def retired_at(db: Connection, match_id: str) -> int | None:
    """The revision that a result had reached when it was removed."""
    row = db.execute("SELECT revision FROM retired WHERE id = ?", (match_id,)).fetchone()
    with decoding("a removed result"):
        return int(row[0]) if row else None


def put(db: Connection, result: Result, periods: Iterable[str] = ()) -> None:
    """Stores a result once. A change keeps its number, and its periods unless others are given."""
    match, keys = result.match, list(periods)
    old = find(db, match.id)
    if old:
        if replace(result, number=old.number) == old:
            return
        keys = keys or periods_of(db, old.number)
        _count(db, old, -1)
    own, revision = not result.origin, result.revision
    if own:  # another table numbers its own revisions
        revision = max(revision, (old.revision if old else retired_at(db, match.id) or 0) + 1)
    body = match_text.write(
        match, finished=result.finished, costs=result.costs, origin=result.origin
    )
    row = (old and old.number, match.id, body, zlib.crc32(body.encode()), " ".join(keys), revision)
    db.execute("DELETE FROM retired WHERE id = ?", (match.id,))
    number = db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, own)).lastrowid
    _count(db, replace(result, number=number or 0), +1)


def remove(db: Connection, match_id: str) -> bool:
    if old := find(db, match_id):
        _count(db, old, -1)
        db.execute("DELETE FROM results WHERE number = ?", (old.number,))
        db.execute("REPLACE INTO retired VALUES (?, ?)", (match_id, old.revision))
    return old is not None


def clear(db: Connection) -> None:
    db.execute("REPLACE INTO retired SELECT id, revision FROM results")
    for table in ("results", "shares", "totals", "players", "rule_sets", "digests"):
        db.execute(f"DELETE FROM {table}")
    db.execute("DELETE FROM counters WHERE name != 'changes'")
    state.add(db, changes=1)


def _count(db: Connection, result: Result, sign: int) -> None:
    """Adds a stored result to all that derives from it. A sign of -1 takes it out."""
    number, rules = result.number, result.match.progress.rules
    if sign > 0:
        shares.insert(db, number, result.match, result.finished, result.costs)
        shares.add_up(db, number, number, +1)
    query = "SELECT max(rule_set), total(shut_boxes) FROM shares WHERE number = ?"
    key, shut = db.execute(query, (number,)).fetchone()
    if sign < 0:
        shares.delete(db, number, periods_of(db, number))
    if key:
        db.execute(
            "INSERT INTO rule_sets VALUES (?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE SET matches = matches + excluded.matches",
            (key, compact(rules_to_json(rules.rule_set())), sign),
        )
    state.add(db, matches=sign, shut_boxes=sign * int(shut), changes=1)
