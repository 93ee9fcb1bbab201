"""The switches, debounced. Levels are trusted over edges, as edges get lost."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from shutbox.box.debounce import Count, Debouncer, Reading
from shutbox.daemon.parts import Parts
from shutbox.drivers.switches import Switches
from shutbox.settings import Settings

# Seconds between readings of every level: with the screen lit, and with it dark.
_REREAD = (0.5, 5.0)
_POLL = (0.004, 0.025)


class Edge(NamedTuple):
    switch: int
    down: bool
    at: float
    source: Any  # edges from pins since reassigned are dropped


class Inputs:
    def __init__(
        self,
        parts: Parts,
        settings: Settings,
        counts: Mapping[int, Count],
        post: Callable[[Edge], None],
        on_edge: Callable[[int, bool, float], None],
    ) -> None:
        def stamp(switch: int, down: bool, at: float | None) -> None:
            post(Edge(switch, down, parts.clock() if at is None else at, self))

        self.dark = False
        self._on_edge = on_edge
        self._periods = _POLL if parts.polled else _REREAD
        self._switches = Switches(parts.pin_factory, settings.pins, None if parts.polled else stamp)
        self._levels = self._switches.read()
        self._read_at = parts.clock()
        times = settings.debounce
        self._debouncer = Debouncer(self._levels, times.seen, times.settled, counts)
        self.reading: Reading = self._debouncer.reading()

    def edge(self, switch: int, down: bool, at: float) -> None:
        if switch not in self._debouncer.muted:
            self._levels[switch] = down
            self._on_edge(switch, down, at)
            self._debouncer.edge(switch, down, at)
            self._follow()

    def collect(self) -> None:
        """Call it before any timer runs, or after a stall a finished tap would look like a hold."""
        self._switches.collect()

    def is_down(self, switch: int) -> bool:
        return self._switches.read((switch,))[switch]

    def reread(self, now: float) -> None:
        """Call it only when no edge is waiting, since a level is newer than any of them."""
        if now >= self._reread_due():
            self._read_at, wanted = now, None
        elif (due := self._debouncer.next_deadline()) is not None and now >= due:
            wanted = self.reading.moving | self.reading.chattering
        else:
            return
        for switch, down in self._switches.read(wanted).items():
            if down != self._levels[switch]:
                self.edge(switch, down, now)

    def advance(self, now: float) -> None:
        due = self._debouncer.next_deadline()
        if due is not None and now >= due:
            self._debouncer.advance(now)
            self._follow()

    def debounce_deadline(self) -> float | None:
        return self._debouncer.next_deadline()

    def next_deadline(self) -> float:
        due = self._debouncer.next_deadline()
        return self._reread_due() if due is None else min(due, self._reread_due())

    def close(self) -> None:
        self._switches.close()

    def _reread_due(self) -> float:
        return self._read_at + self._periods[self.dark]

    def _follow(self) -> None:
        self._switches.mute(self._debouncer.muted)
        # Most edges are bounce, which must not cost a step of the game and a new screen each.
        reading = self._debouncer.reading()
        if reading != self.reading or reading.counts is not self.reading.counts:
            self.reading = reading
