"""A gpiozero pin factory on libgpiod's own binding: inputs with edges, and plain outputs."""

import errno
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import exc
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from shutbox.drivers.gpiod_edges import EdgeThread
from shutbox.late_log import Log

_BIAS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_RISING = gpiod.EdgeEvent.Type.RISING_EDGE
_ANY_40_PIN_BOARD = 0xA02082  # a 3B's revision code
# The kernel keeps 16 edges of a line unless asked, which one bouncing press can fill.
_QUEUED_EDGES = 256

log = Log(__name__)


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.chip = gpiod.Chip(str(path))
        self.edge_thread = EdgeThread()
        self.pin_class = GpiodPin
        # Not the table that gpiozero's local factories share: a pin here is a claim on this chip.
        self.pins: dict[Any, GpiodPin] = {}

    def close(self) -> None:
        for pin in list(self.pins.values()):
            pin.close()
        self.edge_thread.close()
        if self.chip:
            self.chip.close()

    def _get_revision(self) -> int:
        # The chip has already shown that this is a Pi, and the header is the same on all.
        try:
            return int(super()._get_revision())
        except (exc.PinUnknownPi, OSError):
            return _ANY_40_PIN_BOARD


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """One request for each line, so that muting or freeing one disturbs no other."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._lock = threading.RLock()
        self._is_output = False
        self._pull: str = info.pull or "floating"
        self._watched = False
        self._reported = False
        try:
            self._request = factory.chip.request_lines(
                {self._number: self._input_settings()},
                consumer="shutbox",
                event_buffer_size=_QUEUED_EDGES,
            )
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
            user = factory.chip.get_line_info(self._number).consumer or "another program"
            raise exc.GPIOPinInUse(f"{info.name} is in use by {user}") from None
        # Muting drains the queue from another thread, which must not leave a read hanging.
        os.set_blocking(self._request.fd, False)

    def close(self) -> None:
        with self._when_changed_lock, self._lock:
            if not self._request:
                return
            with suppress(OSError):  # a chip that has gone must still be let go of
                self.when_changed = None
                if self._is_output:
                    # A freed line may go on driving. A pull holds its last level without harm,
                    # which keeps an active-low buzzer quiet.
                    self._pull = self.info.pull or ("up" if self._get_state() else "down")
                    self._set_function("input")
            self._request.release()
            self.factory.pins.pop(self.info, None)

    def output_with_state(self, state: bool) -> None:
        # In one step: an active-low buzzer or a panel's reset must see no pulse.
        settings = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value(int(state)))
        self.when_changed = None
        with self._lock:
            self._request.reconfigure_lines({self._number: settings})
            self._is_output = True
            self._pull = self.info.pull or "floating"

    def take_edges(self) -> list[tuple[float, bool]]:
        """The kernel stamps them by the clock of `time.monotonic`."""
        with self._lock:
            events = self._take_events() if self._watched else []
        return [(event.timestamp_ns / 1e9, event.event_type == _RISING) for event in events]

    def report_level(self) -> None:
        """Make up for a lost edge."""
        with self._lock:
            level = self._get_state() if self._watched else self._reported
        if level != self._reported:
            self.report(self.factory.ticks(), level)

    def report(self, at: float, level: bool) -> None:
        self._reported = level
        reference = self._when_changed
        if reference is None:
            return
        if (callback := reference()) is None:
            self.when_changed = None
            return
        try:
            callback(at, level)
        except Exception:  # one bad callback must not silence the other pins
            log.exception("the callback of %s failed", self.info.name)

    def _take_events(self) -> list[gpiod.EdgeEvent]:
        try:
            return self._request.read_edge_events(_QUEUED_EDGES)
        except BlockingIOError:
            return []

    def _input_settings(self) -> gpiod.LineSettings:
        return gpiod.LineSettings(
            direction=Direction.INPUT,
            bias=_BIAS[self._pull],
            edge_detection=Edge.BOTH if self._watched else Edge.NONE,
        )

    def _configure_input(self) -> None:
        with self._lock:
            self._request.reconfigure_lines({self._number: self._input_settings()})
            self._is_output = False

    def _get_function(self) -> str:
        return "output" if self._is_output else "input"

    def _set_function(self, value: str) -> None:
        if value not in ("input", "output"):
            raise exc.PinInvalidFunction(f"{self.info.name} can't have the function {value!r}")
        if value == "output" and not self._is_output:
            self.output_with_state(False)
        elif value == "input" and self._is_output:
            self._configure_input()

    def _get_state(self) -> bool:
        with self._lock:
            return self._request.get_value(self._number) == Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        if not self._is_output:
            raise exc.PinSetInput(f"{self.info.name} is an input")
        with self._lock:
            self._request.set_value(self._number, Value(int(bool(value))))

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        if value not in _BIAS:
            raise exc.PinInvalidPull(f"{self.info.name} can't have the pull {value!r}")
        if self._is_output or self.info.pull not in ("", value):
            raise exc.PinFixedPull(f"the pull of {self.info.name} can't be changed")
        self._pull = value
        self._configure_input()

    def _get_edges(self) -> str:
        return "both"

    def _set_edges(self, value: str) -> None:
        if value != "both":
            raise exc.PinInvalidEdges(f"{self.info.name} reports both edges or none")

    def _enable_event_detect(self) -> None:
        with self._lock:
            self._watched = True
            self._configure_input()
            self._reported = self._get_state()
            self.factory.edge_thread.watch(self._request.fd, self)

    def _disable_event_detect(self) -> None:
        # The kernel frees the interrupt, so a muted switch costs nothing however it chatters.
        with self._lock:
            self._watched = False
            self.factory.edge_thread.forget(self._request.fd)
            self._configure_input()
            while self._take_events():
                pass
