"""The operator's page in Chromium, with other pages open beside it."""

import threading

from playwright.sync_api import expect

from shutbox.store import stage_restore
from shutbox.translation import translated_by
from tests.text.pseudo import pseudo
from tests.web.browser import PHONE, TV, english_left, serious_findings
from tests.web.serving import PASSWORD
from tests.web.some_records import (
    AWKWARD,
    FAIR,
    GOOD,
    POOR,
    allow,
    record,
    scored,
    sign_in,
    signed_in,
)

RUDE = "<b>Rude</b>"


def rule(page, name):
    return page.locator(f"[name='game.{name}']")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page, outcome="Saved."):
    press(page, "Save the rules")
    expect(page.locator("#house-outcome")).to_contain_text(outcome)


def test_a_removal_and_a_restore_reach_every_open_page(data, live_box, make_site, open_page):
    record(data, scored({"Ann": FAIR, "Bob": POOR}), scored({RUDE: GOOD, "Ann": POOR}))
    box, site = live_box(players=2), make_site().await_the_box()
    desk, other_desk = signed_in(open_page, site), signed_in(open_page, site)
    phone, tv = open_page(site.url, PHONE), open_page(f"{site.url}/tv?show=boards", TV)
    players = open_page(f"{site.url}/players", PHONE)
    press(phone, "Records")
    places = [
        desk.locator("#results"), other_desk.locator("#roster"), phone.get_by_role("dialog"),
        phone.locator("main"), tv.locator("#slide"), players.locator("#ratings"),
    ]  # fmt: skip
    for place in places:
        expect(place).to_contain_text(RUDE)
    with desk.expect_download() as download:
        press(desk, "Backup")

    desk.get_by_label("Name", exact=True).fill("<B>RUDE</B>")
    press(desk, "Remove")
    expect(desk.locator("#players-outcome")).to_have_text("The name is removed.")
    for page in (desk, other_desk, phone, tv, players):
        expect(page.locator("body")).not_to_contain_text(RUDE)

    expect(phone.locator(".seat.winner")).to_have_count(1)
    press(desk, "Remove result 2")
    expect(other_desk.locator("#results li")).to_have_count(1)
    expect(phone.locator("#latest li")).to_have_count(1)
    expect(phone.locator(".seat.winner")).to_have_count(0)
    assert len(desk.questions) == 2

    stage_restore(download.value.path(), data)
    box.request("restore")
    for place in places:
        expect(place).to_contain_text(RUDE)


def test_a_second_form_follows_the_first_and_never_undoes_it(live_box, make_site, open_page):
    box, site = live_box(), make_site().await_the_box()
    first, second = signed_in(open_page, site), signed_in(open_page, site)
    rule(first, "preset").select_option(label="Pub")
    first.get_by_label("Lock the rules").check()
    save(first)
    expect(rule(second, "preset")).to_have_value('"pub"')

    second.route("**/health", lambda request: None)  # as a phone that is asleep hears nothing
    rule(second, "dice").select_option('"wooden"')
    first.get_by_label("Ranked play").check()
    rule(first, "preset").select_option(label="Thai")
    save(first)
    save(second, "Nothing was saved")
    assert "game.dice" not in box.request("snapshot")["house"]
    save(second)
    assert box.request("snapshot")["house"] == {
        "game.preset": "thai", "game.dice": "wooden",
        "operator.lock_rules": True, "operator.ranked": True,
    }  # fmt: skip
    second.unroute_all(behavior="ignoreErrors")
    allow(second, 409)


def test_the_form_keeps_what_fits_and_says_what_is_wrong(live_box, make_site, open_page):
    friday = {"presets__friday__title": "Friday <night>", "presets__friday__one_die": "never"}
    box, site = live_box(**friday), make_site().await_the_box()
    page = signed_in(open_page, site)
    page.locator("#more-title").click()
    rule(page, "dice").select_option('"wooden"')
    rule(page, "scoring").select_option('"digits"')
    rule(page, "preset").select_option(label="Roman Cats")
    expect(page.locator("#dropped")).to_contain_text("Roman Cats, and is left out: Scoring.")
    expect(rule(page, "dice")).to_have_value('"wooden"')
    expect(rule(page, "scoring")).to_have_value("")
    assert serious_findings(page) == []

    with page.expect_response("**/preset"):
        rule(page, "preset").select_option(label="Friday <night>")
    rule(page, "players").select_option(label="4 players")
    rule(page, "teams").select_option(label="2 teams")
    rule(page, "handicap").fill("0 5")
    save(page, "Handicap: a handicap needs one number for each seat")
    rule(page, "handicap").fill("0, 5, 0, 0")
    save(page)
    expect(page.locator(".failed:not(:empty), .toast:not(:empty)")).to_have_count(0)
    rules = box.state.settings.game
    assert (rules.one_die, rules.dice, rules.teams) == ("never", "wooden", 2)
    assert rules.handicap == (0, 5, 0, 0)
    expect(page.locator("#next-game")).to_contain_text("Friday <night>")
    allow(page, 400)


