"""The whole firmware on mock pins and a model of the panel, in a time that is handed in."""

import logging
import socket
import time
from collections.abc import Callable, Iterable, Mapping
from math import inf
from pathlib import Path
from typing import Any, Self

from PIL import Image

from shutbox.box import events
from shutbox.box.debounce import BUTTON
from shutbox.box.notices import Notice
from shutbox.daemon.caller import Caller
from shutbox.daemon.commands import answer
from shutbox.daemon.control import ControlSocket
from shutbox.daemon.dice import Dice
from shutbox.daemon.loop import Loop
from shutbox.daemon.parts import HEARTBEAT, Job, OnFault, Parts
from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.daemon.startup import with_stored_choices
from shutbox.drivers.panel import Frame, Panel
from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.protocol.status import GameEvent
from shutbox.settings import Config, schema
from shutbox.settings.layers import Values
from shutbox.solver import Coach
from shutbox.store import Records, Store, WallClock
from shutbox.tablebase import Tablebase
from shutbox.virtual.panel_model import PanelModel, model_link
from shutbox.virtual.pins import Harness

log = logging.getLogger(__name__)

# Runs a function on the thread that owns the box, waits, and gives its result.
OnBoxThread = Callable[[Callable[[], Any]], Any]


class _InlineScreen:
    """The panel with no thread: a frame is on it as soon as it is shown."""

    busy, alive = False, True

    def __init__(self, panel: Panel, clock: Callable[[], float], on_fault: OnFault) -> None:
        self.panel = panel
        self._clock = clock
        self._on_fault = on_fault
        self._reported: Fault | None = None

    def expect(self, frame: Frame) -> None:
        self.panel.expect(frame)

    def show(self, frame: Frame) -> None:
        self.panel.show(frame, self._clock())
        self.maintain()

    def maintain(self) -> None:
        self.panel.maintain(self._clock())
        if self.panel.fault != self._reported:
            self._reported = self.panel.fault
            self._on_fault(self._reported)

    def close(self) -> None:
        self.panel.close()


