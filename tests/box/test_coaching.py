"""When the box asks the solver, which answers it keeps, and when it plays its own seat."""

import pytest

from shutbox.box import coaching, events, play
from shutbox.box.effects import Rate, Solve
from shutbox.box.menu.navigation import enter
from shutbox.box.menu.top import top_page
from shutbox.rules import Abandon, Move, Roll, Seen
from tests.box.stepping import (
    AGAINST_THE_BOX,
    CATS,
    EIGHT,
    SCORE_9,
    SIX_ON_1_2_AND_6,
    START,
    advised,
    after,
    changed,
    flipped,
    hold,
    kept,
    questions,
    switched_on,
    tap,
    with_match,
    with_saved,
)


@pytest.mark.parametrize(
    ("log", "settings", "asked"),
    [
        (SCORE_9, {}, ["costs"]),
        (SCORE_9, {"players": 2}, []),
        (SCORE_9, {"players": 2, "box__review": True}, ["review"]),
        ((*SCORE_9, EIGHT), {"players": 2, "box__review": True}, []),
        ((), {"box__review": True}, []),
        ((Seen((9,)),), {"players": 2, "dice": "wooden", "box__review": True}, []),
        ((Abandon(),), {**CATS, "box__review": True}, ["review", "costs"]),
        ((Abandon(),), {"preset": "long", "box__review": True}, ["costs"]),
    ],
)
def test_what_is_asked_as_the_match_moves_on(log, settings, asked):
    assert questions(coaching.follow(switched_on(*log, **settings))) == asked


def test_a_review_lasts_until_another_turn_ends():
    state = switched_on(*SCORE_9, players=3)
    asked = Solve("review", state.match)
    state = after(state, events.Reviewed(asked, ((1, "review"),)))
    assert questions(coaching.ask_for_review(state)) == []
    rolled = kept(tap(state), 3, 5)
    assert rolled.coaching.reviews == ((1, "review"),)
    ended = kept(play.add_to_the_log(rolled, Abandon()))
    assert after(ended, events.Reviewed(asked, ())).coaching.reviews is None


def test_what_a_finished_match_cost_is_kept_under_its_id():
    state = switched_on(*SCORE_9)
    costed = coaching.costed(state, events.Costed(Solve("costs", state.match), (0.5,)))
    assert costed.effects == (Rate(state.match.id, (0.5,)),)


def test_progress_is_shown_only_while_this_very_hint_is_awaited():
    state = switched_on(EIGHT)
    asked, waiting = Solve("hint", state.match), coaching.ask_for_hint(state)
    progress = events.Progressed(asked, 40)
    others = (state, with_match(waiting, id="another"), with_match(waiting, log=()))
    assert [after(each, progress).coaching.percent_done for each in others] == [None] * 3
    waiting = after(waiting, progress)
    assert waiting.coaching.percent_done == 40
    assert after(waiting, events.Advised(asked, "advice")).coaching.percent_done is None


def test_a_second_hold_asks_for_no_second_hint():
    state = kept(hold(switched_on(EIGHT, players=2)))
    assert (state.match.marks_of(1), state.match.marks_of(2)) == ({"hinted"}, set())
    assert questions(hold(state)) == questions(hold(advised(state, (8,)))) == ["hint"]


@pytest.mark.parametrize(
    ("log", "pace", "pause", "asked"),
    [
        ((), "normal", 0.4, []),
        ((EIGHT,), "normal", 2.2, ["opponent"]),
        ((EIGHT,), "slow", 6.6, ["opponent"]),
        ((*SIX_ON_1_2_AND_6, Move((6,))), "normal", 0.4, ["opponent"]),
    ],
)
def test_the_box_thinks_only_where_it_has_a_choice(log, pace, pause, asked):
    state = with_saved(switched_on(*log, **AGAINST_THE_BOX, button__pace=pace), begun=True)
    state = coaching.follow(state)
    assert state.coaching.opponent_at == pytest.approx(START + pause)
    assert (questions(state), state.coaching.thinking) == (asked, bool(asked))


def test_the_box_waits_for_its_answer_the_card_the_menu_and_the_tiles():
    state = switched_on(EIGHT, Move((8,)), **CATS, opponent="casual")
    assert coaching.opponent_deadline(state) == START + 0.4
    held_up = (
        changed(state, "coaching", thinking=True),
        changed(state, "saving", pending=state.saved),
        enter(top_page)(state),
        flipped(state, 8),
    )
    assert [coaching.opponent_deadline(each) for each in held_up] == [None] * 4


@pytest.mark.parametrize(("advice", "dice"), [(None, 1), (2, 2)])
def test_the_box_rolls_as_many_dice_as_it_is_advised(advice, dice):
    state = switched_on(*SIX_ON_1_2_AND_6, Move((6,)), **AGAINST_THE_BOX)
    state = play.play_for_the_box(advised(state, dice=advice))
    assert (state.saving.rolling.dice, state.coaching.opponent_at) == (dice, None)


def test_the_box_moves_and_rolls_on_in_one_save():
    state = play.play_for_the_box(advised(switched_on(EIGHT, **AGAINST_THE_BOX), (8,), 2))
    assert kept(state, 1, 2).match.log == (EIGHT, Move((8,)), Roll((1, 2)))


def test_a_tap_hurries_the_box():
    assert tap(switched_on(EIGHT, **AGAINST_THE_BOX)).coaching.opponent_at == START
