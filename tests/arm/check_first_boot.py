"""A new card: its first boot is cut off ten times, then it plays, and its data is damaged."""

import json

import pytest

from tests.arm.pi import CARD_SIZE
from tests.rig import player
from tests.rig.box import PINS
from tests.rig.machine import wait_until

# In the order that a first boot comes to them, so that each boot both recovers from one cut and
# runs into the next. A step is a part of the card, and the least and most sectors written to it.
CUTS = {
    "as the partition grows": [("table", 1, 1)],
    "as formatting begins": [("data", 1, 100)],
    "early in formatting": [("data", 100, 5000)],
    "late in formatting": [("data", 5000, 30000)],
    "as the boot state is written": [("state", 2, 16)],
    "as the partition is first mounted": [("data", 1, 8)],
    "in its first writes": [("data", 20, 100)],
    "later": [("data", 100, 250)],
    "later still": [("data", 250, 500)],
    "latest": [("data", 500, 900)],
}


@pytest.mark.parametrize("moment", CUTS)
def test_the_plug_is_pulled(new_box, dice, moment):
    pi = new_box.machine
    pi.cut_after(*((part, dice.randint(least, most)) for part, least, most in CUTS[moment]))
    pi.switch_on()
    pi.wait_for_cut()
    assert not {"boot", "A", "B"} & set(pi.writes)


def test_a_tap_skips_the_first_check_and_a_match_is_played(box):
    assert box.ask("snapshot")["mode"] == "panel-trial"
    scores = player.play_match(box)
    assert box.scores() == [scores]


def test_the_whole_card_is_used_and_there_is_no_network(box):
    assert "data=ready" in box.machine.run("/usr/lib/shutbox-image/boot-state show")
    start, size = box.machine.partitions()["data"]
    assert CARD_SIZE - start - size < 4 << 20
    assert int(box.machine.run("findmnt -nbo SIZE /data")) > 0.95 * size
    assert box.machine.run("ls /sys/class/net") == "lo"
    assert box.lines("unmasked") == {*PINS.tiles, PINS.roll}


def test_every_service_starts_and_ssh_does_not(box):
    assert box.machine.run("systemctl is-system-running --wait") == "running"
    wait_until(
        lambda: box.machine.run("busybox wget -O - http://127.0.0.1/healthz"), "pages answer"
    )
    assert box.service("ActiveState", unit="ssh") == {"ActiveState": "inactive"}
    assert box.machine.run(f"ps -o user= {box.service('MainPID')['MainPID']}") == "shutbox"


def test_the_set_up_service_rests(box, record_property):
    box.machine.let_pass(5)
    rate = box.wake_ups(20, unit="shutbox-setup")
    record_property("wake-ups a second of the idle set-up service", f"{rate:.1f}")
    assert 0 < rate <= 2


def test_only_the_data_partition_is_written(box):
    for place in ("/usr/bin", "/opt/shutbox", "/boot/firmware"):
        assert "Read-only" in box.machine.attempt(f"touch {place}/x")[1]
    assert set(box.machine.writes) == {"data"}


def test_settings_last_and_the_boot_partitions_win(box, work, record_property):
    pi, scores = box.machine, box.scores()
    pi.run("timedatectl set-timezone Asia/Tokyo; hostnamectl hostname snug")
    identity = pi.run("cat /etc/machine-id")
    assert len(identity) == 32
    pi.power_off()
    (work / "typed").write_text("\ufeff[web]\r\nport = 8123\r\n")
    pi.copy_in(work / "typed", "shutbox.toml")
    box.plug()
    before_kernel = float(pi.run("python3 -IS /rig/uptime.py"))
    ready = int(box.service("ActiveEnterTimestampMonotonic").popitem()[1]) / 1e6
    record_property(
        "power-on to the game's first picture, in the guest's seconds",
        f"{before_kernel + ready:.1f}, of which U-Boot took {before_kernel:.1f}",
    )
    assert pi.run("cat /etc/machine-id; uname -n; date +%Z").split() == [identity, "snug", "JST"]
    assert "port = 8123" in pi.run("shutbox config")
    assert box.scores() == scores


def _overwrite(pi, offset, size):
    with pi.card.open("r+b") as card:
        card.seek(pi.partitions()["data"][0] + offset)
        card.write(b"\xa5" * size)


def test_a_damaged_data_partition_is_repaired(box, work):
    """This boot also gives the image's own driver QEMU's I2C bus, with a clock chip on it."""
    scores = box.scores()
    key = box.machine.run("ssh-keygen -qt ed25519 -N '' -f /data/key; cat /data/key.pub")
    box.machine.power_off()
    (work / "key.pub").write_text(f"{key}\r\n")
    box.machine.copy_in(work / "key.pub", "authorized_keys")  # for a later check of this boot
    _overwrite(box.machine, 0, 8192)  # the superblock and the group descriptors
    box.plug("-device", "ds1338,bus=i2c-bus.1,address=0x68", words="rig.real_i2c")
    assert "repairing it" in box.machine.run("dmesg")
    assert box.scores() == scores


def test_the_buses_have_their_numbers_speed_and_groups(box):
    pi = box.machine
    assert pi.run("stat -c '%G %a' /dev/i2c-1 /dev/spidev0.0").split() == [
        "i2c",
        "660",
        "spi",
        "660",
    ]
    assert "804000" in pi.run("cat /sys/bus/i2c/devices/i2c-1/name")
    hertz = int(pi.run("cat /sys/kernel/debug/clk/3f804000.i2c_div/clk_rate"))
    assert 395_000 < hertz <= 400_000
    assert "1-0068" in pi.run("cat /sys/class/rtc/rtc0/name")


def test_ssh_takes_the_key_on_the_boot_partition_and_nothing_else(box):
    ssh = "ssh -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/run/hosts"
    box.machine.run("systemctl is-system-running --wait || true")
    assert box.machine.run(f"{ssh} -qi /data/key root@127.0.0.1 uname -n") == "snug"
    assert "Permission denied (publickey)" in box.machine.attempt(f"{ssh} root@127.0.0.1 true")[1]


def test_a_data_partition_past_repair_is_set_aside(box):
    box.machine.unplug()
    _overwrite(box.machine, 0, 8192)
    for group in (1, 3, 5, 7, 9):  # the spare superblocks
        _overwrite(box.machine, group << 27, 8192)
    box.down.clear()
    box.plug()
    assert "past repair" in box.machine.run("dmesg")
    assert json.loads(box.machine.run("findmnt -J /data"))["filesystems"][0]["fstype"] == "ext4"
    box.machine.run("test -d /data/damaged")
    player.start_match(box)
    box.expect(faults=[])
