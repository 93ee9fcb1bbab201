"""Screens that need the whole panel: a QR code, and the test patterns."""

from functools import lru_cache

from shutbox.bitmap import HEIGHT, WIDTH
from shutbox.screen.draw.canvas import LAST_PAGE, LEFT, RIGHT, Canvas
from shutbox.screen.draw.sprite import Sprite, block, checks, from_art, outline
from shutbox.screen.glyphs import wrap
from shutbox.screen.views import Link, PanelTest

_MODULE = 2  # pixels
_QUIET = 6  # lit pixels on each side of the code, where it leaves that many
_WIDEST_CODE = 66
_MOST_MODULES = 29


@lru_cache(maxsize=2)
def _code(modules: tuple[str, ...]) -> Sprite:
    pixels = str.maketrans({"1": "#" * _MODULE, "0": "." * _MODULE})
    dark = from_art(tuple(row.translate(pixels) for row in modules for _ in range(_MODULE)))
    return block(min(dark.width + 2 * _QUIET, _WIDEST_CODE), HEIGHT).inlaid(dark)


def draw_whole(canvas: Canvas, view: Link | PanelTest) -> None:
    if isinstance(view, Link):
        _link(canvas, view)
    elif view.pattern == "frame":
        _test_words(canvas, view)


def draw_qr_code(canvas: Canvas, modules: tuple[str, ...]) -> int:
    """Returns the column from which there is room for words."""
    if not 0 < len(modules) <= _MOST_MODULES:
        canvas.report(f"no room for a QR code of {len(modules)} modules")
        return LEFT
    code = _code(modules)
    canvas.put("the QR code", code, LEFT, 0)
    return LEFT + code.width + 2


def _link(canvas: Canvas, view: Link) -> None:
    left = draw_qr_code(canvas, view.modules)

    def wrapped(*texts: str) -> list[str]:
        return [line for text in texts for line in wrap(text, RIGHT - left - 2)]

    heading, alert = wrapped(f"{view.heading} {view.corner}"), wrapped(view.alert)
    lines, prompt = wrapped(*view.lines), wrapped(view.prompt)[: LAST_PAGE + 1]
    room = LAST_PAGE + 1 - len(prompt)
    spacer = [""] * (0 < len(heading + alert) < room - len(lines) - 1)
    above = heading + alert + spacer + lines
    for line in above[room:]:
        canvas.report(f"no room for {line!r}")
    for page, line in (*enumerate(above[:room]), *enumerate(prompt, room)):
        canvas.write(line, page, left + 1)
        is_alert = len(heading) <= page < len(heading + alert)
        if is_alert or (view.pressed and page >= room):
            canvas.highlight(page, left)


def _test_words(canvas: Canvas, view: PanelTest) -> None:
    """Well inside the frame, so that they can drift while it stays."""
    left, right = LEFT + 3, RIGHT - 3
    lines = [
        *wrap(" ".join((view.heading, view.alert, view.corner)), right - left),
        *wrap(view.line, right - left),
        *wrap(view.prompt, right - left),
    ]
    room = LAST_PAGE - 1
    first = 1 + max(room - len(lines) + 1, 0) // 2
    for page, line in enumerate(lines[:room], first):
        canvas.write(line, page, left, right, "centre")
    for line in lines[room:]:
        canvas.report(f"no room for {line!r}")
    if view.pressed and view.prompt:
        last = first + len(lines[:room])
        for page in range(max(last - len(wrap(view.prompt, right - left)), first), last):
            canvas.highlight(page, left - 1, right + 1)


def panel_pattern(pattern: str, drift: int) -> int:
    """What reaches the panel's edges, and so can't be moved."""
    if pattern == "lit":
        return block(WIDTH, HEIGHT).bits
    if pattern == "checks":
        return checks(WIDTH, HEIGHT, drift % 2).bits
    # A wrong controller type loses two columns at one side, and a corner's block with them.
    corner, bits = block(4, 4), outline(WIDTH, HEIGHT).bits
    for x in (0, WIDTH - corner.width):
        bits |= corner.at(x, 0) | corner.at(x, HEIGHT - corner.height)
    return bits
