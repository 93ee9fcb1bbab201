"""The tile switches and the button, as raw edges and levels. Debouncing is the box's job."""

from collections.abc import Callable, Iterable
from typing import Any

from gpiozero import InputDevice

from shutbox.errors import UserError
from shutbox.settings.schema import Pins

# The switch, whether it is down, and when by `time.monotonic` if the kernel has said.
OnEdge = Callable[[int, bool, float | None], None]


def wires(pins: Pins) -> dict[int, tuple[int, bool]]:
    """For the button (0) and each tile: its BCM pin, and whether high means down."""
    tiles = {
        tile: (bcm, (pins.tile_down == "high") != (tile in pins.inverted_tiles))
        for tile, bcm in enumerate(pins.tiles, 1)
    }
    return {0: (pins.roll, pins.roll_pressed == "high"), **tiles}


class _Switch:
    """Not a `Button`, whose thread wakes ten times a second and which swallows some edges."""

    def __init__(self, number: int, device: Any, down_is_high: bool, on_edge: OnEdge | None):
        self.device = device
        self._pin = device.pin
        self._number = number
        self._down_is_high = down_is_high
        self._on_edge = on_edge
        self._stamped = hasattr(device.pin_factory, "edge_thread")  # only gpiod's has one

    def is_down(self) -> bool:
        return bool(self._pin.state) == self._down_is_high

    def listen(self, wanted: bool) -> None:
        if self._on_edge:
            self._pin.when_changed = self._changed if wanted else None

    def _changed(self, ticks: float, level: int) -> None:
        if self._on_edge:
            down = bool(level) == self._down_is_high
            self._on_edge(self._number, down, ticks if self._stamped else None)


class Switches:
    """`on_edge` may be called on any thread. Without it, the switches can only be read."""

    def __init__(self, factory: Any, pins: Pins, on_edge: OnEdge | None) -> None:
        self._switches: dict[int, _Switch] = {}
        self._edge_thread = getattr(factory, "edge_thread", None)
        self._muted: frozenset[int] = frozenset()
        for number, (bcm, down_is_high) in wires(pins).items():
            try:
                device = _input(factory, bcm, pins.pull)
                self._switches[number] = _Switch(number, device, down_is_high, on_edge)
                self._switches[number].listen(True)
            except Exception as error:  # each backend has exceptions of its own
                self.close()
                raise UserError(
                    f"BCM {bcm} can't be read ({' '.join(str(error).split())}); stop whatever "
                    "uses it (`sudo systemctl stop shutbox`), or choose another pin under [pins]"
                ) from None

    def read(self, numbers: Iterable[int] | None = None) -> dict[int, bool]:
        """True is down, or pressed."""
        wanted = self._switches if numbers is None else numbers
        return {number: self._switches[number].is_down() for number in wanted}

    def collect(self) -> None:
        """Deliver the edges that are still waiting in the kernel."""
        if self._edge_thread:
            self._edge_thread.catch_up()

    def mute(self, numbers: frozenset[int]) -> None:
        """Deliver the edges of all but these."""
        for number in numbers ^ self._muted:
            self._switches[number].listen(number not in numbers)
        self._muted = numbers

    def close(self) -> None:
        while self._switches:
            self._switches.popitem()[1].device.close()


def _input(factory: Any, bcm: int, pull: str) -> Any:
    if pull == "none":
        return InputDevice(bcm, pull_up=None, active_state=True, pin_factory=factory)
    return InputDevice(bcm, pull_up=pull == "up", pin_factory=factory)
