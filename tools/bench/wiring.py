"""What stands in for the hardware inside a measured process, the same for both.

It imports little and works little: it moves a pin when a line on stdin says so, and copies each
bus write to stdout with its time. The panel model and the player are in the parent.
"""

import os
import struct
import sys
import threading
import time
from collections.abc import Callable

import smbus2

from shutbox.virtual.i2c import smbus_stand_in

WRITE_HEADER = struct.Struct("dH")  # when its last byte arrived, and how many bytes follow
WIRE_THREAD = "wires"


class _Tap:
    powered = True

    def feed_i2c(self, payload: bytes) -> None:
        os.write(1, WRITE_HEADER.pack(time.monotonic(), len(payload)) + payload)


def connect(hertz: int, on_picture: Callable[[bytes], None] = lambda picture: None) -> None:
    smbus2.SMBus = smbus_stand_in(_Tap(), hertz)  # type: ignore[misc, assignment]
    threading.Thread(target=_obey, args=(on_picture,), daemon=True).start()


def _obey(on_picture: Callable[[bytes], None]) -> None:
    """Like the thread that takes edges from the kernel, it blocks, then needs the interpreter."""
    with open("/proc/thread-self/comm", "w") as name:  # noqa: PTH123 (one import fewer)
        name.write(WIRE_THREAD)
    while line := sys.stdin.readline():
        from gpiozero import Device  # the program has loaded it by now, in its own way

        order, argument = line.split()
        if order == "picture":
            on_picture(bytes.fromhex(argument))
        elif order == "low":
            Device.pin_factory.pin(int(argument)).drive_low()
        else:
            Device.pin_factory.pin(int(argument)).drive_high()
    os._exit(0)
