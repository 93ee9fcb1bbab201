"""A night on one box. The log is in the box's records, and all goes through its control socket."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from shutbox.evening.host import Evening, Offer, T, TableState
from shutbox.evening.offers import Offers
from shutbox.protocol import client
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import Rules, playable
from shutbox.store import Records
from shutbox.store.clock import season_start as morning_of


class BoxEvening(Evening):
    def __init__(self, folder: Path, season_start: str = "") -> None:
        start = morning_of(season_start)
        super().__init__(start.timestamp() if start else None)
        self._folder = folder
        self._offers = Offers(folder)
        self._snapshot: Snapshot | None = None
        self._viewed_at: object = None

    def show(self, snapshot: Snapshot | None) -> None:
        """The box as it is now. None while it is away."""
        self._snapshot = snapshot

    def view(self) -> dict[str, Any]:
        if self._viewed_at != (version := self.records_version()):
            self._viewed_at = version
            self._follow()  # a restore may have brought nights to a box that had none
        return super().view()

    def read(self, query: Callable[[Connection], T]) -> T:
        return Records.open(self._folder).read(query)

    def records_version(self) -> object:
        return snapshot.records_version if (snapshot := self._snapshot) else ""

    def append(self, night: int, entries: Sequence[Sequence[Any]]) -> None:
        wait = client.FROZEN_AFTER
        client.request(self._folder, "log_night", timeout=wait, night=night, entries=entries)

    def tables(self) -> Mapping[str, TableState]:
        """The one table has no name, as in the box's results."""
        if (snapshot := self._snapshot) is None:
            return {"": TableState("off")}
        match = snapshot.match
        call = "" if match.over else match.call
        busy = call or (match.under_way and not snapshot.idle)
        state = TableState("busy" if busy else "free", snapshot.wired, snapshot.offered_call, call)
        return {"": state}

    def offer(self, table: str, offer: Offer | None) -> None:
        self._offers.put(offer)

    def games(self) -> Mapping[str, Rules]:
        if (snapshot := self._snapshot) is None:
            return super().games()
        return {name: rules for name, rules in snapshot.presets if playable(rules, snapshot.wired)}
