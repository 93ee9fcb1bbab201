import errno
import os
import re
import subprocess
import sys
import time
from collections import deque

import pytest
from gpiozero import Device, InputDevice
from gpiozero.pins.mock import MockFactory

from shutbox.cli.checks import machine
from shutbox.cli.checks.access import Person
from shutbox.cli.checks.finding import failure, minding_choices
from shutbox.cli.checks.machine import Machine
from shutbox.cli.doctor import Doctor
from shutbox.drivers.oled_chips import chip_for
from shutbox.protocol.client import NotRunning, request
from shutbox.settings import load_config
from shutbox.settings.schema import PANEL_DRIVERS
from shutbox.virtual.i2c import smbus_stand_in
from shutbox.virtual.panel_model import PanelModel

smbus2 = pytest.importorskip("smbus2", exc_type=ImportError)
TILES = [17, 27, 22, 23, 5, 6, 12, 13, 16]
SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
ALARM = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
CONFIG = "boot/firmware/config.txt"
STEADY_CORE = "core_freq_min=500\n"


class Builder(Person):
    """Does as asked at a box that is wired as `wires` says, a step each time doctor listens."""

    def __init__(self, pi):
        self.pi = pi
        self.wires = {0: [26]} | {tile: [pin] for tile, pin in enumerate(TILES, 1)}
        self.backwards, self.sticky, self.upright = set(), set(), True
        self.steps = deque()

    def move(self, switch, down):
        for number in self.wires[switch]:
            pin = self.pi.factory.pin(number)
            pin.drive_low() if down != (switch in self.backwards) else pin.drive_high()

    def work(self, switch):
        bounce = [(switch, True), (switch, False)]
        back = [(switch, switch in self.sticky)]
        return bounce + [(switch, True)] * 5 + back * 5 + [""]

    def ask(self, question):
        if question.startswith("Trying"):
            picture = self.pi.model.picture()
            edges = [(0, 0, 128, 1), (0, 63, 128, 64), (0, 0, 1, 64), (127, 0, 128, 64)]
            framed = all(picture.crop(edge).getextrema()[0] for edge in edges)
            steps = self.work(0) if framed else [""]
        elif question.startswith("Is the picture"):
            steps = ["" if self.upright else "n"]
        elif question.startswith("Lift"):
            steps = [*((switch, False) for switch in self.wires), ""]
        else:
            tile = re.match(r"Flip tile (\d+)", question)
            steps = self.work(int(tile[1]) if tile else 0)
        self.steps = deque(steps)

    def listen(self, seconds):
        while self.steps:
            step = self.steps.popleft()
            if isinstance(step, str):
                return step
            self.move(*step)
            if seconds < 1:
                break
        return None


class Pi:
    """A sound Pi 4 on mock pins and made-up /proc and /sys trees."""

    def __init__(self, root, monkeypatch):
        self.root, self.monkeypatch = root, monkeypatch
        self.factory = MockFactory()
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
        monkeypatch.setattr(Device, "pin_factory", self.factory)
        monkeypatch.setattr(machine, "header_chip", lambda: 0)
        self.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
        self.write("dev/gpiochip0", "")
        self.write("dev/i2c-1", "")
        self.write(SPEED, (400_000).to_bytes(4, "big"))
        self.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write(ALARM, "0\n")
        self.write(CONFIG, STEADY_CORE)
        self.fit("ssd1306")
        self.builder = Builder(self)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def fit(self, controller, address=0x3C):
        self.model = PanelModel(controller)
        self.monkeypatch.setattr(smbus2, "SMBus", smbus_stand_in(self.model, address=address))

    def check(self, *assignments, person=None):
        settings = load_config(None, assignments).settings()
        doctor = Doctor(settings, self.root / "data", Machine(self.root), person)
        found = list(doctor.findings())
        assert all(finding.fix for finding in found if finding.level == "FAIL")
        return found

    def troubles(self, *assignments, person=None):
        """All that is not well, but for the mock pins and a temporary folder's file system."""
        found = self.check(*assignments, person=person)
        return {
            finding.topic: f"{finding.level} {finding.detail}: {finding.fix}"
            for finding in found
            if finding.level in ("warn", "FAIL") and finding.topic not in ("backend", "storage")
        }

    def tried(self, *assignments):
        return self.troubles(*assignments, person=self.builder)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path, monkeypatch)
    yield pi
    pi.factory.reset()


def test_a_sound_box_passes_every_check_and_is_left_alone(pi):
    found = pi.check()
    topics = {"board", "permissions", "backend", "bus", "panel", "tile 9", "button", "power"}
    assert topics | {"storage"} <= {finding.topic for finding in found}
    assert pi.troubles() == {}
    assert not pi.model.lit and not (pi.root / "data").exists()


