"""What the pages use, and what a host must supply: one box, or a league of tables.

The formats load only once there is a night, and a thread runs only while there is one to follow.
"""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from shutbox.errors import UserError
from shutbox.frozen import frozen
from shutbox.rules import PRESETS, Rules, preset
from shutbox.store.records import nights

if TYPE_CHECKING:
    from shutbox.evening.runner import Runner

T = TypeVar("T")
Offer = dict[str, Any]  # the arguments of the control command `offer_match`

_LOOK_EVERY = 0.1
_LOOK_WHEN_OVER = 1.0  # for a name that is changed, or a restore

log = logging.getLogger(__name__)


@frozen
class TableState:
    state: Literal["free", "busy", "off", "unfit"]
    wired: int = 0  # its tiles; 0 for a table that is too old to take calls
    offered: str = ""  # the call that waits there for a tap
    call: str = ""  # the call whose match is being played there


class Evening(ABC):
    """Any thread may call it. All but later `view`s wait for the disk. UserError is a refusal."""

    def __init__(self, season_start: float | None) -> None:
        self.season_start = season_start
        self.on_change: Callable[[], None] = lambda: None  # on any thread, when the view changes
        self.clock: Callable[[], float] = time.monotonic
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None
        self._started = self._following = self._has_looked = False
        self._starting, self._closed = threading.Lock(), threading.Event()

    # What a host supplies

    @abstractmethod
    def read(self, query: Callable[[Connection], T]) -> T:
        """From the disk, and never from a stand-in for a disk that has failed."""

    @abstractmethod
    def records_version(self) -> object:
        """Changes whenever the records do. It must be cheap."""

    @abstractmethod
    def append(self, night: int, entries: Sequence[Sequence[Any]]) -> None:
        """Returns once they are on the disk."""

    @abstractmethod
    def tables(self) -> Mapping[str, TableState]: ...

    @abstractmethod
    def offer(self, table: str, offer: Offer | None) -> None:
        """None withdraws it. It may get lost: it is sent again until the table agrees."""

    def games(self) -> Mapping[str, Rules]:
        return {name: preset(name) for name in PRESETS}

    # What the pages use

    def start(self) -> None:
        """Goes on with a night that is under way, if there is one."""
        self._started = True
        self._follow()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def view(self) -> dict[str, Any]:
        if not self._has_looked:  # or a page would be told, just after a start, that it is gone
            with suppress(UserError):
                if self.read(nights.exist):
                    self.step()
            self._has_looked = True
        return self._runner.view() if "_runner" in vars(self) else {"phase": "none"}

    def act(self, request: Mapping[str, Any]) -> None:
        """One of the organiser's actions, which docs/routes.md lists."""
        with self._lock:
            self._runner.act(request)
            self._follow()

    def join(self, name: str, code: str) -> int:
        """For a player who has the night's code. Returns their id."""
        with self._lock:
            return self._runner.join(name, code)

    def choices(self) -> dict[str, Any]:
        from shutbox.evening.view import choices

        return self.read(partial(choices, self.games()))

    def season(self) -> dict[str, Any]:
        from shutbox.evening.view import season

        with self._lock:
            return season(self._runner.season(), self.season_start)

    def step(self) -> bool:
        """Does whatever is due, as the thread does. True while a night is not over."""
        with self._lock:
            under_way = self._runner.step()
        self._has_looked = True
        return under_way

    @cached_property
    def _runner(self) -> "Runner":
        from shutbox.evening.runner import Runner

        return Runner(self)

    def _follow(self) -> None:
        with self._starting:
            if self._started and not self._following:
                self._following = True
                self._thread = threading.Thread(target=self._run, name="night", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        with suppress(UserError):  # if the records can't be read yet, the runner keeps trying
            if not self.read(nights.exist):
                with self._starting:
                    self._following = "_runner" in vars(self)
                    if not self._following:
                        return
        while not self._closed.is_set():
            try:
                under_way = self.step()
            except Exception:  # the pages and the league's results must outlive a night's fault
                log.exception("the league night failed")
                self._closed.wait(10)
            else:
                self._closed.wait(_LOOK_EVERY if under_way else _LOOK_WHEN_OVER)
