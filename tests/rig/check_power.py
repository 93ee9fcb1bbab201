"""Pulling the plug in mid-game."""

import pytest

from tests.rig import player

pytestmark = pytest.mark.xdist_group("power")


@pytest.mark.parametrize("cut", range(1, 11))
def test_the_same_roll_comes_back(box, cut):
    """Odd cuts come as soon as a new roll shows; even ones with a tile flipped for it."""
    roll = player.next_roll(box)
    if cut % 2 == 0:
        box.lay({*box.down, roll["open"][0]} if len(roll["open"]) > 1 else box.down)
    box.machine.unplug()
    box.plug(decoys=cut % 5)
    status = box.expect()
    for field in ("phase", "dice", "open", "scores"):
        assert status[field] == roll[field]
    assert status["flipped"] == sorted(box.down.intersection(roll["open"]))
    assert (status["misplaced"], status["faults"]) == ([], [])
    box.picture()
