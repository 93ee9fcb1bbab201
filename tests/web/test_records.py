"""The routes of the boards, the lists of matches and the reviews."""

import pytest

from shutbox.rules import Seen
from shutbox.web.records import fairness
from tests.rules.playing import new, turns
from tests.web.some_records import FAIR, GOOD, POOR, at_random, named, record, scored


def seats_of(site, *keys):
    return [tuple(seat[key] for key in keys) for seat in site.get("/api/matches")[0]["seats"]]


def all_time(site, query=""):
    return site.get(f"/api/records{query}")["boards"][-1]


def test_the_records_and_a_review_need_no_running_box(played, make_site):
    site = make_site()
    records = site.get("/api/records")
    (line,) = records["boards"][-1]["records"]
    assert (line["name"], line["average"]) == ("=<i>Łoś</i>", 18)
    assert records["dice"]["faces"] == [0, 2, 1, 3, 0, 2]
    assert [match["id"] for match in site.get("/api/matches")] == [played]

    match = site.get(f"/api/matches/{played}")
    (review,) = match["reviews"]
    assert (review["par"], match["no_review"]) == (11.0, None)
    assert review["par"] - review["luck"] + review["cost"] == pytest.approx(18)
    assert [play["best_move"] for play in review["plays"]] == [[8], [7], [3, 9], []]
    assert [play["cost"] > 0 for play in review["plays"]] == [False, False, True, False]
    assert sum(play["luck"] for play in review["plays"]) == pytest.approx(review["luck"], abs=0.15)

    for path in ("/api/matches/none", "/api/matches/%00%ED%A0%80", "/api/records?rule_set='"):
        assert site.ask("GET", path).status == 404


@pytest.mark.parametrize("game", ["roman-cats", "count-up"])
def test_where_high_scores_win_good_luck_adds_to_the_score(data, make_site, game):
    (match,) = record(data, at_random(("Ann", "Bob"), game))
    reviews = make_site().get(f"/api/matches/{match.id}")["reviews"]
    parts = [each["par"] + each["luck"] - each["cost"] for each in reviews]
    assert parts == pytest.approx([each["score"] for each in reviews])
    assert sum(parts) == pytest.approx(sum(match.progress.scores))


def test_a_match_with_no_review_says_why(data, make_site):
    wooden = named(new(dice="wooden").then(Seen((3, 7, 8, 9))), "Ann")
    record(data, wooden, long := at_random(("Ann", "Bob"), "long"))
    site = make_site()
    for match, why in ((wooden, "wooden dice"), (long, "no points")):
        answer = site.get(f"/api/matches/{match.id}")
        assert answer["reviews"] == []
        assert why in answer["no_review"]
    board = all_time(site, "?rule_set=players=2;row=tug")
    assert (board["by_wins"], board["scored"], answer["scored"]) == (True, False, False)
    assert [line["wins"] for line in board["records"]] == [1, 0]


def test_a_seat_that_never_had_a_turn_has_no_score(data, make_site):
    record(data, named(turns(new(players=3), POOR, ()), "Ann", "Bob", "Cy"))
    assert seats_of(make_site(), "score", "place") == [(18, 2), (0, 1), (None, None)]


def test_a_result_gives_each_seat_its_team_and_handicap(data, make_site):
    left_open = {"Ann": GOOD, "Bob": FAIR, "Cy": FAIR, "Di": FAIR}
    record(data, scored(left_open, teams=2, handicap=(0, 7, 0, 0)))
    assert seats_of(make_site(), "score", "team", "handicap", "winner") == [
        (3, 1, 0, False), (9, 2, 7, True), (9, 1, 0, False), (9, 2, 0, True),
    ]  # fmt: skip


def test_a_hint_keeps_only_its_own_seat_off_the_board(data, make_site):
    record(data, scored({"Ann": GOOD, "Bob": POOR}).marked("hinted", 1))
    site = make_site()
    assert seats_of(site, "unranked") == [("Not on the boards: had a hint",), (None,)]
    assert [line["name"] for line in all_time(site)["records"]] == ["Bob"]


def test_level_players_share_a_place_and_a_board_goes_past_ten(data, make_site):
    rows = [GOOD, FAIR, FAIR, *[POOR] * 9]
    record(data, *(scored({f"No {index}": row}) for index, row in enumerate(rows)))
    site = make_site()
    short, long = all_time(site), all_time(site, "?limit=50")
    assert (len(short["records"]), short["more"], long["more"]) == (10, True, False)
    assert [line["place"] for line in long["records"]] == [1, 2, 2, *[4] * 9]
    for limit in ("-1", "ten", "1e3", "9" * 30):
        assert "limit must be" in site.ask("GET", f"/api/records?limit={limit}").json["error"]


def test_a_houses_preset_gives_its_title_to_its_board(data, live_box, make_site):
    record(data, scored({"Ann": GOOD}, one_die="never"))
    live_box(presets__friday__title="Friday night", presets__friday__one_die="never")
    site = make_site().await_the_box()
    assert site.get("/api/records?rule_set=one_die=never")["game"] == "Friday night"
    assert site.get("/api/player?name=Ann")["games"][0]["game"] == "Friday night"


def test_the_dice_are_judged_by_chi_squared():
    assert fairness((1, 0, 0, 0, 0, 0))["chance"] is None
    assert fairness((10,) * 6)["chance"] == 1
    # The statistic is 11.0705, which is the 5% point for five degrees of freedom.
    faces = (200_000 + 1052, 200_000 - 1052, *[200_000] * 4)
    assert fairness(faces)["chance"] == pytest.approx(0.05, abs=0.0001)
