"""What the operator has under way: the code, a trial of another panel type, shutting down."""

from typing import Any

from shutbox.box.effects import ShutDown
from shutbox.box.events import OfferSetup
from shutbox.box.state import PanelTrial, State, emit
from shutbox.frozen import replace
from shutbox.settings.schema import Panel

FREE_GUESSES = 3
FIRST_LOCKOUT, LONGEST_LOCKOUT = 30.0, 3600.0
SILENT_PANEL_TRIED_FOR = 1.5


def lock_out(state: State, wrong_codes: int) -> State:
    """The wait for the next guess doubles with each wrong one."""
    doublings = min(wrong_codes - FREE_GUESSES, 20)
    wait = min(FIRST_LOCKOUT * 2.0**doublings, LONGEST_LOCKOUT) if doublings >= 0 else 0.0
    return _set(state, locked_until=state.now + wait)


def keep_private(state: State, private: bool) -> State:
    return _set(state, private=private)


def offer_setup(state: State, offer: OfferSetup) -> State:
    return _set(state, setup=offer)


def try_panel(
    state: State, panel: Panel, seconds: float, *, for_doctor: bool = False, tries: int = 0
) -> State:
    return _set(
        state, panel_trial=PanelTrial(panel, state.now, state.now + seconds, for_doctor, tries)
    )


def panel_trial_deadline(state: State) -> float | None:
    trial = state.operator.panel_trial
    if trial is None or (trial.tries and (state.input.press or state.input.released)):
        return None
    silent = trial.tries and state.health.faults.get("panel")
    return trial.since + SILENT_PANEL_TRIED_FOR if silent else trial.until


def end_panel_trial(state: State) -> State:
    return _set(state, panel_trial=None)


def count_test_press(state: State) -> State:
    return _set(state, test_presses=state.operator.test_presses + 1)


def shut_down(state: State) -> State:
    return emit(_set(state, shutting_down=True), ShutDown())


def stay_on(state: State) -> State:
    return _set(state, shutting_down=False)


def _set(state: State, **changes: Any) -> State:
    return replace(state, operator=replace(state.operator, **changes))
