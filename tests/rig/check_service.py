"""The box as the installer leaves it: its unit, its user, gpiod and the I2C bus."""

import re
from types import SimpleNamespace

import pytest

from shutbox.box.menu.operator import _operator_page
from shutbox.settings import Settings
from shutbox.text.menu import label
from tests.rig import player
from tests.rig.box import PINS
from tests.rig.image import REPO
from tests.rig.install import CONFIG_TXT, INSTALLER
from tests.rig.machine import wait_until

pytestmark = pytest.mark.xdist_group("service")
MEASURE_FOR = 15
YES = 2  # the tile that confirms a menu item


def test_the_installer_turns_i2c_on_and_asks_for_a_reboot(box, first_install):
    assert "Reboot now" in first_install.output
    assert any("I2C is off" in fault for fault in first_install.faults)
    before, _, added = box.machine.run(f"cat {CONFIG_TXT}").partition("\n# shutbox")
    assert before == first_install.config_before
    assert "\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in added
    assert "[pi0]\ncore_freq_min=400\n" in added
    assert "Time zone: " in first_install.output
    assert "\nfirst_check = true\n" in first_install.settings


def test_the_log_is_to_be_kept_and_the_watchdog_is_patient(box):
    journal = box.machine.run("systemd-analyze cat-config systemd/journald.conf")
    assert re.findall("^Storage=(.*)", journal, re.MULTILINE)[-1] == "persistent"
    assert box.machine.run("systemctl show -P RuntimeWatchdogUSec") == "1min"


def test_it_starts_at_boot_with_no_network_and_no_privileges(box):
    box.expect(phase="ready", faults=[])
    assert box.machine.run("ls /sys/class/net") == "lo"
    process = box.service("MainPID")["MainPID"]
    assert box.machine.run(f"ps -o user= {process}") == "shutbox"
    assert "CapEff:\t0000000000000000" in box.machine.read(f"/proc/{process}/status").decode()
    # The guest has Debian's Pillow and no other, as a 32-bit Pi has.
    pillow = box.machine.run("/opt/shutbox/current/bin/python -c 'import PIL; print(PIL.__file__)'")
    assert pillow.startswith("/usr/lib/python3/dist-packages/")


def test_a_match_on_gpiod(box):
    box.expect_log("gpiod, edges from /dev/gpiochip0")
    assert box.lines("unmasked") == {*PINS.tiles, PINS.roll}
    assert box.lines("outputs") == {PINS.buzzer}
    scores = player.play_match(box)
    assert box.scores() == [scores]


def test_a_second_daemon_is_refused(box):
    status, output = box.machine.attempt("shutbox run --data /tmp/second")
    assert status == 2
    assert "is in use by shutbox" in output


def test_the_doctor_finds_nothing_wrong(box):
    output = box.machine.run("shutbox doctor --no-questions")
    assert re.search(r"^ok +panel", output, re.MULTILINE)


def test_the_watchdog_restarts_a_frozen_daemon(box):
    roll, before = player.next_roll(box), box.service("MainPID", "NRestarts")
    box.machine.run(f"kill -STOP {before['MainPID']}")
    restarted = {"NRestarts": str(int(before["NRestarts"]) + 1), "ActiveState": "active"}
    wait_until(lambda: box.service(*restarted) == restarted, "it has been restarted")
    assert "Watchdog timeout" in box.machine.run("journalctl -q -u shutbox")
    box.expect(phase="choosing", dice=roll["dice"], open=roll["open"], faults=[])
    box.picture()


def test_stopping_darkens_the_panel_and_frees_the_pins(box):
    assert box.look().lit
    box.machine.run("systemctl stop shutbox")
    assert box.service("Result", "ExecMainStatus") == {"Result": "success", "ExecMainStatus": "0"}
    assert not box.look().lit
    assert box.lines("unmasked") == box.lines("outputs") == set()


def test_roots_commands_leave_the_data_to_the_daemons_user(box):
    box.machine.run("shutbox backup /tmp/copy.db && shutbox restore /tmp/copy.db")
    assert box.machine.run("find /var/lib/shutbox ! -user shutbox") == ""


def test_a_dark_box_wakes_five_times_a_second_or_fewer(box, record_property):
    box.restart_with("[idle]", "dark = 10")
    box.expect(faults=[])
    box.machine.let_pass(11)
    wait_until(lambda: not box.look().lit, "the panel is dark")
    rate = box.wake_ups(MEASURE_FOR)
    record_property("wake-ups a second on gpiod, with the screen dark", f"{rate:.1f}")
    assert 0 < rate <= 5
    box.press(player.TAP)
    wait_until(lambda: box.look().lit, "a press lights the panel")


def test_bad_settings_do_not_close_the_table(box):
    box.restart_with("[panel]", "adress = 0x3C")
    assert "did you mean panel.address?" in box.expect()["faults"][0]
    box.machine.run("rm /boot/firmware/shutbox.toml")


def test_the_manuals_read_only_root_keeps_the_scores(box):
    manual = (REPO / "docs/install.md").read_text()
    recipe = re.search(r"```sh\n(sudo mkfs.*?)```", manual, re.DOTALL)[1]
    box.machine.run("set -e\n" + recipe.replace("sudo ", "").replace("mmcblk0p3", "vdb"))
    box.reboot(overlay=True)
    scores = player.play_match(box)
    box.machine.run("touch /etc/forgotten && sync /etc/forgotten")
    assert "the root is read-only" in box.machine.attempt(INSTALLER)[1]
    box.machine.unplug()
    box.plug(overlay=True)
    box.expect(phase="match-over", scores=scores, faults=[])
    box.machine.run("test ! -e /etc/forgotten")
    assert box.scores()[1:] == [scores]


def test_the_operator_can_shut_down_from_the_menu(box, first_install):
    code = re.search(r"code is (\d+)", first_install.output)[1]
    player.open_menu(box)
    player.go_to(box, "More", "Operator")
    page = _operator_page(
        SimpleNamespace(settings=Settings(), operator=SimpleNamespace(setup=None))
    )
    # From here on, the socket does not say what the screen shows.
    items = [label(item.label) for item in page.items]
    for tile in (*map(int, code), items.index("Shut down") + 1):
        box.lay([tile])
        box.lay([])
    box.lay([YES])
    box.machine.wait_for_power_off()
