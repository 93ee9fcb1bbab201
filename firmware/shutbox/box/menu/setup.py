"""The pages that get a new box going: the rest of its first check, and set-up by phone."""

from functools import partial

from shutbox.box import first_check, operator
from shutbox.box.matches import choose_for_house
from shutbox.box.menu import switches
from shutbox.box.menu.navigation import (
    WORK_CLOSES_AFTER,
    Item,
    Label,
    Page,
    back,
    close,
    enter,
    read,
)
from shutbox.box.state import State

SETUP_CLOSES_AFTER = 600.0


def setup_item(state: State) -> Item | None:
    """Only while a service is there to answer it."""

    def begin(state: State) -> State:
        state = operator.keep_private(state, True)  # the page shows the hotspot's password
        return read(Label("setup"), "setup", closes_after=SETUP_CLOSES_AFTER)(state)

    return Item(Label("setup"), begin) if state.operator.setup else None


def check_item() -> Item:
    return Item(Label("check"), lambda state: first_check.begin(close(state)))


def check_the_rest(state: State) -> State:
    """Three pages, each of which goes back to the next."""
    for page in (_last_page, switches.learning_page, _upright_page):
        state = enter(page, closes_after=WORK_CLOSES_AFTER)(state)
    return state


def _upright_page(state: State) -> Page:
    turned = {"panel.upside_down": not state.settings.panel.upside_down}
    turn_over = Item(Label("turn-over"), partial(choose_for_house, values=turned))
    # The wiring is not known yet, so no tile picks anything.
    items = (Item(Label("yes"), back), turn_over)
    return Page(Label("upright"), items, on_tiles=lambda state: state)


def _last_page(state: State) -> Page:
    setup = None if state.settings.operator.code else setup_item(state)
    items = (Item(Label("play"), close), *filter(None, [setup]))
    return Page(Label("ready"), items, on_tiles=lambda state: state)
