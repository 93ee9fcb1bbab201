"""A night in a league. The log is in the league's records, and calls go out with the receipts."""

import time
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from shutbox.evening.host import Evening, Offer, T, TableState
from shutbox.store import Store
from shutbox.store.records import nights, state
from shutbox.venue.link import Link
from shutbox.venue.messages import Receipt, topic
from shutbox.venue.status import Status
from shutbox.venue.table_registry import TableRegistry


class LeagueEvening(Evening):
    def __init__(
        self, store: Store, registry: TableRegistry, link: Link, season_start: datetime | None
    ) -> None:
        super().__init__(season_start.timestamp() if season_start else None)
        self._store = store
        self._registry = registry
        self._link = link

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._store.write_to_disk(lambda db, _: query(db))

    def records_version(self) -> object:
        return self.read(state.counters)["changes"]

    def append(self, night: int, entries: Sequence[Sequence[Any]]) -> None:
        self._store.write_to_disk(lambda db, now: nights.append(db, night, entries, now.time))

    def tables(self) -> Mapping[str, TableState]:
        now = time.monotonic()
        return {
            name: _table_state(status, self._registry.is_shared(name, now))
            for name, status in self._registry.tables(now).items()
        }

    def offer(self, table: str, offer: Offer | None) -> None:
        # With two boxes under one name, both would show it.
        if not (offer and self._registry.is_shared(table, time.monotonic())):
            self._link.send(topic(table, "receipts"), Receipt(offer=offer or {}).encode())


def _table_state(status: Status, shared: bool) -> TableState:
    if status.state in ("offline", "stopped"):
        return TableState("off")
    calls = status.wired, status.offered, status.call
    if shared or status.out_of_order:
        return TableState("unfit", *calls)
    return TableState("busy" if status.call or status.state == "playing" else "free", *calls)
