"""The TV page in Chromium, served by the real command and fed through a real broker."""

import time
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from shutbox.store import Result, Store
from shutbox.venue.messages import topic
from shutbox.venue.status import Status
from tests.rules.playing import turns
from tests.store.keeping import fresh, solo
from tests.support.live import until
from tests.venue.evening import FEW, MANY, announce, fill_season
from tests.venue.running import encode_result, take_in
from tests.web.browser import PHONE, TV, chromium, expect_no_trouble, open_page, serious_findings  # noqa: F401

ROW = tuple(range(1, 13))
FREE = Status("a", "free", "Classic", tiles=ROW[:9], open=ROW[:9])
CROWDED = replace(
    FREE, state="playing", numerals="roman", tiles=ROW, open=ROW, dice=(6, 4),
    names=("W" * 16,) * 8, scores=(123456789,) * 8, player=8,
)  # fmt: skip
OVERFLOWING = """() => [
  ...document.querySelectorAll(".card, .small-box, .small-box > *, .tiles span, .fit")]
  .filter((node) => {
    const { right, bottom } = node.getBoundingClientRect();
    const spills = node.scrollWidth > node.clientWidth + 1
      || (node.matches(".card, .tiles") && node.scrollHeight > node.clientHeight + 4);
    const isTv = innerWidth > innerHeight && innerHeight > 500;
    return spills || right > innerWidth || (isTv && bottom > innerHeight);
  }).map((node) => node.outerHTML.slice(0, 80))"""

