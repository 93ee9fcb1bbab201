"""Updates, uploaded or on a stick. The real rauc judges each bundle; installing is stood in for."""

import json
import os
import shutil
import socket
import subprocess
import threading

import pytest

from shutbox.setup import updates
from shutbox.setup.system import Failed
from tests.support.live import until

MANIFEST = """[update]
compatible={}
version=2.0
[bundle]
format=verity
[image.rootfs]
filename=r.img
"""
DISKS = [
    {"name": "mmcblk0", "tran": "mmc", "fstype": "vfat", "mountpoint": None},
    {"name": "sda", "tran": "usb", "fstype": None, "mountpoint": None, "children": [
        {"name": "sda1", "fstype": "exfat", "mountpoint": None},
        {"name": "sda2", "fstype": "ext4", "mountpoint": "/"},
    ]},
]  # fmt: skip


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with the builder's certificate, and bundles."""
    if not all(map(shutil.which, ("rauc", "mksquashfs", "openssl"))):
        why = "these need rauc, squashfs-tools and openssl"
        pytest.fail(why) if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip(why)
    folder = tmp_path_factory.mktemp("bundles")

    def run(command):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)

    for key in ("builder", "stranger"):
        curve = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        run(f"openssl req -x509 {curve} -nodes -keyout {key}.key -out {key}.pem -subj /CN={key}")
    (folder / "in").mkdir()
    (folder / "in/r.img").write_bytes(os.urandom(600_000))
    for name, key, device in [
        ("good", "builder", "shutbox-arm64"),
        ("foreign", "stranger", "shutbox-arm64"),
        ("toaster", "builder", "toaster"),
    ]:
        (folder / "in/manifest.raucm").write_text(MANIFEST.format(device))
        run(f"rauc bundle --cert {key}.pem --key {key}.key in {name}.raucb")
    run("mksquashfs in unsigned.raucb")
    return folder


@pytest.fixture
def imaged(owned, made):
    def info(command):
        done = subprocess.run([*command, "--keyring", made / "builder.pem"], capture_output=True)
        told = (done.stderr + done.stdout).decode()
        return Failed("rauc", told) if done.returncode else told

    owned.system.write(updates.RAUC_SETTINGS, "[system]\ncompatible=shutbox-arm64\n")
    owned.system.write("/usr/lib/os-release", 'IMAGE_VERSION="1.4"\n')
    owned.system.replies["rauc", "info"] = info
    owned.system.replies["rauc", "install"] = "  0% Installing\n 60% Copying\n100% Done\n"
    return owned


def upload(table, bundle, **headers):
    headers["Content_Type"] = "application/octet-stream"
    return table.site.ask("POST", "/api/operator/box/update", bundle, **headers)


def ended(table):
    return until(lambda: (now := table.ask("update").json)["stage"] != "installing" and now)


def test_an_update_is_installed_while_the_game_goes_on(imaged, made):
    good, go_on, seen = (made / "good.raucb").read_bytes(), threading.Event(), []

    def install(command):
        seen.append(imaged.system.path(updates.BUNDLE).read_bytes())
        go_on.wait(30)
        return " 60% Copying\n100% Done\n"

    imaged.system.replies["rauc", "install"] = install
    assert upload(imaged, good).status == 200
    assert "under way" in upload(imaged, b"x").json["error"]
    assert "under way" in imaged.ask("reset", erase=True).json["error"]
    with imaged.lock:
        imaged.box.score_18()
    go_on.set()
    state = ended(imaged)
    assert [state[key] for key in ("stage", "percent", "running", "version")] == [
        "ready", 100, "1.4", "2.0",
    ]  # fmt: skip
    assert seen == [good] and not imaged.system.path(updates.BUNDLE).exists()


def test_a_wrong_cut_or_unsigned_file_is_refused_in_plain_words(imaged, made):
    good = (made / "good.raucb").read_bytes()
    for bundle, why in [
        (b"PK\x03\x04 holiday photos", "not an update"),
        (b"", "not an update"),
        (good[:300_000], "cut short"),
        (good[:-1], "cut short"),
        ((made / "unsigned.raucb").read_bytes(), "unsigned"),
        ((made / "foreign.raucb").read_bytes(), "not signed by this box's builder"),
        ((made / "toaster.raucb").read_bytes(), "another kind of device"),
    ]:
        reply = upload(imaged, bundle)
        assert reply.status == 400 and why in reply.json["error"], reply.json
    assert "too large" in upload(imaged, None, Content_Length="9999999999").json["error"]
    assert not imaged.system.ran("rauc", "install")
    assert not imaged.system.path(updates.BUNDLE).exists()


def test_an_upload_that_breaks_off_leaves_room_for_the_next(imaged, made):
    head = f"POST /api/operator/box/update HTTP/1.1\r\nCookie: {imaged.site.cookie}\r\n"
    head += "Host: 127.0.0.1\r\n"
    head += "Content-Type: application/octet-stream\r\nContent-Length: 9000\r\n\r\nhsqs"
    with socket.create_connection(("127.0.0.1", imaged.site.port)) as link:
        link.sendall(head.encode())
        until(lambda: imaged.request("update_state")["stage"] == "receiving")
    until(lambda: imaged.request("update_state")["stage"] == "idle")
    assert upload(imaged, (made / "good.raucb").read_bytes()).status == 200


def test_a_failed_install_and_a_fall_back_are_told(imaged, made):
    imaged.system.write(updates.OUTCOME, "fell-back 1.5\n")
    imaged.system.replies["rauc", "install"] = Failed("rauc", "LastError: Input/output error")
    upload(imaged, (made / "good.raucb").read_bytes())
    state = ended(imaged)
    assert (state["stage"], state["fell_back_from"]) == ("failed", "1.5")
    assert "damaged" in state["problem"]


def test_an_update_is_found_on_a_stick(imaged, made):
    def mount(command):
        folder = imaged.system.path(command[-1])
        if "--umount" in command:
            return shutil.rmtree(folder)
        assert command[-2] == "/dev/sda1" and "--options=ro,nosuid,nodev,noexec" in command
        folder.mkdir(parents=True)
        for name in ("shutbox 2.0.RAUCB", "._shutbox.raucb", "notes.txt"):
            shutil.copy(made / "good.raucb", folder / name)
        (folder / "link.raucb").symlink_to(made / "builder.key")
        return ""

    imaged.system.replies["lsblk",] = json.dumps({"blockdevices": DISKS})
    imaged.system.replies["systemd-mount",] = mount
    assert imaged.ask("stick").json == ["shutbox 2.0.RAUCB"]
    assert "no longer" in imaged.ask("stick", name="../../etc/shadow").json["error"]
    assert imaged.ask("stick", name="shutbox 2.0.RAUCB").status == 200
    assert ended(imaged)["stage"] == "ready"
    assert not list(imaged.system.path("/run/shutbox-sticks").iterdir())


def test_an_installers_box_says_how_it_is_updated(owned):
    assert owned.ask("update").json["possible"] is False
    assert "running its installer" in upload(owned, b"hsqs").json["error"]
