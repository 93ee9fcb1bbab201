"""The rest of a box's life: the doctor, a support bundle, a backup, restart and reset."""

import io
import socket
import zipfile

import pytest

from shutbox.cli.checks.finding import Finding
from shutbox.errors import UserError
from shutbox.setup import reset, wifi
from shutbox.setup.profile import PROFILE
from shutbox.setup.requests import SOCKET
from shutbox.setup.settings_file import SETTINGS, change_settings
from shutbox.setup.system import Failed
from tests.setup.stand_ins import ANSWERS, PUB_PASSWORD
from tests.support.live import until

FILE = {"Content_Type": "application/octet-stream"}


def test_the_doctors_findings_are_listed(owned):
    found = [
        Finding("ok", "time zone", "Europe/London"),
        Finding("FAIL", "panel", "dark", "wire it"),
    ]
    report = "\n".join([*map(str, found), "", "1 ok, 0 to improve, 1 failed."])
    owned.system.replies["systemd-run",] = Failed("systemd-run", report)
    assert [Finding(**each) for each in owned.ask("doctor").json] == found


def test_the_support_bundle_holds_no_secret_even_if_the_log_does(owned):
    change_settings(owned.system, {"venue.password": "br0ker's own", "venue.table": "snug"})
    owned.save(code="864213", name="shutbox")
    owned.outcome()
    secrets = ["864213", owned.settings.web.password_hash, "br0ker's own", PUB_PASSWORD]
    owned.system.replies["journalctl",] = f"tile 4 is stuck\n{' and '.join(secrets)}\n"
    owned.site.cookie = owned.site.post(
        "/api/operator/login", password=ANSWERS["password"]
    ).headers["Set-Cookie"]
    archive = zipfile.ZipFile(io.BytesIO(owned.ask("support.zip").body))
    whole = "".join(archive.read(name).decode() for name in archive.namelist())
    assert "tile 4 is stuck" in whole and "venue.table = 'snug'" in whole
    assert [each for each in [*secrets, ANSWERS["password"]] if each.strip() in whole] == []


def test_a_backup_is_put_back_and_any_other_file_changes_nothing(owned):
    def results():
        return len(owned.site.get("/api/operator/records")["results"])

    with owned.lock:
        owned.box.score_18()
    backup = owned.site.ask("GET", "/api/operator/backup.db").body
    with owned.lock:
        owned.box.flip_up("all")
        owned.box.score_18()
    for wrong in (b"name,score\n" * 2000, backup[: len(backup) // 2], b""):
        reply = owned.site.ask("POST", "/api/operator/box/restore", wrong, **FILE)
        assert reply.status == 400 and "not a backup" in reply.json["error"]
    huge = owned.site.ask("POST", "/api/operator/box/restore", **FILE, Content_Length="999999999")
    assert huge.status == 413 and results() == 2
    assert owned.site.ask("POST", "/api/operator/box/restore", backup, **FILE).json == {
        "matches": 1
    }
    assert results() == 1 and not list(owned.folder.glob("*.draft"))


def test_restart(owned):
    assert owned.site.ask("POST", "/api/operator/box/restart", {}).status == 200
    until(lambda: owned.system.ran("systemctl", "reboot"))


@pytest.mark.parametrize("cut", [False, True], ids=["whole", "with a power cut"])
def test_a_factory_reset_leaves_only_how_the_box_is_built(owned, cut):
    change_settings(owned.system, {"panel.driver": "sh1106", "pins.buzzer": "none", "web.port": 80})
    owned.request("save", form=ANSWERS)
    until(lambda: owned.box.loop and owned.box.state.settings.operator.code == "4227")
    (owned.folder / "link").symlink_to(owned.system.path("/usr"))
    with owned.lock:
        owned.box.unplug()
    if cut:
        reset.begin(owned.system)
        owned.start_service()
    else:
        owned.request("reset")
    until(lambda: owned.system.ran("systemctl", "reboot"))
    assert owned.system.read(SETTINGS).splitlines() == [
        "box.first_check = true",
        'pins.buzzer = "none"',
        'panel.driver = "sh1106"',
        "web.port = 80",
    ]
    assert list(owned.folder.iterdir()) == [] and owned.system.path("/usr/share").exists()
    assert owned.system.read("/etc/hostname") == "shutbox"
    assert not any(
        owned.system.path(each).exists() for each in (PROFILE, wifi.LASTING, reset.BEGUN)
    )


def test_a_reset_must_be_meant(owned):
    assert owned.ask("reset", erase="yes").status == 400
    assert not owned.system.path(reset.BEGUN).exists()


def test_the_service_takes_only_its_own_requests(table):
    with pytest.raises(UserError, match="no request 'run'"):
        table.request("run", command="reboot")
    with pytest.raises(UserError, match="zone must be text"):
        table.request("form", zone=3)
    for line in (b"[]\n", b"\xff\n", b"x" * 70_000 + b"\n"):
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(str(table.system.path(SOCKET)))
            link.sendall(line)
            assert b"one JSON object" in link.recv(999)
    assert table.system.path(SOCKET).stat().st_mode & 0o777 == 0o660


def test_without_the_service_the_page_says_so(owned):
    owned.stop_service()
    assert "set-up service is not running" in owned.ask("form").json["error"]
