import json
import random
from itertools import islice

import pytest

from shutbox.rules import PRESETS, BadMatch, Drop, match_from_json, match_to_json
from tests.rules.playing import at_random, miss, new, played_at_random, roll, shut

STORED = {
    "id": "test",
    "rules": {"one_die": "high-shut", "players": 2},
    "first_seat": 1,
    "names": ["", "猫"],
    "log": [["roll", 4, 5], ["move", 2, 7], ["drop", 4]],
    "marks": ["tile-dropped"],
    "faces_owed": [],
}


def assert_round_trip(match):
    back = match_from_json(json.loads(json.dumps(match_to_json(match))))
    assert (back, back.progress) == (match, match.progress)


def test_the_stored_form():
    match = shut(new("pub", players=2), (2, 7)).then(Drop(4)).named(2, "猫")
    assert match_to_json(match) == STORED
    assert match_from_json(STORED) == match


@pytest.mark.parametrize("dice", ["box", "wooden"])
@pytest.mark.parametrize("name", PRESETS)
def test_every_state_of_a_match_round_trips(name, dice):
    start = new(name, players=2, dice=dice, comeback=True)
    for match in islice(at_random(start, random.Random(name)), 60):
        assert_round_trip(match)


def test_a_match_of_many_turns_is_read_back_whole():
    start = new(players=8, match="rounds", rounds=20, teams=2, handicap=(5, 0) * 4, dice="own")
    assert_round_trip(played_at_random(start, random.Random(1)))


def test_what_is_new_about_an_old_game_stands_where_format_1_ignores_it():
    plain = miss(shut(new(players=2), 2))
    match = miss(shut(new(players=2, house_title="Friday"), 2)).marked("hinted", 2).taken_back()
    assert_round_trip(match)
    stored = match_to_json(match)
    assert set(stored) - set(match_to_json(plain)) == {"title", "seat_marks", "undone"}
    assert (stored["rules"], stored["marks"]) == ({"players": 2}, ["hinted", "taken-back"])


def test_every_kind_of_value_round_trips():
    assert_round_trip(roll(shut(new(), 9), 1, 2).taken_back().marked("hinted"))
    assert_round_trip(
        new(
            players=3,
            first_player=2,
            max_tiles_per_move=2,
            one_die_forced=True,
            match="limit",
            limit=50,
            rounds=5,
            dice="own",
            scoring="digits",
        )
    )


@pytest.mark.parametrize(
    "change",
    [
        {"id": ""},
        {"id": 7},
        {"rules": {"players": 9}},
        {"rules": {"players": True}},
        {"rules": {"players": 2, "colour": "red"}},
        {"rules": {"players": 2, "one_die": "maybe"}},
        {"rules": {"players": 2, "hints": 1}},
        {"rules": {"players": 2, "tiles": []}},
        {"rules": {"players": 2, "tiles": [1, 13]}},
        {"rules": []},
        {"first_seat": 3},
        {"names": ["one"]},
        {"names": ["", "x" * 99]},
        {"marks": ["golden"]},
        {"faces_owed": [7]},
        {"log": [["move", 9]]},
        {"log": [["roll", 4, 5], ["move", 8]]},
        {"log": [["roll", 4.0, 5]]},
        {"log": [["roll", 7, 1]]},
        {"log": [["dance"]]},
        {"log": [["drop"]]},
        {"log": [[]]},
        {"log": None},
        {"log": [["abandon", 1]]},
        {"rules": {"players": 2, "handicap": [5]}},
        {"rules": {"players": 2, "handicap": [0, -1]}},
        {"rules": {"players": 2, "house_title": "x"}},
        {"title": "a\x00"},
        {"seat_marks": [["hinted"]]},
        {"seat_marks": [[], ["golden"]]},
        {"undone": [["dance"]]},
    ],
)
def test_bad_data_is_refused(change):
    with pytest.raises(BadMatch):
        match_from_json(STORED | change)


@pytest.mark.parametrize("data", [None, [], "match", 5, {}])
def test_what_is_no_match_at_all_is_refused(data):
    with pytest.raises(BadMatch):
        match_from_json(data)
