"""Running the installer again: upgrades that fail, one that works, and removal."""

import re

import pytest

from shutbox.setup.requests import SOCKET
from tests.rig import player
from tests.rig.image import REPO
from tests.rig.install import CLONE, CONFIG_TXT, INSTALLER, SETTINGS

pytestmark = pytest.mark.xdist_group("installer")
PACKAGE = f"{CLONE}/firmware/shutbox"
RUNNING = {"ActiveState": "active", "UnitFileState": "enabled", "NRestarts": "0"}
RUINOUS = b"""
from pathlib import Path
for file in Path("/var/lib/shutbox").glob("shutbox.db*"):
    file.write_text("a newer format")
raise SystemExit("this version is broken")
"""


@pytest.fixture(scope="module")
def owned(box):
    """What an owner would hate to lose: settings, a score, and a roll that waits."""
    for key, value in {"port": "80", "broker": '"127.0.0.1"', "table": '"snug"'}.items():
        box.machine.run(f"sed -i 's/^# {key} = .*/{key} = {value}/' {SETTINGS}")
    scores = player.play_match(box)
    return box.machine.run(f"cat {SETTINGS}"), scores, player.start_match(box)["dice"]


def assert_kept(box, owned):
    settings, scores, dice = owned
    box.expect(phase="choosing", dice=dice, faults=[])
    assert box.scores() == [scores]
    assert set(settings.splitlines()) <= set(box.machine.run(f"cat {SETTINGS}").splitlines())
    assert len(box.machine.run("ls /opt/shutbox/releases").split()) == 1
    assert box.machine.run("ls /opt/shutbox").split() == ["current", "releases"]


def test_an_upgrade_with_no_network_never_stops_the_game(box, owned):
    before = box.service("MainPID")
    status, output = box.machine.attempt(f"PIP_FIND_LINKS=/tmp {INSTALLER}")
    assert status == 1
    assert "pip failed" in output
    assert "The old version is running" in output
    assert box.service("MainPID") == before
    assert_kept(box, owned)


def test_a_version_that_ruins_the_scores_and_dies_is_rolled_back(box, owned):
    release, run = box.machine.run("readlink /opt/shutbox/current"), f"{PACKAGE}/cli/run.py"
    sound = box.machine.read(run)
    box.machine.write(run, RUINOUS)
    status, output = box.machine.attempt(INSTALLER)
    box.machine.write(run, sound)
    assert status == 1
    assert "this version is broken" in output
    assert "The old version is running" in output
    assert box.machine.run("readlink /opt/shutbox/current") == release
    assert_kept(box, owned)


def test_an_upgrade_keeps_everything_and_adds_the_other_services(box, owned):
    config = box.machine.run(f"cat {CONFIG_TXT}")
    box.machine.run(f"echo '__version__ = \"99.0\"' >>'{PACKAGE}/__init__.py'")
    output = box.machine.run(f"{INSTALLER} --setup --web --venue", "a long enough password\n")
    assert "Installing mosquitto" in output
    assert "No reboot is needed" in output
    assert "code is" not in output
    box.expect_log("shutbox 99.0 is ready")
    assert box.machine.run(f"cat {CONFIG_TXT}") == config
    assert_kept(box, owned)


def test_debians_own_broker_is_left_off(box):
    off = {"ActiveState": "inactive", "UnitFileState": "disabled"}
    assert box.service(*off, unit="mosquitto") == off


def test_the_web_service_answers_on_port_80(box):
    assert box.service(*RUNNING, unit="shutbox-web") == RUNNING
    assert "200 OK" in box.machine.run("busybox wget -S -O - http://127.0.0.1/healthz")
    settings = box.machine.run(f"cat {SETTINGS}")
    assert "password_hash = " in settings
    assert "long enough" not in settings
    assert box.machine.run(f"stat -c '%U:%G %a' {SETTINGS}") == "root:shutbox 640"


def test_the_venue_service_waits_for_its_broker(box):
    box.expect_log("as table snug", unit="shutbox-venue")
    assert box.service(*RUNNING, unit="shutbox-venue") == RUNNING


def test_the_set_up_service_is_offered_and_can_do_its_work_in_its_unit(box):
    def ask(request):
        answer = box.machine.ask(SOCKET, {"request": request, "arguments": {}})
        assert answer["ok"], answer
        return answer["result"]

    assert box.service(*RUNNING, unit="shutbox-setup") == RUNNING
    assert box.machine.run(f"stat -c '%U:%G %a' {SOCKET}") == "root:shutbox 660"
    assert ask("update_state")["possible"] is False
    bundle = ask("support")
    assert "shutbox 99.0 is ready" in bundle["log.txt"]
    assert re.search(r"^ok +panel", bundle["doctor.txt"], re.MULTILINE)


def test_the_leagues_unit_serves_its_page_beside_a_table(box):
    machine, unit = box.machine, "shutbox-league"
    settings = b'[venue]\nbroker = "127.0.0.1"\n[web]\nport = 8090\n'
    machine.write(f"/etc/{unit}.toml", settings)
    machine.write(
        f"/etc/systemd/system/{unit}.service", (REPO / f"mosquitto/{unit}.service").read_bytes()
    )
    machine.run(f"chmod 600 /etc/{unit}.toml; ln -s shutbox/current /opt/{unit}")
    machine.run(f"systemctl start {unit}")
    box.expect_log("the page is at", unit=unit)
    assert '"tables": []' in machine.run("busybox wget -qO - http://127.0.0.1:8090/api/league")
    assert machine.run(f"ls /var/lib/{unit}/shutbox.db")
    machine.run(f"systemctl stop {unit}")
    machine.run(f"rm -r /etc/{unit}.toml /etc/systemd/system/{unit}.service /opt/{unit}")
    machine.run(f"rm -r /var/lib/{unit} /var/lib/private/{unit}")


def test_uninstalling_keeps_only_settings_and_scores(box, first_install):
    box.machine.run("/opt/shutbox/current/systemd/install.sh --uninstall")
    assert not box.look().lit
    assert box.machine.attempt("pgrep -u shutbox")[0] == 1
    assert box.machine.run(f"cat {CONFIG_TXT}") == first_install.config_before
    assert left_behind(box) == {"/etc/shutbox", "/var/lib/shutbox"}
    box.machine.run(f"test -s {SETTINGS} -a -s /var/lib/shutbox/shutbox.db")


def test_purging_leaves_nothing(box):
    box.machine.run(f"{INSTALLER} --uninstall --purge")
    assert left_behind(box) == set()
    assert box.machine.attempt("getent passwd shutbox || getent group shutbox")[0]


def left_behind(box):
    places = "/boot /etc /opt /usr/local/bin /var/lib"
    return set(box.machine.run(f"find {places} -name '*shutbox*' -prune").split())
