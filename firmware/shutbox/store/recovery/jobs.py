"""The long work on a store. It holds the store's lock only for moments, so no save waits for it."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from shutbox import durable
from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.store.clock import WallClock
from shutbox.store.errors import (
    FAILURES,
    InUse,
    LostWrites,
    NewerFormat,
    OlderFormat,
    Vanished,
    is_damage,
    nothing_restored,
    reason,
)
from shutbox.store.records import state
from shutbox.store.records.changes import Batch
from shutbox.store.records.state import Saved
from shutbox.store.recovery import backups, copying, database, files, repair, restoring
from shutbox.store.recovery.backlog import names_to_erase, removes
from shutbox.store.recovery.catching_up import catch_up
from shutbox.store.recovery.failover import Failover
from shutbox.translation import _

MOST_REPAIRS = 3  # in one switch-on; each leaves a copy of the store on the card
NICENESS = 10  # on a single core, a flip must not take turns with a backup
_REST_AFTER_FAILING = 20  # times as long as a slow attempt took
_STOP_WITHIN = 5.0

log = logging.getLogger(__name__)


class Stopped(Exception):
    """The job must give way, or the store is closing. It starts again later."""


class Jobs:
    def __init__(self, disk: Failover, clock: WallClock, tell: Callable[[bool], None]) -> None:
        """`tell` is called when the faults may have changed, with True if the records have."""
        self._disk, self._folder, self._clock, self._tell = disk, disk.folder, clock, tell
        self.faults: dict[str, Fault] = {}  # by job
        self.resumed = False  # set whenever the database comes back into use
        self._one_at_a_time = threading.Lock()
        self._asked: SimpleQueue[threading.Event | None] = SimpleQueue()
        self.thread: threading.Thread | None = None
        self.backup_is_stale = False  # the last one would bring back what was removed or replaced
        self._stopping = False
        self._backed_up_at: float | None = None
        self._rest_until = 0.0
        self._repairs = 0

    def run(self, back_up: bool = True) -> None:
        """Does all that is due, on the caller's thread."""
        with self._one_at_a_time, suppress(Stopped):
            began = time.monotonic()
            self._recover()
            self._discard_superseded()
            if began >= self._rest_until:
                self._attempt("name-not-erased", self._erase)
                if back_up:
                    self._attempt("no-backup", self._back_up)
            took = time.monotonic() - began
            if took > 1 and (self._disk.error or self.faults.keys() - {"repair"}):
                self._rest_until = time.monotonic() + _REST_AFTER_FAILING * took
            self._tell(False)

    def run_on_thread(self, wait: float = 0) -> None:
        with self._disk.lock:
            if self.thread is None:
                thread = threading.Thread(target=self._serve, name="store jobs", daemon=True)
                thread.start()
                self.thread = thread  # only now, or it might be taken for one that has died
        if wait or self._asked.empty():
            self._asked.put(done := threading.Event())
            done.wait(wait)

    def _serve(self) -> None:
        if sys.platform == "linux":  # where a thread has a priority of its own
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
        while done := self._asked.get():
            self.run()
            done.set()

    def stop(self) -> None:
        self._stopping = True
        self._asked.put(None)
        if self._one_at_a_time.acquire(timeout=_STOP_WITHIN):
            self._one_at_a_time.release()

    def _pause(self) -> None:
        with self._disk.lock:  # a save that is being written has the card to itself
            if self._stopping:
                raise Stopped

    def _give_way(self) -> None:
        """The pause of a job that can start again later, once the database is back in use."""
        self._pause()
        if not self._disk.db:
            raise Stopped

    def _attempt(self, fault: str, job: Callable[[], None]) -> None:
        disk = self._disk
        try:
            if disk.db:
                job()
                self.faults.pop(fault, None)
        except FAILURES as error:
            with disk.lock:
                if disk.is_unchecked(error):
                    disk.suspend(error)
                else:
                    place = str(self._folder)
                    self.faults[fault] = Fault.of(fault, place=place, reason=reason(error))
        self._recover()

    def _recover(self) -> None:
        disk = self._disk
        while disk.backlog and not (disk.suspicion and time.monotonic() < self._rest_until):
            try:
                with disk.lock:
                    self._pause()
                    disk.hold()
                if disk.suspicion:
                    self._check(disk.suspicion)
                written = catch_up(disk, self._pause, lambda: self._tell(True))
                self.backup_is_stale |= any(map(removes, written.batch.changes))
                self.resumed = True
                self._tell(True)
            except FAILURES as error:
                with disk.lock:
                    disk.suspend(error)
                    if disk.error:
                        return

    def _check(self, suspicion: BaseException) -> None:
        """Upgrades the database, repairs it, or finds that nothing is wrong with it."""
        disk = self._disk
        if disk.orphan:
            with files.drafting(self._folder / "spare") as spare:
                with closing(database.connect(database.uri(spare))) as copy:
                    disk.orphan.backup(copy)
                backups.take(self._folder, self._pause, spare)
            disk.orphan.close()
            disk.orphan = None
        try:
            if isinstance(suspicion, LostWrites | Vanished):
                raise suspicion
            if isinstance(suspicion, OlderFormat):
                self._rewrite()
            else:
                copying.check(disk.path, self._pause)
                log.warning("the store is sound, in spite of this error: %s", suspicion)
        except FAILURES as error:
            if not is_damage(error) or self._repairs >= MOST_REPAIRS:
                raise
            with files.drafting(self._folder / "draft") as draft:
                fault = repair.repair(self._folder, draft, self._pause)
                self._install(draft, files.DAMAGED)
            self.faults["repair"] = fault
            self._repairs += 1
            disk.checked.clear()
        disk.suspicion = None

    def _rewrite(self) -> None:
        with files.drafting(self._folder / "draft") as draft:
            files.need_room_to_copy(self._disk.path, self._folder)
            with self._disk.lock:
                self._disk.suspend()
            copying.copy(self._disk.path, draft, self._pause, whole=True)
            self._install(draft, files.SUPERSEDED)
        self._discard_superseded()

    def _discard_superseded(self) -> None:
        for old in files.numbered(self._folder, files.SUPERSEDED):
            files.discard(old)

    def _install(self, draft: Path, aside_as: str) -> None:
        durable.sync(draft)
        with self._disk.lock:
            self._pause()
            assert self._disk.backlog
            with database.open_draft(draft) as db, database.transaction(db):
                state.write_rows(db, self._disk.backlog.batch.rows)
            files.install(draft, aside_as)

    def _erase(self) -> None:
        if names := names_to_erase(self._folder):
            backups.erase(self._folder, names, self._give_way)
            self._rewrite()
            with self._disk.lock:
                if names_to_erase(self._folder) == names:
                    files.delete(self._folder / files.TO_ERASE)

    def _back_up(self) -> None:
        disk, now = self._disk, self._clock.now()
        with disk.lock:
            db, counts = disk.db, disk.read(state.counters)
        since = None if self._backed_up_at is None else now - self._backed_up_at
        stale, self.backup_is_stale = self.backup_is_stale, False
        try:
            if stale or backups.is_due(self._folder, counts, since):
                backups.take(self._folder, self._give_way, disk.path)
                self._backed_up_at, stale = now, False
        except FAILURES:
            with disk.lock:
                if db and disk.db is not db:  # it was closed for a rename, and its log has gone
                    raise Stopped from None
            raise
        finally:
            self.backup_is_stale |= stale

    def restore(self) -> dict[str, Any]:
        """Returns the notes that it has changed."""
        incoming = self._folder / files.INCOMING
        try:
            if files.size_of(incoming) is None:
                raise UserError(_("nothing was restored: no file was sent; choose a backup"))
            with self._one_at_a_time, files.drafting(self._folder / "draft") as draft:
                if isinstance(self._disk.error, NewerFormat | InUse):
                    raise self._disk.error
                with self._disk.lock:  # so that a match that ends meanwhile joins the new records
                    self._disk.suspend()
                copying.copy(incoming, draft, self._pause)
                return self._restore_from(draft)
        except FAILURES as error:
            raise nothing_restored(error, self._folder) from error
        finally:
            files.discard(incoming)

    def _restore_from(self, draft: Path) -> dict[str, Any]:
        disk = self._disk
        with database.open_draft(draft) as db:
            theirs = state.decode(state.read_rows(db)).notes
            db.execute("DELETE FROM state")
            repair.carry_over(self._folder, db, self._pause)
        durable.sync(draft)
        with disk.lock:
            assert disk.backlog
            before, notes = disk.backlog, restoring.choices(theirs, state.decode(disk.rows).notes)
            chosen = {key: row for key, row in state.encode(Saved(notes=notes)).items() if row}
            rows = {**disk.rows, **chosen}
            # Removals that still wait were meant for the records that now go.
            disk.backlog = before.keeping(lambda each: not removes(each)).then(Batch(rows=rows))
            try:
                self._install(draft, files.REPLACED)
            except FAILURES:
                disk.backlog = before
                raise
            disk.rows, disk.error, disk.suspicion = rows, None, None
            disk.checked.clear()
            disk.write(lambda _: Batch())  # brings the backlog's file up to date
        self.faults.pop("repair", None)
        self.backup_is_stale = True
        return notes
