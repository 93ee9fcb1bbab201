"""A box that nobody touches: it asks, attracts, dims and goes dark."""

from dataclasses import astuple
from typing import Any, Literal

from shutbox.box import health
from shutbox.box.effects import ReadRecords
from shutbox.box.state import Idle, State, emit
from shutbox.frozen import replace
from shutbox.settings import schema

EVENING_ENDS_AFTER = 4 * 3600.0


def times(state: State) -> schema.Idle:
    """The settings' times, at the button's pace."""
    usual, patience = state.settings.idle, state.settings.button.patience
    return usual if patience == 1 else schema.Idle(*(patience * each for each in astuple(usual)))


def brightness(state: State) -> Literal["on", "dim", "dark"]:
    after, since = times(state), state.idle.active_at
    if state.now >= since + after.dark:
        return "dark"
    return "dim" if state.now >= since + after.dim else "on"


def wake(state: State) -> State:
    return _set(state, active_at=state.now, attracting=False)


def someone_is_playing(state: State) -> State:
    """This answers whatever the box was asking."""
    return replace(state, idle=Idle(state.now))


def deadline(state: State) -> float | None:
    if state.idle.asking or state.idle.attracting or state.menu:
        return None
    after = times(state)
    if not state.match.under_way:
        return state.idle.active_at + after.attract
    # People with dice in their hand would answer with the hold that was meant to end their turn.
    patience = after.ask if state.match.rules.dice == "box" else max(after.ask, EVENING_ENDS_AFTER)
    return state.idle.active_at + patience


def tick(state: State) -> State:
    state = health.clear_suspicion(state)
    if state.match.under_way:
        return _set(state, asking=True)
    return emit(_set(state, attracting=True, deserted=True), ReadRecords())


def _set(state: State, **changes: Any) -> State:
    return replace(state, idle=replace(state.idle, **changes))
