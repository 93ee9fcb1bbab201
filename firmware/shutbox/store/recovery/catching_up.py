"""Writing the backlog into the database, while saves go on adding to it."""

import logging
from collections.abc import Callable
from sqlite3 import Connection

from shutbox.store.errors import Damaged
from shutbox.store.records import changes, state
from shutbox.store.records.changes import Batch, Change
from shutbox.store.recovery import database, files
from shutbox.store.recovery.backlog import Backlog, erase_later
from shutbox.store.recovery.copying import Pause
from shutbox.store.recovery.failover import Failover

log = logging.getLogger(__name__)


def catch_up(disk: Failover, pause: Pause, on_progress: Callable[[], None]) -> Backlog:
    """Puts the database back in use once none of the backlog is left, and returns all of it."""
    with disk.lock:
        db, done, disk.catching_up = disk.open(), 0, True
    try:
        while True:
            with disk.lock:
                pause()
                backlog = disk.backlog
                assert backlog
                if not (waiting := backlog.batch.changes[done:]):
                    _finish(disk, db, backlog)
                    return backlog
            for change in waiting:
                pause()
                while _make(disk, db, change):
                    on_progress()
                    pause()
            done += len(waiting)
    except BaseException:
        db.close()
        raise
    finally:
        disk.catching_up = False


def _make(disk: Failover, db: Connection, change: Change) -> bool:
    try:
        with database.transaction(db):
            return changes.make(db, change)
    except Damaged as error:
        if disk.is_unchecked(error):
            raise
        # The file was found sound, so this would never succeed, and would hold up all the rest.
        log.error("a change (%s) was left out: %s", change[0], error.__cause__ or error)
        return False


def _finish(disk: Failover, db: Connection, backlog: Backlog) -> None:
    with database.transaction(db):
        counted, batch = state.counters(db)["backlog"], backlog.batch
        Batch((), batch.rows, () if counted == backlog.id else batch.faces).write(db)
        state.add(db, backlog=backlog.id - counted)  # a real write, which tests the disk
    if names := backlog.removed_names:
        erase_later(disk.folder, names)
    files.delete(disk.folder / files.BACKLOG)
    files.discard(disk.folder / f"{files.BACKLOG}.draft")
    disk.db, disk.backlog, disk.error = db, None, None
