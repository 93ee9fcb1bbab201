"""Making a new store from the last good backup, and what can still be read of a damaged one."""

from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from sqlite3 import Connection

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.store.errors import FAILURES, NewerFormat, is_damage
from shutbox.store.records import league, nights, results, schema, state
from shutbox.store.records.results import Result
from shutbox.store.recovery import copying, database, files
from shutbox.store.recovery.copying import Pause

_MOST_MISSES = 200  # unreadable results in a row before the rest is given up


def repair(folder: Path, draft: Path, pause: Pause) -> Fault:
    """Fills the draft, and returns the fault that says where its records came from."""
    backup = next((each for each in files.backups(folder) if _copied(each, draft, pause)), None)
    with database.open_draft(draft) as db:
        if backup is None:
            schema.create(db)
        before = state.counters(db)["matches"]
        with suppress(*FAILURES), database.reading(folder / files.DATABASE) as damaged:
            if not _is_behind(damaged, state.counters(db)["changes"]):
                _rescue(damaged, db, pause)
                with suppress(UserError), database.transaction(db):  # an entry is missing
                    nights.rescue(damaged, db)
        rescued = state.counters(db)["matches"] - before
        carry_over(folder, db, pause)
    kind = "store-repaired" if backup else "store-begun-again"
    return Fault.of(kind, place=str(folder), backup=backup and backup.name, rescued=rescued)


def carry_over(folder: Path, db: Connection, pause: Pause) -> None:
    """What a league must know of the store that is about to give way to this one."""
    with ExitStack() as stack:
        old = None
        with suppress(*FAILURES):
            old = stack.enter_context(database.reading(folder / files.DATABASE))
        with copying.pausing(db, None, pause):
            league.carry_over(old, db)


def _copied(backup: Path, draft: Path, pause: Pause) -> bool:
    files.need_room_to_copy(backup, draft.parent)
    try:
        copying.copy(backup, draft, pause)
    except FAILURES as error:
        if not is_damage(error) and not isinstance(error, NewerFormat):
            raise
        draft.write_bytes(b"")
        return False
    return True


def _is_behind(damaged: Connection, backups_changes: int) -> bool:
    """A broken log hides the latest changes, and the backup may have them."""
    try:
        return state.counters(damaged)["changes"] < backups_changes
    except FAILURES:
        return False


def _rescue(damaged: Connection, db: Connection, pause: Pause) -> None:
    # From the backup's last result, which may have been signed since.
    (number,) = db.execute("SELECT coalesce(max(number), 1) FROM results").fetchone()
    misses = 0
    while misses < _MOST_MISSES:
        pause()
        try:
            found = results.page(damaged, number - 1, 1)
            if not found:
                return
            periods = results.periods_of(damaged, found[0].number)
        except FAILURES:
            number, misses = number + 1, misses + 1
            continue
        number, misses = found[0].number + 1, 0
        with database.transaction(db):
            _keep_if_newer(db, found[0], periods)


def _keep_if_newer(db: Connection, result: Result, periods: list[str]) -> None:
    old = results.find(db, result.match.id)
    if result.revision > (old.revision if old else results.retired_at(db, result.match.id) or 0):
        results.put(db, result, periods)
        if not old and "trial" not in result.match.marks:
            state.add_faces(db, Counter(result.match.faces))


def last_known_rows(folder: Path, damaged: bool) -> state.Rows:
    """The box's state, for a start at which its store can't be opened to write.

    A match is never taken from a damaged store, as it may be out of date.
    """
    rows: state.Rows = {}
    changes = 0
    for backup in files.backups(folder):
        with suppress(*FAILURES), database.reading(backup) as db:
            rows, changes = _sound_rows(db), state.counters(db)["changes"]
            break
    with suppress(*FAILURES), database.reading(folder / files.DATABASE) as db:
        if not damaged:
            return _sound_rows(db)
        if not _is_behind(db, changes):
            return {**_sound_rows(db), **state.NO_MATCHES}
    return rows


def _sound_rows(db: Connection) -> state.Rows:
    rows = state.read_rows(db)
    state.decode(rows)
    return rows
