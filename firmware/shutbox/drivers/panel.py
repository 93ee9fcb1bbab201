"""The OLED: keeps it showing the latest frame, in few bytes, through loose wires and power dips."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from shutbox.bitmap import Bitmap, Picture
from shutbox.drivers.oled_chips import CONTRAST, DISPLAY_OFF, DISPLAY_ON, chip_for
from shutbox.drivers.oled_link import BUS_ERRORS, Link, fault_for, hardware_link
from shutbox.drivers.oled_windows import COLUMNS, PAGES, WHOLE, Window, packed
from shutbox.faults import Fault
from shutbox.frozen import frozen
from shutbox.settings import schema

__all__ = ["Frame", "Link", "Panel", "hardware_link"]

_RETRY = 1.0
# The panel forgets its set-up when power dips, and reports no error. So it is refreshed in
# rounds: the set-up, each page, then "on". A dip just after the set-up is mended within
# _ROUND + _MOST_DELAY + 8 * _PAGE_GAP, which is under 6 s.
_ROUND = 4.4
_PAGE_GAP = 0.1
_QUIET = 0.2  # a refresh waits this long after a change, as more changes often follow
_MOST_DELAY = 0.7  # the most that such waits may delay one round
_HALF_PAGES = WHOLE.pieces()
_recently_packed = lru_cache(maxsize=2)(packed)


@frozen
class Frame:
    image: Picture
    brightness: Literal["on", "dim", "dark"] = "on"
    first_pages: range = range(0)  # the 8-pixel bands of the image to send before the rest


def _never() -> bool:
    return False


class Panel:
    """No thread and no clock of its own. A hardware failure sets `fault`, and never raises."""

    def __init__(self, settings: schema.Panel, connect: Callable[[], Link]) -> None:
        self.fault: Fault | None = None
        self._settings = settings
        self._connect = connect
        self._chip = chip_for(settings.driver)
        self._link: Link | None = None
        self._wanted = b""
        self._wanted_contrast: int | None = None  # None is dark
        self._shown = bytearray(WHOLE.size)
        self._contrast: int | None = None
        self._backlog: deque[Window] = deque()  # what frames that were cut short left unsent
        self._unrefreshed: deque[Window] = deque()
        self._due: float | None = None
        self._next_round = self._quiet_from = self._delay_left = 0.0

    def expect(self, frame: Frame) -> None:
        """From any thread. Plans the frame's writes, so that `show` finds them in the cache."""
        wanted, first = self._packed(frame), self._first_area(frame)
        shown, done = bytearray(self._shown), slice(first.top * COLUMNS, first.bottom * COLUMNS)
        self._chip.writes(bytes(shown), wanted, first)
        shown[done] = wanted[done]
        self._chip.writes(bytes(shown), wanted, WHOLE)

    def show(self, frame: Frame, now: float, superseded: Callable[[], bool] = _never) -> None:
        """Send what changed. It stops early once `superseded()`: another frame is waiting."""
        self._wanted = self._packed(frame)
        full = self._settings.contrast
        self._wanted_contrast = {"on": full, "dim": max(1, full // 16), "dark": None}[
            frame.brightness
        ]
        try:
            if self._link is None:
                if self._due is None or now >= self._due:
                    self._start(now)
            elif (self._contrast is None) != (self._wanted_contrast is None):
                self._start(now)
            elif self._wanted_contrast is not None:
                self._update(self._link, self._first_area(frame), now, superseded)
        except BUS_ERRORS as error:
            self._fail(error, now)

    def next_deadline(self) -> float | None:
        """When `maintain` next has work. A panel that is dark and sound has none."""
        if self._due is None or self._link is None:
            return self._due
        return max(self._due, min(self._quiet_from, self._due + self._delay_left))

    def maintain(self, now: float, superseded: Callable[[], bool] = _never) -> None:
        """Retry a failed panel, or take one short step of the refresh, if it is time to."""
        deadline = self.next_deadline()
        if deadline is None or now < deadline:
            return
        try:
            if self._link is None:
                self._start(now)
            else:
                self._refresh(self._link, now, superseded)
        except BUS_ERRORS as error:
            self._fail(error, now)

    def close(self) -> None:
        """Darken and wipe the panel, and free the bus and its pins."""
        with suppress(*BUS_ERRORS):
            if self._link is None and self._contrast is not None:
                self._link = self._connect()  # a panel whose last write failed may still be lit
            if self._link is not None:
                self._link.command(DISPLAY_OFF)
                # An SH1106 next driven as an SSD1306 would keep most of this picture readable.
                self._wanted = bytes(WHOLE.size)
                self._write_all(self._link)
        self._disconnect()
        self._due = self._contrast = None

    def _start(self, now: float) -> None:
        """Reach the wanted state from any state: after a failure or the dark, none is known."""
        link = self._link = self._link or self._connect()
        self._backlog.clear()
        self._unrefreshed.clear()
        if self._wanted_contrast is None:
            link.command(DISPLAY_OFF)
            self._due = None
        else:
            link.command(*self._chip.set_up, CONTRAST, self._wanted_contrast)
            # Its memory starts as noise, so all of it is written before it is lit.
            self._write_all(link)
            link.command(DISPLAY_ON)
            self._due, self._delay_left = now + _ROUND, _MOST_DELAY
        self._contrast = self._wanted_contrast
        self.fault = None

    def _write_all(self, link: Link) -> None:
        paged = self._chip.one_page_at_a_time
        for window in [Window(n, n + 1) for n in range(PAGES)] if paged else [WHOLE]:
            link.command(*self._chip.aim(window))
            self._write(link, window)

    def _packed(self, frame: Frame) -> bytes:
        return _recently_packed(Bitmap.of(frame.image), self._settings.upside_down)

    def _first_area(self, frame: Frame) -> Window:
        top, bottom = max(frame.first_pages.start, 0), min(frame.first_pages.stop, PAGES)
        if self._settings.upside_down:
            return Window(PAGES - bottom, PAGES - top)
        return Window(top, bottom)

    def _update(
        self, link: Link, first: Window, now: float, superseded: Callable[[], bool]
    ) -> None:
        if self._wanted_contrast is not None and self._wanted_contrast != self._contrast:
            link.command(CONTRAST, self._wanted_contrast)
            self._contrast = self._wanted_contrast
        if self._shown != self._wanted:
            self._quiet_from = now + _QUIET
            if any(superseded() for _ in self._writes(link, first)):
                # Send a piece of the rest now, or a tile row that keeps changing would starve it.
                if not self._backlog:
                    self._put_off(self._changes(WHOLE))
                elif self._shown != self._wanted:
                    next(self._backlog_writes(link), None)
            elif not any(superseded() for _ in self._backlog_writes(link)):
                self._send_rest(link, superseded)

    def _changes(self, area: Window) -> list[Window]:
        return self._chip.planner.changes(self._shown, self._wanted, area)

    def _writes(self, link: Link, area: Window) -> Iterator[None]:
        """Bring an area up to date, pausing after each short write."""
        for aim, rows, data in self._chip.writes(bytes(self._shown), self._wanted, area):
            if aim:
                link.command(*aim)
            self._send(link, rows, data)
            yield

    def _backlog_writes(self, link: Link) -> Iterator[None]:
        """Oldest first, so that every part of an animation gets its turn on a slow bus."""
        while self._backlog:
            if list(self._writes(link, self._backlog.popleft())):
                yield

    def _send_rest(self, link: Link, superseded: Callable[[], bool]) -> None:
        if any(superseded() for _ in self._writes(link, WHOLE)):
            self._put_off(self._changes(WHOLE))

    def _put_off(self, windows: list[Window]) -> None:
        self._backlog.extend(piece for window in windows for piece in window.pieces())

    def _write(self, link: Link, window: Window) -> None:
        rows = window.rows()
        self._send(link, rows, b"".join([self._wanted[row] for row in rows]))

    def _send(self, link: Link, rows: list[slice], data: bytes) -> None:
        link.data(data)
        for row in rows:
            self._shown[row] = self._wanted[row]

    def _refresh(self, link: Link, now: float, superseded: Callable[[], bool]) -> None:
        assert self._due is not None and self._contrast is not None
        self._delay_left = max(0.0, self._delay_left - (now - self._due))
        self._due = now + _PAGE_GAP
        if not self._unrefreshed:
            link.command(*self._chip.set_up, CONTRAST, self._contrast)
            self._unrefreshed.extend(_HALF_PAGES)
            self._next_round = now + _ROUND
            return
        half = self._unrefreshed.popleft()
        link.command(*self._chip.aim(Window(half.top, half.bottom, half.left)))
        self._write(link, half)
        if half.left == 0 and not superseded():
            self._write(link, self._unrefreshed.popleft())
        else:
            self._due = now + _PAGE_GAP / 2
        if not self._unrefreshed:
            link.command(DISPLAY_ON)
            self._due, self._delay_left = max(self._due, self._next_round), _MOST_DELAY

    def _fail(self, error: Exception, now: float) -> None:
        self.fault = fault_for(self._settings, error)
        self._disconnect()
        self._due = now + _RETRY

    def _disconnect(self) -> None:
        link, self._link = self._link, None
        if link is not None:
            with suppress(*BUS_ERRORS):
                link.cleanup()
