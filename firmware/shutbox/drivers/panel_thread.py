"""A thread for the panel, so that a slow bus never delays a switch."""

import threading
from collections.abc import Callable

from shutbox.drivers.panel import Frame, Panel
from shutbox.faults import Fault
from shutbox.frozen import replace

_CLOSING_SECONDS = 3.0  # a bus held low times out in the kernel after about a second a write


class PanelThread:
    """Shows the newest frame and keeps the panel sound. `on_fault` is called on this thread."""

    def __init__(
        self, panel: Panel, clock: Callable[[], float], on_fault: Callable[[Fault | None], None]
    ) -> None:
        self._panel = panel
        self._clock = clock
        self._on_fault = on_fault
        self._changed = threading.Condition()
        self._waiting: Frame | None = None
        self._sending = False
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        """A frame is waiting, or on its way."""
        with self._changed:
            return self._sending or self._waiting is not None

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def expect(self, frame: Frame) -> None:
        self._panel.expect(frame)

    def show(self, frame: Frame) -> None:
        """Returns at once. A frame that was still waiting is never sent."""
        with self._changed:
            if self._waiting and self._waiting.first_pages and not frame.first_pages:
                frame = replace(frame, first_pages=self._waiting.first_pages)
            self._waiting = frame
            self._changed.notify()

    def close(self) -> None:
        """Darken the panel and free its bus."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(_CLOSING_SECONDS)

    def _superseded(self) -> bool:
        return self._waiting is not None or self._closing

    def _next_frame(self) -> Frame | None:
        """Wait for a frame; None if the panel's deadline or the end comes first."""
        deadline = self._panel.next_deadline()
        with self._changed:
            self._sending = False
            timeout = None if deadline is None else deadline - self._clock()
            self._changed.wait_for(self._superseded, timeout)
            frame, self._waiting = self._waiting, None
            self._sending = frame is not None
            return frame

    def _run(self) -> None:
        reported = None
        try:
            while True:
                frame = self._next_frame()
                if self._closing:
                    return
                if frame is not None:
                    self._panel.show(frame, self._clock(), self._superseded)
                self._panel.maintain(self._clock(), self._superseded)
                if self._panel.fault != reported:
                    reported = self._panel.fault
                    self._on_fault(reported)
        finally:
            self._sending = False
            self._panel.close()
