"""Bringing a backup into the data folder, where a hardened daemon can reach it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shutbox import durable
from shutbox.errors import UserError
from shutbox.store.errors import FAILURES, NewerFormat, explain, is_damage, nothing_restored, reason
from shutbox.store.recovery import copying, files

_CHOICES = ("house", "table")  # the notes that hold settings chosen at the box
_HARDWARE = ("pins.", "panel.", "debounce.")


def stage_restore(backup: Path, folder: Path) -> int:
    """Checks a backup and leaves it for `Store.restore_incoming`. Returns its count of matches."""
    try:
        if not backup.is_file():
            raise UserError(f"there is no file {backup}; name one that `shutbox backup` made")
        backup.open("rb").close()
    except OSError as error:
        raise UserError(f"can't read {backup} ({reason(error)}); try with sudo") from error
    try:
        files.make_folder(folder)
        with files.drafting(folder / "incoming.draft") as draft:
            draft.chmod(0o644)  # whatever the umask: the daemon may run as another user
            matches = copying.copy(backup, draft)
            durable.publish(draft, folder / files.INCOMING)
    except FAILURES as error:
        if is_damage(error):
            unsound = f"{backup} is not a sound shutbox backup ({reason(error)}); use another"
            raise UserError(unsound) from error
        if isinstance(error, NewerFormat):
            raise UserError(explain(error, backup)) from error
        raise nothing_restored(error, folder) from error
    return matches


def choices(backup: Mapping[str, Any], present: Mapping[str, Any]) -> dict[str, Any]:
    """The notes that a restore changes. What belongs to this box's hardware stays as it is."""

    def part(note: object, hardware: bool) -> dict[str, Any]:
        values = note if isinstance(note, dict) else {}
        return {key: each for key, each in values.items() if key.startswith(_HARDWARE) == hardware}

    return {
        name: part(backup[name], hardware=False) | part(present.get(name), hardware=True)
        for name in _CHOICES
        if name in backup
    }
