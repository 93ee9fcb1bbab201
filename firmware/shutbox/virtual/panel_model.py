"""An OLED module in software: rebuilds the picture from the bytes that its controller is sent.

It has the addressing modes, mirroring, start line, offset, multiplex ratio, inversion, charge
pump and contrast. Timing, scrolling and the COM pins' layout are accepted, and change nothing.
"""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from PIL import Image

from shutbox.settings import schema
from shutbox.virtual.i2c import no_answer

if TYPE_CHECKING:  # the kernel rig uses the model with nothing but Pillow
    from shutbox.drivers.oled_link import Link

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
_HORIZONTAL, _VERTICAL, _PAGED = 0, 1, 2
_MORE_CONTROL_BYTES, _IS_DATA = 0x80, 0x40  # the bits of an I2C control byte
_COMMANDS, _DATA = b"\x00", b"\x40"  # the two control bytes that luma sends

_MODE, _COLUMN_RANGE, _PAGE_RANGE = 0x20, 0x21, 0x22
_CONTRAST, _CHARGE_PUMP, _MULTIPLEX, _DC_DC, _OFFSET = 0x81, 0x8D, 0xA8, 0xAD, 0xD3
# How many bytes follow a command. A chip takes what follows one that it lacks as more commands.
_COMMON = dict.fromkeys((_CONTRAST, _MULTIPLEX, _OFFSET, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON = {**_COMMON, _MODE: 1, _COLUMN_RANGE: 2, _PAGE_RANGE: 2, 0xA3: 2}
_SSD1306 = {**_SOLOMON, _CHARGE_PUMP: 1, 0x23: 1, 0xD6: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5}
_ARGUMENTS = {
    "ssd1306": _SSD1306,
    "ssd1315": {**_SSD1306, 0xAD: 1},
    "ssd1309": {**_SOLOMON, 0xDC: 1, 0xFD: 1, 0x26: 7, 0x27: 7, 0x29: 7, 0x2A: 7},
    "sh1106": {**_COMMON, _DC_DC: 1},
}


class PanelModel:
    """It starts as after power-on: dark, not set up, and with noise in its memory."""

    def __init__(self, controller: str = "ssd1306") -> None:
        if controller not in schema.PANEL_DRIVERS:
            raise ValueError(f"no such controller: {controller}")
        self.controller = controller
        self.powered = True
        self.bytes_received = 0  # commands, data and control bytes; not I2C's address byte
        self._arguments = _ARGUMENTS[controller]
        self._columns = 132 if controller == "sh1106" else _WIDTH
        self._noise = random.Random(controller)
        self.reset()

    @property
    def lit(self) -> bool:
        return self.powered and self._on and self._pumping

    def power_off(self) -> None:
        self.powered = False
        self.reset()

    def power_on(self) -> None:
        self.powered = True

    def reset(self) -> None:
        """Every register as the datasheets give it after reset."""
        self.contrast = 0x80 if self.controller == "sh1106" else 0x7F
        self._memory = bytearray(self._noise.randbytes(self._columns * _PAGES))
        self._unfinished = b""
        self._on = self._inverted = self._all_on = False
        # The SH1106's converter starts enabled, and an SSD1309's supply is outside the chip.
        self._pumping = _CHARGE_PUMP not in self._arguments
        self._remapped = self._scans_down = False
        self._start_line = self._offset = 0
        self._last_row = _HEIGHT - 1
        self._mode = _PAGED
        self._column = self._page = self._left = self._top = 0
        self._right, self._bottom = self._columns - 1, _PAGES - 1

    def feed_i2c(self, payload: bytes) -> None:
        """One I2C write, from its first control byte on."""
        while payload and self.powered:
            control = payload[0]
            end = 2 if control & _MORE_CONTROL_BYTES else len(payload)
            self.bytes_received += 1
            self.feed(payload[1:end], is_data=bool(control & _IS_DATA))
            payload = payload[end:]

    def feed(self, payload: bytes, *, is_data: bool) -> None:
        """Bytes as SPI brings them, with the level of the DC pin."""
        if not self.powered:
            return
        self.bytes_received += len(payload)
        if is_data:
            self._store(payload)
            return
        payload, at = self._unfinished + payload, 0
        while at < len(payload):
            end = at + 1 + self._arguments.get(payload[at], 0)
            if end > len(payload):
                break
            if end == at + 1:
                self._obey(payload[at])
            else:
                self._set(payload[at], payload[at + 1], payload[end - 1])
            at = end
        self._unfinished = payload[at:]

    def picture(self) -> Image.Image:
        """What an eye sees, with the module the way up that luma's set-up takes it to be."""
        if not self.lit or self._all_on:
            return Image.new("1", (_WIDTH, _HEIGHT), 255 if self.lit else 0)
        memory, margin = bytes(self._memory), (self._columns - _WIDTH) // 2
        by_column = bytearray(_WIDTH * _PAGES)
        for page in range(_PAGES):
            start = page * self._columns + margin
            by_column[_PAGES - 1 - page :: _PAGES] = memory[start : start + _WIDTH]
        bits = "1;I" if self._inverted else "1"
        image = Image.frombytes("1", (_HEIGHT, _WIDTH), bytes(by_column), "raw", bits)
        image = image.transpose(Image.Transpose.ROTATE_90)
        if not self._remapped:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return self._scanned(image)

    def _scanned(self, image: Image.Image) -> Image.Image:
        shift, rows = (self._start_line + self._offset) % _HEIGHT, self._last_row + 1
        if self._scans_down and not shift and rows == _HEIGHT:
            return image
        driven = Image.new("1", (_WIDTH, rows))
        driven.paste(image, (0, -shift))
        driven.paste(image, (0, _HEIGHT - shift))
        if not self._scans_down:
            driven = driven.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        glass = Image.new("1", image.size)
        glass.paste(driven, (0, _HEIGHT - rows))
        return glass

    def _obey(self, command: int) -> None:
        """A command of one byte."""
        odd = bool(command & 1)
        # The datasheets promise the first three for page mode only; real chips always obey them.
        if command <= 0x0F:
            self._column = self._column & 0xF0 | command
        elif command <= 0x1F:
            high = command & (0x0F if self._columns > _WIDTH else 0x07)
            self._column = high << 4 | self._column & 0x0F
        elif 0xB0 <= command <= 0xB7:
            self._page = command & 0x07
        elif 0x40 <= command <= 0x7F:
            self._start_line = command & 0x3F
        elif command in (0xA0, 0xA1):
            self._remap(odd)
        elif command in (0xA4, 0xA5):
            self._all_on = odd
        elif command in (0xA6, 0xA7):
            self._inverted = odd
        elif command in (0xAE, 0xAF):
            self._on = odd
        elif 0xC0 <= command <= 0xCF:
            self._scans_down = bool(command & 0x08)

    def _set(self, command: int, first: int, last: int) -> None:
        """A command with arguments."""
        if command == _COLUMN_RANGE:
            self._column = self._left = first & 0x7F
            self._right = last & 0x7F
        elif command == _PAGE_RANGE:
            self._page = self._top = first & 0x07
            self._bottom = last & 0x07
        elif command == _MODE and first & 0x03 <= _PAGED:
            self._mode = first & 0x03
        elif command == _CONTRAST:
            self.contrast = first
        elif command == _CHARGE_PUMP:
            self._pumping = bool(first & 0x04)
        elif command == _DC_DC and self.controller == "sh1106":
            self._pumping = bool(first & 0x01)
        elif command == _MULTIPLEX:
            self._last_row = first & 0x3F
        elif command == _OFFSET:
            self._offset = first & 0x3F

    def _remap(self, remapped: bool) -> None:
        if remapped != self._remapped and self.controller != "sh1106":
            # Solomon's chips mirror only what is written afterwards, so undo it for the rest.
            for start in range(0, len(self._memory), _WIDTH):
                self._memory[start : start + _WIDTH] = self._memory[start : start + _WIDTH][::-1]
        self._remapped = remapped

    def _store(self, data: bytes) -> None:
        # An SH1106's column stops at the end of its memory, and the rest is lost.
        while data and self._column < self._columns:
            in_range = self._mode != _PAGED and self._column <= self._right
            end = self._right + 1 if in_range else self._columns
            count = 1 if self._mode == _VERTICAL else min(len(data), end - self._column)
            start = self._page * self._columns + self._column
            self._memory[start : start + count] = data[:count]
            data = data[count:]
            if self._mode == _VERTICAL and not self._next_page():
                continue
            self._column += count
            if self._column == end and self.controller != "sh1106":
                self._column = self._left
                if self._mode == _HORIZONTAL:
                    self._next_page()

    def _next_page(self) -> bool:
        """True if it went round to the top."""
        wrapped = self._page == self._bottom
        self._page = self._top if wrapped else (self._page + 1) % _PAGES
        return wrapped


class _ModelLink:
    def __init__(self, model: PanelModel, on_spi: bool) -> None:
        self._model = model
        self._on_spi = on_spi

    def command(self, *commands: int) -> None:
        self._send(_COMMANDS, bytes(commands))

    def data(self, data: bytes) -> None:
        self._send(_DATA, bytes(data))

    def cleanup(self) -> None:
        pass

    def _send(self, control: bytes, payload: bytes) -> None:
        if self._on_spi:  # SPI has no acknowledgement, so nothing fails
            self._model.feed(payload, is_data=control == _DATA)
        elif self._model.powered:
            self._model.feed_i2c(control + payload)
        else:
            raise no_answer()


def model_link(model: PanelModel, settings: schema.Panel) -> Link:
    """Hands the model the bytes that luma's interface for this bus puts on the wire."""
    return _ModelLink(model, settings.bus == "spi")
