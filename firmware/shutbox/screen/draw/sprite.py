"""Small pictures and words, each held in one integer, so that placing one is a shift and an or."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from shutbox.bitmap import WIDTH
from shutbox.screen.art_sheets import Art, sheet
from shutbox.screen.fonts import Face
from shutbox.screen.glyphs import pictures

# Fonts and the gaps between their letters, largest first.
FIGURE_SIZES = (("figure", 2), ("headline", 2), ("headline", 1))
_BINARY = str.maketrans("#.", "10")


class Sprite(NamedTuple):
    bits: int  # the pixel at (x, y) is bit y * WIDTH + x
    width: int
    height: int

    def at(self, x: int, y: int) -> int:
        return self.bits << (y * WIDTH + x)

    def centred(self, width: int, height: int) -> "Sprite":
        """In the middle of a larger blank."""
        x, y = (width - self.width) // 2, (height - self.height) // 2
        return Sprite(self.at(x, y), width, height)

    def inlaid(self, inlay: "Sprite") -> "Sprite":
        """With the inlay in its middle: dark where this is lit, and lit where it is dark."""
        return self._replace(bits=self.bits ^ inlay.centred(self.width, self.height).bits)


@lru_cache(maxsize=512)
def from_art(art: Art) -> Sprite:
    rows = (int(row[::-1].translate(_BINARY), 2) << y * WIDTH for y, row in enumerate(art))
    return Sprite(sum(rows), len(art[0]), len(art))


@cache
def picture(sheet_name: str, name: str, upside_down: bool = False) -> Sprite:
    art = sheet(sheet_name)[name]
    return from_art(art[::-1] if upside_down else art)


@lru_cache(maxsize=256)
def block(width: int, height: int, rounding: int = 0) -> Sprite:
    """A lit rectangle. Rounding cuts that many pixels from each end of its first and last rows."""
    bits = 0
    for y in range(height):
        from_edge = min(y, height - 1 - y)
        cut = rounding if from_edge == 0 else max(rounding - 1 - from_edge, from_edge < rounding)
        bits |= ((1 << width - 2 * cut) - 1) << (y * WIDTH + cut)
    return Sprite(bits, width, height)


def outline(width: int, height: int, rounding: int = 0) -> Sprite:
    return block(width, height, rounding).inlaid(block(width - 2, height - 2, max(rounding - 1, 0)))


@lru_cache(maxsize=128)
def checks(width: int, height: int, phase: int = 0) -> Sprite:
    """Every other pixel."""
    rows = ((("#." * width)[(y + phase) % 2 :])[:width] for y in range(height))
    return from_art(tuple(rows))


def dotted(sprite: Sprite) -> Sprite:
    return sprite._replace(bits=sprite.bits & checks(sprite.width, sprite.height).bits)


def beside(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """Left to right, with their tops level."""
    bits = x = height = 0
    for sprite in sprites:
        bits |= sprite.bits << x
        x += sprite.width + gap
        height = max(height, sprite.height)
    return Sprite(bits, max(x - gap, 0), height)


def stacked(width: int, height: int, *layers: tuple[Sprite, int]) -> Sprite:
    """Each layer centred across the width, with its top at the row given."""
    bits = 0
    for sprite, y in layers:
        bits |= sprite.at((width - sprite.width) // 2, y)
    return Sprite(bits, width, height)


def grown(bits: int) -> int:
    """With every neighbouring pixel lit too. Nothing may touch the left or right edge."""
    bits |= bits << 1 | bits >> 1
    return bits | bits << WIDTH | bits >> WIDTH


@lru_cache(maxsize=512)
def letters(text: str, font: str = "text", gap: int = 1) -> Sprite:
    """The font must have every letter. A sprite wider than the panel is good only to measure."""
    return beside((picture(font, letter) for letter in text), gap)


@lru_cache(maxsize=512)
def words(text: str, face: Face = "text", gap: int = 1) -> Sprite:
    """In any script, with the blank rows that the face keeps on top for accents."""
    bits, x = 0, -gap
    for art, touches in pictures(text, face):
        x += 0 if touches else gap
        bits |= from_art(art).bits << x
        x += len(art[0])
    return Sprite(bits, max(x, 0), 8 if face == "text" else 16)


@lru_cache(maxsize=128)
def largest(text: str, width: int, sizes: tuple[tuple[str, int], ...]) -> Sprite | None:
    """A figure, in the first font and spacing that can write it in this width."""
    for font, gap in sizes:
        if all(letter in sheet(font) for letter in text):
            sprite = letters(text, font, gap)
            if sprite.width <= width:
                return sprite
    return None


@lru_cache(maxsize=64)
def headline(text: str, width: int) -> Sprite | None:
    """Sixteen pixels high, in the widest spacing that fits."""
    sprites = (words(text, "headline", gap) for gap in (2, 1))
    return next((sprite for sprite in sprites if sprite.width <= width), None)
