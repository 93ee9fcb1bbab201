"""How turns begin and end, and what the tiles count as meanwhile."""

import pytest

from shutbox.box import calls, events, idle, matches, operator, play, remote, seating, tiles
from shutbox.box.mode import box_is_next, mode, offers_the_house_game
from shutbox.box.notices import Notice
from shutbox.box.saved_state import Win, wins_in
from shutbox.box.step import next_deadline, step, usable
from shutbox.errors import UserError
from shutbox.rules import Drop, Move, Roll, Seen
from tests.box.paging import lines, said
from tests.box.stepping import (
    AGAINST_THE_BOX,
    CALL,
    CATS,
    EIGHT,
    LAST_ROLL,
    SCORE_9,
    SHUT_BOX,
    SIX_ON_1_2_AND_6,
    START,
    advised,
    after,
    changed,
    flipped,
    hold,
    kept,
    later,
    reading,
    sounds,
    switched_on,
    tap,
    with_match,
    with_saved,
)

OWN_CATS = {**CATS, "dice": "own"}
COMEBACK = {**CATS, "comeback": True, "tiles": [2, 3, 4]}
CLOSE_GAME = tuple(
    entry for faces in ((2, 2), (1, 2), (1, 1)) for entry in (Roll(faces), Move((sum(faces),)))
)


def test_what_is_in_front():
    assert mode(switched_on(Roll((1, 2)), preset="roman-cats")) == "ready"
    assert mode(switched_on(*SCORE_9, players=2)) == "turn-over"
    assert mode(switched_on(EIGHT, Move((8,)))) == "turn-over"
    assert mode(switched_on(Move((8,)), **OWN_CATS)) == "choosing"
    assert mode(switched_on(*CLOSE_GAME, **COMEBACK)) == "turn-over"
    assert mode(later(switched_on(), 120)) == "attract"


def test_the_box_is_not_next_in_a_roll_off_or_once_it_is_over():
    assert not box_is_next(switched_on(Roll((1, 2)), preset="roman-cats", opponent="casual").saved)
    assert not box_is_next(switched_on(*SHUT_BOX, **AGAINST_THE_BOX).saved)


def test_the_houses_game_is_offered_after_a_pause_where_a_group_left_its_own():
    def offered(table, deserted):
        state = switched_on(stored={"table": table})
        return offers_the_house_game(changed(state, "idle", deserted=deserted))

    assert offered({"game.players": 2}, True)
    assert not offered({"game.players": 2}, False) and not offered({"box.sound": False}, True)


def test_one_tap_rolls_off_for_every_seat():
    state = play.rolled(tap(switched_on(preset="roman-cats")), events.Rolled((1, 2)))
    assert kept(state, 3, 4).match.log == (Roll((1, 2)), Roll((3, 4)))


def test_a_tap_takes_a_call_as_ranked_play_and_a_hold_puts_it_off():
    called = calls.offered(switched_on(), CALL)
    taken = kept(tap(called))
    assert (taken.match.call, taken.match.names, taken.ranked) == ("night-1", CALL.names, True)
    assert [mode(later(hold(called), seconds)) for seconds in (59, 60)] == ["ready", "called"]


def test_what_a_hold_does_when_the_box_has_asked():
    assert hold(later(switched_on(EIGHT), 120)).latest.match.log == ()
    assert hold(tap(flipped(switched_on(), 7), 3)).latest.ignored == (7,)
    assert lines(hold(tap(switched_on(dice="own"), 5)))[0] == "Which is stuck?"


def test_a_dropped_tile_rolls_no_dice_unless_it_ended_a_move():
    state = play.play_without(switched_on(EIGHT, Move((8,))), (4,))
    assert (state.saving.rolling, state.latest.match.log[-1]) == (None, Drop(4))


def test_a_wooden_turn_begins_with_a_flip_on_a_row_that_is_set():
    def begins(state, *moved):
        return flipped(state, *moved).latest.begun

    between = switched_on(Seen((9,)), dice="wooden", players=2)
    assert begins(between, 4) and begins(switched_on(Seen((9,)), dice="wooden"), 4)
    assert not begins(changed(between, "input", switches=flipped(between, 9).input.switches), 4)
    assert not begins(changed(between, "idle", asking=True), 4)
    assert not begins(changed(between, "saving", pending=between.saved), 4)
    assert not begins(calls.offered(switched_on(Seen((9,)), dice="wooden"), CALL), 4)
    assert not kept(hold(kept(flipped(between, 4)))).saved.begun


