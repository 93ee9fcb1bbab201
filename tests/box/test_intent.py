"""What a tap and a hold would do, and why a move is refused."""

import pytest

from shutbox.box import calls
from shutbox.box.intent import Intent, intent
from shutbox.box.mode import mode
from shutbox.box.tiles import settled
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import Comeback, Move, Roll, Rules, Seen, Starts
from tests.box.paging import said
from tests.box.stepping import (
    AGAINST_THE_BOX,
    BOXES_CAT,
    CALL,
    CATS,
    DOWN_TO_1_2_AND_6,
    EIGHT,
    SCORE_9,
    SIX_ON_1_2_AND_6,
    START,
    advised,
    changed,
    flipped,
    hold,
    kept,
    later,
    sounds,
    switched_on,
    tap,
    with_match,
    with_saved,
)

OPENING_9 = (Roll((4, 5)), Move((9,)), Roll((4, 4)), Move((8,)), Roll((6, 6)), Roll((4, 5)))
TUG = {"preset": "long", "losing_roll": 12}


def both(state):
    return intent(state, "tap", settled(state)), intent(state, "hold", settled(state))


def acts(state):
    return tuple(each.act for each in both(state))


@pytest.mark.parametrize(
    ("log", "settings", "moved", "words"),
    [
        ((EIGHT,), {}, (2, 3), "Short by 3: flip more"),
        ((EIGHT,), {}, (4, 6), "2 too much: lift a tile"),
        ((EIGHT,), {"show_sum": False}, (2,), "Not right yet: try again"),
        ((EIGHT,), {"move": "one-tile"}, (3, 5), "One tile only"),
        ((EIGHT,), {"move": "one-tile"}, (4,), "Not a die, nor their total"),
        ((EIGHT,), {"max_tiles_per_move": 2}, (1, 2, 5), "At most 2 in one move"),
        ((EIGHT,), {"max_tiles_per_move": 2, "first_move_includes": 2}, (3, 5),
         "The first move needs 2"),
        ((), {"dice": "own"}, (8, 9), "The dice show 2 to 12"),
        (OPENING_9, TUG, (8,), "Short by 1: lift more"),
        (DOWN_TO_1_2_AND_6, {}, (9, 8), "Put 8 and 9 down"),
        ((), {}, (4,), "Lift tile 4"),
        (BOXES_CAT, {**CATS, "opponent": "casual"}, (), "The box is thinking"),
    ],
)  # fmt: skip
def test_why_a_tap_is_refused(log, settings, moved, words):
    refused = tap(flipped(switched_on(*log, **settings), *moved))
    assert (said(refused), sounds(refused)[-1]) == (words, "refuse")


def test_only_the_boxs_own_move_is_right_for_it():
    state = advised(switched_on(*BOXES_CAT, **CATS, opponent="casual"), (9,))
    assert settled(flipped(state, 4, 5)).verdict == "illegal"
    assert said(tap(flipped(state, 4, 5))) == said(hold(state)) == "The box wants 9"
    assert both(flipped(state, 9))[0] == Intent("confirm", 2, Move((9,)))


@pytest.mark.parametrize(
    ("log", "settings", "moved", "words"),
    [
        ((EIGHT,), {"hints": False}, (), "Hints are off"),
        ((EIGHT,), {"operator__ranked": True}, (), "Ranked play: no hints"),
        ((), {"dice": "own"}, (8, 9), "Tap after each throw"),
        ((), {"dice": "own"}, (1,), "The dice show 2 to 12"),
    ],
)
def test_a_refused_hold_casts_no_doubt_on_a_switch(log, settings, moved, words):
    refused = hold(flipped(switched_on(*log, **settings), *moved))
    assert (said(refused), refused.health.suspicion) == (words, None)


def test_a_hold_takes_the_other_number_of_dice():
    state = flipped(switched_on(*SIX_ON_1_2_AND_6), 6)
    assert both(state) == (Intent("confirm", 1, Move((6,))), Intent("confirm", 2, Move((6,))))
    assert both(switched_on(tiles=[1, 2])) == (Intent("start", 1), Intent("start", 2))


