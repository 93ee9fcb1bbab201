"""What a press or a moved tile is taken for, to the moment."""

import pytest

from shutbox.box import feedback, gestures, idle, operator, play
from shutbox.box.debounce import Reading
from shutbox.box.menu.navigation import enter
from shutbox.box.menu.top import top_page
from shutbox.box.notices import Notice
from shutbox.box.state import Animation, Press
from shutbox.box.step import as_if_seen
from shutbox.frozen import replace
from shutbox.rules import Move, Seen
from tests.box.paging import lines, said, selected
from tests.box.stepping import (
    AGAINST_THE_BOX,
    BOXES_CAT,
    CATS,
    EIGHT,
    LAST_ROLL,
    SCORE_9,
    SIX_ON_1_2_AND_6,
    START,
    advised,
    at,
    changed,
    flipped,
    later,
    sounds,
    switched_on,
    tap,
)

SLOW = {"button__pace": "slow"}


def is_spent(state):
    return flipped(state, 0).input.press.spent


def test_a_press_becomes_a_hold_on_the_dot():
    state = switched_on(button__hold=0.5)
    gesture = [gestures.gesture_so_far(at(state, t), Press(START)) for t in (0.499, 0.5)]
    assert gesture == ["tap", "hold"]


def test_a_button_that_chatters_does_nothing_and_its_refusals_are_forgotten():
    state = flipped(flipped(tap(switched_on(EIGHT)), 0), chattering=[0])
    assert (state.input.press, state.health.suspicion) == (Press(START, spent=True), None)
    assert flipped(state, 0).input.released is None


def test_a_press_cuts_an_animation_short_and_early_on_does_no_more():
    state = feedback.animate(switched_on(), "celebration")
    assert [is_spent(at(state, t)) for t in (0.89, 0.9)] == [True, False]
    assert flipped(state, 0).feedback.animation is None


def test_how_long_an_animation_and_a_notice_last():
    tumble = tap(switched_on())
    assert tumble.feedback.animation == Animation("tumble", START, 2)
    assert feedback.animation_deadline(tumble) == START + 0.6
    assert feedback.animation_deadline(feedback.animate(tumble, "celebration")) == START + 3
    assert feedback.notice_deadline(tap(switched_on(EIGHT, **SLOW))) == START + 9


def test_a_box_that_is_shutting_down_takes_no_press():
    assert is_spent(operator.shut_down(switched_on()))


@pytest.mark.parametrize(
    ("log", "dice", "down", "asking", "only_wakes"),
    [
        ((EIGHT,), "box", (), False, True),
        ((), "wooden", (), False, True),
        ((), "wooden", (4,), False, False),
        ((Move((9,)),), "own", (), False, False),
        ((Move((9,)),), "own", (), True, True),
        ((Seen((9,)),), "wooden", (), False, True),
    ],
)
def test_in_the_dark_a_press_only_wakes_unless_people_are_throwing(
    log, dice, down, asking, only_wakes
):
    state = flipped(switched_on(*log, dice=dice, players=2), *down)
    assert is_spent(at(changed(state, "idle", asking=asking), 900)) == only_wakes


def test_taps_that_hurried_the_box_do_not_run_on():
    boxes_turn = switched_on(EIGHT, **AGAINST_THE_BOX)
    hurried = flipped(boxes_turn, 0).input
    assert (hurried.hurried_at, hurried.press.spent) == (START, False)
    afterwards = changed(switched_on(*SCORE_9), "input", hurried_at=START)
    assert [is_spent(at(afterwards, t)) for t in (0.89, 0.9)] == [True, False]
    assert not is_spent(enter(top_page)(afterwards))
    assert flipped(switched_on(EIGHT), 0).input.hurried_at < 0


def test_at_the_slow_pace_a_press_that_comes_back_never_ended():
    let_go = flipped(flipped(switched_on(EIGHT, **SLOW), 0), 0)
    assert gestures.release_deadline(let_go) == START + 0.35
    again = flipped(at(let_go, 0.34), 0).input
    assert (again.press, again.released) == (Press(START), None)
    assert said(flipped(at(let_go, 0.35), 0)) == "Flip some tiles first"


def test_at_the_slow_pace_a_spent_press_stays_spent_through_a_tremble():
    state = changed(flipped(switched_on(EIGHT, **SLOW), 0), "input", press=Press(START, spent=True))
    assert is_spent(let_go := flipped(state, 0))
    assert said(later(let_go, 1)) is None


def test_a_release_waits_only_for_a_working_tile():
    pressed = flipped(switched_on(stored={"ignored": (4,)}), 0)
    due = [gestures.release_deadline(flipped(pressed, 0, moving=[n])) for n in (0, 4, 5)]
    assert due == [START, START, START + 0.3]


def test_the_slow_pace_triples_the_idle_times():
    assert [idle.times(switched_on(**pace)).dark for pace in ({}, SLOW)] == [900, 2700]


