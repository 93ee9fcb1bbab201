"""Game events and Home Assistant's discovery, through the committed ACL and the released one."""

import json
import re
import shutil
from pathlib import Path

from shutbox.venue.announcer import discovery, events_topic
from shutbox.venue.messages import CALL_TOPIC, topic
from tests.support.live import until
from tests.venue.running import results_in

EVERYTHING = [
    *(topic(table, each) for table in ("bar", "watcher") for each in ("status", "results")),
    *(events_topic(table) for table in ("bar", "watcher")),
    *(name for table in ("bar", "watcher") for name, _ in discovery(table)),
    topic("bar", "receipts"),
    CALL_TOPIC,
]


def test_a_bell_hears_a_shut_box_and_nothing_secret(live_box, start_table, peer):
    bell = peer("watcher", "#")
    box = live_box(dice=[6, 3, 6, 2, 6, 1, 5, 1, 4, 1, 6, 4])
    start_table("bar", box.folder)
    assert bell.hear().topic == topic("bar", "status")
    box.request("name_player", seat=1, name="Zoë")
    for tiles in ([9], [8], [7], [6], [5], [1, 2, 3, 4]):
        box.tap()
        box.move(tiles, True)
    box.tap()
    events = []
    while not events or events[-1]["kind"] != "match-ended":
        message = bell.hear()
        if message.topic != topic("bar", "status"):
            assert (message.topic, message.retain) == (events_topic("bar"), False)
            events.append(json.loads(message.payload))
    kinds = ["match-began", *["rolled", "moved"] * 6, "turn-ended", "box-shut", "match-ended"]
    assert [event["kind"] for event in events] == kinds
    assert events[-2] | {"match_id": ""} == {
        "table": "bar", "kind": "box-shut", "seat": 1, "match_id": "", "names": ["Zoë"],
    }  # fmt: skip


def test_the_watcher_can_write_nothing_and_a_table_announces_only_itself(peer):
    watcher, snug = peer("watcher"), peer("snug")
    assert [name for name in EVERYTHING for each in (watcher, snug) if each.say(name, b"{}")] == []


def test_home_assistant_finds_a_table_that_asks_for_it(tmp_path, start_table, peer):
    early = peer("watcher", "homeassistant/#", topic("+", "status"))
    start_table("snug", tmp_path / "snug")
    assert early.hear().topic == topic("snug", "status")
    start_table("bar", tmp_path / "bar", home_assistant=True)
    until(lambda: early.hear().topic.startswith("homeassistant/event/"))
    late = peer("watcher", "homeassistant/+/+/+/config")
    heard = [late.hear() for _ in range(3)]
    for message in heard:
        assert re.fullmatch(r"homeassistant/\w+/bar/[\w-]+/config", message.topic)
    configs = [json.loads(message.payload) for message in heard]
    assert len({each["unique_id"] for each in configs}) == 3
    assert {each["state_topic"] for each in configs} == {
        topic("bar", "status"),
        events_topic("bar"),
    }


def test_a_broker_with_the_released_acl_still_carries_results(
    broker, live_box, start_table, start_league, league_folder, caplog
):
    broker.kill()
    shutil.copy(Path(__file__).with_name("released") / "shutbox.acl", broker.folder)
    broker.start()
    start_league()
    box = live_box(dice=[3, 5, 3, 4], losing_roll=7)
    start_table("bar", box.folder, home_assistant=True)
    box.tap()
    box.move([2, 6], True)
    box.tap()
    until(lambda: results_in(league_folder))
    assert "refuses" not in caplog.text
