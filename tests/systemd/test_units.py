import re
import shutil
import subprocess
from pathlib import Path

import pytest

UNITS = sorted((Path(__file__).parents[2] / "systemd").glob("*.service"))
GAME = next(unit for unit in UNITS if unit.stem == "shutbox")

each_unit = pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.stem)
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="no systemd here")


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def values(unit, key):
    return re.findall(rf"^{key}=(.*)", unit.read_text(), re.MULTILINE)


@needs_systemd
@each_unit
def test_systemd_has_no_complaint(unit):
    done = analyze("verify", unit)
    # A misspelt key gets only a warning. The machine's own units may get some too.
    assert [line for line in done.stderr.splitlines() if unit.name in line] == []
    assert done.returncode == 0


@needs_systemd
@each_unit
def test_the_exposure_is_small(unit):
    done = analyze("security", "--offline=true", unit)
    exposure = float(re.search(r"Overall exposure level .*: (\d+\.\d)", done.stdout)[1])
    assert exposure <= (5.0 if unit.stem == "shutbox-setup" else 2.0)


def test_only_the_set_up_service_is_root():
    assert [unit.stem for unit in UNITS if values(unit, "User") != ["shutbox"]] == ["shutbox-setup"]


@each_unit
def test_it_restarts_for_ever_and_never_waits_for_the_network(unit):
    assert values(unit, "Restart") == ["always"]
    assert values(unit, "StartLimitIntervalSec") == ["0"]
    assert "network-online" not in unit.read_text()


def test_the_game_is_watched():
    assert values(GAME, "Type") == ["notify"]
    assert int(*values(GAME, "WatchdogSec")) > 0


def test_hardening_hides_none_of_the_hardware():
    assert values(GAME, "PrivateDevices") == values(GAME, "ProcSubset") == []
    allowed = {line.split()[0] for line in values(GAME, "DeviceAllow")}
    assert allowed == {"char-gpiochip", "char-i2c", "char-spi", "/dev/gpiomem"}
