"""A virtual box in a terminal: keys move its pins, and its panel is drawn in characters."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import accumulate
from unicodedata import east_asian_width

from PIL import Image

from shutbox.rules.tiles import spell
from shutbox.screen.views import LargePrint, Table, View
from shutbox.text.facts import say
from shutbox.text.house_language import in_language
from shutbox.text.panel import in_full
from shutbox.virtual import keyboard
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.player import USUAL_PACE

TILE_KEYS = "1234567890-="
QUIT_KEYS = ("q", keyboard.END)
_LINES_BESIDE_THE_PANEL = 8
# The pixel, across and down, of each dot of a braille character.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def play_live(box: VirtualBox) -> None:
    shown, start = "", time.monotonic() - box.now
    with keyboard.own_screen():
        while True:
            box.advance_to(time.monotonic() - start)
            columns, rows = shutil.get_terminal_size()
            roomy = columns >= 130 and rows >= 32 + _LINES_BESIDE_THE_PANEL
            lines = [_clipped(line, columns) for line in screen(box, blocks=roomy)][:rows]
            if (frame := "\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J") != shown:
                print(shown := frame, end="", flush=True)
            keys = keyboard.keys_within(box.next_deadline() - (time.monotonic() - start))
            box.advance_to(time.monotonic() - start)
            for key in keys.replace("\r", " ").replace("\n", " "):
                if key in QUIT_KEYS:
                    return
                act(box, key)
            # A press takes no real time, so the box's clock runs ahead.
            start = min(start, time.monotonic() - box.now)


def _clipped(line: str, columns: int) -> str:
    """Japanese takes two columns a character."""
    ends = accumulate(1 + (east_asian_width(sign) in "WF") for sign in line)
    return line[: sum(end <= columns for end in ends)]


def play_piped(box: VirtualBox) -> None:
    """Each key is followed by a pause in simulated time, and then by the screen."""
    print(*screen(box), sep="\n", flush=True)
    for key in keyboard.piped_keys():
        if key in QUIT_KEYS:
            return
        if act(box, key):
            box.wait(USUAL_PACE)
            print("", *screen(box), sep="\n", flush=True)


def act(box: VirtualBox, key: str) -> bool:
    """False for a key that means nothing."""
    settings = box.snapshot.state.settings
    settle = 2 * settings.debounce.settled
    hold, menu = settings.button.hold_after, settings.button.menu_after
    presses = {" ": settle, "h": (hold + menu) / 2, "m": menu + settle}
    tile = TILE_KEYS.find(key) + 1
    if key in presses:
        box.press(presses[key])
    elif key == "u":
        box.move(box.wires.tiles, down=False)
    elif tile in box.wires.tiles:
        box.move([tile], down=tile not in box.wires.down)
    else:
        return False
    box.wait(settle)
    return True


def screen(box: VirtualBox, *, blocks: bool = False) -> Iterator[str]:
    picture = list(in_blocks(box.picture()) if blocks else in_braille(box.picture()))
    width, tiles = len(picture[0]), box.wires.tiles
    if "utf" in (sys.stdout.encoding or "").lower():
        yield f"╭{'─' * width}╮"
        yield from (f"│{line}│" for line in picture)
        yield f"╰{'─' * width}╯"
    yield " " + " ".join(
        f" {'_' * len(str(n))} " if n in box.wires.down else f"[{n}]" for n in tiles
    )
    # Small letters are hard to read in braille, so they are spelt out too.
    with in_language(box.snapshot.state.settings.box.language):
        lines = list(_in_words(box.snapshot.scene.view, tiles))
    yield from lines


def _in_words(view: View, tiles: Sequence[int]) -> Iterator[str]:
    *words, prompt = view.text
    dice = view.dice if isinstance(view, Table | LargePrint) else None
    if dice and dice.faces and dice.tumble is None:
        words.insert(0, in_full(say("faces-thrown", faces=spell(dice.faces, " + "))))
    yield f" {' | '.join(words)}"
    yield f" {prompt}"
    yield ""
    more = "".join(in_full(say("key-for-tile", key=TILE_KEYS[n - 1], tile=n)) for n in tiles[9:])
    yield " " + in_full(say("tile-keys", keys=f"1-{min(len(tiles), 9)}", more=more))
    yield " " + in_full(say("button-keys"))


def in_blocks(picture: Image.Image) -> Iterator[str]:
    pixels, width = picture.convert("L").tobytes(), picture.width
    for top in range(0, len(pixels), 2 * width):
        pairs = zip(pixels[top : top + width], pixels[top + width :], strict=False)
        yield "".join(" ▀▄█"[bool(upper) + 2 * bool(lower)] for upper, lower in pairs)


def in_braille(picture: Image.Image) -> Iterator[str]:
    pixels, width = picture.convert("L").tobytes(), picture.width
    offsets = [(1 << dot, y * width + x) for dot, (x, y) in enumerate(_DOTS)]
    for top in range(0, len(pixels), 4 * width):
        yield "".join(
            chr(0x2800 + sum(bit for bit, offset in offsets if pixels[corner + offset]))
            for corner in range(top, top + width, 2)
        )
