import subprocess
import sys
from types import SimpleNamespace

import pytest
from luma.core.interface.serial import noop
from luma.oled import device
from PIL import Image, ImageChops

from shutbox.drivers.oled_chips import DISPLAY_OFF, chip_for
from shutbox.drivers.oled_windows import packed
from shutbox.drivers.panel import Frame, Panel
from shutbox.settings import schema
from shutbox.virtual.panel_model import PanelModel, model_link
from tests.drivers.test_panel import blocks, noise

stock_luma = pytest.mark.skipif(
    not hasattr(Image.Image, "getdata"), reason="luma's own display() needs Pillow before 14"
)
pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")


def stock(driver, model, **options):
    return getattr(device, driver)(model_link(model, schema.Panel()), **options)


def blank(controller="ssd1306"):
    model = PanelModel(controller)
    settings = schema.Panel(driver=controller)
    Panel(settings, lambda: model_link(model, settings)).show(Frame(blocks()), 0)
    return model


def command(model, *commands):
    model.feed_i2c(bytes([0x00, *commands]))


def data(model, *columns):
    model.feed_i2c(bytes([0x40, *columns]))


def pixels(model):
    picture = model.picture()
    return {(x, y) for x in range(128) for y in range(64) if picture.getpixel((x, y))}


@stock_luma
@pytest.mark.parametrize("driver", schema.PANEL_DRIVERS)
def test_it_shows_what_stock_luma_displays(driver):
    model = PanelModel(driver)
    oled = stock(driver, model)
    oled.display(noise(1))
    assert model.picture().tobytes() == noise(1).tobytes()
    oled.contrast(9)
    oled.hide()
    assert (model.contrast, model.lit, model.picture().getbbox()) == (9, False, None)


@stock_luma
@pytest.mark.parametrize("upside_down", [False, True])
def test_our_packing_is_lumas(upside_down):
    sent = []
    oled = device.ssd1306(noop(), rotate=2 * upside_down)
    oled.data = sent.extend
    oled.display(noise(1))
    assert bytes(sent) == packed(noise(1), upside_down)


@pytest.mark.parametrize(("mode", "size"), [("1", (64, 128)), ("1", (128, 32)), ("L", (128, 8))])
def test_a_picture_of_another_shape_is_refused(mode, size):
    with pytest.raises(ValueError, match="128x64"):
        packed(Image.new(mode, size))


@pytest.mark.parametrize(("driver", "chip"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_driver_garbles_it(driver, chip):
    model, settings = PanelModel(chip), schema.Panel(driver=driver)
    Panel(settings, lambda: model_link(model, settings)).show(Frame(noise(1)), 0)
    assert model.lit
    assert ImageChops.logical_xor(model.picture(), noise(1)).histogram()[0] < 5000


@pytest.mark.parametrize(
    ("mode", "expected"),
    [(0, {(4, 8), (5, 9), (4, 18)}), (1, {(4, 8), (4, 17), (5, 10)})],
    ids=["horizontal", "vertical"],
)
def test_data_fills_the_window_by_the_addressing_mode(mode, expected):
    model = blank()
    command(model, 0x20, mode, 0x21, 4, 5, 0x22, 1, 2)
    data(model, 1, 2, 4)
    assert pixels(model) == expected


def test_page_mode_wraps_within_its_page():
    model = blank()
    command(model, 0x20, 2, 0xB3, 0x0F, 0x17)
    data(model, 1, 1)
    assert pixels(model) == {(127, 24), (0, 24)}


def test_an_sh1106_hides_two_columns_each_side_and_does_not_wrap():
    model = blank("sh1106")
    command(model, 0xB0, 0x00, 0x10)
    data(model, 255, 255, 1, *[0] * 126, 2, *[255] * 20)
    assert pixels(model) == {(0, 0), (127, 1)}


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([0xC0], (3, 63)),  # the scan direction acts at once
        ([0xA0], (3, 0)),  # the segment remap only on what is written next
        ([0x41], (3, 63)),
        ([0xD3, 60], (3, 4)),
    ],
)
def test_mirroring_and_shifting(commands, expected):
    model = blank()
    data(model, 0, 0, 0, 1)
    command(model, *commands)
    assert pixels(model) == {expected}


def test_without_the_remap_new_data_is_mirrored():
    model = blank()
    command(model, 0xA0)
    data(model, 1)
    assert pixels(model) == {(127, 0)}


@pytest.mark.parametrize("commands", [[0xA5], [0xA7]], ids=["all on", "inverted"])
def test_a_blank_memory_can_light_every_pixel(commands):
    model = blank()
    command(model, *commands)
    assert len(pixels(model)) == 128 * 64


def test_arguments_may_come_in_later_writes_and_behind_control_bytes_of_their_own():
    model = blank()
    before = model.bytes_received
    command(model, 0x81)
    model.feed_i2c(bytes([0x80, 33, 0xC0, 1, 0x40, 2]))
    assert (model.contrast, pixels(model)) == (33, {(0, 0), (1, 1)})
    assert model.bytes_received - before == 8


@pytest.mark.parametrize(
    ("controller", "lights"),
    [("ssd1306", False), ("ssd1315", False), ("ssd1309", True), ("sh1106", True)],
)
def test_power_off_loses_the_set_up_and_the_memory(controller, lights):
    model = blank(controller)
    model.power_off()
    command(model, 0x8D, 0x14, 0xAF)
    model.power_on()
    assert not model.lit
    command(model, 0xAF)
    assert model.lit == lights
    command(model, 0x8D, 0x14)
    assert 3000 < len(pixels(model)) < 5000


def test_the_virtual_panel_needs_no_fcntl():
    program = """if True:
        import errno, sys
        sys.modules["fcntl"] = sys.modules["smbus2"] = None
        vars(errno).pop("EREMOTEIO", None)
        from PIL import Image
        from shutbox.drivers.panel import Frame, Panel
        from shutbox.settings import schema
        from shutbox.virtual.panel_model import PanelModel, model_link
        model, settings = PanelModel("ssd1306"), schema.Panel()
        panel = Panel(settings, lambda: model_link(model, settings))
        panel.show(Frame(Image.new("1", (128, 64))), 0)
        assert model.lit
        model.power_off()
        panel.maintain(9)
        assert panel.fault
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@stock_luma
@pytest.mark.parametrize("driver", schema.PANEL_DRIVERS)
def test_our_set_up_is_lumas(driver):
    sent = []
    bus = SimpleNamespace(command=lambda *each: sent.append(each), data=len, cleanup=list)
    getattr(device, driver)(bus)
    assert (DISPLAY_OFF, *chip_for(driver).set_up) == sent[0]
