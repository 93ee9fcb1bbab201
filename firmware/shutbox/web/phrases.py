"""The phrases in static pages and scripts, which come from the same catalogue as all others.

HTML marks a phrase as `{{New match}}`, in text or in an attribute. A script calls the functions
of static/words.js, with each phrase in double quotes.
"""

import html
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from shutbox.settings.languages import languages, own_name
from shutbox.translation import Catalogue, _

_IN_HTML = re.compile(r"\{\{(.+?)\}\}", re.DOTALL)
_STRING = r'\s*("(?:[^"\\\n]|\\.)*")'
_IN_SCRIPT = re.compile(rf"(?<![\w$])(_|N_|rich|ngettext|pgettext)\({_STRING}(?:,{_STRING})?")
# A plural rule depends only on whether a count is over 99, and on its last two digits.
_COUNTS = range(200)


class Phrase(NamedTuple):
    line: int
    context: str | None
    singular: str
    plural: str | None


def phrases_in(path: Path) -> Iterator[Phrase]:
    """Those of one .html or .js file."""
    source = path.read_text("utf-8")
    for found in (_IN_HTML if path.suffix == ".html" else _IN_SCRIPT).finditer(source):
        line = source.count("\n", 0, found.start()) + 1
        if path.suffix == ".html":
            yield Phrase(line, None, _plain(found[1]), None)
        elif found[1] == "pgettext":
            yield Phrase(line, json.loads(found[2]), json.loads(found[3]), None)
        else:
            plural = json.loads(found[3]) if found[1] == "ngettext" else None
            yield Phrase(line, None, json.loads(found[2]), plural)


def translated_html(source: str, catalogue: Catalogue | None) -> str:
    """`catalogue` must be the one in use."""
    page = _IN_HTML.sub(lambda found: html.escape(_(_plain(found[1]))), source)
    language = getattr(catalogue, "language", "en").replace("_", "-")
    return page.replace('<html lang="en"', f'<html lang="{html.escape(language)}"', 1)


def catalogue_script(scripts: Iterable[Path], catalogue: Catalogue | None) -> str:
    """The module that words.js and language.js import. For English it has no phrases."""
    entries: dict[str, Any] = {}
    if catalogue:
        for phrase in (phrase for script in scripts for phrase in phrases_in(script)):
            entries.update(_entry(phrase, catalogue))
    names = [(code, own_name(code)) for code in languages()]
    return (
        f"export default new Map({json.dumps(list(entries.items()))});\n"
        f"export const languages = {json.dumps(names)};\n"
    )


def _entry(phrase: Phrase, catalogue: Catalogue) -> dict[str, Any]:
    context, singular, plural = phrase[1:]
    if context:
        return {f"{context}\x04{singular}": catalogue.pgettext(context, singular)}
    if not plural:
        return {singular: catalogue.gettext(singular)}
    by_count = [catalogue.ngettext(singular, plural, count) for count in _COUNTS]
    forms = list(dict.fromkeys(by_count))
    picks = "".join(str(forms.index(form)) for form in by_count)
    return {f"{singular}\0{plural}": {"forms": forms, "picks": picks}}


def _plain(marked: str) -> str:
    return html.unescape(" ".join(marked.split()))