def test_in_the_menu_a_tap_moves_on_and_a_long_press_leaves():
    opened = gestures.toggle_menu(tap(switched_on(EIGHT)))
    assert (said(opened), opened.health.suspicion, sounds(opened)[-1]) == (None, None, "tick")
    assert selected(later(flipped(flipped(opened, 0), 0), 0)) == "Players = 1"
    assert gestures.toggle_menu(opened).menu == ()


def test_a_tile_that_picks_from_the_menu_is_a_stray_until_it_is_lifted():
    state = flipped(switched_on(Move((9,)), dice="own"), 8)
    state = flipped(flipped(gestures.toggle_menu(state), 8, 9), 2, 3, 8)
    assert state.input.strays == {2, 3}
    state = gestures.toggle_menu(flipped(state, 8, 9))
    tidied = flipped(flipped(replace(state, effects=()), 2), 3)
    assert (tidied.input.strays, sounds(tidied)) == (set(), [])


def test_a_working_tile_takes_the_notice_away_as_soon_as_it_is_seen():
    state = feedback.tell(switched_on(stored={"ignored": (4,)}), Notice("signed"))
    assert [said(as_if_seen(state, switch, START)) for switch in (0, 4, 5)] == [
        "Signed", "Signed", None,
    ]  # fmt: skip
    assert said(as_if_seen(enter(top_page)(state), 5, START)) == "Signed"
    assert as_if_seen(state, 5, START + 1).input.switches == Reading(
        seen=frozenset({4, 5}), settled=frozenset({4})
    )


@pytest.mark.parametrize(
    ("moved", "settings", "heard"),
    [
        ((2,), {}, ["short"]),
        ((6,), {}, ["right"]),
        ((2, 6), {}, ["too-much"]),
        ((2, 6), {"show_sum": False}, ["short"]),
        ((9,), {}, ["too-much"]),
        ((6, 9), {"show_sum": False}, ["too-much"]),
        ((6,), {"box__sound": False}, []),
    ],
)
def test_what_a_flip_sounds_like(moved, settings, heard):
    state = switched_on(*SIX_ON_1_2_AND_6, **settings)
    assert sounds(flipped(state, *moved)) == heard


def test_a_flip_with_nothing_to_judge_is_silent():
    assert sounds(flipped(switched_on(), 4)) == sounds(flipped(switched_on(dice="wooden"), 4)) == []
    assert sounds(flipped(flipped(switched_on(EIGHT), 4), 4)) == ["short"]


@pytest.mark.parametrize(
    ("log", "dice", "tile", "answered"),
    [((EIGHT,), "box", 4, False), ((EIGHT,), "box", 8, True), ((Move((9,)),), "own", 1, True),
     ((Move((9,)),), "own", 9, False)],
)  # fmt: skip
def test_a_flip_that_is_real_play_answers_still_playing(log, dice, tile, answered):
    asking = changed(switched_on(*log, dice=dice), "idle", asking=True)
    assert flipped(asking, tile).idle.asking != answered


def test_a_flip_ends_the_attract_loop():
    attracting = later(switched_on(), 120)
    assert attracting.idle.attracting and attracting.idle.deserted
    woken = flipped(attracting, 4).idle
    assert (woken.active_at, woken.attracting, woken.deserted) == (START + 120, False, True)


@pytest.mark.parametrize(("gesture", "house"), [(0.1, {}), (1, {"panel.driver": "sh1106"})])
def test_only_a_hold_keeps_a_panel_type_on_trial(gesture, house):
    state = switched_on()
    state = operator.try_panel(state, replace(state.settings.panel, driver="sh1106"), 10)
    state = later(flipped(at(flipped(state, 0), gesture), 0), 0)
    assert (state.latest.house, state.operator.panel_trial) == (house, None)


def test_a_newcomers_long_press_goes_on_with_the_first_check():
    state = gestures.toggle_menu(switched_on(box__first_check=True))
    assert (lines(state)[0], state.latest.checked) == ("Right way up?", True)


def test_the_last_tile_confirms_itself_only_when_all_is_still():
    state = flipped(switched_on(*LAST_ROLL), 1, 2, 6)
    assert play.last_tile_deadline(state) == START + 0.5
    assert play.last_tile_deadline(flipped(switched_on(*LAST_ROLL, **SLOW), 1, 2, 6)) == START + 1.5
    held_up = (
        flipped(state, 0),
        flipped(flipped(state, 0), 0),
        flipped(state, moving=[3]),
        flipped(state, 9),
        changed(state, "saving", pending=state.saved),
        enter(top_page)(state),
        flipped(advised(switched_on(*LAST_ROLL, **AGAINST_THE_BOX), (1, 2, 6)), 1, 2, 6),
    )
    assert [play.last_tile_deadline(each) for each in held_up] == [None] * len(held_up)


def test_the_boxs_last_cat_confirms_itself_once_someone_flips_it():
    state = switched_on(*BOXES_CAT, **CATS, opponent="casual", tiles=[8, 9])
    assert play.last_tile_deadline(flipped(advised(state, (9,)), 9)) == START + 0.5
