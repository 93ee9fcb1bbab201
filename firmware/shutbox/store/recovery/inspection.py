"""Looking for trouble in a data folder without changing it."""

import os
from collections.abc import Iterator
from pathlib import Path

from shutbox.faults import Fault
from shutbox.store.errors import FAILURES, is_damage, reason, unreadable
from shutbox.store.recovery import copying, files


def inspect_folder(folder: Path) -> tuple[Fault, ...]:
    """Reads the whole store. It is safe beside a running daemon."""
    try:
        return (*_unwritable(folder.absolute()), *_unsound(folder), *files.volatile(folder))
    except OSError as error:
        return (unreadable(error, folder),)


def _unwritable(folder: Path) -> list[Fault]:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir():
        return [Fault.of("not-a-folder", place=str(nearest))]
    owner = nearest.stat().st_uid
    store = [folder / (files.DATABASE + suffix) for suffix in ("", *files.COMPANIONS)]
    for path in (nearest, *(each for each in (*store, folder / files.BACKUPS) if each.exists())):
        if not _owner_can_write(path, owner) or not (path != nearest or _can_make(folder, nearest)):
            return [Fault.of("card-read-only", place=str(path))]
    try:
        files.need_room_to_copy(store[0], nearest)
    except OSError:
        return [Fault.of("no-room-for-backup", place=str(folder))]
    return []


def _can_make(folder: Path, nearest: Path) -> bool:
    return nearest == folder or os.access(nearest, os.W_OK)


def _owner_can_write(path: Path, owner: int) -> bool:
    """The daemon runs as the folder's owner, who need not be the one asking."""
    if hasattr(os, "statvfs") and os.statvfs(path).f_flag & os.ST_RDONLY:
        return False
    status = path.stat()
    return bool(status.st_mode & (0o200 if owner in (status.st_uid, 0) else 0o022))


def _unsound(folder: Path) -> Iterator[Fault]:
    try:
        if folder.is_dir() and not files.is_unused(folder):
            copying.check(folder / files.DATABASE)
    except FAILURES as error:
        yield unreadable(error, folder)
    for path in files.backups(folder)[:1]:
        try:
            copying.check(path)
        except FAILURES as error:
            if is_damage(error):
                yield Fault.of("bad-backup", place=str(path), reason=reason(error))
    for path in files.numbered(folder, files.DAMAGED)[:1]:
        yield Fault.of("store-was-damaged", place=str(path))
