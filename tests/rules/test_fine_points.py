"""Rare turns of the rules."""

from typing import get_args

import pytest

from shutbox.frozen import frozen, metadata, replace
from shutbox.rules import (
    HOUSE_RULES,
    Abandon,
    Comeback,
    Drop,
    Match,
    Move,
    Objection,
    Seen,
    Starts,
    judge,
    match_from_json,
    match_to_json,
    moves,
    name_key,
    objection,
    preset,
)
from shutbox.rules.declaration import Choice, rule
from shutbox.rules.log import same_log, shared_length
from shutbox.rules.match import Mark
from shutbox.rules.names import clean_title, stored_names
from shutbox.rules.progress import Play
from shutbox.rules.records import Board, Record, Summary
from tests.rules.playing import miss, new, roll, shut, turns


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


@pytest.mark.parametrize("made", [True, False])
def test_a_comeback_is_a_turn_of_its_own_and_is_stored(made):
    close = {"first_player": 1, "comeback": True, "tiles": (2, 3, 4)}
    thrown = new("roman-cats", dice="own", **close).with_log((Move((4,)), Move((3,)), Move((2,))))
    thrown = thrown.then(Comeback(made))
    assert match_from_json(match_to_json(thrown)).log == thrown.log
    waiting = shut(new("roman-cats", **close), 4, 3, 2)
    assert waiting.progress.dice_choices == (2,)
    now = roll(waiting, *(faces := (3, 3) if made else (3, 4))).progress
    assert (now.dice, now.turns[-1].plays) == (faces, (Play((), faces, ()),))
    assert now.totals == thrown.progress.totals == (6, 9 if made else 3)


def test_what_is_stored_at_each_limit_comes_back():
    match = replace(new(players=8), names=tuple("ABCDEFGH"), marks=frozenset(get_args(Mark)))
    for each in (replace(match, id="a"), Match.new("a" * 64, match.rules, 3)):
        assert match_from_json(match_to_json(each)) == each
    untidy = match_to_json(new()) | {"rules": {"tiles": [3, 2, 3]}}
    assert match_from_json(untidy).rules.tiles == (2, 3)
    assert clean_title("A" * 60) == "A" * 60


def test_two_logs_are_compared_entry_by_entry():
    log = tuple(map(Drop, range(1, 8)))
    for length in range(7):
        other = (*log[:length], Abandon(), *log[length + 1 :])
        assert (shared_length(log, other), same_log(log, other)) == (length, False)
        assert (shared_length(log, log[:length]), same_log(log, log[:length])) == (length, False)
    assert same_log(log, tuple(map(Drop, range(1, 8))))


def test_a_dropped_tile_leaves_the_first_move_that_another_needs():
    for game in ("classic", "count-up"):
        match = new(game, first_move_includes=2).then(Drop(5))
        assert match.progress.rules.first_move_includes == 2


def test_dropping_the_last_open_tile_ends_the_turn_between_rolls():
    now = shut(new(tiles=(4, 5)), 4).then(Drop(5)).progress
    assert (now.over, now.totals) == (True, (0,))


def test_a_match_that_only_moves_can_end_stops_once_a_dropped_tile_leaves_none():
    assert new("count-up", tiles=(1, 4), one_die="never").then(Drop(4)).over


@pytest.mark.parametrize(("lead", "winners"), [(0, ()), (1, (1,))])
def test_a_lead_in_a_shared_row_is_safe_only_beyond_all_that_is_left(lead, winners):
    all_that_is_left = 3 * (2 + 3 + 6)  # three rows, each with its bonus
    rules = {"tiles": (2, 3), "last_token_bonus": True, "match": "rounds", "rounds": 3}
    match = new("roman-cats", first_player=1, handicap=(all_that_is_left + lead, 0), **rules)
    assert match.then(Abandon()).progress.winners == winners


def test_the_first_seat_moves_on_with_each_shared_row():
    match = new("roman-cats", first_player=1, players=3, match="rounds", tiles=(4,))
    now = shut(match, 4).progress
    assert (now.first_seat, shut(match, 4, 4).progress.first_seat) == (2, 3)
    assert (shut(match, 4, 4, 4).progress.taken_by, now.taken_by) == ({4: 3}, {4: 1})
    assert turns(new(), (3, 6, 9)).progress.taken_by == {}


def test_a_long_game_that_is_left_keeps_only_a_turn_that_had_begun():
    assert new("long").then(Abandon()).progress.turns == ()
    (turn,) = shut(new("long"), 9).then(Abandon()).progress.turns
    assert (turn.points, turn.whole) == (0, False)
    assert shut(new("roman-cats", first_player=1), 9).progress.turns[0].whole


def test_in_the_long_game_whoever_loses_their_last_tile_to_a_drop_has_won():
    match = shut(new("long", tiles=(4, 5)), 4)
    (turn,) = match.then(Drop(5)).progress.turns
    assert (turn.seat, turn.points, turn.whole) == (1, 1, True)
    assert miss(match).then(Drop(5)).progress.winners == (1,)