def test_a_press_rolls_for_the_roll_off_but_not_for_the_box_or_for_wooden_dice():
    roll_off = switched_on(Roll((1, 2)), preset="roman-cats", opponent="casual")
    assert both(roll_off)[0] == Intent("start", 2)
    assert both(switched_on(**AGAINST_THE_BOX))[0] == Intent("start", 0)
    assert both(switched_on(Seen((9,)), dice="wooden", players=2))[0] == Intent("start", 0)


def test_with_wooden_dice_a_hold_ends_the_turn_and_a_tap_only_a_single_throw():
    state = flipped(switched_on(dice="wooden"), 9)
    assert both(state) == (Intent("remind"), Intent("end-turn", entry=Seen((9,))))
    assert said(tap(state)) == "Hold to end your turn"
    assert acts(flipped(switched_on(**CATS, dice="wooden"), 9)) == ("end-turn", "end-turn")
    refused = hold(switched_on(dice="wooden"))
    assert (refused.feedback.notice.kind, refused.health.suspicion.refusals) == ("no-such-row", 1)


def test_the_players_say_what_no_tile_shows():
    roll_off = switched_on(preset="roman-cats", dice="own")
    assert both(roll_off) == (Intent("answer", entry=Starts(1)), Intent("answer", entry=Starts(2)))
    close = switched_on(Move((4,)), Move((3,)), Move((2,)), **CATS, dice="own", comeback=True,
                        tiles=[2, 3, 4])  # fmt: skip
    assert mode(close) == "comeback-made"
    assert [each.entry for each in both(close)] == [Comeback(False), Comeback(True)]
    assert kept(hold(close)).match.progress.totals == (6, 9)


def test_nothing_is_done_while_the_dice_or_the_card_are_out():
    rolling = tap(switched_on())
    saving = changed(switched_on(), "saving", pending=rolling.saved)
    assert acts(rolling) == acts(saving) == ("wait", "wait")
    assert tap(rolling) == rolling


def test_a_match_that_was_left_asks_and_a_tap_goes_on():
    asking = later(switched_on(EIGHT), 120)
    assert (mode(asking), acts(asking)) == ("still-playing", ("go-on", "new-game"))
    assert mode(tap(asking)) == "choosing"


def test_after_a_pause_a_hold_is_for_a_new_group_unless_it_could_end_a_turn():
    def deserted(*log, **settings):
        state = switched_on(*log, stored={"table": {"game.players": 2}}, **settings)
        return changed(state, "idle", deserted=True)

    assert acts(deserted()) == ("start", "new-game")
    assert acts(deserted(dice="wooden")) == ("remind", "new-game")
    assert acts(deserted(EIGHT))[1] == "hint"
    assert acts(deserted(dice="wooden", first_move_includes=3))[1] == "end-turn"
    thrown = changed(flipped(deserted(dice="wooden"), 9), "idle", deserted=True)
    assert acts(thrown)[1] == "end-turn"
    assert acts(changed(thrown, "input", strays=frozenset({9})))[1] == "new-game"
    assert mode(with_match(deserted(), names=("Ann", ""))) == "same-players"
    assert mode(with_saved(deserted(), line_up=("Ann",))) == "same-players"


def test_a_call_comes_to_the_front_only_at_a_free_table():
    def shown(state):
        return mode(calls.offered(state, CALL)) == "called"

    throwing, rolled = flipped(switched_on(dice="wooden"), 9), switched_on(EIGHT)
    called = with_match(rolled, id="night-0~a")
    assert (
        shown(switched_on()) and shown(switched_on(*SCORE_9)) and shown(flipped(switched_on(), 9))
    )
    assert not (shown(rolled) or shown(throwing) or shown(with_match(called, log=())))
    assert shown(changed(throwing, "idle", deserted=True))
    assert shown(changed(throwing, "input", strays=frozenset({9})))
    assert shown(changed(rolled, "idle", asking=True))
    assert not shown(changed(called, "idle", asking=True))


def test_a_call_is_announced_once_and_kept_up_by_repeating_it():
    assert said(calls.offered(switched_on(EIGHT), CALL)) == "This table is wanted next"
    called = calls.offered(switched_on(), CALL)
    assert (said(called), acts(called)) == (None, ("accept", "put-off"))
    again = calls.offered(called, replace(CALL, until=START + 900))
    assert (sounds(again), calls.deadline(again)) == (["right"], START + 900)
    with pytest.raises(UserError, match=r"^this table lacks tiles"):
        calls.offered(called, replace(CALL, rules=Rules(tiles=(1, 10))))
