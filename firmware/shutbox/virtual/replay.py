"""Playing a script on a virtual box."""

from collections.abc import Callable

from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.settings import Config
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.player import BoxPlayer, Unexpected, not_wired
from shutbox.virtual.script import Script, Step


def config_for(script: Script, config: Config) -> Config:
    """A script's `set` outweighs the file, and as in a file, the box's menu can change it."""
    return replace(config, files=(*config.files, *script.settings))


def check(script: Script, wired: int) -> None:
    """What can't be played is refused before anything is played or stored."""
    plugged = True
    for step in script.steps:
        plugged = {"plug": True, "unplug": False}.get(step.word, plugged)
        if step.word in ("show", "expect", "name") and not plugged:
            raise UserError(f"{script.at(step.line)}: the box is unplugged; plug it in first")
        if step.word in ("down", "up") and max(step.value or (0,)) > wired:
            raise UserError(f"{script.at(step.line)}: {not_wired(max(step.value), wired)}")


def play(script: Script, box: VirtualBox, show: Callable[[VirtualBox], None]) -> None:
    """Raises `Unexpected` at the first `expect` that fails."""
    check(script, len(box.wires.tiles))
    player = BoxPlayer(box)
    for step in script.steps:
        try:
            if step.word == "show":
                show(box)
            else:
                _take(step, player)
        except Unexpected as failure:
            raise Unexpected(f"{script.at(step.line)}: {failure}") from None
        except UserError as error:
            raise UserError(f"{script.at(step.line)}: {error}") from None


def _take(step: Step, player: BoxPlayer) -> None:
    match step.word:
        case "expect":
            player.expect(**dict(step.value))
        case "down" | "up":
            flip = player.flip_down if step.word == "down" else player.flip_up
            flip(*step.value or ["all"])
        case "dice" | "name":
            getattr(player, step.word)(*step.value)
        case "pace" | "wait" | "panel":
            getattr(player, step.word)(step.value)
        case word:
            getattr(player, word)()
