"""Choosing, from a phrase's wordings, the longest that fits."""

from collections.abc import Iterable
from functools import lru_cache

from shutbox.screen.fonts import Face
from shutbox.screen.glyphs import LINE_WIDTH, shorten, text_width, wrap
from shutbox.text.facts import Said, Say
from shutbox.text.panel import wordings
from shutbox.translation import Catalogue, catalogue_in_use

_NAME_WIDTH = 36  # of a player's name inside a phrase
_GAP = 4


def fit(said: Said, width: int = LINE_WIDTH) -> str:
    """If none fits, the last. The canvas then cuts it short, and reports that to the tests."""
    return _fit(said, width, catalogue_in_use())


@lru_cache(maxsize=256)  # a flip changes few of the words
def _fit(said: Said, width: int, _language: Catalogue | None) -> str:
    for words in wordings(said, short_name):
        if all(text_width(line) <= width for line in words.split("\n")):
            break
    return words


def fit_lines(lines: Iterable[Said], width: int = LINE_WIDTH, most: int = 0) -> tuple[str, ...]:
    """Those that are too long are broken, if that makes no more than `most` in all."""
    whole = tuple(line for said in lines for line in fit(said, width).split("\n"))
    if all(text_width(line) <= width for line in whole):
        return whole
    broken = tuple(part for line in whole for part in wrap(line, width))
    return broken if len(broken) <= most else whole


def room_beside(other: str) -> int:
    return LINE_WIDTH - (text_width(other) + _GAP if other else 0)


def share_a_line(*parts: str) -> bool:
    return sum(text_width(part) + _GAP for part in parts if part) - _GAP <= LINE_WIDTH


def top_line(heading: Said, corner: Said) -> tuple[str, str]:
    """The corner gives way first. Then a house's long title is cut short, if enough of it stays."""
    right = fit(corner, room_beside(fit(heading)))
    room = room_beside(right)
    left = fit(heading, room)
    spare = isinstance(corner, Say) and corner.kind == "open"  # the row shows what is open
    if spare and text_width(left) > room > LINE_WIDTH // 2 and not _has_house_title(heading):
        return fit(heading), ""
    return cut(left, room) if text_width(left) <= room or room > LINE_WIDTH // 2 else "", right


def _has_house_title(fact: object) -> bool:
    if isinstance(fact, tuple):
        return any(map(_has_house_title, fact))
    return bool(getattr(fact, "house_title", ""))


def cut(text: str, width: int, face: Face = "text") -> str:
    """For names and titles that people chose, which may be of any length."""
    return text if text_width(text, face) <= width else shorten(text, width, face)


def short_name(name: str) -> str:
    return cut(name, _NAME_WIDTH)
