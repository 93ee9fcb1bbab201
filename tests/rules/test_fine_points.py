"""Rare turns of the rules, and the words of their refusals."""

import pytest

from shutbox.rules import (
    Abandon,
    BadMatch,
    IllegalPlay,
    Move,
    Objection,
    Roll,
    Starts,
    match_from_json,
    match_to_json,
    objection,
    preset,
)
from shutbox.rules.check import first_clash
from tests.rules.playing import new, roll, shut, turns


def test_whoever_wins_a_roll_off_with_wooden_dice_starts_every_round():
    now = new(players=3, dice="wooden", first_player="roll-off").then(Starts(2)).progress
    assert (now.first_seat, now.order) == (2, (2, 3, 1))


def test_a_lead_in_one_row_does_not_win_a_match_to_a_limit():
    def left_after_three_turns(**rules):
        match = new("roman-cats", first_player=1, losing_roll=12, **rules)
        for tile in (9, 8, 7):
            match = roll(shut(match, tile), 6, 6)
        return match.then(Abandon()).progress.winners

    assert left_after_three_turns() == (1,)  # 24 taken, and 21 left
    assert left_after_three_turns(match="limit") == ()


def test_there_is_no_score_to_beat_in_a_shared_row():
    assert shut(new("roman-cats", first_player=1), 9).progress.to_beat is None


@pytest.mark.parametrize(
    ("game", "flipped", "why"),
    [
        ("roman-cats", (3, 4), Objection("one-tile")),
        ("unlucky-seven", (7,), Objection("losing-roll", 7)),
        ("classic", (4, 3), Objection("not-yours", 4)),  # a stored move is in rising order
    ],
)
def test_a_throw_for_one_tile_is_refused_with_its_own_reason(game, flipped, why):
    match = new(game, dice="wooden", first_player=1, move="one-tile")
    assert objection(match.progress, flipped) == why


@pytest.mark.parametrize(
    ("match", "entry", "why"),
    [
        (turns(new(), (3, 6, 9)), Roll((1, 1)), "the match is over"),
        (new(), Roll((1, 7)), "(1, 7) is no roll of the dice allowed"),
        (roll(new(), 3, 5), Move((7,)), "(7,) is no move here"),
    ],
)
def test_an_illegal_play_says_why(match, entry, why):
    with pytest.raises(IllegalPlay) as refusal:
        match.then(entry)
    assert str(refusal.value) == why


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
