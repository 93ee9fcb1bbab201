"""A league's copy of its tables' results, and its note of what each table holds."""

import hashlib
import json
from sqlite3 import Connection

from shutbox.frozen import frozen, replace
from shutbox.rules import Match, match_to_json, name_key
from shutbox.store.clock import Moment
from shutbox.store.records import league_corrections, results
from shutbox.store.records.league import DIGEST, IN_RANGE, Range
from shutbox.store.records.results import Result

_HOLDINGS = f"SELECT id, fingerprint FROM league_holdings WHERE source = :source AND {IN_RANGE}"


@frozen
class Sender:
    table: str
    keys: tuple[str, ...] = ()  # its own first; a table of version 1.0 has none

    @property
    def source(self) -> str:
        return f"{self.keys[0]} {self.table}"


def receive(
    db: Connection, sender: Sender, result: Result, fingerprint: int, arrival: Moment
) -> set[str] | None:
    """Stores a table's result. Returns None if nothing changed, or else the names that left it."""
    sent_as = result.match.id
    held = results.find(db, sent_as)
    if held and not _is_same_match(held.match, result.match, _may_change(db, sender, held)):
        # A card was cloned in mid-match, and each box played it out in its own way.
        result = replace(result, match=replace(result.match, id=_id_by_play(result.match)))
        held = results.find(db, result.match.id)
    allowed = held is None or _may_change(db, sender, held)
    if sender.keys:
        _note(db, sender, sent_as, fingerprint, result.match.id, allowed)
    elif held and held.revision >= result.revision:
        return None
    if not allowed or (match := league_corrections.corrected(db, result.match)) is None:
        return None
    result = replace(result, match=match)
    left = set(held.match.names if held else ()) - {"", *result.match.names}
    if held and result.finished in (None, held.finished):
        result = replace(result, number=held.number, origin=held.origin, finished=held.finished)
        results.put(db, result)
        return None if result == held else left
    # If the table had no clock, the result's first arrival dates it.
    moment = arrival if result.finished is None else replace(arrival, time=result.finished)
    result = replace(result, origin=(held or result).origin, finished=moment.time)
    results.put(db, result, moment.periods.values())
    return left


def agrees(db: Connection, sender: Sender, span: Range) -> bool:
    values = {**span.bounds, "source": sender.source}
    return bool(db.execute(f"{DIGEST} FROM ({_HOLDINGS})", values).fetchone() == span.digest)


def compare(db: Connection, sender: Sender, span: Range) -> tuple[list[str], dict[str, int | None]]:
    """The listed results that the league lacks, and the ids to `drop`, with their fingerprints."""
    known = dict(db.execute(_HOLDINGS, {**span.bounds, "source": sender.source}))
    listed = dict(span.items or ())
    news = dict(listed.items() - known.items())
    gone: dict[str, int | None] = dict.fromkeys(known.keys() - listed.keys())
    gone |= {match_id: fingerprint for match_id, fingerprint in news.items() if fingerprint < 0}
    return [match_id for match_id, fingerprint in news.items() if fingerprint >= 0], gone


def drop(db: Connection, sender: Sender, match_id: str, fingerprint: int | None) -> set[str]:
    """Follows a table's removal, or with no fingerprint, its loss of a result.

    Returns the tables that held the result. Any that still does will send it again.
    """
    holding = "FROM league_holdings WHERE source = ? AND id = ?"
    place = (sender.source, match_id)
    noted = db.execute(f"SELECT stored_as, fingerprint {holding}", place).fetchone()
    stored_as, was_held = (noted[0], noted[1] >= 0) if noted else (match_id, False)
    held = results.find(db, stored_as) if was_held or fingerprint else None
    tables = set()
    if held and _may_change(db, sender, held):
        results.remove(db, stored_as)
        tables = {sender.table, *(source.split()[1] for source in _holders(db, stored_as))}
        db.execute(
            "DELETE FROM league_holdings WHERE stored_as = ? AND fingerprint >= 0", (stored_as,)
        )
    db.execute(f"DELETE {holding}", place)
    if fingerprint:
        _note(db, sender, match_id, fingerprint, stored_as, False)
    return tables


def off_roster(db: Connection, names: set[str]) -> list[str]:
    query = "SELECT 1 FROM players WHERE key = ?"
    return [name for name in names if not db.execute(query, (name_key(name),)).fetchone()]


def most_played(db: Connection, since: float | None) -> dict[str, int]:
    """How many ranked matches each rule set has had since then, the most first."""
    query = """SELECT key, (SELECT count(DISTINCT number) FROM shares
        WHERE rule_set = key AND finished >= :since) AS played FROM rule_sets"""
    if since is None:
        query = "SELECT key, matches AS played FROM rule_sets"
    return dict(db.execute(f"{query} ORDER BY played DESC, key", {"since": since}))


def house_title(db: Connection, rule_set: str) -> str:
    """What a table last called these rules, if they are one of its house's presets."""
    query = """SELECT json_extract(body, '$.title') AS title FROM results WHERE title != ''
        AND number IN (SELECT number FROM shares WHERE rule_set = ? ORDER BY finished DESC LIMIT 50)
        ORDER BY number DESC"""
    return next((str(title) for (title,) in db.execute(query, (rule_set,))), "")


def _note(
    db: Connection, sender: Sender, id_: str, fingerprint: int, stored_as: str, own: bool
) -> None:
    row = (sender.source, id_, fingerprint, stored_as, not own)
    db.execute("REPLACE INTO league_holdings VALUES (?, ?, ?, ?, ?)", row)


def _holders(db: Connection, stored_as: str) -> dict[str, bool]:
    """Each source that holds this result, and whether it has only a copy."""
    query = "SELECT source, copy FROM league_holdings WHERE stored_as = ? AND fingerprint >= 0"
    return dict(db.execute(query, (stored_as,)))


def _may_change(db: Connection, sender: Sender, held: Result) -> bool:
    """The table that first sent it may, and so may the same records under another name."""
    if held.origin == sender.table or not sender.keys:
        return held.origin == sender.table
    owners = {source.split()[0] for source, copy in _holders(db, held.match.id).items() if not copy}
    # A result that arrived with no key has no owner to compare with.
    return not owners or not owners.isdisjoint(sender.keys)


def _is_same_match(one: Match, other: Match, same_table: bool) -> bool:
    if (one.rules, one.first_seat, one.log) == (other.rules, other.first_seat, other.log):
        return True
    # Taking back a match's end is the only way in which a box changes its log.
    return same_table and "taken-back" in one.marks | other.marks


def _id_by_play(match: Match) -> str:
    written = match_to_json(match)
    parts = [written[part] for part in ("id", "rules", "first_seat", "log")]
    play = json.dumps(parts, separators=(",", ":")).encode()
    return f"{match.id[:40]}+{hashlib.sha256(play).hexdigest()[:20]}"
