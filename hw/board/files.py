"""The kit's section for the boards. KiCad is needed only for one that differs from the default."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from hw import pages
from hw.board import kicad, project
from hw.board.check import problems
from hw.board.hat import hat, tile_pins
from hw.board.model import BACK, FRONT, Board
from hw.board.picture import picture
from hw.board.shapes import CABLES, HAT_LIFT
from hw.board.strip import strip
from hw.box.dimensions import Unworkable
from hw.kit import Files, Order
from hw.wiring.builds import Build

NAMES = ("hat", "strip")
COMMITTED = pages.ROOT / pages.KIT / "board"
_EXPORTS = ("gerbers.zip", "schematic.pdf")
_SEAL = ".checksum"  # of a project that passed KiCad's checks, with what KiCad made from it
_ROWS = {
    "Gerbers and drill files": ("gerbers.zip",),
    "Parts, with second sources": ("parts.csv",),
    "Placement": ("placement.csv",),
    "Schematic": ("schematic.pdf",),
    "Pictures": ("front.svg", "back.svg"),
    "KiCad project": ("kicad",),
}


def section(order: Order) -> Files:
    build = order.builds[-1]
    boards = [_hat(build), strip(order.dimensions)]
    made = {board.name: dict(board_files(board)) for board in boards}
    for name, files in made.items():
        yield from ((f"board/{name}/{path}", content) for path, content in files.items())
    blocks = {
        "files": _file_table(made),
        "order": _order_table(boards),
        "extras": _extras(build),
        "sockets": _sockets(build),
    }
    yield "boards.md", pages.filled("boards.md", blocks)


_hat = lru_cache(maxsize=2)(hat)


def board_files(board: Board) -> Files:
    if problem := next(problems(board), None):
        raise Unworkable(f"the {board.name} would not work: {problem}")
    sources = project.project(board)
    yield from ((f"kicad/{name}", content) for name, content in sources.items())
    yield "parts.csv", project.parts_list(board)
    yield "placement.csv", project.placement(board)
    yield "front.svg", picture(board, FRONT)
    yield "back.svg", picture(board, BACK)
    if exports := _kept(board.name, sources) or exported(board.name, sources):
        yield from exports.items()
        yield _SEAL, _seal(sources | exports)


def _seal(files: Mapping[str, bytes]) -> bytes:
    digests = (name.encode() + sha256(files[name]).digest() for name in sorted(files))
    return f"{sha256(b''.join(digests)).hexdigest()}\n".encode()


def _kept(name: str, sources: dict[str, bytes]) -> dict[str, bytes]:
    """The committed exports, if they are whole and were made from this very project."""
    try:
        exports = {file: (COMMITTED / name / file).read_bytes() for file in _EXPORTS}
        seal = (COMMITTED / name / _SEAL).read_bytes()
    except FileNotFoundError:
        return {}
    return exports if seal.strip() == _seal(sources | exports).strip() else {}


def exported(name: str, sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Empty without KiCad."""
    if not (program := kicad.installed()):
        return {}
    with kicad.opened(program, name, sources) as opened:
        if found := opened.findings():
            raise Unworkable(f"the {name} fails KiCad's checks: {found[0]}")
        return dict(zip(_EXPORTS, (opened.gerbers(), opened.schematic()), strict=True))


def unexported(names: Collection[str]) -> list[str]:
    """The boards among a kit's files that KiCad was not there for."""
    made = (name for name in NAMES if f"board/{name}/parts.csv" in names)
    return [name for name in made if f"board/{name}/{_SEAL}" not in names]


def leftovers(folder: Path, names: Collection[str]) -> Iterator[Path]:
    """An earlier board's Gerbers, which someone might order by mistake."""
    paths = (folder / name / file for name in unexported(names) for file in (*_EXPORTS, _SEAL))
    return (path for path in paths if path.exists())


def _file_table(made: Mapping[str, Mapping[str, bytes]]) -> str:
    def links(name: str, files: tuple[str, ...]) -> str:
        if files[0] in _EXPORTS and files[0] not in made[name]:
            return f"not made: install KiCad {kicad.RELEASE} and run the command again"
        return ", ".join(f"[{file}](out/board/{name}/{file})" for file in files)

    rows = ((what, *(links(name, files) for name in NAMES)) for what, files in _ROWS.items())
    return pages.table(("File", "Hat", "Strip"), rows)


def _order_table(boards: list[Board]) -> str:
    def column(board: Board) -> list[object]:
        pinned = sum(part.kind.footprint.through_hole for part in board.parts)
        size = f"{board.size[0]:g} × {board.size[1]:g} mm"
        return [size, f"**{board.thickness:g} mm**", len(board.parts) - pinned, pinned]

    heads = "Size", "Thickness", "Surface parts, all on the front", "Through-hole parts"
    return pages.table(("", "Hat", "Strip"), zip(heads, *map(column, boards), strict=True))


def _extras(build: Build) -> str:
    leads = (cable.to_buy(len(build.panel)) for cable in CABLES)
    items = (*leads, "CR1220 coin cell, not a rechargeable one")
    return "".join(f"- a {item}\n" for item in items) + f"- four M2.5 spacers, {HAT_LIFT:g} mm"


def _sockets(build: Build) -> str:
    panel = next(part for part in _hat(build).parts if part.kind.value == "Panel")
    marks = ", ".join(pin.name for pin in panel.kind.symbol.pins)
    pins = ", ".join(map(str, tile_pins(build.settings)))
    rows = (
        ("STRIP", "box header, 2 × 7", f"tiles 1 to 12 (BCM {pins}), ground, 3.3 V"),
        (
            "PANEL",
            f"JST PH, {len(panel.nets)}-way",
            f"{marks} ({build.settings.panel.bus.upper()})",
        ),
        ("ROLL", "JST XH, 2-way", f"the button (BCM {build.settings.pins.roll}), ground"),
    )
    return pages.table(("Socket", "Kind", "From pin 1"), rows)
