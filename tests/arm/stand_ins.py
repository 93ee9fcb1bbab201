"""What the rig adds from outside the image: one layer on the boot partition."""

import re
import shutil
from pathlib import Path

from image import base, debian
from image.host import REPO, cached, link, put, run, scratch

GUEST = Path(__file__).with_name("guest")
SHARED = [REPO / "tests/rig/guest/fakepi.c", REPO / "tests/rig/guest/hands.py"]
PACKAGES = "hostapd"  # only unpacked, so the image must hold all that they need
COMPILERS = {"arm64": "gcc-14-aarch64-linux-gnu", "armhf": "gcc-14-arm-linux-gnueabihf"}
MODULES = ("mac80211_hwsim",)


def fakepi(boot, arch):
    """Compiled for the kernel in `boot` by Debian 13's own cross compiler."""
    version = debian.kernel_version(boot)
    release = version.rsplit("-", 1)[0]

    def make(folder):
        with scratch() as work:
            root = work / "root"
            tools = [COMPILERS[arch], "make", "dash", "bash", "coreutils", "sed", "grep",
                     "base-files", "findutils", "mawk", f"linux-kbuild-{release}",
                     f"linux-headers-{release}-common"]  # fmt: skip
            debian.unpack(base.SUITE, "amd64", tools, root)
            debian.extract(
                debian.download(base.SUITE, arch, f"linux-headers-{version}", work), root
            )
            link(root / "usr/bin/awk", "mawk")
            put(root / "module/Kbuild", "obj-m := fakepi.o\n")
            # An ARM board's device tree is in /proc already.
            source = re.sub(r"\tproc_create_single\(.*\n", "", SHARED[0].read_text())
            source = source.replace('proc_mkdir("device-tree", NULL)', "NULL")
            if arch == "armhf":  # a word has a bit for each line
                source = source.replace("LINES 54", "LINES 32")
            put(root / "module/fakepi.c", source)
            run("chroot", root, "make", "-C", f"/usr/src/linux-headers-{version}", "M=/module",
                "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules")  # fmt: skip
            shutil.copy(root / "module/fakepi.ko", folder)

    return cached("fakepi", [version, SHARED[0]], make) / "fakepi.ko"


def _packages():
    def make(folder):
        debian.extract(debian.download(base.SUITE, base.ARCH, PACKAGES, folder), folder)

    return cached("rig-packages", [PACKAGES], make)


def make_layer(target):
    boot = base.boot_packages()
    version = debian.kernel_version(boot)
    with scratch() as root:
        shutil.copytree(GUEST, root / "rig")
        for path in (fakepi(boot, base.ARCH), SHARED[1]):
            shutil.copy(path, root / "rig")
        shutil.copytree(_packages() / "usr/sbin", root / "usr/sbin")
        put(root / "rig/busybox", (boot / "usr/bin/busybox").read_bytes(), 0o755)
        link(root / "usr/bin/busybox", "/rig/busybox")
        put(root / "usr/lib/modprobe.d/rig.conf", "install i2c_bcm2835 /rig/stand-ins\n")
        # QEMU's watchdog bites the moment that it is started.
        put(root / "usr/lib/systemd/system.conf.d/90-rig.conf", "[Manager]\nRuntimeWatchdogSec=0\n")
        units = root / "usr/lib/systemd/system"
        link(units / "hands.service", "/rig/hands.service")
        link(units / "multi-user.target.wants/hands.service", "../hands.service")
        modules = f"usr/lib/modules/{version}"
        run("cp", "-a", base.layer() / "root" / modules, _made(root / modules).parent)
        debian.copy_modules(boot, MODULES, root)
        link(root / "lib", "usr/lib")
        run("depmod", "-b", root, version)
        for own in (base.layer() / "root" / modules).rglob("*.ko"):
            (root / own.relative_to(base.layer() / "root")).unlink()
        base.squash(root, target)


def _made(folder):
    folder.mkdir(parents=True)
    return folder
