import logging
import subprocess
import sys
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from shutbox.drivers import backends, gpiod_chip
from shutbox.drivers.backends import open_backend
from shutbox.errors import UserError

VARIABLE = "GPIOZERO_PIN_FACTORY"


@pytest.fixture(autouse=True)
def pi(tmp_path, monkeypatch, caplog):
    """A Pi with its header on chip 11."""
    (tmp_path / "gpiochip11").touch()
    monkeypatch.setattr(gpiod_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(backends, "header_chip", lambda: 11)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv(VARIABLE, raising=False)
    caplog.set_level(logging.INFO)


@pytest.fixture
def installed(monkeypatch):
    def install(*names):
        def opener(name):
            def open_it(chip):
                if name not in names:
                    raise ModuleNotFoundError(name)
                return (name, chip)

            return open_it

        monkeypatch.setattr(backends, "_OPENERS", {n: opener(n) for n in backends._OPENERS})

    return install


@pytest.mark.parametrize(
    ("setting", "name", "polled"),
    [
        ("auto", "gpiod", False),
        ("gpiod", "gpiod", False),
        ("lgpio", "lgpio", True),
        ("rpigpio", "rpigpio", True),
    ],
)
def test_the_setting_chooses_the_library(installed, caplog, setting, name, polled):
    installed("gpiod", "lgpio", "rpigpio")
    backend = open_backend(setting)
    assert (backend.name, backend.factory, backend.polled) == (name, (name, 11), polled)
    assert [record.levelname for record in caplog.records] == ["INFO"]


def test_a_fallback_is_logged_with_its_reasons(installed, caplog):
    installed("rpigpio")
    assert open_backend("auto").name == "rpigpio"
    assert caplog.records[0].levelname == "WARNING"
    assert caplog.messages == [
        "GPIO falls back on rpigpio, polled (gpiod: not installed; lgpio: not installed)"
    ]


def test_with_no_library_it_refuses_and_takes_no_mock_pins(installed):
    installed()
    with pytest.raises(UserError, match=r"no GPIO library works .*install\.sh"):
        open_backend("auto")
    assert Device.pin_factory is None


def test_the_variable_beats_the_setting_and_allows_no_fallback(installed, monkeypatch):
    monkeypatch.setenv(VARIABLE, " LGPIO ")
    installed("gpiod", "lgpio")
    assert open_backend("gpiod").name == "lgpio"
    installed("gpiod")
    with pytest.raises(UserError, match=r"lgpio: not installed.*apt install python3-lgpio"):
        open_backend("gpiod")


def test_mock_pins_are_announced(monkeypatch, caplog):
    monkeypatch.setenv(VARIABLE, "mock")
    assert isinstance(open_backend("auto").factory, MockFactory)
    assert caplog.records[0].levelname == "WARNING"
    assert "no real switch is read" in caplog.text


def test_a_misspelt_variable_gets_the_choices(monkeypatch):
    monkeypatch.setenv(VARIABLE, "gpoid")
    with pytest.raises(UserError, match=r"'gpoid' doesn't work.*gpiod, lgpio, rpigpio, mock"):
        open_backend("auto")


def test_off_a_pi_it_points_to_the_virtual_box(monkeypatch):
    monkeypatch.setattr(backends, "header_chip", lambda: None)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0)
    with pytest.raises(UserError, match="try `shutbox play`"):
        open_backend("auto")


def test_a_user_outside_the_gpio_group_is_told_how_to_join(monkeypatch):
    monkeypatch.setattr(backends.os, "access", lambda *_: False)
    with pytest.raises(UserError, match=r"no permission to use .*gpiochip11.*adduser \$USER gpio"):
        open_backend("auto")


def test_the_unrelated_gpiod_1_is_named(monkeypatch):
    monkeypatch.setenv(VARIABLE, "gpiod")
    monkeypatch.setitem(sys.modules, "gpiod", SimpleNamespace(chip=object))
    with pytest.raises(UserError, match=r"gpiod: version 2\.1 or later is needed"):
        open_backend("auto")


FIND_A_FACTORY_BY_NAME = """
import sys
from shutbox.drivers.late_plug_ins import late_plug_ins
with late_plug_ins():
    from gpiozero import Device
print([name for name in ("importlib.metadata", "importlib_metadata") if name in sys.modules])
Device.ensure_pin_factory()
print(type(Device.pin_factory).__name__)
"""


def test_gpiozero_finds_its_plug_ins_though_the_search_is_loaded_late(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    said = subprocess.check_output([sys.executable, "-c", FIND_A_FACTORY_BY_NAME], text=True)
    assert said.split() == ["[]", "MockFactory"]
