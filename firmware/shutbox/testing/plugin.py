"""The pytest plugin: the `shutbox_player` fixture and the `shutbox` marker.

pytest loads it in every run, so it imports the firmware only for a test that uses it.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from shutbox.testing.player import Player

_USAGE = 'shutbox(preset="pub", players=2, settings={"idle.ask": 30})'


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{_USAGE}: the settings of the shutbox_player fixture")


@pytest.fixture
def shutbox_player(request: pytest.FixtureRequest) -> Iterator[Player]:
    """A player at a fresh virtual box, with the settings of the test's `shutbox` markers."""
    from shutbox.errors import UserError
    from shutbox.testing.player import Player

    try:
        player = Player(_marked_settings(request.node))
    except UserError as error:
        raise pytest.fail.Exception(f"pytest.mark.shutbox: {error}", pytrace=False) from None
    with player:
        yield player


@pytest.hookimpl(tryfirst=True)  # before pytest's own hook writes the report
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    module = sys.modules.get("shutbox.testing.player")
    if module and call.excinfo and call.when == "call":
        for value in getattr(item, "funcargs", {}).values():
            if isinstance(value, module.Player):
                module.add_what_the_box_shows(call.excinfo.value, value)


def _marked_settings(test: pytest.Item) -> dict[str, Any]:
    """A test's own marker outweighs its class's, and that outweighs its module's."""
    from shutbox.errors import UserError
    from shutbox.settings import Layer

    settings: dict[str, Any] = {}
    for marker in reversed(list(test.iter_markers("shutbox"))):
        game = dict(marker.kwargs)
        others = game.pop("settings", {})
        if marker.args or not isinstance(others, Mapping):
            raise UserError(f"write it as {_USAGE}")
        written = {f"game.{rule}": value for rule, value in game.items()}
        for part in ({str(key): value for key, value in others.items()}, written):
            settings |= Layer.checked("", part).values
    return settings
