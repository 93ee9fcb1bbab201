import json
import threading
from collections import Counter

import pytest

from shutbox.daemon import control, dice, service
from shutbox.errors import UserError
from shutbox.protocol.client import connect, result_of
from shutbox.store import Store
from shutbox.store.recovery import files
from tests.support.live import until


def test_polled_pins_play_too(live_box):
    box = live_box(dice=(3, 5), polled=True)
    box.tap()
    box.move([8], True)
    assert box.request("status")["verdict"] == "exact"


def test_a_card_that_stalls_hides_the_roll_and_holds_up_no_tile(live_box, monkeypatch):
    box, card, save = live_box(dice=(3, 5)), threading.Event(), Store.save
    monkeypatch.setattr(Store, "save", lambda *arguments: card.wait() and save(*arguments))
    box.move([0], True)
    box.move([0], False)
    until(lambda: box.state.saving.pending)
    box.move([8], True)
    assert box.request("status")["dice"] == []
    card.set()
    until(lambda: box.request("status")["verdict"] == "exact")


def test_a_hint_is_solved_in_slices_while_the_box_plays(live_box):
    box = live_box(dice=(6, 6), button__hold=0.2, players=3)
    box.tap()
    box.move([0], True)
    until(lambda: "Let go: hint" in "".join(box.request("status")["text"]))
    box.move([0], False)
    assert sum(until(lambda: box.request("status")["hint"])) == 12


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_dead_thread_ends_the_daemon_so_that_it_is_restarted(live_box, monkeypatch):
    monkeypatch.setattr(service, "HEARTBEAT", 0.02)
    box = live_box()
    box.service.loop.parts.on_store_thread(lambda: 1 / 0)
    until(lambda: box.error)
    assert "store thread" in str(box.error) and not box.panel.lit


def test_a_new_code_in_the_settings_ends_the_wait_after_wrong_guesses(live_box, make_box, tmp_path):
    live_box(tmp_path, operator__code="1234").stop()
    guesser = make_box(tmp_path, operator__code="1234")
    for _ in range(3):
        guesser.choose("More", "Operator", *["Digit 1"] * 4)
        guesser.menu()
    guesser.unplug()
    same = live_box(tmp_path, operator__code="1234")
    assert same.state.operator.locked_until > same.state.now
    same.stop()
    new = live_box(tmp_path, operator__code="4321")
    until(lambda: new.state.saved.wrong_codes == 0)
    assert new.state.operator.locked_until <= new.state.now


def test_a_deep_data_folder_still_gets_its_socket(live_box, tmp_path):
    assert live_box(tmp_path / ("deep" * 40)).request("status")["phase"] == "ready"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("status", "JSON object"),
        ("[" * 5000, "JSON object"),
        ('{"command": "roll"}', "no command 'roll'"),
        ('{"command": ["status"]}', "command must be text"),
        ('{"command": "name_seat", "match_id": "x", "seat": "1", "name": "A"}', "seat must be"),
        ('{"command": "name_seat", "match_id": "x", "seat": 1, "name": "A"}', "given way"),
        ('{"command": "set_house", "values": {"pins.roll": 4}}', "not a house rule"),
        ('{"command": "set_house", "values": {"game.preset": "ten"}}', "wired"),
        ('{"command": "show_test", "driver": "ssd1306", "seconds": NaN}', "seconds must"),
        ('{"command": "offer_link", "modules": ["01"], "lines": [], "seconds": 5}', "square"),
        ('{"command": "delivered", "receipts": [["a"]]}', "pairs"),
        ('{"command": "restore"}', "no file"),
        pytest.param(" " * 70_000, "bytes at most", id="too long"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_request_is_refused_and_changes_nothing(live_box, line, words):
    box = live_box()
    before = box.request("snapshot")
    with connect(box.folder) as connection, connection.makefile("rb") as lines:
        connection.sendall(line.encode() + b"\n")
        reply = json.loads(lines.readline())
    assert not reply["ok"] and words in reply["error"]
    assert box.request("snapshot") == before


def test_clients_past_the_limit_are_turned_away(live_box):
    box = live_box()
    crowd = [connect(box.folder) for _ in range(control.MOST_CLIENTS)]
    refused = pytest.raises(UserError, match="clients")
    with connect(box.folder) as last, last.makefile("rb") as lines, refused:
        result_of(lines.readline())
    for connection in crowd:
        connection.close()


def test_every_random_byte_that_is_used_gives_each_face_the_same_chance(monkeypatch):
    every_byte = iter(bytes([n]) for n in range(255, -1, -1))
    monkeypatch.setattr(dice.os, "urandom", lambda _: next(every_byte))
    assert Counter(dice.fair_face() for _ in range(252)) == dict.fromkeys(range(1, 7), 42)


def test_a_warning_that_no_retry_can_mend_wakes_nothing(make_box, tmp_path, monkeypatch):
    (mounts := tmp_path / "mounts").write_text("card / tmpfs rw 0 0\n")
    monkeypatch.setattr(files, "MOUNTS", mounts)
    box = make_box(tmp_path / "data")
    assert box.snapshot.public().fault_kinds == ("in-memory",)
    assert box.loop.store_client.next_deadline() is None
