"""The stored format, and filling a new database from one of this format or an older one.

A store is never upgraded in place. It is copied, so a power cut leaves the old one whole.
"""

import json
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection

from shutbox.rules.names import name_key, stored_names
from shutbox.store.errors import Damaged, NewerFormat, decoding
from shutbox.store.records import boards, results, shares, state

APPLICATION_ID = 0x53485554  # "SHUT"
FORMAT = 2

_KEPT_FROM_FORMAT_1 = ("state", "results", "retired", "rule_sets", "counters")
# Format 1 had a share for each spelling, and ranked by wins and high scores at a shared row.
_SHARES_FROM_FORMAT_1 = f"""INSERT INTO main.shares
    SELECT number, name_key(name), name, row_number() OVER (PARTITION BY number),
        CASE WHEN wins THEN -1e300 WHEN turns THEN (1 - 2 * shared) * points ELSE 1e300 END,
        rule_set, finished, shared, 1 - 2 * shared, {shares.FIGURES}
    FROM old.shares WHERE number NOT IN temp.replayed"""


def version_of(db: Connection, name: str = "main") -> int:
    """The format of a store that this program can read."""
    (application,) = db.execute(f"PRAGMA {name}.application_id").fetchone()
    (version,) = db.execute(f"PRAGMA {name}.user_version").fetchone()
    if application != APPLICATION_ID or version < 1:
        raise Damaged("it holds no shutbox records")
    if version > FORMAT:
        raise NewerFormat(f"format {version}")
    return int(version)


def create(db: Connection) -> None:
    tables = Path(__file__).with_name("format2.sql").read_text("utf-8")
    db.executescript(
        f"BEGIN; {tables} PRAGMA application_id = {APPLICATION_ID};"
        f" PRAGMA user_version = {FORMAT}; COMMIT"
    )


def fill(db: Connection) -> None:
    """Copies into a new database all that is in the one attached to it as `old`."""
    from shutbox.store.records import nights  # the first picture doesn't need it

    version = version_of(db, "old")
    query = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    every_table = [name for (name,) in db.execute(query)]
    for table in (*(_KEPT_FROM_FORMAT_1 if version == 1 else every_table), "sqlite_sequence"):
        db.execute(f"DELETE FROM main.{table}")
        db.execute(f"INSERT INTO main.{table} SELECT * FROM old.{table}")
    if version == 1:
        _count_format_1(db)
    nights.copy_from_old(db)


def _count_format_1(db: Connection) -> None:
    """SQL converts most shares. A match is replayed only if its names now read otherwise, or if
    its places don't follow from its scores, as in an elimination.
    """

    @lru_cache(maxsize=4096)
    def reads_otherwise(written: str) -> bool:
        names = tuple(json.loads(written))
        return stored_names(names) != names

    db.create_function("name_key", 1, name_key, deterministic=True)
    db.create_function("reads_otherwise", 1, reads_otherwise, deterministic=True)
    db.execute("CREATE TEMP TABLE replayed (number INTEGER PRIMARY KEY)")
    db.execute(
        "INSERT INTO temp.replayed SELECT number FROM main.results"
        " WHERE reads_otherwise(json_extract(body, '$.names'))"
        " OR json_extract(body, '$.rules.match') = 'elimination'"
    )
    db.execute(_SHARES_FROM_FORMAT_1)
    for (number,) in db.execute("SELECT number FROM temp.replayed").fetchall():
        (result,) = results.select(db, "WHERE number = ?", number)
        shares.insert(db, number, result.match, result.finished, result.costs)
    shares.add_up(db, 0, results.LAST_NUMBER, +1)


def check_results(db: Connection, name: str) -> None:
    for body, checksum in db.execute(f"SELECT body, checksum FROM {name}.results"):
        results.check(body, checksum)


def check_values(db: Connection) -> None:
    """Finds the damage outside the results that SQLite's own check can't see."""
    state.decode(state.read_rows(db))
    state.counters(db)
    boards.rule_sets(db)
    with decoding("the roster"):
        if any(name_key(name) != key for key, name in db.execute("SELECT key, name FROM players")):
            raise ValueError
    numbers = " AND ".join(f"typeof({name}) IN ('integer', 'real')" for name in shares.FIGURE_NAMES)
    for table in ("shares", "totals"):
        if db.execute(f"SELECT 1 FROM {table} WHERE NOT ({numbers}) LIMIT 1").fetchall():
            raise Damaged("a leaderboard can't be read")