def test_off_a_pi_it_says_so_once(pi, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    pi.write("proc/device-tree/model", "Some Other Board\0")
    assert list(pi.troubles()) == ["board"]
    assert "shutbox play" in pi.troubles()["board"]


def test_a_board_is_known_by_its_revision_alone(tmp_path):
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/cpuinfo").write_text("Hardware\t: BCM2835\nRevision\t: 902120\n")
    assert Machine(tmp_path).model() == "Raspberry Pi, revision 902120"


def test_a_slow_bus_gets_the_line_to_add_or_a_reboot(pi):
    pi.write(SPEED, (100_000).to_bytes(4, "big"))
    assert re.match("warn .*100 kHz.*add `dtparam=i2c_arm_baudrate=400000`", pi.troubles()["bus"])
    pi.write(CONFIG, "dtparam=i2c_arm_baudrate=400000  # the OLED\r\n")
    assert "already asks" in pi.troubles()["bus"]


def test_i2c_that_is_off(pi, monkeypatch):
    def missing(port):
        raise FileNotFoundError(errno.ENOENT, "missing")

    monkeypatch.setattr(smbus2, "SMBus", missing)
    assert list(pi.troubles()) == ["bus"]
    assert "do_i2c 0" in pi.troubles()["bus"]


def test_a_device_that_the_user_may_not_open(pi, monkeypatch):
    access = os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode, **_: "gpiochip" not in str(path) and access(path, mode)
    )
    assert "adduser $USER gpio" in pi.troubles()["permissions"]


def test_a_device_that_root_may_open_but_the_installed_game_may_not(pi):
    chip, bus = pi.root / "dev/gpiochip0", pi.root / "dev/i2c-1"
    chip.chmod(0o660)
    bus.chmod(0o600)
    assert pi.troubles() == {}  # nothing is installed
    gid = chip.stat().st_gid
    pi.write("etc/passwd", "root:x:0:0::/root:/bin/sh\nshutbox:x:990:990::/:/bin/false\n")
    pi.write("etc/group", f"gpio:x:{gid}:shutbox\ni2c:x:{gid}:shutbox\n")
    assert "/dev/i2c-1 is closed to the group i2c" in pi.troubles()["permissions"]
    bus.chmod(0o660)
    assert pi.troubles() == {}
    pi.write("etc/group", f"gpio:x:{gid + 1}:shutbox\ni2c:x:{gid}:shutbox\n")
    assert "/dev/gpiochip0 is closed" in pi.troubles()["permissions"]


def test_a_panel_at_the_other_address_or_at_none(pi):
    pi.fit("ssd1306", 0x3D)
    assert "`address = 0x3D`" in pi.troubles()["panel"]
    assert pi.troubles("panel.address=0x3D") == {}
    pi.model.power_off()
    assert list(pi.tried()) == ["panel"]
    assert "SDA to header pin 3" in pi.troubles()["panel"]


@pytest.mark.parametrize(
    ("line", "clash"),
    [
        ("dtoverlay=gpio-shutdown", "GPIO3, which is the panel's I2C SCL"),
        ("dtoverlay=gpio-poweroff,active_low=1", "GPIO26, which is the roll button"),
        ("dtoverlay=w1-gpio,gpiopin=17", "GPIO17, which is tile 1"),
        ("dtoverlay=gpio-shutdown,gpio_pin=4", None),
        ("#dtoverlay=gpio-shutdown", None),
    ],
)
def test_an_overlay_on_one_of_our_pins(pi, line, clash):
    pi.write(CONFIG, STEADY_CORE + line)
    assert clash in pi.troubles()["overlays"] if clash else pi.troubles() == {}


@pytest.mark.parametrize(
    ("model", "mhz"),
    [("Zero 2 W", 400), ("3 Model B", 400), ("400", 500), ("5", None), ("2", None)],
)
def test_a_core_that_slows_the_bus_when_idle(pi, model, mhz):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model} Rev 1.3\0")
    pi.write(CONFIG, "")
    assert f"`core_freq_min={mhz}`" in pi.troubles()["bus"] if mhz else pi.troubles() == {}


def test_the_line_that_quietens_an_active_low_buzzer(pi):
    assert "sounds from power-on" in pi.troubles("pins.buzzer_on=low")["buzzer"]
    pi.write(CONFIG, STEADY_CORE + "gpio=18=op,dh")
    assert pi.troubles("pins.buzzer_on=low") == {}
    assert "the roll button" in pi.troubles("pins.buzzer=none", "pins.roll=18")["boot pins"]


