"""Moves a virtual box's mock pins as a player's hands would, in real time."""

import time
from collections.abc import Callable, Iterable

from shutbox.box.debounce import BUTTON
from shutbox.box.menu import navigation
from shutbox.box.state import State
from shutbox.errors import UserError
from shutbox.virtual.box import VirtualBox
from shutbox.web.sim.controls import controls

_BOUNCES = (0.0004, 0.0007, 0.0003, 0.0011, 0.0005, 0.0009)  # seconds between a contact's edges
_MARGIN = 0.02


def marked_item(state: State) -> navigation.Item | None:
    """The menu's item that a hold would choose."""
    page = navigation.current_page(state) if state.menu else None
    return page.items[navigation.cursor(state, page)] if page and page.items else None


class PinDriver:
    """The box keeps to the wall clock, but skips ahead through a gesture: a hold is instant."""

    def __init__(self, box: VirtualBox, clock: Callable[[], float] = time.monotonic) -> None:
        self.box = box
        self.bouncy = False
        self._clock = clock
        self._offset = box.now - clock()

    def keep_time(self) -> float:
        """Brings the box up to now, and gives the seconds until it next has something to do."""
        self.box.advance_to(self._clock() + self._offset)
        return self.box.next_deadline() - self.box.now

    def flip(self, tile: int) -> None:
        self.check_tile(tile)
        self._move([tile], tile not in self.box.wires.down)

    def check_tile(self, tile: int) -> None:
        if tile not in self.box.wires.tiles:
            raise UserError(f"there is no tile {tile}; they are 1 to {self.box.wires.tiles[-1]}")

    def button(self, down: bool) -> None:
        self._move([BUTTON], down)

    def lay(self, down: Iterable[int]) -> None:
        """These tiles down, and all the others up."""
        wires, wanted = self.box.wires, set(down)
        self._move((wires.down - wanted) - {BUTTON}, False)
        self._move(wanted - wires.down, True)

    def use(self, name: str) -> None:
        """A control that no longer applies does nothing, as the page may lag a moment."""
        if self.box.snapshot.scene.brightness == "dark":
            self._press("tap")  # only wakes it
        if control := controls(self.box.snapshot.state).get(name):
            if control.lay is not None:
                self.lay(control.lay)
            if control.press == "take-back":
                self._take_back()
            elif control.press:
                self._press(control.press)

    def let_settle(self) -> None:
        if self.box.loop:
            self._skip(self.box.snapshot.state.settings.debounce.settled + _MARGIN)

    def _take_back(self) -> None:
        """Through the menu by the button alone, as picking with a tile would leave it lying."""
        self._press("menu")
        state = self.box.snapshot.state
        for _item in navigation.current_page(state).items if state.menu else ():
            item = marked_item(self.box.snapshot.state)
            if item and item.label.kind == "take-back":
                self._press("hold")
                self.use("lift")
                return
            self._press("tap")

    def _press(self, gesture: str) -> None:
        times = self.box.snapshot.state.settings.button
        held = {
            "hold": (times.hold_after + times.menu_after) / 2,
            "menu": times.menu_after + _MARGIN,
        }
        self.button(True)
        self._skip(held.get(gesture, 0))
        self.button(False)

    def _move(self, switches: Iterable[int], down: bool) -> None:
        if not (switches := sorted(switches)):
            return
        for edge, gap in enumerate(_BOUNCES if self.bouncy else ()):
            self.box.move(switches, down == (edge % 2 == 0))
            self._skip(gap)
        self.box.move(switches, down)
        self.let_settle()

    def _skip(self, seconds: float) -> None:
        self.box.wait(seconds)
        self._offset = self.box.now - self._clock()
