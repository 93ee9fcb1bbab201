import re
from dataclasses import fields
from pathlib import Path

import pytest

from shutbox import testing
from shutbox.testing import GameEvent, Player, Status, UserError
from shutbox.virtual import script

DOCS = Path(__file__).parents[2] / "docs"


def test_every_script_word_is_a_method_and_all_that_is_public_is_in_the_manual(shutbox_player):
    public = {name for name in dir(shutbox_player) if not name.startswith("_")}
    words = {{"up": "flip_up", "down": "flip_down"}.get(word, word) for word in script._READERS}
    assert public == {*words, "set", "roll", "status", "picture", "events", "pins"}
    manual = (DOCS / "testing.md").read_text("utf-8")
    names = [*public, *testing.__all__, *(each.name for each in fields(GameEvent))]
    assert [name for name in names if not re.search(rf"[` ]{name}[`(]", manual)] == []


def test_the_status_has_the_fields_that_the_manual_lists():
    table = (DOCS / "replay.md").read_text("utf-8").split("## The status")[1].split("##")[0]
    assert re.findall(r"^\| `(\w+)`", table, re.M) == [each.name for each in fields(Status)]


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("roll", (3, 7), "7 is no face"),
        ("dice", ([3, 5],), "no face"),
        ("flip_down", (3, 10), "tile 10 is not wired"),
        ("flip_down", (0,), "tile 0 is not wired"),
        ("flip_up", ("3",), "not wired"),
        ("wait", (-1,), "seconds from 0"),
        ("pace", (float("nan"),), "seconds from 0"),
        ("panel", ("dark",), "neither on nor off"),
        ("set", ("game.preset", "ten"), "wired"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(shutbox_player, method, arguments, words):
    before = shutbox_player.status
    with pytest.raises(UserError, match=words):
        getattr(shutbox_player, method)(*arguments)
    assert shutbox_player.status == before
    shutbox_player.roll(1, 2)
    shutbox_player.expect(dice=(1, 2), flipped=[])


def test_settings_that_are_no_mapping_are_refused():
    with pytest.raises(UserError, match="settings must be like"):
        Player(settings="game.players=2")


def test_set_works_only_before_the_first_step(shutbox_player):
    shutbox_player.set("game.players", 3)
    shutbox_player.roll(1, 2)
    assert (shutbox_player.status.scores, shutbox_player.events[-1].dice) == ([0, 0, 0], [1, 2])
    with pytest.raises(UserError, match="before every other step"):
        shutbox_player.set("game.players", 2)


def test_the_seed_decides_the_faces_and_two_boxes_share_no_pins():
    with Player(seed=5) as one, Player(seed=5) as same, Player(seed=6) as other:
        for player in (one, same, other):
            player.tap()
        one.flip_down(9)
        assert one.status.dice == same.status.dice != other.status.dice
        assert (one.status.flipped, same.status.flipped) == ([9], [])


def test_a_data_folder_outlasts_the_player(tmp_path):
    with Player(data=str(tmp_path)) as player:
        player.roll(3, 5)
    with Player(data=tmp_path) as player:
        assert (player.status.dice, player.events) == ([3, 5], [])


def test_pins_stay_wired_through_a_power_cut(shutbox_player):
    button = shutbox_player.pins[26]
    shutbox_player.unplug()
    shutbox_player.plug()
    for drive in (button.drive_low, button.drive_high):
        drive()
        shutbox_player.wait(0.1)
    assert shutbox_player.status.phase == "choosing"


@pytest.mark.shutbox(
    preset="friday",
    settings={"presets.friday": {"title": "Friday", "dice": "wooden", "scoring": "shut"}},
)
def test_a_house_preset_with_wooden_dice_and_a_name(shutbox_player):
    shutbox_player.name(1, "Ann")
    shutbox_player.flip_down(8)
    shutbox_player.flip_down(3, 9)
    shutbox_player.hold()
    shutbox_player.expect(scores=[20], names=["Ann"], phase="match-over")
    assert (shutbox_player.events[-1].kind, shutbox_player.events[-1].game) == (
        "match-ended",
        "Friday",
    )
