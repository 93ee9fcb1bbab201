import gc
import random
import tracemalloc

import pytest
from PIL import Image, ImageDraw

from shutbox.drivers.panel import Frame, Panel
from shutbox.settings import schema
from shutbox.text import faults
from shutbox.virtual.panel_model import PanelModel, model_link


class Bench:
    """A panel on a model, with a hand-turned clock and a note of every write."""

    def __init__(self, **settings):
        self.settings = schema.Panel(**settings)
        self.model = PanelModel(self.settings.driver)
        self.link = model_link(self.model, self.settings)
        self.panel = Panel(self.settings, self.connect)
        self.now = 100.0
        self.writes = []
        self.open_links = 0
        self.after_write = lambda: None

    def connect(self):
        self.open_links += 1
        return self

    def cleanup(self):
        self.open_links -= 1

    def command(self, *commands):
        self.link.command(*commands)
        self.wrote(commands)

    def data(self, data):
        self.link.data(data)
        self.wrote(data)

    def wrote(self, payload):
        self.writes.append(2 + len(payload))
        self.after_write()

    def show(self, image, *options, superseded=lambda: False):
        self.writes.clear()
        self.panel.show(Frame(image, *options), self.now, superseded)

    def wait(self, seconds):
        end = self.now + seconds
        while (deadline := self.panel.next_deadline()) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            self.panel.maintain(self.now)
        self.now = end

    def dip(self):
        self.model.power_off()
        self.model.power_on()

    def seen(self):
        picture = self.model.picture()
        return picture.rotate(180) if self.settings.upside_down else picture

    def shows(self, image):
        return self.model.lit and self.seen().tobytes() == image.tobytes()


@pytest.fixture(params=["ssd1306", "sh1106"])
def bench(request):
    return Bench(driver=request.param)


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def blocks(*boxes):
    image = Image.new("1", (128, 64))
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box, fill=255)
    return image


@pytest.mark.parametrize("driver", schema.PANEL_DRIVERS)
@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_it_ends_on_the_last_frame_however_others_were_cut_short(driver, upside_down, bus):
    bench, chance = Bench(driver=driver, upside_down=upside_down, bus=bus), random.Random(1)
    image = noise(0)
    for step in range(120):
        image = image.copy()
        for _ in range(chance.randrange(5)):
            x, y = chance.randrange(-9, 128), chance.randrange(-9, 64)
            size = (chance.randrange(1, 90), chance.randrange(1, 30))
            image.paste(noise(step).crop((0, 0, *size)), (x, y))
        first = range(chance.randrange(8), chance.randrange(9))
        if chance.random() < 0.6:
            bench.show(image, "on", first, superseded=lambda: chance.random() < 0.4)
        else:
            bench.show(image, "on", first)
            assert bench.shows(image)
        bench.wait(chance.random() / 4)


def test_an_unchanged_frame_sends_nothing(bench):
    bench.show(noise(1))
    bench.show(noise(1))
    assert bench.writes == []


@pytest.mark.parametrize(
    ("driver", "boxes", "writes"),
    [
        ("ssd1306", [(5, 5, 5, 5)], [8, 3]),
        ("sh1106", [(5, 5, 5, 5)], [5, 3]),
        ("ssd1306", [(10, 48, 21, 63)], [8, 26]),  # a tile is one window over two pages
        ("sh1106", [(10, 48, 21, 63)], [5, 14, 5, 14]),
        ("ssd1306", [(0, 0, 1, 1), (8, 0, 9, 1)], [8, 12]),  # a small gap is sent along
        ("ssd1306", [(0, 0, 1, 1), (90, 0, 91, 1)], [8, 4, 8, 4]),
        ("ssd1306", [(0, 0, 127, 63)], [8] + [66] * 16),
    ],
)
def test_only_the_changed_windows_are_sent(driver, boxes, writes):
    bench = Bench(driver=driver)
    bench.show(blocks())
    bench.show(blocks(*boxes))
    assert bench.writes == writes


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("first", [range(0, 1), range(7, 8)])
def test_the_first_pages_go_first(upside_down, first):
    bench, tile = Bench(upside_down=upside_down), (10, first.start * 8, 20, first.start * 8 + 7)
    bench.show(blocks())
    pictures = []
    bench.after_write = lambda: pictures.append(bench.seen().tobytes())
    bench.show(blocks(tile, (0, 16, 127, 40)), "on", first)
    assert pictures[1] == blocks(tile).tobytes()


