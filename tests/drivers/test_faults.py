from string import Formatter

import pytest
from gpiozero import InputDevice
from gpiozero.pins.mock import MockFactory

from shutbox.drivers.buzzer import Buzzer
from shutbox.faults import Fault
from shutbox.settings.schema import Pins
from shutbox.text import faults
from shutbox.translation import translated_by
from tests.text.pseudo import escaped, pseudo


@pytest.mark.parametrize("kind", faults.FAULTS)
def test_each_fits_the_top_line_and_can_be_translated(kind):
    names = [name for _, name, _, _ in Formatter().parse(" ".join(faults.FAULTS[kind])) if name]
    fault = Fault.of(kind, **dict.fromkeys(names, 12))
    assert len(faults.brief(fault)) <= 14
    with translated_by(pseudo()):
        assert escaped([faults.brief(fault), faults.line(fault)]) == []


def test_a_buzzer_whose_pin_is_busy_is_silent_and_says_so():
    factory = MockFactory()
    with InputDevice(18, pin_factory=factory):
        buzzer = Buzzer(factory, Pins())
        buzzer.play("win", 0)
    assert buzzer.next_deadline() is None and "BCM 18 is busy" in faults.line(buzzer.fault)
