"""Where reads and writes go: to the database while it can take them, or else to the backlog.

The database is suspended when it fails, and while a long job has it. In the second case the disk
still works, so the backlog is kept in a file and a save is as safe as ever.
"""

import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from shutbox import durable
from shutbox.errors import UserError
from shutbox.store.errors import (
    FAILURES,
    Damaged,
    InUse,
    OlderFormat,
    Vanished,
    explain,
    is_damage,
    needs_check,
)
from shutbox.store.records import schema, state
from shutbox.store.records.changes import Batch
from shutbox.store.recovery import database, files
from shutbox.store.recovery.backlog import Backlog
from shutbox.translation import _

T = TypeVar("T")


class Target:
    """A database that never fails, as in a store with no folder. Hold `lock` to use it."""

    def __init__(self, db: Connection | None) -> None:
        self.lock = threading.RLock()
        self.rows: state.Rows = {}  # the box's state, as it was last saved
        self.db = db  # there is either this or a backlog
        self.backlog: Backlog | None = None
        self.error: BaseException | None = None  # why nothing reaches the disk

    def write(self, plan: Callable[[bool], Batch]) -> bool:
        """True once it is on the disk. `plan` is told whether it will be."""
        batch = plan(True)
        self.transact(batch.write)
        self.rows = {**self.rows, **batch.rows}
        return True

    def transact(self, work: Callable[[Connection], T], kind: str = "IMMEDIATE") -> T:
        assert self.db
        with database.transaction(self.db, kind):
            return work(self.db)

    def read(self, query: Callable[[Connection], T]) -> T:
        return self.transact(query)

    def write_to_disk(self, work: Callable[[Connection], T]) -> T:
        """For work that can't wait in the backlog."""
        return self.transact(work)


class Failover(Target):
    """Nothing that is done under its lock grows with the records."""

    def __init__(self, folder: Path) -> None:
        super().__init__(None)
        self.folder, self.path = folder, folder / files.DATABASE
        self.suspicion: BaseException | None = None  # why the file must be checked or upgraded
        self.checked: set[str] = set()  # errors that led to a check; the same one needs no other
        self.orphan: Connection | None = None  # the last way to reach a file that was deleted
        self.catching_up = False
        self._handle: int | None = None
        self._held_inode = self._size = 0
        self._inodes = (0, 0)
        self._start()

    def _start(self) -> None:
        try:
            self.db = self.open()
            rows = state.read_rows(self.db)
            state.decode(rows)
            self.rows = rows
        except InUse as error:
            raise UserError(explain(error, self.folder)) from None
        except FAILURES as error:
            from shutbox.store.recovery.repair import last_known_rows

            self.rows = last_known_rows(self.folder, is_damage(error))
            # Unless they are to replace damaged ones, these notes are only a guess.
            matches = {key: self.rows.get(key) for key in state.NO_MATCHES}
            self.backlog = None if needs_check(error) else Backlog.new(Batch(rows=matches))
            self.suspend(error)
        if waiting := Backlog.read(self.folder):
            rows = {**self.rows, **waiting.batch.rows}
            with suppress(Damaged):
                state.decode(rows)
                self.rows, self.backlog = rows, waiting
                self.suspend()

    def hold(self) -> None:
        """Makes the folder if need be, and keeps other daemons out of it."""
        files.make_folder(self.folder)
        inode = self.folder.stat().st_ino
        if self._handle is None or inode != self._held_inode:
            self._release()
            self._handle, self._held_inode = files.lock(self.folder), inode

    def open(self) -> Connection:
        self.hold()
        files.finish_installing(self.folder)
        if files.is_unused(self.folder):
            with files.drafting(self.folder / "draft") as draft:
                with database.open_draft(draft) as db:
                    schema.create(db)
                files.discard(self.path)
                durable.publish(draft, self.path)
        db = database.open_to_write(self.path)
        self._inodes, self._size = self._identity(), 0
        return db

    def suspend(self, error: BaseException | None = None) -> None:
        """Takes the database out of use, for a long job or after an error."""
        db, self.db = self.db, None
        if db and isinstance(error, Vanished):
            self.orphan = db
        elif db:
            with suppress(*FAILURES):
                db.close()
        self.backlog = self.backlog or Backlog.new(Batch(rows={**state.NO_MATCHES, **self.rows}))
        if error and self.is_unchecked(error):
            self.checked.add(str(error))
            self.error, self.suspicion = None, error
        elif error:
            self.error = error

    def is_unchecked(self, error: BaseException) -> bool:
        doubtful = needs_check(error) or isinstance(error, OlderFormat)
        return doubtful and str(error) not in self.checked

    def write(self, plan: Callable[[bool], Batch]) -> bool:
        if not (self.db or self.backlog):
            raise ValueError("the store is closed")
        batch = plan(True)
        try:
            if self.db:
                self.transact(batch.write)
        except FAILURES as error:
            self.suspend(error)
        if self.backlog and not self.error:
            try:
                self.hold()
                longer = self.backlog.then(batch)
                longer.write(self.folder)
                self.backlog = longer
            except FAILURES as error:
                self.suspend(error)
        if self.backlog and self.error:
            batch = plan(False)
            self.backlog = self.backlog.then(batch)
            if batch.changes and not self.catching_up:
                self.backlog = self.backlog.trimmed()
        self.rows = {**self.rows, **batch.rows}
        return not self.error

    def write_to_disk(self, work: Callable[[Connection], T]) -> T:
        try:
            if self.db:
                return self.transact(work)
        except FAILURES as error:
            self.suspend(error)
        busy = _("the records are busy with a long job; try again in a minute")
        raise UserError(explain(self.error, self.folder) if self.error else busy)

    def transact(self, work: Callable[[Connection], T], kind: str = "IMMEDIATE") -> T:
        # SQLite would go on writing to a deleted file, and reading a cut one from its cache.
        if self._identity() != self._inodes:
            raise Vanished("the file is missing")
        self._size, before = self.path.stat().st_size, self._size
        if self._size < before:
            raise Damaged("the file was cut short")
        return super().transact(work, kind)

    def read(self, query: Callable[[Connection], T]) -> T:
        """While the database is suspended, from the first file that answers, or else from none."""
        try:
            if self.db:
                return self.transact(query, "DEFERRED")
        except FAILURES as error:
            if self.is_unchecked(error) or not needs_check(error):
                self.suspend(error)
        cleared = self.backlog and self.backlog.clears
        for path in () if cleared else (self.path, *files.backups(self.folder)):
            with suppress(*FAILURES), database.reading(path) as db:
                if schema.version_of(db) == schema.FORMAT:
                    return query(db)
        with closing(database.in_memory()) as db:
            return query(db)

    def close(self) -> None:
        for db in (self.db, self.orphan):
            if db:
                db.close()
        self.db = self.orphan = self.backlog = None
        self._release()

    def _release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def _identity(self) -> tuple[int, int]:
        try:
            return self.path.stat().st_ino, files.beside(self.path, "-wal").stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return 0, 0
