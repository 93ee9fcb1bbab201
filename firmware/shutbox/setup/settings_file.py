"""Changing settings in a file that a person may also edit: every other line stays as it is."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shutbox.durable import replacing
from shutbox.errors import UserError
from shutbox.settings import Layer
from shutbox.settings.files import LIMIT_MB, SYSTEM_FILE, read_layer
from shutbox.setup.system import System
from shutbox.textfile import read_text
from shutbox.translation import _

SETTINGS = SYSTEM_FILE.as_posix()


def change_settings(system: System, changes: Mapping[str, Any]) -> None:
    """In the box's own file, by dotted key. None takes a setting out."""
    change_file(system.path(SETTINGS), changes)


def change_file(file: Path, changes: Mapping[str, Any]) -> None:
    """All of the changes or, even after a power cut, none."""
    kept = {key: value for key, value in read_layer(file).values.items() if key not in changes}
    given = {key: value for key, value in changes.items() if value is not None}
    wanted = kept | dict(Layer.checked("", given).values)
    lines = read_text(file, LIMIT_MB).rstrip("\n").split("\n")
    for key, value in changes.items():
        lines = _with_setting(lines, key, None if value is None else as_toml(value))
    owner = file.stat()
    with replacing(file, "\n".join(lines) + "\n") as draft:
        os.chown(draft, owner.st_uid, owner.st_gid)
        draft.chmod(owner.st_mode & 0o640)
        if not _holds(draft, wanted):
            problem = _(
                "can't set {keys}; give its section a [heading] of its own", keys=", ".join(changes)
            )
            raise UserError(f"{file}: {problem}")


def as_toml(value: Any) -> str:
    """JSON is TOML for these values, once all that is not printable ASCII is escaped its way."""
    written = json.dumps("none" if value is None else value, ensure_ascii=False)
    return re.sub("[^ -~]", lambda found: f"\\U{ord(found[0]):08X}", written)


def _with_setting(lines: list[str], key: str, value: str | None) -> list[str]:
    section, _dot, name = key.rpartition(".")
    inside, heading_at, example_at = "", None, None
    for number, line in enumerate(lines):
        if heading := re.match(r"\s*\[\s*([\w. -]+?)\s*\]", line):
            inside = heading[1].lower()
            heading_at = number if inside == section else heading_at
        elif found := re.match(r"(\s*#)?\s*([\w. -]+?)\s*=", line):
            is_it = _plain(f"{inside}.{found[2]}".lstrip(".")) == _plain(key)
            if is_it and not found[1]:
                new = [] if value is None else [f"{found[2]} = {value}"]
                return [*lines[:number], *new, *lines[_after_value(lines, number) :]]
            example_at = number if is_it and inside else example_at
    if value is None:
        return lines
    if example_at is not None:
        return [*lines[:example_at], f"{name} = {value}", *lines[example_at + 1 :]]
    if heading_at is not None:
        return [*lines[: heading_at + 1], f"{name} = {value}", *lines[heading_at + 1 :]]
    return [f"{key} = {value}", *lines]


def _plain(key: str) -> str:
    return re.sub("[- ]", "_", key.lower())


def _after_value(lines: list[str], number: int) -> int:
    """A list may go on over several lines."""
    if re.match(r"[^=]*=\s*\[", lines[number]):
        while "]" not in lines[number].partition("#")[0] and number + 1 < len(lines):
            number += 1
    return number + 1


def _holds(file: Path, values: Mapping[str, Any]) -> bool:
    try:
        return read_layer(file).values == values
    except UserError:
        return False
