"""Drawing a scene's every screen, and noting what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from shutbox.frozen import replace
from shutbox.screen.content import lay_out
from shutbox.screen.draw import overflow
from shutbox.screen.fonts import Face, glyph
from shutbox.screen.glyphs import LINE_WIDTH, readable, shorten, text_width
from shutbox.screen.layouts import fitting
from shutbox.screen.scenes.scene import Scene
from shutbox.screen.timer import Timer
from shutbox.screen.views import LargePrint, View
from shutbox.text.facts import say
from shutbox.text.languages import Translations, key
from shutbox.translation import translated_by
from tools.fit.scenes import NAMES, every_scene, set_up_scenes

_MOST_SCREENS = 200
_MOST_TURNS = 24


class Findings(NamedTuple):
    """Each finding is kept with the title of the first scene that showed it."""

    faults: dict[str, str]  # cut off, overlapping or missing
    advice: dict[str, str]  # it is all shown, but a shorter wording would read better
    views: dict[View, str]


class _Watched(Translations):
    """Notes the phrases that it is asked for and lacks."""

    def __init__(self, language: Translations) -> None:
        self.__dict__.update(vars(language))
        self.lacking: list[str] = []

    def gettext(self, message: str, /) -> str:
        self._look_up(message, message)
        return super().gettext(message)

    def pgettext(self, context: str, message: str, /) -> str:
        self._look_up(key(message, context), message)
        return super().pgettext(context, message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        self._look_up(singular, singular)
        return super().ngettext(singular, plural, count)

    def _look_up(self, name: str, message: str) -> None:
        has_words = any(part.partition("{")[0].strip(" ,:") for part in message.split("}"))
        if name not in self.phrases and has_words:
            self.lacking.append(message)


def check(language: Translations | None, large_print: bool, only: str = "") -> Findings:
    """`only` is the start of the titles of the scenes to draw."""
    found, watched = Findings({}, {}, {}), _Watched(language) if language else None
    with translated_by(watched), _noting_cuts() as cuts:
        for title, scene in (every_scene() | set_up_scenes()).items():
            for view in screens(scene, large_print) if title.startswith(only) else ():
                if view not in found.views:
                    found.views[view] = title
                    cuts += (*overflow(view), *_without_glyphs(view))
                    for advice in _advice(view, scene):
                        found.advice.setdefault(advice, title)
            while watched and watched.lacking:
                cuts.append(f"{watched.lacking.pop()!r} is not translated")
            while cuts:
                found.faults.setdefault(cuts.pop(), title)
    return found


def screens(scene: Scene, large_print: bool) -> Iterator[View]:
    """With each item of a menu selected, each screen turned to, and each turn taken."""
    page = scene.pages[0]
    if any(entry.selected for entry in page.entries):
        for chosen in page.entries:
            entries = tuple(replace(entry, selected=entry is chosen) for entry in page.entries)
            moved = replace(scene, pages=(replace(page, entries=entries),))
            turns = _turns(moved, large_print)
            yield from turns if chosen.selected else [next(turns)]
        return
    first = list(_turns(scene, large_print))
    yield from first
    for turned in range(scene.turned + 1, scene.turned + _MOST_SCREENS):
        view = next(_turns(replace(scene, turned=turned), large_print))
        if view == first[0] and (turned > scene.turned + 1 or not scene.pages[1:]):
            return
        yield view


def _turns(scene: Scene, large_print: bool) -> Iterator[View]:
    moving = [page.moving_since for page in scene.pages if page.moving_since is not None]
    timer, first = Timer(moving[0] + 0.3 if moving else 0), None
    for _ in range(1 if moving else _MOST_TURNS):
        view = lay_out(scene, timer, large_print)
        if view == first:
            return
        first = first or view
        yield view
        if timer.next_change is None:
            return
        timer = Timer(timer.next_change)


@contextmanager
def _noting_cuts() -> Iterator[list[str]]:
    """A layout cuts what people typed without complaint, so a phrase is caught as it is cut."""
    cuts: list[str] = []

    def noted(text: str, width: int, face: Face) -> str:
        if not any(name.split()[0] in text for name in NAMES):
            cuts.append(f"{text!r} takes {text_width(text, face)} pixels, and has room for {width}")
        return shorten(text, width, face)

    with patch.object(fitting, "shorten", noted):
        yield cuts


def _without_glyphs(view: View) -> Iterator[str]:
    for sign in set("".join(view.text)):
        if not glyph(sign) and (sign.isalpha() or "□" in readable(f"a{sign}")):
            yield f"no font has {sign!r} (U+{ord(sign):04X})"


def _advice(view: View, scene: Scene) -> Iterator[str]:
    if isinstance(view, LargePrint):
        width = text_width(view.prompt, "large")
        if view.dice and view.dice_lines == 2 and width > 2 * LINE_WIDTH - 30:
            yield f"{view.prompt!r} takes {width} pixels; two lines have {2 * LINE_WIDTH}"
        elif view.dice_lines == 2 and _in_every_turn(scene):
            yield f"{view.prompt!r} takes {width} pixels; over {LINE_WIDTH} the figure shrinks"
    elif not scene.pages[1:]:
        pressed = scene.letting_go and say("let-go", does=scene.letting_go)
        prompt = fitting.fit(pressed or scene.message or scene.pages[0].prompt)
        if text_width(prompt) > LINE_WIDTH and "\n" not in prompt:
            yield f"{prompt!r} takes {text_width(prompt)} pixels; over {LINE_WIDTH} it takes turns"


def _in_every_turn(scene: Scene) -> bool:
    titles = ("A roll waits", "Short", "Too much", "Right", "No move", "A right take")
    return any(scene is every_scene()[title] for title in titles)
