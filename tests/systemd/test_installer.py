"""The parts of the installer that need no root. The rig runs the whole of it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shutbox.settings import load_config

SYSTEMD = Path(__file__).parents[2] / "systemd"
EXAMPLE = (SYSTEMD / "shutbox.example.toml").read_text()
STOCK = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


def run(*command, stdin=""):
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


@pytest.fixture
def config_txt(tmp_path):
    """What a command of boot.sh makes of config.txt, and whether it then asks for a reboot."""

    def after(command, text):
        file, mark = tmp_path / "config.txt", tmp_path / "reboot"
        file.write_bytes(text.encode())
        mark.unlink(missing_ok=True)
        script = f"""set -euo pipefail; HERE=$1 BOOT=$2
            source "$HERE/installer/system.sh"; source "$HERE/installer/boot.sh"
            REBOOT_MARK=$3; {command}"""
        done = run("bash", "-c", script, "bash", SYSTEMD, tmp_path, mark)
        assert (done.returncode, done.stderr) == (0, "")
        return file.read_bytes().decode(), mark.exists()

    return after


@pytest.mark.parametrize("text", [STOCK, STOCK.rstrip(), STOCK.replace("\n", "\r\n"), ""])
def test_i2c_is_turned_on_for_every_board_once(config_txt, text):
    changed, reboot = config_txt("configure_boot i2c", text)
    assert reboot
    assert changed.startswith(text)
    assert "\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in changed
    for saved in (changed, re.sub("\r?\n", "\r\n", changed)):
        assert config_txt("configure_boot i2c", saved) == (saved, False)


def test_the_owners_bus_speed_is_kept(config_txt):
    changed, _ = config_txt("configure_boot spi", f"{STOCK}dtparam=i2c_arm_baudrate=100000\n")
    assert "400000" not in changed
    assert "\ndtparam=spi=on\n" in changed


def test_a_speed_changed_inside_the_block_is_kept_too(config_txt):
    edited = config_txt("configure_boot i2c", STOCK)[0].replace("400000", "100000")
    assert re.findall(r"baudrate=(\d+)", config_txt("configure_boot i2c", edited)[0]) == ["100000"]


def test_the_core_is_kept_from_slowing_the_bus_unless_its_owner_has_set_it(config_txt):
    boards = "[pi0]\ncore_freq_min=400\n[pi3]\ncore_freq_min=400\n[pi4]\ncore_freq_min=500\n[all]\n"
    assert boards in config_txt("configure_boot i2c", STOCK)[0]
    assert "core_freq_min" not in config_txt("configure_boot spi", STOCK)[0]
    for line in ("core_freq=250", "enable_uart=1"):
        assert "core_freq_min" not in config_txt("configure_boot i2c", f"{line}\n")[0]


@pytest.mark.parametrize(("level", "lines"), [("low", ["gpio=18=op,dh"]), ("high", [])])
def test_an_active_low_buzzer_is_held_quiet_from_boot(config_txt, tmp_path, level, lines):
    (file := tmp_path / "shutbox.toml").write_text(f"pins.buzzer_on = {level}")
    facts = run(sys.executable, SYSTEMD / "installer/settings.py", "facts", file).stdout
    pin = re.search("quiet_pin=(.*)", facts)[1]
    earlier = config_txt("configure_boot i2c 4", STOCK)[0]
    assert re.findall("gpio=.*", config_txt(f"configure_boot i2c {pin}", earlier)[0]) == lines


def test_removal_gives_the_file_back(config_txt):
    changed, _ = config_txt("configure_boot i2c 18", STOCK)
    assert config_txt("write_boot_block ''", changed)[0] == STOCK


def test_lines_added_after_the_block_stay_with_every_board(config_txt):
    added = config_txt("configure_boot i2c", STOCK)[0] + "dtoverlay=i2c-rtc,ds3231\n"
    for command in ("configure_boot i2c", "configure_boot spi", "write_boot_block ''"):
        before = config_txt(command, added)[0].partition("dtoverlay=i2c-rtc")[0]
        assert re.findall(r"^\[(\w+)\]", before, re.MULTILINE)[-1] == "all"
    assert config_txt("configure_boot i2c", added) == (added, False)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--wep"], "no such option as '--wep'"),
        (["--time-zone"], "--time-zone needs a zone"),
        (["--purge"], "--purge goes with --uninstall"),
        (["--uninstall", "--web"], "--uninstall goes with no option but --purge"),
    ],
)
def test_a_wrong_option_is_refused_in_one_line(options, complaint):
    done = run("bash", SYSTEMD / "install.sh", *options)
    assert done.returncode == 2
    assert complaint in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_installer_can_be_run_by_its_name():
    assert os.access(SYSTEMD / "install.sh", os.X_OK)
    assert "--uninstall" in run(SYSTEMD / "install.sh", "--help").stdout


def test_a_copy_with_windows_line_ends_runs(tmp_path):
    shutil.copytree(SYSTEMD, copy := tmp_path / "my games")
    for script in copy.rglob("*.sh"):
        script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    for shell in ((), ("bash",)):
        done = run(*shell, copy / "install.sh", "--help")
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout == run(SYSTEMD / "install.sh", "--help").stdout


CHOOSE_ZONE = """set -euo pipefail; source "$1/installer/system.sh"; zone=$2 previous=$3
    say() { echo "$1"; }; refuse() { echo "$1"; exit 2; }
    timedatectl() {
        if [[ $1 == set-timezone ]]; then echo "set $2"; else
            printf '%s\\n' America/New_York Etc/UTC Europe/Berlin UTC; fi
    }
    choose_time_zone"""


@pytest.mark.parametrize(
    ("option", "previous", "typed", "outcome"),
    [
        ("europe/berlin", "old", "", "set Europe/Berlin"),
        ("utc", "", "", "set UTC"),
        ("Atlantis", "", "", "no time zone is called 'Atlantis'.*"),
        ("", "", "Atlantis\nnew york\n", "No time zone is called that.*\nset America/New_York"),
        ("", "", "\n", ""),
        ("", "old", "Berlin\n", ""),
    ],
)
def test_the_time_zone_is_given_or_asked_for_once(option, previous, typed, outcome):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    command = ["bash", "-c", CHOOSE_ZONE, "bash", SYSTEMD, option, previous]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert re.fullmatch(outcome, done.stdout.strip())
    assert done.returncode == (2 if option == "Atlantis" else 0)


@pytest.mark.parametrize("before", ["", "overlayroot=tmpfs ", "overlayroot=tmpfs:recurse=0 "])
def test_the_manuals_overlay_line_works_whatever_was_there(tmp_path, before):
    manual = (SYSTEMD.parent / "docs/install.md").read_text("utf-8")
    (file := tmp_path / "cmdline.txt").write_text(f"{before}root=/dev/mmcblk0p2 rootwait\n")
    run("sed", "-i", "-E", re.search("sed -i -E '(.*?)'", manual)[1], file)
    assert file.read_text() == "overlayroot=tmpfs:recurse=0 root=/dev/mmcblk0p2 rootwait\n"


def test_every_line_of_the_example_is_a_setting_at_its_default(tmp_path):
    file = tmp_path / "shutbox.toml"
    file.write_text(re.sub(r"^# (\w+ = )", r"\1", EXAMPLE, flags=re.MULTILINE))
    config = load_config(file)
    assert len(config.given()) > 10
    assert config.settings() == load_config().settings()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EXAMPLE, "utf-8"),
        ("", "utf-8"),
        ("# mine\r\n[Operator]\r\nCode = '1111'\r\n[game]\r\nplayers = 2", "utf-16"),
        ("operator.code = '1111' # old\nweb.port = 80\n", "utf-8-sig"),
        ("# mine\n[operator]\nlock_rules = true\n", "utf-8"),
        ("operator.lock_rules = true\n[game]\nplayers = 2\n", "utf-8"),
    ],
)
def test_a_new_code_changes_no_other_setting(tmp_path, text, encoding):
    file = tmp_path / "shutbox.toml"
    file.write_bytes(text.encode(encoding))
    before = load_config(file).files[0].values
    code = run(sys.executable, SYSTEMD / "installer/settings.py", "new-code", file).stdout.strip()
    assert re.fullmatch("[1-9]{6}", code)
    assert load_config(file).files[0].values == {**before, "operator.code": code}
    assert ("# mine" in file.read_text()) == ("# mine" in text)
    assert file.stat().st_mode & 0o007 == 0


def test_a_new_box_checks_itself(tmp_path):
    (file := tmp_path / "shutbox.toml").write_text(EXAMPLE)
    run(sys.executable, SYSTEMD / "installer/settings.py", "new-box", file)
    assert load_config(file).files[0].values == {"box.first_check": True}


def test_a_file_that_cannot_take_the_code_is_left_alone(tmp_path):
    file, text = tmp_path / "shutbox.toml", "operator = { code = '1111' }\n"
    file.write_text(text)
    done = run(sys.executable, SYSTEMD / "installer/settings.py", "new-code", file)
    assert done.returncode == 2
    assert "give its section a [heading] of its own" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
