"""Edges and levels in, steady readings out. Time is handed in."""

from collections.abc import Mapping

from shutbox.frozen import field, frozen

BUTTON = 0  # every other switch is numbered as its tile

# A switch chatters when its edges keep coming, no further apart than the gap, for so long.
FAST_GAP, FAST_FOR = 0.06, 1.0
SLOW_GAP, SLOW_FOR = 0.3, 10.0  # tiles only: an eager thumb taps the button this fast
FLOOD_EDGES = 2000
MUTED_FOR = 2.0
QUIET_FOR = 1.0
EDGES_TO_MUTE_AGAIN = 4


@frozen
class Count:
    operations: int = 0
    bounces: int = 0


@frozen
class Reading:
    """The switches that are down: `seen` drives the picture, and `settled` the game."""

    seen: frozenset[int] = frozenset()
    settled: frozenset[int] = frozenset()
    moving: frozenset[int] = frozenset()
    chattering: frozenset[int] = frozenset()
    counts: Mapping[int, Count] = field(default_factory=dict, compare=False)


class _Switch:
    def __init__(self, down: bool) -> None:
        self.level = self.seen = self.settled = down
        self.last_edge = float("-inf")
        self.edges = 0  # since it last settled
        self.fast_since = self.slow_since = 0.0
        self.chattering = False
        self.muted_until: float | None = None


class Debouncer:
    def __init__(
        self,
        levels: Mapping[int, bool],
        seen_after: float,
        settled_after: float,
        counts: Mapping[int, Count],
    ) -> None:
        self._switches = {number: _Switch(down) for number, down in levels.items()}
        self._restless: dict[int, _Switch] = {}
        self._seen_after = seen_after
        self._settled_after = settled_after
        self._counts = {number: counts.get(number, Count()) for number in levels}

    def edge(self, number: int, down: bool, at: float) -> None:
        """An edge to the level that the switch already had still counts: its twin was lost."""
        switch = self._switches[number]
        if switch.muted_until is not None:
            return
        at = max(at, switch.last_edge)
        if at - switch.last_edge >= FAST_GAP:
            switch.fast_since = at
        if at - switch.last_edge >= SLOW_GAP or number == BUTTON:
            switch.slow_since = at
        switch.level, switch.last_edge = down, at
        switch.edges += 1
        self._restless[number] = switch
        if (
            at - switch.fast_since >= FAST_FOR
            or at - switch.slow_since >= SLOW_FOR
            or switch.edges >= (EDGES_TO_MUTE_AGAIN if switch.chattering else FLOOD_EDGES)
        ):
            self._count(number, 0, switch.edges)
            switch.chattering, switch.muted_until, switch.edges = True, at + MUTED_FOR, 0
            switch.seen = switch.settled

    def advance(self, now: float) -> None:
        for number, switch in list(self._restless.items()):
            while number in self._restless and now >= (due := self._due(switch)):
                self._take_next_step(number, switch, due)

    def next_deadline(self) -> float | None:
        return min(map(self._due, self._restless.values()), default=None)

    @property
    def muted(self) -> frozenset[int]:
        """Switches whose edges should not be delivered for now: they would only burn the CPU."""
        return frozenset(n for n, s in self._restless.items() if s.muted_until is not None)

    def reading(self) -> Reading:
        switches, restless = self._switches.items(), self._restless.items()
        return Reading(
            seen=frozenset(number for number, switch in switches if switch.seen),
            settled=frozenset(number for number, switch in switches if switch.settled),
            moving=frozenset(number for number, switch in restless if not switch.chattering),
            chattering=frozenset(number for number, switch in restless if switch.chattering),
            counts=self._counts,
        )

    def _due(self, switch: _Switch) -> float:
        if switch.muted_until is not None:
            return switch.muted_until
        if switch.chattering:
            return switch.last_edge + QUIET_FOR
        unseen = switch.seen != switch.level
        return switch.last_edge + (self._seen_after if unseen else self._settled_after)

    def _take_next_step(self, number: int, switch: _Switch, due: float) -> None:
        if switch.muted_until is not None:
            switch.muted_until = None
            switch.last_edge = switch.fast_since = switch.slow_since = due
        elif switch.chattering:
            switch.chattering = False
        elif switch.seen != switch.level:
            switch.seen = switch.level
        else:
            moved = switch.settled != switch.level
            self._count(number, moved and switch.level, switch.edges - moved)
            switch.settled, switch.edges = switch.level, 0
            del self._restless[number]

    def _count(self, number: int, operations: int, bounces: int) -> None:
        old = self._counts[number]
        # A new mapping, as readings already handed out must not change.
        self._counts = {
            **self._counts,
            number: Count(old.operations + operations, old.bounces + bounces),
        }
