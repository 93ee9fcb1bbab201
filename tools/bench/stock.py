"""The baseline, as the libraries' tutorials would have it: `HERTZ FIRST_PICTURE PIN ...`.

It has no game. It is handed each picture ready-made, before the flip that calls for it.
"""

import signal
import sys
import time

from gpiozero import Button, Device
from gpiozero.pins.mock import MockFactory
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306
from PIL import Image

from tools.bench import wiring

DEBOUNCE = 0.02


def main(hertz: str, first_picture: str, *pins: str) -> None:
    picture = Image.frombytes("1", (128, 64), bytes.fromhex(first_picture))
    wiring.connect(int(hertz), picture.frombytes)
    Device.pin_factory = MockFactory()
    device = ssd1306(i2c(port=1, address=0x3C))

    def redraw() -> None:
        with canvas(device) as draw:
            draw.bitmap((0, 0), picture, fill="white")

    def flipped() -> None:
        time.sleep(DEBOUNCE)  # mock pins ignore bounce_time
        redraw()

    buttons = [Button(int(pin), bounce_time=DEBOUNCE) for pin in pins]
    for button in buttons:
        button.when_pressed = button.when_released = flipped
    redraw()
    signal.pause()


if __name__ == "__main__":
    main(*sys.argv[1:])
