"""A pseudo-language, which shows up any phrase that would stay English in a real one.

    with translated_by(pseudo()):
        words = whatever_is_shown()
    assert escaped(words, allowed=["Ann"]) == []

It accents every letter of the phrases that `tools.catalogue` finds in the source as it is now.
So a phrase escapes if it is not marked, is put together before `_` sees it, or is cached.
"""

import re
import string
from collections.abc import Mapping
from functools import cache

from shutbox.text.languages import Translations, key
from tools.catalogue import phrases

ACCENTED = "áḃçďéḟĝĥíĵķĺḿñóṕǫŕšţúṽŵẋýžÁḂÇĎÉḞĜĤÍĴĶĹḾÑÓṔǪŔŠŢÚṼŴẊÝŽ"
_KEPT = re.compile(r"(\{[^{}]*\}|<[^<>]*>|&\w+;)")  # placeholders and markup

_phrases = cache(phrases)


@cache
def pseudo(letters=ACCENTED):
    """A catalogue. The panel drops accents, so its tests pass one letter to stand for all."""
    table = str.maketrans(string.ascii_letters, (letters * 52)[:52])

    def translate(english):
        parts = enumerate(_KEPT.split(english))
        return "".join(part if index % 2 else part.translate(table) for index, part in parts)

    translated = {}
    for message in _phrases():
        forms = message.id if message.pluralizable else [message.id]
        if forms[0]:
            translated[key(forms[0], message.context)] = tuple(map(translate, forms))
    return Translations("en-XA", translated)


def escaped(shown, allowed=()):
    """The English words in a text, or in the values of lists and dicts, but for those allowed."""
    if isinstance(shown, Mapping):
        shown = list(shown.values())
    if isinstance(shown, list | tuple | set):
        return [word for part in shown for word in escaped(part, allowed)]
    if not isinstance(shown, str):
        return []
    for words in sorted(allowed, key=len, reverse=True):
        shown = re.sub(rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])", " ", shown)
    return re.findall("[A-Za-z]+", shown)
