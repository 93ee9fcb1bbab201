"""Bounce, pulses and lost edges give no false move, and lose no true one."""

import random

import pytest

from shutbox.screen.draw import overflow
from tests.support.player import TWELVE_PINS


def bounce(box, switch, down, times=5):
    for edge in range(2 * times + 1):
        box.move([switch], down == (edge % 2 == 0))
        box.wait(0.001)


def test_a_pulse_on_every_wire_is_nothing_not_even_on_the_panel(box):
    before = box.picture.tobytes()
    box.move(range(10), True)
    box.wait(0.001)
    box.move(range(10), False)
    for _ in range(40):
        box.wait(0.001)
        assert box.picture.tobytes() == before
    assert box.status.phase == "ready"


def test_a_bouncing_press_is_one_press(box):
    box.dice(3, 5, 2, 2)
    bounce(box, 0, True)
    box.wait(0.1)
    bounce(box, 0, False)
    box.pause()
    assert (box.status.dice, box.state.feedback.notice) == ([3, 5], None)


def test_a_tile_is_drawn_long_before_it_counts(box):
    box.roll(3, 5)
    box.move([8], True)
    box.wait(0.003)
    assert "Right" in box.text and box.status.flipped == []
    box.wait(0.025)
    assert box.status.flipped == [8]


def test_a_lost_edge_is_made_good_by_the_level(box):
    box.roll(3, 5)
    box.wires.move(8, True, with_edge=False)
    box.pause(0.6)
    assert box.status.flipped == [8]


def test_a_pulse_whose_end_is_lost_is_still_nothing(box):
    box.move([0], True)
    box.wait(0.001)
    box.wires.move(0, False, with_edge=False)
    box.pause(5)
    assert box.status.phase == "ready"


def test_a_tile_down_at_the_start_is_misplaced_and_a_button_down_does_nothing(box):
    box.unplug()
    box.move([0, 4], True)
    box.plug()
    box.pause(3)
    assert (box.status.phase, box.status.misplaced) == ("ready", [4])
    box.flip_up(4)
    box.release()
    assert box.status.phase == "ready"
    box.roll(3, 5)
    assert box.status.dice == [3, 5]


@pytest.mark.parametrize("lag", [-0.02, 0, 0.02])
def test_the_last_tile_and_the_button_together_both_count(box, lag):
    box.roll(3, 5)
    box.dice(2, 2)
    box.move([0], True)
    box.wait(0.1)
    first, second = ((8, True), (0, False))[:: 1 if lag <= 0 else -1]
    box.move([first[0]], first[1])
    box.wait(abs(lag))
    bounce(box, *second)
    box.pause()
    assert (box.status.open, box.status.dice) == ([1, 2, 3, 4, 5, 6, 7, 9], [2, 2])


def test_a_press_waits_for_a_restless_tile_for_a_third_of_a_second_at_most(box):
    box.dice(3, 5)
    box.move([0], True)
    box.wait(0.1)
    box.move([0], False)
    for edge in range(170):
        box.move([4], edge % 2 == 0)
        box.wait(0.002)
    assert box.status.dice == [3, 5]


def test_a_loop_that_was_held_up_still_tells_a_tap_from_a_hold(box):
    box.roll(3, 5)
    box.wires.move(0, True)
    box.now += 1.0
    box.wires.move(0, False)
    box.now += 3.0
    box.pause()
    assert (box.status.phase, box.status.hint) == ("choosing", [8])


@pytest.mark.parametrize(
    "wiring",
    [
        {"pins__tile_down": "high", "pins__roll_pressed": "high", "pins__pull": "down"},
        {"pins__inverted_tiles": [3], "pins__pull": "none"},
        {"pins__tiles": [4, 14, 15, 7, 8, 9, 10, 11, 24], "pins__roll": 17},
    ],
)
def test_any_wiring_plays(make_box, wiring):
    box = make_box(**wiring)
    box.roll(3, 5)
    box.flip_down(3, 5)
    assert (box.status.flipped, box.status.misplaced) == ([3, 5], [])


GAMES = [
    {},
    {"preset": "roman-cats", "comeback": True},
    {"preset": "full-house", "pins__tiles": TWELVE_PINS, "players": 3, "scoring": "digits"},
    {"opponent": "casual", "match": "rounds", "box__review": True, "panel__driver": "sh1106"},
    {"dice": "own", "players": 2, "panel__upside_down": True, "operator__code": "1111"},
    {"dice": "wooden", "preset": "long", "operator__ranked": True},
    {"preset": "roman-cats", "opponent": "perfect", "panel__bus": "spi"},
]


def throw_an_edge(box, chance):
    kind = chance.random()
    if kind < 0.25:
        box.press_for(chance.choice([0.001, 0.03, 0.1, 0.1, 0.1, 0.1, 0.61, 1.0, 2.1]))
    elif kind < 0.75:
        switch = chance.choice(box.wires.tiles)
        box.wires.move(switch, switch not in box.wires.down, with_edge=chance.random() > 0.1)
    elif kind < 0.95 and not box.state.menu and not box.state.idle.asking:
        box.play_a_step()
    elif kind < 0.97:
        box.power_cut()
    elif kind < 0.975:
        box.wait(130)
    elif kind < 0.98:
        box.wires.stick(chance.choice(box.wires.tiles), chance.choice([True, False, None, None]))
    elif kind < 0.99 and box.state.match.rules.box_seat != 1 and not box.state.ranked:
        name = chance.choice(["W" * 16, "Щщщщщ Щщщщщщщщщщ", "李明", "Al"])
        box.command("name_seat", match_id=box.state.latest.match.id, seat=1, name=name)
    else:
        box.card_delay = chance.choice([0, 0, 0.05, 2])
    box.wait(chance.choice([0, 0.001, 0.004, 0.03, 0.3, 0.7]))


def storm(box, seed, edges):
    chance, seen = random.Random(seed), {}
    for _ in range(edges):
        throw_an_edge(box, chance)
        match = box.state.match
        assert overflow(box.view) == (), box.view
        assert box.view.prompt
        turns = match.progress.turns[-1:]
        for play in (*match.progress.plays, *(play for turn in turns for play in turn.plays)):
            assert set(play.move) <= set(play.open)
            unseen = range(79 if match.rules.dice == "wooden" else 13)
            assert sum(play.move) in ((0, sum(play.faces)) if play.faces else unseen)
        faces, before = match.faces + match.faces_owed, seen.get(match.id, ())
        assert faces[: len(before)] == before, "a roll changed"
        seen[match.id] = faces
    box.pause(60)
    assert box.panel_is_true
    return seen


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_random_edges_break_nothing(make_box, game, seed):
    assert storm(make_box(seed=seed, **game), seed, edges=250)
