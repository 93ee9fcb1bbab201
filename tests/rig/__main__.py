"""The kernel rig: installs what it needs, builds a guest, and checks shutbox in it."""

import argparse
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rig.image import CACHE, PYTHONS, REPO, card_folder, run

HOST_PACKAGES = {"qemu-system-x86_64": "qemu-system-x86", "mmdebstrap": "mmdebstrap",
                 "mke2fs": "e2fsprogs"}  # fmt: skip
HOST_LIBRARIES = ("pytest>=8", "pytest-xdist", "Pillow", "zxing-cpp")


def main():
    parser = argparse.ArgumentParser(
        prog="sudo python3 -m tests.rig", description=__doc__, epilog="The rest goes to pytest."
    )
    parser.add_argument("--suite", choices=PYTHONS, default="bookworm", help="the guest's Debian")
    args, for_pytest = parser.parse_known_args()
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        parser.error("the rig needs Debian on x86-64")
    if os.geteuid():
        parser.error("building the guest needs root; run it again with sudo")
    _timed("Installing the host's packages", _install_packages)
    python = _timed("Installing the host's libraries", _venv)
    image = _timed(f"Building the {args.suite} guest", lambda: card_folder(args.suite, python))
    with TemporaryDirectory(prefix="run-", dir=CACHE) as work:
        environment = {
            **os.environ,
            "SHUTBOX_RIG_IMAGE": str(image),
            "SHUTBOX_RIG_WORK": work,
            "PYTHONPATH": f"{REPO}:{REPO / 'firmware'}",
        }
        command = [python, "-m", "pytest", "-xv", "--durations=5", "-n2", "--dist=loadgroup"]
        return subprocess.call([*command, *for_pytest], cwd=Path(__file__).parent, env=environment)


def _timed(what, work):
    print(f"{what}...", end=" ", flush=True)
    start, result = time.monotonic(), work()
    print(f"{time.monotonic() - start:.0f} s", flush=True)
    return result


def _install_packages():
    missing = [package for program, package in HOST_PACKAGES.items() if not shutil.which(program)]
    if not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600", "-o", "Acquire::Retries=5"]
    # The lists also name the guest's mirror. One stale source must not stop the rest.
    subprocess.run([*apt, "update"], check=False)
    if missing:
        subprocess.run(
            [*apt, "install", "-y", "--no-install-recommends", *missing],
            env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True,
        )  # fmt: skip


def _venv():
    python = CACHE / "venv/bin/python"
    made_with, wanted = CACHE / "venv/libraries", " ".join(HOST_LIBRARIES)
    if not (python.exists() and made_with.exists() and made_with.read_text() == wanted):
        run(sys.executable, "-m", "venv", "--clear", CACHE / "venv")
        run(python, "-m", "pip", "install", *HOST_LIBRARIES)
        made_with.write_text(wanted)
    return python


if __name__ == "__main__":
    sys.exit(main())
