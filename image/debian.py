"""Debian systems for another processor.

mmdebstrap picks and unpacks the packages. Their install scripts then run in a QEMU guest, since
running them on this machine would mean registering an emulator with its kernel.
"""

import gzip
import lzma
import re
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from image.host import HERE, BuildError, cached, mirrors, put, run, scratch

QEMU = {
    "arm64": "qemu-system-aarch64 -M virt -cpu cortex-a53",
    "armhf": "qemu-system-arm -M virt,highmem=off -cpu cortex-a15",
}
KERNELS = {"arm64": "linux-image-arm64", "armhf": "linux-image-armmp"}
VIRTUAL_DISK = ("virtio_mmio", "virtio_blk", "crc32c_generic", "ext4")
FINISHED = "every package is configured"


def unpack(suite: str, arch: str, packages: Sequence[str], root: Path, *hooks: str) -> None:
    """Unpacks the packages and all that they need, and runs none of their scripts."""
    if not (found := mirrors()):
        raise BuildError("this machine's apt sources name no Debian mirror")
    way_out = ("Acquire::http::", "Acquire::https::", "Acquire::Check-")  # such as a proxy
    options = [line for line in run("apt-config", "dump").splitlines() if line.startswith(way_out)]
    sources = [f"deb {found[0]} {suite} main non-free-firmware"]
    if suite == "bookworm":  # apt takes from it only what is asked for by name
        sources.append(f"deb {found[0]} bookworm-backports main")
    run(
        "mmdebstrap", "--mode=root", "--variant=extract", f"--architectures={arch}",
        "--skip=check/qemu,essential/unlink", *(f"--include={name}" for name in packages),
        *(f"--aptopt={option}" for option in ('Acquire::Retries "5"', *options)),
        *(f"--extract-hook={hook}" for hook in hooks),
        suite, root, *sources,
    )  # fmt: skip


def download(suite: str, arch: str, names: str, folder: Path) -> list[Path]:
    """Only the named packages. `names` is shell text, and may ask apt-cache."""
    with scratch() as work:
        fetch = f'cd "{folder}" && export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" && '
        unpack(suite, arch, ["base-passwd"], work / "root", f"{fetch} apt-get download {names}")
    return sorted(folder.glob("*.deb"))


def extract(debs: Iterable[Path], folder: Path) -> str:
    """Replaces the packages with their files. Returns their names and versions, a line each."""
    listing = ""
    for deb in debs:
        listing += run("dpkg-deb", "--showformat=${Package} ${Version}\n", "--show", deb)
        run("dpkg-deb", "--extract", deb, folder)
        deb.unlink()
    return listing


def recent_qemu(processor: str) -> str:
    """QEMU 9 or later, whose Pis have I2C and SPI. On Debian 12 it is among the backports."""
    program = f"qemu-system-{processor}"
    if int(re.findall(r"version (\d+)", run(program, "--version"))[0]) >= 9:
        return program

    def make(folder: Path) -> None:
        extract(download("bookworm", "amd64", "qemu-system-arm/bookworm-backports", folder), folder)

    return str(cached("qemu", [], make) / "usr/bin" / program)


def boot_packages(suite: str, arch: str, others: Sequence[str] = ()) -> Path:
    """The kernel, BusyBox and `others`, unpacked. Installing them would run initramfs-tools."""

    def make(folder: Path) -> None:
        kernel = f"$(apt-cache depends {KERNELS[arch]} | sed -n 's/.*Depends: //p')"
        debs = download(suite, arch, " ".join([kernel, "busybox-static", *others]), folder)
        put(folder / "packages", extract(debs, folder))
        if not (folder / "lib").exists():
            (folder / "lib").symlink_to("usr/lib")
        run("depmod", "-b", folder, kernel_version(folder))

    return cached(f"kernel-{arch}", [suite, others], make)


def kernel_version(boot: Path) -> str:
    return next((boot / "lib/modules").iterdir()).name


def modules(boot: Path, names: Iterable[str]) -> list[Path]:
    """The named modules and those that they need, in the order to load them."""
    shown = run("modprobe", "-C", "/dev/null", "-d", boot, "-S", kernel_version(boot),
                "--show-depends", "-a", *names)  # fmt: skip
    paths = [Path(line.split()[1]) for line in shown.splitlines() if line.startswith("insmod")]
    return list(dict.fromkeys(paths))


def module_bytes(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()


def copy_modules(boot: Path, names: Iterable[str], root: Path) -> None:
    """Unpacked, since the layer that holds them is compressed, and faster to read than xz."""
    for path in modules(boot, names):
        name = str(path.relative_to(boot)).removesuffix(".xz")
        put(root / "usr" / name.removeprefix("usr/"), module_bytes(path))


def ram_disk(boot: Path, init: Path, names: Iterable[str], target: Path) -> None:
    """An initial RAM disk of BusyBox, one script and a few modules, numbered in their order."""
    with scratch() as root:
        put(root / "init", init.read_bytes(), 0o755)
        put(root / "busybox", next(boot.glob("**/bin/busybox")).read_bytes(), 0o755)
        for number, path in enumerate(modules(boot, names), 10):
            put(root / f"modules/{number}-{path.name.split('.')[0]}.ko", module_bytes(path))
        files = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        run("cpio", "-o", "-H", "newc", "-O", target, cwd=root, stdin=files.encode())
    target.write_bytes(gzip.compress(target.read_bytes(), mtime=0))


def install(suite: str, arch: str, packages: Sequence[str], boot: Path, tar: Path) -> None:
    """A whole system with the packages installed, as a tar file."""
    with scratch() as work:
        root, disk = work / "root", work / "disk"
        keep = 'mkdir "$1/debs" && mv "$1"/var/cache/apt/archives/*.deb "$1/debs"'
        unpack(suite, arch, ["?essential", *packages], root, keep)
        put(root / "configure", (HERE / "guest/configure").read_bytes(), 0o755)
        run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal", "-d", root, disk, "3G")
        ram_disk(boot, HERE / "guest/init", VIRTUAL_DISK, work / "initrd")
        with tar.open("wb") as file:
            file.truncate(2 << 30)
        command = [
            *QEMU[arch].split(), "-m", "1024", "-nodefaults", "-nic", "none", "-display", "none",
            "-no-reboot", "-serial", f"file:{work / 'console'}", "-initrd", str(work / "initrd"),
            "-kernel", str(next(boot.glob("boot/vmlinuz-*"))),
            "-append", "console=ttyAMA0 quiet panic=-1 norandmaps mitigations=off init_on_alloc=0",
        ]  # fmt: skip
        for name, path in (("tar", tar), ("root", disk)):  # the last is the guest's first
            command += ["-drive", f"id={name},file={path},format=raw,if=none,cache=unsafe"]
            command += ["-device", f"virtio-blk-device,drive={name}"]
        subprocess.run(command, stdin=subprocess.DEVNULL, check=False)
        if FINISHED not in (console := (work / "console").read_text(errors="replace")):
            raise BuildError(f"installing the packages failed:\n{console[-4000:]}")
