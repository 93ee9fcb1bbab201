import random
import string
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from shutbox.screen import glyphs
from shutbox.screen.art_sheets import sheet
from shutbox.screen.glyphs import LINE_WIDTH, readable, shorten, text_width, wrap
from shutbox.text.words import numeral
from tools import tumbling_dice

SHEETS = sorted(path.stem for path in Path(glyphs.__file__).parent.glob("art/*.txt"))


@pytest.mark.parametrize("name", SHEETS)
def test_every_picture_is_a_rectangle_unlike_the_others(name):
    pictures = sheet(name).values()
    for art in pictures:
        assert len({len(row) for row in art}) == 1
        assert set("".join(art)) <= {"#", "."}
    assert len(set(pictures)) == len(pictures) > 1 or name == "accents"


def test_the_text_font_has_all_of_ascii():
    printable = string.ascii_letters + string.digits + string.punctuation + " "
    assert readable(printable) == printable


def test_a_line_holds_a_long_prompt():
    assert text_width("Flip tiles that add up to 12") <= LINE_WIDTH
    assert (text_width(""), text_width("i"), text_width("in")) == (0, 1, 6)


def test_the_nine_cats_differ_by_more_than_a_whisker():
    cats = ["".join(sheet("cats")[str(number)]) for number in range(1, 10)]
    assert {len(cat) for cat in cats} == {13 * 13}
    for one, other in combinations(cats, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) >= 20


def test_numerals():
    assert [numeral(8, style) for style in ("arabic", "roman", "kanji")] == ["8", "VIII", "八"]
    assert [numeral(n, "roman") for n in (4, 9, 12, 0, 13)] == ["IV", "IX", "XII", "0", "13"]
    assert [numeral(n, "kanji") for n in (1, 10, 11, 12)] == ["一", "十", "十一", "十二"]


def test_wrapping_loses_nothing_and_every_line_fits():
    dice = random.Random(2)
    for _ in range(200):
        text = "".join(dice.choices("Wmil.:/ab   \n", k=dice.randrange(120)))
        width = dice.randrange(6, LINE_WIDTH + 1)
        lines = wrap(text, width)
        assert "".join("".join(lines).split()) == "".join(text.split())
        assert all(0 < text_width(line) <= width for line in lines)


def test_wrapping_breaks_between_words_or_after_punctuation():
    assert wrap("Tap to roll again", 50) == ("Tap to roll", "again")
    assert wrap("shutbox.local:8080", 60) == ("shutbox.local:", "8080")


def test_shortening_shows_that_it_did():
    assert shorten("Ann", 30) == "Ann"
    assert shorten("Wilhelmina", 30) == "Wilhel…"
    assert all(text_width(shorten("Wilhelmina", width)) <= width for width in range(60))


def test_glyphs_and_help_do_without_pillow():
    code = "import sys, shutbox.screen.glyphs, shutbox.text.help; print('PIL' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "False\n"


def test_the_tumbling_dice_are_drawn_from_todays_dice():
    kept = {path: path.read_text("utf-8") for path in tumbling_dice.FOLDER.iterdir()}
    assert kept == tumbling_dice.sheets(), "run `python -m tools.tumbling_dice`"
