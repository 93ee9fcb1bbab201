"""The doctor's ways to the box: directly, through the running game, and by asking someone."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Protocol

from shutbox.box.debounce import BUTTON
from shutbox.drivers.panel import Frame, Panel, hardware_link
from shutbox.drivers.switches import Switches
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.protocol.client import request
from shutbox.screen.content import doctors_view
from shutbox.screen.draw import draw
from shutbox.settings import Settings
from shutbox.text import faults

Levels = dict[int, bool]  # True is down, or pressed
_GLANCE = 0.02  # seconds between looks at the switches, while waiting for an answer
_PAUSE_SECONDS = 120  # longer than any one question; the game goes on by itself if doctor dies


class Access(Protocol):
    def levels(self) -> Levels: ...

    def presses(self) -> int:
        """A count that rises when the button is pressed."""

    def show_test(self, driver: str) -> None:
        """Drive the panel as this controller, with a picture that asks for a press."""

    def keep_paused(self) -> None:
        """Keep the next question's flips and presses out of the game."""

    def close(self) -> None: ...


class Direct:
    def __init__(self, settings: Settings, factory: Any) -> None:
        self._settings = settings
        self._factory = factory
        self._switches = Switches(factory, settings.pins, None)
        self._panel = ExitStack()
        self._button = self.levels()[BUTTON]
        self._presses = 0

    def levels(self) -> Levels:
        return dict(self._switches.read())

    def presses(self) -> int:
        # Any change counts, as the button's polarity may be set wrong.
        button = self.levels()[BUTTON]
        self._presses += button != self._button
        self._button = button
        return self._presses

    def show_test(self, driver: str) -> None:
        self._panel.close()
        settings = replace(self._settings.panel, driver=driver)
        panel = Panel(settings, lambda: hardware_link(settings, self._factory))
        self._panel.callback(panel.close)
        view = doctors_view(driver)
        panel.show(Frame(draw(view)), time.monotonic())
        if panel.fault:
            raise UserError(faults.line(panel.fault))

    def keep_paused(self) -> None:
        pass

    def close(self) -> None:
        self._panel.close()
        self._switches.close()


class ThroughDaemon:
    def __init__(self, folder: Path, driver: str) -> None:
        self._folder = folder
        self._driver = driver
        self._paused = False

    def levels(self) -> Levels:
        switches = request(self._folder, "switches")
        return dict(enumerate([switches["button"], *switches["tiles"]]))

    def presses(self) -> int:
        return int(request(self._folder, "switches")["test_presses"])

    def show_test(self, driver: str) -> None:
        self._driver, self._paused = driver, True
        request(self._folder, "show_test", driver=driver, seconds=_PAUSE_SECONDS)

    def keep_paused(self) -> None:
        self.show_test(self._driver)

    def close(self) -> None:
        if self._paused:
            with suppress(UserError):
                request(self._folder, "show_test", driver=self._driver, seconds=0)


class Person:
    """Whoever is at the terminal, and flips tiles or reads the panel when asked."""

    @staticmethod
    def present() -> bool:
        return os.name == "posix" and sys.stdin.isatty() and sys.stdout.isatty()

    def ask(self, question: str) -> None:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # a spare Enter must not answer this one
        print(f"  >   {question}", flush=True)

    def listen(self, seconds: float) -> str | None:
        """The line that they type within this time."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return None
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace").strip().lower()

    def watch(self, seconds: float) -> Iterator[str | None]:
        """Listen in moments so short that the caller can look at the switches in between."""
        for _ in range(round(seconds / _GLANCE)):
            yield self.listen(_GLANCE)
