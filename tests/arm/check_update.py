"""Updates on one card: refused, cut off ten times, kept, and fallen back from."""

from contextlib import suppress
from types import SimpleNamespace

import pytest

from image import bundle, python, release
from image.host import put, run
from shutbox.setup.requests import SOCKET
from tests.arm.visitors import OPERATOR, give_password, operator
from tests.rig import player
from tests.rig.machine import PATIENCE, wait_until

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
    bundle.make(slot, "bad", keys, work / "bad.raucb")
    release.make_slot("good", keys, slot)
    add("good")
    run("truncate", "--size=3M", made)
    new_box.machine.copy_in(made, "cut.raucb")
    run("mksquashfs", work / "other-keys/certificate.pem", made, "-noappend")
    new_box.machine.copy_in(made, "unsigned.raucb")
    give_password(new_box.machine)
    new_box.plug()
    return SimpleNamespace(scores=[player.play_match(new_box)])


@pytest.fixture
def box(new_box, owned):
    return new_box


def installed(box):
    """The version that the set-up service has put in the other slot."""

    def ended():
        box.machine.let_pass(3)
        now = box.machine.ask(SOCKET, {"request": "update_state", "arguments": {}})["result"]
        return now["stage"] != "installing" and now

    state = wait_until(ended, "the install has ended", 5 * PATIENCE)
    assert state["stage"] == "ready", state
    return state["version"]


def comes_back(box, owned, slot, *options):
    box.plug(*options)
    box.expect(faults=[])
    assert box.slot() == slot
    assert box.scores() == owned.scores


def cut_boot(box, *steps):
    box.machine.cut_after(*steps)
    box.machine.switch_on()
    box.machine.wait_for_cut()


def write_slot_a(pi, slot, start=0):
    with pi.card.open("r+b") as card:
        card.seek(pi.partitions()["A"][0] + start)
        card.write(slot.read_bytes()[start:])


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
        box.machine.run(f"systemd-run -q rauc install {BOOT}/good.raucb")
    box.machine.wait_for_cut()
    comes_back(box, owned, "A")


def test_an_uploaded_update_lands_while_a_match_is_played(box, owned):
    game, browser = box.service("MainPID"), operator(box.machine)
    player.start_match(box)
    reply = browser.fetch(f"{OPERATOR}/box/update", f"{BOOT}/good.raucb")
    assert reply.status == 200, reply.text
    wait_until(lambda: "B" in box.machine.writes, "the other slot is being written")
    owned.scores.append(player.play_match(box))
    assert installed(box) == "good"
    assert box.service("MainPID") == game
    worked = box.machine.run("cat /data/worked-before").split()
    assert browser.fetch(f"{OPERATOR}/box/restart", post=True).status == 200
    box.machine.wait_for_power_off()
    assert {"game", "panel", "scores", "pages"} <= set(worked)


def test_the_plug_is_pulled_as_u_boot_counts_a_try(box):
    cut_boot(box, ("state", 1))


def test_the_plug_is_pulled_as_the_scores_are_copied(box, dice):
    cut_boot(box, ("data", dice.randint(20, 300)))


def test_the_plug_is_pulled_as_the_new_system_is_marked_good(box, owned, work):
    # U-Boot writes two sectors. A cut may lose the last one counted, and a lost mark on the last
    # try rightly means the old system, so the cut comes one sector after the mark's first copy.
    box.machine.cut_after(("state", 4))
    box.machine.switch_on()
    box.machine.wait_for_cut()
    comes_back(box, owned, "B", *box.machine.stick(work / "bad.raucb", "bad.raucb"))  # for later


def test_the_new_system_is_kept(box):
    wait_until(lambda: box.machine.attempt("test -e /run/shutbox-trial")[0], "its trial is over")
    assert outcome(box) == "kept good"
    assert "IMAGE_VERSION=good" in box.machine.run("cat /etc/os-release")
    assert "before-" not in box.machine.run("ls /data")


def test_a_system_that_ruins_the_scores_is_installed_from_a_stick(box, work):
    write_slot_a(box.machine, work / "bad.img", START)
    reply = operator(box.machine).fetch(f"{OPERATOR}/box/stick", name="bad.raucb")
    assert reply.status == 200, reply.text
    assert installed(box) == "bad"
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


def test_u_boot_goes_back_from_a_system_that_panics_at_each_try(box, owned, work):
    pi = box.machine
    pi.run("/usr/lib/shutbox-image/boot-state set-primary A")
    pi.power_off()
    run("debugfs", "-w", "-R", "rm 1-debian.squashfs", work / "bad.img")
    write_slot_a(pi, work / "bad.img")
    before = len(pi.console.read_bytes())
    for _ in range(3):
        pi.switch_on()
        pi.wait_for_power_off()
    assert pi.console.read_bytes()[before:].count(b"Kernel panic") == 3
    comes_back(box, owned, "B")
    assert "trial=none" in pi.run("/usr/lib/shutbox-image/boot-state show")
