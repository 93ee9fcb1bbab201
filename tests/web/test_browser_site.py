"""A real box's pages in Chromium: phones and the TV."""

import threading

import pytest
from playwright.sync_api import expect

from shutbox import cli
from tests.web.browser import PHONE, TV, expect_refusals, serious_findings

NAME = "<img src=x>نور"
SPILT = """(heading) => [
  heading.textContent,
  [...document.querySelectorAll(".card, .broadcast")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1).map((each) => each.id),
]"""


def test_a_phone_watches_and_with_the_token_signs(live_box, make_site, open_page):
    box, site = live_box(dice=(3, 5)), make_site().await_the_box()
    page = open_page(site.url, PHONE)
    box.tap()
    box.move([8], True)
    expect(page.get_by_role("img", name="Tile 8, down")).to_be_visible()
    expect(page.locator("#table").get_by_role("button")).to_have_count(0)
    assert serious_findings(page) == []

    page.goto(f"{site.url}/T/{site.tokens.current()}")
    page.get_by_role("button", name="Name this match's players").click()
    page.get_by_label("Seat 1").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator(".who bdi")).to_have_text(NAME)
    assert page.url == f"{site.url}/"

    box.stop()
    sheet = page.get_by_role("dialog")
    expect(page.locator("#trouble")).to_contain_text("The box is not answering")
    page.keyboard.press("Enter")
    expect(sheet.get_by_role("status")).to_contain_text("The game is not answering")
    live_box()
    expect(page.locator("#trouble")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(sheet.get_by_role("status")).to_have_text("Saved.")
    expect_refusals(page, 503)


@pytest.mark.parametrize("players", [2, 8])
def test_the_tv_fits_its_screen_and_turns_through_the_records(
    make_box, data, live_box, make_site, open_page, players
):
    evening = make_box(data, players=players)
    evening.play_to_the_end()
    for seat in range(1, players + 1):
        name = f"{'W' * 15}{seat}"
        evening.command("name_seat", match_id=evening.state.match.id, seat=seat, name=name)
    evening.play_a_step()
    evening.unplug()
    live_box(players=players)
    page = open_page(f"{make_site().url}/tv", TV)
    expect(page.locator(".chance")).to_have_count(players)
    titles = ""
    for _ in range(12):  # it turns by itself too, so the order can't be counted on
        title, spilt = page.locator("#slide h2").evaluate(SPILT)
        assert spilt == [], title
        titles += title
        page.keyboard.press("ArrowRight")
        expect(page.locator("#slide h2")).not_to_have_text(title)
    assert all(kind in titles for kind in ("Last match", "All time", "dice fair"))
    assert serious_findings(page) == []


def phone(site, open_page):
    """One that has scanned the box's code."""
    return open_page(f"{site.url}/T/{site.tokens.current()}", PHONE)


def add_name(page, name):
    page.get_by_label("Add a name").fill(name)
    page.keyboard.press("Enter")


def test_every_open_page_follows_a_removal_and_a_restore(
    played, data, tmp_path, live_box, make_site, open_page
):
    box, site, rude = live_box(), make_site().await_the_box(), "Łoś"
    backup = [str(tmp_path / "backup.db"), "--data", str(data)]
    assert cli.main(["backup", *backup]) == 0
    picker, reader, corrector = (phone(site, open_page) for _ in range(3))
    tv = open_page(f"{site.url}/tv?show=boards", (960, 540))
    reader.get_by_role("button", name="Records").click()
    corrector.locator("#correct").click()
    pages = [page.locator("body") for page in (picker, reader, corrector, tv)]
    expect(reader.get_by_role("dialog")).to_contain_text(rude)
    expect(tv.locator("#slide")).to_contain_text(rude)

    box.request("remove_name", name="=<i>Łoś</i>")
    for page in pages:
        expect(page).not_to_contain_text(rude)
    expect(corrector.get_by_label("Seat 1")).to_have_value("")

    box.request("remove_result", match_id=played)
    expect(picker.locator("#latest-card")).to_be_hidden()
    expect(tv.locator("#totals")).to_contain_text("0 matches")
    for page in (picker, tv):
        expect(page.locator(".points")).to_have_text("–")

    assert cli.main(["restore", *backup]) == 0
    for part in (picker.locator("#latest"), reader.get_by_role("dialog"), tv.locator("#slide")):
        expect(part).to_contain_text(rude)
    expect_refusals(tv, 404)  # it may have asked for the review of the match that was going


def test_a_frozen_game_is_noticed_and_so_is_its_return(live_box, make_site, open_page):
    box, site, thaw = live_box(), make_site().await_the_box(), threading.Event()
    trouble = open_page(site.url, PHONE).locator("#trouble")
    box.service.loop.post(thaw.wait)
    try:
        expect(trouble).to_contain_text("The box is not answering")
        assert site.ask("GET", "/healthz").status == 503
    finally:
        thaw.set()
    expect(trouble).to_be_hidden()


def test_a_newcomer_joins_the_next_match_and_leaves_the_last_result_alone(
    played, live_box, make_site, open_page
):
    box, site = live_box(), make_site().await_the_box()
    newcomer, tv = phone(site, open_page), open_page(f"{site.url}/tv", (960, 540))
    news = newcomer.locator("#line-up-news")
    newcomer.get_by_role("button", name="Łoś", pressed=True).click()
    expect(newcomer.get_by_role("button", name="Łoś", pressed=False)).to_be_visible()
    add_name(newcomer, "Cy")
    expect(tv.locator("#next-up")).to_have_text("Next match: Cy")
    add_name(newcomer, " CY ")
    expect(news).to_contain_text("CY already has a seat")
    add_name(newcomer, "Di")
    expect(tv.locator("#next-up")).to_have_text("Next match: Cy and Di")
    expect(news).to_be_empty()
    assert site.get(f"/api/matches/{played}")["labels"] == ["=<i>Łoś</i>"]
    box.tap()
    expect(tv.locator(".who bdi")).to_have_text(["Cy", "Di"])
    expect(tv.locator(".points")).to_have_text(["–", "–"])
    assert serious_findings(newcomer) == []
    expect_refusals(newcomer, 400)


def test_a_name_that_is_being_typed_as_a_match_begins_is_in_that_match(
    live_box, make_site, open_page
):
    box, site = live_box(), make_site().await_the_box()
    page = phone(site, open_page)
    page.get_by_label("Add a name").fill("An")
    box.tap()
    expect(page.locator("#line-up-title")).to_have_text("Who plays next?")
    page.keyboard.type("n\n")
    expect(page.locator(".who")).to_contain_text("Ann")
    assert box.state.match.names == ("Ann",)


def test_a_correction_that_comes_too_late_keeps_what_was_typed(make_sim, open_page, played, data):
    sim = make_sim(3, 5, data=data)
    page = open_page(sim.url, PHONE)
    page.get_by_role("button", name="Correct this result").click()
    page.get_by_label("Seat 1, who scored 18").fill("Cy")
    sim.post("/api/sim", do="main")
    expect(page.locator("#line-up-news")).to_contain_text("Another match has begun")
    expect(page.get_by_label("Add a name")).to_have_value("Cy")
    assert sim.get(f"/api/matches/{played}")["labels"] == ["=<i>Łoś</i>"]
