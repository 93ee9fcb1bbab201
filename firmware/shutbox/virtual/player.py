"""A person at a virtual box, with a method for each word of a replay script."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from PIL import Image

from shutbox.box.debounce import BUTTON
from shutbox.errors import UserError, quoted
from shutbox.protocol.status import GameEvent, Status
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.script import LONGEST_WAIT

PRESS_FOR = {"tap": 0.1, "hold": 1.0, "menu": 2.5}
USUAL_PACE = 1.5
_HEADER_PINS = range(28)


class Unexpected(AssertionError):
    """An `expect` that failed."""


class BoxPlayer:
    """It only moves the box's mock pins and lets time pass. A mistake raises UserError."""

    def __init__(self, box: VirtualBox) -> None:
        self._box = box
        self._pace = USUAL_PACE
        self.events: list[GameEvent] = []
        """The game's events so far, oldest first. A test may clear the list."""
        box.on_event = lambda event: self.events.append(event)

    @property
    def status(self) -> Status:
        return self._box.snapshot.status

    @property
    def picture(self) -> Image.Image:
        """What the panel shows, rebuilt from the bytes that it was sent."""
        return self._box.picture()

    @property
    def pins(self) -> Mapping[int, Any]:
        """gpiozero's mock pins, by BCM number. After driving one, `wait` for the box to see it."""
        return {bcm: self._box.wires.factory.pin(bcm) for bcm in _HEADER_PINS}

    def dice(self, *faces: int) -> None:
        """Queues faces for the coming rolls."""
        for face in faces:
            if type(face) is not int or not 1 <= face <= 6:
                raise UserError(f"{quoted(face)} is no face; give numbers from 1 to 6")
        self._box.dice.fixed.extend(faces)

    def roll(self, *faces: int) -> None:
        """Queues the faces, and taps."""
        self.dice(*faces)
        self.tap()

    def flip_down(self, *tiles: int | Literal["all"]) -> None:
        self._flip(tiles, down=True)

    def flip_up(self, *tiles: int | Literal["all"]) -> None:
        self._flip(tiles, down=False)

    def tap(self) -> None:
        self._gesture("tap")

    def hold(self) -> None:
        self._gesture("hold")

    def menu(self) -> None:
        """Presses long enough to open the menu, or to close it."""
        self._gesture("menu")

    def press(self) -> None:
        """Presses the button, and keeps it down until `release`."""
        self._box.move([BUTTON], True)
        self._pause()

    def release(self) -> None:
        self._box.move([BUTTON], False)
        self._pause()

    def name(self, seat: int, name: str) -> None:
        """Names a seat of the match in play; between matches, of the next."""
        self._box.command("name_player", seat=seat, name=name)

    def pace(self, seconds: float) -> None:
        """Sets the time that passes after each later action; 1.5 s at first."""
        self._pace = _checked(seconds)

    def wait(self, seconds: float) -> None:
        self._box.wait(_checked(seconds))

    def unplug(self) -> None:
        """Cuts the power with no warning. Tiles can still be moved."""
        self._box.unplug()

    def plug(self) -> None:
        self._box.plug()
        self._pause()

    def panel(self, on: bool | Literal["on", "off"]) -> None:
        """Off, the OLED stops answering. It comes back dark, and not set up."""
        if on not in (True, False, "on", "off"):
            raise UserError(f"{quoted(on)} is neither on nor off; give True or False")
        self._box.connect_panel(on in (True, "on"))
        self._pause()

    def show(self) -> None:
        """Prints the status, as a script's `expect` takes it."""
        print(as_fields(self.status))

    def expect(self, **fields: Any) -> None:
        """Raises an AssertionError unless these fields of the status have these values."""
        __tracebackhide__ = True  # pytest then points at the caller's line
        status = self.status.to_json()
        if unknown := [name for name in fields if name not in status]:
            raise UserError(
                f"the status has no field {quoted(unknown[0])}; use {', '.join(status)}"
            )
        wrong = [
            f"{name} is {_compact(status[name])}, not {_compact(value)}"
            for name, value in fields.items()
            if status[name] != (list(value) if isinstance(value, tuple) else value)
        ]
        if wrong:
            raise Unexpected("; ".join(wrong))

    def _flip(self, tiles: tuple[Any, ...], down: bool) -> None:
        wired = self._box.wires.tiles
        for tile in tiles:
            if tile != "all" and (type(tile) is not int or tile not in wired):
                raise not_wired(tile, len(wired))
        self._box.move(wired if "all" in tiles else tiles, down)
        self._pause()

    def _gesture(self, gesture: str) -> None:
        self._box.press(PRESS_FOR[gesture])
        self._pause()

    def _pause(self) -> None:
        self._box.wait(self._pace)


def as_fields(status: Status) -> str:
    return " ".join(f"{name}={_compact(value)}" for name, value in status.to_json().items())


def not_wired(tile: object, wired: int) -> UserError:
    fix = f"use tiles 1 to {wired}, or list more pins in pins.tiles"
    return UserError(f"tile {quoted(tile)} is not wired; {fix}")


def _checked(seconds: float) -> float:
    if not isinstance(seconds, int | float) or not 0 <= seconds <= LONGEST_WAIT:
        raise UserError(f"{quoted(seconds)} won't do; give seconds from 0 to {LONGEST_WAIT:g}")
    return seconds


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=repr)
