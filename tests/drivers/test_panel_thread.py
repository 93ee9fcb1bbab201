import queue
import threading
import time

import pytest

from shutbox.drivers.panel import Frame
from shutbox.drivers.panel_thread import PanelThread
from tests.drivers.test_panel import Bench, noise


def eventually(condition):
    end = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.002)


@pytest.fixture
def rig():
    bench = Bench()
    bench.faults = queue.Queue()
    bench.thread = PanelThread(bench.panel, time.monotonic, bench.faults.put)
    yield bench
    bench.thread.close()


def test_show_never_waits_for_the_bus_and_stale_frames_are_skipped(rig):
    stalled, go, shown = threading.Event(), threading.Event(), []
    show = rig.panel.show
    rig.panel.show = lambda frame, *rest: (shown.append(frame), show(frame, *rest))
    rig.after_write = lambda: (stalled.set(), go.wait(20))
    rig.thread.show(Frame(noise(0)))
    assert stalled.wait(20)
    rig.thread.show(Frame(noise(1), first_pages=range(6, 8)))
    rig.thread.show(Frame(noise(2)))
    assert rig.thread.busy
    go.set()
    eventually(lambda: not rig.thread.busy)
    assert rig.shows(noise(2))
    assert [frame.first_pages for frame in shown] == [range(0), range(6, 8)]


def test_it_retries_by_itself_and_reports_each_change_once(rig):
    rig.model.power_off()
    rig.thread.show(Frame(noise(1)))
    assert rig.faults.get(timeout=20).kind == "panel-silent"
    rig.model.power_on()
    assert rig.faults.get(timeout=20) is None
    assert rig.shows(noise(1)) and rig.faults.empty()


def test_in_the_dark_it_waits_with_no_timeout(rig, monkeypatch):
    timeouts, wait = [], threading.Condition.wait

    def noting(condition, timeout=None):
        if threading.current_thread().name == "panel":
            timeouts.append(timeout)
        return wait(condition, timeout)

    monkeypatch.setattr(threading.Condition, "wait", noting)
    rig.thread.show(Frame(noise(1)))
    eventually(lambda: timeouts and timeouts[-1] is not None)
    rig.thread.show(Frame(noise(1), "dark"))
    eventually(lambda: timeouts[-1] is None)
    assert not rig.model.lit and not rig.thread.busy


def test_closing_darkens_the_panel_and_ends_the_thread(rig):
    rig.thread.show(Frame(noise(1)))
    eventually(lambda: rig.model.lit)
    rig.thread.close()
    eventually(lambda: not rig.thread.alive)
    assert (rig.model.lit, rig.open_links) == (False, 0)


def test_a_bug_ends_the_thread_where_the_watchdog_can_see_it(rig, monkeypatch):
    raised = []
    monkeypatch.setattr(threading, "excepthook", lambda hook: raised.append(hook.exc_type))
    rig.thread.show(Frame(noise(1).convert("L")))
    eventually(lambda: not rig.thread.alive)
    assert raised == [ValueError]
