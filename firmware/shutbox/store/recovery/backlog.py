"""What was saved while the database could not take it, waiting to be written in."""

import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path

from shutbox.frozen import frozen, replace
from shutbox.store.records.changes import Batch, Change
from shutbox.store.recovery import files

MOST_RESULTS = 5000  # about 4 MB


@frozen
class Backlog:
    id: int  # noted in the database once it is written in, so that no face is counted twice
    batch: Batch

    @classmethod
    def new(cls, batch: Batch) -> "Backlog":
        return cls(int.from_bytes(os.urandom(6)), batch)

    @classmethod
    def read(cls, folder: Path) -> "Backlog | None":
        try:
            checksum, body = (folder / files.BACKLOG).read_bytes().split(b" ", 1)
            backlog_id, *parts = json.loads(body)
            return cls(backlog_id, Batch(*parts)) if int(checksum) == zlib.crc32(body) else None
        except (OSError, ValueError, TypeError):
            return None

    def write(self, folder: Path) -> None:
        batch = self.batch
        body = json.dumps([self.id, batch.changes, batch.rows, batch.faces])
        files.write(folder / files.BACKLOG, f"{zlib.crc32(body.encode())} {body}")

    def then(self, batch: Batch) -> "Backlog":
        return replace(self, batch=self.batch.then(batch))

    def keeping(self, wanted: Callable[[Change], bool]) -> "Backlog":
        kept = list(filter(wanted, self.batch.changes))
        return replace(self, batch=replace(self.batch, changes=kept))

    def trimmed(self) -> "Backlog":
        """Past the limit, the oldest results go."""
        ended = [change[1] for change in self.batch.changes if change[0] == "end"]
        dropped = set(ended[:-MOST_RESULTS])
        return self.keeping(lambda each: removes(each) or each[1] not in dropped)

    @property
    def clears(self) -> bool:
        return any(change[0] == "clear" for change in self.batch.changes)

    @property
    def removed_names(self) -> list[str]:
        return [each[1] for each in self.batch.changes if each[0] == "rename" and not each[2]]


def removes(change: Change) -> bool:
    """Whether it takes something out of the records, which the last backup would bring back."""
    return change[0] in ("remove", "rename", "clear")


def names_to_erase(folder: Path) -> list[str]:
    """Names that have left the records, but may still be in a free page or a backup."""
    try:
        return [str(name) for name in json.loads((folder / files.TO_ERASE).read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        return []


def erase_later(folder: Path, names: list[str]) -> None:
    files.write(folder / files.TO_ERASE, json.dumps(names_to_erase(folder) + names))
