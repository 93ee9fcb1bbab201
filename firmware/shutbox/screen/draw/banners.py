"""Screens in large letters: the titles, notices and the celebration."""

from functools import cache
from math import cos, sin, tau

from shutbox.bitmap import WIDTH
from shutbox.screen.draw.canvas import LEFT, PAGE, RIGHT, SPAN, Canvas
from shutbox.screen.draw.dice import MEDIUM, die
from shutbox.screen.draw.sprite import (
    Sprite,
    beside,
    block,
    grown,
    headline,
    letters,
    picture,
    stacked,
)
from shutbox.screen.glyphs import pieces, text_width
from shutbox.screen.views import Celebration, Notice, Title

CELEBRATION_FRAMES = 60
HEADLINE_PAGES = 2

_SCRAPS = 48
_BURST_FRAMES = 16
_SPARKS_IN_A_BURST = 12
# Each firework's first frame, and where it bursts: a column, and a share of the sky's height.
_FIREWORKS = (
    (-2, 16, 0.5), (1, 110, 0.45), (8, 62, 0.4), (13, 24, 0.65), (18, 104, 0.6), (24, 44, 0.35),
    (28, 112, 0.4), (33, 14, 0.4), (37, 82, 0.6), (43, 20, 0.55), (44, 108, 0.55),
)  # fmt: skip


def draw_title(canvas: Canvas, view: Title, pages: range) -> None:
    top = pages.start if view.heading or view.alert or view.corner else 0
    bottom = pages.stop - bool(view.line)
    logo = _cats_logo(bordered=not view.line) if view.row.cats else _box_logo(ruled=top == 0)
    canvas.centre("the title", logo, ((top + bottom) * PAGE - logo.height + 1) // 2)
    canvas.write(view.line, bottom, align="centre")


@cache
def _box_logo(ruled: bool) -> Sprite:
    """SHUT the BOX, with a die for the O."""
    box = beside([letters("B", "figure"), die(5, MEDIUM), letters("X", "figure")], 1)
    the = letters("the")
    words = beside([letters("SHUT", "figure"), stacked(the.width, 22, (the, 8)), box], 3)
    rule = block(words.width, 1)
    return stacked(words.width, 30, (rule, 0), (words, 4), (rule, 29)) if ruled else words


@cache
def _cats_logo(bordered: bool) -> Sprite:
    name = letters("ROMAN CATS", "serif")
    border = beside([picture("marks", "meander")] * 15, 0)
    return stacked(SPAN, 20, (name, 0), (border, 15)) if bordered else name


def draw_notice(canvas: Canvas, view: Notice, pages: range) -> None:
    _announce(canvas, view.headline, view.lines, pages)


def _announce(canvas: Canvas, news: str, lines: tuple[str, ...], pages: range) -> None:
    two_fit = len(pages) >= 2 * HEADLINE_PAGES + len(lines)
    headlines = _in_two(news) if two_fit else (news,)
    spare = max(len(pages) - HEADLINE_PAGES * len(headlines) - len(lines), 0)
    page = pages.start + spare // 2
    # With no lines to keep on their pages, the headline can go in the very middle.
    nudge = 0 if lines else spare % 2 * PAGE // 2
    for words in headlines:
        canvas.headline(words, page * PAGE + nudge)
        page += HEADLINE_PAGES
    for below, line in enumerate(lines):
        canvas.write(line, page + below, align="centre")


def _in_two(text: str) -> tuple[str, ...]:
    """Broken as evenly as can be, if it is too long for one line of large letters."""
    words = pieces(text)
    if len(words) < 2 or headline(text, SPAN):
        return (text,)
    breaks = (("".join(words[:at]), "".join(words[at:]).lstrip()) for at in range(1, len(words)))
    return min(breaks, key=lambda halves: max(map(text_width, halves)))


def draw_celebration(canvas: Canvas, view: Celebration, pages: range) -> None:
    before = canvas.bits
    _announce(canvas, view.headline, (view.line,), pages)
    sparkle(canvas, canvas.bits ^ before, view.frame, pages)


def sparkle(canvas: Canvas, words: int, frame: int | None, pages: range) -> None:
    """Fireworks, or stars once they are over, that keep clear of the words' pixels."""
    top, bottom = pages.start * PAGE, pages.stop * PAGE
    sky = block(SPAN, bottom - top).at(LEFT, top)
    clear = grown(grown(grown(words)))
    sparks = _stars(top, bottom) if frame is None else _fireworks(frame, top, bottom)
    canvas.bits |= sparks & sky & ~clear


def _spark(age: int, x: float, y: float) -> int:
    sprite = picture("marks", f"spark-{age}")
    left, top = round(x) - 2, round(y) - 2
    return sprite.at(left, top) if LEFT <= left <= RIGHT - sprite.width and top >= 0 else 0


def _stars(top: int, bottom: int) -> int:
    bits = 0
    for age, x, y in ((2, 4, top + 4), (1, 4, top + 17), (2, 13, bottom - 6), (0, 24, bottom - 3)):
        bits |= _spark(age, x, y) | _spark(age, WIDTH - 1 - x, y)
    return bits


def _confetti(frame: int, top: int, bottom: int) -> int:
    """Each scrap flutters as it falls, and has landed by the last frame."""
    bits = 0
    for scrap in range(_SCRAPS):
        y = bottom - (CELEBRATION_FRAMES * (scrap + 1) // _SCRAPS - frame) * (3 + scrap % 3) // 3
        if top <= y < bottom:
            x = 4 + scrap * 47 % (SPAN - 8) + round(2 * sin(frame / 2 + scrap))
            bits |= block(*((2, 1), (2, 2), (1, 2))[(frame // 2 + scrap) % 3]).at(x, y)
    return bits


def _fireworks(frame: int, top: int, bottom: int) -> int:
    frame %= CELEBRATION_FRAMES
    bits = _confetti(frame, top, bottom)
    for start, x, height in _FIREWORKS:
        age = (frame - start) / _BURST_FRAMES
        if not 0 <= age < 1:
            continue
        radius = 2 + 19 * (1 - (1 - age) ** 2)
        y = top + height * (bottom - top) + 4 * age * age
        look = (0, 1, 1, 2, 2, 1, 0)[int(age * 7)]
        for spark in range(_SPARKS_IN_A_BURST):
            angle = tau * spark / _SPARKS_IN_A_BURST + start
            across, down = radius * cos(angle), radius * sin(angle) * 0.8
            bits |= _spark(look, x + across, y + down)
            bits |= _spark(0, x + across * 0.6, y + down * 0.6)
    return bits
