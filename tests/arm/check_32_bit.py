"""The installer on 32-bit ARM, where it must compile gpiod."""

from shutbox.setup.requests import SOCKET
from tests.arm.small_pi import SmallPi, card_folder
from tests.rig import player
from tests.rig.box import Box
from tests.rig.install import CLONE, INSTALLER, _project
from tests.rig.machine import wait_until

LIBRARIES = "/opt/shutbox/current/lib/python3*/site-packages"
FETCH = """sleep 2; exec 3<>/dev/tcp/127.0.0.1/8080 &&
    printf 'GET /api/table HTTP/1.0\\r\\nHost: 127.0.0.1\\r\\n\\r\\n' >&3 && cat <&3"""


def test_the_installer_compiles_gpiod_and_a_match_is_played_on_it(work):
    files = card_folder()
    (folder := work / "small-pi").mkdir()
    box = Box(pi := SmallPi(files, files / "card.img", folder))
    try:
        box.plug()
        assert pi.run("uname -m; getconf LONG_BIT").split() == ["armv7l", "32"]
        assert not pi.run("find /rig/wheels -name 'gpiod*.whl'")
        pi.write("/tmp/clone.tar", _project())
        pi.run(f"mkdir -p '{CLONE}' && tar -xf /tmp/clone.tar -C '{CLONE}'")
        assert "shutbox is installed and running" in pi.run(INSTALLER)
        assert "arm-linux-gnueabihf.so" in pi.run(f"ls {LIBRARIES}/gpiod")
        box.expect_log("gpiod, edges from")
        scores = player.play_match(box)
        assert box.scores() == [scores]
        # Set-up by phone is there unless it is left out, and it starts the pages when asked.
        assert pi.ask(SOCKET, {"request": "progress", "arguments": {}})["ok"]
        pi.run("systemctl start shutbox-web")
        assert '"connected": true' in wait_until(lambda: pi.run(FETCH), "the pages answer")
    finally:
        pi.unplug()
        print(pi.console.read_text(errors="replace")[-3000:])
