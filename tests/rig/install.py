"""The first install, done once for all the checks, which each get a copy of that card."""

import io
import json
import tarfile
from dataclasses import asdict, dataclass

from tests.rig.box import BOOT_SETTINGS, Box
from tests.rig.image import REPO

CLONE = "/home/pi/my games/shutbox"
INSTALLER = f"'{CLONE}/systemd/install.sh'"
SETTINGS = "/etc/shutbox/shutbox.toml"
CONFIG_TXT = "/boot/firmware/config.txt"


@dataclass(frozen=True)
class FirstInstall:
    config_before: str
    output: str
    settings: str
    faults: list[str]  # before the reboot that it asks for

    def save(self, path):
        path.write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path):
        return cls(**json.loads(path.read_text()))


def install_afresh(box: Box):
    box.plug(i2c=False)
    machine = box.machine
    machine.write("/tmp/clone.tar", _project())
    machine.run(f"mkdir -p '{CLONE}' && tar -xf /tmp/clone.tar -C '{CLONE}'")
    # As from a checkout on Windows. The upgrades in check_installer.py run the same copy.
    machine.run(f"find '{CLONE}/systemd' -type f -exec sed -i 's/$/\\r/' {{}} +")
    config_before = machine.run(f"cat {CONFIG_TXT}")
    # The first check would try other panels under the checks' feet. Set-up would slow each of
    # their boots, and so is left to an upgrade in check_installer.py.
    machine.write(BOOT_SETTINGS, b"box.first_check = false")
    output = machine.run(f"{INSTALLER} --no-setup")
    faults = box.expect(phase="ready")["faults"]
    settings = machine.run(f"cat {SETTINGS}; sed -i /^first_check/d {SETTINGS}; rm {BOOT_SETTINGS}")
    machine.power_off()
    return FirstInstall(config_before, output, settings, faults)


def _project():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in ("pyproject.toml", "README.md", "LICENSE", "firmware", "systemd", "mosquitto"):
            archive.add(REPO / name, name, filter=_unless_generated)
    return packed.getvalue()


def _unless_generated(member):
    return None if member.name.endswith(("__pycache__", ".egg-info")) else member
