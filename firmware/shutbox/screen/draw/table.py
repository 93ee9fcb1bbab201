"""The dice beside the figure or the notes."""

from shutbox.screen.draw.canvas import LEFT, PAGE, RIGHT, Canvas
from shutbox.screen.draw.dice import LARGE, MEDIUM, SMALL, dice_width, draw_dice
from shutbox.screen.draw.sprite import FIGURE_SIZES, headline, largest, letters
from shutbox.screen.glyphs import pieces, text_width, wrap
from shutbox.screen.views import Table

_GUTTER = 3
_FULL_HEIGHT = 4  # pages for a caption above a figure; beside cats there is one fewer


def draw_table(canvas: Canvas, view: Table, pages: range) -> None:
    sizes = (LARGE, MEDIUM, SMALL) if len(pages) >= _FULL_HEIGHT else (MEDIUM, SMALL)
    size = _dice_size(view, sizes)
    left = _words_left(size)
    reach = 0 if view.notes or view.caption or view.figure else RIGHT - left
    draw_dice(canvas, view.dice, size, pages.start * PAGE, pages.stop * PAGE, reach)
    if view.notes:
        _lines(canvas, view.notes, pages, left)
    elif not view.figure:
        _caption_alone(canvas, view.caption, pages, left)
    elif len(pages) >= _FULL_HEIGHT:
        canvas.write(view.caption, pages.start, left, RIGHT, "centre")
        _figure(canvas, view.figure, pages[1:], left)
    else:
        _caption_beside_figure(canvas, view, pages, left)


def _words_left(size: int) -> int:
    return LEFT + dice_width(size) + _GUTTER


def _dice_size(view: Table, sizes: tuple[int, ...]) -> int:
    """The largest dice that leave room for the words."""
    lines = view.notes or (view.caption,)
    needed = max(map(text_width, lines))
    for size in sizes:
        room = RIGHT - _words_left(size)
        if needed <= room and (view.notes or largest(view.figure, room, FIGURE_SIZES)):
            break
    return size


def _lines(canvas: Canvas, lines: tuple[str, ...], pages: range, left: int) -> None:
    """As a block in the middle of their space."""
    first = pages.start + max(len(pages) - len(lines), 0) // 2
    left += max(RIGHT - left - max(map(text_width, lines)), 0) // 2
    for page, line in enumerate(lines, first):
        canvas.write(line, page, left)


def _caption_alone(canvas: Canvas, caption: str, pages: range, left: int) -> None:
    if sprite := headline(caption, RIGHT - left):
        canvas.centre("the caption", sprite, (pages.start + pages.stop) * PAGE // 2 - 8, left)
    else:
        _lines(canvas, (caption,), pages, left)


def _figure(canvas: Canvas, figure: str, pages: range, left: int) -> None:
    top, height = pages.start * PAGE, len(pages) * PAGE
    if sprite := largest(figure, RIGHT - left, FIGURE_SIZES):
        canvas.centre("the figure", sprite, top + (height - sprite.height + 1) // 2, left)
    else:
        canvas.headline(figure, top + 4, left)


def _caption_beside_figure(canvas: Canvas, view: Table, pages: range, left: int) -> None:
    two_digits = letters("00", *FIGURE_SIZES[0]).width
    sprite = largest(view.figure, RIGHT - left, FIGURE_SIZES[:1])
    figure_left = RIGHT - max(two_digits, sprite.width if sprite else 0)
    room = figure_left - _GUTTER - left
    lines = wrap(view.caption, room) if room > 0 else ()
    whole = all(text_width(word.strip()) <= room for word in pieces(view.caption))
    if sprite and whole and len(lines) <= len(pages):
        for page, line in enumerate(lines, pages.start + (len(lines) == 1)):
            canvas.write(line, page, left, left + room, "right")
        _figure(canvas, view.figure, pages, figure_left)
    else:
        canvas.write(view.caption, pages.start, left, RIGHT, "centre")
        canvas.headline(view.figure, pages[1] * PAGE, left)
