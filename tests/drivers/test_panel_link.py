import errno
import sys
from types import SimpleNamespace

import pytest
from gpiozero import InputDevice
from gpiozero.pins.mock import MockFactory

from shutbox.drivers.panel import Frame, Panel, hardware_link
from shutbox.settings import schema
from shutbox.text import faults
from shutbox.virtual import i2c
from shutbox.virtual.panel_model import PanelModel, model_link
from tests.drivers.test_panel import blocks, noise

smbus2 = pytest.importorskip("smbus2", exc_type=ImportError)


@pytest.fixture
def factory():
    factory = MockFactory()
    yield factory
    factory.reset()


def real_panel(factory=None, **given):
    settings = schema.Panel(**given)
    return Panel(settings, lambda: hardware_link(settings, factory))


def refusing(number):
    def refuse(*_):
        raise OSError(number, "refused")

    return refuse


def fit_spidev(monkeypatch, **methods):
    spi = SimpleNamespace(**{"open": lambda *_: None, "close": lambda: None, **methods})
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: spi))
    return spi


@pytest.mark.parametrize("driver", schema.PANEL_DRIVERS)
def test_the_virtual_link_sends_the_very_bytes_that_the_real_one_does(monkeypatch, driver):
    real, virtual, on_wire, fed = PanelModel(driver), PanelModel(driver), [], []
    monkeypatch.setattr(smbus2, "SMBus", i2c.smbus_stand_in(real, on_write=on_wire.append))
    virtual.feed_i2c = fed.append
    settings = schema.Panel(driver=driver)
    for panel in (
        real_panel(driver=driver),
        Panel(settings, lambda: model_link(virtual, settings)),
    ):
        panel.show(Frame(noise(1)), 0)
        panel.show(Frame(blocks((3, 3, 40, 40))), 0)
        panel.maintain(9)
    assert on_wire == fed
    assert real.picture().tobytes() == blocks((3, 3, 40, 40)).tobytes()


def test_the_stand_in_takes_nine_bits_a_byte_with_the_address(monkeypatch):
    slept = []
    monkeypatch.setattr(i2c, "time", SimpleNamespace(sleep=slept.append))
    i2c.smbus_stand_in(PanelModel(), 100_000)(1).i2c_rdwr(smbus2.i2c_msg.write(0x3C, [0x40] * 99))
    assert slept == [pytest.approx(0.009)]


@pytest.mark.parametrize("lost_in", ["command", "data"])
def test_a_lost_command_and_lost_data_are_one_fault(monkeypatch, lost_in):
    model = PanelModel()
    monkeypatch.setattr(
        smbus2, "SMBus", i2c.smbus_stand_in(model, on_write=lambda sent: cut(sent[0]))
    )

    def cut(control):
        if control == 0x40 if lost_in == "command" else model.bytes_received > 30:
            model.power_off()

    panel = real_panel()
    panel.show(Frame(noise(1)), 0)
    assert "nothing answers at 0x3C" in faults.line(panel.fault)


@pytest.mark.parametrize(
    ("number", "fix"), [(errno.ENOENT, "raspi-config nonint do_"), (errno.EACCES, "adduser")]
)
@pytest.mark.parametrize("kind", ["i2c", "spi"])
def test_a_bus_that_will_not_open_names_its_fix(monkeypatch, factory, kind, number, fix):
    monkeypatch.setattr(smbus2, "SMBus", refusing(number))
    fit_spidev(monkeypatch, open=refusing(number))
    panel = real_panel(factory, bus=kind)
    for now in range(3):  # a pin kept by one try would give the next another fault
        panel.show(Frame(noise(1)), now)
        assert fix in faults.line(panel.fault)


def test_spi_without_spidev_says_what_to_install(monkeypatch, factory):
    monkeypatch.setitem(sys.modules, "spidev", None)
    panel = real_panel(factory, bus="spi")
    panel.show(Frame(noise(1)), 0)
    assert "needs spidev; run `sudo systemd/install.sh`" in faults.line(panel.fault)


def test_spi_names_a_pin_that_is_taken(monkeypatch, factory):
    fit_spidev(monkeypatch)
    with InputDevice(25, pin_factory=factory):
        panel = real_panel(factory, bus="spi")
        panel.show(Frame(noise(1)), 0)
    assert "GPIO25" in faults.line(panel.fault)


@pytest.mark.parametrize("dc", [24, 0])
def test_spi_pulses_reset_draws_and_frees_its_pins(monkeypatch, factory, dc):
    model = PanelModel("ssd1309")
    fit_spidev(
        monkeypatch, writebytes=lambda sent: model.feed(bytes(sent), is_data=factory.pin(dc).state)
    )
    panel = real_panel(factory, bus="spi", driver="ssd1309", dc=dc)
    panel.show(Frame(noise(1)), 0)
    assert [change.state for change in factory.pin(25).states][-3:] == [True, False, True]
    assert model.picture().tobytes() == noise(1).tobytes()
    panel.close()
    assert not model.lit
    assert [factory.pin(pin).function for pin in (dc, 25)] == ["input", "input"]


@pytest.mark.parametrize(("driver", "hertz"), [("sh1106", 4_000_000), ("ssd1309", 8_000_000)])
def test_spi_runs_no_faster_than_the_controller_can(monkeypatch, factory, driver, hertz):
    spi = fit_spidev(monkeypatch)
    hardware_link(schema.Panel(bus="spi", driver=driver), factory).cleanup()
    assert spi.max_speed_hz == hertz


@pytest.mark.parametrize("driver", ["ssd1309", "ssd1306"])
def test_on_i2c_only_an_ssd1309_is_reset_before_it_is_written_to(monkeypatch, factory, driver):
    model, before_first_write = PanelModel(driver), []

    def note(_):
        before_first_write.append([change.state for change in factory.pin(25).states])

    monkeypatch.setattr(smbus2, "SMBus", i2c.smbus_stand_in(model, on_write=note))
    panel = real_panel(factory, driver=driver)
    panel.show(Frame(noise(1)), 0)
    assert before_first_write[0][1:] == ([True, False, True] if driver == "ssd1309" else [])
    assert model.picture().tobytes() == noise(1).tobytes()
    panel.close()
    assert factory.pin(25).function == "input"
