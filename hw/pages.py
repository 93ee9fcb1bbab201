"""The manual's pages: prose, around blocks that the generators fill in."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from shutbox.errors import UserError

ROOT = Path(__file__).resolve().parent.parent
KIT = "hw/out"
# Each page's name in a builder's own kit, and its place in the repository.
PAGES = {
    "wiring.md": "wiring.md",
    **{page.name: f"hw/{page.name}" for page in sorted((ROOT / "hw").glob("*.md"))},
}

_BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_LINK = re.compile(r"\[([^\]]*)\]\((?!#|https?:)([^)#]+)(#[^)]*)?\)")


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def filled(page: str, blocks: Mapping[str, str]) -> bytes:
    text = (ROOT / PAGES[page]).read_text("utf-8")
    if odd := {found[2] for found in _BLOCK.finditer(text)} ^ set(blocks):
        raise UserError(f"{PAGES[page]}: the marks of block {min(odd)} are damaged; restore them")
    return _BLOCK.sub(lambda found: f"{found[1]}\n{blocks[found[2]]}\n\n{found[3]}", text).encode()


def relinked(page: str, content: bytes) -> bytes:
    """For a kit in a folder of its own. A link that would leave it becomes the file's name."""
    in_kit = {place: name for name, place in PAGES.items()}

    def link(found: re.Match[str]) -> str:
        place = posixpath.normpath(posixpath.join(posixpath.dirname(PAGES[page]), found[2]))
        if place in in_kit or place.startswith(f"{KIT}/"):
            target = in_kit.get(place) or place.removeprefix(f"{KIT}/")
            return f"[{found[1]}]({target}{found[3] or ''})"
        if place == KIT:
            return f"[{found[1]}](.)"
        return f"{found[1]} (`{place}` in the repository)"

    return _LINK.sub(link, content.decode()).replace('src="out/', 'src="').encode()
