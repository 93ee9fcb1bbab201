"""Dice from the operating system's random source, after any faces that were fixed."""

import os
from collections import deque
from collections.abc import Callable, Iterable

from shutbox.box.events import Rolled

_FAIR_BYTES = 252  # the largest multiple of 6 below 256, so that no face is favoured


def fair_face() -> int:
    while (byte := os.urandom(1)[0]) >= _FAIR_BYTES:
        pass
    return byte % 6 + 1


class Dice:
    def __init__(
        self, fixed: Iterable[int] = (), *, trial: bool = False, face: Callable[[], int] = fair_face
    ) -> None:
        """With `trial`, a match that uses a fixed face stays off the leaderboards."""
        self.fixed = deque(fixed)
        self._trial = trial
        self._face = face

    @property
    def on_trial(self) -> bool:
        return self._trial and bool(self.fixed)

    def roll(self, count: int) -> Rolled:
        fixed = self.on_trial and count > 0
        faces = tuple(self.fixed.popleft() if self.fixed else self._face() for _ in range(count))
        return Rolled(faces, fixed, self.on_trial)
