"""The order in which a new box tries panels, and what a press keeps."""

import pytest

from shutbox.box import events, first_check, operator
from shutbox.box.step import next_deadline
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.rules import Move, Roll
from tests.box.stepping import EIGHT, START, after, flipped, kept, later, switched_on

SILENT = events.Faulted("panel", (Fault.of("panel-silent"),))


def new_box(*log, **settings):
    return switched_on(*log, box__first_check=True, **settings)


def tried(state, count):
    """Each trial after the first: its driver, its bus and address, and its seconds."""
    trials = []
    for _ in range(count):
        state = first_check.try_the_next(state, state.operator.panel_trial)
        trial = state.operator.panel_trial
        panel = trial.panel
        trials.append((panel.driver, panel.bus, panel.address, trial.until - trial.since))
    return trials


def test_a_panel_that_answers_is_tried_as_each_type_and_longest_as_its_own():
    assert tried(new_box(), 3) == [
        ("sh1106", "i2c", 0x3C, 6), ("ssd1309", "i2c", 0x3C, 6), ("ssd1306", "i2c", 0x3C, 15),
    ]  # fmt: skip
    assert tried(new_box(panel__driver="ssd1315"), 1)[0][0] == "sh1106"


def test_while_nothing_answers_it_goes_round_the_links():
    assert tried(after(new_box(panel__driver="sh1106"), SILENT), 3) == [
        ("ssd1306", "i2c", 0x3D, 15), ("ssd1306", "spi", 0x3C, 15), ("ssd1306", "i2c", 0x3C, 15),
    ]  # fmt: skip
    assert tried(after(new_box(panel__address=0x3E), SILENT), 1)[0][1:3] == ("i2c", 0x3C)


def test_on_spi_every_type_is_tried_before_the_next_link():
    trials = tried(new_box(panel__bus="spi", panel__address=0x3D), 3)
    assert [each[:2] for each in trials] == [
        ("sh1106", "spi"),
        ("ssd1309", "spi"),
        ("ssd1306", "i2c"),
    ]


def test_it_gives_up_after_forty_tries():
    state, tries = new_box(), 0
    while state.operator.panel_trial:
        state, tries = first_check.try_the_next(state, state.operator.panel_trial), tries + 1
    assert tries == 40


def test_a_silent_link_is_soon_left_but_no_trial_ends_under_a_press():
    state = new_box()
    assert (next_deadline(state), next_deadline(after(state, SILENT))) == (START + 15, START + 1.5)
    assert later(state, 15).operator.panel_trial.tries == 2
    pressed = flipped(state, 0)
    assert operator.panel_trial_deadline(pressed) is None
    assert operator.panel_trial_deadline(flipped(pressed, 0)) is None


def test_the_operators_trial_takes_its_whole_time():
    state = after(switched_on(), SILENT)
    state = flipped(operator.try_panel(state, state.settings.panel, 10), 0)
    assert operator.panel_trial_deadline(state) == START + 10


@pytest.mark.parametrize(("faults", "house"), [((), {"panel.driver": "sh1106"}), ((SILENT,), {})])
def test_a_tap_plays_and_keeps_a_panel_that_answered(faults, house):
    state = after(new_box(), *faults)
    trial = replace(
        state.operator.panel_trial, panel=replace(state.settings.panel, driver="sh1106")
    )
    saved = kept(first_check.pressed(state, trial, "tap"), 3, 5).saved
    assert (saved.house, saved.match.log) == (house, (EIGHT,))


def test_a_tap_in_mid_turn_confirms_the_move():
    state = flipped(new_box(EIGHT), 8)
    state = kept(first_check.pressed(state, state.operator.panel_trial, "tap"), 1, 2)
    assert state.match.log == (EIGHT, Move((8,)), Roll((1, 2)))
