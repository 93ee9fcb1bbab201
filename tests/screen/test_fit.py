import pytest

from shutbox.screen.glyphs import readable
from shutbox.screen.views import LargePrint, PanelTest
from shutbox.settings.languages import languages
from shutbox.text.languages import Translations, catalogue
from tests.screen.installed import needs_the_fonts
from tools.fit.check import check

pytestmark = needs_the_fonts


def squashed(*texts):
    return "".join(readable("".join(texts)).split())


@pytest.mark.parametrize("language", languages())
def test_every_scene_is_whole_in_small_letters(language):
    found = check(catalogue(language), large_print=False)
    assert found.faults == {}, f"run `python -m tools.fit {language}`"
    assert len(found.views) > 500


@pytest.mark.parametrize("language", languages())
def test_every_scene_is_whole_in_large_print(language):
    found = check(catalogue(language), large_print=True)
    assert found.faults == {}, f"run `python -m tools.fit {language}`"
    assert len(found.views) > 500
    for view, title in found.views.items():
        if isinstance(view, PanelTest):
            assert view.pattern != "frame", title  # the others have no words
            continue
        assert isinstance(view, LargePrint) and len(view.strips) <= 4, title
        assert {strip.face for strip in view.strips} <= {"large", "tall"}, title
        lit = squashed(*(strip.text + strip.value for strip in view.strips if strip.lit))
        for line in view.lines:
            assert not line.selected or squashed(line.label, line.value) in lit, title


@pytest.mark.parametrize(
    ("phrases", "large_print", "fault"),
    [
        ({"Need": ("Noch benötigte Augenzahl insgesamt",)}, False, "has room for"),
        ({"Need": ("Noch benötigte Augenzahl insgesamt",)}, True, "has room for"),
        ({"Need": ("\U0010fffd",)}, False, "no font has"),
        ({}, False, "'Need' is not translated"),
    ],
)
def test_the_check_finds_each_kind_of_fault(phrases, large_print, fault):
    found = check(Translations("de", phrases), large_print, only="A roll waits")
    assert any(fault in each for each in found.faults)


def test_the_check_finds_a_heading_that_the_layout_cut_short():
    phrases = {"Luck and skill": ("Wie viel war Glück, und wie viel war Können",)}
    found = check(Translations("de", phrases), large_print=False, only="Luck and skill")
    assert any("Wie viel" in each and "has room for" in each for each in found.faults)
