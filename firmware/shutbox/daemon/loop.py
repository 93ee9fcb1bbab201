"""The loop that joins the parts. One thread runs it, and the others post to its inbox."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import assert_never

from shutbox.box import effects, events, health
from shutbox.box.notices import Notice
from shutbox.box.saved_state import SavedState
from shutbox.box.step import next_deadline, step
from shutbox.box.tiles import next_rules
from shutbox.daemon import saved_state_codec
from shutbox.daemon.display import Display
from shutbox.daemon.game_events import events_between
from shutbox.daemon.inbox import Inbox
from shutbox.daemon.inputs import Edge, Inputs
from shutbox.daemon.parts import Job, Parts
from shutbox.daemon.quick_flips import QuickFlips
from shutbox.daemon.replay_recorder import ReplayRecorder
from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.daemon.solver_runner import SolverRunner
from shutbox.daemon.startup import Startup
from shutbox.daemon.store_client import StoreClient
from shutbox.daemon.system import PowerMonitor
from shutbox.drivers.buzzer import Buzzer
from shutbox.faults import Fault
from shutbox.protocol.status import GameEvent
from shutbox.settings import Config
from shutbox.text import faults

Message = Edge | events.Event | Job

_PAUSE_BETWEEN_SLICES = 0.00005  # lets the edge and panel threads have the interpreter
LOOK_AGAIN_AFTER = 0.02


class Loop:
    """It has no tick: call `advance` when `next_deadline` comes, or something has been posted."""

    def __init__(self, parts: Parts, config: Config, settings_fault: Fault | None = None) -> None:
        self.parts = parts
        self.on_change: Callable[[LoopSnapshot], None] = lambda snapshot: None
        self._inbox: Inbox[Message] = Inbox()
        self.post = self._inbox.post  # from any thread, or a signal handler

        start = Startup(parts, config, settings_fault, os.urandom(8).hex())
        self.store_client = StoreClient(parts, self.post)
        self._solver = SolverRunner(parts.coach, parts.think_for, self.post)
        self._power = PowerMonitor(parts.under_voltage, parts.clock())
        self._inputs = Inputs(
            parts, start.settings, saved_state_codec.counts(start.notes), self.post, self._note_edge
        )
        self._buzzer = Buzzer(parts.pin_factory, start.settings.pins)
        self.state, asked = start.switch_on(self._inputs.reading, self._buzzer.fault)
        self.recorder = ReplayRecorder(self.state)
        self._display = Display(parts, self._panel_faulted, self.state)
        self._quick_flips = QuickFlips(self._inbox, self._display, parts.clock)
        self._think_at = self.state.now
        self._being_saved: list[SavedState] = []
        self._game_events: list[GameEvent] = []  # for the next snapshot
        self._faults = health.faults(self.state)
        self.snapshot = self._take_snapshot()
        self._solver.follow(None, self.state)
        for effect in asked:
            self._perform(effect)

    @property
    def healthy(self) -> bool:
        return self._display.screen.alive

    @property
    def quiet(self) -> bool:
        """Whether other work can be done now without holding up a flip."""
        return not (
            self.state.input.switches.moving or self._display.screen.busy or self.has_messages
        )

    @property
    def has_messages(self) -> bool:
        return bool(self._inbox)

    def wait(self, seconds: float) -> None:
        """Sleep, until something is posted at the latest."""
        self._inbox.wait(seconds)

    def rest(self, until: float) -> None:
        """`wait`, in real time. The picture for a flip is made ready, and shown if one comes."""
        self._quick_flips.draw_ahead(self.state, until)
        self._inbox.wait(until - self.parts.clock())
        self._quick_flips.answer(self.state, self._inputs, until)

    def next_deadline(self) -> float:
        deadlines = (
            next_deadline(self.state),
            self._display.scene.until,
            self._buzzer.next_deadline(),
            self.store_client.next_deadline(),
            self._think_at if self._solver.has_work else None,
        )
        return min((self._inputs.next_deadline(), *(due for due in deadlines if due is not None)))

    def advance(self, now: float) -> None:
        before = self.state
        self._inputs.collect()
        self._read_inbox(now)
        self._inputs.reread(now)
        self._run_timers(now)
        self._check_power(now)
        self.store_client.advance(now)
        self._read_inbox(now)
        due = self._display.scene.until
        if self.state is not before or (due is not None and now >= due):
            self.apply(events.Tick(now))
        self.publish()
        self._buzzer.advance(now)
        self._think(now)

    def apply(self, event: events.Event) -> None:
        """On the loop's thread only. Raises UserError, and changes nothing, if it is refused."""
        before = self.state
        self.state, asked = step(before, event)
        self.recorder.follow(self.state)
        if self.state.saved is not before.saved:
            # Saves answer in order, so those before the one that has answered are done too.
            for old, new in pairwise((before.saved, *self._being_saved[:-1], self.state.saved)):
                self._game_events += events_between(old, new)
            self._being_saved.clear()
        if self.state.settings.pins != before.settings.pins:
            self._rewire()
        if self.state.saving is not before.saving or self.state.input is not before.input:
            self._solver.follow(before, self.state)
        for effect in asked:
            self._perform(effect)

    def publish(self) -> None:
        """On the loop's thread only. Brings the panel and the snapshot up to date."""
        if self.state is not self.snapshot.state:
            self._display.follow(self.state)
            self._inputs.dark = self._display.scene.brightness == "dark"
            self.snapshot = self._take_snapshot()
            self.on_change(self.snapshot)

    def close(self) -> None:
        """Darken the panel and free the pins."""
        self._display.screen.close()
        self._inputs.close()
        self._buzzer.close()

    def _read_inbox(self, now: float) -> None:
        while self._inbox:
            message = self._inbox.take()
            if isinstance(message, Edge):
                # If the loop was held up, what came due between two edges still happens there.
                self._run_timers(message.at)
                if message.source is self._inputs:
                    self._inputs.edge(message.switch, message.down, message.at)
                    self._sense(message.at)
            elif callable(message):
                self.apply(events.Tick(now))
                message()
            else:
                self.apply(events.Tick(now))
                self.apply(message)

    def _run_timers(self, until: float) -> None:
        while True:
            timers = (self._inputs.debounce_deadline(), next_deadline(self.state))
            due = min((timer for timer in timers if timer is not None), default=None)
            if due is None or due > until:
                return self._sense(until)
            self._inputs.advance(due)
            self.apply(events.Tick(due))
            self._sense(due)

    def _sense(self, now: float) -> None:
        if self._inputs.reading is not self.state.input.switches:
            if now > self.state.now:
                self.apply(events.Tick(now))
            self.apply(events.Sensed(self._inputs.reading))

    def _take_snapshot(self) -> LoopSnapshot:
        known, self._faults = self._faults, health.faults(self.state)
        new = (fault for fault in self._faults if fault not in known)
        happened = (*self._game_events, *(GameEvent("fault", fault=faults.line(f)) for f in new))
        self._game_events.clear()
        display, version = self._display, self.store_client.records_version
        return LoopSnapshot(
            self.state, display.scene, display.image, self.parts.backend, happened, version
        )

    def _think(self, now: float) -> None:
        if not self._solver.has_work or now < self._think_at:
            return
        # A turn of the loop between every two slices would cost as much as the slices.
        self._think_at = now + LOOK_AGAIN_AFTER
        until = self.next_deadline()
        while self.quiet and self._solver.has_work:
            self._solver.think()
            self.wait(_PAUSE_BETWEEN_SLICES)
            self._think_at = self.parts.clock()
            if self._think_at >= until:
                return

    def _check_power(self, now: float) -> None:
        found = self._power.faults(now)
        if found != self.state.health.faults.get("power", ()):
            self.post(events.Faulted("power", found))

    def _rewire(self) -> None:
        counts = self._inputs.reading.counts
        self._inputs.close()
        self._inputs = Inputs(self.parts, self.state.settings, counts, self.post, self._note_edge)
        self.apply(events.Sensed(self._inputs.reading, rewired=True))

    def _note_edge(self, switch: int, down: bool, at: float) -> None:
        self.recorder.edge(switch, down, at)

    def _panel_faulted(self, fault: Fault | None) -> None:
        self.post(events.Faulted("panel", (fault,) if fault else ()))

    def _perform(self, effect: effects.Effect) -> None:
        state = self.state
        match effect:
            case effects.RollDice():
                rolled = self.parts.dice.roll(effect.count)
                self.recorder.rolled(rolled.faces)
                self.apply(rolled)
            case effects.Save():
                self._being_saved.append(effect.saved)
                self.store_client.save(effect, state.input.switches.counts)
            case effects.Beep():
                self._buzzer.play(effect.sound, state.now)
            case effects.Solve():
                self._solver.ask(effect)
            case effects.ReadRecords():
                self.store_client.read_records(
                    state.match.rules if state.match.log else next_rules(state)
                )
            case effects.Rate():
                self.store_client.change_records(
                    lambda store: store.rate(effect.match_id, effect.costs)
                )
            case effects.RemoveName():
                self.store_client.change_records(lambda store: store.remove_name(effect.name))
            case effects.ClearRecords():
                self.store_client.change_records(lambda store: store.clear_records())
            case effects.SaveReport():
                from shutbox.daemon import bug_report  # seldom needed, so the start doesn't pay

                script = bug_report.script(self.recorder)
                self._run_and_notify(lambda: bug_report.save(self.parts.folder, script))
            case effects.ShutDown():
                self._run_and_notify(self.parts.shut_down)
            case _:
                assert_never(effect)

    def _run_and_notify(self, slow_work: Callable[[], Notice | None]) -> None:
        def job() -> None:
            if notice := slow_work():
                self.post(events.Told(notice))

        self.parts.on_store_thread(job)
