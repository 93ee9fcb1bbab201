"""Updates on one card: refused, cut off ten times, kept, and fallen back from."""

from contextlib import suppress
from types import SimpleNamespace

import pytest

from image import bundle, python, release
from image.host import put, run
from tests.rig import player
from tests.rig.machine import wait_until

BOOT = "/boot/firmware"
START = 1 << 20
RUINOUS = """\
import os
from pathlib import Path
for file in Path("/var/lib/shutbox").glob("shutbox.db*"):
    file.write_text("a newer format")
os.sync()
raise SystemExit("this version is broken")
"""


def _ruin_the_game(root):
    commands = next((root / python.PLACE.lstrip("/")).glob("lib/*/site-packages/shutbox/cli"))
    put(commands / "run.py", RUINOUS)
    next(commands.glob("__pycache__/run.*.pyc")).unlink()


@pytest.fixture(scope="module")
def owned(new_box, work, keys):
    """A box with the bundles on its card, and what its owner would hate to lose."""
    slot, made = work / "slot.img", work / "made.raucb"

    def add(name, **options):
        bundle.make(slot, name, options.pop("keys", keys), made, **options)
        new_box.machine.copy_in(made, f"{name}.raucb")

    slot.write_bytes(b"\1" * 65536)
    add("foreign", keys=work / "other-keys")
    add("wrong", compatible="toaster")
    # A whole slot takes minutes to write under emulation, so this bundle holds only the start of
    # its own. The rig writes the rest.
    release.make_slot("bad", keys, work / "bad.img", _ruin_the_game)
    slot.write_bytes((work / "bad.img").read_bytes()[:START])
    add("bad")
    release.make_slot("good", keys, slot)
    add("good")
    run("truncate", "--size=3M", made)
    new_box.machine.copy_in(made, "cut.raucb")
    run("mksquashfs", work / "other-keys/certificate.pem", made, "-noappend")
    new_box.machine.copy_in(made, "unsigned.raucb")
    new_box.plug()
    return SimpleNamespace(scores=[player.play_match(new_box)], sectors=slot.stat().st_size // 512)


@pytest.fixture
def box(new_box, owned):
    return new_box


def start_install(box, name):
    box.machine.run(f"systemd-run -qG --unit=install rauc install {BOOT}/{name}.raucb")


def finish_install(box):
    def ended():
        box.machine.let_pass(3)
        return box.machine.attempt("test -L /run/systemd/units/invocation:install.service")[0]

    wait_until(ended, "the install has ended")
    assert "succeeded" in box.machine.run("journalctl -q -b -u install -o cat")


def comes_back(box, owned, slot):
    box.plug()
    box.expect(faults=[])
    assert box.slot() == slot
    assert box.scores() == owned.scores


def cut_boot(box, *steps):
    box.machine.cut_after(*steps)
    box.machine.switch_on()
    box.machine.wait_for_cut()


def outcome(box):
    return box.machine.run("cat /var/lib/shutbox-update/outcome")


@pytest.mark.parametrize(
    ("name", "reason"),
    [("foreign", "signature verification failed"), ("wrong", "ompatible mismatch"),
     ("cut", "ignature size"), ("unsigned", "ignature size")],
)  # fmt: skip
def test_it_is_refused(box, name, reason):
    status, output = box.machine.attempt(f"rauc install {BOOT}/{name}.raucb")
    assert status == 1
    assert reason in output
    assert not {"A", "B"} & set(box.machine.writes)


@pytest.mark.parametrize("moment", ["early", "later"])
def test_the_plug_is_pulled_in_an_install(box, owned, dice, moment):
    least, most = (1, 2000) if moment == "early" else (2000, 20000)
    box.machine.cut_after(("B", dice.randint(least, most)))
    with suppress(EOFError):
        start_install(box, "good")
    box.machine.wait_for_cut()
    comes_back(box, owned, "A")


def test_an_update_lands_while_a_match_is_played(box, owned):
    game = box.service("MainPID")
    player.start_match(box)
    start_install(box, "good")
    wait_until(lambda: "B" in box.machine.writes, "the other slot is being written")
    owned.scores.append(player.play_match(box))
    finish_install(box)
    assert box.service("MainPID") == game
    worked = box.machine.run("cat /data/worked-before").split()
    box.machine.power_off()
    assert {"game", "panel", "scores", "pages"} <= set(worked)


def test_the_plug_is_pulled_as_u_boot_counts_a_try(box):
    cut_boot(box, ("state", 1))


def test_the_plug_is_pulled_as_the_scores_are_copied(box, dice):
    cut_boot(box, ("data", dice.randint(20, 300)))


def test_the_plug_is_pulled_as_the_new_system_is_marked_good(box, owned):
    box.machine.cut_after(("state", 3))  # U-Boot writes two sectors
    box.machine.switch_on()
    box.machine.wait_for_cut()
    comes_back(box, owned, "B")


def test_the_new_system_is_kept(box):
    wait_until(lambda: box.machine.attempt("test -e /run/shutbox-trial")[0], "its trial is over")
    assert outcome(box) == "kept good"
    assert "IMAGE_VERSION=good" in box.machine.run("cat /etc/os-release")
    assert "before-" not in box.machine.run("ls /data")


def test_a_system_that_ruins_the_scores_is_installed(box, work):
    with box.machine.card.open("r+b") as card:
        card.seek(box.machine.partitions()["A"][0] + START)
        card.write((work / "bad.img").read_bytes()[START:])
    start_install(box, "bad")
    finish_install(box)
    box.machine.power_off()


def test_the_plug_is_pulled_as_its_first_try_is_counted(box):
    cut_boot(box, ("state", 2))


def test_the_plug_is_pulled_as_its_copy_is_made(box, dice):
    cut_boot(box, ("data", dice.randint(300, 600)))


def test_it_is_rejected(box):
    box.machine.switch_on()
    box.machine.wait_for_power_off()  # QEMU ends where a Pi would restart


@pytest.mark.parametrize("sectors", [(1, 8), (8, 30), (30, 60)], ids=str)
def test_the_plug_is_pulled_as_the_scores_are_put_back(box, dice, sectors):
    cut_boot(box, ("data", dice.randint(*sectors)))


def test_the_old_system_returns_with_its_scores(box, owned):
    comes_back(box, owned, "B")
    assert outcome(box) == "fell-back bad"
    assert box.machine.run("cat /data/rejected/lib/shutbox/shutbox.db") == "a newer format"
