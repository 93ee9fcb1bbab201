"""The installer with no options on 32-bit ARM, where it must compile gpiod."""

import json

import pytest

from shutbox.setup.requests import SOCKET
from tests.arm.small_pi import SmallPi, card_folder
from tests.rig import player
from tests.rig.box import BOOT_SETTINGS, Box
from tests.rig.install import CLONE, INSTALLER, _project
from tests.rig.machine import wait_until

LIBRARIES = "/opt/shutbox/current/lib/python3*/site-packages"
FETCH = """sleep 2; exec 3<>/dev/tcp/127.0.0.1/8080 &&
    printf 'GET /api/table HTTP/1.0\\r\\nHost: 127.0.0.1\\r\\n\\r\\n' >&3 && tail -n 1 <&3"""


@pytest.fixture(scope="module")
def box(work):
    (folder := work / "32-bit").mkdir()
    image = card_folder()
    box = Box(SmallPi(image, image / "card.img", folder))
    try:
        box.plug()
        yield box
    finally:
        box.machine.unplug()


def test_the_installer_compiles_gpiod(box):
    pi = box.machine
    assert pi.run("getconf LONG_BIT; uname -m").split() == ["32", "armv7l"]
    assert not pi.run("find /rig/wheels -name 'gpiod*.whl'")
    pi.write("/tmp/clone.tar", _project())
    pi.run(f"mkdir -p '{CLONE}' && tar -xf /tmp/clone.tar -C '{CLONE}'")
    pi.write(BOOT_SETTINGS, b"box.first_check = false")
    assert "shutbox is installed and running" in pi.run(INSTALLER)
    assert "arm-linux-gnueabihf.so" in pi.run(f"ls {LIBRARIES}/gpiod")


def test_a_match_is_played_on_it(box):
    box.expect_log("gpiod, edges from")
    scores = player.play_match(box)
    assert box.scores() == [scores]


def test_set_up_by_phone_and_its_pages_are_there_unasked(box):
    pi = box.machine
    assert pi.ask(SOCKET, {"request": "progress", "arguments": {}})["ok"]
    pi.run("systemctl start shutbox-web")  # as set-up does

    def connected():
        return json.loads(pi.run(FETCH))["connected"]

    wait_until(connected, "the pages have reached the game")
