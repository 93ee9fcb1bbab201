"""What is in front, and whose moment it is. Presses, the screen and the status all ask here."""

from __future__ import annotations

from typing import Literal

from shutbox.box.choices import only_game
from shutbox.box.saved_state import SavedState
from shutbox.box.state import State
from shutbox.rules import objection

Phase = Literal["ready", "choosing", "turn-over", "match-over"]
Overlay = Literal[
    "shutting-down", "panel-trial", "menu", "still-playing", "stuck-tile", "attract",
    "same-players", "who-starts", "comeback-made", "called",
]  # fmt: skip
Mode = Overlay | Phase


def mode(state: State) -> Mode:
    if state.operator.shutting_down:
        return "shutting-down"
    if state.operator.panel_trial:
        return "panel-trial"
    if state.menu:
        return "menu"
    if state.call and state.call.put_off_until is None and _table_is_free(state):
        return "called"
    if state.idle.asking:
        return "still-playing"
    if state.health.suspicion and state.health.suspicion.offered:
        return "stuck-tile"
    if state.idle.attracting:
        return "attract"
    if asks_who_is_playing(state):
        return "same-players"
    return question_about_the_dice(state.saved) or phase(state.saved)


def question_about_the_dice(saved: SavedState) -> Literal["who-starts", "comeback-made"] | None:
    """What the players have thrown that no tile shows."""
    now = saved.match.progress
    if now.whose_dice == "box" or now.stage not in ("roll-off", "comeback"):
        return None
    return "who-starts" if now.stage == "roll-off" else "comeback-made"


def phase(saved: SavedState) -> Phase:
    """Where the match stands, whatever is in front of it."""
    now = saved.match.progress
    if now.over:
        return "match-over"
    turn_is_open = saved.begun or not now.fresh_row or not now.turns
    if now.stage == "move" or (now.stage == "roll" and now.whose_dice != "box" and turn_is_open):
        return "choosing"
    return "turn-over" if now.turns or now.plays else "ready"


def box_is_next(saved: SavedState) -> bool:
    now = saved.match.progress
    return now.seat == now.rules.box_seat and now.stage not in ("roll-off", "over")


def box_is_playing(saved: SavedState) -> bool:
    return box_is_next(saved) and (saved.begun or not saved.match.progress.fresh_row)


def asks_who_is_playing(state: State) -> bool:
    """After a pause. A tap plays on under the same names, and a hold is for a new group."""
    saved = state.saved
    names = saved.match.names if saved.line_up is None else saved.line_up
    return any(names) and _may_be_a_new_group(state)


def offers_the_house_game(state: State) -> bool:
    """To a stranger who finds the box set up for a group that has gone."""
    return _may_be_a_new_group(state) and bool(only_game(state.saved.table))


def _table_is_free(state: State) -> bool:
    match, hands = state.match, state.input
    if match.over or (state.idle.asking and not match.call):
        return True
    throwing = phase(state.saved) == "choosing" and not state.idle.deserted
    flipped = throwing and match.progress.flipped(hands.switches.settled - hands.strays)
    return not (match.log or match.call or flipped)


def _may_be_a_new_group(state: State) -> bool:
    if not state.idle.deserted or state.match.under_way:
        return False
    if phase(state.saved) != "choosing":
        return True
    # People with dice in their hand don't watch the screen, so a hold must mean nothing else.
    now, hands = state.match.progress, state.input
    return not now.flipped(hands.switches.settled - hands.strays) and bool(objection(now, ()))
