"""What a league's operator has put right. The tables still hold the originals and may send them
again, so each correction is kept, and applied to whatever arrives.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import Literal, NamedTuple

from shutbox.frozen import replace
from shutbox.rules import Match, match_to_json, name_key
from shutbox.store.records import changes, results, state

Aliases = Mapping[str, str]  # by a name's digest: the name to show, or "" if it is removed


class Correction(NamedTuple):
    key: str
    kind: Literal["name", "result"]
    label: str  # a name's first letter, or a result's number
    becomes: str


def listed(db: Connection) -> list[Correction]:
    """The latest first."""
    query = "SELECT key, kind, label, becomes FROM league_corrections ORDER BY rowid DESC"
    return list(map(Correction._make, db.execute(query)))


def aliases(db: Connection) -> Aliases:
    return dict(db.execute("SELECT key, becomes FROM league_corrections WHERE kind = 'name'"))


def shown(names: Iterable[str], known: Aliases) -> tuple[str, ...]:
    """One match's names. Where two merged players met, the one who was kept has the seat."""
    given = tuple(names)
    seats = [known.get(_name_digest(name), name) if name else "" for name in given]
    seated = {name_key(new) for old, new in zip(given, seats, strict=True) if _same(old, new)}
    for index, name in enumerate(seats):
        if not _same(given[index], name):
            seats[index] = "" if name_key(name) in seated else name
            seated.add(name_key(name))
    return tuple(seats)


def corrected(db: Connection, match: Match) -> Match | None:
    """A table's match as the league keeps it, or None if it was removed."""
    if db.execute("SELECT 1 FROM league_corrections WHERE key = ?", (_play(match),)).fetchone():
        return None
    return replace(match, names=shown(match.names, aliases(db)))


def rename(db: Connection, name: str, to: str) -> None:
    """Also merges, if `to` is another player, and removes the name, if `to` is empty."""
    earlier = [(to, key) for key, becomes in aliases(db).items() if _same(becomes, name)]
    db.executemany("UPDATE league_corrections SET becomes = ? WHERE key = ?", earlier)
    db.execute("DELETE FROM league_corrections WHERE key = ?", (_name_digest(to),))
    _note(db, Correction(_name_digest(name), "name", name[0], to))
    changes.Batch([("rename", name, to)]).write(db)


def remove_result(db: Connection, result: results.Result) -> None:
    _note(db, Correction(_play(result.match), "result", str(result.number), ""))
    results.remove(db, result.match.id)


def reapply(db: Connection) -> list[str]:
    """To a store that was restored from before them. Returns the names that it took out."""
    known = aliases(db)
    roster = [name for (name,) in db.execute("SELECT name FROM players")] if known else []
    wrong = {name: to for name in roster if (to := shown([name], known)[0]) != name}
    changes.Batch([("rename", name, to) for name, to in wrong.items()]).write(db)
    query = "SELECT label FROM league_corrections WHERE kind = 'result'"
    for (number,) in db.execute(query).fetchall():
        for result in results.select(db, "WHERE number = ?", int(number)):
            if corrected(db, result.match) is None:
                results.remove(db, result.match.id)
    return [name for name, to in wrong.items() if not to]


def undo(db: Connection, key: str) -> bool:
    """The next audit of each table then asks for its results again."""
    if not db.execute("DELETE FROM league_corrections WHERE key = ?", (key,)).rowcount:
        return False
    db.execute("UPDATE league_holdings SET fingerprint = 0 WHERE fingerprint > 0")
    state.add(db, changes=1)
    return True


def _note(db: Connection, correction: Correction) -> None:
    db.execute("REPLACE INTO league_corrections VALUES (?, ?, ?, ?)", correction)


def _same(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _name_digest(name: str) -> str:
    """So that a removed name is in no file."""
    return _digest(name_key(name))


def _play(match: Match) -> str:
    """The same under the id that the league gives to a cloned card's second ending."""
    written = match_to_json(match)
    play = [written[part] for part in ("rules", "first_seat", "log")]
    return _digest([match.id.partition("+")[0][:40], *play])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
