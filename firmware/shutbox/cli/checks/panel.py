"""Whether the panel answers, and which controller it has."""

from collections.abc import Iterator
from typing import Any

from shutbox.cli.checks.access import Access, Person
from shutbox.cli.checks.finding import Finding, failure
from shutbox.drivers.oled_chips import NO_OPERATION
from shutbox.drivers.oled_link import BUS_ERRORS, fault_for, hardware_link
from shutbox.frozen import replace
from shutbox.settings import schema
from shutbox.settings.pinmap import HEADER_PIN
from shutbox.text import faults

_ADDRESSES = (0x3C, 0x3D)  # the only two that these controllers can have
_LOOKING_SECONDS = 30


def bus_problem(settings: schema.Panel, factory: Any) -> Finding | None:
    try:
        hardware_link(settings, factory).cleanup()
    except BUS_ERRORS as error:
        return failure("bus", faults.line(fault_for(settings, error)))
    return None


def answers(settings: schema.Panel, factory: Any) -> bool:
    """Asked on I2C, with a command that leaves the picture alone."""
    try:
        link = hardware_link(settings, factory)
        try:
            link.command(NO_OPERATION)
        finally:
            link.cleanup()
    except BUS_ERRORS:
        return False
    return True


def present(settings: schema.Panel) -> Finding:
    if settings.bus == "spi":
        return Finding("skip", "panel", "SPI has no reply, so only a look shows that it is there")
    return Finding("ok", "panel", f"it answers at 0x{settings.address:02X}")


def absent(settings: schema.Panel, factory: Any) -> Finding:
    """For an I2C panel that does not answer where it should."""
    wanted = f"0x{settings.address:02X}"
    for address in _ADDRESSES:
        if address != settings.address and answers(replace(settings, address=address), factory):
            found = f"0x{address:02X}"
            detail = f"it answers at {found}, not at {wanted}"
            return Finding("FAIL", "panel", detail, f"set `address = {found}` under [panel]")
    wires = "SDA to header pin 3 and SCL to 5" if settings.i2c_port == 1 else "SDA and SCL"
    fix = f"check VCC to 3.3 V, GND, {wires}; modules differ in the order of VCC and GND"
    if settings.reset_pin is not None:
        fix += f". RST goes to header pin {HEADER_PIN[settings.reset_pin]}"
    else:
        fix += '. A module with an RST pin needs `driver = "ssd1309"` and a free panel.reset'
    return Finding(
        "FAIL", "panel", f"nothing answers at {wanted} on I2C bus {settings.i2c_port}", fix
    )


def identify(settings: schema.Panel, access: Access, person: Person) -> Iterator[Finding]:
    # luma sends the three SSD types the same bytes, so one try serves for all. It comes first:
    # an SH1106 garbles it, while an SSD driven as an SH1106 is readable, though shifted.
    trials = ("ssd1306" if settings.driver == "sh1106" else settings.driver, "sh1106")
    driver = next((driver for driver in trials if _readable(driver, access, person)), None)
    if driver is None:
        wires = "DC, reset and chip select" if settings.bus == "spi" else "its supply"
        fix = f"check {wires}, and that it is a 128x64 SSD1306, SSD1309, SSD1315 or SH1106"
        yield Finding("FAIL", "panel type", "no picture was readable", fix)
        return
    if driver == settings.driver:
        yield Finding("ok", "panel type", f"it works as an {driver.upper()}")
    else:
        detail = f"it works as an {driver.upper()}, not as an {settings.driver.upper()}"
        yield Finding("FAIL", "panel type", detail, f'set `driver = "{driver}"` under [panel]')
    access.keep_paused()
    person.ask("Is the picture the right way up? Enter if so; n and Enter if not.")
    if (person.listen(_LOOKING_SECONDS) or "").startswith("n"):
        fix = f"set `upside_down = {str(not settings.upside_down).lower()}` under [panel]"
        yield Finding("FAIL", "panel type", "the picture is upside down", fix)


def _readable(driver: str, access: Access, person: Person) -> bool:
    access.show_test(driver)
    before = access.presses()
    # The name is what counts: a panel that is driven wrongly can keep most of its last picture.
    person.ask(
        f"Trying {driver.upper()}. If the panel shows that name in a whole frame, press the box's "
        "button (or y and Enter). If not, press Enter."
    )
    for typed in person.watch(_LOOKING_SECONDS):
        if access.presses() > before:
            return True
        if typed is not None:
            return typed.startswith("y")
    return False
