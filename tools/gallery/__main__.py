"""Writes docs/gallery.md, its pictures, and the README's animation."""

import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from shutbox.box.menu import navigation
from shutbox.daemon.dice import Dice
from shutbox.settings import Config
from shutbox.text import menu
from shutbox.translation import translated_by
from shutbox.virtual import replay
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.script import Script, parse_script
from tools.gallery.scenes import FILM, SECTIONS, Scene, pick

DOCS = Path(__file__).resolve().parents[2] / "docs"
_COLUMNS = 3
_FRAME_SECONDS = 0.04
_GLOW, _GLASS = (214, 238, 255), (8, 10, 16)


class _Noon:
    """A fixed date, so that the records' periods are the same whenever this is run."""

    def now(self) -> float:
        return 1_790_000_000.0

    def trusted(self) -> bool:
        return True


class _FilmedBox(VirtualBox):
    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        super().__init__()

    def wait(self, seconds: float) -> None:
        frames, until = self.frames, self.now + seconds
        while (due := len(frames) * _FRAME_SECONDS) < until:
            self.advance_to(due)
            frames.append(self.picture())
        self.advance_to(until)


def box_at(scene: Scene) -> VirtualBox:
    script, *rest = re.split("choose ([^;]+)", scene.script)
    config = replay.config_for(_script(script), Config())
    box = VirtualBox(config, dice=Dice(face=lambda: 1), calendar=_Noon())
    replay.play(_script(script), box, lambda _: None)
    for labels, script in zip(rest[::2], rest[1::2], strict=True):
        for label in labels.split(","):
            replay.play(_script(_choosing(box, label.strip())), box, lambda _: None)
        replay.play(_script(script), box, lambda _: None)
    if scene.then:
        scene.then(box)
    return box


def _choosing(box: VirtualBox, label: str) -> str:
    """The script that picks an item of the open menu: by its tile if it has one."""
    state = box.snapshot.state
    page = navigation.current_page(state)
    with translated_by(None):
        at = [menu.label(item.label) for item in page.items].index(label)
    tile = navigation.picking_tiles(page, state.wired)[at]
    if tile and tile not in state.saved.ignored:
        return pick(tile)
    return "tap; " * ((at - navigation.cursor(state, page)) % len(page.items)) + "hold"


def path_of(scene: Scene) -> str:
    words = re.findall("[a-z]+", scene.title.lower().replace("'", ""))
    return f"gallery/{'-'.join(words)}.png"


def as_on_glass(picture: Image.Image, scale: int = 2) -> Image.Image:
    framed = ImageOps.expand(picture.convert("L").point(lambda level: level > 0), 4)
    framed.putpalette((*_GLASS, *_GLOW))
    return framed.resize((framed.width * scale, framed.height * scale), Image.Resampling.NEAREST)


def page() -> Iterator[str]:
    yield "# Every screen\n"
    yield "Each is played through mock pins, and rebuilt from the bytes sent to the panel."
    yield "`python -m tools.gallery` makes this page; a test fails when it is stale."
    for heading, scenes in SECTIONS.items():
        yield f"\n## {heading}\n"
        yield "|" + " |" * _COLUMNS
        yield "|" + ":-:|" * _COLUMNS
        cells = [f"![{scene.title}]({path_of(scene)})<br>{scene.title}" for scene in scenes]
        for start in range(0, len(cells), _COLUMNS):
            yield f"| {' | '.join(cells[start : start + _COLUMNS])} |"


def main() -> None:
    (DOCS / "gallery").mkdir(parents=True, exist_ok=True)
    for old in (DOCS / "gallery").glob("*.png"):
        old.unlink()
    for scenes in SECTIONS.values():
        for scene in scenes:
            with box_at(scene) as box:
                as_on_glass(box.picture()).save(DOCS / path_of(scene), optimize=True, bits=1)
    (DOCS / "gallery.md").write_text("\n".join(page()) + "\n", "utf-8")
    with _FilmedBox() as film:
        replay.play(_script(FILM), film, lambda _: None)
    first, *rest = (as_on_glass(frame, 3) for frame in film.frames)
    path = DOCS / "gallery/game.gif"
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_SECONDS * 1000, loop=0)


def _script(text: str) -> Script:
    return parse_script(text.replace(";", "\n"))


if __name__ == "__main__":
    main()
