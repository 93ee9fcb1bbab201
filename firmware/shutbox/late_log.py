"""The log of what the first picture loads. `logging` would keep that back 50 ms on a Pi Zero."""

from collections.abc import Callable
from functools import partial
from typing import Any

_held: list[Callable[[], None]] | None = None


class Log:
    """Stands for the logger of this name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.info = partial(self._take, "info")
        self.warning = partial(self._take, "warning")
        self.error = partial(self._take, "error")
        self.exception = partial(self._take, "exception")

    def _take(self, level: str, *line: Any) -> None:
        if (held := _held) is None or level == "exception":  # its traceback won't keep
            self._write(level, *line)
        else:
            held.append(partial(self._write, level, *line))

    def _write(self, level: str, *line: Any) -> None:
        import logging

        getattr(logging.getLogger(self._name), level)(*line)


def hold() -> None:
    """Keeps the lines until `release`."""
    global _held
    _held = []


def release() -> None:
    """From now on the log goes to stderr, as a service's should."""
    import logging

    global _held
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    held, _held = _held, None
    for write in held or ():
        write()
