import re
import string
from functools import cache

from PIL import Image

from shutbox.box.menu import navigation
from shutbox.frozen import replace
from shutbox.screen import views
from shutbox.screen.content import content
from shutbox.screen.draw import overflow
from shutbox.settings.languages import languages, own_name
from shutbox.text.words import numeral
from shutbox.translation import translated_by
from tests.text.pseudo import escaped, pseudo
from tools.gallery.__main__ import DOCS, as_on_glass, box_at, page, path_of
from tools.gallery.scenes import SECTIONS

SCENES = [scene for scenes in SECTIONS.values() for scene in scenes]
STALE = "the gallery is stale; run `python -m tools.gallery`, and look at it"
# What no language changes: names, numerals and chips.
NOT_PHRASES = [
    *("Ann", "Bob", "Cy", "Di", "Wilhelmina Webb", "Friday night at the Crown"),
    *("ABC", *string.ascii_uppercase, "SSD", "SH"),
    *(name for code in languages() for name in (code.upper(), own_name(code))),
    *(numeral(number, "roman") for number in range(1, 13)),
]


@cache
def played():
    """Each scene's state and picture, by its title."""

    def play(scene):
        with box_at(scene) as box:
            return box.snapshot.state, box.picture()

    return {scene.title: play(scene) for scene in SCENES}


def english_in(state, letter):
    """A narrow letter brings out each phrase's longest wording, and a wide one its shortest."""
    with translated_by(pseudo(letter)):
        text = " ".join(content(state).view.text)
    words = escaped(re.sub(r"\w+…", "", text), NOT_PHRASES)  # a name may have been cut short
    return [word for word in words if word.lower().strip(letter)]


def menu_screens(state, seen):
    """Every screen of every page that can be reached from this one."""
    open_page = navigation.current_page(state)
    name = (open_page.title, open_page.reader)
    if name in seen or len(state.menu) > 4 or open_page.title.kind in ("code", "initials"):
        return
    seen.add(name)
    first = content(state).view
    for cursor in range(0, 60, 6 if open_page.items else 1):
        place = replace(state.menu[-1], cursor=cursor, selected=None)
        turned = replace(state, menu=(*state.menu[:-1], place))
        if cursor and (content(turned).view == first or cursor >= len(open_page.items) > 0):
            break
        yield turned
    for item in open_page.items:
        if (chosen := item.choose(state)).menu:
            yield from menu_screens(chosen, seen)


def test_every_kind_of_screen_is_in_the_gallery_whole_and_as_it_is_today():
    kinds = set()
    for scene in SCENES:
        state, picture = played()[scene.title]
        view = content(state).view
        assert overflow(view) == () and view.prompt, scene.title
        with Image.open(DOCS / path_of(scene)) as kept:
            drawn = as_on_glass(picture).convert("RGB")
            assert drawn.tobytes() == kept.convert("RGB").tobytes(), (scene.title, STALE)
        kinds.add(type(view))
    assert kinds == set(views.View.__subclasses__())


def test_the_page_lists_every_scene():
    assert (DOCS / "gallery.md").read_text("utf-8") == "\n".join(page()) + "\n", STALE
    assert len({path_of(scene) for scene in SCENES}) == len(SCENES)


def test_no_phrase_in_the_gallery_escapes_translation():
    found = {
        title: words
        for title, (state, _) in played().items()
        if (words := english_in(state, "i") + english_in(state, "m"))
    }
    assert found == {}


def test_every_page_of_the_menu_fits_and_is_translated():
    seen = set()
    for title in ("The operator's menu", "The menu", "Its second page", "Before a take-back"):
        for state in menu_screens(played()[title][0], seen):
            view = content(state).view
            assert overflow(view) == (), view
            assert "…" not in "".join(view.text).replace("Working it out…", ""), view
            assert english_in(state, "i") == [], view
    assert len(seen) > 50