class _Calendar:
    """A date that moves with the box's own time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._start = time.time()

    def now(self) -> float:
        return self._start + self._clock()

    def trusted(self) -> bool:
        return True


class VirtualBox:
    """It starts switched on with every tile up. Nothing happens until time is let pass."""

    def __init__(
        self,
        config: Config | None = None,
        data: Path | None = None,
        *,
        dice: Dice | None = None,
        calendar: WallClock | None = None,
        coach: Coach | None = None,
        built_as: schema.Settings | None = None,
    ) -> None:
        """`built_as` gives the real wiring and panel, where the settings have them wrong."""
        self.now = 0.0
        self.config = config or Config()
        self.dice = dice or Dice()
        self.low_power = False
        self.card_delay = 0.0  # seconds that each job for the store takes
        self.on_event: Callable[[GameEvent], None] = lambda event: None
        self._data = data
        self._on_box_thread: OnBoxThread | None = None
        self._control: ControlSocket | None = None
        self._beat_at = inf
        self._calendar = calendar or _Calendar(lambda: self.now)
        self._coach = coach or Coach(Tablebase().look_up)
        stored = with_stored_choices(self.config, data) if data else self.config
        built = built_as or stored.settings()
        self.wires = Harness(built.pins)
        self.panel = PanelModel(built.panel.driver)
        self._upside_down = built.panel.upside_down
        self.panel_connected = True
        self._memory = None if data else Store(None, self._calendar)
        self._store_jobs: list[tuple[float, Job]] = []
        self._screen: _InlineScreen
        self.loop: Loop | None = None
        self.plug()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.unplug()

    @property
    def snapshot(self) -> LoopSnapshot:
        return self._running().snapshot

    @property
    def records(self) -> Records:
        return self._running().parts.store.records

    def status(self) -> dict[str, Any]:
        return self.snapshot.status.to_json()

    def picture(self) -> Image.Image:
        """What a player sees on the panel, rebuilt from the bytes that it was sent."""
        picture = self.panel.picture()
        return picture.transpose(Image.Transpose.ROTATE_180) if self._upside_down else picture

    def move(self, switches: Iterable[int], down: bool) -> None:
        for switch in switches:
            self.wires.move(switch, down)
        self.wait(0)

    def press(self, seconds: float) -> None:
        self.move([BUTTON], True)
        self.wait(seconds)
        self.move([BUTTON], False)

    def wait(self, seconds: float) -> None:
        self.advance_to(self.now + seconds)

    def advance_to(self, moment: float) -> None:
        while self.loop:
            while self._store_jobs and self._store_jobs[0][0] <= self.now:
                self._store_jobs.pop(0)[1]()
            self.loop.advance(self.now)
            self._screen.maintain()
            if self._control and self.now >= self._beat_at:
                self._control.beat()
                self._beat_at = moment + HEARTBEAT  # one is enough for a leap through time
            due = self.next_deadline()
            if due > moment:
                break
            self.now = max(self.now, due)
        self.now = max(self.now, moment)

    def next_deadline(self) -> float:
        if self.loop is None:
            return inf
        if self.loop.has_messages:
            return self.now
        others = (self._screen.panel.next_deadline(), *(due for due, _ in self._store_jobs[:1]))
        return min(
            self.loop.next_deadline(), self._beat_at, *(due for due in others if due is not None)
        )

    def command(self, command: str, **arguments: Any) -> Any:
        """As the control socket would answer it."""
        return self._answer({"command": command, **arguments})

    def offer_socket(self, on_box_thread: OnBoxThread) -> None:
        """Serves the control socket whenever the box is plugged in. Without data it does nothing.

        The caller must then keep the box's time up with real time, or it will seem frozen.
        """
        self._on_box_thread = on_box_thread
        if self.loop and self._data and not self._control and hasattr(socket, "AF_UNIX"):
            try:
                self._control = ControlSocket(
                    self._data,
                    lambda request: on_box_thread(lambda: self._answer(request)),
                    self.loop.snapshot,
                )
                self._beat_at = self.now
            except OSError as error:
                log.warning("no control socket in %s: %s", self._data, error.strerror)

    def start_match(self, choices: Values) -> None:
        """As if these `game` settings had been picked in the menu, and then "New match"."""
        self._running().apply(events.Tick(self.now))
        self._running().apply(events.SetTable(choices))
        self.wait(0)

    def unplug(self) -> None:
        """With no warning: whatever was on its way to the card is lost."""
        loop, self.loop = self.loop, None
        self._store_jobs.clear()
        if self._control:
            self._control.close()
        self._control, self._beat_at = None, inf
        self.panel.power_off()
        if loop:
            loop.close()
            loop.parts.store.close()

    def plug(self) -> None:
        if self.loop:
            return
        if self.panel_connected:
            self.panel.power_on()
        store = self._memory or Store(self._data, self._calendar)
        if self._memory:
            store.switch_on()
        calendar = self._calendar
        parts = Parts(
            clock=lambda: self.now,
            wall_clock=lambda: calendar.now() if calendar.trusted() else None,
            backend="mock",
            pin_factory=self.wires.factory,
            open_screen=self._open_screen,
            store=store,
            on_store_thread=self._send_store_job,
            dice=self.dice,
            coach=self._coach,
            under_voltage=lambda: self.low_power,
            shut_down=lambda: Notice("stays-on"),
            folder=self._data,
        )
        self.loop = Loop(parts, self.config)
        self.loop.on_change = self._changed
        if self._on_box_thread:
            self.offer_socket(self._on_box_thread)
        self.wait(0)

    def connect_panel(self, connected: bool) -> None:
        """It comes back as after power-on: dark, and not set up."""
        if connected and self.loop and not self.panel.powered:
            self.panel.power_on()
        elif not connected:
            self.panel.power_off()
        self.panel_connected = connected

    def _answer(self, request: Mapping[str, Any]) -> Any:
        return answer(Caller(self._running(), self._finish_store_jobs), request)

    def _changed(self, snapshot: LoopSnapshot) -> None:
        for event in snapshot.events:
            self.on_event(event)
        if self._control:
            self._control.publish(snapshot)

    def _open_screen(self, settings: schema.Panel, on_fault: OnFault) -> _InlineScreen:
        panel = Panel(settings, lambda: model_link(self.panel, settings))
        self._screen = _InlineScreen(panel, lambda: self.now, on_fault)
        return self._screen

    def _send_store_job(self, job: Job) -> None:
        if self.card_delay or self._store_jobs:
            free_at = self._store_jobs[-1][0] if self._store_jobs else self.now
            self._store_jobs.append((free_at + self.card_delay, job))
        else:
            job()

    def _finish_store_jobs(self) -> None:
        self.advance_to(self._store_jobs[-1][0] if self._store_jobs else self.now)

    def _running(self) -> Loop:
        if self.loop is None:
            raise UserError("the box is unplugged; plug it in first")
        return self.loop
