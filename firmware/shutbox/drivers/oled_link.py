"""The bus to the panel, and the pins beside it."""

import time
from contextlib import ExitStack
from typing import Any, Protocol

from shutbox.faults import Fault
from shutbox.settings import schema

# The controllers ask for microseconds; the rest is for modules with a capacitor on the pin.
_RESET_SECONDS = 0.01
# luma's usual speed is within the SSD chips' 10 MHz, but an SH1106 takes only 4 MHz at 3.3 V.
_SPI_HERTZ, _SH1106_SPI_HERTZ = 8_000_000, 4_000_000
_COMMANDS, _DATA = 0x00, b"\x40"  # on I2C, the first byte of a write says what the rest are


class CannotOpen(Exception):
    def __init__(self, kind: str, **facts: object) -> None:
        super().__init__(kind)
        self.fault = Fault.of(kind, **facts)


BUS_ERRORS = (OSError, CannotOpen)


class Link(Protocol):
    """A bus to a panel. A failure raises one of BUS_ERRORS."""

    def command(self, *commands: int) -> None: ...

    def data(self, data: bytes) -> None: ...

    def cleanup(self) -> None: ...


def device_file(settings: schema.Panel) -> str:
    if settings.bus == "spi":
        return f"/dev/spidev0.{settings.spi_device}"
    return f"/dev/i2c-{settings.i2c_port}"


def hardware_link(settings: schema.Panel, pin_factory: Any) -> Link:
    """Open the real bus. On I2C, `pin_factory` may be None, which leaves the reset pin alone."""
    bus, path = settings.bus, device_file(settings)
    try:
        with ExitStack() as opened:
            outputs = _Outputs(pin_factory, opened)
            link = (
                _SpiLink(settings, outputs, opened) if bus == "spi" else _I2cLink(settings, opened)
            )
            if settings.reset_pin is not None and (bus == "spi" or pin_factory is not None):
                _reset(outputs, settings.reset_pin)
            link.opened = opened.pop_all()
            return link
    except FileNotFoundError:
        command = f"sudo raspi-config nonint do_{bus} 0"
        raise CannotOpen("panel-bus-off", bus=bus.upper(), path=path, command=command) from None
    except PermissionError:
        command = f"sudo adduser $USER {bus}"
        raise CannotOpen("panel-no-permission", path=path, command=command) from None
    except ImportError as error:
        raise CannotOpen("panel-no-library", library=error.name or str(error)) from None


def fault_for(settings: schema.Panel, error: Exception) -> Fault:
    """What one of BUS_ERRORS means. A loose wire's errno varies, so it is left out."""
    if isinstance(error, CannotOpen):
        return error.fault
    if settings.bus == "spi":
        return Fault.of("panel-write-failed", path=device_file(settings))
    return Fault.of("panel-silent", address=f"0x{settings.address:02X}", port=settings.i2c_port)


class _Outputs:
    """gpiozero outputs behind the few RPi.GPIO names that luma's SPI uses."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Any, opened: ExitStack) -> None:
        self._factory = factory
        self._opened = opened
        self._devices: dict[int, Any] = {}

    def setup(self, pin: int, _direction: str) -> None:
        from gpiozero import OutputDevice

        try:
            device = OutputDevice(pin, initial_value=True, pin_factory=self._factory)
        except Exception as error:  # each backend has errors of its own
            raise CannotOpen("panel-pin-busy", pin=pin, reason=str(error)) from None
        self._devices[pin] = self._opened.enter_context(device)

    def output(self, pin: int, level: int) -> None:
        try:
            self._devices[pin].value = level
        except Exception as error:
            raise OSError(f"GPIO{pin}: {error}") from error


def _reset(outputs: _Outputs, pin: int) -> None:
    outputs.setup(pin, _Outputs.OUT)
    for level in (_Outputs.LOW, _Outputs.HIGH):
        outputs.output(pin, level)
        time.sleep(_RESET_SECONDS)


class _OpenLink:
    opened: ExitStack

    def cleanup(self) -> None:
        self.opened.close()


class _I2cLink(_OpenLink):
    """The writes of luma's I2C interface, without Pillow and the rest that come with it."""

    def __init__(self, settings: schema.Panel, opened: ExitStack) -> None:
        import smbus2  # it loads only on Linux

        self._address = settings.address
        self._message = smbus2.i2c_msg.write
        self._bus = smbus2.SMBus(settings.i2c_port)
        opened.callback(self._bus.close)

    def command(self, *commands: int) -> None:
        self._bus.write_i2c_block_data(self._address, _COMMANDS, list(commands))

    def data(self, data: bytes) -> None:
        self._bus.i2c_rdwr(self._message(self._address, _DATA + data))


class _SpiLink(_OpenLink):
    def __init__(self, settings: schema.Panel, outputs: _Outputs, opened: ExitStack) -> None:
        from luma.core import error
        from luma.core.interface.serial import spi

        self._outputs = outputs
        self._dc = settings.dc
        try:
            self._bus = spi(
                gpio=outputs,
                device=settings.spi_device,
                bus_speed_hz=_SH1106_SPI_HERTZ if settings.driver == "sh1106" else _SPI_HERTZ,
                gpio_DC=settings.dc,
                gpio_RST=None,
            )
        except error.DeviceNotFoundError:
            raise FileNotFoundError from None
        except error.Error as refusal:
            raise OSError(str(refusal)) from None
        opened.callback(self._bus.cleanup)

    def command(self, *commands: int) -> None:
        self._set_dc_that_luma_skips(_Outputs.LOW)
        self._bus.command(*commands)

    def data(self, data: bytes) -> None:
        self._set_dc_that_luma_skips(_Outputs.HIGH)
        self._bus.data(list(data))

    def _set_dc_that_luma_skips(self, level: int) -> None:
        if self._dc == 0:  # luma takes BCM 0 for "no pin"
            self._outputs.output(0, level)
