"""Testing a box on simulated pins, from Python. docs/testing.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shutbox.errors import UserError
    from shutbox.protocol.status import GameEvent, Status
    from shutbox.testing.player import Player

__all__ = ["GameEvent", "Player", "Status", "UserError"]

_MODULES = {
    "GameEvent": "shutbox.protocol.status",
    "Player": "shutbox.testing.player",
    "Status": "shutbox.protocol.status",
    "UserError": "shutbox.errors",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """pytest imports this package in every run, so the firmware loads only when it is used."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)