# The names that something between them and their card would clip.
CLIPPED = """() => [...document.querySelectorAll("bdi, h2")].filter((node) =>
  [node, node.parentNode].some((each) => !each.matches(".card")
    && getComputedStyle(each).overflow !== "visible")).map((node) => node.textContent)"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("td, th, p, .state, a")]
  .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""
TWO = replace(FREE, state="playing", names=("Ann", "Bob"), scores=(12, None), player=2)


@pytest.fixture
def league(start_command, league_folder):
    return start_command("league", "league", league_folder)


@pytest.fixture
def tv(open_page, league):  # noqa: F811
    league.wait_for("connected")
    page = open_page(league.url, TV)
    yield page
    page.goto("about:blank")


def test_a_flip_and_a_result_at_a_real_box_reach_the_tv(league, live_box, start_table, tv):
    expect(tv.locator("#nobody")).to_be_visible()
    box = live_box(dice=[3, 5, 3, 4], losing_roll=7)
    start_table("bar", box.folder)
    bar = tv.locator("[data-table=bar]")
    expect(bar).to_contain_text("Free")
    expect(tv.locator("#count")).to_have_text("1 free")
    box.tap()
    box.move([2, 6], True)
    expect(bar.locator(".flipped")).to_have_text(["2", "6"])
    expect(bar.get_by_role("img", name="Dice: 3 and 5")).to_be_visible()
    box.tap()
    box.request("name_seat", match_id=box.state.match.id, seat=1, name="<img src=x>")
    expect(bar.locator("li > *")).to_have_text(["<img src=x>", "37"])
    for period in ("#tonight", "#season"):
        cells = tv.locator(f"{period} td:visible")
        expect(cells).to_have_text(["1", "<img src=x>", "1", "0", "37.0"])
    box.stop()
    expect(tv.locator("#faults")).to_have_text("Bar · The game is not running")
    expect(tv.locator("#count")).to_have_text("1 fault")
    assert tv.locator("img").count() == 0


def test_the_page_says_when_the_broker_or_the_league_is_gone(broker, league, tv):
    announce(broker, {"bar": FREE})
    expect(tv.locator("[data-table=bar]")).to_be_visible()
    broker.kill()
    expect(tv.locator("#trouble")).to_contain_text("the broker at 127.0.0.1")
    broker.start()
    expect_no_trouble(tv)
    league.kill()
    expect(tv.locator("#trouble")).to_contain_text("No connection to the league")
    tv.goto("about:blank")
    tv.errors[:] = [error for error in tv.errors if "WebSocket" not in error]


def test_the_games_take_turns_on_the_boards(peer, tv):
    tv.clock.install()
    tv.reload()
    bar = peer("bar")
    for match in (solo("AB"), solo("AB"), turns(fresh("pub"), (1, 2)).named(1, "CD")):
        bar.say(topic("bar", "results"), encode_result(Result(match)))
    seen = set()
    for _ in range(200):
        tv.clock.fast_forward(15_000)
        seen.add(tuple(tv.locator("#tonight h2 span, #tonight bdi").all_inner_texts()))
        if (both := {("Classic", "AB"), ("Pub", "CD")}) <= seen:
            break
        tv.wait_for_timeout(100)
    assert both <= seen


def test_a_side_game_hides_no_season_and_a_game_can_be_held(peer, tv):
    tv.clock.install()
    tv.reload()
    bar, yesterday = peer("bar"), time.time() - 2 * 86400
    played = [Result(solo("AB"), finished=yesterday) for _ in range(5)]
    for result in (*played, Result(turns(fresh("pub"), (1, 2)).named(1, "CD"))):
        bar.say(topic("bar", "results"), encode_result(result))
    shown = tv.locator(".card h2 span")
    for _ in range(2):
        expect(shown).to_have_text(["Pub", "Classic"])
        tv.clock.fast_forward(15_000)
    for game in ("Classic", "Pub"):
        tv.get_by_role("button", name=game).click()
        tv.reload()
        for _ in range(2):
            expect(shown).to_have_text([game, game])
            tv.clock.fast_forward(15_000)


def test_every_winner_every_fault_and_every_state_is_told_as_it_is(broker, tv):
    four = replace(TWO, state="finished", names=("Ann", "Bob", "Cy", "Di"), scores=(3, 9, 3, 3))
    announce(broker, {
        "bar": replace(four, winners=(1, 3, 4)),
        "snug": TWO.with_faults("Tile 3 chatters", "the supply's voltage is too low"),
        # As version 1.0 sends it.
        "garden": FREE.with_faults("The button is stuck down: free it, or check its wires"),
        "table-1": FREE.with_faults("Tile 4 chatters"),
        "table-2": replace(four, winners=(1, 3)),
    })  # fmt: skip
    card = lambda name: tv.locator(f"[data-table={name}]")  # noqa: E731
    expect(tv.locator("#count")).to_have_text("1 in play · 2 just finished · 1 free · 4 faults")
    expect(card("bar").locator("bdi")).to_have_text(["Ann, Cy, Di", "share the win"])
    expect(card("table-2").locator("bdi").first).to_have_text("Ann, Cy")
    expect(card("snug").locator("bdi")).to_have_text(["Ann", "Bob"])
    expect(card("garden").locator(".state")).to_have_text("Out of order")
    expect(tv.locator("#faults li")).to_contain_text(["stuck", "Tile 3", "voltage", "Tile 4"])


def test_after_the_broker_restarts_only_the_tables_that_answer_are_on(
    broker, league, live_box, start_table, tv
):
    start_table("bar", live_box().folder)
    announce(broker, {"snug": TWO})
    expect(tv.locator("#count")).to_have_text("1 in play · 1 free")
    broker.kill()
    expect(tv.locator("#count")).to_have_text("2 off", timeout=20_000)
    broker.start()
    expect(tv.locator("#count")).to_have_text("1 free · 1 off", timeout=30_000)


def test_a_retained_status_is_not_taken_for_a_table_that_is_on(broker, start_league):
    announce(broker, {"snug": TWO})
    registry = start_league().registry
    assert until(lambda: registry.tables(time.monotonic()))["snug"].state == "offline"


def test_three_tables_and_twenty_fit_on_any_screen(
    broker,
    league_folder,
    start_command,
    open_page,  # noqa: F811
):
    fill_season(league_folder, matches=40)
    with closing(Store(league_folder)) as store:
        take_in(store, Result(solo("Ễ" + "W" * 15, ())))
    (league := start_command("league", "league", league_folder)).wait_for("connected")
    page = open_page(league.url, TV)
    kinds = (FREE, CROWDED, FREE.with_faults("very " * 99), Status("a", "offline"))
    for names, shown in ((FEW, 3), (MANY[3:], 20)):
        announce(broker, {name: kinds[index % 4] for index, name in enumerate(names)})
        expect(page.locator(".small-box")).to_have_count(shown)
        expect(page.locator("#tonight tbody tr")).to_have_count(10)
        for width, height in (PHONE, (667, 375), (1024, 768), (1280, 720), TV):
            page.set_viewport_size({"width": width, "height": height})
            for _ in range(3):
                page.evaluate("new Promise(requestAnimationFrame)")
            assert page.evaluate(OVERFLOWING) == page.evaluate(CLIPPED) == [], (shown, width)
            assert height > 500 or page.evaluate(SMALLEST_TYPE) >= 12
    assert page.locator(".small-box h2").first.bounding_box()["height"] >= 18
    assert serious_findings(page) == []
    page.goto("about:blank")
