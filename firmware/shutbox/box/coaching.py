"""Questions for the solver: hints, reviews, and the box's own play when it has a seat."""

from typing import Any

from shutbox.box.effects import Rate, Solve
from shutbox.box.events import Advised, Costed, Progressed, Reviewed
from shutbox.box.mode import Mode, box_is_playing, mode
from shutbox.box.saved_state import people_seats
from shutbox.box.state import Coaching, State, emit
from shutbox.box.tiles import settled
from shutbox.frozen import replace
from shutbox.rules.log import same_log

# Long enough for people to follow what the box does.
PAUSE_BEFORE_ROLL = 0.4
PAUSE_AFTER_A_PASS = 1.8
PAUSE_BEFORE_MOVE = 2.2
_BOX_PLAYS_IN: tuple[Mode, ...] = ("ready", "choosing", "turn-over")


def follow(state: State, *, same_turns: bool = False) -> State:
    """The match has moved on: drop the old answers, and ask whatever it calls for now."""
    reviews = state.coaching.reviews if same_turns else None
    state = replace(state, coaching=Coaching(reviews=reviews))
    if box_is_playing(state.saved):
        state = _plan_the_boxes_play(state)
    if state.settings.box.review and state.match.progress.fresh_row:
        state = ask_for_review(state)
    if state.match.over and any(map(state.match.seat_ranks, people_seats(state.match.rules))):
        state = emit(state, Solve("costs", state.match))
    return state


def ask_for_hint(state: State) -> State:
    return emit(_set(state, thinking=True), Solve("hint", state.match))


def can_review(state: State) -> bool:
    now = state.match.progress
    if now.rules.dice == "wooden":
        return False
    return {"turn": bool(now.turns), "match": now.over, None: False}[now.rules.kind.reviewed]


def ask_for_review(state: State) -> State:
    wanted = state.coaching.reviews is None and can_review(state)
    return emit(state, Solve("review", state.match)) if wanted else state


def advised(state: State, event: Advised) -> State:
    if not _still_stands(state, event.asked):
        return state
    return _set(state, advice=event.advice, thinking=False, percent_done=None)


def progressed(state: State, event: Progressed) -> State:
    waiting = state.coaching.thinking and _still_stands(state, event.asked)
    return _set(state, percent_done=event.percent) if waiting else state


def reviewed(state: State, event: Reviewed) -> State:
    current = event.asked.match.progress.turns == state.match.progress.turns
    return _set(state, reviews=event.reviews) if current else state


def costed(state: State, event: Costed) -> State:
    return emit(state, Rate(event.asked.match.id, event.costs))


def schedule_opponent(state: State, at: float | None) -> State:
    return _set(state, opponent_at=at)


def opponent_deadline(state: State) -> float | None:
    if state.coaching.opponent_at is None or state.coaching.thinking or state.saving.pending:
        return None
    held_up = mode(state) not in _BOX_PLAYS_IN or settled(state).misplaced
    return None if held_up else state.coaching.opponent_at


def _still_stands(state: State, asked: Solve) -> bool:
    return asked.match.id == state.match.id and same_log(asked.match.log, state.match.log)


def _plan_the_boxes_play(state: State) -> State:
    now = state.match.progress
    pause = PAUSE_BEFORE_ROLL
    if now.stage == "move":
        pause = PAUSE_BEFORE_MOVE
    elif now.turns and not now.fresh_row and not any(play.move for play in now.turns[-1].plays):
        pause = PAUSE_AFTER_A_PASS
    # On a row that people play too, its move waits for someone to flip its tiles.
    waits_for_tiles = now.stage == "move" and not now.rules.kind.fresh_row
    state = schedule_opponent(
        state, None if waits_for_tiles else state.now + pause * state.settings.button.patience
    )
    if now.stage == "move" or len(now.dice_choices) > 1:
        state = emit(_set(state, thinking=True), Solve("opponent", state.match))
    return state


def _set(state: State, **changes: Any) -> State:
    return replace(state, coaching=replace(state.coaching, **changes))
