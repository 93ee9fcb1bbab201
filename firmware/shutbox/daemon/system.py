"""The machine that the daemon runs on: systemd, the power supply, and powering off."""

import os
from collections.abc import Callable
from contextlib import suppress

from shutbox.box.notices import Notice
from shutbox.drivers.power import UNDER_VOLTAGE
from shutbox.faults import Fault
from shutbox.late_log import Log

_CHECK_POWER_EVERY = 2.0  # the kernel holds the alarm up no longer than this
_LOOK_FOR_A_SENSOR_EVERY = 60.0
_SHOWN_FOR = 60.0  # a dip is over before anyone can read about it

log = Log(__name__)


class PowerMonitor:
    def __init__(self, under_voltage: Callable[[], bool | None], now: float) -> None:
        self._under_voltage = under_voltage
        self._shown_until = self._due = now

    def faults(self, now: float) -> tuple[Fault, ...]:
        if now >= self._due:
            low = self._under_voltage()
            self._due = now + (_LOOK_FOR_A_SENSOR_EVERY if low is None else _CHECK_POWER_EVERY)
            self._shown_until = now + _SHOWN_FOR if low else self._shown_until
        return (UNDER_VOLTAGE,) if now < self._shown_until else ()


def under_systemd() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if address:
        import socket  # the first picture needs none

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), f"\0{address[1:]}" if address[0] == "@" else address)


def watchdog_interval() -> float | None:
    """How often to feed it: three times in each of its periods."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 3e6 if microseconds.isdecimal() and int(microseconds) else None


def shut_down() -> Notice | None:
    """Gives a notice for the screen if it failed."""
    import subprocess

    try:
        subprocess.run(["systemctl", "poweroff"], capture_output=True, timeout=12, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("could not shut down: %s", getattr(error, "stderr", None) or error)
        return Notice("cannot-shut-down")
    return None
