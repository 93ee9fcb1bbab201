"""Nothing is shown until it is on the card: a change is pending until its save answers."""

from typing import Any

from shutbox.box import coaching, health
from shutbox.box.choices import with_choices
from shutbox.box.effects import ReadRecords, RollDice, Save
from shutbox.box.events import Saved
from shutbox.box.feedback import animate, beep
from shutbox.box.saved_state import SavedState
from shutbox.box.state import Rolling, State, emit
from shutbox.frozen import replace
from shutbox.rules import Match
from shutbox.rules.log import same_log

# A card that has not answered by then is not going to, and play must go on.
GIVE_UP_AFTER = 15.0


def new_id(state: State) -> tuple[State, str]:
    used = state.saving.ids_used + 1
    return _set(state, ids_used=used), f"{state.saving.id_prefix}{used:x}"


def commit(state: State, saved: SavedState) -> State:
    serial = state.saving.serial + 1
    state = _set(state, rolling=None, pending=saved, serial=serial, since=state.now)
    return emit(state, Save(serial, saved))


def commit_match(state: State, match: Match) -> State:
    return commit(state, replace(state.latest, match=match))


def ask_the_dice(state: State, saved: SavedState, dice: int) -> State:
    """A move and the roll after it are one save, so the move waits here for the faces."""
    fresh = max(0, dice - len(saved.match.faces_owed))
    return emit(_set(state, rolling=Rolling(saved, dice)), RollDice(fresh))


def answered(state: State, event: Saved) -> State:
    new, old = state.saving.pending, state.saved
    if new is None or event.serial != state.saving.serial:
        return state
    played_on = not same_log(new.match.log, old.match.log) or new.match.id != old.match.id
    if not event.on_disk and played_on and new.match.log:
        new = replace(new, match=new.match.marked("unsaved"))
    state = _set(state, saved=new, pending=None)
    if (new.house, new.table) != (old.house, old.table):
        state = replace(state, settings=with_choices(state.config, new.house, new.table).settings())
    if played_on or new.begun != old.begun:
        state = _move_on(state, old.match)
    if new.match.over or new.match.progress.rules is not old.match.progress.rules:
        state = emit(state, ReadRecords())
    return state


def deadline(state: State) -> float | None:
    return state.saving.since + GIVE_UP_AFTER if state.saving.pending else None


def give_up(state: State) -> State:
    return answered(state, Saved(state.saving.serial, on_disk=False))


def _move_on(state: State, before: Match) -> State:
    now = state.match.progress
    continued = state.match.log[: len(before.log)] == before.log and not before.over
    turns_before = len(before.progress.turns) if continued else 0
    state = health.clear_suspicion(_set(state, changed_at=state.now))
    just_played = (continued and bool(before.log)) or len(now.turns) == 1 == len(state.match.log)
    if just_played and len(now.turns) > turns_before:
        state = _announce_the_turn(state)
    return coaching.follow(state, same_turns=continued and len(now.turns) == turns_before)


def _announce_the_turn(state: State) -> State:
    now = state.match.progress
    last = now.turns[-1]
    if not last.left_open if now.rules.kind.fresh_row else now.winners and not now.abandoned:
        if state.feedback.animation is None:  # a comeback roll may still be tumbling
            state = animate(state, "celebration")
        return beep(state, "win")
    took_some = now.rules.kind.one_throw and any(play.move for play in last.plays)
    return state if took_some else beep(state, "end")


def _set(state: State, **changes: Any) -> State:
    return replace(state, saving=replace(state.saving, **changes))
