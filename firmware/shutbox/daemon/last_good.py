"""The last settings files that were sound. They hold secrets, so they stay out of the backups."""

import json
from contextlib import suppress
from pathlib import Path

from shutbox.durable import replacing
from shutbox.errors import UserError
from shutbox.settings import Config, Layer

NAME = "last-good.json"
ORIGIN = "the last good settings"


def recall(folder: Path) -> Layer | None:
    try:
        return Layer.checked(ORIGIN, json.loads((folder / NAME).read_bytes())).with_usable_timings()
    except (OSError, ValueError, AttributeError, UserError):
        return None


def remember(folder: Path, config: Config) -> bool:
    """Writes only if they have changed. True if the operator's code is among the changes."""
    values = {key: value for layer in config.files for key, value in layer.values.items()}
    old = recall(folder)
    if old is None or old.values != values:
        # The store says what is wrong with the folder.
        with suppress(OSError), replacing(folder / NAME, json.dumps(values), 0o640):
            pass
    return old is not None and old.values.get("operator.code") != values.get("operator.code")
