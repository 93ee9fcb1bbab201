import random
import subprocess
import sys
import unicodedata
from typing import get_args

import pytest

from shutbox.screen import system_fonts
from shutbox.screen.art_sheets import lit_rows
from shutbox.screen.draw import draw, sprite
from shutbox.screen.fonts import Face, glyph
from shutbox.screen.glyphs import characters, pictures, readable, text_width, wrap
from shutbox.screen.scripts import as_seen
from shutbox.screen.views import Line, Listing
from shutbox.text.languages import Translations
from shutbox.translation import translated_by
from tests.screen.installed import needs_the_fonts
from tests.support.caches import forget_words_and_pictures
from tests.support.player import Player

every_face = pytest.mark.parametrize("face", get_args(Face))
SMALL = "äöüàâæçéèêëîïôœùûÿáíóúñ"
WESTERN = SMALL + SMALL.upper() + "ß¿¡«»ºª€🌐"


@pytest.fixture
def no_fonts(monkeypatch):
    forget_words_and_pictures()
    monkeypatch.setattr(system_fonts, "_font", lambda path, size: None)
    yield
    forget_words_and_pictures()


@every_face
def test_german_french_and_spanish_need_no_font_and_no_two_letters_are_alike(face, no_fonts):
    plain = {unicodedata.normalize("NFD", letter)[0] for letter in WESTERN} | set("?!B")
    drawn = {letter: glyph(letter, face) for letter in {*WESTERN, *plain}}
    assert all(drawn.values()) and len(set(drawn.values())) == len(drawn)


def test_large_capitals_are_twice_as_high_as_small_ones():
    for letter in "ABCDEFGHIJKLMNOPRSTUVWXYZ0123456789":
        small, large, tall = (len(lit_rows(glyph(letter, f))) for f in ("text", "large", "tall"))
        assert large == tall == 2 * small


@needs_the_fonts
@every_face
def test_names_in_other_scripts_are_drawn_as_they_are_written_and_differ(face):
    names = ("さくら", "ひろし", "サクラ", "李明", "张伟", "민준", "서연", "Ольга", "Αλέξης", "דוד",
             "น้ำ", "किरण", "Nguyễn", "Łukasz", "Al 🎲")  # fmt: skip
    assert tuple(map(readable, names)) == names
    assert len({sprite.words(name, face) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoe\u0308", "Zoë"),
        ("Nguyễn", "Nguyen"),
        ("Жанна", "Zhanna"),
        ("Αλέξης", "Alexis"),
        ("さくら", "sakura"),
        ("민준", "minjun"),
        ("O’Neil", "O'Neil"),
        ("Ａｎｎ ٣", "Ann 3"),
        ("李明 🎲", "□□ □"),
        ("\u200d", "□"),
    ],
)
def test_without_the_fonts_a_name_is_spelt_in_latin_letters(name, shown, no_fonts):
    assert readable(name) == shown


def test_without_the_fonts_japanese_says_what_to_install_and_the_panel_is_english(no_fonts, caplog):
    phrases = {"Tap to confirm": ("タップで確定",), "tap the button to roll": ("振る",)}
    with translated_by(Translations("en-JA", phrases)), Player() as box:
        assert box.view.prompt == "Tap the button to roll"
    assert caplog.text.count("fonts-misaki") == 1


@needs_the_fonts
def test_a_name_written_from_the_right_is_turned_round_and_its_sentence_is_not():
    assert "".join(as_seen(characters("דוד לוי: 12, שי 7"))) == "יול דוד: 12, יש 7"
    assert "".join(as_seen(characters("Ann v אביג…"))) == "Ann v …גיבא"


@needs_the_fonts
def test_arabic_letters_join():
    forms = [unicodedata.name(each).split()[-2] for each in characters("علاء محمد") if each != " "]
    assert forms == ["INITIAL", "FINAL", "ISOLATED", "INITIAL", "MEDIAL", "MEDIAL", "FINAL"]
    assert [touches for _, touches in pictures("محمد")] == [False, True, True, True]


@needs_the_fonts
@pytest.mark.parametrize("face", ["text", "large"])
def test_japanese_wraps_without_spaces_and_never_before_a_closing_sign(face):
    text = "ボタンをタップして、サイコロを振ります。合計が「12」になる札を倒しましょう。"
    for width in range(70, 125, 3):
        lines = wrap(text, width, face)
        assert "".join(lines) == text and all(text_width(line, face) <= width for line in lines)
        assert not any(line[0] in "、。ッょ」2" or line[-1] == "「" for line in lines)


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_french_keeps_a_sign_with_its_word(space):
    lines = wrap(f"Êtes-vous prêts{space}?", text_width("Êtes-vous prêts"))
    assert lines[0] == "Êtes-vous"


@every_face
def test_any_character_can_be_drawn(face):
    chance = random.Random(1)
    codes = [*chance.sample(range(0x3400), 300), *chance.sample(range(0x3400, 0x110000), 100)]
    for text in ("".join(map(chr, codes[at : at + 4])) for at in range(0, len(codes), 4)):
        for art, _ in pictures(text, face):
            assert len(art) == (8 if face == "text" else 16) and len(set(map(len, art))) == 1, text


def test_english_loads_no_catalogue_no_font_and_no_large_print():
    code = (
        "import sys; from shutbox.virtual.box import VirtualBox; VirtualBox().snapshot.status; "
        "print([m for m in sys.modules if m.endswith(('.system_fonts', '.scripts', "
        "'text.languages', 'layouts.large'))])"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "[]\n"


@needs_the_fonts
def test_the_cursors_bar_loses_no_stroke_of_its_line_nor_of_the_line_above():
    def picture(selected):
        lines = (Line("三", tile=1), Line("三", tile=2, selected=selected))
        return draw(Listing(lines=lines, prompt="Tap"))

    plain, barred = picture(False), picture(True)
    assert plain.crop((0, 0, 128, 16)) == barred.crop((0, 0, 128, 16))
    assert barred.crop((1, 24, 127, 25)).getextrema() == (255, 255)
