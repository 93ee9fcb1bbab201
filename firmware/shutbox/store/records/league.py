"""A table's records as a league sees them.

Its *items* are its results and its removals, each an id with a fingerprint. A league notes the
items that it has heard of (`league_holdings`), and the two compare them range by range.
"""

import json
from collections.abc import Collection
from sqlite3 import Connection, DatabaseError

from shutbox.frozen import frozen, replace

Key = tuple[str, int]  # a match id and a revision

MOST_KEYS = 16
MOST_ITEMS = 200  # a range with more is given as a digest
_LOST_REVISIONS = 100  # more than a result is likely to have had since the last backup
_PAST_EVERY_ID = chr(0x10FFFF) * 65
IN_RANGE = "id > :after AND id <= :through"
_FINGERPRINT = "(checksum + revision * 2654435761) % 4294967291"
_ITEMS = f"""SELECT id, {_FINGERPRINT} AS fingerprint FROM results WHERE {IN_RANGE}
    UNION ALL SELECT id, -1 - revision FROM retired WHERE {IN_RANGE}"""
# Squared, because the same edit to two results changes their CRCs by amounts that may cancel.
DIGEST = """SELECT count(*),
    coalesce(sum(fingerprint % 2147483647 * (fingerprint % 2147483629) % 4294967291), 0)"""
_OWN = "json_extract(body, '$.origin') = ''"


@frozen
class Range:
    """A table's items with ids above `after`, up to `through`: listed, or as a count and a sum."""

    after: str = ""
    through: str | None = None
    items: tuple[tuple[str, int], ...] | None = None  # a removal's fingerprint is negative
    digest: tuple[int, int] | None = None

    @property
    def bounds(self) -> dict[str, str]:
        return {"after": self.after, "through": self.through or _PAST_EVERY_ID}


def keys(db: Connection) -> tuple[str, ...]:
    return tuple(key for (key,) in db.execute("SELECT key FROM league_keys ORDER BY place"))


def pending(db: Connection, limit: int, wanted: Collection[str] = ()) -> list[Key]:
    """The oldest results that no league has confirmed, and any that the league has asked for."""
    query = """SELECT number, id, revision FROM results
        WHERE id IN (SELECT value FROM json_each(?))
        UNION SELECT * FROM
        (SELECT number, id, revision FROM results WHERE waiting ORDER BY number LIMIT ?)
        ORDER BY number"""
    return [row[1:] for row in db.execute(query, (json.dumps(list(wanted)), limit))]


def fingerprint(db: Connection, match_id: str) -> int:
    query = f"SELECT {_FINGERPRINT} FROM results WHERE id = ?"
    return int(db.execute(query, (match_id,)).fetchone()[0])


def survey(db: Connection, span: Range) -> tuple[Range, tuple[Range, ...]]:
    """The range as it is now, and its halves if it is too long to list."""
    digest = db.execute(f"{DIGEST} FROM ({_ITEMS})", span.bounds).fetchone()
    if digest[0] <= MOST_ITEMS:
        return replace(span, items=tuple(db.execute(_ITEMS, span.bounds))), ()
    query = f"{_ITEMS} ORDER BY id LIMIT 1 OFFSET {digest[0] // 2}"
    middle = db.execute(query, span.bounds).fetchone()[0]
    return replace(span, digest=digest), (Range(middle, span.through), Range(span.after, middle))


def carry_over(old: Connection | None, new: Connection) -> None:
    """After a restore or a repair: takes from the replaced store what a league needs to follow.

    Results that vanish become removals, and those that differ get a revision never used before.
    """
    new.executescript("""BEGIN;
        CREATE TEMP TABLE was (id TEXT PRIMARY KEY, revision, checksum, waiting);
        CREATE TEMP TABLE old_keys (place, key)""")
    sound = "typeof(id) = 'text' AND length(id) <= 64 AND revision BETWEEN 0 AND 2e9"
    own_results = f"SELECT id, revision, checksum, waiting FROM results WHERE {sound} AND {_OWN}"
    knows_revisions = _copy(old, own_results, new, "was")
    _copy(old, f"SELECT id, revision, NULL, 1 FROM retired WHERE {sound}", new, "was")
    _copy(old, "SELECT * FROM league_holdings", new, "league_holdings")
    _copy(old, "SELECT * FROM league_corrections", new, "league_corrections")
    _copy(old, "SELECT * FROM league_keys WHERE key NOT GLOB '*[^0-9a-f]*'", new, "old_keys")
    # The old store's key stays first, so that this box is still the same source.
    old_keys = [key for (key,) in new.execute("SELECT key FROM old_keys ORDER BY place")]
    merged = list(dict.fromkeys((*old_keys, *keys(new))))[:MOST_KEYS]
    new.execute("DELETE FROM league_keys")
    new.executemany("INSERT INTO league_keys VALUES (?, ?)", enumerate(merged))
    if not knows_revisions:
        new.execute(
            f"UPDATE results SET revision = revision + {_LOST_REVISIONS}, waiting = 1"
            f" WHERE {_OWN} AND id NOT IN (SELECT id FROM was)"
        )
    new.execute(f"""UPDATE results SET
        revision = max(results.revision, was.revision) + (results.checksum IS NOT was.checksum),
        waiting = was.waiting OR results.checksum IS NOT was.checksum
        FROM was WHERE was.id = results.id AND {_OWN}""")
    new.execute("""INSERT INTO retired
        SELECT id, revision FROM was WHERE id NOT IN (SELECT id FROM results)
        ON CONFLICT (id) DO UPDATE SET revision = max(revision, excluded.revision)""")
    # A league's results may no longer be those that it noted, so it asks for them all again.
    new.execute("UPDATE league_holdings SET fingerprint = 0")
    new.commit()
    new.executescript("DROP TABLE was; DROP TABLE old_keys")


def _copy(old: Connection | None, query: str, new: Connection, table: str) -> bool:
    """As many rows as can be read, from a store that may be damaged or older. True if all."""
    if old is None:
        return False
    try:
        rows = old.execute(query)
        places = ", ".join("?" * len(rows.description))
        new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)
    except (DatabaseError, UnicodeDecodeError):
        return False
    return True
