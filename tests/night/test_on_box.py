"""One real box keeps a night's log, through its control socket."""

import subprocess
import sys

import pytest

from shutbox.errors import UserError
from shutbox.evening.offers import Offers
from shutbox.evening.on_box import BoxEvening
from shutbox.protocol.snapshot import Snapshot


def look(evening, box):
    evening.show(Snapshot.from_json(box.request("snapshot")))
    evening.step()
    return evening.view()


def two_are_called(box, game="classic"):
    look(evening := BoxEvening(box.folder), box)
    evening.act({"action": "open", "format": "round-robin", "game": game, "minutes": 30})
    for name in ("Ann", "=Bob"):
        evening.act({"action": "join", "name": name})
    evening.act({"action": "start"})
    look(evening, box)
    return evening


def test_the_operator_can_remove_a_name_that_has_only_joined(live_box):
    evening = two_are_called(box := live_box())
    box.request("remove_name", name="=bob")
    assert [each["name"] for each in look(evening, box)["players"]] == ["Ann", "Player 2"]


def test_while_the_game_is_stopped_the_night_shows_but_takes_no_action(live_box):
    evening = two_are_called(box := live_box())
    box.stop()
    evening.show(None)
    with pytest.raises(UserError, match="not running"):
        evening.act({"action": "finish"})
    evening.step()
    assert (evening.view()["phase"], evening.view()["tables"][0]["state"]) == ("playing", "off")


def test_a_game_that_the_box_lacks_tiles_for_is_not_offered(live_box):
    with pytest.raises(UserError, match="no game 'full-house'"):
        two_are_called(live_box(), "full-house")


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([[1, "open", [], ""]], "must be a list"),
        ([[1, "\ud800", {}, ""]], "must be a list"),
        ([[1, "join", {}, "x" * 40]], "16 characters"),
        ([[2**70, "open", {}, ""]], "changed meanwhile"),
    ],
)
def test_a_bad_entry_is_refused(live_box, entries, cause):
    box = live_box()
    with pytest.raises(UserError, match=cause):
        box.request("log_night", night=1, entries=entries)
    assert box.request("status")["faults"] == []


def test_a_call_that_has_its_result_is_not_shown_again(make_box, live_box, tmp_path):
    offer = {"call": "c1", "names": ["Ann", "Bob"], "rules": {}, "seconds": 60}
    with make_box(tmp_path / "data") as box:
        box.command("offer_match", **offer)
        box.tap()
        for _called_and_then_casual in range(2):
            box.play_to_the_end()
    box = live_box()
    for call, shown in (("c1", ""), ("c2", "c2")):
        Offers(box.folder).put(offer | {"call": call})
        assert box.request("snapshot")["offered_call"] == shown


def test_a_box_that_has_had_no_night_loads_none_of_the_formats(tmp_path):
    script = """import sys, pathlib
from shutbox.evening.on_box import BoxEvening
evening = BoxEvening(pathlib.Path(sys.argv[1]))
evening.start()
print(evening.view()["phase"])
evening.close()
print([name for name in sys.modules if name.startswith("shutbox.night")])"""
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert said.split() == ["none", "[]"]
