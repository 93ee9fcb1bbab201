"""The checked copy that every backup, upgrade, repair and restore is made from.

It is built row by row, so nothing that was deleted comes along in a free page.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from shutbox import durable
from shutbox.errors import UserError
from shutbox.store.errors import Damaged, UpgradeFailed, is_sql_error, reason
from shutbox.store.records import schema, state
from shutbox.store.recovery import database, files
from shutbox.translation import _

# Called often in long work. It waits while a save is being written, and raises to stop the work.
Pause = Callable[[], None]

# The box's notes that hold no name. The others belong with the match in play.
_LASTING_NOTES = ("house", "table", "ignored", "counts", "wrong_codes")
LARGEST_TO_UPGRADE_FOR_A_READ = 8_000_000  # bytes; each read of a page would make its own copy
_STEPS_BETWEEN_PAUSES = 20_000
_SYNC_EVERY = 0.25  # seconds; one sync of a whole large copy would hold up a save behind it


def no_pause() -> None:
    pass


def copy(source: Path, draft: Path, pause: Pause = no_pause, *, whole: bool = False) -> int:
    """Fills an empty file in today's format, and returns its count of matches.

    Unless it is to be `whole`, the match in play and the notes about it are left out.
    """
    with database.untouched(source) as target, database.open_draft(draft) as db:
        schema.create(db)
        db.execute("PRAGMA secure_delete = ON")
        db.execute("ATTACH ? AS old", (target,))
        with database.transaction(db, "DEFERRED"), pausing(db, draft, pause):
            _fill(db)
            if not whole:
                lasting = [state.NOTE + name for name in _LASTING_NOTES]
                db.execute("DELETE FROM state")
                db.executemany(
                    "INSERT INTO state SELECT * FROM old.state WHERE key = ?", zip(lasting)
                )
            return state.counters(db)["matches"]


def _fill(db: Connection) -> None:
    current = schema.version_of(db, "old") == schema.FORMAT
    with _sql_errors_are(Damaged):
        _check_file(db, "old", current)
    with _sql_errors_are(Damaged if current else UpgradeFailed):
        schema.fill(db)
    with _sql_errors_are(Damaged):
        schema.check_values(db)


@contextmanager
def upgraded(path: Path) -> Iterator[Connection]:
    """A private copy in today's format, for a reader that may not change the store."""
    if path.stat().st_size > LARGEST_TO_UPGRADE_FOR_A_READ:
        raise UserError(_("the game has yet to upgrade the records; try again in a few minutes"))
    with TemporaryDirectory() as folder, files.drafting(Path(folder, "draft")) as draft:
        copy(path, draft, whole=True)
        with database.reading(draft) as db:
            yield db


def check(path: Path, pause: Pause = no_pause) -> None:
    """Reads a whole store, and raises if it is not sound."""
    with database.reading(path) as db, _sql_errors_are(Damaged), pausing(db, None, pause):
        current = schema.version_of(db) == schema.FORMAT
        _check_file(db, "main", current)
        if current:
            schema.check_values(db)


def _check_file(db: Connection, name: str, current: bool) -> None:
    if db.execute(f"PRAGMA {name}.integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged("it fails SQLite's integrity check")
    if current:
        with closing(database.in_memory()) as model:
            if not _layout(model, "main") <= _layout(db, name):
                raise Damaged("its tables are not as they should be")
    # Before an upgrade reads them, or damage to one would pass for a failed upgrade.
    schema.check_results(db, name)


def _layout(db: Connection, name: str) -> set[tuple[str, str]]:
    return set(
        db.execute(
            f"SELECT item.name, field.name FROM {name}.sqlite_master item"
            f" LEFT JOIN pragma_table_info(item.name, '{name}') field"
        )
    )


@contextmanager
def _sql_errors_are(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if is_sql_error(error):
            raise kind(reason(error)) from error
        raise


@contextmanager
def pausing(db: Connection, draft: Path | None, pause: Pause) -> Iterator[None]:
    """Calls `pause` from inside long statements, and syncs the draft as it grows."""
    sync_at = time.monotonic() + _SYNC_EVERY
    raised: list[BaseException] = []

    def between_steps() -> bool:
        nonlocal sync_at
        try:
            pause()
            if draft and time.monotonic() > sync_at:
                durable.sync(draft)
                sync_at = time.monotonic() + _SYNC_EVERY
        except BaseException as error:  # SQLite would swallow it
            raised.append(error)
        return bool(raised)

    db.set_progress_handler(between_steps, _STEPS_BETWEEN_PAUSES)
    try:
        yield
    finally:
        db.set_progress_handler(None, 0)
        if raised:
            raise raised[0]
