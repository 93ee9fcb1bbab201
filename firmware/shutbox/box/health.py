"""Everything that is wrong with the box just now."""

from collections.abc import Iterator
from typing import Any

from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.faults import Fault
from shutbox.frozen import replace

BUTTON_STUCK_AFTER = 20.0


def faults(state: State) -> tuple[Fault, ...]:
    return tuple(_faults(state))


def reported(state: State, source: str, faults: tuple[Fault, ...]) -> State:
    return changed(state, faults={**state.health.faults, source: faults})


def note_trial_dice(state: State, more_to_come: bool) -> State:
    return changed(state, trial_dice=more_to_come)


def clear_suspicion(state: State) -> State:
    return changed(state, suspicion=None) if state.health.suspicion else state


def forget_mended(state: State) -> State:
    return changed(state, mended=frozenset())


def changed(state: State, **changes: Any) -> State:
    """For this module and `dead_switch`."""
    return replace(state, health=replace(state.health, **changes))


def _faults(state: State) -> Iterator[Fault]:
    press, suspicion = state.input.press, state.health.suspicion
    for switch in sorted(state.input.switches.chattering):
        yield Fault.of("button-noisy") if switch == BUTTON else Fault.of("tile-noisy", tile=switch)
    if press and state.now >= press.since + BUTTON_STUCK_AFTER:
        yield Fault.of("button-stuck")
    if suspicion and suspicion.offered and not suspicion.ambiguous:
        yield from (Fault.of("tile-stuck", tile=tile) for tile in suspicion.tiles)
    for from_one_part in state.health.faults.values():
        yield from from_one_part
    for tile in state.saved.ignored:
        if tile not in state.health.mended:
            yield Fault.of("tile-off", tile=tile)
