"""The steps from a refused tap to a tile that is played without, and back."""

import pytest

from shutbox.box import dead_switch, health, play
from shutbox.box.intent import Intent, intent
from shutbox.box.tiles import dead_tiles, next_rules, settled
from shutbox.faults import Fault
from shutbox.rules import Drop, Move, Roll
from tests.box.paging import said
from tests.box.stepping import (
    BOXES_CAT,
    CATS,
    EIGHT,
    SCORE_9,
    SIX_ON_1_2_AND_6,
    START,
    advised,
    at,
    changed,
    flipped,
    hold,
    kept,
    later,
    switched_on,
    tap,
    with_saved,
)
from tests.support.player import TWELVE_PINS

WITHOUT_4 = {"ignored": (4,)}
TWELVE = {"pins__tiles": TWELVE_PINS}


def offered_after(state):
    """How many taps it takes, and the tiles that are then suspected."""
    taps = next(n for n in range(1, 9) if tap(state, n).health.suspicion.offered)
    return taps, tap(state, taps).health.suspicion.tiles


def test_one_tile_with_evidence_is_suspected_sooner_than_a_guess():
    state = switched_on(EIGHT)
    assert offered_after(flipped(state, 7)) == (3, (1,))
    assert offered_after(flipped(state, chattering=[8])) == (3, (8,))
    assert offered_after(state) == (5, (8,))
    assert offered_after(flipped(state, 1)) == (3, (7,))
    assert offered_after(flipped(switched_on(), 1, 2)) == (5, (1, 2))


def test_among_several_suspects_the_one_that_chatters_is_meant():
    state = switched_on(dice="own")
    assert offered_after(state) == (5, tuple(range(1, 10)))
    assert offered_after(flipped(state, chattering=[4])) == (3, (4,))


def test_at_the_boxs_move_only_its_own_tiles_are_suspected():
    state = switched_on(*BOXES_CAT, **CATS, opponent="casual")
    assert offered_after(flipped(advised(state, (4, 5)), 4)) == (3, (5,))
    assert offered_after(state) == offered_after(advised(state))
    assert offered_after(state) == (5, (1, 2, 3, 4, 5, 6, 7, 9))


def test_a_suspect_that_moves_is_cleared_and_another_tile_withdraws_the_offer():
    state = tap(flipped(switched_on(stored=WITHOUT_4), 7), 3)
    assert flipped(state, 7).health.suspicion is None
    assert flipped(state, 4).health.suspicion.offered
    withdrawn = flipped(state, 2).health.suspicion
    assert (withdrawn.offered, withdrawn.refusals) == (False, 3)


def test_a_fault_names_only_a_tile_that_is_offered_beyond_doubt():
    state = flipped(switched_on(), 7)
    assert health.faults(tap(state, 2)) == health.faults(tap(switched_on(dice="own"), 5)) == ()
    assert health.faults(tap(state, 3)) == (Fault.of("tile-stuck", tile=7),)


def test_the_faults_of_the_switches():
    state = flipped(switched_on(stored=WITHOUT_4), chattering=[0, 2])
    noisy = (Fault.of("button-noisy"), Fault.of("tile-noisy", tile=2))
    assert health.faults(state) == (*noisy, Fault.of("tile-off", tile=4))
    pressed = flipped(switched_on(), 0)
    stuck = [health.faults(at(pressed, seconds)) for seconds in (19.9, 20)]
    assert stuck == [(), (Fault.of("button-stuck"),)]


def test_a_hold_gives_a_sure_suspect_up_and_asks_about_a_doubtful_one():
    sure, doubtful = (
        tap(flipped(switched_on(), 7), 3),
        tap(switched_on(dice="own", tiles=[2, 3]), 5),
    )
    assert intent(sure, "hold", settled(sure)) == Intent("play-without", tiles=(7,))
    assert intent(doubtful, "hold", settled(doubtful)) == Intent("which-tile", tiles=(2, 3))
    given_up = hold(sure)
    assert (said(given_up), given_up.health.suspicion) == ("Playing without tile 7", None)
    assert (given_up.latest.ignored, given_up.latest.match.log) == ((7,), ())


@pytest.mark.parametrize("settings", [{"operator__ranked": True}, {"tiles": [8]}])
def test_a_match_that_cannot_lose_the_tile_gives_way_to_a_new_one(settings):
    state = switched_on(EIGHT, **settings)
    match = play.play_without(state, (8,)).latest.match
    assert (match.log, match.id != state.match.id, 8 in match.rules.tiles) == ((), True, False)


def test_a_blocked_move_is_made_with_the_fewest_tiles_and_the_dice_roll_on():
    state = play.play_without(switched_on(EIGHT, tiles=[1, 2, 3, 5, 9]), (5,))
    assert kept(state, 4, 5).match.log == (EIGHT, Move((3, 5)), Drop(5), Roll((4, 5)))


def test_no_move_is_made_for_a_player_while_a_tile_is_misplaced():
    state = flipped(switched_on(*SIX_ON_1_2_AND_6), 9)
    assert play.play_without(state, (6,)).latest.match.log[-2:] == (Roll((3, 3)), Drop(6))


@pytest.mark.parametrize(("down", "last"), [((2,), Move((2, 3))), ((), Drop(3))])
def test_with_own_dice_only_the_last_move_is_made_for_the_player(down, last):
    state = flipped(switched_on(Move((9,)), dice="own", tiles=[2, 3, 9]), *down)
    assert play.play_without(state, (3,)).latest.match.log[1] == last


def test_a_tile_that_moves_and_keeps_still_for_a_second_is_back():
    state = flipped(switched_on(stored=WITHOUT_4), 4)
    assert dead_switch.deadline(state) == START + 1
    state = later(flipped(later(state, 0.5), 4), 0.9)
    assert state.latest.ignored == (4,)
    assert later(state, 0.1).latest.ignored == ()


def test_each_tile_has_its_own_second():
    state = flipped(switched_on(*SCORE_9, stored={"ignored": (10, 11)}, **TWELVE), 10)
    state = later(flipped(later(state, 0.5), 11), 0.5)
    assert (state.health.mended, dead_switch.deadline(state)) == ({10}, START + 1.5)


def test_a_drop_is_undone_if_nothing_was_played_since():
    state = switched_on(EIGHT, players=2)
    state = kept(play.play_without(kept(hold(state)), (2, 3, 4)))
    one_back = kept(later(flipped(state, 3), 1))
    assert one_back.match.log == (EIGHT, Drop(2), Drop(4))
    assert (said(one_back), one_back.health.mended) == ("Back in play: 3", set())
    match = kept(later(flipped(one_back, 2, 4), 1)).match
    assert (match.log, match.marks_of(1), match.marks_of(2)) == ((EIGHT,), {"hinted"}, set())


def test_a_mended_tile_waits_for_the_next_match():
    def mended(*log):
        state = with_saved(switched_on(*log), **WITHOUT_4)
        return changed(state, "health", mended=frozenset({4}))

    over = mended(*SCORE_9)
    assert (dead_tiles(mended(EIGHT)), dead_tiles(over)) == ({4}, set())
    assert 4 in next_rules(over).tiles and health.faults(over) == ()
    rematch = kept(tap(over), 3, 5)
    assert (rematch.saved.ignored, rematch.health.mended) == ((), set())
    assert play.play_without(mended(EIGHT), (4,)).health.mended == set()
