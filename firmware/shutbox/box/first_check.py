"""A new box looks for its panel: it tries each type in turn, until someone presses the button."""

from shutbox.box import operator, play
from shutbox.box.intent import intent
from shutbox.box.matches import choose_for_house
from shutbox.box.saving import commit
from shutbox.box.state import Gesture, PanelTrial, State
from shutbox.box.tiles import settled
from shutbox.frozen import replace
from shutbox.settings.schema import Panel

FIRST_FOR, EACH_FOR = 15.0, 6.0  # the settings' own panel is the likeliest
MOST_TRIES = 40
_DRIVERS = ("ssd1306", "sh1106", "ssd1309")  # an SSD1315 takes what an SSD1306 does
_LINKS = (("i2c", 0x3C), ("i2c", 0x3D), ("spi", 0x3C))


def begin(state: State) -> State:
    return operator.try_panel(state, state.settings.panel, FIRST_FOR, tries=1)


def try_the_next(state: State, trial: PanelTrial) -> State:
    if trial.tries >= MOST_TRIES:
        return operator.end_panel_trial(state)
    silent = bool(state.health.faults.get("panel"))
    panel = _after(trial.panel, silent)
    seconds = FIRST_FOR if silent or panel == state.settings.panel else EACH_FOR
    return operator.try_panel(state, panel, seconds, tries=trial.tries + 1)


def pressed(state: State, trial: PanelTrial, gesture: Gesture) -> State:
    """Either press keeps the panel as it is driven now. A tap then plays, and a hold checks on."""
    state = operator.end_panel_trial(state)
    tap = intent(state, "tap", settled(state))  # asked first, as it would wait for the save below
    found = {
        f"panel.{name}": getattr(trial.panel, name)
        for name in ("driver", "bus", "address")
        if getattr(trial.panel, name) != getattr(state.settings.panel, name)
    }
    if found and not state.health.faults.get("panel"):
        state = choose_for_house(state, found)
    if gesture == "tap":
        return play.start(state, tap.dice) if tap.act == "start" else play.act(state, "tap")
    from shutbox.box.menu.setup import check_the_rest

    return check_the_rest(commit(state, replace(state.latest, checked=True)))


def _after(panel: Panel, silent: bool) -> Panel:
    """Only I2C can tell that a panel is there, so on SPI every type is tried before moving on."""
    at = _DRIVERS.index(panel.driver) + 1 if panel.driver in _DRIVERS else 1
    if not silent and (at < len(_DRIVERS) or panel.bus == "i2c"):
        return replace(panel, driver=_DRIVERS[at % len(_DRIVERS)])
    link = (panel.bus, panel.address if panel.bus == "i2c" else 0x3C)
    bus, address = _LINKS[(_LINKS.index(link) + 1) % len(_LINKS) if link in _LINKS else 0]
    return replace(panel, driver=_DRIVERS[0], bus=bus, address=address)
