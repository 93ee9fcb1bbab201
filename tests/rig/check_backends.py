"""Each GPIO library, with the header on a chip that gpiozero would not guess."""

import pytest

from tests.rig import player

pytestmark = pytest.mark.xdist_group("backends")
DECOYS = 11
LIBRARIES = "/opt/shutbox/current/lib/python3*/site-packages"


def test_gpiod_finds_the_header(box):
    box.expect_log(f"gpiod, edges from /dev/gpiochip{DECOYS}")
    player.flip_a_move(box, player.start_match(box))
    box.picture()


def test_a_tap_counts_though_the_daemon_was_stalled_throughout(box):
    flipped, process = box.expect(verdict="exact")["flipped"], box.service("MainPID")["MainPID"]
    box.machine.let_pass(player.ANIMATION)
    box.machine.run(f"kill -STOP {process}")
    box.press(player.TAP)
    box.machine.let_pass(player.MENU)
    box.machine.run(f"kill -CONT {process}")
    box.expect(open=[tile for tile in player.ALL_TILES if tile not in flipped])


def test_a_match_on_rpi_gpio_when_it_is_chosen(box):
    box.restart_with("[pins]", "backend = rpigpio")
    box.expect_log("GPIO through rpigpio, polled")
    scores = player.play_match(box)
    assert box.scores()[-1] == scores


def test_a_match_on_lgpio_when_gpiod_is_missing(box):
    if box.machine.attempt("ls /usr/local/lib/python3*/dist-packages/lgpio.py")[0]:
        assert box.machine.run("python3 -V").startswith("Python 3.13")
        pytest.skip("lgpio has no wheel for Python 3.13")
    box.machine.run(f"rm -r {LIBRARIES}/gpiod")
    box.restart_with()
    box.expect_log("GPIO falls back on lgpio, polled (gpiod: not installed)")
    scores = player.play_match(box)
    assert box.lines("unmasked") == set()
    assert box.scores()[-1] == scores
