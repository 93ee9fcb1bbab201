"""Each kind of game, from a virtual box through Mosquitto to the page in Chromium."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from shutbox.frozen import replace
from shutbox.settings.schema import Web
from shutbox.store import Result
from shutbox.translation import translated_by
from shutbox.venue.broker import Broker
from shutbox.venue.league import League, standings
from shutbox.venue.page import make_app
from shutbox.venue.status import Status
from tests.store.keeping import solo
from tests.support.live import until
from tests.support.player import Player
from tests.text.pseudo import pseudo
from tests.venue.running import results_in, take_in
from tests.web.browser import TV, chromium, english_left, open_page  # noqa: F401
from tests.web.serving import Served

NAMES = ["Ann", "Bob", "Cy", "Di"]


@pytest.fixture
def evening(tmp_path, started, start_table, start_command, league_folder, open_page):  # noqa: F811
    """Gives a box with named players, a way to act on the box's thread, and the TV."""
    thread = started.enter_context(ThreadPoolExecutor(1))
    league = start_command("league", "league", league_folder)
    tv, over = open_page(league.url, TV), threading.Event()

    def act(work, *arguments):
        return thread.submit(work, *arguments).result()

    def keep_time(box):
        """A box whose time stands still would seem frozen."""
        while not over.wait(0.2):
            act(box.wait, 0.2)

    def start(**settings):
        box = act(lambda: Player(tmp_path / "data", **settings))
        started.callback(act, box.unplug)
        act(box.offer_socket, act)
        threading.Thread(target=keep_time, args=(box,), daemon=True).start()
        for seat in range(1, box.state.match.rules.players + 1):
            act(box.name, seat, NAMES[seat - 1])
        start_table("bar", tmp_path / "data")
        return box, act, tv

    yield start
    over.set()
    tv.goto("about:blank")


def lines(tv):
    return tv.locator("[data-table=bar] ol li")


def board(tv):
    return tv.locator("#tonight tbody tr")


def test_the_long_game_shows_sides_and_ranks_by_wins(evening):
    box, act, tv = evening(preset="long")
    act(box.roll, 3, 5)
    expect(lines(tv)).to_have_text(["Annshuts", "Bobopens"])
    (winner,) = act(box.play_to_the_end).winners
    expect(tv.locator("li.first")).to_have_text(f"{NAMES[winner - 1]}wins")
    expect(board(tv).first.locator("td:visible")).to_have_text(["1", NAMES[winner - 1], "1", "1"])


def test_counting_up_with_a_handicap_ranks_the_highest_score_as_played(evening, league_folder):
    box, act, tv = evening(preset="count-up", players=2, limit=10, handicap=[0, 99])
    act(box.score_18)
    expect(lines(tv)).to_have_text(["Ann27", "Bobhcp 99–"])
    act(box.tap)
    act(box.set_tiles_right)
    end = act(box.play_to_the_end)
    assert end.winners == [2]
    assert end.scores[1] != 27
    expect(tv.locator("li.first")).to_have_text(f"Bobwins{end.scores[1]}")
    expect(board(tv).locator("bdi")).to_have_text(NAMES[:2][:: 1 if end.scores[1] < 27 else -1])
    assert until(lambda: results_in(league_folder))[0].match == box.state.match


def test_a_houses_preset_for_teams_with_wooden_dice_goes_by_its_title(evening):
    house = {"title": "Friday pairs", "losing_roll": 2, "players": 4, "teams": 2, "dice": "wooden"}
    settings = {f"presets__friday__{key}": value for key, value in house.items()}
    box, act, tv = evening(preset="friday", **settings)
    expect(tv.locator("[data-table=bar]")).to_contain_text("Ready for Friday pairs")
    act(box.flip_down, 8, 3, 9, 7)
    act(box.hold)
    expect(lines(tv)).to_have_text(["Ann + Cy18", "Bob + Di–"])
    end = act(box.play_to_the_end)
    assert len(end.winners) == 2
    expect(tv.locator("li.first")).to_contain_text(f"win{sum(end.scores[end.winners[0] - 1 :: 2])}")
    expect(tv.locator("#tonight h2")).to_contain_text("Friday pairs")
    expect(board(tv)).to_have_count(4)


def test_a_hint_keeps_only_its_own_seat_off_the_standings(evening):
    box, act, tv = evening(players=2)
    act(box.roll, 3, 5)
    act(box.hold)
    until(lambda: act(box.wait, 1) or box.status.hint)
    act(box.play_to_the_end)
    expect(board(tv).locator("bdi")).to_have_text(["Bob"])


def test_every_phrase_on_the_page_is_translated(broker, league_folder, started, open_page):  # noqa: F811
    league = League(broker.login("league", season_start="2025-06-02"), league_folder)
    started.callback(league.close)
    take_in(league._store, Result(solo("Ann")), Result(solo()))
    league.games = standings(league._store.records, league.season_start)
    league._link.problem = Broker.of(broker.login("league")).fault("broker-lost")
    play = Status("a", "playing", "7", tiles=(1, 2), open=(1,), dice=(3, 4))
    two = replace(play, names=("1", "2"), scores=(None, None))
    statuses = [
        *(Status("a", state, "7") for state in ("free", "stopped", "offline")),
        replace(two, shutter=1),
        Status("a", "free", "7", faults=("1",) * 3, out_of_order=True),
        replace(two, state="finished", winners=(1, 2), faults=("1",)),
        replace(two, state="finished", open=(), winners=(1,)),
        replace(two, state="finished", winners=(1, 2), sides=(((1, 2), 0, 0),)),
        replace(two, sides=(((1,), 3, 5), ((2,), None, 0))),
        replace(play, names=("1", "2", "3"), scores=(1, 2, 3)),
    ]
    for number, status in enumerate(statuses):
        league.registry.hear(str(number), status, time.monotonic())
    for box in "aba":
        league.registry.hear("99", Status(box, "free"), time.monotonic())
    with translated_by(pseudo()):
        started.callback((site := Served(make_app(league, Web(host="127.0.0.1"))[0])).stop)
    tv = open_page(site.url, TV)
    expect(tv.locator(".small-box")).to_have_count(11)
    expect(tv.locator("#season bdi")).to_have_text("Ann")
    assert english_left(tv, allowed=["Ann"]) == []
    tv.goto("about:blank")
