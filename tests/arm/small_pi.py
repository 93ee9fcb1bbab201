"""A 32-bit ARM guest for the installer: Debian 13 armhf, with no wheel of gpiod to be had."""

import gzip
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

from image import base, debian, python
from image.host import REPO, cached, link, listed, put, run, scratch
from tests.arm import stand_ins
from tests.rig.machine import PATIENCE, Machine

ARCH = "armhf"
SHARED = REPO / "tests/rig/guest"
SYSTEM = ["?essential", "systemd", "udev", "kmod", "procps", "passwd", "mawk", "tzdata", "apt",
          "gcc", "libc6-dev", "python3-dev"]  # fmt: skip
MODULES = (*debian.VIRTUAL_DISK, "virtio_console")
QEMU = """
    -accel tcg -icount shift=1 -m 512 -nodefaults -nic none -display none -no-reboot
    -chardev file,id=console,path=console.log,append=on -serial chardev:console
    -drive id=card,file=card.img,format=raw,if=none,cache=unsafe
    -device virtio-blk-device,drive=card -chardev socket,id=hands,fd={hands}
    -device virtio-serial-device,max_ports=2 -device virtserialport,chardev=hands
"""
HANDS = """\
[Service]
ExecStart=/usr/bin/python3 -I -S /rig/hands.py
Environment=HOME=/root LANG=C.UTF-8
"""


class SmallPi(Machine):
    def plug(self, **board):
        self._link, guests_end = socket.socketpair()
        words = " ".join(f"{name}={int(value)}" for name, value in board.items())
        command = [*debian.QEMU[ARCH].split(), *QEMU.format(hands=guests_end.fileno()).split()]
        for option in ("kernel", "initrd", "dtb"):
            command += [f"-{option}", self.image / option]
        command += ["-append", f"console=ttyAMA0 quiet panic=-1 norandmaps mitigations=off {words}"]
        with guests_end:
            self._qemu = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.DEVNULL, pass_fds=[guests_end.fileno()]
            )
        self._answers = self._link.makefile("rb")
        assert self._answer(PATIENCE) == "hello"


def card_folder():
    lists = sorted((REPO / "systemd").glob("packages*.txt"))
    packages = SYSTEM + [name for each in lists for name in listed(each)]

    def make(folder):
        _add_boot_files(folder)
        with scratch() as work:
            _unpack(packages, root := work / "root")
            _make_it_a_pi(root)
            _stand_in_for_scripts(root)
            _add_wheels(root / "rig/wheels")
            run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "card.img", "3G")

    recipe = [packages, python.requirements(), Path(__file__), SHARED / "hands.py"]
    return cached("small-pi", recipe, make)


def _add_boot_files(folder):
    boot = debian.boot_packages(base.SUITE, ARCH)
    put(folder / "kernel", next(boot.glob("boot/vmlinuz-*")).read_bytes())
    # ext4 suggests a module that this processor refuses.
    put(folder / "init", (SHARED / "init").read_text().replace('"$module"', '"$module" || true'))
    debian.ram_disk(boot, folder / "init", (*MODULES, "i2c_dev"), folder / "initrd")
    module = stand_ins.fakepi(boot, ARCH)
    run("cpio", "-o", "-H", "newc", "-O", folder / "more", cwd=module.parent, stdin=b"fakepi.ko")
    with (folder / "initrd").open("ab") as initrd:
        initrd.write(gzip.compress((folder / "more").read_bytes()))
    tree = folder / "dtb"
    run(*debian.QEMU[ARCH].split(), "-m", "512", "-nodefaults", "-display", "none",
        "-M", f"dumpdtb={tree}")  # fmt: skip
    run("fdtput", "-ts", tree, "/", "model", "Raspberry Pi 2 Model B Rev 1.1")
    run("fdtput", "-ptx", tree, "/system", "linux,revision", "a01041")


def _unpack(packages, root):
    """Their install scripts would take a quarter of an hour, and the installer needs none."""
    record = """for deb in "$1"/var/cache/apt/archives/*.deb; do
        dpkg-deb --field "$deb" Package Version Architecture Maintainer Description
        printf 'Status: install ok installed\\n\\n'; done >"$1/status" """
    debian.unpack(base.SUITE, ARCH, packages, root, record)
    (root / "var/lib/dpkg").mkdir(exist_ok=True)
    (root / "status").rename(root / "var/lib/dpkg/status")
    for name in ("passwd", "group"):
        put(root / "etc" / name, (root / f"usr/share/base-passwd/{name}.master").read_bytes())
    run("systemd-sysusers", f"--root={root}")
    link(root / "usr/bin/awk", "mawk")
    (root / "usr/local/bin").mkdir(parents=True, exist_ok=True)


def _stand_in_for_scripts(root):
    """Two things that install scripts make are the same on any processor: take the image's."""
    system, bundle = base.layer() / "root", "etc/ssl/certs/ca-certificates.crt"
    put(root / bundle, (system / bundle).read_bytes())
    for path in system.glob(f"usr/lib/python{python.PYTHON}/**/*.pyc"):
        put(root / path.relative_to(system), path.read_bytes())


def _make_it_a_pi(root):
    put(root / "boot/firmware/config.txt", "dtparam=audio=on\n")
    put(root / "etc/machine-id", "1" * 32 + "\n")
    put(root / "etc/hosts", "127.0.0.1 localhost\n")
    put(root / "etc/pip.conf", "[global]\nno-index = true\nfind-links = /rig/wheels\n")
    put(root / "rig/hands.py", (SHARED / "hands.py").read_bytes())
    put(root / "etc/systemd/system/hands.service", HANDS)
    link(root / "etc/systemd/system/multi-user.target.wants/hands.service", "../hands.service")
    for unit in ("getty.target", "systemd-firstboot.service", "systemd-hwdb-update.service"):
        link(root / "etc/systemd/system" / unit, "/dev/null")


def _add_wheels(folder):
    """Stands in for PyPI: what it has for this processor, and gpiod's source."""
    building = tomllib.loads((REPO / "pyproject.toml").read_text())["build-system"]["requires"]
    pip = [sys.executable, "-m", "pip", "download", "--dest", folder]
    platforms = ["2014", *(f"_2_{glibc}" for glibc in range(17, 42))]
    guest = ["--only-binary=:all:", f"--python-version={python.PYTHON}"]
    guest += [f"--platform=manylinux{name}_armv7l" for name in platforms]
    compiled = ("gpiod", "luma", "Pillow")  # luma needs Pillow and cbor2, which come from apt
    wanted = [name for name in python.requirements() if not name.startswith(compiled)]
    run(*pip, *guest, *building, "wheel", "packaging", *wanted)
    run(*pip, *guest, "--no-deps", "luma.oled", "luma.core")
    run(*pip, "--no-deps", "--no-binary=gpiod", "gpiod>=2.1")
