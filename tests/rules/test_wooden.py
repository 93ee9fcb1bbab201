"""The players' own dice: whole turns as they were seen, and what the box has to ask."""

import random

import pytest

from shutbox.rules import (
    PRESETS,
    Comeback,
    IllegalPlay,
    Move,
    Objection,
    Roll,
    Seen,
    Starts,
    dice_choices,
    moves,
    objection,
)
from shutbox.rules.tiles import without
from shutbox.rules.turn import throws
from tests.rules.playing import CATS_ROW, new, played_at_random, roll, subsets


def wooden(name="classic", **changes):
    return new(name, dice="wooden", **changes)


def test_a_turn_scores_as_it_lies_and_can_be_taken_back():
    match = wooden().then(Seen((3, 7, 8, 9)))
    assert (match.over, match.progress.scores) == (True, (18,))
    assert (match.taken_back().log, match.taken_back().seat_ranks(1)) == ((), False)


def cats(**changes):
    return wooden("roman-cats", first_player=1, **changes)


@pytest.mark.parametrize(
    ("match", "flipped", "why"),
    [
        (wooden(), (1,), Objection("total", 1)),
        (wooden(), (), Objection("nothing")),
        (wooden("two-to-go"), (), None),
        (wooden("two-to-go"), (8, 9), Objection("first-move", 2)),
        (wooden("unlucky-seven"), (7,), Objection("losing-roll", 7)),
        (wooden("unlucky-seven"), (3, 4), None),
        (wooden("unlucky-seven"), (1, 6), Objection("no-throws")),
        (wooden("thai"), (1,), None),
        (wooden("odds"), (2, 3), Objection("not-yours", 2)),
        (cats(), (), None),
        (cats(), (4, 9), Objection("total", 13)),
        (cats(max_tiles_per_move=2), (1, 2, 3), Objection("too-many", 2)),
        (cats(move="one-tile"), (1, 2), Objection("one-tile")),
    ],
)
def test_a_row_that_no_throws_could_leave_is_refused_with_the_reason(match, flipped, why):
    assert objection(match.progress, flipped) == why
    if why:
        with pytest.raises(IllegalPlay):
            match.then(Seen(flipped))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"one_die": "never", "max_tiles_per_move": 1},
        {"one_die": "high-shut", "one_die_forced": True, "losing_roll": 3},
        {"first_move_includes": 9, "losing_roll": 10},
        {"move": "one-tile", "losing_roll": 7},
    ],
)
def test_the_rows_accepted_are_just_those_that_some_throws_reach(changes):
    now = wooden(tiles=(1, 2, 3, 5, 7, 9), **changes).progress
    rules, reached = now.rules, [now.row]
    for row in reached:
        rolls = (faces for dice in dice_choices(rules, row) for faces in throws(dice))
        after = {without(row, move) for faces in rolls for move in moves(rules, row, faces)}
        reached += after - set(reached)
    for flipped in subsets(now.row)[1:]:
        assert (objection(now, flipped) is None) == (without(now.row, flipped) in reached)


def test_own_dice_take_whatever_some_throw_allows():
    thai, unlucky = new("thai", dice="own").progress, new("unlucky-seven", dice="own").progress
    assert [thai.judge(tiles) for tiles in ((1,), (9,), (1, 2))] == ["exact", "exact", "illegal"]
    assert [unlucky.judge(tiles) for tiles in ((7,), (3, 4), (8,))] == ["illegal"] * 2 + ["exact"]


@pytest.mark.parametrize(("dice", "take"), [("own", Move), ("wooden", Seen)])
@pytest.mark.parametrize(("made", "winners"), [(True, (1,)), (False, (2,))])
def test_the_box_asks_who_won_the_roll_off_and_how_the_comeback_fell(dice, take, made, winners):
    match = new("roman-cats", dice=dice, comeback=True).then(Starts(2))
    assert match.taken_back().progress.stage == "roll-off"
    for token in (*CATS_ROW, 1):
        match = match.then(take((token,)))
    assert (match.progress.stage, match.progress.scores) == ("comeback", (20, 25))
    assert match.then(Comeback(made)).progress.winners == winners


def test_an_opponent_rolls_the_boxs_dice():
    match = cats(opponent="casual").then(Seen((9,)))
    assert match.progress.whose_dice == "box"
    match = roll(match, 4, 4).then(Move((8,)))
    assert (match.progress.whose_dice, match.progress.judge((7,))) == ("wooden", "exact")
    assert (match.taken_back().log, match.taken_back().faces_owed) == ((), (4, 4))


@pytest.mark.parametrize(
    ("match", "entry"),
    [
        (wooden(), Roll((1, 1))),
        (wooden(), Move((9,))),
        (wooden(), Seen((9, 8))),
        (wooden(), Seen((9, 9))),
        (wooden(), Comeback(True)),
        (wooden("roman-cats"), Starts(3)),
        (wooden("roman-cats"), Seen((9,))),
        (new("roman-cats"), Starts(1)),
        (new(dice="own"), Seen((9,))),
    ],
)
def test_entries_for_other_dice_or_stages_are_refused(match, entry):
    with pytest.raises(IllegalPlay):
        match.then(entry)


@pytest.mark.parametrize("dice", ["own", "wooden"])
@pytest.mark.parametrize("name", PRESETS)
def test_every_game_can_be_played_to_its_end_against_the_box(name, dice):
    start = new(name, dice=dice, players=2, opponent="casual", first_player="roll-off")
    assert played_at_random(start, random.Random(name)).progress.winners
