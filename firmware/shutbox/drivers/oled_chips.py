"""What each OLED controller must be told: its set-up, and how to aim at a window."""

from functools import lru_cache

from shutbox.drivers.oled_windows import Planner, Window
from shutbox.frozen import frozen

DISPLAY_OFF = 0xAE
DISPLAY_ON = 0xAF
CONTRAST = 0x81
NO_OPERATION = 0xE3
_COLUMN_RANGE = 0x21
_PAGE_RANGE = 0x22
_PAGE = 0xB0
_COLUMN_HIGH = 0x10
_SH1106_MARGIN = 2  # its 132 columns are centred on the glass's 128
# A window takes two writes. Each has an address and a control byte, and a start, a stop and a
# system call that together take about as long as one more.
_TWO_WRITES = 6
# As luma.oled sets them up, which a test checks. Loading it would take a Pi Zero 0.4 s.
_SSD_SET_UP = bytes.fromhex("d580 a83f d300 40 8d14 2000 a1 c8 da12 d9f1 db40 a4 a6")
_SH1106_SET_UP = bytes.fromhex("2010 b0 c8 00 10 40 a1 a6 a83f a4 d300 d5f0 d922 da12 db20 8d14")


# Its aim, or none if it goes on where the last one ended; its rows of the memory; and their bytes.
Write = tuple[tuple[int, ...], list[slice], bytes]


@frozen(eq=False)
class Chip:
    set_up: tuple[int, ...]  # changes nothing on a panel that has it already
    one_page_at_a_time: bool
    planner: Planner

    def aim(self, window: Window) -> tuple[int, ...]:
        """The commands after which data fills this window."""
        top, bottom, left, right = window
        if self.one_page_at_a_time:
            column = left + _SH1106_MARGIN
            return (_PAGE | top, column & 0x0F, _COLUMN_HIGH | column >> 4)
        return (_COLUMN_RANGE, left, right - 1, _PAGE_RANGE, top, bottom - 1)

    @lru_cache(maxsize=4)  # noqa: B019 (a chip is small, and there are few)
    def writes(self, shown: bytes, wanted: bytes, area: Window) -> list[Write]:
        """The short writes that bring an area up to date."""
        return [
            (() if index else self.aim(window), rows, b"".join([wanted[row] for row in rows]))
            for window in self.planner.changes(shown, wanted, area)
            for index, rows in enumerate(map(Window.rows, window.pieces()))
        ]


def chip_for(driver: str) -> Chip:
    paged = driver == "sh1106"
    set_up, aiming = (_SH1106_SET_UP, 3) if paged else (_SSD_SET_UP, 6)
    return Chip(tuple(set_up), paged, Planner(_TWO_WRITES + aiming, not paged))
