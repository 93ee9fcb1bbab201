"""`python -m hw`: make the kit, or check that it is up to date."""

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import NoReturn

from hw import NOT_BUILT, kit, pages
from hw.board import files as boards
from hw.board.kicad import RELEASE
from hw.box.dimensions import MODULES, OPTIONS, Dimensions, flag
from hw.folder import Folder
from hw.kit import Order
from hw.wiring.builds import kit_settings
from shutbox.errors import UserError, quoted
from shutbox.settings import load_config
from shutbox.settings.schema import TILE_PINS

OWN_KIT = pages.ROOT / "hw" / "mine"
SECTIONS = {**kit.SECTIONS, "board": boards.section}
_OPTIONS = (
    ("--config", "FILE", "your settings file, for its pins, panel and rules"),
    ("--set", "KEY=VALUE", "one setting; may be repeated"),
    ("--out", "DIR", "the folder for your own kit (default hw/mine)"),
    ("--tiles", "N", f"how many, up to {len(TILE_PINS)} (default: as many as pins.tiles lists)"),
    ("--panel", "INCHES", f"the box's screen: {', '.join(MODULES)} (default {Dimensions.panel})"),
    ("--language", "CODE", "the paper sheets' language (default en)"),
    *((flag(o.name), "MM", o.metadata["help"]) for o in OPTIONS),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; --help lists the options")


def _millimetres(text: str) -> float:
    # A comma before three digits may mark thousands, so it is not guessed at.
    found = re.fullmatch(r"(?i)\s*(-?(?:\d+|\d*\.\d+|\d+,\d\d?))\s*(mm)?\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not millimetres, such as 3.2")
    return float(found[1].replace(",", "."))


def _inches(text: str) -> str:
    return re.sub(r'(?i)\s*(inch|in|")$', "", text.strip()).replace(",", ".")


def parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="python -m hw", description="Make the kit.", epilog=NOT_BUILT, allow_abbrev=False
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    add("--check", action="store_true", help="write nothing; exit 1 if a file is stale")
    readers: dict[str, Callable[[str], object]] = {
        "FILE": Path,
        "DIR": Path,
        "N": int,
        "INCHES": _inches,
        "MM": _millimetres,
    }
    for name, value, meaning in _OPTIONS:
        action = "append" if name == "--set" else "store"
        add(name, action=action, type=readers.get(value, str), metavar=value, help=meaning)
    return parser


def _options_table() -> str:
    rows = [(f"`{name} {value}`", meaning) for name, value, meaning in _OPTIONS]
    return pages.table(("Option", "Meaning"), rows)


def read_order(args: argparse.Namespace) -> Order:
    config = load_config(args.config, args.set or ())
    given = {field.name: getattr(args, field.name) for field in fields(Dimensions)}
    dimensions = Dimensions(**{name: value for name, value in given.items() if value is not None})
    own = config.settings(any_tiles=True) if args.config or args.set else None
    settings = kit_settings(config, args.tiles)
    wired = len(settings.pins.tiles)
    if args.tiles not in (None, wired):
        raise UserError(f"--tiles is {args.tiles}, but pins.tiles lists {wired}; leave --tiles out")
    return Order(replace(dimensions, tiles=wired), settings, own, language=args.language or "en")


def run(argv: Sequence[str]) -> int:
    args = parser().parse_intermixed_args(argv)
    if unknown := set(args.sections) - set(SECTIONS):
        raise UserError(f"no section is called {quoted(min(unknown))}; give {', '.join(SECTIONS)}")
    order = read_order(args)
    # Any choice of the builder's goes to a folder of its own, even one that equals the default.
    choices = (value for name, value in vars(args).items() if name not in ("sections", "check"))
    own = any(value is not None for value in choices)
    folder = Folder(args.out or OWN_KIT) if own else Folder(pages.ROOT, committed=True)
    folder.check_is_free()
    wanted = (make for name, make in SECTIONS.items() if name in (args.sections or SECTIONS))
    files = {name: content for make in wanted for name, content in make(order)}
    files["README.md"] = pages.filled("README.md", {"options": _options_table()})
    stale, leftovers = folder.stale(files), folder.leftovers(files)
    leftovers += boards.leftovers(folder.place("board"), files)
    for name in boards.unexported(files):
        print(
            f"The {name} has no Gerbers, as a changed board needs KiCad {RELEASE}; see boards.md."
        )
    if not args.check:
        folder.write(stale, leftovers)
        print(f"{len(files)} files, {len(stale)} of them changed, in {folder.place('')}")
        return 0
    for path in (*stale, *leftovers):
        print(f"stale: {path}")
    if stale or leftovers:
        print("Run the same command without --check to bring them up to date.")
        return 1
    print(f"All {len(files)} files are up to date.")
    return 0
