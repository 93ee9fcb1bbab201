"""The virtual box in Chromium, as a player meets it."""

import pytest
from playwright.sync_api import expect

from shutbox.text.words import numeral
from shutbox.translation import translated_by
from tests.text.pseudo import pseudo
from tests.web.browser import LAPTOP, PHONE, english_left, expect_no_trouble, serious_findings
from tests.web.serving import Command


class Hand:
    def __init__(self, page):
        self.page = page
        self.main = page.locator("#main")
        expect(self.main).to_contain_text("Roll")

    def tile(self, number):
        return self.page.locator(".tile").nth(number - 1)

    def settle(self):
        expect(self.page.locator("#play")).to_have_attribute("aria-busy", "false")
        expect(self.main).not_to_contain_text("Rolling")

    def press(self, label, control="main"):
        button = self.page.locator(f"[data-control={control}]")
        expect(button).to_contain_text(label)
        self.use(button)
        self.settle()

    def flip(self, *tiles):
        for tile in tiles:
            self.use_tile(tile)
        self.settle()

    def says(self, words):
        expect(self.page.locator("#headline")).to_contain_text(words)


class Mouse(Hand):
    def use(self, button):
        button.click()

    def use_tile(self, tile):
        self.tile(tile).click()

    def pick_the_cats(self):
        self.page.locator("#game").select_option("roman-cats")


class Keyboard(Hand):
    def use(self, button):
        key = button.get_attribute("aria-keyshortcuts").lower()
        self.page.keyboard.press("Space" if key == "r" else key)

    def use_tile(self, tile):
        self.page.keyboard.press(str(tile))

    def tab_to(self, target):
        for _ in range(40):
            if target.evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def pick_the_cats(self):
        self.tab_to(self.page.locator("#game"))
        self.page.keyboard.press("ArrowDown")
        self.tab_to(self.main)


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_a_classic_game_to_a_shut_box(make_sim, open_page, hand):
    page = open_page(make_sim(6, 6, 6, 6, 6, 6, 3, 3, 2, 1).url)
    player = hand(page)
    player.press("Roll")
    expect(page.get_by_role("img", name="Dice: 6 and 6")).to_be_visible()
    player.flip(9, 1)
    expect(page.locator(".tally")).to_have_text("Need21 + 9 = 10")
    player.flip(1, 3)
    player.press("Confirm")
    player.flip(1)
    player.press("Lift all", "lift")
    expect(player.tile(1)).to_have_attribute("aria-pressed", "false")
    expect(player.tile(9)).to_have_accessible_name("Tile 9, shut")
    player.flip(8, 4)
    player.press("Confirm")
    player.press("Hint", "hint")
    player.says("The best move is 5 and 7.")
    player.flip(7, 5)
    player.press("Confirm")
    player.flip(6)
    expect(player.main).to_contain_text("one die")
    player.press("two dice", "other")
    player.flip(1, 2)
    player.says("The box is shut!")
    expect(page.locator("#latest")).to_contain_text("Player 1: 0")


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_roman_cats_to_the_last_cat(make_sim, open_page, hand):
    roll_off, rolls = (1, 1, 6, 6), (6, 6, 6, 6, 6, 6, 6, 5, 4, 5)
    page = open_page(make_sim(*roll_off, *rolls).url)
    player = hand(page)
    player.pick_the_cats()
    player.press("to see who starts")
    player.says("Player 2 starts")
    expect(page.locator(".rack img")).to_have_count(9)
    player.press("Roll")
    for move in ((9, 3), (8, 4), (7, 5)):
        player.flip(*move)
        player.press("Confirm")
    player.says("No move for 11. Player 1 passes.")
    player.press("Roll")
    player.flip(1, 2, 6)
    player.says("Player 2 wins!")
    expect(page.locator(".points")).to_have_text(["12", "33"])
    expect(page.locator(".seat.winner img")).to_have_count(7)
    assert serious_findings(page) == []


def test_help_records_and_a_review_are_a_click_away_and_accessible(
    played, data, make_sim, open_page
):
    page = open_page(make_sim(data=data).url, PHONE)
    sheet = page.get_by_role("dialog")
    page.get_by_text("Builder's drawer").click()
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    for *clicks, words in (
        ("Help", "Scoring", "1 to 10: excellent"),
        ("Close", "Records", "=<i>Łoś</i>"),
        ("Are the dice fair?", "Too few rolls"),
        ("Matches", "Classic", "Choices lost"),
    ):
        for name in clicks:
            (sheet if sheet.count() else page).get_by_role("button", name=name).click()
        expect(sheet).to_contain_text(words)
        assert serious_findings(page) == []


