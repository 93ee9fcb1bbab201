"""The hat's input in ngspice."""

import re
import shutil

import pytest

from hw import pages
from hw.board.simulation import HIGHEST, SPIKES, Circuit, flip, report, struck, table
from hw.wiring.network import LOW_BELOW, worst_response

DECIMAL = re.compile(r"\d+\.\d+")

pytestmark = pytest.mark.skipif(not shutil.which("ngspice"), reason="ngspice is not installed")


def test_every_figure_keeps_its_limit_and_is_the_manuals():
    figures = report(Circuit())
    assert [row for row in figures if not row[3]] == []
    manual = (pages.ROOT / "hw/boards.md").read_text("utf-8")
    # Versions of ngspice differ in the last digit.
    words, numbers = DECIMAL.split(table(figures)), DECIMAL.findall(table(figures))
    stated = re.search(f"({DECIMAL.pattern})".join(map(re.escape, words)), manual)
    assert stated
    assert [*map(float, stated.groups())] == pytest.approx([*map(float, numbers)], abs=0.025)


def test_the_simulation_agrees_with_the_formulas_of_the_wiring_page():
    found, worst = flip(Circuit()), worst_response()
    simulated = found["low"][1], found["high"][0], found["fall"][1], found["rise"][1]
    assert simulated == pytest.approx((worst.low, worst.high, worst.fall, worst.rise), rel=0.03)


def test_static_would_harm_the_pin_without_the_diode():
    assert struck(Circuit(clamped=False), SPIKES[0])["open"][1] > 2 * HIGHEST


def test_a_larger_series_resistor_would_never_read_shut():
    found = flip(Circuit(series="22k"))
    assert found["low"][1] > LOW_BELOW
    assert found["fall"][1] == float("inf")
