"""Keeps the edges and faces of the latest match, for a bug report."""

from collections import deque

from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.frozen import replace
from shutbox.rules import Faces

MOST_EDGES = 4000


class Recording:
    """What has happened since a moment at which the box was at rest."""

    def __init__(self, start: State) -> None:
        self.start = start
        self.match = start.match  # as a replay must set it up
        self.edges: deque[tuple[int, bool, float]] = deque(maxlen=MOST_EDGES)
        self.faces: list[int] = []


class ReplayRecorder:
    """A visit to the menu is left out if its flips would spell a name or the operator's code."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.latest = Recording(state)
        self._next: Recording | None = None  # from the last moment of rest between matches
        self._menu_pressed_at = 0.0
        self._paused = False

    def edge(self, switch: int, down: bool, at: float) -> None:
        state, switches = self.state, self.state.input.switches
        if self._paused:
            return
        at_rest = not (state.input.press or state.menu or switches.moving or state.saving.pending)
        if at_rest and not state.match.under_way and not state.saved.begun:
            self._next = Recording(replace(state, now=at))
        if at_rest and switch == BUTTON:
            self._menu_pressed_at = at
        for recording in self._recordings():
            recording.edges.append((switch, down, at))

    def rolled(self, faces: Faces) -> None:
        for recording in self._recordings():
            recording.faces += faces

    def follow(self, state: State) -> None:
        before, self.state = self.state, state
        match = state.match
        rematch = before.match.over and state.saved.begun and not match.log
        if self._next and rematch and match.progress.whose_dice != "box":
            # A replay begins on a fresh match, where the press that asked for one would play.
            flips = (edge for edge in self._next.edges if edge[0] != BUTTON)
            self._next.edges = deque(flips, MOST_EDGES)
        if self._next and match.log and (match.id != before.match.id or not before.match.log):
            self.latest, self._next = self._next, None
            left = before.saved.left
            resumed = left is not None and left.id == match.id
            self.latest.match = match if resumed else match.with_log(())
        if before.menu and not self._paused and (state.operator.private or _named(before, state)):
            self._paused = True
            for recording in self._recordings():
                while recording.edges and recording.edges[-1][2] >= self._menu_pressed_at:
                    recording.edges.pop()
        if self._paused and not state.menu and not state.operator.private:
            self._paused = False
            down = state.input.switches.seen
            for recording in self._recordings():
                recording.edges += ((n, n in down, state.now) for n in range(1, state.wired + 1))

    def _recordings(self) -> tuple[Recording, ...]:
        return (self.latest, self._next) if self._next else (self.latest,)


def _named(before: State, after: State) -> bool:
    old, new = before.latest, after.latest
    if new is old:
        return False
    known = {"", *old.match.names, *(old.line_up or ()), *(old.left.names if old.left else ())}
    return not known.issuperset((*new.match.names, *(new.line_up or ())))