def test_a_stale_frame_is_dropped_after_one_short_write(bench):
    bench.show(noise(1))
    bench.show(noise(2), superseded=lambda: True)
    assert len(bench.writes) == 2
    assert sum(bench.writes) <= 74


@pytest.mark.parametrize("first", [range(0), range(0, 2), range(0, 8)])
def test_no_part_starves_when_every_frame_is_cut_short(bench, first):
    bench.show(blocks())
    for seed in range(1, 40):
        bench.show(noise(seed), "on", first, superseded=lambda: True)
    cells = [(x, y, x + 8, y + 8) for x in range(0, 128, 8) for y in range(0, 64, 8)]
    assert all(bench.seen().crop(cell).getbbox() for cell in cells)


def test_dim_dark_and_waking(bench):
    bench.show(noise(1))
    assert bench.model.contrast == 207
    bench.show(noise(1), "dim")
    bench.wait(10)
    assert bench.shows(noise(1)) and bench.model.contrast == 12
    bench.show(noise(1), "dark")
    assert not bench.model.lit and bench.panel.next_deadline() is None
    bench.show(noise(2), "dark")
    assert bench.writes == []
    bench.dip()
    bench.show(noise(2))
    assert bench.shows(noise(2)) and bench.model.contrast == 207


def test_noise_is_never_lit_at_the_start(bench):
    bench.after_write = lambda: lit.append(bench.model.lit)
    lit = []
    bench.show(noise(1))
    assert lit[-1] and not any(lit[:-1])


def test_refreshing_a_sound_panel_changes_nothing_and_is_brief(bench):
    image, steady = noise(1), []
    bench.show(image)
    bench.writes.clear()
    bench.after_write = lambda: steady.append(bench.shows(image) and bench.model.contrast == 207)
    bench.wait(10)
    assert len(steady) > 40 and all(steady)
    assert max(bench.writes) <= 66


def test_a_refresh_keeps_clear_of_a_flip(bench):
    bench.show(noise(1))
    bench.wait(bench.panel.next_deadline() - bench.now - 0.01)
    bench.show(noise(2))
    bench.writes.clear()
    bench.wait(0.15)
    assert bench.writes == []


@pytest.mark.parametrize("driver", schema.PANEL_DRIVERS)
@pytest.mark.parametrize("animated", [False, True])
def test_a_silent_dip_at_any_moment_is_mended_in_six_seconds(driver, animated):
    for moment in range(43, 62):
        bench, image = Bench(driver=driver), noise(1)
        for tick in range(moment + 60):
            if tick == moment:
                bench.dip()
            if animated or not tick:
                image = image.copy()
                image.putpixel((0, 0), tick % 2 * 255)
                bench.show(image)
            bench.wait(0.1)
        assert bench.shows(image), moment


def test_a_panel_missing_at_the_start_is_named_and_then_found(bench):
    bench.model.power_off()
    bench.show(noise(1))
    assert "0x3C on I2C bus 1" in faults.line(bench.panel.fault)
    bench.wait(30)
    bench.show(noise(2))
    bench.model.power_on()
    bench.wait(1)
    assert bench.shows(noise(2)) and bench.panel.fault is None


@pytest.mark.parametrize("writes", range(1, 12))
def test_a_failure_in_mid_frame_is_mended(bench, writes):
    bench.show(noise(1))
    bench.after_write = lambda: len(bench.writes) == writes and bench.model.power_off()
    bench.show(noise(2))
    assert bench.panel.fault
    bench.model.power_on()
    bench.wait(1)
    assert bench.shows(noise(2)) and bench.panel.fault is None


def test_a_fault_clears_in_the_dark_without_lighting_it(bench):
    bench.model.power_off()
    bench.show(noise(1), "dark")
    assert bench.panel.fault
    bench.model.power_on()
    bench.wait(1)
    assert (bench.panel.fault, bench.panel.next_deadline(), bench.model.lit) == (None, None, False)


def test_retries_leak_nothing(bench):
    bench.model.power_off()
    bench.show(noise(1))
    tracemalloc.start()
    bench.wait(1000)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 20_000 and bench.open_links == 0


@pytest.mark.parametrize("glitch", [False, True])
def test_closing_darkens_it_and_frees_the_bus(bench, glitch):
    bench.show(noise(1))
    if glitch:
        bench.model.powered = False  # the data wire alone
        bench.show(noise(2))
        bench.model.powered = True
    bench.panel.close()
    assert (bench.model.lit, bench.open_links, bench.panel.next_deadline()) == (False, 0, None)
