"""The data folder: its names, its lock, and the drafts that are made in it."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shutbox.durable import publish, sync_folder
from shutbox.faults import Fault
from shutbox.store.errors import InUse

DATABASE = "shutbox.db"
INCOMING = "incoming.db"
BACKLOG = "backlog"
TO_ERASE = "to-erase.json"
SWITCH_ON = "switch-on"
BACKUPS = "backups"
# What a database is called once another has taken its place. Only a superseded one is deleted.
DAMAGED, REPLACED, SUPERSEDED = "damaged", "replaced", "superseded"
COMPANIONS = ("-wal", "-shm", "-journal")
ROOM_FOR_PLAY = 4_000_000
MOUNTS = Path("/proc/self/mounts")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def size_of(path: Path) -> int | None:
    """None if there is no such file. Being refused a look is an error, not an absence."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def numbered(folder: Path, stem: str) -> list[Path]:
    """The files STEM-1.db, STEM-2.db and so on, the newest first. No clock is involved."""
    with suppress(OSError):
        found = (each for each in folder.glob(f"{stem}-*") if re.match(r"\w+-\d+\.db$", each.name))
        return sorted(found, key=_number, reverse=True)
    return []


def backups(folder: Path) -> list[Path]:
    return numbered(folder / BACKUPS, "auto")


def is_unused(folder: Path) -> bool:
    if size_of(folder / DATABASE) is not None or backups(folder) or [*folder.glob("next.*")]:
        return False
    return size_of(folder / DATABASE) is None  # a job may have just installed the next one


def next_numbered(folder: Path, stem: str) -> Path:
    last = max(map(_number, numbered(folder, stem)), default=0)
    return folder / f"{stem}-{last + 1}.db"


def _number(path: Path) -> int:
    return int(path.stem.rpartition("-")[2])


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def give_to_owner(path: Path) -> None:
    """What root makes in the data folder belongs to the folder's owner: the daemon's user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        with suppress(PermissionError):  # FAT has no owners
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def need_room_to_copy(path: Path, folder: Path) -> None:
    """A copy must never take the room that play needs."""
    from shutil import disk_usage

    if disk_usage(folder).free < (size_of(path) or 0) + ROOM_FOR_PLAY:
        raise OSError(errno.ENOSPC, "no room for a copy")


def discard(path: Path, suffixes: tuple[str, ...] = (*COMPANIONS, "")) -> None:
    for suffix in suffixes:
        with suppress(OSError):
            beside(path, suffix).unlink()


@contextmanager
def drafting(draft: Path, ours: bool = True) -> Iterator[Path]:
    """A new, empty file that is gone afterwards, unless `publish` has moved it."""
    discard(draft)
    try:
        draft.touch(0o644, exist_ok=False)
        if ours:
            give_to_owner(draft)
        yield draft
    finally:
        discard(draft)


def write(path: Path, text: str) -> None:
    with drafting(beside(path, ".draft")) as draft:
        draft.write_text(text, "utf-8")
        publish(draft, path)


def delete(path: Path) -> None:
    """For a file whose return after a power cut would do harm."""
    if size_of(path) is not None:
        path.unlink()
        sync_folder(path.parent)


def install(draft: Path, aside_as: str) -> None:
    """Puts a draft in the database's place. Once it is published, a power cut can't undo that."""
    publish(draft, draft.with_name(f"next.{aside_as}"))
    finish_installing(draft.parent)


def finish_installing(folder: Path) -> None:
    database = folder / DATABASE
    for stem in (DAMAGED, REPLACED, SUPERSEDED):
        if (ready := folder / f"next.{stem}").exists():
            # The log goes with its database: it must never meet another one.
            aside = next_numbered(folder, stem)
            for suffix in (*COMPANIONS, ""):
                with suppress(FileNotFoundError):
                    beside(database, suffix).replace(beside(aside, suffix))
            sync_folder(folder)
            publish(ready, database)


def lock(folder: Path) -> int | None:
    """A handle that keeps other daemons out until it is closed, or its process dies."""
    if sys.platform == "win32":
        import msvcrt

        handle = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(handle)
            raise InUse from None
    else:
        import fcntl

        # The folder itself: that needs no room, and works on a read-only card.
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(handle)
            if isinstance(error, BlockingIOError):
                raise InUse from None
            return None  # a network mount may have no locks
    return handle


def volatile(folder: Path) -> tuple[Fault, ...]:
    """A warning if what is written there won't outlast the power."""
    try:
        mounts = [line.split() for line in os.fsdecode(MOUNTS.read_bytes()).splitlines()]
        place = folder.resolve()
    except (OSError, RuntimeError):
        return ()
    systems = {_unescaped(point): system for _, point, system, *_ in mounts}
    above = map(str, (place, *place.parents))
    system = next((systems[each] for each in above if each in systems), "")
    kind = {"overlay": "on-overlay", "tmpfs": "in-memory", "ramfs": "in-memory"}.get(system)
    return (Fault.of(kind, place=str(folder), system=system),) if kind else ()


def _unescaped(point: str) -> str:
    if "\\" not in point:  # as nearly always, and the start needn't wait for a pattern
        return point
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)
