"""What the live page and the TV say in each kind of game."""

import pytest

from tests.web.test_sim import Visitor


@pytest.fixture
def visit(make_box):
    return lambda **settings: Visitor(make_box(**settings))


def column(visitor, field):
    return [seat[field] for seat in visitor.table["seats"]]


def test_a_wooden_turn_is_one_button_and_an_impossible_row_gets_its_reason(visit):
    visitor = visit(dice="wooden", players=2)
    visitor.flip(1)
    assert visitor.says("main") == "End the turn The dice can't show 1"
    visitor.flip(1, 8, 3, 9, 7)
    assert visitor.table["tally"]["figure"] == "18"
    assert visitor.says("other") is None
    visitor.do("main")
    assert visitor.table["headline"] == "Player 1 scores 18. Player 2 plays next."
    assert column(visitor, "score") == [18, None]


def test_the_box_asks_who_won_a_roll_off_that_it_cannot_see(visit):
    visitor = visit(dice="wooden", preset="roman-cats")
    visitor.box.name(2, "Bob")
    assert "Who threw highest?" in visitor.table["headline"]
    assert (visitor.says("main"), visitor.says("other")) == ("Player 1 starts", "Bob starts")
    visitor.do("other")
    assert visitor.says("main").startswith("No move")
    visitor.flip(9)
    assert visitor.says("main").startswith("Take these cats")
    visitor.do("main")
    assert column(visitor, "cats") == [[], [9]]


def test_in_the_long_game_one_side_lifts_and_nobody_has_points(visit):
    visitor = visit(preset="long")
    visitor.box.roll(1, 1)
    visitor.box.shut(2, then=(1, 1))
    assert visitor.table["headline"] == "No move for 2. Player 2 plays next."
    visitor.box.roll(2)
    table = visitor.table
    assert table["headline"] == "Player 2: lift tiles that add up to 2."
    assert [tile["number"] for tile in table["tiles"] if tile["to_lift"]] == [2]
    assert column(visitor, "notes") == [["shuts tiles"], ["opens tiles", "to play"]]
    assert (table["scored"], column(visitor, "score")) == (False, [None, None])


def test_counting_up_scores_what_is_shut(visit):
    visitor = visit(preset="count-up")
    visitor.box.score_18()
    assert visitor.table["headline"] == "No move for 4. The score is 27. The total is 27."


def test_teams_win_together_with_their_handicaps(visit):
    visitor = visit(players=4)
    assert visitor.do("new-match", teams=2, handicap=[0, 5, 0, 0]) == ""
    for _ in range(4):
        visitor.do("lift")
        visitor.box.score_18()
    table = visitor.table
    assert [(team["score"], team["mark"]) for team in table["teams"]] == [(36, ""), (31, "winner")]
    assert table["headline"].endswith("Player 2 and Player 4 win!")
    assert (column(visitor, "score"), column(visitor, "team")) == ([18] * 4, [1, 2, 1, 2])
    assert column(visitor, "notes")[1][0] == "handicap −5"
    assert visitor.do("new-match", players=3).startswith("Teams (2) and Handicap (0 5 0 0) don't")


def test_a_houses_own_game_goes_by_its_title(visit):
    visitor = visit(presets__friday__title="Friday <night>", presets__friday__one_die="never")
    assert ("friday", "Friday <night>") in visitor.sim["pickers"]["lists"]["game"]["options"]
    visitor.do("new-match", game="friday")
    assert visitor.table["title"] == "Friday <night>"


def test_a_hint_is_shown_to_cost_only_its_seat(visit):
    visitor = visit(players=2)
    visitor.box.roll(4, 4)
    assert visitor.says("hint") == "Hint unranks you"
    visitor.do("hint")
    assert column(visitor, "unranked") == ["Off the boards: had a hint", ""]
    assert visitor.table["ranking"] is None


def test_a_ranked_match_says_that_it_counts_and_offers_no_hint(visit):
    visitor = visit(operator__ranked=True)
    visitor.box.roll(4, 4)
    assert visitor.table["ranking"] == {"counts": True, "words": "Ranked: this match counts"}
    assert visitor.says("hint") is None


def test_after_a_pause_the_page_asks_what_the_box_asks(visit):
    visitor = visit()
    visitor.box.name(1, "Ann")
    visitor.box.score_18()
    visitor.box.wait(200)
    visitor.do("lift")
    assert visitor.table["headline"] == "Still Ann?"
    assert visitor.says("other") == "New players"
