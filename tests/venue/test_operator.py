"""The league's operator, whose corrections must outlast whatever the tables send."""

from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from shutbox.settings.schema import Venue, Web
from shutbox.store import Result
from shutbox.translation import translated_by
from shutbox.venue.league import League
from shutbox.venue.page import make_app
from shutbox.venue.status import Status
from tests.store.keeping import Clock, duel, failing_writes, finish, mentions, solo
from tests.text.pseudo import pseudo
from tests.venue.running import take_in
from tests.web.browser import (  # noqa: F401
    PHONE,
    chromium,
    english_left,
    expect_refusals,
    open_page,
    serious_findings,
)
from tests.web.serving import HASH, PASSWORD, Served

SETTINGS = Web(host="127.0.0.1", password_hash=HASH)


@pytest.fixture
def league(network):
    """It never connects: `network` carries the messages."""
    network.league.close()
    league = League(Venue(broker="127.0.0.1"), network.league.folder, Clock())
    network.league.store = league._store
    network.reconnect()
    return league


@pytest.fixture
def site(league):
    served = Served(make_app(league, SETTINGS)[0])
    served.sign_in()
    served.do = lambda route, **body: served.post(f"/api/operator/{route}", **body)
    yield served
    served.stop()


def names(league):
    return sorted(each.match.names for each in league.records.results())


def send_everything_again(network):
    network.league.store.write_to_disk(lambda db, _: db.execute("DELETE FROM league_holdings"))
    network.reconnect()
    network.settle()


def test_corrections_outlast_the_tables_and_can_be_undone(network, league, site):
    bar, cheat = network.table("bar"), solo("Cy", ())
    finish(bar.store, duel("Bobby", "Rudeword"), duel("Bobby", "Bob"), solo("Al"), cheat)
    network.settle()
    before = names(league)
    assert site.do("merge-players", name="bobby", into="BOB").status == 200
    assert site.do("remove-name", name="RUDEWORD").status == 200
    assert site.do("rename-player", name="Al", to="Alan").status == 200
    assert site.do("remove-result", match_id=cheat.id).status == 200
    assert names(league) == (after := [("", "Bob"), ("Alan",), ("Bob", "")])
    send_everything_again(network)
    assert names(league) == after

    finish(bar.store, later := duel("rude word", "Al"))
    network.settle()
    assert league.records.result(later.id).match.names == ("", "Alan")
    bar.store.remove_result(later.id)
    for correction in site.get("/api/operator/records")["corrections"]:
        assert site.do("undo", key=correction["key"]).status == 200
    network.settle()
    assert names(league) == before


def test_a_name_that_was_merged_follows_a_later_removal(network, league, site):
    finish(network.table("bar").store, solo("Bobby"), solo("Bob"))
    network.settle()
    site.do("merge-players", name="Bobby", into="Bob")
    site.do("remove-name", name="Bob")
    send_everything_again(network)
    assert names(league) == [("",), ("",)]


def test_a_rude_name_goes_even_if_its_result_went_first(league, site, network):
    """From a table of version 1.0, which tells of no removal, and from every file and card."""
    first, second = (Result(solo("Rudeword")) for _ in range(2))
    take_in(league._store, first)
    league._store.maintain()
    site.do("remove-result", match_id=first.match.id)
    assert site.do("remove-name", name="Rudeword").status == 200
    take_in(league._store, replace(first, revision=2), second)
    assert names(league) == [("",)]
    league._store.maintain()
    assert not mentions(network.league.folder, "Rudeword")
    playing = Status("a", "playing", names=("Ann", "Rudeword"), scores=(1, None))
    league.registry.hear("old", playing, float("inf"))
    league.registry.hear("new", replace(playing, signed=playing.names), float("inf"))
    shown = [(each["names"], each["signed"]) for each in site.get("/api/league")["tables"]]
    assert shown == [(["Ann", "P2"], ["Ann", ""]), (["Ann", "P2"], [])]


