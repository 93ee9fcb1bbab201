"""Finding and reading settings files, `--set` arguments and the data folder."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from shutbox.settings.keys import SettingsError, set_twice
from shutbox.settings.layers import Config, Layer
from shutbox.translation import _

LIMIT_MB = 1
MOST_SETTINGS = 1000
SYSTEM_FILE = Path("/etc/shutbox/shutbox.toml")
# Windows hides extensions, so Notepad's "shutbox.toml" is often "shutbox.toml.txt". A word
# processor's files are looked for too, last, so that the box can say why it can't use them.
BOOT_FILES = tuple(
    Path(folder, f"shutbox.toml{ending}")
    for endings in (("", ".txt"), (".rtf", ".docx", ".odt", ".pages"))
    for folder in ("/boot/firmware", "/boot")
    for ending in endings
)
SYSTEM_DATA = Path("/var/lib/shutbox")


def load_config(
    file: Path | None = None, assignments: Iterable[str] = (), *, installed: bool = False
) -> Config:
    """`installed` adds the files of the box that this machine is; a virtual box ignores them."""
    paths = [file] if file else [SYSTEM_FILE] if installed and _is_there(SYSTEM_FILE) else []
    if installed:
        paths += [path for path in BOOT_FILES if _is_there(path)][:1]
    return Config(tuple(map(read_layer, paths)), overrides=assigned("--set", assignments))


def data_folder(given: Path | None = None) -> Path:
    if given:
        return given
    if _is_there(SYSTEM_DATA):
        return SYSTEM_DATA
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "shutbox"


def read_layer(path: Path) -> Layer:
    from shutbox.settings.syntax import statements  # a box with no file starts without them
    from shutbox.textfile import read_text

    values: dict[str, Any] = {}
    found = statements(read_text(path, LIMIT_MB), str(path))
    for count, (place, name, written) in enumerate(found, 1):
        if count > MOST_SETTINGS:
            problem = _("a file holds {most} settings at most; remove some", most=MOST_SETTINGS)
            raise SettingsError(place, "", problem)
        for key, value in Layer.checked(place, {name: written}).values.items():
            if key in values:
                raise set_twice(place, key)
            values[key] = value
    return Layer(str(path), values)


def assigned(origin: str, assignments: Iterable[str], *, comments: bool = False) -> Layer:
    """A layer from KEY=VALUE texts. The last for a key wins."""
    values: dict[str, Any] = {}
    for written in assignments:
        from shutbox.settings.syntax import assignment

        name, value = assignment(origin, written, comments=comments)
        values |= Layer.checked(origin, {name: value}).values
    return Layer(origin, values)


def _is_there(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return True  # reading it will say what is wrong
