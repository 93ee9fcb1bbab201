"""Choosing the library behind gpiozero. Mock pins are used only when asked for by name."""

import os
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from typing import Any

from gpiozero import Device

from shutbox.drivers.gpiod_chip import chip_path, header_chip
from shutbox.drivers.late_plug_ins import late_plug_ins
from shutbox.errors import UserError, quoted
from shutbox.frozen import frozen
from shutbox.late_log import Log

_VARIABLE = "GPIOZERO_PIN_FACTORY"

log = Log(__name__)


@frozen
class Backend:
    name: str
    factory: Any
    polled: bool  # its edges cost too much or can't be trusted, so read the levels instead

    @property
    def alive(self) -> bool:
        return self.name != "gpiod" or bool(self.factory.edge_thread.alive)

    def close(self) -> None:
        if self.factory is not Device.pin_factory:  # gpiozero closes its own at exit
            self.factory.close()


def open_backend(name: str) -> Backend:
    """`name` is pins.backend, and is tried first. GPIOZERO_PIN_FACTORY allows no other."""
    forced = os.environ.get(_VARIABLE, "").strip().lower()
    if forced and forced not in _OPENERS:
        return _open_by_gpiozero(forced)
    chip = header_chip()
    if chip is None and not _is_a_pi():
        raise UserError("this is not a Raspberry Pi, so it has no pins; try `shutbox play`")
    if chip is not None and not os.access(chip_path(chip), os.R_OK | os.W_OK):
        raise UserError(
            f"no permission to use {chip_path(chip)}; run `sudo adduser $USER gpio`, "
            "then log in again"
        )
    failures = []
    for candidate in [forced] if forced else sorted(_OPENERS, key=lambda known: known != name):
        try:
            backend = Backend(candidate, _OPENERS[candidate](chip), polled=candidate != "gpiod")
        except Exception as error:  # each library has exceptions of its own
            failures.append(f"{candidate}: {_one_line(error)}")
            continue
        how = f"{candidate}, {'polled' if backend.polled else f'edges from {chip_path(chip or 0)}'}"
        if failures:
            log.warning("GPIO falls back on %s (%s)", how, "; ".join(failures))
        else:
            log.info("GPIO through %s", how)
        return backend
    raise UserError(
        f"no GPIO library works ({'; '.join(failures)}); {install_hint(forced or 'gpiod')}"
    )


def install_hint(name: str) -> str:
    """Raspberry Pi OS refuses pip outside a virtual environment, so the hint names none."""
    package = {"lgpio": "python3-lgpio", "rpigpio": "python3-rpi-lgpio"}.get(name)
    then = f"`sudo apt install {package}` and " if package else ""
    return f"run {then}`sudo systemd/install.sh` in the project's folder"


def _open_by_gpiozero(name: str) -> Backend:
    if name == "mock":
        with late_plug_ins():
            from gpiozero.pins.mock import MockFactory

        if not isinstance(Device.pin_factory, MockFactory):
            Device.pin_factory = MockFactory()
        log.warning("GPIO on mock pins, as %s asks: no real switch is read", _VARIABLE)
        return Backend(name, Device.pin_factory, polled=False)
    try:
        Device.ensure_pin_factory()
    except Exception as error:
        raise UserError(
            f"{_VARIABLE}={quoted(name)} doesn't work ({_one_line(error)}); "
            f"unset it, or use one of {', '.join(_OPENERS)}, mock"
        ) from None
    log.info("GPIO through %s, polled", name)
    return Backend(name, Device.pin_factory, polled=True)


def _open_gpiod(chip: int | None) -> Any:
    import gpiod

    if not hasattr(gpiod, "request_lines"):
        raise ImportError("version 2.1 or later is needed")
    from shutbox.drivers.gpiod_pins import GpiodFactory

    return GpiodFactory(chip_path(_found(chip)))


def _open_lgpio(chip: int | None) -> Any:
    with _scratch_directory():
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    # gpiozero 2.0.1, which Raspberry Pi OS ships, ignores `chip=` and guesses 0 or 4.
    factory = LGPIOFactory.__new__(LGPIOFactory)
    super(LGPIOFactory, factory).__init__()
    factory._chip, factory._handle = chip, lgpio.gpiochip_open(_found(chip))
    factory.pin_class = LGPIOPin
    return factory


def _open_rpigpio(chip: int | None) -> Any:
    # Raspberry Pi OS ships rpi-lgpio under this name, which imports lgpio and guesses the chip.
    if chip is not None:
        os.environ.setdefault("RPI_LGPIO_CHIP", str(chip))
    with _scratch_directory():
        from gpiozero.pins.rpigpio import GPIO, RPiGPIOFactory

    factory = RPiGPIOFactory()
    GPIO.gpio_function(4)  # it maps the registers only at first use, which fails on a Pi 5
    return factory


_OPENERS: dict[str, Callable[[int | None], Any]] = {
    "gpiod": _open_gpiod,
    "lgpio": _open_lgpio,
    "rpigpio": _open_rpigpio,
}


@contextmanager
def _scratch_directory() -> Iterator[None]:
    """Importing lgpio makes a FIFO in the working directory, and fails if it can't."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="shutbox-") as folder, chdir(folder):
        yield


def _found(chip: int | None) -> int:
    if chip is None:
        raise LookupError("no /dev/gpiochip that this user can open belongs to the header")
    return chip


def _is_a_pi() -> bool:
    from gpiozero.exc import PinUnknownPi
    from gpiozero.pins.local import get_pi_revision

    try:
        return bool(get_pi_revision())
    except (PinUnknownPi, OSError, ValueError):
        return False


def _one_line(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return "not installed"
    return " ".join(str(error).split()) or type(error).__name__
