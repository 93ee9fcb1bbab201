"""Mock pins with something wired to them."""

from collections import deque
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from shutbox.drivers.switches import wires
from shutbox.settings.schema import Pins

_STATES_KEPT = 64


class WiredPin(MockPin):  # type: ignore[misc]
    """Unlike gpiozero's, it keeps its level when it is opened, and keeps only a short history."""

    wired = False

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(self.states, _STATES_KEPT)

    def _set_pull(self, value: str) -> None:
        if self.wired:
            self._pull = value
        else:
            super()._set_pull(value)

    def set_level(self, high: bool, *, with_edge: bool = True) -> None:
        self.wired = True
        if not with_edge:
            self._change_state(high)
        elif high:
            self.drive_high()
        else:
            self.drive_low()


class Harness:
    """The wires from the button (switch 0) and the tiles to the pins of a mock Pi."""

    def __init__(self, pins: Pins) -> None:
        self.factory: Any = MockFactory(pin_class=WiredPin)
        self.down: set[int] = set()  # as they really lie
        self.stuck: dict[int, bool] = {}  # switches that read so, however their tile lies
        self._wires = {
            switch: (self.factory.pin(bcm), down_is_high)
            for switch, (bcm, down_is_high) in wires(pins).items()
        }
        self.tiles = range(1, len(self._wires))
        for switch in self._wires:
            self.move(switch, False)

    def move(self, switch: int, down: bool, *, with_edge: bool = True) -> None:
        """Without the edge, the firmware can learn of it only by reading the level."""
        self.down = self.down | {switch} if down else self.down - {switch}
        pin, down_is_high = self._wires[switch]
        pin.set_level(self.stuck.get(switch, down) == down_is_high, with_edge=with_edge)

    def stick(self, switch: int, reads_down: bool | None) -> None:
        """None frees it."""
        self.stuck.pop(switch, None)
        if reads_down is not None:
            self.stuck[switch] = reads_down
        self.move(switch, switch in self.down)
