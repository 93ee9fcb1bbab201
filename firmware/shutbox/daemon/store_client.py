"""The loop's requests to the store. They run on the store's thread, and answer with events."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress

from shutbox.box import events
from shutbox.box.debounce import Count
from shutbox.box.effects import Save
from shutbox.box.saving import GIVE_UP_AFTER
from shutbox.daemon import saved_state_codec
from shutbox.daemon.parts import Parts
from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.rules import Rules
from shutbox.store import Saved, Store

RETRY_EVERY = 5.0
STALLED = Fault.of("card-stalled")


class StoreClient:
    def __init__(self, parts: Parts, post: Callable[[events.Event], None]) -> None:
        self._parts = parts
        self._store = parts.store
        self._post = post
        self._faults = self._store.faults
        self._rules: Rules | None = None
        self._sent_at: deque[float] = deque()  # for each request that is not yet done
        # A repair or an upgrade starts at the loop's first turn, behind the first picture.
        self._jobs_wait = self._store.threaded and self._store.has_jobs
        self._retried_at = parts.clock()
        self.records_version = self._store.version  # as of the last reading
        if self._store.threaded:
            self._store.on_change = self.catch_up

    def save(self, order: Save, counts: Mapping[int, Count]) -> None:
        kept = order.saved

        def save() -> None:
            noted = saved_state_codec.of_kept(kept, counts, self._parts.wall_clock())
            on_disk = self._store.save(Saved(kept.match, kept.left, noted))
            self._post(events.Saved(order.serial, on_disk))
            if kept.match.over:
                self._store.maintain()

        now = self._parts.clock()
        if now >= min(self._sent_at.copy(), default=now) + GIVE_UP_AFTER:
            # The save still queues, so the result is kept if the card comes round.
            self._faults = (STALLED,)
            self._post(events.Faulted("store", self._faults))
            self._post(events.Saved(order.serial, on_disk=False))
        self._send(save)

    def read_records(self, rules: Rules) -> None:
        self._rules = rules
        self._send(self._read_records)

    def change_records(self, change: Callable[[Store], None]) -> None:
        def make() -> None:
            with suppress(UserError):  # the box has asked first, so it has nobody to tell
                change(self._store)
            self._store.maintain()

        self._send(make)

    def catch_up(self) -> None:
        """From any thread. Tells the box of whatever has changed in the records or the faults."""
        self._send(lambda: None)

    def advance(self, now: float) -> None:
        if self._jobs_wait:
            self._jobs_wait = False
            self._send(self._store.maintain)
        if (due := self.next_deadline()) is not None and now >= due:
            self._retried_at = now
            if not self._sent_at:
                self._send(self._store.maintain)

    def next_deadline(self) -> float | None:
        mendable = self._faults != self._store.warnings
        return self._retried_at + RETRY_EVERY if mendable else None

    def _read_records(self) -> None:
        if self._rules:
            version, summary = self._store.version, self._store.summary(self._rules)
            self.records_version = version
            self._post(events.RecordsRead(summary))

    def _send(self, request: Callable[[], object]) -> None:
        def job() -> None:
            request()
            if self._store.version != self.records_version:
                self._read_records()
            self._sent_at.popleft()
            if self._store.faults != self._faults:
                self._faults = self._store.faults
                self._post(events.Faulted("store", self._faults))

        self._sent_at.append(self._parts.clock())
        self._parts.on_store_thread(job)