def test_who_has_played():
    def played(match):
        return [match.has_played(seat) for seat in (1, 2, 3)]

    assert played(shut(new(players=3), 9)) == played(turns(new(players=3), (9,))) == [1, 0, 0]


def test_alone_only_a_shut_box_is_a_win():
    assert [turns(new(), left).won(1) for left in ((), (9,))] == [True, False]


def test_only_the_players_own_dice_let_a_last_move_be_taken_back():
    assert not turns(new(), ()).can_take_back
    assert new(dice="wooden").then(Seen((9,))).can_take_back


def test_against_the_box_a_take_back_costs_at_once():
    match = new("roman-cats", first_player=1, opponent="casual")
    assert not shut(match, 9).taken_back().seat_ranks(1)


def test_a_roll_off_that_is_taken_back_costs_only_if_it_comes_out_otherwise():
    back = new("roman-cats", dice="wooden").then(Starts(1)).taken_back()
    assert back.then(Starts(1)).seat_ranks(1)
    changed = back.then(Starts(2))
    assert (changed.seat_ranks(1), changed.undone) == (False, ())


def test_the_players_throw_the_boxs_roll_off_too():
    match = new("roman-cats", dice="wooden", opponent="casual")
    assert replace(match.progress, seat=2).whose_dice == "wooden"
    assert Match.new("a", match.rules, 2).progress.seat == 1
    assert new(tiles=(1,), players=2, first_player="roll-off").progress.dice_choices == (2,)


@pytest.mark.parametrize("game", ["classic", "count-up"])
def test_the_others_are_placed_the_way_that_the_game_counts(game):
    match = turns(new(game, players=3, match="round"), (8,), (9,), (7,))
    assert match.progress.places == (2, 3, 1)


@pytest.mark.parametrize(("handicap", "to_beat"), [(8, 1), (9, 0), (10, None)])
def test_a_score_to_beat_is_never_below_nothing(handicap, to_beat):
    assert turns(new(players=2, handicap=(handicap, 0)), (9,)).progress.to_beat == to_beat


def test_a_summary_without_a_name_has_it_nowhere():
    ann, bob = (Record(name, 1, 1, 1, 0, 9.0, None) for name in ("Ann", "Bob"))
    names = ("Ann", "Bob")
    summary = Summary(boards=(Board("all", (ann, bob)),), recent_names=names, roster=names)
    assert summary.without(["ANN"]) == Summary(
        boards=(Board("all", (bob,)),), recent_names=("Bob",), roster=("Bob",)
    )


def test_a_twin_in_a_stored_match_is_numbered_within_the_length_of_a_name():
    assert stored_names(["Abcdefghijklm op"] * 2)[1] == "Abcdefghijklm 2"
    assert stored_names(["Abcdefghijklmno"] * 2)[1] == "Abcdefghijklmn 2"


def test_a_rule_that_is_on_or_off_offers_both():
    assert HOUSE_RULES["hints"].values(preset("classic")) == (True, False)


def test_the_moves_of_one_tile_come_highest_first_and_two_tiles_are_never_one():
    thai = preset("thai")
    assert moves(thai, thai.tiles, (3, 5)) == ((8,), (5,), (3,))
    verdicts = [judge(thai, thai.tiles, (3, 5), tiles) for tiles in ((2,), (9,), (1, 2))]
    assert verdicts == ["short", "over", "illegal"]


def test_a_move_may_have_just_the_most_tiles():
    rules = preset("classic", max_tiles_per_move=2)
    assert moves(rules, rules.tiles, (3, 3)) == ((6,), (1, 5), (2, 4))


def test_a_made_comeback_leads_to_the_next_row():
    rules = {"first_player": 1, "comeback": True, "tiles": (2, 3, 4), "match": "rounds"}
    now = roll(shut(new("roman-cats", **rules), 4, 3, 2), 3, 3).progress
    assert (now.stage, now.round) == ("roll", 2)


def test_a_declared_rule_keeps_all_that_was_said_of_it():
    choice = Choice(2, "two", "Two")
    made = rule(2, "turn", "Pair", "a pair", choice, bounds=(1, 3))

    @frozen
    class Game:
        pair: int = made

    declared = metadata(Game)["pair"]["rule"]
    assert (Game().pair, declared.default, declared.effect) == (2, 2, "turn")
    assert (declared.label, declared.meaning) == ("Pair", "a pair")
    assert (declared.choices, declared.bounds) == ((choice,), (1, 3))


def test_a_names_key_is_stored_so_its_spelling_is_fixed():
    assert name_key("Ann -- Marie") == "ann-marie"


def test_tapping_each_throw_is_a_game_of_its_own():
    assert [preset("pub", dice=dice).preset for dice in ("wooden", "own")] == ["pub", None]


def test_a_roll_that_waits_on_a_dropped_last_tile_is_kept_in_the_turn():
    (turn,) = roll(shut(new(tiles=(4, 5)), 4), 5).then(Drop(5)).progress.turns
    assert turn.plays[-1] == Play((), (5,), ())
