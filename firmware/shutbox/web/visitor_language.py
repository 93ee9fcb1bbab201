"""Each request is answered in its visitor's language."""

import re
from collections.abc import Callable

from aiohttp import hdrs, web

from shutbox.errors import UserError, quoted
from shutbox.settings.languages import ENGLISH, languages, own_name
from shutbox.text.house_language import catalogue_for
from shutbox.translation import Catalogue, _, catalogue_in_use, translated_by
from shutbox.web.guards import Handler

# Where a server has none, the house's language is the one in use where it was started.
HOUSE_LANGUAGE = web.AppKey[Callable[[], str]]("house_language")
COOKIE = "shutbox_language"  # static/language.js sets it too

_A_YEAR = 365 * 24 * 3600
_MOST_READ = 500  # characters of Accept-Language
_WISH = re.compile(r"\s*([a-z]{2,3}(?:-[a-z0-9]+)*)\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?\s*")


@web.middleware
async def in_visitors_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    with translated_by(_catalogue(request)):
        return await handler(request)


def remember_language(request: web.Request, page: web.StreamResponse) -> None:
    """A page's `?lang=de` must hold for its scripts' requests too. Raises if there is no such."""
    if "lang" not in request.query:
        return
    if not (language := _spoken(request.query["lang"])):
        known = ", ".join(f"{code} ({own_name(code)})" for code in languages())
        given = quoted(request.query["lang"])
        raise UserError(
            _("there is no language {given}; use one of {known}", given=given, known=known)
        )
    page.set_cookie(COOKIE, language, max_age=_A_YEAR, samesite="Lax")


def _catalogue(request: web.Request) -> Catalogue | None:
    wishes = _wishes(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
    for tag in (request.query.get("lang", ""), request.cookies.get(COOKIE, ""), *wishes):
        if language := _spoken(tag):
            return catalogue_for(language)
    if not wishes:  # a program, which may rely on the words
        return catalogue_for(ENGLISH)
    house = request.app.get(HOUSE_LANGUAGE)
    return catalogue_for(house()) if house else catalogue_in_use()


def _wishes(header: str) -> list[str]:
    """The languages of Accept-Language, the most wanted first."""
    found = filter(None, map(_WISH.fullmatch, header[:_MOST_READ].lower().split(",")))
    weighed = sorted(((float(wish[2] or 1), wish[1]) for wish in found), key=lambda pair: -pair[0])
    return [tag for weight, tag in weighed if weight]


def _spoken(tag: str) -> str | None:
    """The language that suits a tag such as "de-AT": its own region's, if there is one."""
    wanted = tag.lower().replace("-", "_")
    by_name = {code.lower(): code for code in languages()}
    by_family = {code.partition("_")[0]: code for code in reversed(languages())}
    return by_name.get(wanted) or by_family.get(wanted.partition("_")[0])
