"""A page is in its visitor's language, or else in the house's."""

import re

import pytest
from playwright.sync_api import expect

from shutbox.settings.languages import languages
from shutbox.text import house_language
from shutbox.text.languages import Translations
from shutbox.web import phrases, visitor_language
from tests.web.browser import PHONE, serious_findings

GERMAN = {
    "Help": ("Hilfe",),
    "Player {seat}": ("Spieler {seat}",),
    "type a name first": ("erst einen Namen eingeben",),
    "{rules} doesn't fit this match, so it was reset.": ("{rules} passt nicht.",),
}
SPOKEN = {code: Translations(code, GERMAN if code == "de" else {}) for code in ("de", "pt_BR")}


@pytest.fixture
def three_languages(monkeypatch):
    """Small catalogues, so that a corrected translation breaks no test here."""
    monkeypatch.setattr(house_language, "_loaded", SPOKEN.get)
    for module in (phrases, visitor_language):
        monkeypatch.setattr(module, "languages", lambda: ("en", *SPOKEN))


def language_of(server, path="/", **headers):
    return re.search(r'<html lang="([^"]+)"', server.ask("GET", path, **headers).body.decode())[1]


def test_a_page_follows_the_browser_unless_its_visitor_has_chosen(three_languages, make_sim):
    sim = make_sim()
    for wishes, language in {
        "de-AT,de;q=0.9,en;q=0.8": "de",
        "en;q=0.5, DE ; q=0.7": "de",
        "nl,pt-PT;q=0.8": "pt-BR",
        "de;q=0,en;q=0.1": "en",
        "de;q=x,;;,\xe9": "en",
        "*": "en",
    }.items():
        assert language_of(sim, Accept_Language=wishes) == language, wishes
    assert language_of(sim, Accept_Language="en", Cookie="shutbox_language=de") == "de"
    assert language_of(sim, Accept_Language="de", Cookie="shutbox_language=../x") == "de"
    assert "shutbox_language=de" in sim.ask("GET", "/tv?lang=de").headers["Set-Cookie"]
    assert "use one of en (English), de (Deutsch)" in sim.ask("GET", "/?lang=xx").json["error"]


def test_the_house_has_the_last_word_but_a_program_gets_english(make_sim):
    house = languages()[-1]
    sim = make_sim(box__language=house)
    assert language_of(sim, Accept_Language="tlh") == house
    assert sim.get("/api/table")["seats"][0]["label"] == "Player 1"


def test_refusals_and_news_are_in_the_visitors_language(three_languages, make_sim):
    sim = make_sim(players=4)
    refused = sim.ask("POST", "/api/line-up", {"add": ""}, Accept_Language="de")
    assert refused.json["error"] == "erst einen Namen eingeben"
    picked = sim.ask("POST", "/api/sim", {"do": "new-match", "game": "long"}, Accept_Language="de")
    assert picked.json["news"].endswith("passt nicht.")


def test_the_switch_is_remembered_on_every_page(three_languages, make_sim, open_page):
    sim = make_sim()
    page = open_page(sim.url, PHONE, locale="en-GB")
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("#help")).to_have_text("Hilfe")
    expect(page.locator(".who")).to_contain_text("Spieler 1")
    assert serious_findings(page) == []
    page.goto(f"{sim.url}/players")
    expect(page.locator(".languages [aria-current]")).to_have_text("Deutsch")
    written = "import('/static/words.js').then((words) => (1.5).toLocaleString(words.LANGUAGE))"
    assert page.evaluate(written) == "1,5"
