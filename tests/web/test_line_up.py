"""Picking the next match's players, and correcting a match's names."""

from concurrent.futures import ThreadPoolExecutor

import pytest


def pick(sim, **change):
    reply = sim.post("/api/line-up", **change)
    assert reply.status == 200, reply.json
    return sim.get("/api/table")["line_up"]


@pytest.mark.parametrize(
    ("settings", "with_three", "without_ann"),
    [
        ({}, ["Ann", "Bob", "Cy"], ["Bob", "Cy"]),
        ({"players": 4}, ["Ann", "Bob", "Cy", ""], ["Bob", "Cy", ""]),
        ({"opponent": "casual"}, ["Ann", "Bob", "Cy", ""], ["Bob", "Cy", ""]),
    ],
    ids=str,
)
def test_names_fill_the_empty_seats_and_then_add_more(make_sim, settings, with_three, without_ann):
    sim = make_sim(**settings)
    assert [pick(sim, add=name) for name in ("Ann", "Bob", "Cy")][-1] == with_three
    assert pick(sim, remove="ANN") == without_ann


def test_a_game_for_two_keeps_both_its_seats(make_sim):
    sim = make_sim(preset="long")
    for name in ("Ann", "Bob"):
        pick(sim, add=name)
    assert "no more seats" in sim.post("/api/line-up", add="Cy").json["error"]
    assert pick(sim, remove="Ann") == ["Bob", ""]
    assert {each["name"] for each in sim.get("/api/players")["players"]} == {"Ann", "Bob"}


def test_teams_keep_an_empty_seat_and_a_rule_that_gives_way_is_named(make_sim):
    sim = make_sim()
    sim.post("/api/sim", do="new-match", players=4, teams=2)
    for name in ("Ann", "Bob", "Cy", "Di"):
        pick(sim, add=name)
    assert pick(sim, remove="Bob") == ["Ann", "", "Cy", "Di"]
    assert sim.post("/api/line-up", add="Ed").json == {"news": ""}
    assert sim.post("/api/line-up", add="Flo").json["news"].startswith("Teams (2) doesn't fit")


def test_a_full_roster_takes_no_newcomer_but_still_seats_a_regular(make_sim, monkeypatch):
    monkeypatch.setattr("shutbox.store.store.MOST_PLAYERS_ON_ROSTER", 1)
    sim = make_sim()
    pick(sim, add="Ann")
    pick(sim, remove="Ann")
    assert "roster is full" in sim.post("/api/line-up", add="Bob").json["error"]
    assert pick(sim, add="Ann") == ["Ann"]


def test_phones_that_add_names_at_the_same_moment_lose_none(make_sim):
    sim, names = make_sim(), ["Ann", "Bob", "Cy", "Di", "Ed"]
    with ThreadPoolExecutor(len(names)) as phones:
        list(phones.map(lambda name: pick(sim, add=name), names))
    assert sorted(sim.get("/api/table")["line_up"]) == names


def test_during_a_match_a_name_waits_for_the_next_unless_it_was_meant_for_this_one(make_sim):
    sim = make_sim(3, 5, players=2)
    pick(sim, add="Ann")
    sim.post("/api/sim", do="main")
    assert pick(sim, add="Bob", now=True) == ["Ann", "Bob"]
    assert pick(sim, add="Cy", now=True) == ["Ann", "Bob", "Cy"]
    assert pick(sim, remove="Ann") == ["Bob", "Cy"]
    assert sim.get("/api/status")["names"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("line-up", {"add": "ann "}, "ann already has a seat"),
        ("line-up", {"add": "  "}, "type a name"),
        ("line-up", {"add": "x" * 17}, "16"),
        ("line-up", {}, "add must be text"),
        ("seats", {"seat": 2, "name": "ANN"}, "seat"),
    ],
    ids=str,
)
def test_a_bad_name_is_refused_and_changes_nothing(make_sim, path, body, words):
    sim = make_sim(players=2)
    pick(sim, add="Ann")
    reply = sim.post(f"/api/{path}", match_id=sim.get("/api/table")["match_id"], **body)
    assert (reply.status, words in reply.json["error"]) == (400, True), reply.json
    assert sim.get("/api/table")["line_up"] == ["Ann", ""]


def test_a_real_box_wants_the_token(live_box, make_site):
    box, site = live_box(), make_site().await_the_box()
    assert site.post("/api/line-up", add="Ann").status == 403
    assert site.post("/api/line-up", add="Bob", token=site.tokens.current()).status == 200
    assert box.state.match.names == ("Bob",)
