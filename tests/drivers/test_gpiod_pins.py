"""The pin factory on a stand-in for the kernel's chip. The rig has the real kernel."""

import errno
import os
import struct
import time
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from gpiozero import InputDevice, OutputDevice, exc

gpiod = pytest.importorskip("gpiod")

from gpiod.line import Bias, Direction, Edge, Value  # noqa: E402

from shutbox.daemon import inputs  # noqa: E402
from shutbox.drivers import gpiod_edges  # noqa: E402
from shutbox.drivers.gpiod_pins import GpiodFactory  # noqa: E402
from shutbox.drivers.switches import Switches  # noqa: E402
from shutbox.settings.schema import Pins  # noqa: E402

PATIENCE = 30
EVENT = struct.Struct("q?")


class Line:
    """A line request, whose edges come down a pipe."""

    def __init__(self, settings):
        self.fd, self._edges = os.pipe()
        self.history, self.high, self.held, self.broken = [settings], True, True, False

    def __bool__(self):
        return self.held

    def move(self, high, lost=False, at=None):
        self.high = high
        if self.history[-1].edge_detection == Edge.BOTH and not lost:
            os.write(self._edges, EVENT.pack(int((at or time.monotonic()) * 1e9), high))

    def read_edge_events(self, most):
        if self.broken:
            raise OSError(errno.ENODEV, "No such device")
        kinds = gpiod.EdgeEvent.Type.FALLING_EDGE, gpiod.EdgeEvent.Type.RISING_EDGE
        return [
            SimpleNamespace(event_type=kinds[high], timestamp_ns=at)
            for at, high in EVENT.iter_unpack(os.read(self.fd, most * EVENT.size))
        ]

    def reconfigure_lines(self, config):
        self.history += config.values()
        if self.history[-1].direction == Direction.OUTPUT:
            self.high = bool(self.history[-1].output_value)

    def get_value(self, _):
        return Value(int(self.high))

    def set_value(self, _, value):
        self.high = bool(value)

    def release(self):
        self.held = False
        os.close(self.fd)
        os.close(self._edges)


class Chip:
    def __init__(self):
        self.lines = {}

    def request_lines(self, config, consumer, event_buffer_size=None):
        ((number, settings),) = config.items()
        if self.lines.get(number):
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.lines[number] = Line(settings)
        return self.lines[number]

    def get_line_info(self, _):
        return SimpleNamespace(consumer="onewire")

    def close(self):
        pass


class Listener:
    def __init__(self, factory, bcm):
        self._levels = SimpleQueue()
        self.device = InputDevice(bcm, pull_up=True, pin_factory=factory)
        self.line = factory.chip.lines[bcm]
        self.device.pin.when_changed = self.changed

    def changed(self, _ticks, level):
        self._levels.put(level)

    def next_level(self):
        return self._levels.get(timeout=PATIENCE)


@pytest.fixture
def open_factory(monkeypatch):
    monkeypatch.setattr(gpiod, "Chip", lambda _: Chip())
    monkeypatch.setattr(GpiodFactory, "_get_revision", lambda _: 0x902120)
    opened = []
    yield lambda: opened.append(GpiodFactory("a chip")) or opened[-1]
    for factory in opened:
        factory.close()
        factory._reservations.clear()


@pytest.fixture
def factory(open_factory):
    return open_factory()


@pytest.mark.parametrize(
    ("options", "bias"),
    [
        ({"pull_up": True}, Bias.PULL_UP),
        ({"pull_up": False}, Bias.PULL_DOWN),
        ({"pull_up": None, "active_state": True}, Bias.DISABLED),
    ],
)
def test_an_input_has_its_pull_and_no_interrupt_until_it_is_watched(factory, options, bias):
    with InputDevice(17, pin_factory=factory, **options):
        settings = factory.chip.lines[17].history[-1]
    assert (settings.bias, settings.edge_detection) == (bias, Edge.NONE)


def test_every_edge_arrives_in_order_even_two_alike(factory):
    switch, levels = Listener(factory, 17), [False, True, False, False, True] * 10
    for level in levels:
        switch.line.move(level)
    assert [switch.next_level() for _ in levels] == levels


