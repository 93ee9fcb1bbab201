"""The Debian half of the system, which is slow to make and seldom changes."""

import shutil
from pathlib import Path

from image import debian
from image.host import HERE, REPO, cached, listed, put, run, scratch

SUITE, ARCH = "trixie", "arm64"
BOOT_PACKAGES = ("raspi-firmware", "u-boot-rpi", "firmware-brcm80211")
ONLY_FOR_THE_INSTALLER = {"python3-pip"}
# The panel reads three files of these large packages.
FONTS = {
    "fonts-misaki": ["truetype/misaki/misaki_gothic_2nd.ttf"],
    "fonts-unifont": ["opentype/unifont/unifont_jp.otf", "opentype/unifont/unifont_upper.otf"],
}

NOT_TO_BE_SHARED = """
    etc/ssh/ssh_host_* etc/machine-id var/lib/dbus/machine-id var/lib/systemd/random-seed
    var/lib/systemd/credential.secret var/lib/NetworkManager/* etc/hostname etc/resolv.conf
"""
# The last two lines are what systemd would start or work out at boot. system.py enables the rest.
NOT_NEEDED = """
    usr/share/man usr/share/info usr/share/locale/* usr/share/bash-completion usr/share/zsh
    usr/lib/*/gconv var/lib/dpkg var/lib/apt var/lib/ucf var/lib/systemd/deb-* var/cache/* var/log/*
    etc/apt usr/lib/udev/hwdb.* var/lib/systemd/catalog usr/lib/systemd/catalog lost+found
    etc/systemd/system/*.wants usr/lib/systemd/system/timers.target.wants
    usr/lib/systemd/system-generators/*
"""


def packages() -> list[str]:
    names = {*listed(HERE / "packages.txt"), *listed(REPO / "systemd/packages.txt")}
    return sorted(names - ONLY_FOR_THE_INSTALLER - set(FONTS))


def boot_packages() -> Path:
    return debian.boot_packages(SUITE, ARCH, BOOT_PACKAGES)


def installed() -> Path:
    """A folder with root.tar."""

    def make(folder: Path) -> None:
        debian.install(SUITE, ARCH, packages(), boot_packages(), folder / "root.tar")

    return cached("debian", [SUITE, packages(), HERE / "guest/configure"], make)


def layer() -> Path:
    """A folder with debian.squashfs, its package list, and its Python to compile with."""

    def make(folder: Path) -> None:
        root = folder / "root"
        root.mkdir()
        run("tar", "--extract", "--numeric-owner", "-f", installed() / "root.tar", "-C", root)
        listing = run("dpkg-query", f"--admindir={root}/var/lib/dpkg", "--show",
                      "--showformat=${Package} ${Version}\n")  # fmt: skip
        _remove(root, NOT_NEEDED + NOT_TO_BE_SHARED)
        _add_drivers(root)
        listing += _add_fonts(root) + (boot_packages() / "packages").read_text()
        put(folder / "packages", listing)
        squash(root, folder / "debian.squashfs")

    recipe = [installed().name, boot_packages().name, Path(__file__), HERE / "modules.txt"]
    return cached("debian-layer", recipe, make)


def squash(root: Path, target: Path) -> None:
    root.chmod(0o755)
    run("mksquashfs", root, target, "-noappend", "-quiet", "-b", "64K",
        "-comp", "zstd", "-Xcompression-level", "7")  # fmt: skip


def _remove(root: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(root.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
    # The copyright files stay, as the licences ask.
    for path in list(root.glob("usr/share/doc/*/**/*")):
        if path.is_file() and path.name != "copyright":
            path.unlink()


def _add_fonts(root: Path) -> str:
    """Returns their lines of the package list."""
    with scratch() as work:
        listing = debian.extract(debian.download(SUITE, ARCH, " ".join(FONTS), work), work)
        for package, files in FONTS.items():
            for name in (f"doc/{package}/copyright", *(f"fonts/{file}" for file in files)):
                put(root / "usr/share" / name, (work / "usr/share" / name).read_bytes())
    return listing


def _add_drivers(root: Path) -> None:
    boot = boot_packages()
    version = debian.kernel_version(boot)
    debian.copy_modules(boot, listed(HERE / "modules.txt"), root)
    for index in (boot / "lib/modules" / version).glob("modules.[bo]*"):
        shutil.copy(index, root / "usr/lib/modules" / version)
    run("depmod", "-b", root, version)
    for pattern in ("usr/lib/firmware/*/*fmac434[35][056]*", "usr/share/doc/*/copyright"):
        for path in boot.glob(pattern):
            put(root / path.relative_to(boot), path.read_bytes())
    for folder in ("data", "boot/firmware"):
        (root / folder).mkdir(parents=True, exist_ok=True)
