"""The build machine: its commands, its packages, and the cache that keeps rebuilds short."""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
REPO = HERE.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shutbox-image"

# Debian's qemu-user, unlike qemu-user-static, registers nothing with the kernel.
TOOLS = {
    "mmdebstrap": "mmdebstrap", "genimage": "genimage", "rauc": "rauc", "openssl": "openssl",
    "mksquashfs": "squashfs-tools", "mke2fs": "e2fsprogs", "mkfs.vfat": "dosfstools",
    "mcopy": "mtools", "dtc": "device-tree-compiler", "depmod": "kmod", "cpio": "cpio",
    "mkenvimage": "u-boot-tools",
    "qemu-system-aarch64": "qemu-system-arm", "qemu-aarch64": "qemu-user",
}  # fmt: skip


class BuildError(Exception):
    """A step failed, and the text says which and why."""


def run(*command: str | Path, cwd: Path | None = None, stdin: bytes = b"") -> str:
    """A command's output, which is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, cwd=cwd, input=stdin)
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        errors = done.stderr.decode(errors="replace")
        raise BuildError(f"{command[0]} failed:\n{output[-3000:]}\n{errors[-3000:]}".strip())
    return output


def install_tools(tools: Mapping[str, str] = TOOLS) -> None:
    missing = sorted({package for tool, package in tools.items() if not shutil.which(tool)})
    if not missing and mirrors():
        return
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600", "-o", "Acquire::Retries=5"]
    with step(f"Installing {' '.join(missing) or 'the package lists'}"):
        subprocess.run([*apt, "update"], check=False)  # one stale source must not stop the rest
        quietly = ["env", "DEBIAN_FRONTEND=noninteractive"]
        run(*quietly, *apt, "install", "-y", "--no-install-recommends", *missing)


def mirrors() -> list[str]:
    """The Debian mirrors in this machine's own sources."""
    return run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()


@contextmanager
def step(what: str) -> Iterator[None]:
    print(f"{what}...", flush=True)
    start = time.monotonic()
    yield
    print(f"{what} took {time.monotonic() - start:.0f} s", flush=True)


def cached(name: str, recipe: Iterable[object], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills. It is made again only when something in `recipe` changes."""
    parts = [part.read_bytes() if isinstance(part, Path) else part for part in recipe]
    folder = CACHE / f"{name}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}"
    if not folder.exists():
        with scratch() as work, step(f"Building {name}"):
            (made := work / "made").mkdir()
            make(made)
            if not folder.exists():  # another build may have got there first
                made.rename(folder)
    return folder


@contextmanager
def scratch() -> Iterator[Path]:
    """Beside the cache, as /tmp may be small, and so that files can be moved in."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="scratch", dir=CACHE) as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def put(path: Path, content: str | bytes, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.chmod(mode)


def link(path: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def listed(path: Path) -> list[str]:
    """The words of a list file, without its comments."""
    return [word for line in path.read_text().splitlines() for word in line.split("#")[0].split()]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
