"""A flip's picture, drawn before the flip and sent before the game has heard of it.

On a Pi Zero, a turn of the loop and a new picture take longer than the debounce and the wire
together. This is only a short cut to the panel. The edges stay in the inbox, and the loop's next
turn puts right any picture that should have been another.
"""

from collections.abc import Callable
from typing import Any

from shutbox.box import tiles
from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.box.step import as_if_seen
from shutbox.daemon.display import Display, Drawn
from shutbox.daemon.inbox import Inbox
from shutbox.daemon.inputs import Edge, Inputs

_WORTH_DRAWING_FOR = 0.1  # the frames of an animation last less long
_PANEL_DONE_IN = 0.004
_LEAVE_THE_PANEL_FOR = 0.0225  # the loop's turn would hold up each of its writes


class QuickFlips:
    def __init__(self, inbox: Inbox[Any], display: Display, clock: Callable[[], float]) -> None:
        self._inbox = inbox
        self._display = display
        self._clock = clock
        self._state: State | None = None
        self._drawn: dict[int, Drawn] = {}  # for that state, by the tile that moves
        self._to_draw: list[int] | None = None

    def draw_ahead(self, state: State, until: float) -> None:
        """Each likely tile's picture in turn, until a message comes or the loop has other work."""
        if state is not self._state:
            self._state, self._drawn, self._to_draw = state, {}, None
        scene = self._display.scene
        fleeting = scene.until is not None and scene.until < state.now + _WORTH_DRAWING_FOR
        if fleeting or state.input.switches.moving or scene.brightness == "dark":
            return
        if self._to_draw is None:
            self._to_draw = _likely_tiles(state)
        while self._to_draw and not self._inbox and (now := self._clock()) < until:
            if self._display.screen.busy:
                self._inbox.wait(_PANEL_DONE_IN)
            else:
                tile = self._to_draw.pop()
                self._drawn[tile] = self._display.draw(as_if_seen(state, tile, now))

    def answer(self, state: State, inputs: Inputs, until: float) -> None:
        """If what woke the loop is a tile that was at rest, shows it once it is steady."""
        edge = self._inbox.arrived[0] if self._inbox.arrived else None
        if not isinstance(edge, Edge) or not _begins_a_flip(edge, state, inputs):
            return
        seen_at = edge.at + state.settings.debounce.seen
        drawn = self._drawn.get(edge.switch) if state is self._state else None
        if drawn is None or seen_at >= (drawn.scene.until or float("inf")):
            drawn = self._display.draw(as_if_seen(state, edge.switch, seen_at))
        self._display.screen.expect(drawn.frame)
        if self._becomes_steady(edge, state, inputs):
            self._display.show(drawn)
            until = min(until, drawn.scene.until or until)
            self._inbox.wait_for_another(min(until - self._clock(), _LEAVE_THE_PANEL_FOR))

    def _becomes_steady(self, first: Edge, state: State, inputs: Inputs) -> bool:
        """Waits out its bounce. False as soon as anything else happens, or if it goes on."""
        last, times = first, state.settings.debounce
        while self._inbox.wait_for_another(last.at + times.seen - self._clock()):
            last = self._inbox.arrived[-1]
            if not isinstance(last, Edge) or last.switch != first.switch:
                return False
            if last.at > first.at + times.settled:
                return False
        inputs.collect()
        quiet = not self._inbox.wait_for_another(0)
        return quiet and inputs.is_down(first.switch) == last.down == first.down


def _likely_tiles(state: State) -> list[int]:
    """Any other is drawn when it moves, which is some milliseconds slower."""
    reading = tiles.seen(state)
    return list(reading.misplaced or reading.row)


def _begins_a_flip(edge: Edge, state: State, inputs: Inputs) -> bool:
    tile, reading = edge.switch, state.input.switches
    at_rest = tile not in reading.moving and tile not in reading.chattering
    return (
        edge.source is inputs and tile != BUTTON and at_rest and edge.down != (tile in reading.seen)
    )
