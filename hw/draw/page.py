"""A page of shapes and text, with the few conveniences that the drawings share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from typing import Literal

from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth

from hw.draw.path import Path, Point, ellipse, path, polyline

INK, GREY, PALE, WHITE = "#2b2622", "#77706a", "#cfc9c2", "#ffffff"
RED, BLUE, WOOD = "#c0392b", "#1f63b5", "#ecd2a2"
# PDF's standard fonts: their widths come with reportlab, so no system font shapes a page.
SANS, BOLD, SERIF = "Helvetica", "Helvetica-Bold", "Times-Bold"
JAPANESE = "HeiseiKakuGo-W5"  # as with those, the PDF's reader supplies the shapes
LEADING = 1.32

registerFont(UnicodeCIDFont(JAPANESE))
_LIKENESSES = str.maketrans("\u202f\u2009\u2011\n", "\xa0\xa0- ")  # which the fonts lack
_WIDE = "\u3000-\u9fff\uff00-\uffef"
# A line may break after a space, or beside a Japanese letter, but not inside its punctuation.
_UNBROKEN = re.compile(
    f"[「『（]*(?:[{_WIDE}]|[^ {_WIDE}]+)[、。）」』！？：・ーっゃゅょッャュョ]* *"
)

Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Shape:
    path: Path
    fill: str | None = None
    stroke: str | None = INK
    width: float = 0.3
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    x: float
    y: float  # the baseline
    words: str
    size: float = 3.5
    anchor: Anchor = "start"
    font: str = SANS
    colour: str = INK

    @property
    def runs(self) -> list[tuple[str, str]]:
        """Each stretch of it, after the font that has its letters."""
        stretches = groupby(self.words.translate(_LIKENESSES), lambda c: _has(c, "cp1252"))
        return [(self.font if western else JAPANESE, "".join(run)) for western, run in stretches]

    @property
    def width(self) -> float:
        return sum(float(stringWidth(run, font, self.size)) for font, run in self.runs)


@cache
def _has(letter: str, encoding: str) -> bool:
    return bool(letter.encode(encoding, "ignore"))


def printable(words: str) -> bool:
    """Whether the fonts have every letter: Western European ones, and Japanese."""
    letters = words.translate(_LIKENESSES)
    return all(any(_has(c, code) for code in ("cp1252", "shift_jis", "cp932")) for c in letters)


def wrapped(words: str, width: float, size: float, font: str = SANS) -> list[str]:
    lines = [""]
    for piece in _UNBROKEN.findall(words.replace("\n", " ")):
        if lines[-1] and Text(0, 0, (lines[-1] + piece).rstrip(" "), size, font=font).width > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip(" ") for line in lines]


@dataclass
class Page:
    width: float
    height: float
    items: list[Shape | Text] = field(default_factory=list)

    def add(self, *items: Shape | Text) -> None:
        self.items += items

    def text(
        self, x: float, y: float, words: str, size: float = 3.5, anchor: Anchor = "start",
        font: str = SANS, colour: str = INK,
    ) -> None:  # fmt: skip
        self.add(Text(x, y, words, size, anchor, font, colour))

    def line(
        self, *points: Point, colour: str = INK, width: float = 0.3, dashed: bool = False
    ) -> None:
        self.add(Shape(polyline(points), None, colour, width, dashed))

    def place(self, items: Iterable[Shape | Text], x: float, y: float, scale: float = 1) -> None:
        for item in items:
            if isinstance(item, Shape):
                moved = item.path.placed(x, y, scale)
                self.add(replace(item, path=moved, width=item.width * scale))
            else:
                left, base = x + item.x * scale, y + item.y * scale
                self.add(replace(item, x=left, y=base, size=item.size * scale))

    def with_margin(self, margin: float) -> "Page":
        page = Page(self.width + 2 * margin, self.height + 2 * margin)
        page.place(self.items, margin, margin)
        return page

    def paragraph(self, x: float, y: float, width: float, words: str, size: float = 3.5) -> float:
        """Sets the words from this baseline down, and returns the next free baseline."""
        for line in wrapped(words, width, size):
            self.add(Text(x, y, line, size))
            y += size * LEADING
        return y

    def fitted(self, text: Text, width: float, height: float = 0) -> None:
        """Shrunk to this width. Given a height, it may also wrap, about the same middle."""
        size, lines = text.size, [text.words]
        for tenths in range(round(text.size * 10), 0, -1):
            size = tenths / 10
            lines = wrapped(text.words, width, size, text.font) if height else lines
            widest = max(replace(text, words=line, size=size).width for line in lines)
            if widest <= width and (len(lines) == 1 or len(lines) * size * 1.2 <= height):
                break
        first = text.y - (text.size - size) * 0.35 - (len(lines) - 1) * size * 0.6
        for row, line in enumerate(lines):
            self.add(replace(text, y=first + row * size * 1.2, words=line, size=size))

    def callout(self, target: Point, x: float, y: float, words: str, size: float = 3.2) -> None:
        """A label, on the far side of (x, y) from the thing that it names."""
        side = 1 if x >= target[0] else -1
        self.line(target, (x, y), colour=GREY, width=0.2)
        self.add(Shape(ellipse(*target, 0.45), INK, None))
        self.add(Text(x + side, y + size * 0.35, words, size, "start" if side > 0 else "end"))

    def dimension(self, start: Point, end: Point, words: str, size: float = 3.2) -> None:
        """A level or upright measure, drawn from left to right or from top to bottom."""
        level = start[1] == end[1]
        self.line(start, end, colour=BLUE, width=0.2)
        for point, turn in ((start, 0), (end, 180)):
            head = path("M0 0 2 .55 2 -.55Z M0 -1.6 0 1.6")
            self.add(Shape(head.placed(*point, 1, turn + (0 if level else 90)), BLUE, BLUE, 0.15))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if level:
            self.add(Text(x, y - 1.3, words, size, "middle", colour=BLUE))
        else:
            self.add(Text(x + 2, y + size * 0.35, words, size, colour=BLUE))
