"""Numerals and a few capitals as pen strokes, so that nothing needs a font.

Each glyph is its width and its strokes, on a body 10 high with y downward.
"""

from hw.draw.path import Path, joined, path
from shutbox.rules import Numerals
from shutbox.text import words

_GLYPHS = {
    "0": (6, "M3 0 C.8 0 0 2.4 0 5 0 7.6 .8 10 3 10 5.2 10 6 7.6 6 5 6 2.4 5.2 0 3 0Z"),
    "1": (3.4, "M0 2.2 Q1.8 1.5 2.8 0 L2.8 10"),
    "2": (6, "M.2 2.4 C.6 -.8 5.8 -.8 5.8 2.7 5.8 5.2 2 7.2 0 10 L6 10"),
    "3": (6, "M.3 1.6 C1.4 -.7 5.6 -.5 5.6 2.4 Q5.6 4.6 2.6 4.7 Q6 4.7 6 7.3 C6 10.7 1 10.7 0 8.2"),
    "4": (6.6, "M5 10 5 0 0 7.2 6.6 7.2"),
    "5": (6, "M5.4 0 1 0 .5 4.6 C2.5 3 6 3.6 6 6.8 6 10.7 1.2 10.8 0 8.4"),
    "6": (6, "M5.2 .6 C2 -1.2 0 1.8 0 6 Q0 10 3.1 10 C7 10 7 3.9 3.1 3.9 Q.6 3.9 0 6.4"),
    "7": (6, "M0 0 6 0 Q2.8 4.4 2.2 10"),
    "8": (6, "M3 4.6 C-.4 4.4 -.4 0 3 0 6.4 0 6.4 4.4 3 4.6 -1 4.8 -1 10 3 10 7 10 7 4.8 3 4.6Z"),
    "9": (6, "M.8 9.4 C4 11.2 6 8.2 6 4 Q6 0 2.9 0 C-1 0 -1 6.1 2.9 6.1 Q5.4 6.1 6 3.6"),
    ".": (0.6, "M0 9.4 .6 9.4 .6 10 0 10Z"),
    " ": (2.5, ""),
    "B": (6, "M0 4.7 3 4.7 C7 4.7 7 10 3 10 L0 10 0 0 2.8 0 C6.3 0 6.3 4.7 2.8 4.7"),
    "E": (5.4, "M5.4 0 0 0 0 10 5.4 10 M0 4.8 4.4 4.8"),
    "H": (6.4, "M0 0 0 10 M6.4 0 6.4 10 M0 4.8 6.4 4.8"),
    "I": (0, "M0 0 0 10"),
    "L": (5, "M0 0 0 10 5 10"),
    "O": (8, "M4 0 C1.3 0 0 2.4 0 5 0 7.6 1.3 10 4 10 6.7 10 8 7.6 8 5 8 2.4 6.7 0 4 0Z"),
    "R": (6, "M0 10 0 0 2.8 0 C6.7 0 6.7 5.3 2.8 5.3 L0 5.3 M2.8 5.3 6 10"),
    "S": (6, "M5.7 1.4 C4.4 -.6 .3 -.5 .3 2.4 .3 5.6 6 4.2 6 7.4 6 10.7 1.2 10.7 0 8.3"),
    "T": (6.6, "M0 0 6.6 0 M3.3 0 3.3 10"),
    "U": (6.4, "M0 0 0 6.6 C0 11.1 6.4 11.1 6.4 6.6 L6.4 0"),
    "V": (5.4, "M0 0 2.7 10 5.4 0"),
    "X": (5.6, "M0 0 5.6 10 M5.6 0 0 10"),
    "一": (10, "M0 5.2 Q5 4.9 10 4.8"),
    "二": (10, "M1.8 2.2 8.2 2 M0 8.2 10 8"),
    "三": (10, "M1.2 1 8.8 .8 M2.2 5 7.8 4.8 M0 9.3 10 9.1"),
    "四": (10, "M.5 9.5 .5 1 9.5 1 9.5 9.5 M.5 8.7 9.5 8.7 M3.8 1 Q3.9 4.8 2.2 6.3 "
               "M6.1 1 6.1 5.1 Q6.1 5.9 6.9 5.9 L8 5.9"),
    "五": (10, "M1.2 .7 8.8 .7 M4.6 .7 3.1 9.4 M1.5 4.6 7.5 4.6 7.1 9.4 M0 9.4 10 9.4"),
    "六": (10, "M4.9 0 5.1 2.9 M0 3.1 10 2.9 M3.5 5.4 Q2.6 8 .7 9.8 M6.4 5.4 Q8.2 7.4 9.3 9.7"),
    "七": (10, "M0 4.9 9.8 3 M3.9 0 3.9 8.3 Q3.9 9.6 5.2 9.6 L8.2 9.6 Q9.4 9.6 9.5 7.6"),
    "八": (10, "M3.4 1.8 Q3.2 7 0 9.7 M5.2 .6 6.4 .6 Q6.8 7 10 9.7"),
    "九": (10, "M4 0 C4.1 5 3.4 8 .2 9.9 M.6 2.9 6.9 2.9 6.8 8.7 Q6.8 9.7 7.8 9.7 L8.9 9.7 "
               "Q9.9 9.7 10 7.6"),
    "十": (10, "M0 4.2 10 4 M5 0 5 10"),
}  # fmt: skip
_GAP = 2.5


def _set(text: str) -> tuple[Path, float]:
    """The strokes, centred on the origin, and their width."""
    letters, x = [], 0.0
    for character in text:
        width, strokes = _GLYPHS[character]
        letters.append(path(strokes).placed(x, 0))
        x += width + _GAP
    return joined(letters).placed(-(x - _GAP) / 2, -5), x - _GAP


def lettering(text: str, height: float) -> Path:
    """Centred on the origin."""
    return _set(text)[0].placed(0, 0, height / 10)


def numeral(value: int, numerals: Numerals, height: float, widest: float) -> Path:
    """Centred on the origin, and narrowed if it must be. Kanji stack, as in upright writing."""
    text = words.numeral(value, numerals)
    if numerals == "kanji":
        size = min(height, widest) * (1 if len(text) == 1 else 0.68)
        rows = enumerate(text)
        top = -(len(text) - 1) / 2
        return joined(lettering(c, size).placed(0, (top + row) * size * 1.15) for row, c in rows)
    strokes, width = _set(text)
    if numerals == "roman":  # ruled above and below, as on a clock
        width += 3
        strokes += path(f"M{-width / 2} -5 {width / 2} -5 M{-width / 2} 5 {width / 2} 5")
    return strokes.stretched(min(height / 10, widest / width), height / 10)