def test_an_overlay_that_was_asked_for_and_is_not_there(pi):
    pi.write("proc/cmdline", "overlayroot=tmpfs:recurse=0 rootwait")
    pi.write("proc/mounts", "/dev/mmcblk0p2 / ext4 rw 0 0\n")
    assert re.match("FAIL.*update-initramfs", pi.troubles()["root"])
    pi.write("proc/mounts", "sysfs /sys sysfs rw 0 0\noverlayroot / overlay rw 0 0\n")
    assert pi.troubles() == {}


@pytest.mark.parametrize(("zone", "level"), [("Etc/UTC", "warn"), ("Europe/London", "ok")])
def test_the_time_zone_is_shown(pi, zone, level):
    (pi.root / "etc").mkdir()
    (pi.root / "etc/localtime").symlink_to(f"../usr/share/zoneinfo/{zone}")
    (found,) = [each for each in pi.check() if each.topic == "time zone"]
    assert found.level == level and zone.removeprefix("Etc/") in found.detail


def test_a_pi_5s_battery_and_a_second_clock(pi):
    pi.write("sys/class/rtc/rtc0/battery_voltage", "2900000\n")
    pi.write("sys/class/rtc/rtc0/charging_voltage", "0\n")
    assert "rtc_bbat_vchg" in pi.troubles()["clock"]
    pi.write("sys/class/rtc/rtc0/charging_voltage", "3000000\n")
    assert pi.troubles() == {}
    pi.write("sys/class/rtc/rtc1/name", "rtc-ds1307")
    assert "rtc=off" in pi.troubles()["clock"]


def test_a_calendar_that_ends_in_2038(pi, monkeypatch):
    gmtime = time.gmtime
    monkeypatch.setattr(time, "gmtime", lambda at=0: gmtime(at if at < 2**31 else 2**80))
    assert "2038" in pi.troubles()["calendar"]


def test_a_log_that_is_kept_in_memory(pi):
    pi.write("run/log/journal/id/system.journal", "")
    assert "in memory" in pi.troubles()["log"]
    pi.write("var/log/journal/id/system.journal", "")
    assert pi.troubles() == {}