def test_after_a_stall_edges_keep_the_kernels_times_and_order(open_factory, monkeypatch):
    monkeypatch.setattr(gpiod_edges.EdgeThread, "_dispatch", lambda _: None)  # it never gets a turn
    factory, edges = open_factory(), []
    switches = Switches(factory, Pins(), lambda *edge: edges.append(edge))
    for bcm, high, at in [(26, False, 10.0), (17, False, 10.25), (26, True, 10.5)]:
        factory.chip.lines[bcm].move(high, at=at)
    switches.collect()
    assert edges == [(0, True, 10.0), (1, True, 10.25), (0, False, 10.5)]


def test_a_loop_that_was_stalled_still_tells_a_tap_from_a_hold(open_factory, monkeypatch, make_box):
    monkeypatch.setattr(gpiod_edges.EdgeThread, "_dispatch", lambda _: None)
    factory = open_factory()
    monkeypatch.setattr(inputs, "Switches", lambda _, *rest: Switches(factory, *rest))
    box = make_box()

    def press_unseen(seconds):
        start = box.virtual.now + 1
        factory.chip.lines[26].move(False, at=start)
        factory.chip.lines[26].move(True, at=start + seconds)
        box.virtual.now += 5
        box.virtual.loop.advance(box.virtual.now)
        box.wait(2)

    box.dice(3, 5)
    press_unseen(0.1)
    assert (box.status.dice, box.status.hint) == ([3, 5], None)
    press_unseen(1)
    assert box.status.hint == [8]


def test_a_lost_edge_is_made_up_for(open_factory, monkeypatch):
    monkeypatch.setattr(gpiod_edges, "REREAD_SECONDS", 0.001)
    switch = Listener(open_factory(), 17)
    switch.line.move(False, lost=True)
    assert switch.next_level() is False


def test_a_muted_switch_has_no_interrupt_and_keeps_its_pull(factory):
    switch = Listener(factory, 17)
    switch.device.pin.when_changed = None
    settings = switch.line.history[-1]
    assert (settings.bias, settings.edge_detection) == (Bias.PULL_UP, Edge.NONE)
    switch.line.move(False)
    assert switch.device.pin.state is False
    switch.device.pin.when_changed = switch.changed
    switch.line.move(True)
    assert switch.next_level() is True


def test_a_failing_callback_silences_no_pin(factory, caplog):
    broken, sound = Listener(factory, 17), Listener(factory, 27)

    def fail(ticks, level):
        broken.changed(ticks, level)
        raise ValueError

    broken.device.pin.when_changed = fail
    for level in (False, True):
        for switch in (broken, sound):
            switch.line.move(level)
            assert switch.next_level() is level
    assert "the callback of GPIO17 failed" in caplog.text


def test_a_chip_that_goes_away_ends_the_thread_and_can_still_be_closed(factory):
    switch = Listener(factory, 17)
    assert factory.edge_thread.alive
    switch.line.broken = True
    switch.line.move(False)
    factory.edge_thread._thread.join(PATIENCE)
    assert not factory.edge_thread.alive
    switch.device.close()
    assert not switch.line.held


def test_an_active_low_output_never_pulses_and_is_left_an_input(factory):
    with OutputDevice(18, active_high=False, pin_factory=factory) as buzzer:
        line = factory.chip.lines[18]
        driven = [each.output_value for each in line.history if each.direction == Direction.OUTPUT]
        assert driven == [Value.ACTIVE]
        buzzer.on()
        assert not line.high
        buzzer.off()
    assert (line.history[-1].direction, line.history[-1].bias) == (Direction.INPUT, Bias.PULL_UP)
    assert not line.held


def test_a_busy_line_names_its_holder(factory):
    other = factory.chip.request_lines({4: gpiod.LineSettings()}, "onewire")
    with pytest.raises(exc.GPIOPinInUse, match="GPIO4 is in use by onewire"):
        InputDevice(4, pin_factory=factory)
    other.release()
    with InputDevice(4, pull_up=True, pin_factory=factory) as freed:
        assert freed.pin.state is True


def test_a_closed_pin_can_be_taken_again(factory):
    Listener(factory, 17).device.close()
    switch = Listener(factory, 17)
    switch.line.move(False)
    assert switch.next_level() is False


def test_closing_frees_every_line_and_ends_the_thread(factory):
    switches = [Listener(factory, bcm) for bcm in (17, 27)]
    factory.close()
    assert not any(switch.line.held for switch in switches)
    assert not factory.edge_thread.alive
