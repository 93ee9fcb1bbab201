"""The whole words of each refusal, as they tell a person what to change."""

import pytest

from shutbox.errors import UserError
from shutbox.rules import (
    BadMatch,
    Drop,
    IllegalPlay,
    Move,
    Roll,
    Starts,
    check,
    clean_name,
    match_from_json,
    match_to_json,
    preset,
)
from shutbox.rules.check import first_clash
from shutbox.rules.names import check_distinct, clean_title
from tests.rules.playing import new, roll, turns


def refusal(kind, function, *arguments):
    with pytest.raises(kind) as refused:
        function(*arguments)
    return str(refused.value)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (preset("classic", tiles=()), "tiles: no tile is open at the start; list at least one"),
        (preset("ten"),
         "tiles: this game needs 10 tiles but 9 are wired; "
         "add their pins to pins.tiles, or choose a smaller game"),
        (preset("evens", first_move_includes=3),
         "first_move_includes: the first move needs tile 3, which is not in play; "
         "name one of game.tiles"),
        (preset("long", players=3), "players: this game is for exactly 2 players; choose so many"),
        (preset("roman-cats", players=5),
         "players: this game is for 2 to 4 players; choose so many"),
        (preset("classic", first_player=2),
         "first_player: there is no seat 2 to start; name one up to 1, or raise game.players"),
        (preset("classic", opponent="casual"),
         "opponent: the box needs someone to play; set game.players to 2 or more"),
        (preset("roman-cats", players=3, comeback=True),
         "comeback: the comeback roll is a rule for two players; "
         "turn it off, or set game.players to 2"),
        (preset("classic", players=3, teams=2),
         "teams: 2 teams need a multiple of 2 players, not 3; change game.players or game.teams"),
        (preset("classic", players=3, handicap=(1,)),
         "handicap: a handicap needs one number for each seat: 3, not 1; "
         "list them in the order of the seats, like [0, 0, 5], or change game.players"),
        (preset("roman-cats", losing_roll=2),
         "row: tile 2 could never be flipped alone, so the game might not end; "
         "drop game.losing_roll"),
        (preset("roman-cats", one_die="never"),
         "row: tile 1 could never be flipped alone, so the game might not end; allow one die"),
        (preset("classic", tiles=(1,), one_die="never"),
         "tiles: no roll has a first move under these rules; add tiles or drop a rule"),
    ],
)  # fmt: skip
def test_rules_that_clash(rules, words):
    assert refusal(UserError, check, rules, 9) == f"game.{words}"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"id": ""}, "the id is not a short text"),
        ({"id": "a" * 65}, "the id is not a short text"),
        ({"names": []}, "the names or the marks don't fit the seats"),
        ({"marks": ["lucky"]}, "['lucky'] are not marks"),
        ({"rules": {"players": 9}}, "9 is no value of players"),
        ({"log": [["comeback", 2]]}, "['comeback', 2] is no log entry"),
        ({"log": [["drop", 0]]}, "[0] should be whole numbers from 1 to 12"),
    ],
)
def test_data_that_is_no_match(damage, words):
    said = refusal(BadMatch, match_from_json, match_to_json(new()) | damage)
    assert said.replace('"', "'") == f"not a match: {words}"


@pytest.mark.parametrize(
    ("match", "entry", "why"),
    [
        (turns(new(), (3, 6, 9)), Roll((1, 1)), "the match is over"),
        (new(), Roll((1, 7)), "(1, 7) is no roll of the dice allowed"),
        (roll(new(), 3, 5), Move((7,)), "(7,) is no move here"),
        (new(), Starts(1), "Starts(seat=1) is not allowed here"),
        (new(), Drop(10), "tile 10 can't leave this game"),
    ],
)
def test_an_illegal_play_says_why(match, entry, why):
    assert refusal(IllegalPlay, match.then, entry) == why


def test_a_stored_face_that_no_die_has_is_named():
    with pytest.raises(BadMatch, match=r"7.* should be whole numbers from 1 to 6"):
        match_from_json(match_to_json(new()) | {"faces_owed": [7]})


@pytest.mark.parametrize(
    ("rules", "rule", "fix"),
    [
        (preset("long", handicap=(0, 5)), "handicap", "remove it"),
        (preset("long", match="rounds"), "match", "use round"),
        (preset("roman-cats", scoring="digits"), "scoring", "use sum or count"),
        (preset("roman-cats", scoring="shut"), "scoring", "use sum or count"),
        (preset("count-up", match="elimination"), "match", "use rounds or limit"),
    ],
)
def test_a_clash_names_the_rule_to_change_and_its_fix(rules, rule, fix):
    clash = first_clash(rules)
    assert (clash.rule, clash.fix) == (rule, fix)


@pytest.mark.parametrize(
    ("function", "given", "words"),
    [
        (clean_name, 5, "a name must be text"),
        (clean_name, "A\0", "a name can't hold control characters; type it again"),
        (clean_name, "A" * 17, "a name can have 16 characters at most; shorten it"),
        (clean_name, "\u0600",
         "a name needs at least one character that can be seen; type it again"),
        (clean_title, "A" * 61, "a title is one line of 1 to 60 characters"),
        (check_distinct, ["Al", "AL"], "AL already has a seat; add a letter to tell the two apart"),
    ],
)  # fmt: skip
def test_names_and_titles(function, given, words):
    assert refusal(UserError, function, given) == words
