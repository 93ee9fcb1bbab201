"""Tests of a house's own rules. With shutbox and pytest installed, run `pytest examples`."""

import pytest

from shutbox.testing import Player


@pytest.mark.shutbox(preset="pub", players=2)
def test_my_house(shutbox_player):
    shutbox_player.roll(3, 5)  # queues the faces and taps
    shutbox_player.flip_down(3, 5)
    assert shutbox_player.status.verdict == "exact"
    assert "rolled" in [event.kind for event in shutbox_player.events]


@pytest.mark.shutbox(settings={"idle.dark": 60})
def test_the_screen_goes_dark(shutbox_player):
    assert shutbox_player.picture.getbbox()
    shutbox_player.wait(60)
    assert not shutbox_player.picture.getbbox()


@pytest.mark.shutbox(settings={"pins.tile_down": "high"})
def test_my_switches_open_when_a_tile_is_down(shutbox_player):
    shutbox_player.roll(1, 2)
    shutbox_player.pins[17].drive_high()  # tile 1
    shutbox_player.wait(0.1)
    assert shutbox_player.status.flipped == [1]


def test_a_power_cut_keeps_the_roll():
    with Player(settings={"game.players": 2}) as player:
        player.roll(6, 6)
        player.unplug()
        player.plug()
        player.expect(phase="choosing", dice=[6, 6])
