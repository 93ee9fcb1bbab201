"""The solver's tables for the presets, worked out ahead by `python -m tools.tablebase`.

`tables.bin` holds them end to end. `index.txt` begins with a checksum of the code that made them,
and then has a line for each. A table that fails either check is ignored, and so is solved afresh.
"""

import sys
from array import array
from collections.abc import Callable, Mapping
from pathlib import Path
from zlib import crc32

from shutbox.solver.work import Table, Work, work_out

FOLDER = Path(__file__).parent
# Every module that a table's name or values depend on.
MADE_BY = (
    "rules/house.py", "rules/kinds.py", "rules/tiles.py", "rules/turn.py",
    "solver/duel.py", "solver/lanes.py", "solver/layout.py", "solver/race.py", "solver/shares.py",
    "solver/tables.py", "solver/teams.py", "solver/tug.py", "solver/turn.py",
)  # fmt: skip
_AT_ONCE = 4096  # values read in a slice of work


class Tablebase:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._index_file, self._tables_file = folder / "index.txt", folder / "tables.bin"
        self._index: str | None = None

    def look_up(self, name: str, solve: Callable[[], Work[Table]]) -> Work[Table]:
        """A source for the solver."""
        return (yield from self.read(name)) or (yield from work_out(name, solve))

    def read(self, name: str) -> Work[Table | None]:
        try:
            if self._index is None:
                index = self._index_file.read_text("ascii")
                self._index = index if index.startswith((yield from _heading())) else ""
            line = self._index.partition(f"\n{name}\t")[2].partition("\n")[0]
            start, count, checksum = map(int, line.split("\t"))
            table, found = array("d"), crc32(name.encode())
            with self._tables_file.open("rb") as file:
                file.seek(start)
                while len(table) < count:
                    yield None
                    run = array("d")
                    run.fromfile(file, min(_AT_ONCE, count - len(table)))
                    table += run
                    found = crc32(run, found)
        except (OSError, EOFError, ValueError, OverflowError):
            return None
        return table if found == checksum else None

    def write(self, tables: Mapping[str, Table]) -> Work[None]:
        lines, data = [(yield from _heading())], bytearray()
        for name, table in sorted(tables.items()):
            packed = array("d", table).tobytes()
            lines.append(f"{name}\t{len(data)}\t{len(table)}\t{crc32(name.encode() + packed)}\n")
            data += packed
        self._tables_file.write_bytes(data)
        self._index_file.write_text("".join(lines), "ascii", newline="\n")


def _heading() -> Work[str]:
    checksum = 0
    for module in MADE_BY:
        yield None
        source = (FOLDER.parent / module).read_bytes()
        checksum = crc32(source.replace(b"\r", b""), checksum)  # git on Windows adds those
    return f"code {checksum}, {sys.byteorder}-endian\n"
