"""What a menu is made of, and moving about in it. `text.menu` has the words."""

from collections.abc import Callable, Hashable
from typing import Literal

from shutbox.box import idle, operator, tiles
from shutbox.box.feedback import beep, clear_notice, refuse
from shutbox.box.notices import Notice
from shutbox.box.state import Change, Gesture, State
from shutbox.frozen import frozen, replace

CLOSES_AFTER = 20.0
WORK_CLOSES_AFTER = 120.0  # someone is busy with a name, a screwdriver or a phone

ReaderKind = Literal[
    "help", "moves", "review", "records", "faults", "link", "counts", "switches", "panel", "learn",
    "setup",
]  # fmt: skip


@frozen
class Label:
    """What a title, an item or its value stands for, such as `Label("tile", 4)`."""

    kind: str
    about: Hashable = None


@frozen
class Item:
    label: Label  # no two on a page are alike
    choose: Change
    value: Label | None = None
    tile: int | None = None  # the tile that picks it, where that is not its place in the list


@frozen
class Reader:
    """A page to look at, which `screen` fills. Taps leaf through it and a hold goes back."""

    kind: ReaderKind
    about: str | int = ""


@frozen
class Page:
    title: Label
    items: tuple[Item, ...] = ()
    reader: Reader | None = None
    on_tap: Change | None = None
    on_tiles: Change | None = None  # in place of picking an item
    on_leaving: Change | None = None  # keeps what was entered so far


@frozen
class Place:
    """An open page. It is rebuilt from the state each time, so it is never stale."""

    page: Callable[[State], Page]
    closes_after: float
    cursor: int = 0
    selected: Label | None = None
    order: tuple[Label, ...] = ()  # as the player last saw it


TICK = Label("tick")


def current_page(state: State) -> Page:
    """An item that comes or goes by itself, as Faults does, moves no other from under a finger."""
    place = state.menu[-1]
    page = place.page(state)
    if not place.order or place.order == _labels(page):
        return page
    live = {item.label: item for item in page.items}
    known = [live.pop(label, Item(label, _too_late)) for label in place.order]
    at = len(known) - (place.order[-1] == BACK.label)
    return replace(page, items=(*known[:at], *live.values(), *known[at:]))


def cursor(state: State, page: Page) -> int:
    """The selected item of the current page; on a page to read, the taps so far."""
    place, labels = state.menu[-1], _labels(page)
    if place.selected in labels:
        return labels.index(place.selected)
    return min(place.cursor, len(labels) - 1) if labels else place.cursor


def is_reading(state: State, kind: ReaderKind) -> bool:
    reader = current_page(state).reader if state.menu else None
    return reader is not None and reader.kind == kind


def enter(page: Callable[[State], Page], at: int = 0, closes_after: float = 0.0) -> Change:
    def change(state: State) -> State:
        patience = max(closes_after, state.menu[-1].closes_after if state.menu else CLOSES_AFTER)
        state = replace(state, menu=(*state.menu, Place(page, patience)))
        return _point_at(state, page(state), at)

    return change


def swap(state: State, page: Callable[[State], Page]) -> State:
    """Show another page in this one's place, so that Back skips this one."""
    closes_after = state.menu[-1].closes_after
    return enter(page, closes_after=closes_after)(replace(state, menu=state.menu[:-1]))


def read(title: Label, kind: ReaderKind, about: str | int = "", closes_after: float = 0) -> Change:
    page = Page(title, reader=Reader(kind, about))
    return enter(lambda _: page, closes_after=closes_after)


def back(state: State) -> State:
    return replace(state, menu=state.menu[:-1]) if len(state.menu) > 1 else close(state)


def to_the_top(state: State) -> State:
    return enter(state.menu[0].page)(replace(state, menu=()))


def close(state: State) -> State:
    return tiles.wait_for_a_flip(operator.keep_private(replace(state, menu=()), False))


BACK = Item(Label("back"), back)


def listing(title: Label, *items: Item | None) -> Page:
    """A page of the items that apply, and Back."""
    return Page(title, (*filter(None, items), BACK))


def picking_tiles(page: Page, wired: int) -> tuple[int | None, ...]:
    """The tile that picks each item. Where items name their own, the others have none."""
    named = [item.tile for item in page.items]
    numbers = named if any(named) or page.on_tiles else range(1, len(named) + 1)
    return tuple(tile if tile and tile <= wired else None for tile in numbers)


def act(state: State, gesture: Gesture) -> State:
    page = current_page(state)
    at = cursor(state, page)
    state = beep(clear_notice(state), "tick")
    if gesture == "hold":
        return _choose(state, page, at) if page.items else back(state)
    return page.on_tap(state) if page.on_tap else _point_at(state, page, at + 1)


def tiles_moved(state: State, moved: frozenset[int], working: frozenset[int]) -> State:
    page = current_page(state)
    if page.on_tiles:
        return page.on_tiles(idle.wake(state))
    if not working:
        return state
    state, tile = idle.wake(state), min(working)
    picks = picking_tiles(page, state.wired)
    # Several at once is a sleeve or a reset, not a choice.
    if len(moved) == 1 and tile in state.input.switches.settled and tile in picks:
        return _choose(beep(clear_notice(state), "tick"), page, picks.index(tile))
    return state


def deadline(state: State) -> float | None:
    press = state.input.press
    if not state.menu or (press and not press.spent):
        return None
    return state.idle.active_at + state.menu[-1].closes_after * state.settings.button.patience


def leave(state: State) -> State:
    """From any page, by a long press or by walking off."""
    while state.menu:
        depth, keep = len(state.menu), current_page(state).on_leaving
        state = keep(state) if keep else state
        state = replace(state, menu=state.menu[: depth - 1])
    return close(state)


def _labels(page: Page) -> tuple[Label, ...]:
    return tuple(item.label for item in page.items)


def _point_at(state: State, page: Page, at: int, *, keep_order: bool = True) -> State:
    labels = _labels(page)
    at = at % len(labels) if labels else at
    selected, order = labels[at] if labels else None, labels if keep_order else ()
    place = replace(state.menu[-1], cursor=at, selected=selected, order=order)
    return replace(state, menu=(*state.menu[:-1], place))


def _choose(state: State, page: Page, at: int) -> State:
    # The choice itself may add or remove items, which the player then expects.
    return page.items[at].choose(_point_at(state, page, at, keep_order=False))


def _too_late(state: State) -> State:
    return refuse(state, Notice("too-late"))
