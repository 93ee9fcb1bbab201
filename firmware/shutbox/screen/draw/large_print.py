"""Large print: up to four strips of text, with the dice, a figure or a QR code."""

from shutbox.bitmap import HEIGHT
from shutbox.screen.draw import banners
from shutbox.screen.draw.canvas import LEFT, PAGE, RIGHT, SPAN, Canvas
from shutbox.screen.draw.dice import LARGE, MEDIUM, dice_width, draw_dice
from shutbox.screen.draw.sprite import FIGURE_SIZES, block, checks, letters
from shutbox.screen.views import LargePrint, Strip

_STRIP = 2 * PAGE
_GUTTER = 3


def draw_large_print(canvas: Canvas, view: LargePrint) -> None:
    left, right, beside_dice = LEFT, RIGHT, LEFT
    if view.modules:
        from shutbox.screen.draw.fullscreen import draw_qr_code

        left = draw_qr_code(canvas, view.modules)
    elif view.pattern:
        left, right = LEFT + 3, RIGHT - 3
    if view.dice and view.dice_lines:
        upright = view.dice_lines > 2
        draw_dice(canvas, view.dice, MEDIUM, 0, view.dice_lines * _STRIP, upright=upright)
        beside_dice += (MEDIUM if upright else dice_width(MEDIUM)) + 1
    elif view.dice:
        reach = 0 if view.figure else SPAN - dice_width(LARGE) - _GUTTER
        draw_dice(canvas, view.dice, LARGE, _STRIP, 3 * _STRIP - 2, reach)
    if view.figure:
        figure = letters(view.figure, *FIGURE_SIZES[0])
        canvas.centre("the figure", figure, _STRIP + 2, LEFT + dice_width(LARGE) + _GUTTER)
    top = (HEIGHT - len(view.strips) * _STRIP) // 2
    for at, strip in enumerate(view.strips):
        start = beside_dice if at < view.dice_lines else left
        if at == 0 and view.figure:
            _caption(canvas, strip)
        else:
            _strip(canvas, strip, top + at * _STRIP, start, right)
    if view.celebrating:
        lines = next(at for at, strip in enumerate(view.strips) if strip.ruled)
        banners.sparkle(canvas, canvas.bits, view.frame, range(2 * lines))


def _caption(canvas: Canvas, strip: Strip) -> None:
    """Above the figure, reaching over the dice if it is long."""
    sprite = canvas.fitted(strip.text, SPAN, strip.face)
    left = min(
        (LEFT + dice_width(LARGE) + _GUTTER + RIGHT - sprite.width) // 2, RIGHT - sprite.width
    )
    canvas.put(repr(strip.text), sprite, left, 0)


def _strip(canvas: Canvas, strip: Strip, top: int, left: int, right: int) -> None:
    start, end = left + 1, right - 1
    if strip.value:
        value = canvas.fitted(strip.value, end - start, strip.face)
        end -= value.width
        canvas.put(repr(strip.value), value, end, top)
    if strip.text:
        sprite = canvas.fitted(strip.text, end - start, strip.face)
        start += (end - start - sprite.width) // 2 if strip.centred else 0
        canvas.put(repr(strip.text), sprite, start, top)
    if strip.lit:
        canvas.bits ^= block(right - left, _STRIP).at(left, top)
    elif strip.ruled:
        canvas.bits |= checks(right - left, 1).at(left, top)
