"""Real boxes, a real broker and a league: every result arrives, once."""

import os
import shutil
import sys
import threading
import time
from contextlib import closing

import pytest

from shutbox.rules import Move, Roll
from shutbox.store import Records, Result, Store
from shutbox.text.league import line
from shutbox.venue.league import League
from shutbox.venue.link import LARGEST_PACKET
from shutbox.venue.messages import Receipt, topic
from shutbox.venue.outbox import WINDOW
from tests.store.keeping import CLASSIC, finish, fresh, played_in, solo
from tests.support.live import OnThread, until
from tests.venue.running import encode_result, results_in, waiting_in

ONE_ROLL = {"losing_roll": 7}  # with a first roll of 3 and 4, a tap is a whole match


def table_at(league, name):
    return league.registry.tables(time.monotonic()).get(name)


def shows(league, name, **fields):
    def agrees():
        status = table_at(league, name)
        return status and all(getattr(status, key) == value for key, value in fields.items())

    return until(agrees)


def test_a_match_goes_from_the_button_to_the_standings(live_box, start_table, start_league):
    league, box = start_league(), live_box(dice=[3, 4], **ONE_ROLL)
    start_table("bar", box.folder)
    shows(league, "bar", state="free", game="Unlucky seven")
    box.tap()
    shows(league, "bar", state="finished", scores=(45,), dice=(3, 4))
    (game,) = until(lambda: league.games)
    assert [(each.name, each.average) for each in game.tonight.records] == [("", 45)]

    box.request("name_seat", match_id=box.state.match.id, seat=1, name="Zoë")
    until(lambda: league.games[0].season[0].name == "Zoë")
    assert [each.matches for each in league.games[0].season] == [1]
    box.request("remove_name", name="Zoë")
    until(lambda: [each.name for each in league.games[0].season] == [""])
    box.request("remove_result", match_id=box.state.match.id)
    until(lambda: not league.games)


def test_a_league_that_has_moved_gets_every_result_again(
    tmp_path, broker, live_box, start_table, start_league, league_folder
):
    played = played_in(tmp_path / "data", WINDOW + 5)
    start_table("bar", folder := live_box().folder)
    first = OnThread(League(broker.login("league"), tmp_path / "first"))
    until(lambda: not waiting_in(folder))
    first.stop()
    start_league()
    until(lambda: {each.match for each in results_in(league_folder)} == set(played))


@pytest.mark.skipif(not os.environ.get("SHUTBOX_TEST_ALL"), reason="slow; set SHUTBOX_TEST_ALL=1")
def test_a_match_over_the_brokers_limit_arrives_in_parts(
    tmp_path, live_box, start_table, start_league, league_folder
):
    """Passes cost a shared row nothing, so it has no longest match."""
    rules = {"row": "shared", "players": 2, "tiles": (2,), "one_die": "never"}
    match = fresh(**rules).with_log((Roll((6, 6)),) * 82_000 + (Roll((1, 1)), Move((2,))))
    with closing(Store(folder := tmp_path / "data")) as store:
        finish(store, match, solo())
    assert len(encode_result(Result(match))) > LARGEST_PACKET
    start_league()
    start_table("bar", live_box().folder)
    until(lambda: not waiting_in(folder), 300)
    assert match in [each.match for each in results_in(league_folder)]


def test_a_table_is_seen_live_with_its_faults_and_its_end(live_box, start_table, start_league):
    league, box = start_league(), live_box(dice=[3, 5], players=2)
    table = start_table("bar", box.folder)
    box.tap()
    box.move([2, 6], True)
    shows(league, "bar", state="playing", dice=(3, 5), flipped=(2, 6), scores=(None, None))
    box.panel.power_off()
    box.move([2], False)
    assert "OLED" in until(lambda: table_at(league, "bar").faults)[0]
    box.stop()
    shows(league, "bar", state="stopped", faults=("The game is not running",))
    live_box(players=2)
    shows(league, "bar", state="playing", dice=(3, 5), faults=())
    table.stop()
    shows(league, "bar", state="offline")


def test_results_wait_for_a_league_that_starts_late(
    tmp_path, live_box, start_table, start_league, league_folder, peer
):
    played = played_in(tmp_path / "data", 2 * WINDOW + 5)
    box, listener = live_box(), peer("league", topic("bar", "results"))
    start_table("bar", box.folder)
    listener.hear()  # the broker has had them, which is not enough
    assert len(waiting_in(box.folder)) == len(played)
    start_league()
    until(lambda: not waiting_in(box.folder))
    stored = results_in(league_folder)
    assert [(each.match, each.origin) for each in stored] == [(each, "bar") for each in played]


