"""What the operating system says of the board, its devices, its clock and its power."""

import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

from shutbox.cli.checks.finding import Finding, failure
from shutbox.drivers.gpiod_chip import header_chip
from shutbox.drivers.oled_link import device_file
from shutbox.drivers.power import UNDER_VOLTAGE, under_voltage
from shutbox.frozen import frozen
from shutbox.settings import Settings
from shutbox.text import faults

_CONFIG_TXT = ("/boot/firmware/config.txt", "/boot/config.txt")


@frozen
class Machine:
    root: Path = Path("/")

    def model(self) -> str | None:
        """The board's name, if it is a Raspberry Pi."""
        name = self.text("/proc/device-tree/model").strip("\0\n ")
        cpuinfo = self.text("/proc/cpuinfo")
        if "Raspberry Pi" in name:
            return name
        if named := re.search(r"^Model\s*: (Raspberry Pi.*)", cpuinfo, re.M):
            return named[1]
        revision = re.search(r"^Revision\s*: (\w+)", cpuinfo, re.M)
        if revision and re.search(r"^Hardware\s*: BCM", cpuinfo, re.M):
            return f"Raspberry Pi, revision {revision[1]}"
        return None

    def permissions(self, settings: Settings) -> Iterator[Finding]:
        present = self._devices(settings)
        for name, group in present.items():
            if os.access(self._path(name), os.R_OK | os.W_OK):
                yield Finding("ok", "permissions", f"this user may open {name}")
            else:
                fix = f"run `sudo adduser $USER {group}`, then log in again"
                yield Finding("FAIL", "permissions", f"this user may not open {name}", fix)
        if not present:
            yield Finding("skip", "permissions", "there is no GPIO or bus device to open")

    def service_permissions(self, settings: Settings) -> Iterator[Finding]:
        """Under sudo anything opens, but the installed game has only each device's group."""
        if not re.search(r"^shutbox:", self.text("/etc/passwd"), re.M):
            return
        groups = dict(re.findall(r"^([^:\n]+):[^:]*:(\d+):", self.text("/etc/group"), re.M))
        for name, group in self._devices(settings).items():
            status = self._path(name).stat()
            needed = 0o060 if groups.get(group) == str(status.st_gid) else 0o006
            if status.st_mode & needed == needed:
                yield Finding("ok", "permissions", f"the installed game may open {name}")
            else:
                detail = f"{name} is closed to the group {group}, and so to the installed game"
                yield Finding("FAIL", "permissions", detail, "run `sudo systemd/install.sh` again")

    def time_zone(self) -> Finding:
        link = self._path("/etc/localtime")
        if not link.is_symlink():
            return Finding("skip", "time zone", "/etc/localtime doesn't name one")
        zone = str(link.readlink()).rpartition("zoneinfo/")[2]
        fix = "run `sudo systemd/install.sh --time-zone CITY`"
        if zone.removeprefix("Etc/") == "UTC":
            return Finding("warn", "time zone", 'UTC, so "tonight" may end in mid-evening', fix)
        return Finding("ok", "time zone", f"{zone}; if that is wrong, {fix}")

    def clock(self) -> Iterator[Finding]:
        def microvolts(name: str) -> int:
            written = self.text(f"/sys/class/rtc/rtc0/{name}").strip()
            return int(written) if written.isdecimal() else 0

        config = self.config_txt()
        if not self._path("/sys/class/rtc/rtc0").exists():
            yield Finding("skip", "clock", "there is none, so the date needs a network")
        elif self._path("/sys/class/rtc/rtc1").exists():
            detail = "there are two, and only the first sets the date at boot"
            yield Finding("warn", "clock", detail, f"on a Pi 5, add `dtparam=rtc=off` to {config}")
        elif microvolts("battery_voltage") > 1e6 and not microvolts("charging_voltage"):
            fix = f"only if it is rechargeable, add `dtparam=rtc_bbat_vchg=3000000` to {config}"
            yield Finding("warn", "clock", "its battery is not being charged", fix)
        else:
            yield Finding("ok", "clock", "there is one, to keep the date without a network")
        try:
            time.gmtime(2**31)
        except (OverflowError, OSError):
            fix = "before then, move to a 64-bit system or to a 32-bit one with 64-bit time"
            yield Finding("warn", "calendar", "this system's ends on 19 January 2038", fix)

    def log(self) -> Iterator[Finding]:
        in_memory, on_card = (
            any(self._path(folder).glob("*/system.journal"))
            for folder in ("/run/log/journal", "/var/log/journal")
        )
        if in_memory and not on_card:
            fix = "run `sudo systemd/install.sh` again, and reboot"
            yield Finding("warn", "log", "it is kept in memory, and lost at each power cut", fix)

    def power(self) -> Finding:
        low = under_voltage(self._path("/sys/class/hwmon"))
        if low:
            return failure("power", faults.line(UNDER_VOLTAGE))
        # A Zero has the driver, but not the circuit.
        if low is None or "Zero" in (self.model() or ""):
            return Finding("skip", "power", "this board can't detect under-voltage")
        return Finding("ok", "power", "no under-voltage just now")

    def config_txt(self) -> str:
        there = (name for name in _CONFIG_TXT if os.access(self._path(name), os.F_OK))
        return next(there, _CONFIG_TXT[0])

    def read(self, name: str) -> bytes:
        """Empty if the file can't be read."""
        try:
            return self._path(name).read_bytes()
        except OSError:
            return b""

    def text(self, name: str) -> str:
        return self.read(name).decode("utf-8-sig", "replace")

    def _devices(self, settings: Settings) -> dict[str, str]:
        """Those of the box's device files that are there, each with the group that it is for."""
        chip = header_chip()
        devices = {} if chip is None else {f"/dev/gpiochip{chip}": "gpio"}
        devices[device_file(settings.panel)] = settings.panel.bus
        return {name: group for name, group in devices.items() if self._path(name).exists()}

    def _path(self, name: str) -> Path:
        return self.root / name.lstrip("/")
