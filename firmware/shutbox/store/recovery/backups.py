"""Backups: the automatic ones, one that is asked for, and erasing a name from them."""

import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from shutbox import durable
from shutbox.errors import UserError
from shutbox.store.errors import FAILURES, NewerFormat, explain, is_damage
from shutbox.store.records import changes, state
from shutbox.store.recovery import copying, database, files
from shutbox.store.recovery.copying import Pause
from shutbox.translation import _

KEPT = 3
EVERY_SECONDS = 4 * 3600
# A backup copies everything. Waiting for a twentieth more matches keeps the card's wear in step.
GROWTH = 20


def is_due(folder: Path, counts: Counter[str], since_last: float | None) -> bool:
    backed_up: Counter[str] = Counter()
    for path in files.backups(folder)[:1]:
        with suppress(*FAILURES), database.reading(path) as db:
            backed_up = state.counters(db)
    # A clock that has jumped, either way, costs one early backup.
    recent = since_last is not None and 0 <= since_last < EVERY_SECONDS
    grown = counts["matches"] - backed_up["matches"] >= counts["matches"] // GROWTH
    return counts["changes"] != backed_up["changes"] and (grown or not recent)


def take(folder: Path, pause: Pause, source: Path) -> None:
    place = folder / files.BACKUPS
    place.mkdir(exist_ok=True)
    files.give_to_owner(place)
    with files.drafting(place / "draft") as draft:
        files.need_room_to_copy(source, place)
        copying.copy(source, draft, pause)
        durable.publish(draft, files.next_numbered(place, "auto"))
    # A card that keeps failing may lose results at each repair. So that such copies can't push
    # every good one out, the oldest stays for as long as a damaged store lies in the folder.
    for old in files.backups(folder)[KEPT : -1 if files.numbered(folder, files.DAMAGED) else None]:
        files.discard(old)


def erase(folder: Path, names: list[str], pause: Pause) -> None:
    """Writes each backup and set-aside store again without these names, or else deletes it."""
    report = folder / "report.play"  # one that the first release saved may name its players
    if report.is_file() and re.search(rb'"names": \[("", )*"[^"]', report.read_bytes()):
        files.delete(report)
    for unfinished in (folder / files.BACKUPS / "draft", folder / "incoming.draft"):
        files.discard(unfinished)
    aside = files.numbered(folder, files.REPLACED) + files.numbered(folder, files.DAMAGED)
    removal = changes.Batch([("rename", name, "") for name in names])
    for path in files.backups(folder) + aside:
        try:
            _rewrite(path, folder, removal, pause)
        except FAILURES as error:
            if not is_damage(error) and not isinstance(error, NewerFormat):
                raise
            files.discard(path)
    for log in (each for suffix in files.COMPANIONS for each in folder.glob(f"*-*.db{suffix}")):
        log.unlink()  # set aside when its database had already gone


def _rewrite(path: Path, folder: Path, removal: changes.Batch, pause: Pause) -> None:
    """It takes two copies, as the removal leaves the names in the first one's free pages."""
    with files.drafting(folder / "spare") as first, files.drafting(folder / "draft") as second:
        files.need_room_to_copy(path, folder)
        copying.copy(path, first, pause)
        with database.open_draft(first) as db, copying.pausing(db, first, pause):
            removal.write(db)
        files.need_room_to_copy(path, folder)
        copying.copy(first, second, pause)
        files.discard(path, files.COMPANIONS)
        durable.publish(second, path)


def write_to(path: Path, folder: Path | None) -> int:
    try:
        if folder is None or files.is_unused(folder):
            raise UserError(f"there are no records in {folder}; name their folder with --data")
        _check_target(path, folder)
        with files.drafting(files.beside(path, f".{os.getpid()}.draft"), ours=False) as draft:
            matches = copying.copy(folder / files.DATABASE, draft)
            durable.publish(draft, path)
            return matches
    except FAILURES as error:
        cause = explain(error, folder if folder and is_damage(error) else path.parent)
        raise UserError(_("no backup was made: {cause}", cause=cause)) from error


def _check_target(path: Path, folder: Path) -> None:
    if path.is_dir():
        raise UserError(f"{path} is a folder; name a file, such as {path / 'shutbox-backup.db'}")
    if not path.parent.is_dir():
        raise UserError(f"there is no folder {path.parent}; make it, or choose another place")
    own = [(folder / (files.DATABASE + suffix)).resolve() for suffix in ("", *files.COMPANIONS)]
    if path.resolve() in own or files.beside(path, "-wal").exists() or _keeps_a_log(path):
        raise UserError(f"{path} belongs to a store, and is no backup; choose another name")
    if path.exists() and not (path.is_file() and _is_replaceable(path)):
        raise UserError(f"{path} exists and is not a backup; choose another name, or delete it")


def _keeps_a_log(path: Path) -> bool:
    """A store's header says so even when it is closed. A backup's doesn't."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(20)
    return header.startswith(b"SQLite format 3\0") and header.endswith(b"\2\2")


def _is_replaceable(path: Path) -> bool:
    with suppress(*FAILURES), database.reading(path):
        return True
    return path.stat().st_size == 0
