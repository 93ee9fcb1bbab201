import sys

import pytest

from shutbox.setup import panel, saving, service
from tests.setup.stand_ins import EXAMPLE, Table
from tests.web.browser import chromium, open_page  # noqa: F401 (fixtures)
from tests.web.serving import HASH

OWNED = f'operator.code = "1357"\nweb.password_hash = "{HASH}"\n{EXAMPLE}'


@pytest.fixture
def make_table(monkeypatch):
    """A box with its root service and its pages, from the text of its settings file."""
    if sys.platform != "linux":
        pytest.skip("the set-up service is for Linux")
    monkeypatch.setattr(saving, "REPLY_TAKES", 0)
    monkeypatch.setattr(saving, "REASON_SHOWN_FOR", 0.1)
    monkeypatch.setattr(service, "REPLY_TAKES", 0)
    monkeypatch.setattr(panel, "_RETRY_AFTER", 0.02)
    made = []

    def make(settings=EXAMPLE):
        made.append(Table(settings))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def table(make_table):
    """A new box, with no operator yet."""
    return make_table()


@pytest.fixture
def owned(make_table):
    """A box with an operator, who has signed in."""
    table = make_table(OWNED)
    table.site.sign_in()
    return table
