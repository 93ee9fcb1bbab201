"""Every change that the box makes to its store, as JSON values, so that one can wait its turn.

Making the same changes again in the same order does no harm, as they may be after a power cut.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from sqlite3 import Connection
from typing import Any

from shutbox.frozen import field, frozen, replace
from shutbox.rules import Faces, Match, name_key
from shutbox.rules.log import faces_in, shared_length
from shutbox.store.clock import Moment
from shutbox.store.errors import Damaged, decoding
from shutbox.store.records import match_text, results, state
from shutbox.store.records.results import Result
from shutbox.store.records.state import Rows, Saved

Change = Sequence[Any]  # a key of `_MAKE`, then that function's arguments

_RENAMED_AT_ONCE = 100


@frozen
class Batch:
    """What one transaction writes."""

    changes: Sequence[Change] = ()
    rows: Rows = field(default_factory=dict)
    faces: Sequence[int] = (0,) * 6  # how often each was newly rolled

    def then(self, later: "Batch") -> "Batch":
        cleared = any(kind == "clear" for kind, *_ in later.changes)
        faces = later.faces if cleared else tuple(map(int.__add__, self.faces, later.faces))
        return Batch((*self.changes, *later.changes), {**self.rows, **later.rows}, faces)

    def write(self, db: Connection) -> None:
        for change in self.changes:
            while make(db, change):
                pass
        state.write_rows(db, self.rows)
        state.add_faces(db, dict(enumerate(self.faces, 1)))


def make(db: Connection, change: Change) -> bool:
    """Makes a change, or the next part of a long one. True while there is more to do."""
    kind, *arguments = change
    with decoding("a result"):
        return _MAKE[kind](db, *arguments) is True and kind == "rename"


def admitted(before: Saved, saved: Saved, on_disk: bool) -> Saved:
    """A match that ends while the disk fails is marked, and stays marked."""

    def admit(match: Match | None) -> Match | None:
        earlier = match and _earlier(before, match)
        ends = match and match.over and not (earlier and earlier.over)
        if match and ((ends and not on_disk) or (earlier and "unsaved" in earlier.marks)):
            return match.marked("unsaved")
        return match

    return replace(saved, match=admit(saved.match), left=admit(saved.left))


def of_save(before: Saved, saved: Saved, old_rows: Rows, moment: Moment) -> Batch:
    matches = {match.id: match for match in saved.matches}.values()
    rolled: Counter[int] = Counter()
    for match in matches:
        if "trial" not in match.marks:
            rolled.update(_newly_rolled(_earlier(before, match), match))
    rows = {**dict.fromkeys(old_rows), **state.encode(saved)}
    return Batch(
        [change for match in matches for change in _follow(before, match, moment)],
        {key: row for key, row in rows.items() if row != old_rows.get(key)},
        [rolled[face] for face in range(1, 7)],
    )


def _newly_rolled(earlier: Match | None, match: Match) -> Faces:
    """A take-back only moves faces from the log to those owed, so the two never shrink."""
    same = shared_length(earlier.log, match.log) if earlier else 0
    counted = len(faces_in(earlier.log[same:]) + earlier.faces_owed) if earlier else 0
    return (faces_in(match.log[same:]) + match.faces_owed)[counted:]


def _follow(before: Saved, match: Match, moment: Moment) -> Iterator[Change]:
    """Only the save that ends a match adds a result, so one that was removed stays removed."""
    ended = next((each for each in before.matches if each.id == match.id and each.over), None)
    if match.over and match != ended:
        body = match_text.write(match)
        periods = list(moment.periods.values())
        yield ("amend", match.id, body) if ended else ("end", match.id, body, moment.time, periods)
    elif ended and not match.over:
        yield ("remove", match.id)


def _earlier(before: Saved, match: Match) -> Match | None:
    """The same match as it was last saved. A resumed one takes a new id as it finishes."""
    for each in before.matches:
        if each.id == match.id:
            return each
    playing = before.match
    if match.over and playing and playing.under_way and playing.rules == match.rules:
        return playing if match.log[: len(playing.log)] == playing.log else None
    return None


def _end(db: Connection, match_id: str, body: str, time: float | None, periods: list[str]) -> None:
    if not _amend(db, match_id, body):
        results.put(db, Result(match_text.read(body)[0], finished=time), periods)


def _amend(db: Connection, match_id: str, body: str) -> bool:
    if old := results.find(db, match_id):
        match = match_text.read(body)[0]
        costs = old.costs if match.log == old.match.log else None
        results.put(db, replace(old, match=match, costs=costs))
    return old is not None


def _rate(db: Connection, match_id: str, costs: list[float | None]) -> None:
    if (old := results.find(db, match_id)) and len(costs) == old.match.rules.players:
        results.put(db, replace(old, costs=tuple(costs)))


def _add_player(db: Connection, name: str) -> None:
    db.execute(
        "INSERT INTO players SELECT ?, ?, 0, coalesce(max(number), 0), 1 FROM results WHERE true"
        " ON CONFLICT (key) DO UPDATE SET added = 1",
        (name_key(name), name),
    )
    state.add(db, changes=1)


def _rename(db: Connection, name: str, to: str) -> bool:
    """Also merges, if `to` is another player, and removes the name, if `to` is empty.

    The newest results go first, as those are the ones on the pages.
    """
    from shutbox.store.records import nights  # the first picture doesn't need it

    nights.rename(db, name, to)
    key, same_player = name_key(name), name_key(name) == name_key(to)
    query = "SELECT number FROM shares WHERE player = ? AND name != ? ORDER BY number DESC LIMIT ?"
    numbers = db.execute(query, (key, to, _RENAMED_AT_ONCE)).fetchall()
    if to and db.execute("SELECT 1 FROM players WHERE key = ? AND added", (key,)).fetchone():
        _add_player(db, to)
    for (number,) in numbers:
        (old,) = results.select(db, "WHERE number = ?", number)
        # One player can't have two seats, so where the two met, the merged seat goes unsigned.
        met = not same_player and old.match.seat_of(to) if to else True
        match = old.match.unsigned(name) if met else old.match.renamed(name, to)
        if match == old.match:  # or this would go round for ever
            raise Damaged("a result is counted for a player who is not in it")
        results.put(db, replace(old, match=match))
    if same_player:
        db.execute("UPDATE players SET name = ? WHERE key = ?", (to, key))
    elif not numbers:
        db.execute("DELETE FROM players WHERE key = ?", (key,))
    state.add(db, changes=1)
    return bool(numbers)


def _clear(db: Connection) -> None:
    from shutbox.store.records import nights

    results.clear(db)
    nights.clear(db)


_MAKE: dict[str, Callable[..., object]] = {
    "end": _end,
    "amend": _amend,
    "rate": _rate,
    "remove": results.remove,
    "add": _add_player,
    "rename": _rename,
    "clear": _clear,
}
