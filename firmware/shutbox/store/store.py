"""The store as the box uses it."""

import math
import os
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, TypeVar

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.rules import Rules, name_key
from shutbox.rules.records import MOST_PLAYERS_ON_ROSTER, Summary
from shutbox.store.clock import SYSTEM_CLOCK, Moment, WallClock
from shutbox.store.errors import fault_of
from shutbox.store.reader import Records
from shutbox.store.records import changes, results, state
from shutbox.store.records.changes import Batch, Change
from shutbox.store.records.shares import Costs
from shutbox.store.records.state import Saved
from shutbox.store.recovery import database, files
from shutbox.store.recovery.backlog import erase_later
from shutbox.store.recovery.failover import Failover, Target
from shutbox.translation import _

if TYPE_CHECKING:
    from shutbox.store.recovery.jobs import Jobs

T = TypeVar("T")


class Store:
    """Any thread may call it. A failing disk raises nothing: play goes on, and `faults` says why.

    If it is `threaded`, long work is left to a thread of its own. If not, the call that leads to
    that work also does it. With no folder, everything stays in memory by choice.
    """

    def __init__(
        self, folder: Path | None, clock: WallClock = SYSTEM_CLOCK, *, threaded: bool = False
    ) -> None:
        """Raises `UserError` if another daemon holds the folder."""
        self.version = 0  # rises whenever the records change
        self.on_change: Callable[[], None] = lambda: None  # after a job's work, on its thread
        self._clock, self.threaded = clock, threaded
        self._disk = Failover(folder) if folder else None
        self._target = self._disk or Target(memory := database.in_memory())
        if not folder:
            weakref.finalize(self, memory.close)
        self._saved = self.load()
        self.warnings = files.volatile(folder) if folder else ()  # faults that no retry mends
        self._started_jobs: Jobs | None = None
        self.records = Records(self._read, self._moment, folder)
        self.switch_on()
        if self.has_jobs and not threaded:
            self._jobs.run(back_up=False)

    @property
    def _jobs(self) -> "Jobs":
        from shutbox.store.recovery.jobs import Jobs  # the first picture needs none

        assert self._disk
        with self._target.lock:
            self._started_jobs = self._started_jobs or Jobs(self._disk, self._clock, self._job_told)
        return self._started_jobs

    @property
    def has_jobs(self) -> bool:
        """Whether a job is waiting that `maintain` must start, such as a repair."""
        disk = self._disk
        return bool(disk and (disk.backlog or os.access(disk.folder / files.TO_ERASE, os.F_OK)))

    @property
    def alive(self) -> bool:
        jobs = self._started_jobs
        return not (jobs and jobs.thread) or jobs.thread.is_alive()

    @property
    def faults(self) -> tuple[Fault, ...]:
        disk, jobs = self._disk, self._started_jobs
        faults = dict(jobs.faults) if jobs else {}
        if disk and (outage := disk.error):
            faults = {"outage": fault_of(outage, disk.folder)} | faults
            faults.pop("no-backup", None)
        return (*faults.values(), *self.warnings)

    def switch_on(self) -> None:
        """Begins a new "since switch-on" period, as making a store does."""
        self._switch_on = os.urandom(4).hex()
        self._announce()

    def load(self) -> Saved:
        return state.decode(self._target.rows)

    def save(self, saved: Saved) -> bool:
        """One transaction, with the result if a match is over. True once it is on the disk."""
        moment = self._moment()
        with self._target.lock:
            before = self._saved

            def plan(on_disk: bool) -> Batch:
                self._saved = changes.admitted(before, saved, on_disk)
                batch = changes.of_save(before, self._saved, self._target.rows, moment)
                self.version += bool(batch.changes)
                return batch

            was_in_use, on_disk = self._target.db, self._target.write(plan)
        self._follow_up(was_in_use)
        return on_disk

    def summary(self, rules: Rules) -> Summary:
        backlog, summary = self._target.backlog, self.records.summary(rules)
        return summary.without(backlog.removed_names) if backlog else summary

    def maintain(self, wait: float = 0) -> bool:
        """Starts whatever is due: another try of a failed disk, a repair, a backup.

        If threaded, it waits so many seconds at most for the end of that.
        True if the database has come back into use since the last call.
        """
        if not self._disk:
            return False
        jobs = self._jobs
        jobs.run_on_thread(wait) if self.threaded else jobs.run()
        resumed, jobs.resumed = jobs.resumed, False
        return resumed

    def rate(self, match_id: str, costs: Costs) -> None:
        """Notes the points that each seat's choices cost. An unknown match is ignored."""
        finite = [cost if cost is not None and math.isfinite(cost) else None for cost in costs]
        self._change(("rate", match_id, finite))

    def add_player(self, name: str) -> None:
        """One who is on the roster already keeps their spelling."""
        known = self.records.spellings([name_key(name)])
        if not known and self.records.roster_size() >= MOST_PLAYERS_ON_ROSTER:
            full = _(
                "the roster is full, at {most} players; remove or merge some first",
                most=MOST_PLAYERS_ON_ROSTER,
            )
            raise UserError(full)
        if name:
            self._change(("add", name))

    def rename_player(self, name: str, to: str) -> None:
        """If `to` is another player, the two are merged. Where they met, `to` keeps their seat."""
        if name:
            self._change(("rename", name, to), long=True)

    def remove_name(self, name: str) -> None:
        """Their matches stay, unsigned. A job then erases the name from every file."""
        self.rename_player(name, "")

    def erase_from_backups(self, names: Iterable[str]) -> None:
        """For names that have left the records by another way. The next `maintain` does it."""
        if self._disk and (names := list(names)):
            with self._disk.lock, suppress(OSError):  # a failing disk has a fault of its own
                erase_later(self._disk.folder, names)

    def remove_result(self, match_id: str) -> None:
        if results.is_text(match_id):
            self._change(("remove", match_id))
            if self._disk:
                self._jobs.backup_is_stale = True

    def clear_records(self) -> None:
        """Removes every result, player and count of faces. The match in play and the notes stay."""
        self._change(("clear",), long=True)

    def restore_incoming(self) -> dict[str, Any]:
        """Takes the records and choices that `stage_restore` left, and returns the changed notes.

        It is long work, and is done on the caller's thread. Saves go on meanwhile.
        """
        if not self._disk:
            raise UserError(_("this box keeps nothing on disk; start it with --data to restore"))
        try:
            return self._jobs.restore()
        finally:
            self._jobs.run(back_up=False)

    def write_to_disk(self, work: Callable[[Connection, Moment], T]) -> T:
        """One short transaction. Raises `UserError` unless it reaches the database."""
        moment, was_in_use = self._moment(), self._target.db
        try:
            with self._target.lock:
                return self._target.write_to_disk(lambda db: work(db, moment))
        finally:
            self._follow_up(was_in_use)

    def delivered(self, receipts: Iterable[tuple[str, int]]) -> None:
        """Takes each match id and revision out of the outbox, unless it has changed since."""
        sound = [(id_, rev) for id_, rev in receipts if results.is_text(id_) and 0 < rev < 2**63]
        query = "UPDATE results SET waiting = 0 WHERE id = ? AND revision = ? AND waiting"
        with suppress(UserError):  # they are then sent again, which does no harm
            self.write_to_disk(lambda db, _: db.executemany(query, sound))

    def close(self) -> None:
        """Frees the folder. A store in memory has nothing to free, and stays usable."""
        if self._started_jobs:
            self._started_jobs.stop()
        if self._disk:
            with self._disk.lock:
                self._disk.close()

    def _moment(self) -> Moment:
        return Moment.of(self._clock, self._switch_on)

    def _read(self, query: Callable[[Connection], T]) -> T:
        was_in_use = self._target.db
        try:
            with self._target.lock:
                answer = self._target.read(query)
        finally:
            mended = self._follow_up(was_in_use) and self._target.db
        if not mended:
            return answer
        with self._target.lock:
            return self._target.read(query)

    def _change(self, change: Change, long: bool = False) -> None:
        """A long change goes by way of the backlog, so that a job makes it."""
        with self._target.lock:
            was_in_use = self._target.db
            if long and self._disk:
                self._disk.suspend()
            self._target.write(lambda _: Batch([change]))
            self.version += 1
        self._follow_up(was_in_use)

    def _follow_up(self, was_in_use: Connection | None) -> bool:
        """If the database has just been suspended, starts the job that brings it back."""
        if not was_in_use or self._target.db or self._target.error:
            return False
        self._jobs.run_on_thread() if self.threaded else self._jobs.run(back_up=False)
        return True

    def _job_told(self, records_changed: bool) -> None:
        if records_changed:
            self.version += 1
            self._announce()
        self.on_change()

    def _announce(self) -> None:
        """Tells readers in other processes which period is "since switch-on"."""
        if (disk := self._disk) and disk.db:
            with suppress(OSError), files.drafting(disk.folder / "switch-on.draft") as draft:
                draft.write_text(self._switch_on)
                draft.replace(disk.folder / files.SWITCH_ON)
