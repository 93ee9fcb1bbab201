"""gettext for the language in use, with named placeholders.

The language belongs to the running thread or task, so that one server can speak several.
English needs no catalogue, and so does not load `gettext`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Catalogue(Protocol):
    """A language's phrases. `text.languages` loads one."""

    language: str  # as its file is named: "de", or "pt_BR"

    def __hash__(self) -> int: ...  # so that words can be cached for each language

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_catalogue: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def translated_by(catalogue: Catalogue | None) -> Iterator[None]:
    """None is English."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def catalogue_in_use() -> Catalogue | None:
    return _catalogue.get()


def _(message: str, /, **values: object) -> str:
    """A phrase: `_("Lift tile {tile}", tile=3)`."""
    catalogue = _catalogue.get()
    return (catalogue.gettext(message) if catalogue else message).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A phrase that depends on a number, which fills `{count}`."""
    catalogue = _catalogue.get()
    english = singular if count == 1 else plural
    message = catalogue.ngettext(singular, plural, count) if catalogue else english
    return message.format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """A phrase whose English has two meanings, which `context` tells apart."""
    catalogue = _catalogue.get()
    return (catalogue.pgettext(context, message) if catalogue else message).format_map(values)


def N_(message: str) -> str:
    """Marks a phrase in a table for the catalogue. `_` translates it when it is used."""
    return message
