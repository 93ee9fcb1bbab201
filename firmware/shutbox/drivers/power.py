"""The Pi's under-voltage alarm."""

from pathlib import Path

from shutbox.faults import Fault

HWMON = Path("/sys/class/hwmon")
UNDER_VOLTAGE = Fault.of("low-power")

_alarms: dict[Path, Path] = {}


def under_voltage(hwmon: Path = HWMON) -> bool | None:
    """None where it can't be known. Once the sensor is found, a call reads one small file."""
    alarm = _alarms.get(hwmon) or _find_alarm(hwmon)
    if alarm is None:
        return None
    try:
        raised = int(alarm.read_bytes()) != 0
    except (OSError, ValueError):
        _alarms.pop(hwmon, None)
        return None
    _alarms[hwmon] = alarm
    return raised


def _find_alarm(hwmon: Path) -> Path | None:
    """Sensors are numbered as their drivers load, and this one may load after the game."""
    for alarm in hwmon.glob("hwmon*/in0_lcrit_alarm"):
        try:
            if alarm.with_name("name").read_bytes().strip() == b"rpi_volt":
                return alarm
        except OSError:
            continue
    return None
