"""The installer on 32-bit ARM, where it must compile gpiod."""

from tests.arm.small_pi import SmallPi, card_folder
from tests.rig import player
from tests.rig.box import Box
from tests.rig.install import CLONE, INSTALLER, _project

LIBRARIES = "/opt/shutbox/current/lib/python3*/site-packages"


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
        assert "shutbox is installed and running" in pi.run(f"{INSTALLER} --no-setup")
        assert "arm-linux-gnueabihf.so" in pi.run(f"ls {LIBRARIES}/gpiod")
        box.expect_log("gpiod, edges from")
        scores = player.play_match(box)
        assert box.scores() == [scores]
    finally:
        pi.unplug()
        print(pi.console.read_text(errors="replace")[-3000:])
