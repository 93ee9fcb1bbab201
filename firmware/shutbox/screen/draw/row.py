"""The row of tiles. An open tile stands tall and lit, and a shut one lies flat."""

from functools import lru_cache

from shutbox.rules import Numerals
from shutbox.screen.art_sheets import sheet
from shutbox.screen.draw.canvas import LAST_PAGE, PAGE, SPAN, Canvas
from shutbox.screen.draw.sprite import (
    Sprite,
    beside,
    block,
    checks,
    dotted,
    grown,
    letters,
    outline,
    picture,
    stacked,
)
from shutbox.screen.scenes.scene import Row, Tile
from shutbox.text.words import numeral

TILE_PAGES = range(LAST_PAGE - 2, LAST_PAGE)
CAT_PAGES = range(LAST_PAGE - 3, LAST_PAGE)

_WIDTHS = (13, 11, 9, 7)  # odd, so that numerals and arrows sit in the middle
_WIDEST = _WIDTHS[0]


def has_cats(row: Row) -> bool:
    return row.cats and all(str(tile.number) in sheet("cats") for tile in row.tiles)


def draw_row(canvas: Canvas, row: Row, pages: range) -> None:
    """The last pixel row stays dark, to part the tiles from a lit prompt."""
    widths = _widths(tuple(tile.number for tile in row.tiles), row.numerals)
    if pages == CAT_PAGES:
        sprites = [_cat(tile, row.numerals) for tile in row.tiles]
    else:
        large = all(width == _WIDEST for width in widths) and all(
            tile.number <= 9 for tile in row.tiles
        )
        sprites = [
            _tile(tile, row.numerals, width, large)
            for tile, width in zip(row.tiles, widths, strict=True)
        ]
    canvas.centre("the row", beside(sprites, 1), pages.start * PAGE)


def small_numeral(number: int, numerals: Numerals) -> Sprite:
    return _numeral(number, numerals, "tile_small")


def _numeral(number: int, numerals: Numerals, font: str) -> Sprite:
    text = numeral(number, numerals)
    return picture(font, text) if text in sheet(font) else letters(text, font)


@lru_cache(maxsize=32)
def _widths(numbers: tuple[int, ...], numerals: Numerals) -> tuple[int, ...]:
    """As wide as the row allows. A long numeral, such as VIII, widens its own tile."""
    least = [small_numeral(number, numerals).width + 2 for number in numbers]
    for usual in _WIDTHS:
        widths = [max(usual, width) for width in least]
        excess = sum(widths) + len(widths) - 1 - SPAN
        if excess <= 0:
            break
        if excess <= 2 and least[0] <= usual - 4:  # I can spare enough for all the others
            widths[0] -= 2
            break
    return tuple(widths)


def _framed(label: Sprite, width: int, height: int) -> Sprite:
    """In an outline, which gives way where it would touch the label."""
    inner = label.centred(width, height)
    frame = outline(width, height, 1).bits
    if label.width > width - 4:
        frame &= ~grown(block(label.width, label.height).centred(width, height).bits)
    return inner._replace(bits=inner.bits | frame)


def _owner(seat: int, width: int, floor: int) -> list[tuple[Sprite, int]]:
    """The seat's name over a shape of its own."""
    label, basket = picture("marks", f"seat-{seat}"), picture("marks", f"basket-{seat}")
    if width < basket.width:
        return [(label, floor - label.height)]
    return [(label, floor - basket.height - label.height - 1), (basket, floor - basket.height)]


@lru_cache(maxsize=256)
def _tile(tile: Tile, numerals: Numerals, width: int, large: bool) -> Sprite:
    label = small_numeral(tile.number, numerals)
    arrow = "arrow" if width >= 9 else "narrow-arrow"
    hint = [(picture("marks", "pointer"), 0)] if tile.hinted else []
    match tile.mark:
        case "open" | "to-open" if hint or tile.mark == "to-open":
            layers = [*hint, (block(width, 9, 1).inlaid(label), 6)]
        case "open" if large:
            label = _numeral(tile.number, numerals, "tile_large")
            layers = [(block(width, 14, 1).inlaid(label), 1)]
        case "open":
            layers = [(block(width, 13, 1).inlaid(label), 2)]
        case "flipped":
            layers = [*hint, (_framed(label, width, 11), 4)]
        case "opened":
            layers = [(dotted(outline(width, 14, 1)), 1)]
        case "lift":
            layers = [(picture("marks", arrow), 0), (label, 8)]
        case "lower":
            layers = [(label, 0), (picture("marks", arrow, upside_down=True), 8)]
        case "dead":
            layers = [(picture("marks", "dead"), 7), (checks(width, 1), 14)]
        case "shut" if tile.taken_by:
            layers = _owner(tile.taken_by, width, 15)
        case _:
            layers = [(block(width, 2), 13)]
    return stacked(width, 15, *layers)


@lru_cache(maxsize=128)
def _cat(tile: Tile, numerals: Numerals) -> Sprite:
    """A cat sits on its tile, and leaves a paw print when it is picked up."""
    label, cat = small_numeral(tile.number, numerals), picture("cats", str(tile.number))
    plate = block(_WIDEST, 9, 1).inlaid(label)
    hint = [(picture("marks", "pointer"), 0)] if tile.hinted else []
    match tile.mark:
        case "open" if hint:
            peeping = Sprite(cat.bits & block(_WIDEST, 9).bits, _WIDEST, 9)
            layers = [*hint, (peeping, 5), (plate, 14)]
        case "open":
            layers = [(cat, 0), (plate, 14)]
        case "flipped":
            paw = picture("marks", "paw")
            layers = [*hint, (paw, 4 + len(hint)), (_framed(label, _WIDEST, 11), 12)]
        case "lift" | "lower":
            arrow = picture("marks", "cat-arrow", upside_down=tile.mark == "lower")
            layers = [(arrow, 2), (label, 15)]
        case "dead":
            layers = [(picture("marks", "dead"), 15), (checks(_WIDEST, 1), 22)]
        case "shut" if tile.taken_by:
            layers = [*_owner(tile.taken_by, _WIDEST, 13), (label, 15)]
        case _:
            layers = [(block(_WIDEST, 2), 21)]
    return stacked(_WIDEST, 23, *layers)