def test_a_lapsed_sign_in_says_so_and_keeps_the_form(live_box, make_site, open_page):
    box, site = live_box(), make_site().await_the_box()
    page = signed_in(open_page, site)
    rule(page, "players").select_option(label="3 players")
    page.context.clear_cookies()
    expect(page.locator("#login-problem")).to_contain_text("Your sign-in has run out")
    sign_in(page, "a guess")
    expect(page.locator("#login-problem")).to_have_text("That is not the password")
    sign_in(page)
    save(page)
    assert box.state.settings.game.players == 3
    press(page, "Sign out")
    expect(page.get_by_label("Password")).to_be_visible()
    expect(page.locator("#login-problem")).to_be_empty()
    allow(page, 401)


def test_a_frozen_game_is_reported_until_it_moves_again(live_box, make_site, open_page):
    box, site, thaw = live_box(), make_site().await_the_box(), threading.Event()
    page = signed_in(open_page, site)
    expect(page.locator("#faults")).not_to_contain_text("not answering")
    box.service.loop.post(lambda: thaw.wait(120))
    try:
        expect(page.locator("#faults")).to_contain_text("The game is not answering")
    finally:
        thaw.set()
    expect(page.locator("#faults")).not_to_contain_text("not answering")
    allow(page, 503)


def test_players_are_renamed_merged_and_removed(data, live_box, make_site, open_page):
    markup, arabic, flag, path = AWKWARD
    record(data, scored({markup: GOOD, arabic: POOR}), scored({flag: FAIR}))
    live_box()
    page = signed_in(open_page, make_site().await_the_box())
    roster, outcome = page.locator("#roster bdi"), page.locator("#players-outcome")

    press(page, f"Edit {markup}")
    page.get_by_label("New name").fill(arabic)
    press(page, "Rename")
    expect(page.locator("#sheet .failed")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_label("New name").fill(path)
    press(page, "Rename")
    expect(outcome).to_have_text("The player is renamed.")

    press(page, f"Edit {flag}")
    page.get_by_label("The player to keep").fill(path)
    press(page, "Merge")
    expect(roster).to_have_text([path, arabic])
    press(page, f"Edit {arabic}")
    press(page, "Remove the player")
    expect(roster).to_have_text([path])
    assert len(page.questions) == 4

    page.get_by_label("Name", exact=True).fill("Zed")
    press(page, "Remove")
    expect(outcome).to_have_class("outcome failed")
    press(page, "Add")
    expect(roster).to_have_text([path, "Zed"])

    with page.expect_download() as download:
        press(page, "Results for Excel")
    assert download.value.suggested_filename.endswith("history.csv")
    assert path in download.value.path().read_text("utf-8")
    allow(page, 400, 404)


def test_a_late_answer_leaves_the_next_sheet_open_and_typing_goes_on(
    data, live_box, make_site, open_page
):
    record(data, scored({"Ann": GOOD, "Bob": POOR}))
    box = live_box()
    page, waiting = signed_in(open_page, make_site().await_the_box()), []
    page.route("**/rename-player", lambda route: waiting.append(route))
    press(page, "Edit Ann")
    page.get_by_label("New name").fill("Anna")
    press(page, "Rename")
    press(page, "Close")
    press(page, "Edit Bob")
    expect(page.locator("#sheet-title")).to_contain_text("Bob")
    page.get_by_label("New name").fill("Bobb")
    waiting[0].continue_()
    expect(page.locator("#players-outcome")).to_have_text("The player is renamed.")
    box.request("add_player", name="Cy")
    expect(page.locator("#others option")).to_have_count(2)
    expect(page.get_by_label("New name")).to_be_focused()


def test_every_phrase_is_translated(data, live_box, make_site, open_page):
    record(data, scored({"猫": GOOD, "": POOR}).marked("hinted", 2))
    live_box()
    with translated_by(pseudo()):
        site = make_site().await_the_box()
    page = open_page(f"{site.url}/operator", PHONE)
    page.locator("#password").fill(PASSWORD)
    page.keyboard.press("Enter")
    rule(page, "preset").wait_for()
    page.locator("#results button").wait_for()
    page.locator("#house .brass").click()
    expect(page.locator("#house-outcome")).not_to_be_empty()
    page.locator("#roster button").click()
    page.locator("#sheet form").first.wait_for()
    page.locator("#faults").evaluate("(faults) => faults.hidden = true")
    assert english_left(page, allowed=["mock", "SSD"]) == []
