"""An active buzzer. It has one pitch, so each sound is a rhythm."""

from itertools import accumulate
from typing import Any

from gpiozero import OutputDevice

from shutbox.box.effects import Sound
from shutbox.faults import Fault
from shutbox.settings.schema import Pins

# Milliseconds on, off, on and so on.
RHYTHMS: dict[Sound, tuple[int, ...]] = {
    "tick": (6,),
    "roll": (4, 70, 4, 90, 4, 120, 4, 160, 4),
    "short": (4,),
    "right": (25, 50, 25),
    "too-much": (160,),
    "refuse": (90, 60, 90),
    "end": (0, 650, 250),  # once the dice have stopped
    "win": (60, 60, 60, 60, 60, 60, 300),
}


class Buzzer:
    """No thread and no clock. With no pin, or one that is busy, it is silent."""

    def __init__(self, factory: Any, pins: Pins) -> None:
        self.fault: Fault | None = None
        self._device: Any = None
        self._toggles: list[float] = []  # an odd number of them are left while it sounds
        if pins.buzzer is not None:
            try:
                high = pins.buzzer_on == "high"
                self._device = OutputDevice(pins.buzzer, active_high=high, pin_factory=factory)
            except Exception:  # each backend has exceptions of its own
                self.fault = Fault.of("buzzer-busy", pin=pins.buzzer)

    def play(self, sound: Sound, now: float) -> None:
        if self._device is None:
            return
        toggles = [now + ms / 1000 for ms in accumulate(RHYTHMS[sound], initial=0)]
        if toggles[0] == toggles[1]:  # it waits for the sound before it to finish
            self._toggles = [*self._toggles, *toggles[2:]]
        else:
            self._toggles = toggles
        self.advance(now)

    def advance(self, now: float) -> None:
        if self._toggles:
            self._toggles = [at for at in self._toggles if at > now]
            self._device.value = len(self._toggles) % 2

    def next_deadline(self) -> float | None:
        return min(self._toggles, default=None)

    def close(self) -> None:
        if self._device is not None:
            self._device.off()
            self._device.close()
