"""What each OLED controller must be told: luma's set-up for it, and how to aim at a window."""

from functools import cache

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


@frozen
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


@cache  # luma's exit hook keeps every device alive, so each kind is constructed only once
def chip_for(driver: str) -> Chip:
    paged = driver == "sh1106"
    aiming = 3 if paged else 6
    return Chip(_recorded_set_up(driver), paged, Planner(_TWO_WRITES + aiming, not paged))


class _Recorder:
    def __init__(self) -> None:
        self.commands: list[int] = []

    def command(self, *commands: int) -> None:
        self.commands += commands

    def cleanup(self) -> None:
        pass


def _recorded_set_up(driver: str) -> tuple[int, ...]:
    """luma keeps a set-up only in its constructor, among steps that would make a panel flicker."""
    from luma.oled import device

    def skip(*_: object) -> None:
        pass

    # display() also calls getdata(), which Pillow 14 lacks.
    steps = dict.fromkeys(("display", "contrast", "show", "hide"), skip)
    recorder = _Recorder()
    type(driver, (getattr(device, driver),), steps)(recorder)
    commands = recorder.commands
    return tuple(commands[1:] if commands[0] == DISPLAY_OFF else commands)
