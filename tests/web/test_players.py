"""The routes of the roster, the ratings and a player's page."""

from urllib.parse import urlencode

import pytest

from shutbox.rules import Seen
from shutbox.web import players
from tests.rules.playing import new
from tests.support.live import until
from tests.web.some_records import AWKWARD, FAIR, GOOD, POOR, at_random, named, record, scored


def about(site, name, part="", **query):
    return site.get(f"/api/player{part}?{urlencode({'name': name, **query})}")


@pytest.fixture
def site(data, make_site):
    record(
        data,
        scored({"Ann": GOOD, "Bob": POOR}),
        scored({"ann": FAIR, "Bob": POOR, "Cy": FAIR}),
        scored({"Ann": POOR, "Bob": ()}),
        scored({"ANN": POOR}, one_die="never"),
    )
    return make_site()


def test_the_roster_has_regulars_first_in_pages_and_can_be_searched(site):
    def names(query):
        answer = site.get(f"/api/players?{query}")
        return [(each["name"], each["matches"]) for each in answer["players"]], answer["more"]

    assert names("limit=2") == ([("ANN", 4), ("Bob", 3)], True)
    assert names("offset=2") == ([("Cy", 1)], False)
    assert names("search=+bO") == ([("Bob", 3)], False)
    for nobody in ("%25", "_", "%00", "%ED%A0%80", "x" * 4000):
        assert site.get(f"/api/players?search=q{nobody}")["players"] == []


def test_a_players_figures_and_head_to_head(site):
    ann = about(site, " aNn ")
    assert [ann[key] for key in ("name", "matches", "wins", "best_run")] == ["ANN", 4, 2, 2]
    assert [(game["game"], game["matches"], game["average"]) for game in ann["games"]] == [
        ("Classic", 3, 10),
        ("Classic (one die: never)", 1, 18),
    ]
    assert [tuple(rival.values()) for rival in ann["head_to_head"]] == [
        ("Bob", 3, 2, 1, 0),
        ("Cy", 1, 0, 0, 1),
    ]
    assert about(site, "Bob")["shut_boxes"] == 1


@pytest.mark.parametrize("name", ["", "Nobody", "%00", "%ED%A0%80", "x" * 4000], ids=range(5))
def test_an_unknown_player_is_not_found(site, name):
    for part in ("", "/matches", "/form"):
        assert site.ask("GET", f"/api/player{part}?name={name}").status == 404


def test_any_name_finds_its_page(data, make_site):
    record(data, scored(dict.fromkeys(AWKWARD, FAIR)))
    site = make_site()
    assert tuple(about(site, name)["name"] for name in AWKWARD) == AWKWARD


def test_matches_and_the_plot_page_back_through_time(site, monkeypatch):
    def numbers(part, **query):
        answer = about(site, "Ann", part, **query)
        return [match["number"] for match in answer["matches"]], answer["before"]

    monkeypatch.setattr(players, "MATCHES_LISTED", 2)
    monkeypatch.setattr(players, "MATCHES_PLOTTED", 2)
    assert (numbers("/matches"), numbers("/matches", before=3)) == (([4, 3], 3), ([2, 1], None))
    assert (numbers("/form"), numbers("/form", before=2)) == (([2, 3], 2), ([1], None))
    assert numbers("/form", rule_set="one_die=never") == ([4], None)


@pytest.mark.parametrize(
    "rules", [{"match": "rounds"}, {"game": "roman-cats"}, {"game": "count-up"}], ids=str
)
def test_the_plot_is_the_reviews_luck_and_cost_a_turn(data, make_site, rules):
    (match,) = record(data, at_random(("Ann", "Bob"), **rules))
    site = make_site()
    own = [each for each in site.get(f"/api/matches/{match.id}")["reviews"] if each["seat"] == 2]
    (point,) = about(site, "Bob", "/form")["matches"]
    assert point["turns"] == len(own)
    for key in ("luck", "cost"):
        assert point[key] == pytest.approx(sum(each[key] for each in own) / len(own), abs=0.1)


def test_a_wooden_match_is_on_the_page_but_not_on_the_plot(data, make_site):
    record(data, named(new(dice="wooden").then(Seen((3, 7, 8, 9))), "Ann"))
    site = make_site()
    assert [game["average"] for game in about(site, "Ann")["games"]] == [18]
    assert about(site, "Ann", "/form")["matches"] == []


def test_level_ratings_share_a_place(data, make_site):
    record(data, scored({"Ann": FAIR, "Bob": GOOD, "Cy": FAIR, "Di": POOR}))
    site = make_site()
    ratings = until(lambda: (answer := site.get("/api/ratings?limit=3"))["ready"] and answer)
    assert [(row["name"], row["place"]) for row in ratings["players"]] == [
        ("Bob", 1), ("Ann", 2), ("Cy", 2),
    ]  # fmt: skip
    assert (ratings["rated"], ratings["more"]) == (4, True)
    assert [row["place"] for row in site.get("/api/ratings?name=DI")["players"]] == [4]
