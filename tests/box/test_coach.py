import re

import pytest


def test_a_hold_shows_the_best_move_and_the_odds(box):
    box.roll(6, 6)
    box.hold()
    assert box.status.hint == [3, 9]
    assert box.view.heading == "Best for score"
    assert box.view.notes[:3] == ("Shut 3 9", "Then 2 dice", "Survive 100%")
    box.shut(3, 9, then=(4, 4))
    assert box.status.hint is None


def test_in_a_match_the_hint_plays_to_win(make_box):
    box = make_box(players=2)
    box.score_18()
    box.flip_up("all")
    box.roll(6, 3)
    box.hold()
    assert re.fullmatch(r"Best to win: \d+%", box.view.heading)


def test_where_winning_is_out_of_reach_the_hint_names_its_goal(make_box):
    box = make_box(players=2, match="limit")
    box.roll(6, 3)
    box.hold()
    assert box.view.heading == "Best for score"


def test_a_hinted_match_does_not_rank_even_after_a_power_cut(box):
    box.roll(6, 6)
    box.hold()
    box.power_cut()
    box.play_to_the_end()
    assert next(box.records.results()).match.marks == {"hinted"}
    assert not any(board.records for board in box.state.summary.boards)


def test_hints_can_be_off(make_box):
    box = make_box(hints=False)
    box.roll(6, 6)
    box.hold()
    assert box.status.hint is None and "Hints are off" in box.text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("preset", ["classic", "roman-cats"])
def test_luck_and_skill_add_up_to_the_score_as_shown(make_box, preset, seed):
    box = make_box(seed=seed, preset=preset)
    score = box.play_to_the_end().scores[0]
    box.choose("More", "Luck and skill")
    par, luck, choices = (round(10 * float(line.value)) for line in box.view.lines[:3])
    assert par + luck + choices == 10 * score


def test_those_who_ask_get_the_review_after_each_turn(make_box):
    box = make_box(box__review=True)
    box.score_18()
    assert "Good 18" in box.text
    box.pause(2)
    assert "Worst: 1+2+4+5 cost 10.0" in box.text and "Better: 3+9" in box.text


def test_a_ranked_match_is_rated_for_skill(box):
    box.score_18()
    assert box.state.summary.boards[0].records[0].skill == pytest.approx(10.03, abs=0.01)
