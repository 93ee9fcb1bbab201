"""The picture being made, with a note of where each part went."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from shutbox.bitmap import HEIGHT, WIDTH
from shutbox.screen.draw.sprite import Sprite, block, headline, words
from shutbox.screen.fonts import Face
from shutbox.screen.glyphs import shorten, text_width

PAGE = 8  # the panel is written in bands this high, so lines and parts keep to them
LEFT, RIGHT = 1, WIDTH - 1  # a column stays free on each side, for the drift
SPAN = RIGHT - LEFT
LAST_PAGE = HEIGHT // PAGE - 1

Align = Literal["left", "centre", "right"]


class _Part(NamedTuple):
    name: str
    left: int
    top: int
    right: int
    bottom: int

    def meets(self, other: "_Part") -> bool:
        across = max(self.left, other.left) < min(self.right, other.right)
        return across and max(self.top, other.top) < min(self.bottom, other.bottom)


class Canvas:
    def __init__(self) -> None:
        self.bits = 0
        self._parts: list[tuple[str, int, int, int, int]] = []
        self._faults: list[str] = []
        self._foreign = 0  # the pixels of lines with accents or kanji, which fill their page

    def put(self, name: str, sprite: Sprite, x: int, y: int) -> None:
        right, bottom = x + sprite.width, y + sprite.height
        if x < LEFT or y < 0 or right > RIGHT or bottom > HEIGHT:
            self.report(f"no room for {name}")
            return
        self.bits |= sprite.at(x, y)
        self._parts.append((name, x, y, right, bottom))

    def centre(
        self, name: str, sprite: Sprite, y: int, left: int = LEFT, right: int = RIGHT
    ) -> None:
        self.put(name, sprite, (left + right - sprite.width) // 2, y)

    def write(
        self, text: str, page: int, left: int = LEFT, right: int = RIGHT, align: Align = "left"
    ) -> range:
        """One line of text between two columns. Returns the columns that it took."""
        sprite = self.fitted(text, right - left)
        slack = right - left - sprite.width
        x = left + {"left": 0, "centre": slack // 2, "right": slack}[align]
        if sprite.width:
            self.put(repr(text), sprite, x, page * PAGE)
            if any(sign.isalpha() and sign > "z" for sign in text):
                self._foreign |= sprite.at(x, page * PAGE)
        return range(x, x + sprite.width)

    def fitted(self, text: str, width: int, face: Face = "text") -> Sprite:
        sprite = words(text, face)
        return (
            sprite
            if sprite.width <= max(width, 0)
            else words(self._within(text, width, face), face)
        )

    def headline(self, text: str, y: int, left: int = LEFT, right: int = RIGHT) -> None:
        """In tall, narrow letters if bold ones don't fit. Its accents start at row `y`."""
        sprite = headline(text, right - left) or self.fitted(text, right - left, "tall")
        self.centre(repr(text), sprite, y, left, right)

    def _within(self, text: str, width: int, face: Face) -> str:
        self.report(f"{text!r} takes {text_width(text, face)} pixels, and has room for {width}")
        return shorten(text, width, face)

    def highlight(self, page: int, left: int = LEFT, right: int = RIGHT) -> None:
        """Turn part of a line dark on lit."""
        edge = block(right - left, 1).at(left, page * PAGE)
        # A stroke on the bar's edge would be lost in the dark, so there the bar grows by a row.
        if self._foreign & edge:
            self.bits |= edge >> WIDTH
        if page < LAST_PAGE and self._foreign & edge << (PAGE - 1) * WIDTH:
            self.bits |= edge << PAGE * WIDTH
        self.bits ^= block(right - left, PAGE).at(left, page * PAGE)

    def report(self, fault: str) -> None:
        self._faults.append(fault)

    def faults(self) -> Iterator[str]:
        yield from self._faults
        for one, other in combinations(map(_Part._make, self._parts), 2):
            if one.meets(other):
                yield f"{one.name} overlaps {other.name}"
