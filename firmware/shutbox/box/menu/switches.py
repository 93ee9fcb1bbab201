"""The pages about switches: which one is stuck, and learning each tile's pin and polarity."""

from functools import partial

from shutbox.box import play
from shutbox.box.dead_switch import can_play_without
from shutbox.box.debounce import BUTTON
from shutbox.box.feedback import beep, refuse, tell
from shutbox.box.health import clear_suspicion
from shutbox.box.matches import choose_for_house
from shutbox.box.menu.navigation import Item, Label, Page, Reader, back, close, enter, swap
from shutbox.box.notices import Notice
from shutbox.box.state import State
from shutbox.box.tiles import dead_tiles
from shutbox.rules import Tiles


def ask_which_is_stuck(suspects: Tiles, state: State) -> State:
    """With no suspects, it may be any tile."""
    working = (tile for tile in range(1, state.wired + 1) if tile not in dead_tiles(state))
    page = partial(_stuck_page, suspects or tuple(working), state.input.switches.settled)
    return enter(page)(clear_suspicion(state))


def _stuck_page(suspects: Tiles, down: frozenset[int], _: State) -> Page:
    """A tile that moves has shown that it works, and leaves the list."""

    def tiles_moved(state: State) -> State:
        now = state.input.switches.settled
        left = tuple(tile for tile in suspects if tile not in now ^ down)
        return swap(state, partial(_stuck_page, left, now)) if left else close(state)

    items = (Item(Label("tile", tile), partial(_play_without, tile)) for tile in suspects)
    return Page(Label("which-tile"), (Item(Label("no-tile"), back), *items), on_tiles=tiles_moved)


def _play_without(tile: int, state: State) -> State:
    if state.saving.pending:
        return refuse(state, Notice("too-late"))
    if not can_play_without(state, (tile,)):
        return refuse(state, Notice("no-game-left"))
    return play.play_without(close(state), (tile,))


def learning_page(_: State) -> Page:
    def all_are_up(state: State) -> State:
        return swap(state, partial(_tile_page, state.input.switches.settled - {BUTTON}, ()))

    reader = Reader("learn", 0)
    return Page(Label("learn"), reader=reader, on_tap=all_are_up, on_tiles=lambda state: state)


def _tile_page(backwards: frozenset[int], found: tuple[int, ...], _: State) -> Page:
    """`backwards` are the switches that read down while every tile was up."""

    def tiles_moved(state: State) -> State:
        flipped = (state.input.switches.settled ^ backwards) - {BUTTON, *found}
        if len(flipped) != 1:
            return state
        order, state = (*found, *flipped), beep(state, "right")
        if len(order) < state.wired:
            return swap(state, partial(_tile_page, backwards, order))
        return _keep_the_wiring(back(state), backwards, order)

    return Page(Label("learn"), reader=Reader("learn", len(found) + 1), on_tiles=tiles_moved)


def _keep_the_wiring(state: State, backwards: frozenset[int], order: tuple[int, ...]) -> State:
    pins = state.settings.pins
    inverted = backwards.symmetric_difference(pins.inverted_tiles)
    learnt = {
        "pins.tiles": tuple(pins.tiles[switch - 1] for switch in order),
        "pins.inverted_tiles": tuple(
            tile for tile, switch in enumerate(order, 1) if switch in inverted
        ),
    }
    return choose_for_house(tell(state, Notice("wiring-learnt")), learnt)