def test_results_outlive_a_dead_broker(broker, live_box, start_table, start_league, league_folder):
    league, box = start_league(), live_box(dice=[3, 4], **ONE_ROLL)
    start_table("bar", box.folder)
    shows(league, "bar", state="free")
    broker.kill()
    box.tap()
    assert "the broker at 127.0.0.1" in line(until(lambda: league.faults)[0])
    assert (len(waiting_in(box.folder)), results_in(league_folder)) == (1, [])
    broker.start()
    until(lambda: not waiting_in(box.folder))
    shows(league, "bar", state="finished")
    assert [each.match for each in results_in(league_folder)] == [box.state.match]


def test_results_are_sent_while_the_game_is_stopped_and_confirmed_once_it_runs(
    tmp_path, live_box, start_table, start_league, league_folder
):
    played_in(folder := tmp_path / "data", 3)
    start_league()
    start_table("bar", folder)
    until(lambda: len(results_in(league_folder)) == 3)
    assert len(waiting_in(folder)) == 3
    live_box()
    until(lambda: not waiting_in(folder))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")
def test_a_league_whose_disk_fails_confirms_nothing_until_it_is_mended(
    tmp_path, live_box, start_table, start_command, league_folder
):
    resource = pytest.importorskip("resource")
    played_in(tmp_path / "data", 3)
    box, league = live_box(), start_command("league", "league", league_folder)
    league.wait_for("connected")
    before = resource.prlimit(league.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(league.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    start_table("bar", box.folder)
    until(lambda: any("can't save" in fault for fault in league.view()["faults"]))
    assert (len(waiting_in(box.folder)), results_in(league_folder)) == (3, [])
    resource.prlimit(league.process.pid, resource.RLIMIT_FSIZE, before)
    until(lambda: not waiting_in(box.folder))
    assert Records.open(league_folder).summary(CLASSIC).matches == 3


@pytest.mark.parametrize("second_name", ["snug", "bar"])
def test_boxes_cloned_from_one_card_each_count(
    tmp_path, second_name, live_box, start_table, start_league, league_folder, caplog
):
    """The card holds two results and a match in play, so both boxes have all three ids."""
    played_in(tmp_path / "data", 2)
    original = live_box(dice=[1, 1], **ONE_ROLL)
    original.tap()
    original.stop()
    shutil.copytree(original.folder, tmp_path / "clone")
    league = start_league()
    boxes = {
        live_box(dice=[3, 4, 3, 4], **ONE_ROLL): "bar",
        live_box(tmp_path / "clone", dice=[2, 5, 3, 4], **ONE_ROLL): second_name,
    }
    for box, name in boxes.items():
        start_table(name, box.folder)
    for step in ("finish the old match", "play a new one, with the same dice"):
        for box in boxes:
            box.move([2], step == "finish the old match")
            box.tap()
            assert box.state.match.over, step
            until(lambda box=box: not waiting_in(box.folder))
    faces = [(1, 1, 2, 5), (1, 1, 3, 4), (3, 4), (3, 4)]
    until(lambda: sorted(each.match.faces for each in results_in(league_folder)[2:]) == faces)
    assert "lost the broker" not in caplog.text
    if second_name == "bar":
        assert league.is_shared("bar")


def test_nothing_received_reaches_the_game_but_receipts_for_what_was_sent(
    tmp_path, live_box, start_table, peer, caplog
):
    played = played_in(tmp_path / "data", WINDOW + 1)
    box, league = live_box(dice=[3, 5]), peer("league", topic("bar", "results"))
    box.tap()
    before = box.request("status")
    start_table("bar", box.folder)
    for _ in range(WINDOW):
        league.hear()
    orders = (b'{"command": "remove_name", "name": "A"}', b"\xff\x00", b'{"stored": [["a"]]}')
    for order in orders:
        assert league.say(topic("bar", "receipts"), order)
    unsent, sent = (played[-1].id, 1), (played[0].id, 1)
    league.say(topic("bar", "receipts"), Receipt([unsent, sent]).encode())
    until(lambda: len(waiting_in(box.folder)) < len(played))
    assert waiting_in(box.folder) == [each.id for each in played[1:]]
    assert box.request("status") == before
    assert caplog.text.count("dropped a message on shutbox/tables/bar/receipts") == len(orders)


def test_a_card_that_stalls_the_outbox_does_not_silence_the_table(
    tmp_path, live_box, start_table, start_league, monkeypatch
):
    played_in(tmp_path / "data", 1)
    stalled, recovered = threading.Event(), threading.Event()
    monkeypatch.setattr(Store, "delivered", lambda *_: (stalled.set(), recovered.wait(60)))
    league, box = start_league(), live_box(dice=[3, 5])
    box.tap()
    start_table("bar", box.folder)
    try:
        assert stalled.wait(30)
        box.move([8], True)
        shows(league, "bar", flipped=(8,))
    finally:
        recovered.set()
