"""`python -m tools.tumbling_dice`: draws each frame of the tumble again, from the dice at rest.

The box reads these sheets, as turning a picture smoothly is too slow for a Pi Zero.
"""

from itertools import product, zip_longest
from pathlib import Path
from typing import get_args

from PIL import Image

from shutbox.bitmap import Bitmap
from shutbox.rules import Numerals
from shutbox.screen import art_sheets
from shutbox.screen.art_sheets import Art
from shutbox.screen.draw.dice import FLYING_FRAMES, LARGE, MEDIUM, TUMBLE_FRAMES, die, way_to_go
from shutbox.screen.draw.sprite import Sprite

FOLDER = Path(art_sheets.__file__).with_name("art") / "tumbling"

# The faces that flash by. The last frames are blank, so no false face seems to come to rest.
_PASSING = (5, 5, 3, 3, 6, 6, 2, 2, 4, 4, 1, 1, 5, 5, 3, 3)
_ROCKING = (-11, -5, 4, 0)  # degrees
_FINE = 4  # turning at the panel's own grain would leave ragged edges
_IN_A_BLOCK = 4


def sheets() -> dict[Path, str]:
    kinds = product(get_args(Numerals), (LARGE, MEDIUM))
    return {FOLDER / f"{numerals}-{size}.txt": _sheet(numerals, size) for numerals, size in kinds}


def _sheet(numerals: Numerals, size: int) -> str:
    columns = [
        (f"{frame}-{index}", *_frame(numerals, size, frame, index))
        for frame, index in product(range(TUMBLE_FRAMES), range(2))
    ]
    blocks = ["// Made by `python -m tools.tumbling_dice`. A name is the frame, and which die."]
    for height in sorted(set(map(len, columns))):  # the pictures of a block are equally high
        alike = [column for column in columns if len(column) == height]
        for group in zip_longest(*[iter(alike)] * _IN_A_BLOCK):
            rows = zip(*filter(None, group), strict=True)
            blocks.append("\n".join(" ".join(c.ljust(size) for c in row).rstrip() for row in rows))
    return "\n\n".join(blocks) + "\n"


def _frame(numerals: Numerals, size: int, frame: int, index: int) -> Art:
    if frame < FLYING_FRAMES:
        face = (_PASSING[frame] + 2 * index) % 6 + 1
        degrees = -round(16 + way_to_go(frame) * (400 + 130 * index))
        return _turned(die(face, size, numerals), degrees, size * 3 // 4)
    still_to_grow = TUMBLE_FRAMES - 1 - frame
    return _turned(die(0, size), _ROCKING[frame - FLYING_FRAMES], size - still_to_grow * size // 14)


def _turned(sprite: Sprite, degrees: int, size: int) -> Art:
    """A square sprite, resized and turned anticlockwise."""
    image = Bitmap(sprite.bits).image().crop((0, 0, sprite.width, sprite.height))
    image = image.convert("L").resize((size * _FINE, size * _FINE), Image.Resampling.BILINEAR)
    margin = size // 4 * _FINE
    image = image.crop((-margin, -margin, image.width + margin, image.height + margin))
    image = image.rotate(degrees).reduce(_FINE).convert("1", dither=Image.Dither.NONE)
    image = image.crop(image.getbbox())
    return tuple(
        "".join(".#"[bool(image.getpixel((x, y)))] for x in range(image.width))
        for y in range(image.height)
    )


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in sheets().items():
        path.write_text(text, "utf-8", newline="\n")
