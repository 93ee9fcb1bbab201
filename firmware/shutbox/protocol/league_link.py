"""How a paired table's link to its host stands. `shutbox venue` notes it, for the pages to read."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from shutbox.json_input import json_object

_FILE = "league-link.json"


class LeagueLink(NamedTuple):
    state: str = "connecting"  # or "connected", "unreachable", "removed"
    address: str = ""  # where the host last answered


def read_link(folder: Path) -> LeagueLink:
    with suppress(OSError, KeyError):
        noted = json_object((folder / _FILE).read_bytes()) or {}
        return LeagueLink(str(noted["state"]), str(noted["address"]))
    return LeagueLink()


def note_link(folder: Path, link: LeagueLink) -> None:
    """A card that fails must not end the link."""
    with suppress(OSError):
        draft = folder / f"{_FILE}.draft"
        draft.write_text(json.dumps(link._asdict()))
        draft.replace(folder / _FILE)


def forget_link(folder: Path) -> None:
    with suppress(OSError):
        (folder / _FILE).unlink()
