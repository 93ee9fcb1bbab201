"""QEMU's Pi Zero, whose clock counts instructions. As a program, it runs a shell command there.

The guest is Debian 12 armel, unpacked into a RAM disk, with this checkout's firmware and tools.
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from image import debian
from image.host import REPO, BuildError, cached, install_tools, put, run, scratch

SUITE, ARCH, PYTHON = "bookworm", "armel", "3.11"
TOOLS = {"mmdebstrap": "mmdebstrap", "cpio": "cpio", "qemu-system-arm": "qemu-system-arm",
         "qemu-arm": "qemu-user", "fdtput": "device-tree-compiler"}  # fmt: skip
PACKAGES = ("python3", "python3-pil", "python3-cbor2", "busybox",
            "fonts-misaki", "fonts-unifont")  # fmt: skip
LIBRARIES = ("gpiozero", "colorzero", "luma.oled", "luma.core", "smbus2", "openskill", "segno")
WITH_ALL_IT_NEEDS = "aiohttp"  # Debian 12's is too old. It runs without its compiled parts
SITE = f"usr/local/lib/python{PYTHON}/dist-packages"
UNUSED = ("usr/share/doc", "usr/share/man", "usr/share/locale", "usr/lib/*/gconv", "var/cache",
          "var/lib/apt", "usr/share/perl", "usr/lib/*/perl*")  # fmt: skip
BOARD = "-M raspi0 -icount shift=2,sleep=off -nic none -display none -no-reboot"
# The power driver would reset QEMU's board as it boots. A tmpfs root would be too small.
KERNEL_OPTIONS = (
    "console=ttyAMA0 loglevel=0 random.trust_bootloader=on "
    "initcall_blacklist=bcm2835_pm_driver_init rootfstype=ramfs"
)
BEGAN, ENDED = "the command begins", "the command ended with"
INIT = f"""#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /proc /sys /dev /tmp /var/tmp
mount -t proc proc /proc; mount -t sysfs sys /sys; mount -t devtmpfs dev /dev
mount -t tmpfs -o size=60% scratch /var/tmp
exec </dev/null >/dev/ttyAMA0 2>&1
ip link set lo up
export PATH=/usr/bin:/bin LANG=C.UTF-8 HOME=/tmp SHUTBOX_ZERO_GUEST=1
cd /project
echo {BEGAN}
sh /command
echo {ENDED} $?
"""


def run_there(command: str, data: Path | None = None) -> Iterator[str]:
    """The lines that a shell command prints. Raises CalledProcessError if it fails.

    The guest has a copy of the folder `data` as /data.
    """
    install_tools(TOOLS)
    system = _system()
    with scratch() as work:
        _add_project(root := work / "root", system)
        if data:
            shutil.copytree(data, root / "data")
        put(root / "init", INIT, 0o755)
        put(root / "command", command)
        _pack(root, work / "more")
        put(work / "initrd", (system / "initrd").read_bytes() + (work / "more").read_bytes())
        # Without a seed, such as a Pi's firmware gives, the kernel spins for seconds to find one.
        shutil.copy(system / "dtb", work / "dtb")
        run("fdtput", "-t", "bu", work / "dtb", "/chosen", "rng-seed", *map(str, os.urandom(64)))
        files = {"kernel": system / "kernel", "dtb": work / "dtb", "initrd": work / "initrd"}
        qemu = [debian.recent_qemu("arm"), *BOARD.split(), "-append", KERNEL_OPTIONS]
        qemu += ["-serial", "stdio", "-monitor", "none"]
        qemu += [word for option, path in files.items() for word in (f"-{option}", str(path))]
        with subprocess.Popen(
            qemu,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as guest:
            try:
                yield from _output(map(str.rstrip, guest.stdout or ()), command)
            finally:
                guest.kill()  # it can't power itself off


def _output(console: Iterator[str], command: str) -> Iterator[str]:
    console = takewhile(lambda line: "Kernel panic" not in line, console)
    booting = list(takewhile(lambda line: line != BEGAN, console))
    for line in console:
        if line.startswith(ENDED):
            if status := int(line.split()[-1]):
                raise subprocess.CalledProcessError(status, command)
            return
        yield line
    raise BuildError("\n".join(["the Pi Zero guest stopped too soon", *booting]))


def _system() -> Path:
    def make(folder: Path) -> None:
        with scratch() as work:
            kernel = "$(apt-cache depends linux-image-rpi | sed -n 's/.*Depends: //p')"
            debian.extract(debian.download(SUITE, ARCH, kernel, work), work)
            shutil.copy(next(work.glob("boot/vmlinuz-*")), folder / "kernel")
            shutil.copy(next(work.rglob("bcm2835-rpi-zero.dtb")), folder / "dtb")
        debian.unpack(SUITE, ARCH, PACKAGES, root := folder / "root")
        for path in [path for pattern in UNUSED for path in root.glob(pattern)]:
            shutil.rmtree(path)
        pip = [sys.executable, "-m", "pip", "install", "--no-compile", f"--target={root / SITE}"]
        run(*pip, "--no-deps", *LIBRARIES)
        run(*pip, WITH_ALL_IT_NEEDS)
        for for_this_processor in list((root / SITE).rglob("*.so")):
            for_this_processor.unlink()
        put(root / "etc/hosts", "127.0.0.1 localhost\n")
        _compile(root, root)
        _pack(root, folder / "initrd")

    return cached("zero", [PACKAGES, LIBRARIES, WITH_ALL_IT_NEEDS, UNUSED], make)


def _add_project(root: Path, system: Path) -> None:
    no_bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(REPO / "firmware/shutbox", root / SITE / "shutbox", ignore=no_bytecode)
    shutil.copytree(REPO / "tools", root / "project/tools", ignore=no_bytecode)
    _compile(root, system / "root")


def _compile(root: Path, system: Path) -> None:
    """Bytecode suits any processor, so only another version of Python calls for the guest's."""
    python = [sys.executable]
    if not sys.version.startswith(f"{PYTHON}."):
        python = ["qemu-arm", "-L", str(system), f"{system}/usr/bin/python{PYTHON}"]
    run(*python, "-I", "-m", "compileall", "-q", "-s", root, "-p", "/", root)


def _pack(root: Path, target: Path) -> None:
    names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    run("cpio", "-o", "-H", "newc", "-O", target, cwd=root, stdin=names.encode())


def main(command: list[str]) -> int:
    try:
        for line in run_there(command[0] if len(command) == 1 else shlex.join(command)):
            print(line, flush=True)
    except subprocess.CalledProcessError as error:
        return error.returncode
    return 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
