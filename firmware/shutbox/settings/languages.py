"""Which languages there are, and the ways that people write their names."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from shutbox.errors import quoted
from shutbox.settings.kinds import BadValue
from shutbox.translation import _

LOCALES = Path(__file__).parents[1] / "text" / "locales"
ENGLISH = "en"

# Its own name first. A language that is not listed here goes by its code.
_NAMES = {
    "en": ("English", "Englisch", "anglais", "inglés", "英語"),
    "de": ("Deutsch", "German", "allemand", "alemán", "ドイツ語"),
    "es": ("Español", "Spanish", "Spanisch", "espagnol", "castellano", "スペイン語"),
    "fr": ("Français", "French", "Französisch", "francés", "フランス語"),
    "ja": ("日本語", "Japanese", "Japanisch", "japonais", "japonés", "nihongo", "jp"),
}


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def own_name(language: str) -> str:
    return _NAMES.get(language, (language,))[0]


def language_meant(written: object) -> str:
    """Takes `de`, `de_DE.UTF-8`, `de-AT`, `Deutsch` or `German`."""
    plain = _plain(str(written)[:64])
    region = re.fullmatch(r"([a-z]{2,3})([_-][a-z0-9]+)*([.@].*)?", plain)
    for wanted in (plain.replace("-", "_"), region[1] if region else plain):
        for code in languages():
            if wanted in map(_plain, (code, *_NAMES.get(code, ()))):
                return code
    known = ", ".join(f"{code} ({own_name(code)})" for code in languages())
    raise BadValue(
        _("there is no language {given}; use one of {known}", given=quoted(written), known=known)
    )


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