def test_the_builders_drawer_and_the_boxs_own_button(make_sim, open_page):
    page = open_page(make_sim(3, 5, button__hold=5, button__menu=10).url)
    player, trouble = Mouse(page), page.locator("#trouble")
    page.get_by_text("Builder's drawer").click()
    page.get_by_label("Switches bounce").check()
    page.locator(".arcade").click()
    player.says("add up to 8")
    expect(page.locator("#bounces")).to_contain_text("ignored")
    page.locator("#stuck-tile").select_option("8")
    player.flip(8)
    expect(page.locator(".tally b")).to_have_text("8")
    page.locator("#stuck-tile").select_option("0")
    expect(page.locator(".tally")).to_contain_text("Right")
    page.get_by_role("button", name="Pull the plug").click()
    expect(trouble).to_contain_text("The power is off")
    page.get_by_role("button", name="Plug it in").click()
    expect(page.locator(".tally")).to_contain_text("Right")
    page.get_by_label("The panel is dead").check()
    player.flip(8)
    expect(trouble).to_contain_text("panel", ignore_case=True)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_tiles_and_dice_move_unless_motion_is_unwanted(make_sim, open_page, motion):
    page = open_page(make_sim().url, LAPTOP, reduced_motion=motion)
    player = Keyboard(page)
    page.evaluate(
        "window.moved = new Set();"
        "for (const kind of ['animationstart', 'transitionrun'])"
        "  addEventListener(kind, ({ target }) => moved.add(target.className))"
    )
    player.press("Roll")
    player.flip(9)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    moved = set(page.evaluate("[...moved]"))
    assert moved == set() if motion == "reduce" else moved >= {"cube", "leaf"}


def test_the_page_carries_on_after_a_restart(keep, open_page, data):
    options = ("sim", "--no-browser", "--data", data, "--dice", "3,5", "--port")
    first = keep(Command(*options, 0))
    page = open_page(first.url)
    player = Mouse(page)
    player.press("Roll")
    first.process.kill()
    expect(page.locator("#trouble")).to_contain_text("No connection")
    keep(Command(*options, first.port))
    expect_no_trouble(page)
    player.flip(8)
    expect(player.main).to_contain_text("and roll two dice")
    page.errors[:] = [error for error in page.errors if "/api/live" not in error]


def test_two_people_pick_their_names_play_with_their_own_dice_and_find_it_on_their_pages(
    make_sim, open_page
):
    page = open_page(make_sim().url, PHONE)
    player = Mouse(page)
    for name in ("Ann", "Bob"):
        page.get_by_label("Add a name").fill(name)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("button", name=name, pressed=True)).to_be_in_viewport()
    page.get_by_label("Whose dice?").select_option(label="Our wooden dice")
    page.locator("#game").select_option(label="Pub")
    expect(page.locator("#game-title")).to_have_text("Pub")
    player.says("Ann: throw and flip")
    expect(player.main).to_be_in_viewport(ratio=1)
    assert serious_findings(page) == []
    player.flip(8, 3, 9, 7)
    player.press("End the turn")
    player.says("Ann scores 18")
    player.press("Start the turn")
    player.flip(9, 8, 7, 6, 5)
    player.press("End the turn")
    player.says("Bob wins!")
    page.locator("#seats").get_by_role("link", name="Bob").click()
    expect(page.locator("main")).to_contain_text("Ann: 18, Bob: 10")


def test_teams_and_handicaps_are_set_in_their_drawer(make_sim, open_page):
    page = open_page(make_sim(players=4).url)
    page.get_by_text("Teams and handicaps").click()
    page.locator("#teams").select_option(label="2 teams")
    page.get_by_label("Player 2").fill("5")
    page.locator("#sides").get_by_role("button", name="Start a match with these").click()
    expect(page.locator(".teams li")).to_have_count(2)
    expect(page.locator(".seat").nth(1)).to_contain_text("handicap")
    assert serious_findings(page) == []
    page.locator("#game").select_option("long")
    expect(page.locator("#toast")).to_contain_text("Players (4)")


def test_no_english_escapes_the_catalogue(played, data, make_sim, open_page):
    with translated_by(pseudo()):
        sim = make_sim(data=data, operator__ranked=True)
    page, tv = open_page(sim.url), open_page(f"{sim.url}/tv", (960, 540))
    names = ["=<i>Łoś</i>", "=<i>Łoś", *(numeral(n, "roman") for n in range(1, 10))]
    expect(page.locator("#latest li")).to_have_count(1)
    for picked in ({"players": 4, "teams": 2}, {"game": "long"}, {"game": "roman-cats"}):
        for action in ({"do": "new-match", **picked}, {"do": "main"}, {"do": "flip", "tile": 1}):
            table = sim.post("/api/sim", **action).json
        for each in (page, tv):
            expect(each.locator("#game-title")).to_have_text(table["title"])
            expect(each.locator(".tile.down")).to_have_count(1)
            assert english_left(each, names) == []
    for opener in ("#correct", "#help"):
        page.locator(opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert english_left(page, names) == []
        page.keyboard.press("Escape")
