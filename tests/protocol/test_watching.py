"""Watchers on the control socket, of the real daemon and of a virtual box."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from shutbox.daemon import control, service
from shutbox.protocol import async_client, client
from shutbox.protocol.client import NotRunning, Watcher
from shutbox.protocol.snapshot import Snapshot
from shutbox.settings import SettingsError
from tests.support.live import until


def test_a_snapshot_is_the_same_after_its_trip_as_json(make_box):
    box = make_box(preset="roman-cats")
    box.command("set_house", values={"game.preset": "roman-cats", "game.tiles": [1, 2, 3, 4]})
    box.tap(2)
    box.panel(False)
    box.flip_down(1)
    snapshot = box.snapshot.public()
    assert Snapshot.from_json(json.loads(json.dumps(snapshot.to_json()))) == snapshot


def test_a_watcher_is_sent_each_change_and_its_events(live_box):
    box = live_box(dice=(3, 5))
    with closing(Watcher(box.folder)) as watcher:
        snapshots = iter(watcher)
        assert next(snapshots).status.phase == "ready"
        box.tap()
        rolled = until(lambda: (now := next(snapshots)).events and now)
    assert (rolled.status.dice, rolled.events[-1].dice) == ([3, 5], [3, 5])


def test_a_frozen_loop_is_noticed_though_its_socket_still_answers(live_box, monkeypatch):
    monkeypatch.setattr(service, "HEARTBEAT", 0.05)
    monkeypatch.setattr(client, "FROZEN_AFTER", 2.0)
    box, thaw = live_box(), threading.Event()

    async def watch_until_it_freezes():
        snapshots = async_client.watch(box.folder)
        await anext(snapshots)
        more = asyncio.ensure_future(anext(snapshots))
        await asyncio.sleep(2.3)
        assert not (more.done() and more.exception()), "an idle box is not a frozen one"
        box.service.loop.post(thaw.wait)
        await more
        async for _ in snapshots:
            pass

    try:
        with pytest.raises(NotRunning, match="stopped answering"):
            asyncio.run(watch_until_it_freezes())
        for ask in (lambda: box.request("status"), lambda: next(iter(Watcher(box.folder)))):
            with pytest.raises(NotRunning, match="stopped answering"):
                ask()
    finally:
        last_beat = box.service._control._beat_at
        thaw.set()
    until(lambda: box.service._control._beat_at > last_beat)
    assert box.request("status")["phase"] == "ready"


def test_watchers_that_leave_an_idle_box_free_their_places(live_box, monkeypatch):
    monkeypatch.setattr(service, "HEARTBEAT", 0.05)
    box = live_box()
    for _ in range(3):
        with closing(Watcher(box.folder)) as watcher:
            next(iter(watcher))
    until(lambda: not box.service._control._clients)


def test_a_refused_setting_arrives_with_its_key(live_box):
    with pytest.raises(SettingsError) as refused:
        live_box().request("set_house", values={"game.players": 99})
    assert refused.value.key == "game.players" and refused.value.problem in str(refused.value)


@pytest.fixture
def offered(make_box, tmp_path):
    """A virtual box with a control socket, and a function that acts on the box's thread."""
    with ThreadPoolExecutor(1) as thread:

        def act(work):
            return thread.submit(work).result()

        box = act(lambda: make_box(tmp_path, players=2))
        act(lambda: box.offer_socket(act))
        yield box, act
        act(box.unplug)


def test_a_slow_watcher_misses_snapshots_but_no_event(offered, tmp_path, monkeypatch):
    monkeypatch.setattr(control, "WATCH_DELAY", 0.3)
    box, act = offered
    with closing(Watcher(tmp_path)) as watcher:
        snapshots, heard = iter(watcher), []
        first = next(snapshots)
        act(box.play_to_the_end)
        while not heard or heard[-1].kind != "match-ended":
            heard += (latest := next(snapshots)).events
        while latest.records_version == first.records_version:
            latest = next(snapshots)
    assert heard == box.events


def test_a_virtual_boxes_socket_comes_and_goes_with_its_plug(offered, shutbox, tmp_path):
    box, act = offered
    act(lambda: box.roll(3, 5))
    assert "dice 3 5" in shutbox("report", "--data", tmp_path).out
    act(box.unplug)
    assert "no box is running" in shutbox("report", "--data", tmp_path).err
    act(box.plug)
    assert client.request(tmp_path, "status")["dice"] == [3, 5]
