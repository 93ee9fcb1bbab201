"""A picture as the panel's memory holds it, and the cheapest windows that bring it up to date.

The memory is 8 pages of 128 columns. A byte is 8 pixels of one column, lowest bit on top.
"""

import re
from typing import NamedTuple

from shutbox.bitmap import BYTES, MIRRORED, Bitmap, Picture

COLUMNS = 128
PAGES = 8
# A new flip waits for one write at most: 1.5 ms at 400 kHz, 6 ms at 100 kHz.
LONGEST_WRITE = 64

_Corners = tuple[int, int, int, int]  # a Window, but quicker to make


class Window(NamedTuple):
    """Pages `top` up to `bottom` and columns `left` up to `right`, the ends left out."""

    top: int
    bottom: int
    left: int = 0
    right: int = COLUMNS

    @property
    def size(self) -> int:
        return _size(self)

    def rows(self) -> list[slice]:
        """Where each of its pages lies in the memory."""
        starts = range(self.top * COLUMNS, self.bottom * COLUMNS, COLUMNS)
        return [slice(start + self.left, start + self.right) for start in starts]

    def pieces(self) -> list["Window"]:
        """Parts of one short write each, in the order in which the controller fills them."""
        top, bottom, left, right = self
        if right - left > LONGEST_WRITE:
            middle = (left + right) // 2
            halves = ((left, middle), (middle, right))
            return [Window(page, page + 1, *half) for page in range(top, bottom) for half in halves]
        step = LONGEST_WRITE // (right - left)
        return [
            Window(page, min(page + step, bottom), left, right) for page in range(top, bottom, step)
        ]


WHOLE = Window(0, PAGES)


def _in_each_square(*rows: int) -> int:
    """A pattern of 8 by 8 pixels, repeated over the whole picture."""
    return int.from_bytes(b"".join(bytes([row]) * (COLUMNS // 8) for row in rows) * PAGES, "little")


# Rows become columns in three swaps: of single pixels, of squares of 2, and of squares of 4.
# Each swap takes the masked pixels so far down and to the left, and those there come back.
_SWAPS = (
    (_in_each_square(*[0xAA, 0] * 4), 1 * (COLUMNS - 1)),
    (_in_each_square(*[0xCC, 0xCC, 0, 0] * 2), 2 * (COLUMNS - 1)),
    (_in_each_square(*[0xF0] * 4, *[0] * 4), 4 * (COLUMNS - 1)),
)


def packed(picture: Picture, upside_down: bool = False) -> bytes:
    """The bytes that luma's display() would send, without its loop over every pixel."""
    bits: int = Bitmap.of(picture)
    for mask, distance in _SWAPS:
        differ = (bits ^ bits >> distance) & mask
        bits ^= differ | differ << distance
    rows = bits.to_bytes(BYTES, "little")
    # Each square's 8 bytes now lie one under another. They are gathered, and then dealt to pages.
    across = COLUMNS // 8
    squares = memoryview(b"".join([rows[x::across] for x in range(across)])).cast("Q")
    memory = b"".join([squares[page::PAGES].tobytes() for page in range(PAGES)])
    return memory[::-1].translate(MIRRORED) if upside_down else memory


class Planner:
    """Chooses windows, given that opening one costs as much as `overhead` bytes of picture."""

    def __init__(self, overhead: int, spans_pages: bool) -> None:
        self._overhead = overhead
        self._spans_pages = spans_pages
        # Changed bytes, with the gaps that are cheaper to resend than to skip.
        self._run = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % overhead)

    def changes(self, shown: bytes | bytearray, wanted: bytes, area: Window) -> list[Window]:
        """Windows within `area` that cover every byte that differs."""
        windows: list[_Corners] = []
        top, bottom, left, right = area
        for page in range(top, bottom):
            row = slice(page * COLUMNS + left, page * COLUMNS + right)
            if (old := shown[row]) != (new := wanted[row]):
                difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(right - left)
                for run in self._run.finditer(difference):
                    self._add(windows, (page, page + 1, left + run.start(), left + run.end()))
        return list(map(Window._make, windows))

    def _add(self, windows: list[_Corners], new: _Corners) -> None:
        """Join it to the window where that saves most, again and again while any does."""
        while self._spans_pages:
            best, most = None, -1
            top, bottom, left, right = new
            cost = (bottom - top) * (right - left) + self._overhead
            for old in windows:
                if old[1] >= top:
                    both = min(old[0], top), bottom, min(old[2], left), max(old[3], right)
                    if (saving := _size(old) + cost - _size(both)) > most:
                        best, most = (old, both), saving
            if best is None:
                break
            windows.remove(best[0])
            new = best[1]
        windows.append(new)


def _size(window: _Corners) -> int:
    top, bottom, left, right = window
    return (bottom - top) * (right - left)
