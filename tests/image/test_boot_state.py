"""The boot state as RAUC drives it, on a file that stands in for the card."""

import os
import shutil
import subprocess

import pytest

from image import card
from image.host import HERE

SCRIPT = HERE / "root/usr/lib/shutbox-image/boot-state"
COPIES = {1: 4 << 20, 2: 8 << 20}


class State:
    def __init__(self, folder):
        self.folder, self.card = folder, folder / "card"
        card.make_state(card.NEW_CARD, folder / "state")
        self.card.touch()
        for copy, offset in COPIES.items():
            self.write(offset, (folder / "state").read_bytes())
            config = SCRIPT.with_name(name := f"state-{copy}.config").read_text()
            (folder / name).write_text(config.replace("/dev/shutbox/card", str(self.card)))

    def write(self, offset, content):
        with self.card.open("r+b") as file:
            file.seek(offset)
            file.write(content)

    def __call__(self, command):
        environment = {**os.environ, "SHUTBOX_BOOT_STATE": str(self.folder)}
        words = ["sh", SCRIPT, *command.split()]
        return " ".join(subprocess.check_output(words, env=environment, text=True).split())


@pytest.fixture
def state(tmp_path):
    if not (shutil.which("fw_setenv") and shutil.which("mkenvimage")):
        missing = pytest.fail if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip
        missing("needs U-Boot's tools: apt install libubootenv-tool u-boot-tools")
    return State(tmp_path)


def test_a_new_system_is_on_trial_until_it_is_marked_good(state):
    state("set-state B bad")
    assert (state("get-primary"), state("get-state B")) == ("A", "bad")
    state("set-primary B")
    assert state("show") == "good=A trial=B tries=3 data=new"
    assert state("get-primary") == "B"
    state("set-state B good")
    assert state("show") == "good=B trial=none tries=0 data=new"


def test_a_system_on_trial_cannot_have_the_good_slot_overwritten(state):
    state("set-primary B")
    with pytest.raises(subprocess.CalledProcessError):
        state("set-state A bad")
    state("set-state B bad")
    assert state("get-primary") == "A"


@pytest.mark.parametrize("torn", COPIES)
def test_either_copy_may_be_torn_and_the_next_write_mends_it(state, torn):
    state("set-state B good")
    state.write(COPIES[torn] + 6, b"torn")
    state("formatted")
    state.write(COPIES[3 - torn] + 6, b"torn")
    assert state("show") == "good=B trial=none tries=0 data=ready"


def test_with_both_copies_lost_the_data_is_not_taken_for_new(state):
    for offset in COPIES.values():
        state.write(offset, bytes(512))
    assert state("show") == "good=A trial=none tries=0 data=ready"
