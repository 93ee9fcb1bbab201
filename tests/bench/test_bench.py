import sys

import pytest
from PIL import Image

if sys.platform != "linux":
    pytest.skip("the benchmark reads /proc", allow_module_level=True)

from shutbox.drivers.panel import Frame, Panel
from shutbox.settings import schema
from shutbox.settings.languages import languages
from tools.bench import report
from tools.bench.__main__ import main
from tools.bench.trace import Trace, Write

HERTZ, BYTE = 100_000, 9 / 100_000
ROW = range(5, 7)


class Bus(list):
    """The writes of a panel that was set up and blanked at time 0."""

    now = 0.0

    def __init__(self):
        Panel(schema.Panel(), lambda: self).show(Frame(Image.new("1", (128, 64))), 0)

    def command(self, *commands):
        self.append(Write(self.now, bytes([0x00, *commands])))

    def data(self, data):
        self.append(Write(self.now, bytes([0x40, *data])))

    def frame(self, at, *lit):
        self.now = at
        self.command(0x21, 0, 127, 0x22, 0, 7)
        self.data(0xFF * (index in lit) for index in range(1024))


def test_a_tile_counts_as_shown_when_its_own_last_byte_arrives():
    bus = Bus()
    bus.frame(1.2, 3, 6 * 128 + 27)
    answer = Trace(bus, HERTZ).answer(1.0, 2.0, ROW)
    assert answer.tile == pytest.approx(0.2 - (100 + 128) * BYTE)
    assert (answer.whole, answer.size) == (pytest.approx(0.2), 1034)


def test_a_refresh_that_changes_nothing_is_no_part_of_the_answer():
    bus = Bus()
    bus.frame(1.2, 700)
    bus.frame(1.5, 700)
    answer = Trace(bus, HERTZ).answer(1.0, 2.0, ROW)
    assert (answer.whole, answer.size) == (pytest.approx(0.2), 1034)


def test_a_flip_that_never_shows_is_counted_as_slow():
    bus = Bus()
    bus.frame(1.2, 3)
    assert Trace(bus, HERTZ).answer(1.0, 2.0, ROW).tile == 1.0


def test_a_missed_target_is_marked():
    assert str(report.memory(25, 20)).endswith("| **no** |")
    assert str(report.memory(24, 20)).endswith("| yes |")


def test_every_trial_runs_and_has_a_figure(capsys):
    assert main(["--quick"]) == 0
    lines = capsys.readouterr().out.splitlines()
    rows = [line.split(" | ") for line in lines if line.startswith("| ") and "Ratio" not in line]
    assert len(rows) == 29 + 2 * bool(languages()[1:])
    assert all(row[1][0].isdigit() for row in rows)
