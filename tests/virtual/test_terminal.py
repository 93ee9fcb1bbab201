import os
import select
import signal
import subprocess
import sys

import pytest
from PIL import Image

from shutbox.translation import translated_by
from shutbox.virtual.terminal import act, in_blocks, in_braille, screen
from tests.support.live import until
from tests.support.player import TWELVE_PINS, Player
from tests.text.pseudo import escaped, pseudo

PLAY = [sys.executable, "-m", "shutbox", "play", "--dice", "6,6,6,6,6,6,4,5"]


def test_piped_keys_play_a_whole_game():
    keys = " 93 84\x1b[1;5C\r\n 75 126"
    played = subprocess.run(PLAY, input=keys.encode(), capture_output=True, check=True)
    assert b"you win" in played.stdout and b"\x1b" not in played.stdout


def test_hold_menu_and_lift_all_have_keys(box):
    box.dice(6, 6)
    for key in " 1h":
        act(box.virtual, key)
        box.pause()
    assert (box.status.flipped, box.status.hint) == ([1], [3, 9])
    assert act(box.virtual, "u") and act(box.virtual, "m") and not act(box.virtual, "0")
    assert (box.status.phase, box.wires.down) == ("menu", set())


def test_every_word_in_the_terminal_is_translated():
    with translated_by(pseudo()), Player(pins__tiles=TWELVE_PINS, preset="full-house") as box:
        box.roll(3, 5)
        lines = list(screen(box.virtual))
    assert escaped(lines) == [] and "Ďíçé 3 + 5" in lines[-5]


def test_every_pixel_has_its_own_dot():
    picture = Image.new("1", (4, 4))
    for pixel in ((0, 0), (1, 3), (2, 1), (3, 0), (3, 1)):
        picture.putpixel(pixel, 1)
    assert list(in_braille(picture)) == ["⢁⠚"]
    assert list(in_blocks(picture)) == ["▀ ▄█", " ▄  "]


@pytest.mark.parametrize("ending", [b"q", signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_put_back_however_it_ends(ending):
    termios = pytest.importorskip("termios")  # where that is missing, so is os.openpty
    ours, theirs = os.openpty()
    before, seen = termios.tcgetattr(theirs), bytearray()

    def shows(words):
        while select.select([ours], [], [], 0)[0]:
            seen.extend(os.read(ours, 65536))
        return words in seen

    # A shell makes its background jobs ignore Ctrl-C, and a child would inherit that.
    def allow_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    game = subprocess.Popen(
        PLAY, stdin=theirs, stdout=theirs, stderr=theirs, preexec_fn=allow_ctrl_c
    )
    try:
        until(lambda: shows(b"Tap the button"))
        os.write(ours, b" ")
        until(lambda: shows(b"Need 12"))
        assert termios.tcgetattr(theirs) != before
        os.write(ours, ending) if ending == b"q" else game.send_signal(ending)
        until(lambda: shows(b"\x1b[?1049l") and game.poll() is not None)
        assert termios.tcgetattr(theirs) == before and not shows(b"Traceback")
    finally:
        game.kill()
        game.wait()
        os.close(ours)
        os.close(theirs)