def test_the_boxs_roll_ends_its_wait_to_begin():
    begun = kept(tap(switched_on(**AGAINST_THE_BOX)))
    assert begun.saved.begun and not kept(play.play_for_the_box(begun), 3, 5).saved.begun
    assert not matches.new_match(begun).latest.begun
    assert seating.with_line_up(begun.saved, ("Ann",)).begun


def test_passes_bring_no_tip_where_the_box_rolls_or_each_has_a_row():
    def tip(last, count, **settings):
        return said(play.add_to_the_log(switched_on(*[last] * count, **settings), last))

    assert tip(Move(()), 11, **OWN_CATS) == "Tile stuck? Menu, More"
    assert tip(Roll((6, 6)), 11, **CATS, losing_roll=12) is None
    assert tip(Move(()), 11, dice="own", match="rounds", rounds=20) is None


def test_only_a_finished_match_shows_that_the_box_works():
    assert not play.add_to_the_log(switched_on(EIGHT), Move((8,))).latest.checked
    assert play.add_to_the_log(switched_on(*SCORE_9[:-1]), SCORE_9[-1]).latest.checked


def test_each_match_has_a_new_id():
    first = kept(matches.new_match(switched_on()))
    assert [first.match.id, matches.new_match(first).latest.match.id] == ["id1", "id2"]


def test_a_new_matchs_first_turn_is_announced_too():
    rematch = kept(tap(switched_on(*SCORE_9, losing_roll=7)), 3, 4)
    assert sounds(rematch) == ["roll", "end"]


def test_the_boxs_own_row_is_read_from_its_advice_whatever_the_tiles_do():
    state = flipped(switched_on(EIGHT, **AGAINST_THE_BOX), 2)
    assert tiles.settled(state).verdict == "short"
    own_row = tiles.settled(advised(state, (8,)))
    assert (own_row.flipped, own_row.misplaced, own_row.verdict) == ((8,), (), "exact")
    comeback = tiles.settled(flipped(switched_on(*CLOSE_GAME, **COMEBACK), 2))
    assert (comeback.misplaced, comeback.verdict) == ((), None)


def test_after_a_match_the_row_is_the_next_games():
    state = kept(remote.set_house(switched_on(*SCORE_9), {"game.preset": "evens"}))
    assert tiles.settled(state).misplaced == (1, 3, 5, 7, 9)


@pytest.mark.parametrize(("dice", "log", "thrown"), [("own", (), ()), ("box", (EIGHT,), (4,))])
def test_a_tile_left_from_before_is_no_throw_of_the_players_dice(dice, log, thrown):
    state = tiles.left_from_before(flipped(switched_on(*log, dice=dice), 4))
    assert tiles.settled(state).flipped == thrown


def test_a_tile_dropped_in_the_first_wooden_turn_leaves_the_turn_as_it_lies():
    state = kept(play.play_without(flipped(switched_on(dice="wooden"), 9), (4,)))
    assert tiles.settled(state).flipped == (9,)


def test_a_removed_result_leaves_the_screen_only_if_it_is_the_one_shown():
    state = switched_on(*SCORE_9)
    assert remote.obey(state, events.ForgetResult("other")).latest.match == state.match
    assert remote.obey(state, events.ForgetResult(state.match.id)).latest.match.log == ()


def test_a_seat_named_late_in_ranked_play_alone_is_marked():
    state = switched_on(*SCORE_9, players=2, operator__ranked=True)
    state = with_saved(state, evening=(Win("a", 1), Win("b", 2)))
    saved = seating.with_seat_named(state, 1, "Ann")
    assert [saved.match.marks_of(seat) for seat in (1, 2)] == [{"named-late"}, set()]
    assert [win.who for win in saved.evening] == ["Ann", 2]


def test_a_fixed_name_may_be_respelt():
    state = with_match(switched_on(EIGHT, players=2, operator__ranked=True), names=("ann", "Bob"))
    assert remote.obey(state, events.NamePlayer(1, "Ann")).latest.match.names == ("Ann", "Bob")


