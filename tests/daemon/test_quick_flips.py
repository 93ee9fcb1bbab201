"""The short cut from a switch to the panel, which the loop takes in real time."""

import random

import pytest

from shutbox.box.debounce import BUTTON
from shutbox.daemon import display

SEEN = 0.0025


def rest(box):
    """A turn of `Service.run` that sleeps for no time. The box's clock stands still."""
    box.loop._quick_flips.draw_ahead(box.loop.state, box.now + 1)
    box.loop.rest(box.now)
    return box.picture.tobytes()


def catch_up(box):
    """In real time the debounce has passed by now."""
    box.now += SEEN
    box.wait(0)


@pytest.fixture
def drawings(monkeypatch):
    made, bitmap = [], display.bitmap
    monkeypatch.setattr(display, "bitmap", lambda *view: made.append(view) or bitmap(*view))
    return made


def test_a_flip_needs_no_drawing_and_shows_before_the_game_hears_of_it(box, drawings):
    box.roll(3, 5)
    before = rest(box)
    drawings.clear()
    box.wires.move(7, True)
    early = rest(box)
    assert (early != before, box.state.input.switches.seen) == (True, frozenset())
    catch_up(box)
    assert box.state.input.switches.seen == {7}
    assert (box.picture.tobytes(), drawings) == (early, [])


@pytest.mark.parametrize(
    ("edges", "shown"),
    [
        ([(7, True), (7, False), (7, True)], True),
        ([(7, True), (7, False)], False),
        ([(7, True), (1, True)], False),
        ([(BUTTON, True)], False),
    ],
    ids=["a bounce", "a glitch", "two tiles", "the button"],
)
def test_only_one_tile_that_has_come_to_rest_takes_it(box, edges, shown):
    box.roll(3, 5)
    before = rest(box)
    for edge in edges:
        box.wires.move(*edge)
    assert (rest(box) != before) == shown
    box.wait(0.1)
    assert box.state.input.switches.settled == box.wires.down
    assert box.panel_is_true


def test_a_glitch_whose_second_edge_was_lost_is_not_shown(box):
    box.roll(3, 5)
    before = rest(box)
    for down in (True, False):
        box.wires.move(7, down)
    first, _lost = (box.loop._inbox.take() for _ in range(2))
    box.loop.post(first)
    assert rest(box) == before


def test_nothing_is_drawn_ahead_while_the_dice_tumble_or_the_screen_is_dark(box, drawings):
    box.press_for(0.1)
    for seconds in (0.1, 2000):
        box.wait(seconds)
        drawings.clear()
        rest(box)
        assert drawings == []


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"game__preset": "roman-cats"},
        {"game__dice": "wooden", "game__players": 2},
        {"game__players": 2, "game__opponent": "perfect"},
        {"panel__large_print": True, "panel__upside_down": True, "panel__driver": "sh1106"},
    ],
    ids=["classic", "cats", "wooden dice", "against the box", "large print on an SH1106"],
)
def test_the_early_picture_is_the_one_that_the_game_comes_to(make_box, settings):
    rng = random.Random(1)
    with make_box(**settings) as box:
        for _ in range(30):
            if rng.random() < 0.3:
                box.press_for(rng.choice((0.1, 0.1, 0.1, 0.8, 2.2)))
            box.wait(rng.choice((0.05, 0.7, 0.7, 130)))
            rest(box)
            tile = rng.randint(1, 9)
            box.wires.move(tile, tile not in box.wires.down)
            early = rest(box)
            catch_up(box)
            assert box.picture.tobytes() == early
