from contextlib import ExitStack, closing

import pytest

from shutbox.store import Store
from tests.store.keeping import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_store(folder, clock):
    with ExitStack() as stack:
        yield lambda place=folder, **how: stack.enter_context(closing(Store(place, clock, **how)))


@pytest.fixture
def store(open_store):
    return open_store()
