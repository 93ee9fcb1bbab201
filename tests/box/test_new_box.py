"""A new box checks itself, and offers set-up by phone to the right people."""

import pytest

from shutbox.box.choices import usable_choices
from shutbox.box.mode import mode
from tests.support.player import TWELVE_PINS, config_of

QR = ["10" * 10 + "1"] * 21


def test_a_tap_skips_the_check_and_rolls(make_box, tmp_path):
    box = make_box(tmp_path, box__first_check=True)
    assert "tap to just play" in box.text
    box.score_18()
    assert box.status.scores == [18]
    box.power_cut()
    assert mode(box.state) == "match-over"


def test_a_tap_keeps_the_panel_that_could_be_read_and_rolls(make_box):
    box = make_box(box__first_check=True, built_as=config_of(panel__driver="sh1106").settings())
    box.pause(16)
    box.roll(3, 5)
    assert box.status.dice == [3, 5] and box.panel_is_true


@pytest.mark.parametrize("seconds", [1, 3])
def test_it_finds_the_panel_and_learns_the_wiring(make_box, tmp_path, seconds):
    wiring = {"pins__tiles": [16, 27, 22, 23, 5, 6, 13, 12, 17], "pins__inverted_tiles": [2]}
    real = config_of(panel__driver="sh1106", **wiring).settings()
    box = make_box(tmp_path, box__first_check=True, built_as=real)
    assert not box.panel_is_true
    box.pause(16)
    assert box.panel_is_true
    box.press_for(seconds)
    box.pause()
    box.choose("Yes")
    box.tap()
    for tile in range(1, 10):
        box.flip_down(tile)
    box.choose("Play")
    box.power_cut()
    assert (box.state.settings.pins, box.state.settings.panel) == (real.pins, real.panel)
    assert mode(box.state) == "ready"


def test_with_no_answer_it_tries_the_other_address_and_then_spi(make_box):
    box = make_box(box__first_check=True)
    box.panel(False)
    box.power_cut()
    tried = set()
    for _ in range(30):
        panel = box.state.operator.panel_trial.panel
        tried.add(panel.bus if panel.bus == "spi" else panel.address)
        box.wait(1)
    assert tried == {0x3C, 0x3D, "spi"}
    box.wait(600)
    assert box.state.operator.panel_trial is None and box.state.saved.house == {}


def test_set_up_is_offered_only_where_a_service_answers(box):
    box.menu()
    assert "Set up by phone" not in box.menu_labels()
    box.command("offer_setup", modules=[], lines=[])
    assert not box.command("snapshot")["setup_wanted"]
    box.choose("Set up by phone")
    assert box.command("snapshot")["setup_wanted"]
    box.command("offer_setup", modules=QR, lines=["Password", "s3cret"])
    assert "s3cret" in box.text and "s3cret" not in str(box.command("snapshot"))
    box.hold()
    assert not box.command("snapshot")["setup_wanted"]


def test_once_there_is_an_operator_set_up_is_behind_the_code(make_box):
    box = make_box(operator__code="4227")
    box.command("offer_setup", modules=[], lines=[])
    box.menu()
    assert "Set up by phone" not in box.menu_labels()
    box.choose("More", "Operator")
    for digit in (4, 2, 2, 7, 1):
        box.pick(digit)
    assert box.command("snapshot")["setup_wanted"]


def test_wiring_learnt_for_nine_tiles_gives_way_to_a_file_with_twelve():
    learnt = {"pins.tiles": tuple(TWELVE_PINS[8::-1]), "panel.driver": "sh1106"}
    assert usable_choices(config_of(), learnt, {})[0] == learnt
    kept, _ = usable_choices(config_of(pins__tiles=TWELVE_PINS), learnt, {})
    assert kept == {"panel.driver": "sh1106"}
