"""A whole screen: the top line, the body, the row and the prompt.

What the first picture does not need is imported when it is first drawn.
"""

from typing import TYPE_CHECKING

from shutbox.bitmap import WIDTH, Bitmap
from shutbox.screen import views
from shutbox.screen.draw import banners
from shutbox.screen.draw.canvas import LAST_PAGE, LEFT, PAGE, RIGHT, Canvas
from shutbox.screen.draw.row import CAT_PAGES, TILE_PAGES, draw_row, has_cats
from shutbox.screen.draw.sprite import block, checks
from shutbox.screen.draw.table import draw_table
from shutbox.screen.scenes.scene import Row
from shutbox.screen.views import View

if TYPE_CHECKING:
    from PIL.Image import Image

# Across and up. Every step is sideways, since a picture may have no spare row to move up into.
_DRIFT = ((0, 0), (1, 0), (0, 1), (-1, 0), (0, 0), (1, 1), (0, 1), (-1, 1))
_GAP = 4
FIGURE_PAGES = range(2, 5)


def draw(view: View, drift: int = 0) -> "Image":
    return bitmap(view, drift).image()


def bitmap(view: View, drift: int = 0) -> Bitmap:
    """Each step of the drift moves it a pixel, against burn-in."""
    bits = _compose(view).bits
    across, up = _DRIFT[drift % len(_DRIFT)]
    if up and not bits & block(WIDTH, 1).bits:
        bits >>= WIDTH
    bits = bits << 1 if across > 0 else bits >> -across
    if isinstance(view, views.PanelTest | views.LargePrint) and view.pattern:
        from shutbox.screen.draw.fullscreen import panel_pattern

        bits |= panel_pattern(view.pattern, drift)
    return Bitmap(bits)


def overflow(view: View) -> tuple[str, ...]:
    """Whatever had to be shortened or left out, or overlaps something else."""
    return tuple(_compose(view).faults())


def row_pages(view: View) -> range:
    """The panel's 8-pixel pages that hold the row. Cats give way to numerals when room is short."""
    row = _row(view)
    if row is None:
        return range(0)
    return CAT_PAGES if has_cats(row) and _pages_needed(view) < CAT_PAGES.start else TILE_PAGES


def urgent_pages(old: View, new: View) -> range:
    """Those that answer a flip, and so are sent first: the row, or else large print's figure."""
    if isinstance(new, views.LargePrint):
        return FIGURE_PAGES if new.dice else range(0)
    return row_pages(new) if _row(old) != _row(new) else range(0)


def _row(view: View) -> Row | None:
    return getattr(view, "row", None)


def _pages_needed(view: View) -> int:
    match view:
        case views.Table():
            return len(view.notes)
        case views.Notice():
            return banners.HEADLINE_PAGES + len(view.lines)
        case views.Listing():
            return len(view.lines)
        case views.Standings():
            return (len(view.places) + 1) // 2
    return 0


def _compose(view: View) -> Canvas:
    canvas = Canvas()
    if isinstance(view, views.LargePrint):
        from shutbox.screen.draw.large_print import draw_large_print

        draw_large_print(canvas, view)
    elif isinstance(view, views.Link | views.PanelTest):
        from shutbox.screen.draw.fullscreen import draw_whole

        draw_whole(canvas, view)
    else:
        row, pages = _row(view), row_pages(view)
        _top_line(canvas, view)
        _body(canvas, view, range(1, pages.start if pages else LAST_PAGE))
        if row:
            draw_row(canvas, row, pages)
        _prompt(canvas, view)
    return canvas


def _body(canvas: Canvas, view: View, pages: range) -> None:
    match view:
        case views.Table():
            draw_table(canvas, view, pages)
        case views.Title():
            banners.draw_title(canvas, view, pages)
        case views.Notice():
            banners.draw_notice(canvas, view, pages)
        case views.Celebration():
            banners.draw_celebration(canvas, view, pages)
        case views.Standings():
            from shutbox.screen.draw.standings import draw_standings

            draw_standings(canvas, view, pages)
        case views.Listing() | views.FaceCounts():
            from shutbox.screen.draw.lists import draw_list

            draw_list(canvas, view, pages)


def _top_line(canvas: Canvas, view: View) -> None:
    corner = canvas.write(view.corner, 0, align="right")
    right = corner.start - _GAP if corner else RIGHT
    if view.alert:
        alert = canvas.write(view.alert, 0, LEFT + 1, right - 1, "right")
        canvas.highlight(0, max(LEFT, alert.start - 2), alert.stop + 1)
        right = alert.start - _GAP
    heading = canvas.write(view.heading, 0, LEFT, right)
    if heading and _is_all_text(view):
        _dots(canvas, 0, heading.stop + _GAP - 1, right + 1 if corner else right)


def _prompt(canvas: Canvas, view: View) -> None:
    words = canvas.write(view.prompt, LAST_PAGE, LEFT + 1, RIGHT - 1, "centre")
    if view.pressed:
        canvas.highlight(LAST_PAGE)
    elif _is_all_text(view):
        _dots(canvas, LAST_PAGE, LEFT, words.start - _GAP + 1)
        _dots(canvas, LAST_PAGE, words.stop + _GAP - 1, RIGHT)


def _is_all_text(view: View) -> bool:
    """Such a screen has no room for rules between its parts, so dots set the ends apart."""
    return isinstance(view, views.Listing | views.FaceCounts)


def _dots(canvas: Canvas, page: int, left: int, right: int) -> None:
    if right - left > 2:
        canvas.put("the dots", checks(right - left, 1), left, page * PAGE + 4)
