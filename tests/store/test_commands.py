"""Changing the records of a box that is being played on."""

import pytest

from shutbox.errors import UserError
from shutbox.store import Records, stage_restore
from tests.store.keeping import FORMATS, matches_in, mentions, overwrite, played_in
from tests.support.live import until


@pytest.fixture
def box(make_box, folder):
    """Annie has just finished a match, and Bob is on the roster."""
    box = make_box(folder)
    box.command("add_player", name=" Bob ")
    box.name(1, "Annie")
    box.score_18()
    return box


def roster(box):
    return box.state.summary.roster


def test_a_removed_name_leaves_the_box_and_every_file_and_is_counted(box, folder):
    assert box.command("remove_name", name="ANNIE") == {"results": 1}
    assert (box.status.names, roster(box), mentions(folder, "Annie")) == ([None], ("Bob",), [])
    box.power_cut()
    assert [match.names for match in matches_in(Records.open(folder))] == [("",)]


def test_a_rename_and_a_merge_reach_the_box_and_the_records(box, folder):
    assert box.command("rename_player", name="annie", to="Ann") == {"results": 1}
    assert (box.status.names, roster(box)) == (["Ann"], ("Ann", "Bob"))
    assert box.command("merge_players", name="Ann", into="BOB") == {"results": 1}
    assert (box.status.names, roster(box)) == (["Bob"], ("Bob",))
    assert Records.open(folder).player("Bob").matches == 1


def test_a_name_that_has_yet_to_finish_a_match_can_be_removed(box, folder):
    box.name(1, "Rudeword")
    assert box.command("remove_name", name="rudeword") == {"results": 0}
    assert mentions(folder, "Rudeword") == []


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("remove_name", {"name": "Cy"}, "nobody is called Cy"),
        ("remove_name", {"name": " "}, "give the player's name"),
        ("add_player", {"name": "x" * 17}, "16 characters"),
        ("rename_player", {"name": "Annie", "to": "bob"}, "Bob is another player"),
        ("rename_player", {"name": "Annie", "to": ""}, "give the player's name"),
        ("rename_player", {"name": "Cy", "to": "Di"}, "nobody is called Cy"),
        ("merge_players", {"name": "Annie", "into": "ANNIE"}, "one player already"),
        ("merge_players", {"name": "Annie", "into": "Cy"}, "nobody is called Cy"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(box, command, arguments, cause):
    with pytest.raises(UserError, match=cause):
        box.command(command, **arguments)
    assert (box.status.names, roster(box)) == (["Annie"], ("Annie", "Bob"))


def test_a_removed_latest_result_stays_removed_through_play_and_a_cut(box, folder):
    box.command("remove_result", match_id=box.state.match.id)
    box.name(1, "Bob")
    box.power_cut()
    assert matches_in(Records.open(folder)) == []


def test_a_restore_brings_no_dead_switch_or_wiring_from_the_backup(make_box, folder):
    box = make_box(folder)
    stage_restore(FORMATS / "format1-backup.db", folder)
    box.command("restore")
    box.power_cut()
    saved = box.state.saved
    assert (saved.house, saved.ignored, len(roster(box))) == ({"game.hints": False}, (), 7)
    assert box.command("switches")["counts"]["9"]["operations"] == 0


def test_a_real_daemon_repairs_its_store_unasked_and_shows_the_records(live_box, folder):
    played_in(folder, 4, backed_up=4)
    overwrite(folder / "shutbox.db", 0, b"ruined")
    box = live_box(folder)
    until(lambda: box.state.summary.matches == 4)
    until(lambda: any("came back" in fault for fault in box.request("status")["faults"]))
    assert box.request("remove_name", name="a")["results"] > 0
    until(lambda: "A" not in box.state.summary.roster)
