"""Menus, pages of help, and the chart of faces rolled."""

from shutbox.screen.draw.canvas import LEFT, PAGE, RIGHT, Canvas
from shutbox.screen.draw.dice import TINY, die
from shutbox.screen.draw.sprite import block, checks
from shutbox.screen.glyphs import LINE_WIDTH, text_width
from shutbox.screen.views import FaceCounts, Listing

_GAP = 4


def draw_list(canvas: Canvas, view: Listing | FaceCounts, pages: range) -> None:
    if isinstance(view, Listing):
        _lines(canvas, view, pages)
    else:
        _bars(canvas, view, pages)


def _lines(canvas: Canvas, view: Listing, pages: range) -> None:
    left, right = LEFT + 1, LEFT + 1 + LINE_WIDTH
    keys = max((text_width(str(line.tile)) for line in view.lines if line.tile), default=0)
    label_left = left + (keys + _GAP + 1 if keys else 0)
    for page, line in enumerate(view.lines[: len(pages)], pages.start):
        if line.tile:
            canvas.write(str(line.tile), page, left, left + keys, "right")
        if keys:
            canvas.put("the rule", checks(1, PAGE), left + keys + 2, page * PAGE)
        value = canvas.write(line.value, page, label_left, right, "right")
        canvas.write(line.label, page, label_left, value.start - _GAP if value else right)
        if line.selected:
            canvas.highlight(page)
    for line in view.lines[len(pages) :]:
        canvas.report(f"no room for {line.label!r}")


def _bars(canvas: Canvas, view: FaceCounts, pages: range) -> None:
    """A bar for each face. Fair dice would bring every bar to the dotted line."""
    left = LEFT + TINY + 2
    right = RIGHT - max(text_width(str(count)) for count in view.counts) - _GAP
    fair = sum(view.counts) / len(view.counts)
    scale = (right - left - 1) / max(*view.counts, fair * 1.2, 1)
    for face, (page, count) in enumerate(zip(pages, view.counts, strict=False), 1):
        canvas.put("a face", die(face, TINY), LEFT, page * PAGE + 1)
        canvas.put("a bar", block(max(round(count * scale), 1), 5), left, page * PAGE + 2)
        canvas.write(str(count), page, right, RIGHT, "right")
    if fair:
        line = checks(1, len(pages) * PAGE, phase=1)
        canvas.bits ^= line.at(left + round(fair * scale), pages.start * PAGE)
