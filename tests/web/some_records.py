"""Finished matches to put in a data folder, and the operator's page signed in."""

import random
from contextlib import closing
from itertools import count

from shutbox.frozen import replace
from shutbox.store import Saved, Store
from tests.rules.playing import new, played_at_random, turns
from tests.web.browser import PHONE
from tests.web.serving import PASSWORD

# As people might type them: markup, right to left, an emoji, and all that is special in a URL.
AWKWARD = ("<img src=x>", "نور", "🇮🇪 Síle", "../a?b&c=%2F#+")
GOOD, FAIR, POOR = (1, 2), (3, 6), (3, 6, 9)  # tiles left open, for scores of 3, 9 and 18

_ids = count(1)


def named(match, *names):
    return replace(match, id=f"match-{next(_ids)}", names=names)


def scored(left_open, **rules):
    """One round, in which each name leaves these tiles open."""
    return named(turns(new(players=len(left_open), **rules), *left_open.values()), *left_open)


def at_random(names, game="classic", seed=1, **rules):
    match = played_at_random(new(game, players=len(names), **rules), random.Random(seed))
    return named(match, *names)


def record(folder, *matches):
    with closing(Store(folder)) as store:
        for match in matches:
            store.save(Saved(match))
    return matches


def signed_in(open_page, site, size=PHONE):
    """The operator's page, with its form filled in. It says yes to every question."""
    page = open_page(f"{site.url}/operator", size)
    page.questions = []
    page.on("dialog", lambda question: (page.questions.append(question.message), question.accept()))
    sign_in(page)
    page.locator("[name='game.preset']").wait_for()
    return page


def sign_in(page, password=PASSWORD):
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")


def allow(page, *statuses):
    """Chromium logs each refusal as an error. These were expected."""
    page.errors[:] = [error for error in page.errors if not any(str(s) in error for s in statuses)]
