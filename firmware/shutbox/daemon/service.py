"""The loop in real time, with a thread each for the panel, the store and the control socket."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from shutbox import __version__
from shutbox.box.events import CodeReset
from shutbox.daemon import last_good, system
from shutbox.daemon.dice import Dice
from shutbox.daemon.game_events import EventLog
from shutbox.daemon.loop import LOOK_AGAIN_AFTER, Loop
from shutbox.daemon.parts import HEARTBEAT, Job, OnFault, Parts
from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.drivers.backends import Backend
from shutbox.drivers.panel import Link, Panel, hardware_link
from shutbox.drivers.panel_thread import PanelThread
from shutbox.drivers.power import under_voltage
from shutbox.faults import Fault
from shutbox.late_log import Log
from shutbox.settings import Config, schema
from shutbox.store import Store, SystemClock

if TYPE_CHECKING:
    from shutbox.daemon.control import ControlSocket

THINK_FOR = 0.0007
_FINISH_SAVING_WITHIN = 10.0
_WAIT_FOR_QUIET = 2.0  # a panel that hangs must not keep the start from finishing

# What the first picture doesn't need. It is imported while no switch moves, a module at a time.
_FOR_THE_SOCKET = ("protocol.snapshot", "protocol.client", "daemon.commands", "daemon.control")
FOR_PLAY = (
    "screen.draw.standings", "screen.draw.fullscreen", "screen.draw.lists", "screen.layouts.lists",
    "text.menu", "text.help", "text.reading", "screen.scenes.reading", "screen.scenes.menu",
    "box.remote", "box.menu.switches", "box.menu.game", "box.menu.operator", "box.menu.top",
    "store.recovery.jobs",
)  # fmt: skip

log = Log(__name__)


class PartDied(Exception):
    """A thread has ended, so the daemon ends too, and is started afresh."""


class _StoreThread:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self.submit: Callable[[Job], None] = self._jobs.put
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(_FINISH_SAVING_WITHIN)


class Service:
    def __init__(
        self,
        config: Config,
        folder: Path,
        backend: Backend,
        dice: Dice,
        settings_fault: Fault | None = None,
        connect: Callable[[schema.Panel], Link] | None = None,
    ) -> None:
        """Raises UserError if the data or the pins are another program's."""
        self._folder = folder
        self._backend = backend
        self._stopping = False
        self._control: ControlSocket | None = None
        self._socket_failed = False
        open_link = connect or partial(hardware_link, pin_factory=backend.factory)

        def open_screen(panel: schema.Panel, on_fault: OnFault) -> PanelThread:
            return PanelThread(Panel(panel, lambda: open_link(panel)), time.monotonic, on_fault)

        with ExitStack() as opened:
            date = SystemClock()
            store = opened.enter_context(closing(Store(folder, date, threaded=True)))
            self._store_thread = opened.enter_context(closing(_StoreThread()))
            parts = Parts(
                clock=time.monotonic,
                wall_clock=lambda: date.now() if date.trusted() else None,
                backend=backend.name,
                pin_factory=backend.factory,
                polled=backend.polled,
                open_screen=open_screen,
                store=store,
                on_store_thread=self._store_thread.submit,
                dice=dice,
                think_for=THINK_FOR,
                under_voltage=under_voltage,
                shut_down=system.shut_down,
                folder=folder,
            )
            self.loop = opened.enter_context(closing(Loop(parts, config, settings_fault)))
            self._opened = opened.pop_all()
        self._event_log = EventLog(self.loop.snapshot)
        self.loop.on_change = self._changed
        self._good_config = None if settings_fault else config

    def run(self, once_lit: Job = lambda: None, once_loaded: Job = lambda: None) -> None:
        """Until `stop`. However it ends, the panel is dark and the pins are free."""
        loop, feed_every = self.loop, system.watchdog_interval()
        check_every = min(feed_every or HEARTBEAT, HEARTBEAT)
        check_at = time.monotonic() + check_every
        hurry_at, starting = time.monotonic() + _WAIT_FOR_QUIET, True
        start_steps = self._finish_starting(once_lit, once_loaded)
        try:
            while not self._stopping:
                loop.advance(now := time.monotonic())
                if starting and (loop.quiet or now >= hurry_at):
                    starting = next(start_steps, False)
                if now >= check_at:
                    self._check_threads()
                    self._show_signs_of_life(feed_watchdog=bool(feed_every) and not starting)
                    check_at = now + check_every
                due = now + (0 if loop.quiet else LOOK_AGAIN_AFTER) if starting else check_at
                loop.rest(min(loop.next_deadline(), due))
            system.notify("STOPPING=1")
        finally:
            if self._control:
                self._control.close()
            self._opened.close()

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        self._stopping = True
        self.loop.post(lambda: None)

    def _finish_starting(self, once_lit: Job, once_loaded: Job) -> Iterator[bool]:
        """What can wait for the first picture, in steps between which the loop runs."""
        once_lit()
        if self._good_config:
            self._store_thread.submit(partial(self._remember, self._good_config))
        for module in _FOR_THE_SOCKET:
            yield True
            import_module(f"shutbox.{module}")
        self._listen()
        log.info("shutbox %s is ready; its data is in %s", __version__, self._folder)
        system.notify("READY=1")
        for module in FOR_PLAY:
            yield True
            import_module(f"shutbox.{module}")
        once_loaded()

    def _remember(self, config: Config) -> None:
        code_changed = last_good.remember(self._folder, config)
        if code_changed:
            self.loop.post(CodeReset())

    def _changed(self, snapshot: LoopSnapshot) -> None:
        self._event_log.follow(snapshot)
        if self._control:
            self._control.publish(snapshot)

    def _show_signs_of_life(self, feed_watchdog: bool) -> None:
        if self._control:
            self._control.beat()
        elif self._socket_failed:
            self._listen()
        if feed_watchdog:
            system.notify("WATCHDOG=1")

    def _listen(self) -> None:
        """A folder that can't be written to costs only the socket, until it can be."""
        from shutbox.daemon.caller import Caller
        from shutbox.daemon.commands import answer
        from shutbox.daemon.control import ControlSocket

        try:
            commands = partial(answer, Caller(self.loop))
            self._control = ControlSocket(self._folder, commands, self.loop.snapshot)
        except OSError as error:
            if not self._socket_failed:
                log.warning("no control socket in %s: %s", self._folder, error.strerror)
            self._socket_failed = True

    def _check_threads(self) -> None:
        threads = {
            "panel": self.loop.healthy,
            "store": self._store_thread.alive and self.loop.parts.store.alive,
            "GPIO": self._backend.alive,
            "control": self._control is None or self._control.alive,
        }
        for name, alive in threads.items():
            if not alive:
                raise PartDied(f"the {name} thread has died")
