"""Turns, match formats and the roll-off, in own rows."""

import random

import pytest

from shutbox.rules import PRESETS, IllegalPlay, Move, Roll
from tests.rules.playing import at_random, miss, new, roll, shut, turns, two_dice

SHUT = ()


def test_a_roll_with_no_move_ends_the_turn():
    now = turns(new(), (3, 6, 9)).progress
    assert (now.over, now.scores, now.open, now.winners) == (True, (18,), (3, 6, 9), (1,))


@pytest.mark.parametrize(
    ("match", "entry"),
    [
        (new(), Move((1,))),
        (new(), Roll((3,))),
        (new(), Roll((0, 7))),
        (roll(new(), 3, 5), Roll((1, 1))),
        (roll(new(), 3, 5), Move(())),
        (roll(new(), 3, 5), Move((7,))),
        (roll(shut(new(), 8), 3, 5), Move((8,))),
        (turns(new(), SHUT), Roll((1, 1))),
        (new(dice="own"), Roll((1, 1))),
        (new(dice="own"), Move((6, 7))),
    ],
)
def test_illegal_entries_are_refused(match, entry):
    with pytest.raises(IllegalPlay):
        match.then(entry)


def test_the_dice_are_chosen_afresh_at_each_roll():
    match = shut(new(), 9, 8, 7, 6, 5, 4)
    match = roll(match, 3).then(Move((3,)))
    assert roll(match, 1, 2).then(Move((1, 2))).progress.scores == (0,)


def test_a_losing_roll_ends_the_turn():
    assert roll(new("unlucky-seven"), 3, 4).progress.scores == (45,)


def test_a_first_roll_that_cannot_include_the_tile_ends_the_turn():
    assert roll(new("two-to-go"), 2, 2).progress.scores == (45,)
    assert shut(new("two-to-go"), 2, 4).progress.open == (1, 3, 5, 6, 7, 8, 9)


def test_own_dice_say_no_move_with_an_empty_move():
    assert new(dice="own").then(Move((3, 9))).then(Move(())).progress.scores == (33,)


def test_the_lowest_wins_and_equal_scores_share():
    match = turns(new(players=3), (5,))
    assert (match.progress.seat, match.progress.to_beat) == (2, 5)
    assert match.progress.row == match.rules.tiles
    assert turns(match, (9,), (1, 4)).progress.winners == (1, 3)


def test_a_shut_box_wins_at_once():
    now = turns(new(players=3), (5,), SHUT).progress
    assert (now.over, now.winners) == (True, (2,))


def test_a_round_can_be_played_out():
    match = turns(new(players=3, shut_wins_at_once=False), SHUT, (5,), SHUT)
    assert match.progress.winners == (1, 3)


def test_a_named_seat_starts():
    match = new(players=3, first_player=3)
    assert [turn.seat for turn in turns(match, (5,), (6,), (7,)).progress.turns] == [3, 1, 2]


def test_rounds_add_up_and_a_shut_box_does_not_end_them():
    match = turns(new(players=2, match="rounds"), SHUT, (2,), (9,), (2,), (3,))
    assert not match.over
    now = turns(match, (2,)).progress
    assert (now.scores, now.winners) == ((12, 6), (2,))


def test_elimination_waits_for_the_round_to_end_and_the_last_one_in_wins():
    match = turns(new(players=3, match="elimination", limit=9), (9,))
    assert match.progress.out == set()
    match = turns(match, (8,), (2,))
    assert (match.progress.out, match.progress.seat) == ({1}, 2)
    assert turns(match, (2,), (6,)).progress.winners == (3,)


def test_if_all_go_out_together_the_lowest_of_them_wins():
    match = turns(new(players=3, match="elimination", limit=9), (9,), (8,), (7,), (5,), (7,))
    assert (match.progress.scores, match.progress.winners) == ((9, 13, 14), (2,))


def test_a_limit_ends_the_match_after_its_round():
    match = turns(new(players=2, match="limit", limit=10), (5,), (2,), (5,))
    assert not match.over
    assert turns(match, (7,)).progress.winners == (2,)


def test_default_limits():
    assert new(match="elimination").rules.score_limit == 45
    assert new(match="limit").rules.score_limit == 100


def test_the_roll_off_goes_again_among_the_tied():
    match = new(players=3, first_player="roll-off")
    for total in (9, 4, 9, 5):
        match = roll(match, *two_dice(total))
    assert (match.progress.stage, match.progress.seat) == ("roll-off", 3)
    now = roll(match, 3, 3).progress
    assert (now.stage, now.seat, now.order) == ("roll", 3, (3, 1, 2))
    assert [seat for seat, _ in now.roll_off] == [1, 2, 3, 1, 3]


def test_alone_there_is_no_roll_off():
    assert miss(shut(new(first_player="roll-off"), 2)).progress.scores == (43,)


@pytest.mark.parametrize("dice", ["box", "own", "wooden"])
@pytest.mark.parametrize("name", [name for name in PRESETS if name != "long"])
@pytest.mark.parametrize("form", ["round", "rounds", "elimination", "limit"])
def test_every_preset_and_format_ends_with_the_best_total_winning(name, form, dice):
    high = name in ("roman-cats", "count-up")
    form = "rounds" if high and form == "elimination" else form
    start = new(name, match=form, players=3, shut_wins_at_once=False, dice=dice)
    *_, match = at_random(start, random.Random(name + form))
    now = match.progress
    for seat, total in enumerate(now.scores, 1):
        assert total == sum(turn.points for turn in now.turns if turn.seat == seat)
    last = {turn.seat for turn in now.turns if turn.round == now.round}
    best = (max if high else min)(now.scores[seat - 1] for seat in last)
    assert now.winners == tuple(seat for seat in sorted(last) if now.scores[seat - 1] == best)
