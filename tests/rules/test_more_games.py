"""The long game, counting up, handicaps and teams."""

import pytest

from shutbox.rules import Drop, Match, Seen, preset
from tests.rules.playing import CATS_ROW, miss, new, roll, shut, turns

SHUT = ()


def tug():
    """Seat 1 has shut 2, 8 and 9, and then had no move."""
    return roll(shut(new("long"), 9, 8, 2), 1, 1)


def test_the_second_seat_plays_on_the_shut_tiles():
    now = tug().progress
    assert (now.seat, now.lifting, now.row, now.standing) == (
        2,
        True,
        (2, 8, 9),
        (1, 3, 4, 5, 6, 7),
    )
    assert now.flipped(down={2, 9}) == (8,)
    now = miss(shut(tug(), 8)).progress
    assert (now.seat, now.lifting, now.row) == (1, False, (1, 3, 4, 5, 6, 7, 8))


def test_the_choice_of_one_die_goes_by_the_movers_tiles():
    assert (tug().progress.dice_choices, shut(tug(), 9, 8).progress.dice_choices) == ((2,), (1, 2))


def test_each_side_wins_by_flipping_its_last_tile():
    opened, closed = shut(tug(), 9, 8, 2).progress, shut(new("long"), *CATS_ROW, 1).progress
    assert (opened.winners, opened.scores, closed.winners, closed.open) == ((2,), (0, 1), (1,), ())


def test_a_first_roll_with_no_move_gives_nobody_the_win():
    now = roll(new("long", first_move_includes=9), 1, 1).progress
    assert (now.over, now.seat) == (False, 1)


def test_at_a_rematch_the_other_seat_shuts():
    match = Match.new("rematch", preset("long", dice="wooden"), first_seat=2).then(Seen((2, 9)))
    assert (match.progress.seat, match.progress.lifting) == (1, True)
    assert match.then(Seen((2, 9))).progress.winners == (1,)


def test_a_dead_tile_counts_as_flipped_for_whoever_needed_it():
    assert shut(tug(), 9, 8).then(Drop(2)).progress.winners == (2,)
    assert miss(shut(tug(), 9, 8)).then(Drop(2)).progress.winners == (2,)
    assert not new("long").then(Drop(2)).over


def test_counting_up_scores_the_tiles_shut():
    match = turns(new("count-up", players=2, limit=50), (3, 6, 9), SHUT)
    assert (match.over, match.progress.scores) == (False, (27, 45))
    match = turns(match, (5,))
    assert (match.progress.to_beat, turns(match, (9,)).progress.winners) == (67, (2,))
    assert turns(new("three-down", scoring="shut"), (9,)).progress.scores == (30,)


def test_a_handicap_changes_only_the_winner():
    match = turns(new(players=2, handicap=(0, 5)), (4,))
    assert match.progress.to_beat == 9
    for left, winners in ((8,), (2,)), ((9,), (1, 2)), ((4, 6), (1,)):
        now = turns(match, left).progress
        assert (now.scores, now.winners) == ((4, sum(left)), winners)


def test_a_handicap_counts_once_and_upwards_where_high_wins():
    rounds = new(players=2, match="rounds", rounds=2, handicap=(0, 5))
    assert turns(rounds, (2,), (5,), (2,), (5,)).progress.winners == (1,)
    now = shut(new("roman-cats", first_player=1, handicap=(0, 6)), *CATS_ROW, 1).progress
    assert (now.scores, now.winners) == ((25, 20), (2,))


def test_a_handicap_keeps_a_seat_in_an_elimination():
    match = new(players=2, match="elimination", limit=9, handicap=(0, 5))
    assert not turns(match, (2,), (9,)).over
    assert turns(match, (2,), (9,), (2,), (5,)).progress.winners == (1,)


def test_a_team_wins_by_its_sum_or_by_a_shut_box():
    match = turns(new(players=4, teams=2), (2,), (5,), (9,))
    assert match.progress.to_beat == 6
    now = turns(match, (5,)).progress
    assert (now.scores, now.winners, now.places) == ((2, 5, 9, 5), (2, 4), (2, 1, 2, 1))
    assert turns(new(players=4, teams=2), (2,), SHUT).progress.winners == (2, 4)


def test_a_team_reaches_a_limit_and_goes_out_together():
    for form in "limit", "elimination":
        match = turns(new(players=4, teams=2, match=form, limit=10), (5,), (2,), (5,), (7,))
        assert match.progress.winners == (2, 4)


@pytest.mark.parametrize(
    ("match", "places"),
    [
        (turns(new(players=4), (5,), (2,), (1, 4), (9,)), (2, 1, 2, 4)),
        (turns(new(players=3), (5,), SHUT), (2, 1, None)),
        (turns(new(players=3), (5,)), (None, None, None)),
        (
            turns(new(players=3, match="elimination", limit=9), (9,), (8,), (2,), (8,), (2,)),
            (3, 2, 1),
        ),
        (shut(tug(), 9, 8, 2), (2, 1)),
    ],
)
def test_places(match, places):
    assert match.progress.places == places
