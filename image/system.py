"""The shutbox half of the system: a layer over Debian's, which is quick to make."""

import shutil
from pathlib import Path

from image import python
from image.host import HERE, REPO, link, put

UNITS = "usr/lib/systemd/system"
SHUTBOX_USER = 900  # fixed in guest/configure
FROM_SYSTEMD = {
    "shutbox-polkit.rules": "usr/share/polkit-1/rules.d/60-shutbox.rules",
    "shutbox-udev.rules": "usr/lib/udev/rules.d/60-shutbox.rules",
    "shutbox-journal.conf": "usr/lib/systemd/journald.conf.d/50-shutbox-journal.conf",
    "shutbox-watchdog.conf": "usr/lib/systemd/system.conf.d/10-shutbox-watchdog.conf",
}
ENABLED = (
    "shutbox", "shutbox-web", "shutbox-setup", "NetworkManager", "avahi-daemon", "ssh",
)  # fmt: skip
ENABLED_EARLY = ("shutbox-trial", "systemd-timesyncd")
# They would compete with the game for the card and the processor before its first picture.
# Every ordinary service waits for them, and so for the game too.
AFTER_THE_GAME = ("systemd-udevd", "systemd-udev-trigger", "systemd-timesyncd")
# What the build has done already, or a box has no use for.
MASKED = """
    ldconfig.service systemd-hwdb-update.service systemd-journal-catalog-update.service
    systemd-sysusers.service systemd-update-done.service systemd-firstboot.service
    systemd-remount-fs.service systemd-binfmt.service proc-sys-fs-binfmt_misc.automount
    dev-hugepages.mount dev-mqueue.mount sys-kernel-tracing.mount sys-kernel-config.mount
    sys-fs-fuse-connections.mount modprobe@drm.service modprobe@fuse.service
    modprobe@configfs.service modprobe@efi_pstore.service systemd-modules-load.service
    kmod-static-nodes.service systemd-tmpfiles-setup-dev-early.service
    systemd-tmpfiles-setup-dev.service getty.target systemd-ask-password-console.path
    systemd-ask-password-wall.path
"""


def fill(root: Path, version: str, certificate: Path) -> None:
    """Everything but the Python environment."""
    shutil.copytree(HERE / "root", root, ignore=shutil.ignore_patterns("__pycache__"))
    place = root / python.PLACE.lstrip("/")
    for folder in ("systemd", "mosquitto"):
        shutil.copytree(REPO / folder, place / folder, ignore=shutil.ignore_patterns("__pycache__"))
        for kind in ("service", "socket", "path", "timer"):
            for unit in (REPO / folder).glob(f"*.{kind}"):
                put(root / UNITS / unit.name, unit.read_bytes())
    for name, target in FROM_SYSTEMD.items():
        put(root / target, (REPO / "systemd" / name).read_bytes())
    _arrange_boot(root)
    link(root / "usr/local/bin/shutbox", f"{python.PLACE}/bin/shutbox")
    link(root / "opt/shutbox-league", python.PLACE)
    link(root / "etc/resolv.conf", "/run/NetworkManager/resolv.conf")
    put(root / "etc/machine-id", "")  # systemd fills it in at the first boot
    put(root / "usr/lib/shutbox-image/keyring.pem", certificate.read_bytes())
    release = ['PRETTY_NAME="shutbox on Debian 13"', "ID=debian", "VERSION_ID=13",
               "IMAGE_ID=shutbox", f"IMAGE_VERSION={version}", ""]  # fmt: skip
    put(root / "usr/lib/os-release", "\n".join(release))


def _arrange_boot(root: Path) -> None:
    settings = root / "etc/systemd/system"
    for target, names in (("multi-user", ENABLED), ("sysinit", ENABLED_EARLY)):
        for unit in (f"{name}.service" for name in names):
            link(settings / f"{target}.target.wants" / unit, f"/{UNITS}/{unit}")
    link(settings / "default.target", f"/{UNITS}/multi-user.target")
    for name in AFTER_THE_GAME:
        put(root / UNITS / f"{name}.service.d/after-the-game.conf",
            "[Unit]\nAfter=shutbox.service\n")  # fmt: skip
    for unit in MASKED.split():
        link(settings / unit, "/dev/null")


def set_owners(root: Path) -> None:
    """The checkout's owner and umask must not show in the image."""
    for path in root.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.stat().st_mode & 0o100 else 0o644)
    shutil.chown(root / "etc/shutbox/shutbox.toml", group=SHUTBOX_USER)
    (root / "etc/shutbox/shutbox.toml").chmod(0o640)
