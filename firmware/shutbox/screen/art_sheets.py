"""Text art: reading the sheets in `art/`, each when it is first needed, and reshaping a picture."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

Art = tuple[str, ...]  # a row each: "#" is lit and "." is dark

_ART = Path(__file__).with_name("art")
_TO_BINARY, _TO_ART = str.maketrans("#.", "10"), str.maketrans("10", "#.")


@cache
def sheet(name: str) -> Mapping[str, Art]:
    """A sheet's pictures by name. Each block is a line of names above their pictures."""
    pictures: dict[str, Art] = {}
    source = (_ART / f"{name}.txt").read_text(encoding="utf-8")
    for block in source.split("\n\n"):
        if not block.startswith("//"):
            names, *rows = (line.split() for line in block.splitlines())
            pictures.update(zip(names, zip(*rows, strict=True), strict=True))
    if "space" in pictures:
        pictures[" "] = pictures.pop("space")
    return pictures


def padded(art: Art, above: int, below: int = 0) -> Art:
    blank = "." * len(art[0])
    return (*[blank] * above, *art, *[blank] * below)


def lit_rows(art: Art) -> range:
    lit = [y for y, row in enumerate(art) if "#" in row]
    return range(lit[0], lit[-1] + 1) if lit else range(0)


def flipped(art: Art) -> Art:
    """Rows become columns."""
    return tuple(map("".join, zip(*art, strict=True)))


def doubled(art: Art) -> Art:
    """Twice as high."""
    return tuple(row for row in art for _ in range(2))


def emboldened(art: Art) -> Art:
    width = len(art[0]) + 1
    return tuple(_row(_bits(row) | _bits(row) << 1, width) for row in art)


def with_height(art: Art, height: int) -> Art:
    """The neighbouring rows that differ least are merged, or repeated, so that strokes survive."""
    rows = list(map(_bits, art))

    def difference(y: int) -> tuple[int, int, float]:
        one, other = rows[y : y + 2]
        return (one ^ other).bit_count(), (one | other).bit_count(), abs(y + 1 - len(rows) / 2)

    while len(rows) != height and rows[1:]:
        y = min(range(len(rows) - 1), key=difference)
        if len(rows) > height:
            rows[y : y + 2] = [rows[y] | rows[y + 1]]
        else:
            rows.insert(y, min(rows[y : y + 2], key=int.bit_count))
    rows += rows[-1:] * (height - len(rows))
    return tuple(_row(row, len(art[0])) for row in rows[:height])


def _bits(row: str) -> int:
    return int(row.translate(_TO_BINARY), 2)


def _row(bits: int, width: int) -> str:
    return f"{bits:0{width}b}".translate(_TO_ART)