def test_corrections_outlast_a_restore_from_before_them(network, league, site):
    finish(network.table("bar").store, solo("Rudeword"), cheat := solo("Cy"))
    network.settle()
    backup = network.league.back_up()
    site.do("remove-name", name="Rudeword")
    site.do("remove-result", match_id=cheat.id)
    network.league.restore(backup)
    league.close()
    with closing(League(Venue(broker="127.0.0.1"), network.league.folder, Clock())) as again:
        assert names(again) == [("",)]


def test_a_disk_fault_neither_blanks_the_season_nor_pretends_to_correct_it(league, site, network):
    take_in(league._store, Result(solo("Ann")))
    league._count()
    with failing_writes():
        assert site.do("remove-name", name="Ann").status == 400
    for path in network.league.folder.glob("shutbox.db*"):
        path.unlink()
    league._count()
    assert league._store.faults
    (game,) = site.get("/api/league")["standings"]
    assert [each["name"] for each in game["season"]["records"]] == ["Ann"]


@pytest.mark.parametrize(
    ("route", "body", "status", "said"),
    [
        ("remove-name", {"name": " "}, 400, "type a name"),
        ("remove-name", {"name": 3}, 400, "name"),
        ("remove-name", {"name": "x" * 17}, 400, "16 characters"),
        ("rename-player", {"name": "Ann", "to": "bob"}, 400, "merge the two"),
        ("merge-players", {"name": "Ann", "into": "ANN"}, 400, "one player already"),
        ("merge-players", {"name": "Ann", "into": "Cy"}, 404, "no player called Cy"),
        ("remove-result", {"match_id": "\ud800"}, 404, "no such result"),
        ("undo", {"key": "\ud800"}, 404, "no such correction"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(league, site, route, body, status, said):
    take_in(league._store, Result(duel("Ann", "Bob")))
    reply = site.do(route, **body)
    assert (reply.status, said in reply.json["error"]) == (status, True)
    assert (names(league), league.aliases) == ([("Ann", "Bob")], {})


def test_every_route_needs_the_sign_in_and_the_pages_own_origin(site):
    guarded = [each for each in site.routes if "/api/operator/" in each[1] and "log" not in each[1]]
    assert len(guarded) >= 6
    for method, path in guarded:
        assert site.ask(method, path, {}, Cookie="").status == 401
        if method == "POST":
            assert site.ask(method, path, {}, Origin="http://other.example").status == 403


def test_the_page_on_a_phone(league, open_page):  # noqa: F811
    take_in(league._store, Result(duel("<img src=x>", "Bob")), Result(solo("Bobby")))
    site = Served(make_app(league, SETTINGS)[0])
    with translated_by(pseudo()):
        foreign = Served(make_app(league, SETTINGS)[0])
    try:
        page = open_page(site.url, PHONE)
        page.get_by_role("link", name="Operator").click()
        page.fill("#password", PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Edit Bobby").click()
        page.get_by_label("The player to keep").fill("Rob")
        page.keyboard.press("Enter")
        expect(page.locator("#sheet")).to_contain_text("no player called Rob")
        expect_refusals(page, 404)
        page.get_by_label("The player to keep").fill("Bob")
        page.keyboard.press("Enter")
        expect(page.locator("#roster bdi")).to_have_text(["Bob", "<img src=x>"])
        page.get_by_role("button", name="Remove result 2").click()
        expect(page.locator("#corrections li")).to_have_count(2)
        assert (page.locator("img").count(), serious_findings(page)) == (0, [])

        page = open_page(f"{foreign.url}/operator", PHONE)
        page.fill("#password", PASSWORD)
        page.keyboard.press("Enter")
        page.locator("#roster button").first.click()
        expect(page.locator("#sheet")).to_be_visible()
        assert english_left(page, ["Bob", "B", "Bar", "<img src=x>"]) == []
    finally:
        for each in page.context.browser.contexts:
            each.close()
        site.stop()
        foreign.stop()
