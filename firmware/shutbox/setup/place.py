"""Where and when the box is: the countries, and the time zone and date that a phone gives it."""

import re
import time

from shutbox.setup.system import System

_ZONES = "/usr/share/zoneinfo"


def countries(system: System) -> dict[str, str]:
    """Each one's English name, by its code."""
    return dict(re.findall(r"(?m)^([A-Z]{2})\t(.+)", system.read(f"{_ZONES}/iso3166.tab")))


def known_zone(system: System, zone: str) -> str:
    """Empty if there is no such zone. Phones still give old names, such as Asia/Calcutta."""
    database = system.read(f"{_ZONES}/tzdata.zi")
    links: dict[str, str] = {old: new for new, old in re.findall(r"(?m)^L (\S+) (\S+)", database)}
    if zone in _countries_of_zones(system) or zone in re.findall(r"(?m)^Z (\S+)", database):
        return zone
    return links.get(zone, "")


def country_of(system: System, zone: str) -> str:
    return _countries_of_zones(system).get(known_zone(system, zone), "")


async def set_zone(system: System, zone: str) -> bool:
    """Whether that changed it."""
    link = system.path("/etc/localtime")
    if not zone or (link.is_symlink() and str(link.readlink()).endswith(f"zoneinfo/{zone}")):
        return False
    await system.run("timedatectl", "set-timezone", zone)
    return True


async def give_date(system: System, phones_time: float, heard_at: float) -> None:
    """Only to a box that has none. `heard_at` is when the phone said so, by `time.monotonic`."""
    from shutbox.store.clock import DATE_WAS_GIVEN, LAST_DATE, RTC_WAS_SET, SystemClock

    if SystemClock(system.path("/")).trusted() or not RTC_WAS_SET < phones_time < LAST_DATE:
        return
    # Not timedatectl, which refuses while the box would take the time from a network.
    await system.run("date", "--set", f"@{round(phones_time + time.monotonic() - heard_at)}")
    system.write(f"/{DATE_WAS_GIVEN}", "", 0o644)
    if system.path("/sys/class/rtc/rtc0").exists():
        await system.attempt("hwclock", "--systohc", "--utc")


def _countries_of_zones(system: System) -> dict[str, str]:
    rows = re.findall(r"(?m)^([A-Z]{2})\t\S+\t(\S+)", system.read(f"{_ZONES}/zone.tab"))
    return {zone: country for country, zone in rows}
