"""The slow pace, and playing by ear."""

from itertools import pairwise

import pytest

from shutbox.box.mode import mode
from shutbox.drivers.buzzer import RHYTHMS


@pytest.fixture
def box(make_box):
    return make_box(button__pace="slow")


@pytest.mark.parametrize(
    ("seconds", "hint", "phase"), [(1, None, "choosing"), (3, [8], "choosing"), (4.2, None, "menu")]
)
def test_a_tap_and_a_hold_may_take_twice_as_long(box, seconds, hint, phase):
    box.roll(3, 5)
    box.press_for(seconds)
    box.pause()
    assert (box.status.hint, box.status.phase) == (hint, phase)


def tremble(box, *lengths):
    for seconds in lengths:
        box.press_for(seconds)
        box.wait(0.15)
    box.pause()


def test_a_trembling_press_counts_once(box):
    tremble(box, 4.2, 0.1, 0.1)
    assert (box.status.phase, box.state.menu[-1].cursor) == ("menu", 0)
    tremble(box, 0.1, 0.1, 0.1)
    assert box.state.menu[-1].cursor == 1


def test_a_trembling_hold_is_a_hold(box):
    box.roll(3, 5)
    tremble(box, 0.5, 0.5, 0.5)
    assert box.status.hint == [8]


def test_nothing_closes_in_a_hurry(box):
    box.roll(3, 5)
    box.tap()
    box.pause(6)
    assert "Flip some tiles" in box.text
    box.pause(300)
    assert mode(box.state) == "choosing" and box.snapshot.scene.brightness == "on"
    box.press_for(4.2)
    box.pause(55)
    assert box.status.phase == "menu"
    box.pause(10)
    assert box.status.phase == "choosing"


def test_the_menu_sets_the_pace(make_box):
    box = make_box()
    box.choose("More", "Eyes and hands", "Slow pace")
    assert box.state.settings.button.pace == "slow"


def heard(box, act):
    """The buzzer's rhythm in milliseconds, read from its pin."""
    pin, changes = box.pins[18], []
    act()
    for _ in range(400):
        if pin.state != len(changes) % 2:
            changes.append(box.now)
        box.wait(0.001)
    return [1000 * (later - earlier) for earlier, later in pairwise(changes)]


@pytest.mark.parametrize(
    ("tile", "show_sum", "sound"),
    [(7, True, "short"), (8, True, "right"), (9, True, "too-much"), (9, False, "short")],
)
def test_each_verdict_has_a_sound_of_its_own(make_box, tile, show_sum, sound):
    box = make_box(show_sum=show_sum)
    box.roll(3, 5)
    assert heard(box, lambda: box.move([tile], True)) == pytest.approx(RHYTHMS[sound], abs=1.5)
    assert len({RHYTHMS[each] for each in ("short", "right", "too-much", "refuse")}) == 4
