"""The ARM rig: builds the card image, and checks it on QEMU's Raspberry Pi 3."""

import argparse
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from image import host
from tests.rig.__main__ import _venv

LIBRARIES = ("pytest", "PIL", "zxingcpp")


def main():
    parser = argparse.ArgumentParser(
        prog="sudo python3 -m tests.arm", description=__doc__, epilog="The rest goes to pytest."
    )
    parser.add_argument("--image", type=Path, help="an image that is built already")
    parser.add_argument("--keys", type=Path, default=host.CACHE / "rig-keys", help="its keys")
    parser.add_argument("--seed", default="1", help="picks the moments of the power cuts")
    args, for_pytest = parser.parse_known_args()
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        parser.error("the rig needs Debian on x86-64")
    if os.geteuid():
        parser.error("building the image needs root; run it again with sudo")
    os.umask(0o022)
    host.install_tools()
    python = sys.executable if all(map(importlib.util.find_spec, LIBRARIES)) else _venv()
    with host.scratch() as work:
        environment = {
            **os.environ,
            "SHUTBOX_ARM_IMAGE": str(args.image.resolve() if args.image else ""),
            "SHUTBOX_ARM_KEYS": str(args.keys.resolve()),
            "SHUTBOX_ARM_SEED": args.seed,
            "SHUTBOX_ARM_WORK": str(work),
            "PYTHONPATH": f"{host.REPO}:{host.REPO / 'firmware'}",
        }
        command = [python, "-m", "pytest", "-xv", "--durations=0", *for_pytest]
        return subprocess.call(command, cwd=Path(__file__).parent, env=environment)


if __name__ == "__main__":
    sys.exit(main())
