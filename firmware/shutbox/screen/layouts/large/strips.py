"""Phrases broken into large print's lines, and lines dealt into screens."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from shutbox.screen.fonts import Face
from shutbox.screen.glyphs import LINE_WIDTH, pieces, text_width, wrap
from shutbox.screen.layouts.fitting import short_name
from shutbox.screen.views import Strip
from shutbox.text.facts import Said
from shutbox.text.panel import wordings
from shutbox.translation import Catalogue, catalogue_in_use

LINES = 4
GAP = 6  # between a label and its value

Strips = tuple[Strip, ...]


def worded(said: Said, most_lines: int, width: int = LINE_WIDTH) -> str:
    """The longest wording that takes so few lines, or else the first of the shortest."""
    return _worded(said, most_lines, width, catalogue_in_use())


def briefest(said: Said) -> str:
    return _briefest(said, catalogue_in_use())


@lru_cache(maxsize=64)
def _briefest(said: Said, _language: Catalogue | None) -> str:
    return min(wordings(said), key=text_width)


@lru_cache(maxsize=256)
def _worded(said: Said, most_lines: int, width: int, _language: Catalogue | None) -> str:
    def lines_taken(words: str) -> float:
        strips = broken(words, width)
        return max(len(strips), most_lines) + any(each.face == "tall" for each in strips) / 2

    return min(wordings(said, short_name), key=lines_taken)


@lru_cache(maxsize=256)
def broken(text: str, width: int = LINE_WIDTH, centred: bool = False) -> Strips:
    """A word too long for a line gets narrow letters. A phrase's own breaks were placed for the
    small letters, so they count only where a new sentence may begin.
    """
    first, *others = re.split(r"(\n|(?<=[^ ,])  (?=\w+[^ ]? ?:))", text)
    parts = [first]
    for part in others[1::2]:
        parts += [f"{parts.pop()} {part}" if part[:1].islower() else part]
    strips: list[Strip] = []
    for part in parts:
        widest = max((text_width(word.strip(), "large") for word in pieces(part)), default=0)
        face: Face = "large" if widest <= width else "tall"
        strips += (Strip(line, "", face, centred) for line in wrap(part, width, face))
    return tuple(strips)


def with_value(label: str, value: str) -> Strips:
    """The value goes at the right of the label's last line, or else under it."""
    *above, last = broken(label) or (Strip(""),)
    used = text_width(last.text, last.face) + GAP + text_width(value, last.face)
    if not value or used <= LINE_WIDTH:
        return (*above, last._replace(value=value))
    return (*above, last, *(each._replace(text="", value=each.text) for each in broken(value)))


def dealt(blocks: Iterable[Strips], height: int) -> Iterator[Strips]:
    """A block starts a new screen if it would fit whole there, and not under the last."""
    screen: Strips = ()
    for block in blocks:
        if len(block) <= height < len(screen) + len(block):
            yield screen
            screen = ()
        screen += block
        while len(screen) > height:
            yield screen[:height]
            screen = screen[height:]
    yield screen


def filled(strips: Strips, height: int) -> Strips:
    return strips + (Strip(""),) * (height - len(strips))


def lit(strips: Strips) -> Strips:
    return tuple(strip._replace(lit=True) for strip in strips)


def ruled(strips: Strips) -> Strips:
    return (*(strip._replace(ruled=True) for strip in strips[:1]), *strips[1:])
