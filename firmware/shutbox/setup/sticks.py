"""USB sticks, mounted read-only for as long as their updates are looked at."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from shutbox.setup.system import Failed, System

MOUNTS = "/run/shutbox-sticks"
_FILE_SYSTEMS = {"vfat": "vfat", "exfat": "exfat", "ext4": "ext4", "ntfs": "ntfs3"}


@asynccontextmanager
async def bundles(system: System) -> AsyncIterator[dict[str, Path]]:
    """Those at the top of each stick, by name."""
    listed = await system.run("lsblk", "--json", "--output", "NAME,TRAN,FSTYPE,MOUNTPOINT")
    sticks = [disk for disk in json.loads(listed)["blockdevices"] if disk["tran"] == "usb"]
    mounted: list[str] = []
    found: dict[str, Path] = {}
    try:
        for part in (part for disk in sticks for part in disk.get("children", [disk])):
            if part["fstype"] not in _FILE_SYSTEMS or part["mountpoint"]:
                continue
            folder = f"{MOUNTS}/{part['name']}"
            with suppress(Failed, OSError):  # one bad stick must not hide another
                # systemd does the mounting, so that this service needs no right to.
                await system.run(
                    "systemd-mount", "--collect", "--fsck=no", "--automount=no",
                    f"--type={_FILE_SYSTEMS[part['fstype']]}", "--options=ro,nosuid,nodev,noexec",
                    f"/dev/{part['name']}", folder,
                )  # fmt: skip
                mounted.append(folder)
                found |= {each.name: each for each in system.path(folder).iterdir() if _fits(each)}
        yield dict(sorted(found.items()))
    finally:
        for folder in mounted:
            await system.attempt("systemd-mount", "--umount", folder)


def _fits(path: Path) -> bool:
    """A Mac leaves a hidden `._` twin beside each file."""
    named = path.suffix.lower() == ".raucb" and not path.name.startswith(".")
    return named and path.name.isprintable() and not path.is_symlink() and path.is_file()