def test_a_name_after_the_tally_was_cleared_brings_no_win_back():
    state = switched_on(*SHUT_BOX, players=2)
    assert wins_in(state.match) and seating.with_seat_named(state, 1, "Ann").evening == ()


@pytest.mark.parametrize(("log", "deserted"), [((), False), ((EIGHT,), True)])
def test_naming_a_seat_shows_that_people_have_sat_down_only_before_play(log, deserted):
    state = changed(switched_on(*log), "idle", deserted=True)
    assert remote.obey(state, events.NamePlayer(1, "Ann")).idle.deserted == deserted


def test_nobody_is_seated_in_the_boxs_place():
    state = switched_on(**AGAINST_THE_BOX, stored={"line_up": ("Ann", "Bob")})
    assert state.match.names == ("Ann", "")


def test_house_rules_that_clash_are_refused():
    state = switched_on(stored={"table": {"game.players": 2}})
    with pytest.raises(UserError, match="handicap"):
        remote.set_house(state, {"game.handicap": [0, 5], "game.players": 3})


def test_a_box_that_could_not_shut_down_says_so_and_plays_on():
    state = after(operator.shut_down(switched_on()), events.Told(Notice("stays-on")))
    assert (said(state), mode(state)) == ("A virtual box stays on", "ready")


def test_time_never_goes_back_and_a_box_at_rest_has_no_timer():
    assert later(switched_on(), -5).now == START
    assert next_deadline(later(switched_on(), 120)) is None


def test_each_idle_time_is_its_own_and_people_with_dice_are_not_asked():
    def idle_for(*log, **settings):
        return idle.deadline(switched_on(*log, idle__ask=50, idle__attract=70, **settings)) - START

    assert [idle_for(), idle_for(EIGHT), idle_for(Move((9,)), dice="own")] == [70, 50, 4 * 3600]


def test_no_dice_follow_a_move_that_ends_the_turn():
    state = flipped(switched_on(*LAST_ROLL, players=2, shut_wins_at_once=False), 1, 2, 6)
    assert tap(state).saving.rolling is None


def test_the_dice_after_a_dead_tiles_move_are_those_of_a_tap():
    state = switched_on(*SIX_ON_1_2_AND_6)
    assert play.play_without(state, (6,)).saving.rolling.dice == 1


def test_a_rematch_begins_with_the_dice_of_a_whole_row_and_without_dead_tiles():
    over = switched_on(*SIX_ON_1_2_AND_6, Move((6,)), Roll((6,)))
    rolling = tap(with_saved(over, ignored=(4,))).saving.rolling
    assert (rolling.dice, 4 in rolling.saved.match.rules.tiles) == (2, False)


def test_a_last_tile_that_was_down_all_along_waits_for_a_flip():
    state = tiles.wait_for_a_flip(flipped(switched_on(*LAST_ROLL), 1, 2, 6))
    assert play.last_tile_deadline(state) is None
    assert play.last_tile_deadline(flipped(flipped(later(state, 5), 6), 6)) == START + 5.5


def test_the_last_cat_is_celebrated_only_if_it_ends_the_match():
    state = switched_on(EIGHT, **CATS, tiles=[8], match="rounds")
    assert sounds(kept(play.add_to_the_log(state, Move((8,))))) == ["tick"]


def test_a_match_that_had_not_begun_gets_an_id_of_this_start():
    state = switched_on()
    assert usable(state.config, state.saved, "new").match.id == "new0"


def test_the_next_match_is_named_by_the_seats_that_were_chosen_for_it():
    for choices in ("house", "table"):
        state = with_saved(switched_on(*SCORE_9), **{choices: {"game.players": 2}})
        assert remote.obey(state, events.NamePlayer(2, "Bob")).latest.line_up == ("", "Bob")


def test_a_wooden_turn_that_has_begun_does_not_begin_again():
    state = with_saved(switched_on(dice="wooden"), begun=True)
    state = changed(state, "input", strays=frozenset({4}))
    assert flipped(state, 4).saving.pending is None


def test_reassigned_pins_make_no_sound():
    _, effects = step(switched_on(EIGHT), events.Sensed(reading(8), rewired=True))
    assert effects == ()


def test_a_second_hint_in_a_match_saves_nothing():
    hinted = with_match(switched_on(EIGHT), marks=frozenset({"hinted"}))
    assert hold(hinted).saving.pending is None
