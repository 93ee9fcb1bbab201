"""Collects every phrase into the translators' template: `python -m tools.catalogue`."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from shutbox.settings.languages import LOCALES
from shutbox.web.phrases import phrases_in
from tools.fit.rooms import room_notes

PACKAGE = LOCALES.parents[1]
TEMPLATE = LOCALES / "shutbox.pot"

_ROOT = Path(__file__).resolve().parents[1]
_PRINTED = ("hw", "hw/art", "hw/paper")  # the lid card and the paper game
_MARKERS: dict[str, Any] = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_COMMENT_TAG = "Translators:"
_HEADER = """\
# Every phrase of shutbox. `python -m tools.catalogue` writes this file.
# To start a language, see docs/translating.md.
msgid ""
msgstr ""
"Project-Id-Version: shutbox\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""

# The English (with its plural, if it has one), the notes for translators, and the context.
Phrase = tuple[str | tuple[str, ...], list[str], str | None]


def phrases() -> Catalog:
    """Each phrase with the files that use it. No line numbers, as every edit moves them."""
    catalog = Catalog()
    places = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*")}
    for folder in _PRINTED:
        places |= {f"{folder}/{path.name}": path for path in (_ROOT / folder).glob("*.py")}
    for place, path in sorted(places.items()):
        for message, notes, context in _phrases_in(path):
            catalog.add(message, locations=[(place, 0)], auto_comments=notes, context=context)
    return catalog


def template() -> str:
    catalog, written = phrases(), BytesIO()
    for message in catalog:
        message.flags = {"python-brace-format"} if "{" in str(message.id) else set()
        if note := room_notes().get(str(message.id)):
            message.auto_comments.append(note)
    write_po(written, catalog, width=100, omit_header=True, include_lineno=False)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


def _phrases_in(path: Path) -> Iterator[Phrase]:
    if path.suffix in (".html", ".js"):
        for _, context, singular, plural in phrases_in(path):
            yield (singular, plural) if plural else singular, [], context
    elif path.suffix == ".py" and b"from shutbox.translation import" in path.read_bytes():
        source = BytesIO(path.read_bytes())
        for call in extract("python", source, _MARKERS, [_COMMENT_TAG], strip_comment_tags=True):
            yield call[1:]


if __name__ == "__main__":
    TEMPLATE.write_text(template(), "utf-8", newline="\n")
