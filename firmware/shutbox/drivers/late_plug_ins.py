"""Importing gpiozero without the search for its plug-ins, which the box seldom needs.

gpiozero imports `entry_points` as it loads, and calls it only to find a pin factory by its name.
That import brings in `email`, `zipfile` and more, and takes a Pi Zero 0.2 s.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_TRIED_FIRST = "importlib_metadata"  # by gpiozero, before the standard library's


def _entry_points(**which: Any) -> Any:
    from importlib.metadata import entry_points

    return entry_points(**which)


@contextmanager
def late_plug_ins() -> Iterator[None]:
    """What is imported from gpiozero in here loads the search only when it is used."""
    stand_in = ModuleType(_TRIED_FIRST)
    vars(stand_in)["entry_points"] = _entry_points
    ours = sys.modules.setdefault(_TRIED_FIRST, stand_in) is stand_in
    try:
        yield
    finally:
        if ours:
            del sys.modules[_TRIED_FIRST]
