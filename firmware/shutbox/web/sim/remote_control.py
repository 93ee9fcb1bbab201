"""All that the page can do to a virtual box, and all that it is told about one."""

from base64 import b64encode
from typing import Any

from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.errors import UserError
from shutbox.frozen import frozen, replace
from shutbox.json_input import field
from shutbox.protocol.snapshot import Snapshot
from shutbox.text import menu
from shutbox.virtual.box import VirtualBox
from shutbox.web.sim import pickers
from shutbox.web.sim.controls import CONTROLS, controls
from shutbox.web.sim.pin_driver import PinDriver, marked_item

_STUCK = {"up": False, "down": True, "free": None}


@frozen
class Reading:
    """A virtual box at one instant. With the power off it has no snapshot and no state."""

    hardware: dict[str, Any]
    snapshot: Snapshot | None = None
    state: State | None = None

    def to_json(self) -> dict[str, Any]:
        """The table's `sim` field, in the language in use."""
        if self.state is None:
            return {**self.hardware, "controls": {}}
        item = marked_item(self.state)
        return {
            **self.hardware,
            "menu_item": menu.label(item.label) if item else "",
            "controls": {name: each.to_json() for name, each in controls(self.state).items()},
            "pickers": pickers.to_json(self.state),
            "bounces": sum(each.bounces for each in self.state.input.switches.counts.values()),
        }


class RemoteControl:
    """Use it from one thread only."""

    def __init__(self, box: VirtualBox) -> None:
        self.box = box
        self.pins = PinDriver(box)

    def act(self, action: dict[str, Any]) -> str:
        """Gives whatever the player should be told about it."""
        box, pins, news = self.box, self.pins, ""
        match field(action, "do", str):
            case "flip":
                pins.flip(field(action, "tile", int))
            case "button":
                pins.button(field(action, "down", bool))
            case name if name in CONTROLS:
                pins.use(name)
            case "new-match":
                news = pickers.start_match(box, action)
                pins.use("lift")
            case "bounce":
                pins.bouncy = field(action, "on", bool)
            case "stick":
                self._stick(field(action, "tile", int), field(action, "reads", str))
            case "panel":
                box.connect_panel(field(action, "on", bool))
            case "power":
                (box.plug if field(action, "on", bool) else box.unplug)()
            case _:
                known = "new-match, bounce, stick, panel, power"
                raise UserError(f"do must be one of flip, button, {', '.join(CONTROLS)}, {known}")
        return news

    def read(self) -> Reading:
        box, wires = self.box, self.box.wires
        down = tuple(sorted(wires.down - {BUTTON}))
        hardware = {
            "power": box.loop is not None,
            "panel": box.panel_connected,
            "bounce": self.pins.bouncy,
            "stuck": {tile: "down" if reads else "up" for tile, reads in wires.stuck.items()},
            "wired": len(wires.tiles),
            "down": list(down),
            "pressed": BUTTON in wires.down,
        }
        if box.loop is None:
            return Reading(hardware)
        # The page is the box itself, so it shows the real tiles and panel, and hides nothing.
        snapshot = replace(
            box.snapshot.public(),
            status=box.snapshot.status,
            down=down,
            picture=b64encode(box.picture().tobytes()).decode(),
            private=False,
        )
        return Reading(hardware, snapshot, box.snapshot.state)

    def _stick(self, tile: int, reads: str) -> None:
        self.pins.check_tile(tile)
        if reads not in _STUCK:
            raise UserError(f"reads must be one of {', '.join(_STUCK)}")
        self.box.wires.stick(tile, _STUCK[reads])
        self.pins.let_settle()
