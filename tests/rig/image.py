"""The guest's SD card before shutbox is installed: Debian, a kernel and the stand-in hardware."""

import hashlib
import lzma
import os
import shutil
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

REPO = Path(__file__).resolve().parents[2]
GUEST = Path(__file__).with_name("guest")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shutbox-rig"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}

BASE = [
    "systemd", "systemd-sysv", "udev", "kmod", "procps", "busybox-static", "e2fsprogs", "xz-utils",
    "adduser", "make", "linux-headers-amd64", "python3-dev", "python3-setuptools", "python3-wheel",
    "libc6-dev", "gcc",
]  # fmt: skip
# The installer fetches these itself. The rest are there already, as dpkg is slow in the guest.
LEFT_TO_INSTALL = ("python3-cbor2", "python3-spidev", "mosquitto")


def card_folder(suite, host_python):
    """A folder with card.img, vmlinux and initrd.cpio. Nothing of the firmware is in it."""
    folder = CACHE / f"{suite}-{_key()}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        for stale in CACHE.glob(f"{suite}-*"):
            shutil.rmtree(stale)
        with TemporaryDirectory(dir=CACHE) as scratch:
            _build(suite, Path(scratch), host_python).rename(folder)
    return folder


def _key():
    """All that the image is made from, and the day, since the archives move on."""
    files = [Path(__file__), *sorted(path for path in GUEST.iterdir() if path.is_file())]
    recipe = [date.today(), _packages(), _requirements(), *(path.read_text() for path in files)]
    return hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]


def _packages():
    lists = sorted((REPO / "systemd").glob("packages*.txt"))
    lines = [line for each in lists for line in each.read_text().splitlines()]
    return [line for line in lines if line and not line.startswith("#")]


def _requirements():
    pyproject = tomllib.loads((REPO / "pyproject.toml").read_text())
    extras = pyproject["project"]["optional-dependencies"]
    wanted = pyproject["build-system"]["requires"] + pyproject["project"]["dependencies"]
    wanted += extras["gpiod"] + extras["web"] + extras["venue"]
    return [name for name in wanted if not name.startswith("shutbox")]


def _build(suite, scratch, host_python):
    rig, root, made = scratch / "rig", scratch / "root", scratch / "made"
    shutil.copytree(GUEST, rig)
    _download_wheels(rig, PYTHONS[suite], host_python)
    packages = BASE + [name for name in _packages() if name not in LEFT_TO_INSTALL]
    # The kernel is only unpacked: installing it would bring in, and run, initramfs-tools.
    fetch = f"""
        cd "$1/rig" && mkdir debs && export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" &&
        kernel=$(ls "$1/lib/modules") && apt-get -qq download "linux-image-$kernel" &&
        dpkg-deb --fsys-tarfile linux-image-*.deb | tar -x --keep-directory-symlink -C "$1" &&
        rm linux-image-*.deb && cd debs && apt-get -qq download $(
            apt-get -s install {" ".join(LEFT_TO_INSTALL)} | awk '/^Inst/ {{ print $2 }}')
    """
    run(
        "mmdebstrap", "--mode=root", "--variant=apt", f"--include={','.join(packages)}",
        '--aptopt=Acquire::Retries "5"', *_host_apt_options(),
        "--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        f"--customize-hook=copy-in {rig} /", f"--customize-hook={fetch.strip()}",
        '--customize-hook=chroot "$1" env -i PATH=/usr/sbin:/usr/bin bash /rig/prepare.sh',
        suite, root, f"deb {_mirror()} {suite} main",
    )  # fmt: skip
    made.mkdir()
    (root / "rig/initrd.cpio").rename(made / "initrd.cpio")
    (made / "vmlinux").write_bytes(_unpacked(next(root.glob("boot/vmlinuz-*")).read_bytes()))
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root,
        made / "card.img", "2G")  # fmt: skip
    return made


def _download_wheels(rig, python, host_python):
    """With the host's pip and its settings, for the guest's Python."""
    pip = [host_python, "-m", "pip", "download", "--quiet"]
    guest = ["--only-binary=:all:", f"--python-version={python}"]
    for platform in ("2014", *(f"_2_{glibc}" for glibc in range(17, 37))):
        guest.append(f"--platform=manylinux{platform}_x86_64")
    run(*pip, *guest, "--dest", rig / "wheels", *_requirements())
    for wheel in (rig / "wheels").iterdir():
        if wheel.name.lower().startswith(("pillow-", "cbor2-")):
            wheel.unlink()  # as on 32-bit ARM, where apt's must do
    system = ["--no-deps", "--dest", rig / "system-wheels"]
    run(*pip, *system, "RPi.GPIO==0.7.1")
    lgpio = ["lgpio==0.2.2.0"] if python == "3.11" else []  # it has no wheel for 3.13
    run(*pip, *guest, *system, "gpiozero==2.0.1", "colorzero==2.0", *lgpio)


def _mirror():
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    if not listed.split():
        sys.exit("the rig needs a Debian host, whose apt sources name a Debian mirror")
    return listed.split()[0]


def _host_apt_options():
    """The host's way to its mirror, such as a proxy."""
    wanted = ("Acquire::http::", "Acquire::https::", "Acquire::Check-")
    lines = run("apt-config", "dump").splitlines()
    return [f"--aptopt={line}" for line in lines if line.startswith(wanted)]


def _unpacked(bzimage):
    """The kernel without its own decompressor, which takes seconds under emulation."""
    if (start := bzimage.find(b"\xfd7zXZ\x00\x00")) < 0:
        return bzimage
    return lzma.LZMADecompressor().decompress(bzimage[start:])


def run(*command):
    """A host command, whose output is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}")
    return done.stdout
