"""A table's status, from a real box's snapshot to the league's view of the room."""

from dataclasses import replace

import pytest

from shutbox.rules.names import MOST_CODE_POINTS
from shutbox.venue.messages import LARGEST, BadMessage, table_of
from shutbox.venue.status import FORGOTTEN_AFTER, Status
from shutbox.venue.table_registry import MOST_TABLES, SILENT_AFTER, TableRegistry
from tests.support.player import TWELVE_PINS


def status_of(box):
    return Status.decode(Status.of("a", box.snapshot.public()).encode())


def test_a_table_is_free_until_a_roll_and_again_once_it_is_left(make_box):
    box = make_box(players=2)
    assert status_of(box).state == "free"
    box.roll(3, 5)
    assert status_of(box).state == "playing"
    box.wait(120)
    assert (status_of(box).state, status_of(box).dice) == ("free", ())
    box.tap()
    box.play_to_the_end()
    assert (status_of(box).state, list(status_of(box).winners)) == (
        "finished",
        box.status.winners,
    )
    box.wait(120)
    assert status_of(box).state == "free"


@pytest.mark.parametrize("dice", ["own", "wooden"])
def test_a_table_with_the_players_dice_is_free_until_a_flip(make_box, dice):
    box = make_box(dice=dice)
    assert status_of(box).state == "free"
    box.flip_down(8)
    assert (status_of(box).state, status_of(box).flipped) == ("playing", (8,))


def test_a_table_with_a_stuck_button_is_out_of_order(box):
    assert not status_of(box).out_of_order
    box.press()
    box.wait(25)
    assert Status.of("a", box.snapshot.public()).out_of_order


def test_the_bar_sees_no_roll_before_the_players_do(box):
    box.dice(3, 5)
    box.press_for(0.1)
    box.wait(0.1)
    assert (box.status.dice, status_of(box).dice) == ([3, 5], ())
    box.pause()
    assert status_of(box).dice == (3, 5)


@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "roman-cats"},
        {"opponent": "casual", "numerals": "kanji"},
        {"preset": "full-house", "scoring": "digits", "players": 8, "pins__tiles": TWELVE_PINS},
        {"dice": "own"},
        {"preset": "long"},
        {"preset": "count-up", "players": 4, "teams": 2, "handicap": [0, 999, 0, 5], "limit": 30},
    ],
    ids=["cats", "opponent", "largest", "own dice", "long", "teams"],
)
def test_the_league_accepts_every_status_of_a_whole_match(make_box, settings):
    box = make_box(**settings)
    while not box.state.match.over:
        box.play_a_step()
        assert status_of(box) == Status.of("a", box.snapshot.public())


def test_a_long_name_is_shortened_for_a_league_of_version_1_and_sent_whole_too(make_box):
    box, name = make_box(players=2), "👨‍👩‍👧‍👦" * 4
    box.roll(3, 5)
    box.name(2, name)
    status = status_of(box)
    assert (status.names, status.signed) == (("P1", name[:16]), ("", name))


def test_the_longest_status_is_within_the_limit():
    row, cat = tuple(range(1, 13)), "\U0001f408"
    longest = Status("a" * 32, "finished", "g" * 32, "arabic", row, row, row, (6, 6))
    longest = replace(longest, names=(cat * 16,) * 8, scores=(10**18,) * 8, winners=row[:8])
    sides = tuple(((seat,), 10**18, 999) for seat in row[:8])
    longest = replace(longest, signed=(cat * MOST_CODE_POINTS,) * 8, sides=sides, hello=True)
    assert len(longest.with_faults(*[cat * 999] * 9).encode()) <= LARGEST["status"]


def room(*heard, now=0):
    registry = TableRegistry()
    for table, box, state in heard:
        registry.hear(table, Status(box, state), 0)
    return {
        name: (each.state, "shared") if registry.is_shared(name, now) else (each.state,)
        for name, each in registry.tables(now).items()
    }


def test_a_late_will_from_before_a_power_cut_is_ignored():
    rebooted = ("bar", "old", "playing"), ("bar", "new", "free"), ("bar", "old", "offline")
    assert room(*rebooted) == {"bar": ("free",)}
    assert room(*rebooted, ("bar", "new", "offline")) == {"bar": ("offline",)}


def test_boxes_that_share_a_name_are_noticed():
    assert room(*(("bar", box, "free") for box in "abca")) == {"bar": ("free", "shared")}


def test_a_silent_table_goes_offline_and_is_then_forgotten():
    heard = ("bar", "a", "playing")
    assert room(heard, now=SILENT_AFTER - 1) == {"bar": ("playing",)}
    assert room(heard, now=SILENT_AFTER) == {"bar": ("offline",)}
    assert room(heard, now=FORGOTTEN_AFTER) == {}


def test_tables_are_in_the_order_that_people_count():
    names = ["Bar", "garden", "table-2", "table-10"]
    assert list(room(*((name, "a", "free") for name in reversed(names)))) == names


def test_there_is_a_limit_to_the_tables_and_an_empty_status_frees_a_place():
    registry, free = TableRegistry(), Status("a", "free")
    for number in range(MOST_TABLES):
        registry.hear(str(number), free, 0)
    with pytest.raises(BadMessage, match="256 tables"):
        registry.hear("bar", free, 0)
    registry.hear("0", None, 0)
    registry.hear("bar", free, 0)
    assert "bar" in registry.tables(0)


@pytest.mark.parametrize("name", ["", "<b>", "a b", "x" * 33, "bar\n"])
def test_a_topic_with_no_proper_name_is_refused(name):
    with pytest.raises(BadMessage):
        table_of(f"shutbox/tables/{name}/status")
