"""The live page on small screens, by ear, and on a phone that has slept."""

from playwright.sync_api import expect

from shutbox.settings.languages import languages
from tests.web.browser import PHONE, expect_refusals, serious_findings
from tests.web.test_browser_sim import Mouse

SMALL, ON_ITS_SIDE = (375, 553), (844, 340)
LINES_OF_TEXT = """(cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""


def test_the_box_and_its_main_button_fit_a_small_screen(make_sim, open_page):
    page = open_page(make_sim(3, 5).url, SMALL)
    Mouse(page).press("Roll")
    for width, height in (SMALL, ON_ITS_SIDE, (667, 320), (390, 664), (390, 740)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in ("#main", ".rack", ".tray"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_every_language_fits_a_small_screen(played, data, make_sim, open_page):
    sim = make_sim(3, 5, data=data)
    sim.post("/api/sim", do="main")  # in mid-match the line-up has its longer heading
    page = open_page(sim.url, SMALL)
    for language in languages():
        page.goto(f"{sim.url}/?lang={language}")
        expect(page.locator("#new-name")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL[0], language
        page.click("#records")
        heading = page.locator("#sheet thead .words").first
        assert heading.evaluate(LINES_OF_TEXT) == 1, language


def test_a_match_is_left_only_once_that_is_confirmed(make_sim, open_page):
    page = open_page(make_sim(3, 5).url)
    player, sheet = Mouse(page), page.get_by_role("dialog")
    player.press("Roll")
    page.locator("#game").press("ArrowDown")
    expect(sheet).to_contain_text("Leave the match under way?")
    page.keyboard.press("Enter")
    expect(page.locator("#game")).to_have_value("classic")
    player.says("add up to 8")
    page.locator("summary", has_text="House rules").click()
    page.locator("[name=scoring]").select_option('"digits"')
    assert serious_findings(page) == []
    page.locator("#rules-form button").click()
    sheet.get_by_role("button", name="New match").click()
    expect(page.locator("[name=scoring] [selected]")).to_have_attribute("value", '"digits"')


def test_a_scan_leads_straight_to_the_names_and_a_dead_link_says_so(live_box, make_site, open_page):
    live_box()
    site = make_site().await_the_box()
    page = open_page(f"{site.url}/T/{site.tokens.current()}", SMALL)
    add, field = page.get_by_role("button", name="Add"), page.get_by_label("Add a name")
    expect(add).to_be_in_viewport(ratio=1)
    assert add.bounding_box()["height"] >= 44
    field.fill("Ann")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Ann", pressed=True).press("Enter")
    expect(page.get_by_role("button", name="Ann", pressed=False)).to_be_focused()
    page.goto(f"{site.url}/T/OLD")
    expect(page.locator("#line-up-news")).to_contain_text("scan the box's code again")
    expect(field).to_be_hidden()
    expect_refusals(page, 403)


def test_a_phone_that_wakes_does_not_trust_its_old_connection(make_sim, open_page):
    page = open_page(make_sim().url, PHONE)
    Mouse(page)
    said = page.evaluate(
        "document.dispatchEvent(new Event('visibilitychange'));"
        "document.getElementById('trouble').textContent"
    )
    assert said.startswith("No connection")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_digits_review_has_short_figures(make_box, data, make_sim, open_page):
    box = make_box(data, scoring="digits")
    box.score_18()
    box.unplug()
    page = open_page(f"{make_sim(data=data).url}/tv?show=review", (960, 540))
    expect(page.locator("#slide .split")).to_be_visible()
    assert max(map(len, page.locator("text.luck, text.cost, .split b").all_text_contents())) <= 6


def test_the_page_speaks_what_its_live_region_says_once_asked(make_sim, open_page):
    page = open_page(make_sim(3, 2).url, PHONE, locale="en-GB")
    page.evaluate("heard = []; speechSynthesis.speak = (u) => heard.push([u.lang, u.text]); 0")
    player, region = Mouse(page), page.locator("#spoken")
    player.press("Roll")
    expect(region).to_contain_text("Dice: 3 and 2. Flip down tiles that add up to 5. Open tiles: 1")
    assert page.evaluate("heard") == []
    page.get_by_role("button", name="Speak the game").click()
    rolled = region.text_content()
    player.flip(7)
    expect(region).to_have_text("7. Too much 2.")
    assert page.evaluate("heard") == [["en-GB", rolled], ["en-GB", "7. Too much 2."]]
