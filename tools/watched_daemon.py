"""`shutbox run` with a player at it, for tools.kill_test: `DATA SEED [KEY=VALUE ...]`.

It prints a line of JSON as each save begins and ends, and for each screen before it is drawn.
"""

import json
import os
import random
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from gpiozero import Device

from shutbox import cli
from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.protocol.client import NotRunning, request
from shutbox.rules import match_from_json, match_to_json
from shutbox.screen.content import Content, content
from shutbox.settings.schema import Pins
from shutbox.store import Saved, Store
from shutbox.virtual.i2c import smbus_stand_in
from shutbox.virtual.panel_model import PanelModel
from shutbox.virtual.pins import Harness
from tools.stranger import tiles_to_flip

SETTLED = 0.005
_save = Store.save


def tell(event: str, **details: Any) -> None:
    os.write(1, json.dumps({"event": event, **details}).encode() + b"\n")


def told_content(state: State) -> Content:
    scene = content(state)
    dice = getattr(scene.view, "dice", None)
    faces = dice.faces if dice and dice.tumble is None else ()
    tell("shown", match=match_to_json(state.match), faces=faces)
    return scene


def told_save(store: Store, saved: Saved) -> bool:
    tell("saving")
    on_disk = _save(store, saved)
    tell("saved", match=match_to_json(saved.match) if on_disk and saved.match else None)
    return on_disk


def play(folder: Path, wires: Harness, rng: random.Random) -> None:
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(3 * SETTLED)
        with suppress(NotRunning):
            seen = request(folder, "snapshot")
            if set(seen["down"]) != wires.down:
                continue
            if any("chatters" in fault for fault in seen["status"]["faults"]):
                continue  # these taps are quick enough to pass for noise, which only a rest ends
            rules = match_from_json(seen["match"]).progress.rules
            flips = tiles_to_flip(seen["status"], rules, wires.down, rng)
            for tile, down in flips.items():
                wires.move(tile, down)
            if not flips:
                wires.move(BUTTON, True)
                time.sleep(3 * SETTLED)
                wires.move(BUTTON, False)
    os._exit(1)


def main(data: str, seed: str, *settings: str) -> int:
    wires = Harness(Pins())
    Device.pin_factory = wires.factory
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    player = (Path(data), wires, random.Random(seed))
    threading.Thread(target=play, args=player, daemon=True).start()
    assignments = [f"--set={each}" for each in (f"debounce.settled={SETTLED}", *settings)]
    with (
        patch("smbus2.SMBus", smbus_stand_in(PanelModel(), hertz=400_000)),
        patch("shutbox.daemon.display.content", told_content),
        patch.object(Store, "save", told_save),
    ):
        import shutbox.cli.run  # noqa: F401 (a kill among the imports would test nothing)

        tell("starting")
        return cli.main(["run", "--data", data, *assignments])


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