def test_power(pi):
    pi.write(ALARM, "1\n")
    assert pi.troubles()["power"].startswith("FAIL")
    pi.write(ALARM, "0\n")
    pi.write("proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
    assert pi.check()[-1].level == "skip"


def test_storage_that_cannot_be_used(pi):
    pi.write("data", "a file in the folder's place")
    assert ("FAIL", "storage") in [(finding.level, finding.topic) for finding in pi.check()]


def test_a_pin_that_something_else_holds(pi):
    with InputDevice(22, pin_factory=pi.factory):
        assert "22" in pi.troubles()["switches"]


def test_a_fix_is_what_follows_the_cause():
    found = failure("backend", "none works (a: no; b: no); install one; then retry")
    assert (found.detail, found.fix) == ("none works (a: no; b: no)", "install one; then retry")
    assert failure("game", "Tile 3 chatters: dry its switch").fix == "dry its switch"


def test_one_try_covers_the_ssd_types_because_they_are_driven_alike():
    chips = [chip_for(driver) for driver in PANEL_DRIVERS if driver != "sh1106"]
    assert len({(chip.set_up, chip.one_page_at_a_time) for chip in chips}) == 1


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_a_builder_at_a_sound_box(pi, driver):
    pi.fit(driver)
    assert pi.tried(f"panel.driver={driver}") == {}
    assert not pi.model.lit


@pytest.mark.parametrize(("fitted", "set_to"), [("sh1106", "ssd1306"), ("ssd1306", "sh1106")])
def test_it_finds_the_panels_real_type(pi, fitted, set_to):
    pi.fit(fitted)
    assert f'`driver = "{fitted}"`' in pi.tried(f"panel.driver={set_to}")["panel type"]


def test_no_readable_picture_is_left_to_mislead_the_next_try(pi):
    pi.fit("sh1106")
    pi.tried()
    middles, ask = [], pi.builder.ask

    def look(question):
        middles.append(pi.model.picture().crop((0, 16, 128, 56)).getbbox())
        ask(question)

    pi.builder.ask = look
    pi.tried()
    assert middles[0] is None and middles[1]


def test_a_setting_that_was_chosen_at_the_box_is_mended_there(pi):
    pi.fit("sh1106")
    (wrong,) = [each for each in pi.check(person=pi.builder) if each.topic == "panel type"]
    assert '"Panel type" in the operator' in minding_choices(wrong, {"panel.driver"}).fix
    assert minding_choices(wrong, {"pins.tiles", "panel.upside_down"}) == wrong


def test_a_panel_upside_down_or_never_readable(pi):
    pi.builder.upright = False
    assert "`upside_down = true`" in pi.tried()["panel type"]
    pi.model.picture = PanelModel().picture
    assert "no picture was readable" in pi.tried()["panel type"]


def test_dead_bridged_and_sticking_switches_are_each_named(pi):
    pi.builder.wires |= {2: [], 4: [23, 5]}
    pi.builder.sticky = {7}
    troubles = pi.tried()
    assert list(troubles) == ["tile 2", "tile 4", "tile 7"]
    assert "GPIO27 (header pin 13) never changed" in troubles["tile 2"]
    assert "moved together" in troubles["tile 4"]
    assert "did not change back" in troubles["tile 7"]


@pytest.mark.parametrize(
    ("wires", "backwards", "given"),
    [
        ({1: [22], 3: [17]}, set(), []),
        ({}, {2, 5}, []),
        ({}, set(range(10)), []),
        ({1: [27], 2: [17]}, {1}, ["pins.inverted_tiles=[1,9]"]),
        ({0: [16], 9: [26]}, {9}, []),
    ],
)
def test_the_settings_that_it_suggests_fit_the_wiring(pi, wires, backwards, given):
    pi.builder.wires |= wires
    pi.builder.backwards = backwards
    pi.builder.ask = lambda question: Builder.ask(
        pi.builder, "Is the picture" if question.startswith("Trying") else question
    )
    lines = re.findall("`(.*?)`", pi.tried(*given)["wiring"])
    assert set(pi.tried(*given, *(f"pins.{line}" for line in lines))) <= {"panel type"}


DAEMON = """if True:
    import sys, smbus2
    from shutbox.cli import main
    from shutbox.virtual.i2c import smbus_stand_in
    from shutbox.virtual.panel_model import PanelModel
    smbus2.SMBus = smbus_stand_in(PanelModel("ssd1306"), address=int(sys.argv.pop(1), 16))
    sys.exit(main())
"""


@pytest.fixture
def game(pi):
    """Starts `shutbox run` with a panel at the address given."""
    started = []

    def start(address):
        folder = pi.root / "data"
        command = [sys.executable, "-c", DAEMON, address, "run", "--data", folder]
        started.append(subprocess.Popen(command))
        end = time.monotonic() + 60
        while time.monotonic() < end and started[0].poll() is None:
            try:
                faults = request(folder, "status")["faults"]
                if address == "3C" or any(line.startswith("panel") for line in faults):
                    return folder
            except NotRunning:
                pass
            time.sleep(0.05)
        pytest.fail("the game did not start")

    yield start
    for process in started:
        process.terminate()
        process.wait(30)


class Typist(Person):
    def ask(self, question):
        self.answer = "y" if question.startswith("Trying SH1106") else ""

    def listen(self, seconds):
        return self.answer


def test_beside_the_game_it_touches_no_pin_and_hands_the_screen_back(pi, game):
    folder = game("3C")
    before = request(folder, "status")
    with InputDevice(22, pin_factory=pi.factory):
        assert set(pi.troubles()) <= {"game"}
        troubles = pi.troubles(person=Typist())
    assert '`driver = "sh1106"`' in troubles["panel type"]
    assert "never changed" in troubles["tile 9"]
    assert pi.model.bytes_received == 0
    assert request(folder, "status")["text"] == before["text"]
    assert request(folder, "snapshot")["panel_driver"] == "ssd1306"


def test_beside_a_game_whose_panel_is_at_the_other_address(pi, game):
    game("3D")
    pi.fit("ssd1306", 0x3D)
    assert "`address = 0x3D`" in pi.troubles()["panel"]


def test_the_command_fails_when_a_check_does(pi):
    program = [sys.executable, "-c", DAEMON, "3D", "doctor", "--data", pi.root / "data"]
    done = subprocess.run(program, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 1
    assert "fix:  set `address = 0x3D` under [panel]" in done.stdout


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a POSIX terminal")
def test_on_a_terminal_it_asks_and_reads_the_answers(pi):
    ours, its = os.openpty()
    program = [sys.executable, "-c", DAEMON, "3C", "doctor", "--data", pi.root / "data"]
    lines = []
    with subprocess.Popen(program, stdin=its, stdout=its) as doctor, os.fdopen(ours, "rb") as shown:
        os.close(its)
        while (line := shown.readline()) and b" failed." not in line:
            lines.append(line.decode())
            if line.startswith(b"  > "):
                os.write(ours, b" Yes\n" if b"Trying" in line else b"\n")
    assert doctor.returncode == 1
    assert any("it works as an SSD1306" in line for line in lines)
    assert sum("never changed" in line for line in lines) == 10
