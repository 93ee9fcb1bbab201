"""Draws everything that the panel can say, in one language and both layouts.

It lists what is cut off, overlaps, lacks a glyph or is not translated, and writes contact sheets.
"""

import argparse
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from shutbox.errors import UserError
from shutbox.screen.draw import draw
from shutbox.screen.views import View
from shutbox.settings.languages import language_meant
from shutbox.text.languages import catalogue, read
from tools.fit.check import check
from tools.fit.scenes import ROOT
from tools.gallery.__main__ import as_on_glass

_ACROSS, _DOWN = 7, 8
_CELL = (280, 162)


def write_sheets(views: dict[View, str], stem: Path) -> int:
    """Returns how many there are. A screen that differs only in its cursor is left out."""
    unlike = {
        (" ".join(view.text).replace("> ", ""), title) if "> " in "".join(view.text) else view: (
            view,
            title,
        )
        for view, title in views.items()
    }
    shown = list(unlike.values())
    stem.parent.mkdir(parents=True, exist_ok=True)
    for old in stem.parent.glob(f"{stem.name}-*.png"):
        old.unlink()
    starts = range(0, len(shown), _ACROSS * _DOWN)
    for number, start in enumerate(starts, 1):
        sheet = Image.new("L", (_ACROSS * _CELL[0], _DOWN * _CELL[1]), 255)
        for at, (view, title) in enumerate(shown[start : start + _ACROSS * _DOWN]):
            x, y = at % _ACROSS * _CELL[0], at // _ACROSS * _CELL[1]
            sheet.paste(as_on_glass(draw(view)).convert("L"), (x, y + 14))
            ImageDraw.Draw(sheet).text((x + 2, y + 2), title, 0)
        sheet.save(f"{stem}-{number:02}.png", compress_level=1)
    return len(starts)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fit", description=__doc__)
    parser.add_argument("language", help="such as de, or the path of a .po file")
    parser.add_argument("--sheets", action="store_true", help="write them into build/sheets")
    args = parser.parse_args(argv)
    try:
        is_file = args.language.endswith(".po")
        language = (
            read(Path(args.language)) if is_file else catalogue(language_meant(args.language))
        )
    except (UserError, ValueError, OSError) as error:
        parser.error(str(error))
    wrong = 0
    for layout in ("normal", "large"):
        found = check(language, large_print=layout == "large")
        print(f"{layout}: {len(found.views)} screens, {len(found.faults)} faults")
        for kind, findings in (("FAULT", found.faults), ("advice", found.advice)):
            for finding, title in findings.items():
                print(f"  {kind} {finding}  [{title}]")
        wrong += len(found.faults)
        if args.sheets:
            stem = ROOT / "build/sheets" / f"{language.language if language else 'en'}-{layout}"
            print(f"  {write_sheets(found.views, stem)} sheets: {stem}-NN.png")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
