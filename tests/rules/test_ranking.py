"""Which seats rank, and matches that are walked away from."""

import random

import pytest

from shutbox.rules import Abandon, Move, match_from_json, match_to_json
from tests.rules.playing import at_random, miss, new, played_at_random, roll, shut, turns


def ranks(match):
    match = match_from_json(match_to_json(match))
    return tuple(match.seat_ranks(seat) for seat in range(1, match.rules.players + 1))


def test_a_hint_costs_only_its_seat_and_a_fault_costs_all():
    match = new(players=3).marked("hinted", 2)
    assert (match.ranked, match.marks, ranks(match)) == (False, {"hinted"}, (True, False, True))
    assert ranks(match.marked("unsaved")) == (False, False, False)


def test_a_stored_mark_with_no_seat_holds_for_every_seat():
    match = match_from_json(match_to_json(new(players=2)) | {"marks": ["hinted"]})
    assert ranks(match) == ranks(match.marked("taken-back", 1)) == (False, False)


def test_a_seat_named_late_adds_no_mark_that_format_1_lacks():
    match = roll(new(players=2), 4, 5)
    assert (match.has_played(1), match.has_played(2)) == (True, False)
    match = match.marked("named-late", 1)
    assert (match_to_json(match)["marks"], ranks(match)) == ([], (False, True))


def test_taking_back_within_a_turn_costs_that_seat():
    match = shut(turns(new(players=2), (5,)), 9).taken_back()
    assert (match.ranked, ranks(match)) == (False, (True, False))


def test_a_loser_cannot_void_the_winners_result_by_taking_it_back():
    played = roll(turns(new(players=2), (5,)), 1, 1)
    back = played.taken_back().taken_back().taken_back()
    assert (back.ranked, ranks(back)) == (False, (True, True))
    for entry in played.log[len(back.log) :]:
        back = match_from_json(match_to_json(back)).then(entry)
    assert (back.log, ranks(back)) == (played.log, (True, True))


def test_a_finished_turn_that_is_played_differently_costs_its_seat():
    back = miss(shut(new(players=2), (2, 7))).taken_back()
    assert ranks(back.then(Move((9,)))) == (False, True)


@pytest.mark.parametrize(
    ("match", "totals", "winners"),
    [
        (roll(shut(new(), (1, 2)), 6, 6), (42,), (1,)),
        (shut(new(players=2), 9), (36, None), ()),
        (turns(new(players=2), (2,)), (2, None), ()),
        (shut(turns(new(players=2), (2,)), 9), (2, 36), (1,)),
        (shut(new("count-up", players=2), 9), (9, None), ()),
        (shut(new("roman-cats", first_player=1), (3, 9), 2), (12, 2), ()),
        (shut(new("roman-cats", first_player=1), (3, 9), 2, (4, 8), (5,), 7), (31, 7), (1,)),
        (shut(new("long"), 9), (0, None), ()),
        (new("roman-cats"), (None, None), ()),
    ],
)
def test_a_match_that_is_left_ends_as_it_stands(match, totals, winners):
    left = match_from_json(match_to_json(match.then(Abandon())))
    assert (left.over, left.ranked, left.progress.abandoned) == (True, True, True)
    assert not left.can_take_back
    assert (left.progress.totals, left.progress.winners) == (totals, winners)


@pytest.mark.parametrize(
    "start",
    [
        new(tiles=(2, 3, 4), players=2, match="rounds", rounds=4),
        new(tiles=(2, 3, 4), players=4, teams=2, scoring="shut", match="rounds", rounds=2),
        new(tiles=(2, 3), players=3, handicap=(9, 0, 0), shut_wins_at_once=False),
        new("roman-cats", tiles=(3, 4, 5, 6, 7, 8), comeback=True, last_token_bonus=True),
    ],
)
def test_a_win_is_given_only_where_no_play_could_have_changed_it(start):
    rng, early = random.Random(2), 0
    for _ in range(30):
        for match in at_random(start, rng):
            mid_turn = match.rules.kind.fresh_row and not match.progress.fresh_row
            if not (match.over or mid_turn) and (won := match.then(Abandon()).progress.winners):
                assert played_at_random(match, rng).progress.winners == won
                early += 1
    assert early
