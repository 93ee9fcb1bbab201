"""The players' pages and the sheets of records, in Chromium at a phone's size."""

from playwright.sync_api import expect

from shutbox.rules import Seen
from shutbox.translation import translated_by
from tests.rules.playing import new, turns
from tests.text.pseudo import pseudo
from tests.web.browser import PHONE, english_left, serious_findings
from tests.web.some_records import AWKWARD, FAIR, GOOD, POOR, allow, named, record, scored

TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def test_a_name_on_a_board_leads_to_its_page_and_on_to_rivals(data, live_box, make_site, open_page):
    record(data, scored(dict(zip(AWKWARD, (GOOD, FAIR, FAIR, POOR), strict=True))))
    box, site = live_box(), make_site().await_the_box()
    page = open_page(site.url, PHONE)
    page.get_by_role("button", name="Records").click()
    board = page.get_by_role("table", name="All time")
    expect(board.locator("td.place")).to_have_text(["1", "2", "2", "4"])
    board.get_by_role("link", name=AWKWARD[0]).click()
    for name in AWKWARD[1:]:
        page.locator("#rivals").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator("#rating-place")).to_have_text("place 4 of 4")
    expect(page.locator("#figures dd")).to_contain_text(["1", "0", "18.0", "0", "0"])
    expect(page.locator(".plot")).to_have_count(2)
    assert serious_findings(page) == []
    assert not page.evaluate(TOO_WIDE)

    box.request("remove_name", name=AWKWARD[-1])
    expect(page.locator("#problem")).to_contain_text("No player has that name")
    expect(page.locator("#ratings a")).to_have_count(3)
    expect(page.locator("body")).not_to_contain_text(AWKWARD[-1])
    assert page.url == f"{site.url}/players"
    assert serious_findings(page) == []
    allow(page, 404)


def test_long_lists_go_on_and_a_result_explains_itself(data, make_site, open_page):
    many = [scored({"Ann": GOOD, f"{'W' * 14}{number}": POOR}) for number in range(12)]
    cut_short = named(turns(new(players=3), POOR, ()), "Ann", "Bob", "Cy").marked("hinted", 2)
    wooden = named(new(dice="wooden").then(Seen((3, 7, 8, 9))), "Ann")
    record(data, *many, cut_short, wooden)
    site = make_site()
    page = open_page(f"{site.url}/players?name=ann", PHONE)
    matches, sheet = page.locator("#matches li"), page.get_by_role("dialog")
    expect(matches.nth(1)).to_contain_text("Ann: 18, Bob: 0*, Cy: –")
    assert not page.evaluate(TOO_WIDE)
    for index, words in enumerate(("wooden dice has no review", "Not on the boards: had a hint")):
        matches.nth(index).get_by_role("button").click()
        expect(sheet).to_contain_text(words)
        page.keyboard.press("Escape")
    page.get_by_role("button", name="Earlier").click()
    expect(matches).to_have_count(4)

    page.evaluate("import('/static/records-sheets.js').then((sheets) => sheets.showRecords())")
    board = sheet.locator("section", has_text="All time")
    expect(board.locator("tbody tr")).to_have_count(10)
    board.get_by_role("button", name="Show more").click()
    expect(board.locator("tbody tr")).to_have_count(13)
    assert serious_findings(page) == []


def test_every_phrase_is_translated(data, make_site, open_page):
    left_open = {"猫": GOOD, "犬": FAIR, "": POOR, "鳥": POOR}
    teams = scored(left_open, teams=2, handicap=(0, 5, 0, 0)).marked("hinted", 4)
    record(data, scored(left_open), teams)
    with translated_by(pseudo()):
        site = make_site()
    page = open_page(f"{site.url}/players", PHONE)
    page.locator("#roster a").first.wait_for()
    page.locator("#ratings a").first.wait_for()
    assert english_left(page) == []

    page.locator("#ratings a").first.click()
    page.locator(".plot").first.wait_for()
    page.locator("#matches button").first.click()
    page.locator("#sheet .chart").first.wait_for()
    assert english_left(page) == []

    page.evaluate("import('/static/records-sheets.js').then((sheets) => sheets.showRecords())")
    for tab in range(3):
        page.locator("#sheet [aria-pressed]").nth(tab).click()
        assert english_left(page) == []
