from concurrent.futures import ThreadPoolExecutor

import pytest

from shutbox.errors import UserError
from shutbox.settings import languages as known
from shutbox.text import house_language, languages, words
from shutbox.virtual import terminal
from tests.support.caches import forget_words_and_pictures
from tests.support.player import Player

GERMAN = {
    "tap the button to roll": "zum Würfeln tippen",
    "Low power": "Wenig Strom",
    "the supply's voltage is too low; use the official power supply, or a shorter, thicker cable": (
        "zu wenig Spannung"
    ),
    "space tap   h hold   m menu   q quit": "Leertaste tippen",
    "the rules were changed meanwhile; look at them, and save again": "inzwischen geändert",
    "{number}%": "{number}\xa0%",
}


@pytest.fixture(autouse=True)
def german(tmp_path, monkeypatch):
    entries = [f'msgid "{english}"\nmsgstr "{said}"\n' for english, said in GERMAN.items()]
    entries.append('msgctxt "decimal mark"\nmsgid "."\nmsgstr ","\n')
    (tmp_path / "de.po").write_text("\n".join(entries), "utf-8")
    (tmp_path / "fr.po").write_text("msgid oops", "utf-8")
    for module in (known, languages):
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    forget_words_and_pictures()
    yield
    forget_words_and_pictures()


def test_the_menu_changes_the_panel_the_status_and_the_terminal_at_once():
    with Player() as box:
        box.low_power = True
        box.wait(3)
        box.choose("🌐 EN DE FR", "Deutsch")
        with ThreadPoolExecutor() as another_thread:
            status = another_thread.submit(lambda: box.snapshot.status).result()
        assert status.text[-1] == "Zum Würfeln tippen" and "Wenig Strom" in status.text
        assert status.faults == ["zu wenig Spannung"] and box.panel_is_true
        assert list(terminal.screen(box.virtual))[-1] == " Leertaste tippen"


def test_events_and_whoever_asks_for_english_get_english():
    with Player(box__language="de") as box:
        box.low_power = True
        box.wait(3)
        assert [event.fault[:10] for event in box.events] == ["the supply"]
        assert box.command("status")["faults"] == ["zu wenig Spannung"]
        assert box.command("status", language="en")["faults"][0].startswith("the supply")


@pytest.mark.parametrize(
    ("house", "asker", "refusal"),
    [
        ("en", {"language": "de"}, "inzwischen"),
        ("de", {}, "meanwhile"),
        ("de", {"language": "../tlh"}, "meanwhile"),
        ("de", {"language": 7}, "language"),
    ],
)
def test_a_command_is_refused_in_the_language_of_whoever_gave_it(house, asker, refusal):
    with Player(box__language=house) as box:
        before = box.status.text
        with pytest.raises(UserError, match=refusal):
            box.command("set_house", values={}, expected={"game.players": 3}, **asker)
        box.command("withdraw_offer", language="de")
        assert box.status.text == before


def test_numbers_follow_the_language():
    with house_language.in_language("de"):
        assert [words.percent(each) for each in (0.098, 0.0001)] == ["9,8\xa0%", "<0,1\xa0%"]
    with Player(box__language="de") as box:
        box.score_18()
        box.choose("More", "Luck and skill")
        assert "11,0" in box.text


def test_a_broken_translation_is_logged_and_the_game_goes_on_in_english(caplog):
    with Player(box__language="fr") as box:
        assert box.view.prompt == "Tap the button to roll"
    assert "fr.po, line 1" in caplog.text
