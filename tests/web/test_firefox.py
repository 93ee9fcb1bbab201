"""The main journeys in a second browser."""

import pytest

from tests.web.firefox import PROGRAM, launched
from tests.web.serving import PASSWORD

ENTER = "\ue007"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("needs Firefox on PATH (apt install firefox-esr)")
    with launched(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def test_a_named_player_plays_a_match_and_finds_it_in_the_records(firefox, make_sim):
    sim = make_sim(1, 1, 1, 1)
    firefox.open(sim.url)
    firefox.type("#new-name", f"Ann{ENTER}")
    firefox.sees(".who", "Ann")
    firefox.click("#main", "Roll")
    firefox.sees("#headline", "add up to 2")
    firefox.click(".tile:nth-child(2)")
    firefox.sees(".tally", "Right")
    firefox.click("#main", "Confirm")
    firefox.sees("#latest", "43")
    firefox.click("#records")
    firefox.sees("dialog", "Ann")


def test_the_tv_follows_a_real_box_and_its_operator_signs_in(firefox, live_box, make_site):
    box, site = live_box(dice=(3, 5)), make_site().await_the_box()
    firefox.open(f"{site.url}/tv")
    box.tap()
    firefox.sees("#headline", "add up to 8")
    firefox.open(f"{site.url}/operator")
    firefox.type("[type=password]", PASSWORD + ENTER)
    firefox.sees("button", "Sign out")
