"""The date, whether to believe it, and the periods that it divides the records into."""

import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Protocol

from shutbox.errors import UserError
from shutbox.frozen import frozen
from shutbox.rules.records import Period

NIGHT_ENDS = timedelta(hours=6)  # local time: a pub's night runs past midnight
LAST_DATE = 32e9  # in the year 2984
RTC_WAS_SET = 1.7e9  # an RTC with no battery starts again from 1970 or 2000
RTC_DRIFT = 600
ASK_EVERY = 60
DATE_WAS_GIVEN = "run/shutbox-date-set"  # set-up by phone makes this file


class WallClock(Protocol):
    def now(self) -> float:
        """Unix time."""

    def trusted(self) -> bool:
        """Whether `now` is known to be right."""


class SystemClock:
    """Trusts a PC's clock, and a board's once it is set, synchronised or agrees with an RTC."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._trusted = False
        self._ask_after = 0.0

    def now(self) -> float:
        return time.time()

    def trusted(self) -> bool:
        if not self._trusted:
            try:
                board = (self._root / "proc/device-tree").exists()
                given = (self._root / DATE_WAS_GIVEN).exists()
                self._trusted = not board or given or self._rtc_agrees() or self._synchronised()
            except OSError:
                return False
        return self._trusted

    def _rtc_agrees(self) -> bool:
        # A Pi 5 has a clock of its own, so a module that is added to one is the second.
        for rtc in self._root.glob("sys/class/rtc/rtc*/since_epoch"):
            with suppress(OSError, ValueError):
                seconds = int(rtc.read_text())
                if seconds > RTC_WAS_SET and abs(seconds - self.now()) < RTC_DRIFT:
                    return True
        return False

    def _synchronised(self) -> bool:
        timesyncd = self._root / "run/systemd/timesync"
        if timesyncd.exists():
            return (timesyncd / "synchronized").exists()
        if time.monotonic() < self._ask_after:
            return False
        self._ask_after = time.monotonic() + ASK_EVERY
        # Chrony and ntpd tell only the kernel, and a hardened service may not call adjtimex.
        import subprocess

        ask = [str(self._root / "usr/bin/timedatectl"), "show", "--value", "-p", "NTPSynchronized"]
        try:
            return subprocess.run(ask, capture_output=True, timeout=1).stdout.strip() == b"yes"
        except subprocess.TimeoutExpired:
            return False


SYSTEM_CLOCK = SystemClock()


@frozen
class Moment:
    time: float | None  # None while the clock is not trusted
    switch_on: str  # a random name for the time since the box was last switched on

    @classmethod
    def of(cls, clock: WallClock, switch_on: str) -> "Moment":
        now = clock.now()
        return cls(now if clock.trusted() and is_a_time(now) else None, switch_on)

    @property
    def periods(self) -> dict[Period, str]:
        """The key of every period that this moment lies in, the shortest first."""
        dated: dict[Period, str] = {}
        if self.time is not None:
            night = (local_time(self.time) - NIGHT_ENDS).date()
            monday = night - timedelta(days=night.weekday())
            dated = {"tonight": f"n{night:%Y%m%d}", "week": f"w{monday:%Y%m%d}"}
        return {**dated, "switch-on": f"s{self.switch_on}", "all": "all"}

    @property
    def boards(self) -> dict[Period, str]:
        """The periods worth showing."""
        periods = self.periods
        if self.time is not None:
            del periods["switch-on"]
        return periods


def is_a_time(seconds: float) -> bool:
    # Windows has no local time for the first day of 1970.
    return 2 * 86400 < seconds < LAST_DATE


def local_time(seconds: float) -> datetime:
    """Also after January 2038, where a 32-bit system's own calendar ends."""
    utc = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))
    try:
        return _in_local_zone(utc)
    except (OverflowError, OSError):
        # Summer time begins and ends on the same days in a year that has the same weekdays.
        years = (year for year in range(2037, 2009, -1) if _weekdays(year) == _weekdays(utc.year))
        return utc.astimezone(_in_local_zone(utc.replace(year=next(years))).tzinfo)


def _in_local_zone(moment: datetime) -> datetime:
    return moment.astimezone()


def _weekdays(year: int) -> list[int]:
    return [datetime(year, month, 1).weekday() for month in (1, 3)]


def season_start(day: str) -> datetime | None:
    """The morning of that day, when the night before has ended."""
    try:
        return datetime.fromisoformat(day) + NIGHT_ENDS if day else None
    except ValueError:
        raise UserError(f"venue.season_start: there is no day {day}; write YYYY-MM-DD") from None
