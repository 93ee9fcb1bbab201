"""A player with a virtual box of their own."""

import random
from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from shutbox.daemon.dice import Dice
from shutbox.errors import UserError, quoted
from shutbox.settings import Config, Layer
from shutbox.solver import Coach
from shutbox.tablebase import Tablebase
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.player import BoxPlayer

_EVENTS_SHOWN = 8
# Shared by all boxes, so that each of the solver's tables is read or built once.
_COACH = Coach(Tablebase().look_up)


class Player(BoxPlayer):
    """The whole firmware on mock pins, in simulated time, switched on with every tile up.

    `settings` are by dotted key, such as `{"game.players": 2}`; no settings file is read.
    The records stay in memory unless `data` names a folder. Faces that were not queued come
    from `seed`, so that a test plays the same each time; None makes them random.
    """

    def __init__(
        self,
        settings: Mapping[str, Any] | None = None,
        *,
        data: str | PathLike[str] | None = None,
        seed: int | None = 1,
    ) -> None:
        self._layers: tuple[Layer, ...] = (_checked({} if settings is None else settings),)
        self._data = None if data is None else Path(data)
        self._dice = Dice(face=partial(random.Random(seed).randint, 1, 6))
        super().__init__(self._new_box(Config(self._layers)))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if error:
            add_what_the_box_shows(error, self)
        self.unplug()

    def set(self, key: str, value: Any) -> None:
        """One more setting. As in a script, it must come before every other step."""
        if self._box.now or self._box.wires.down or any(self.status.names):
            raise UserError("set must come before every other step; move it up")
        config = Config((*self._layers, _checked({key: value})))
        config.settings()  # a clash is refused while the old box is still there
        self.unplug()
        on_event = self._box.on_event
        self._layers, self._box = config.files, self._new_box(config)
        self._box.on_event = on_event

    def _new_box(self, config: Config, **options: Any) -> VirtualBox:
        return VirtualBox(config, self._data, dice=self._dice, coach=_COACH, **options)


def add_what_the_box_shows(error: BaseException, player: Player) -> None:
    """Adds the panel's words and the last events to the report of a failure."""
    try:
        words = player.status.text
    except UserError:
        words = ["nothing: the box is unplugged"]
    events = list(map(repr, player.events[-_EVENTS_SHOWN:])) or ["none"]
    lines = ["The panel says:", *(f"  {line}" for line in words)]
    lines += ["The last events:", *(f"  {event}" for event in events)]
    error.add_note("\n".join(lines))


def _checked(settings: Mapping[str, Any]) -> Layer:
    if not isinstance(settings, Mapping) or not all(isinstance(key, str) for key in settings):
        raise UserError(f'settings must be like {{"idle.ask": 30}}, not {quoted(settings)}')
    return Layer.checked("the test", settings)
