"""The languages: English, and one more for each `locales/NAME.po`.

A `.po` file is read as it stands, so a language needs no build step and no library on the Pi.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from gettext import c2py
from pathlib import Path

from shutbox.errors import UserError
from shutbox.settings.languages import ENGLISH, LOCALES, languages

ENGLISH_PLURAL = "n != 1"

_CONTEXT_MARK = "\x04"  # between a context and its phrase, as in gettext
_PLURAL = re.compile(r"plural\s*=\s*([^;\n]+)")
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")


class Translations:
    """A language's phrases, by their English. One that it lacks stays in English."""

    def __init__(
        self, language: str, phrases: Mapping[str, tuple[str, ...]], plural: str = ENGLISH_PLURAL
    ) -> None:
        """`plural` says which form a number takes, as a C expression in n."""
        self.language = language
        self.phrases = phrases
        self._form = c2py(plural)

    def gettext(self, message: str, /) -> str:
        return self.phrases.get(message, (message,))[0]

    def pgettext(self, context: str, message: str, /) -> str:
        return self.phrases.get(key(message, context), (message,))[0]

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        if forms := self.phrases.get(singular):
            return forms[min(self._form(count), len(forms) - 1)]
        return singular if count == 1 else plural


def key(message: str, context: str | None = None) -> str:
    return f"{context}{_CONTEXT_MARK}{message}" if context else message


@cache
def catalogue(language: str) -> Translations | None:
    """What `translated_by` takes for this language."""
    if language not in languages():
        raise UserError(f"there is no language {language!r}; there is {', '.join(languages())}")
    return None if language == ENGLISH else read(LOCALES / f"{language}.po")


def read(path: Path) -> Translations:
    """Raises `UserError` for a file that would show wrong words, or fail during a game."""
    phrases, plural = {}, ENGLISH_PLURAL
    for line, entry in _entries(path):
        english = entry.get("msgid", "")
        forms = tuple(text for name, text in sorted(entry.items()) if name.startswith("msgstr"))
        if not english:
            plural = next(iter(_PLURAL.findall("".join(forms))), plural)
        elif forms and all(forms) and "fuzzy" not in entry:
            known = _BRACES.findall(english + entry.get("msgid_plural", ""))
            known += ["{count}"] * ("msgid_plural" in entry)
            if unknown := [each for each in _BRACES.findall("".join(forms)) if each not in known]:
                raise UserError(f"{path.name}, line {line}: {english!r} has no {unknown[0]}")
            phrases[key(english, entry.get("msgctxt"))] = forms
    try:
        return Translations(path.stem, phrases, plural)
    except ValueError:
        raise UserError(f"{path.name}: Plural-Forms has no usable rule in {plural!r}") from None


def _unquoted(text: str) -> str:
    """Most lines have no escapes, and loading is several times quicker for not parsing those."""
    if text.count('"') == 2 and text[-1] == '"' and "\\" not in text:
        return text[1:-1]
    return str(json.loads(text, strict=False))


def _entries(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each entry's first line, and its texts by their keywords."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise UserError(f"{path.name} is not UTF-8; save it as that") from None
    entry: dict[str, str] = {}
    start, keyword = 1, ""
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith(("#:", "#.")):
            continue
        if keyword.startswith("msgstr") and line.startswith(("#", "msgctxt", "msgid")):
            yield start, entry
            entry, keyword = {}, ""
        if line.startswith("#~"):  # an entry that is no longer used, with any flags above it
            entry = {}
        elif line.startswith("#,") and "fuzzy" in line:
            entry["fuzzy"] = ""
        elif not line.startswith("#"):
            start = start if keyword else number
            try:
                named, quote, rest = line.partition('"')
                keyword = named.strip() or keyword
                entry[keyword] = entry.get(keyword, "") + _unquoted(quote + rest)
            except ValueError:
                problem = "expected a keyword and text in double quotes"
                raise UserError(f"{path.name}, line {number}: {problem}") from None
    yield start, entry
