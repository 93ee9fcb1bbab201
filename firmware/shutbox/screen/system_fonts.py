"""Glyphs from two installed bitmap fonts, each opened when a character first needs it.

Misaki has Japanese at 8 pixels. GNU Unifont has nearly every script at 16, which is squeezed to
fit a small line.
"""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from PIL import Image

from shutbox.screen.art_sheets import Art, emboldened, flipped, lit_rows, padded, with_height
from shutbox.screen.fonts import BASELINES, Face

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

# Where Debian puts them. On another system, Pillow looks for the name in its folders of fonts.
MISAKI = "/usr/share/fonts/truetype/misaki/misaki_gothic_2nd.ttf"
UNIFONT = "/usr/share/fonts/opentype/unifont/unifont_jp.otf"
UNIFONT_UPPER = "/usr/share/fonts/opentype/unifont/unifont_upper.otf"

_IN_NO_FONT = "\U0010fffd"
_UNIFONT_BASELINE, _UNIFONT_CAPITALS = 14, 10
_CAPITALS: dict[Face, int] = {"text": 6, "headline": 11, "large": 12}
_PIXELS = bytes.maketrans(b"\x00\xff", b".#")


def borrowed(character: str, face: Face) -> Art | None:
    wide = unicodedata.east_asian_width(character[0]) in "WF"
    if face == "text" and wide and (small := _drawn(character, MISAKI, 8)):
        return _trimmed(padded(small[:7], 1), character)
    art = _drawn(character, UNIFONT if ord(character[0]) <= 0xFFFF else UNIFONT_UPPER, 16)
    if art is None:
        return None
    art = _trimmed(art, character)
    if unicodedata.bidirectional(character[0]) == "AL":
        return _arabic(art, face)
    return _square(art, face) if wide else _letter(art, face)


def _square(art: Art, face: Face) -> Art:
    """Kanji, Hangul and emoji fill the line, and have no baseline."""
    rows = lit_rows(art)
    ink = art[rows.start : rows.stop]
    if face == "text":
        ink = with_height(_narrowed(ink, 9), min(len(ink), 8))
        return padded(ink, min(rows.start // 2, 8 - len(ink)), 8)[:8]
    ink = with_height(ink, min(len(ink), 14))
    return padded(ink, min(max(rows.start, 1), 15 - len(ink)), 16)[:16]


def _letter(art: Art, face: Face) -> Art:
    """Scaled to match our own letters, and standing on their baseline."""
    top = min(lit_rows(art).start, _UNIFONT_BASELINE - 1)
    body, tail = art[top:_UNIFONT_BASELINE], art[_UNIFONT_BASELINE:]
    baseline = BASELINES[face]
    height = min(round(len(body) * _CAPITALS[face] / _UNIFONT_CAPITALS), baseline)
    art = (*padded(with_height(body, height), baseline - height), *tail)
    if face == "text":
        return _narrowed((*art[:baseline], *with_height(tail, 1)), 4)
    return emboldened(padded(art, 0, 16 - len(art)))


def _arabic(art: Art, face: Face) -> Art:
    """Its letters join, so the rows in which they do are the same in all, and are not scaled."""
    if face != "text":
        return emboldened(art)
    return (*with_height(art[:8], 2), *art[8:12], *with_height(art[12:], 2))


def _narrowed(art: Art, least: int) -> Art:
    """Without the columns that only repeat their neighbours."""
    columns = flipped(art)
    different = 1 + sum(map(str.__ne__, columns, columns[1:]))
    return flipped(with_height(columns, min(len(columns), max(different, least))))


def _trimmed(art: Art, character: str) -> Art:
    """Narrow signs, such as 。, keep a little of their space."""
    lit = lit_rows(flipped(art))
    space = "." * (len(art) // 8) if unicodedata.category(character[0])[0] == "P" else ""
    return tuple(space + row[lit.start : lit.stop] + space for row in art)


def _drawn(text: str, path: str, size: int) -> Art | None:
    art = _rendered(text, path, size)
    return art if "#" in "".join(art) and art != _missing(path, size) else None


@cache
def _missing(path: str, size: int) -> Art:
    return _rendered(_IN_NO_FONT, path, size)


def _rendered(text: str, path: str, size: int) -> Art:
    if (font := _font(path, size)) is None:
        return ()
    from PIL import ImageDraw

    width = 2 * size
    image = Image.new("1", (width, size))
    ImageDraw.Draw(image).text((size // 2, 0), text, 255, font)
    pixels = image.convert("L").tobytes().translate(_PIXELS).decode()
    return tuple(pixels[at : at + width] for at in range(0, len(pixels), width))


@cache
def _font(path: str, size: int) -> "FreeTypeFont | None":
    try:
        from PIL import ImageFont

        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    except (OSError, ImportError):  # no such font, or a Pillow without FreeType
        return None
