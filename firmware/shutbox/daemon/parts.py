"""What the loop works with. `Service` gives it parts with threads, and a virtual box without."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from shutbox.box.notices import Notice
from shutbox.daemon.dice import Dice
from shutbox.drivers.panel import Frame
from shutbox.faults import Fault
from shutbox.frozen import frozen
from shutbox.settings import schema
from shutbox.store import Store

if TYPE_CHECKING:
    from shutbox.solver import Coach

HEARTBEAT = 2.0  # seconds between the signs of life that watchers get

OnFault = Callable[[Fault | None], None]
Job = Callable[[], None]


class Screen(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def alive(self) -> bool: ...

    def expect(self, frame: Frame) -> None:
        """This frame is about to be shown."""

    def show(self, frame: Frame) -> None: ...

    def close(self) -> None: ...


@frozen(kw_only=True)
class Parts:
    clock: Callable[[], float]  # monotonic; edges are stamped with it on any thread
    wall_clock: Callable[[], float | None]  # None while the date can't be trusted
    backend: str
    pin_factory: Any
    polled: bool = False
    open_screen: Callable[[schema.Panel, OnFault], Screen]
    store: Store
    on_store_thread: Callable[[Job], None]
    dice: Dice
    coach: "Coach | None" = None  # None makes one when it is first needed
    think_for: float | None = None  # seconds in a slice of solving; None solves it all at once
    under_voltage: Callable[[], bool | None]
    shut_down: Callable[[], Notice | None]  # gives a notice if it failed
    folder: Path | None  # of the data; None for a box that keeps no files
