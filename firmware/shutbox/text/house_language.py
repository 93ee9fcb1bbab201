"""Speaking the language that a setting or a request names. English loads nothing for it."""

from contextlib import AbstractContextManager
from functools import cache

from shutbox.errors import UserError
from shutbox.late_log import Log
from shutbox.translation import Catalogue, catalogue_in_use, translated_by

log = Log(__name__)


def in_language(language: str) -> AbstractContextManager[None]:
    return translated_by(catalogue_for(language))


def catalogue_for(language: str) -> Catalogue | None:
    """A variety that is in use already stays so, as the tests' "en-XA" does for "en"."""
    in_use = catalogue_in_use()
    if in_use and in_use.language.partition("-")[0] == language:
        return in_use
    return None if language == "en" else _loaded(language)


@cache
def _loaded(language: str) -> Catalogue | None:
    """A slip in a translation must not stop the game."""
    from shutbox.text.languages import catalogue

    try:
        return catalogue(language)
    except (UserError, OSError) as error:
        log.warning("speaking English, as %s can't be loaded: %s", language, error)
        return None
