"""A system slot, and the card that holds it."""

import gzip
import shutil
from pathlib import Path

from image import base, debian
from image.host import HERE, REPO, cached, put, run, scratch

BOOT = HERE / "boot"
BOARDS = {
    "bcm2837-rpi-zero-2-w": "Zero 2 W", "bcm2837-rpi-3-a-plus": "3 A+", "bcm2837-rpi-3-b": "3 B",
    "bcm2837-rpi-3-b-plus": "3 B+", "bcm2711-rpi-4-b": "4 B",
}  # fmt: skip
PI_FIRMWARE = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")
# The watchdog's driver is also what restarts a Pi. The Pi 4's card hangs on two regulators.
TO_REACH_THE_ROOT = (
    "bcm2835_wdt", "bcm2835_rng", "iproc_rng200", "bcm2835", "fixed", "gpio_regulator",
    "sdhci_iproc", "crc32c_generic", "ext4", "loop", "squashfs", "overlay", "vfat", "nls_cp437",
    "nls_ascii",
)  # fmt: skip
NEW_CARD = "good=A\ntrial=none\ntries=0\ndata=new\n"


def apply_overlay(tree: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    overlay = target.with_suffix(".dtbo")
    run("dtc", "-q", "-@", "-o", overlay, "-O", "dtb", "-I", "dts", BOOT / "shutbox.dtso")
    run("fdtoverlay", "-i", tree, "-o", target, overlay)
    overlay.unlink()


def _trees() -> list[Path]:
    folder = next(base.boot_packages().glob("usr/lib/linux-image-*/broadcom"))
    return [folder / f"{board}.dtb" for board in BOARDS]


def _kernel() -> Path:
    """What U-Boot loads from a slot."""
    packages = base.boot_packages()

    def make(folder: Path) -> None:
        kernel = next(packages.glob("boot/vmlinuz-*")).read_bytes()
        put(folder / "kernel.gz", gzip.compress(kernel, 6, mtime=0))
        debian.ram_disk(packages, BOOT / "init", TO_REACH_THE_ROOT, folder / "initrd")
        for tree in _trees():
            apply_overlay(tree, folder / "trees/broadcom" / tree.name)

    recipe = [packages.name, TO_REACH_THE_ROOT, BOARDS, BOOT / "init", BOOT / "shutbox.dtso"]
    return cached("kernel-files", recipe, make)


def make_slot(shutbox_root: Path, target: Path) -> None:
    """U-Boot can't read squashfs, so the layers lie in a plain file system beside the kernel."""
    with scratch() as work:
        run("cp", "-al", _kernel(), files := work / "slot")
        (files / "1-debian.squashfs").hardlink_to(base.layer() / "debian.squashfs")
        base.squash(shutbox_root, files / "2-shutbox.squashfs")
        size = sum(path.stat().st_size for path in files.rglob("*")) + (2 << 20)
        target.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-b", "4096", "-N", "64", "-m", "0", "-d", files,
            "-O", "^has_journal,^resize_inode", target, f"{size >> 10}k")  # fmt: skip


def make_state(text: str, target: Path) -> None:
    run("mkenvimage", "-s", "0x200", "-p", "0", "-o", target, "-", stdin=text.encode())


def make_card(slot: Path, target: Path) -> None:
    packages = base.boot_packages()
    with scratch() as work:
        (boot := work / "boot").mkdir()
        firmware = [packages / "usr/lib/raspi-firmware" / name for name in PI_FIRMWARE]
        u_boot = packages / "usr/lib/u-boot/rpi_arm64/u-boot.bin"
        texts = [BOOT / "config.txt", BOOT / "cmdline.txt", REPO / "systemd/shutbox.example.toml"]
        for path in (*firmware, u_boot, *_trees(), *texts):
            shutil.copy(path, boot)
        for name in ("raspi-firmware", "u-boot-rpi"):
            licence = packages / f"usr/share/doc/{name}/copyright"
            shutil.copy(licence, boot / f"LICENCE.{name}.txt")
        run("mkimage", "-A", "arm64", "-T", "script", "-C", "none", "-d", BOOT / "boot.cmd",
            boot / "boot.scr")  # fmt: skip
        run("mkenvimage", "-s", "0x4000", "-o", boot / "uboot.env", BOOT / "uboot.env.txt")
        make_state(NEW_CARD, work / "state.bin")
        put(work / "data.bin", bytes(4 << 20))
        (work / "slot.img").symlink_to(slot)
        (work / "empty").mkdir()
        run("genimage", "--config", BOOT / "genimage.cfg", "--rootpath", "empty", "--inputpath",
            ".", "--outputpath", "out", "--tmppath", "tmp", cwd=work)  # fmt: skip
        (work / "out/card.img").rename(target)
