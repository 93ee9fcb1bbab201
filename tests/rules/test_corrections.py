"""Taking a move back, and dropping a tile whose switch is dead."""

import random
from itertools import islice

import pytest

from shutbox.frozen import replace
from shutbox.rules import Drop, IllegalPlay, Match, Move, playable, preset
from tests.rules.playing import at_random, new, roll, shut, turns
from tests.solver.brute_force import bare, options


def test_take_back_returns_to_the_roll_and_owes_the_faces_seen():
    match = roll(roll(new(), 3, 5).then(Move((8,))), 2, 6).taken_back()
    assert (match.progress.stage, match.progress.dice) == ("move", (3, 5))
    assert (match.faces_owed, match.ranked) == ((2, 6), False)
    assert roll(match.then(Move((3, 5))), 2, 6).faces_owed == ()


def test_taking_back_twice_keeps_the_faces_in_order():
    match = roll(shut(new(), 9, 7), 1, 2)
    assert match.taken_back().taken_back().faces_owed == (3, 4, 1, 2)


def test_take_back_crosses_the_end_of_a_turn():
    now = turns(new(players=2), (5,)).taken_back().progress
    assert (now.seat, now.stage, now.scores) == (1, "move", (0, 0))


def test_nothing_is_taken_back_before_a_move_or_after_the_match():
    assert roll(new(), 3, 5).taken_back() is None
    assert turns(new(), (5,)).taken_back() is None


def test_no_move_with_own_dice_can_be_taken_back_even_from_the_end():
    match = new(dice="own").then(Move((9,)))
    assert match.then(Move(())).taken_back().log == match.log


def test_take_back_skips_the_boxs_own_moves():
    match = shut(new("roman-cats", first_player=1, opponent="perfect"), 9, 8).taken_back()
    assert (match.progress.seat, match.progress.scores, match.faces_owed) == (1, (0, 0), (4, 4))


def test_a_dropped_tile_leaves_this_turn_and_the_later_ones():
    match = shut(new(players=2), 9).then(Drop(4))
    assert match.progress.open == (1, 2, 3, 5, 6, 7, 8)
    assert (match.marks, match.taken_back()) == ({"tile-dropped"}, None)
    assert turns(match, (8,)).progress.row == (1, 2, 3, 5, 6, 7, 8, 9)


def test_a_drop_can_leave_the_waiting_roll_with_no_move():
    assert roll(new(), 1, 1).then(Drop(2)).progress.scores == (43,)


def test_dropping_the_tile_to_go_first_drops_that_rule():
    assert shut(new("two-to-go").then(Drop(2)), 9).progress.stage == "roll"


def test_dropping_the_last_open_tile_ends_the_turn():
    assert shut(new(tiles=(3, 4)), 3).then(Drop(4)).progress.scores == (0,)


@pytest.mark.parametrize("rolled", [False, True])
def test_nobody_gets_the_bonus_for_a_last_token_that_was_dropped(rolled):
    match = shut(new("roman-cats", tiles=(3, 4), first_player=1, last_token_bonus=True), 3)
    now = (roll(match, 2, 2) if rolled else match).then(Drop(4)).progress
    assert (now.over, now.scores) == (True, (3, 0))


@pytest.mark.parametrize(("match", "tile"), [(new(), 10), (new(tiles=(5,)), 5)])
def test_impossible_drops_are_refused(match, tile):
    with pytest.raises(IllegalPlay):
        match.then(Drop(tile))


def test_a_last_move_with_own_dice_can_be_taken_back():
    match = new(dice="own", tiles=(3, 4)).then(Move((3,)))
    back = match.then(Move((4,))).taken_back()
    assert (back.log, back.ranked) == (match.log, False)


def test_a_drop_that_leaves_a_shared_row_no_first_move_lifts_that_rule():
    match = new("roman-cats", tiles=(1, 3, 12), first_move_includes=1, first_player=1)
    assert shut(match.then(Drop(3)), 12, 1).progress.scores == (12, 1)


def test_a_seat_that_never_had_a_turn_has_no_total():
    assert turns(new(players=2), ()).progress.totals == (0, None)


def can_end(start):
    """Searches for any run of rolls and moves that ends the match, the best scoring first."""
    waiting, found = [bare(start)], set()
    while waiting and not waiting[-1].over:
        now = waiting.pop()
        after = {state for outcomes in options(now).values() for state in outcomes}
        fresh = {replace(state, round=1) for state in after} - found
        found |= fresh
        waiting += sorted(fresh, key=lambda state: (state.over, sum(state.scores)))
    return bool(waiting)


def test_no_dead_switches_can_trap_a_match():
    rng, tried = random.Random(11), 0
    while tried < 150:
        tiles = tuple(sorted({1, *rng.sample(range(2, 13), 3)}))
        rules = preset(
            rng.choice(["roman-cats", "long", "count-up"]),
            tiles=tiles,
            players=2,
            first_player=1,
            limit=15,
            one_die=rng.choice(["sum-6", "high-shut", "only-1", "never"]),
            one_die_forced=rng.random() < 0.5,
            max_tiles_per_move=rng.choice([None, 1, 2]),
            first_move_includes=rng.choice([None, 1, tiles[-1]]),
            losing_roll=rng.choice([None, rng.randint(1, 12)]),
        )
        if not playable(rules):
            continue
        match, tried = Match.new("test", rules), tried + 1
        for tile in rng.sample(tiles, 3):
            match = list(islice(at_random(match, rng), rng.randint(1, 6)))[-1]
            match = match if match.over else match.then(Drop(tile))
            assert can_end(match.progress), match
