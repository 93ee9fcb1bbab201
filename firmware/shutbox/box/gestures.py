"""From settled switches to taps, holds, the menu and moved tiles."""

from typing import Any

from shutbox.box import dead_switch, feedback, health, idle, matches, operator, play, tiles
from shutbox.box.debounce import BUTTON, Reading
from shutbox.box.menu import navigation
from shutbox.box.mode import box_is_playing, mode, phase
from shutbox.box.state import Gesture, Press, Released, State
from shutbox.frozen import replace

WAIT_FOR_TILES = 0.3
RUN_OF_TAPS_GAP = 0.9
TREMBLE_GAP = 0.35  # at the slow pace, a press that comes back within this never ended
# A celebration goes on after this, but no longer holds the button up.
ANIMATION_TAKES_A_PRESS_FOR = 0.9


def rewired(state: State, reading: Reading) -> State:
    """The pins were reassigned, so a difference is not a movement."""
    return _set(state, switches=reading)


def sensed(state: State, reading: Reading) -> State:
    before, press = state.input.switches, state.input.press
    state = _set(state, switches=reading, strays=state.input.strays & reading.settled)
    if BUTTON in reading.chattering:  # nobody made those refusals
        state = health.clear_suspicion(state)
    if not state.menu and (before.seen ^ reading.seen) - {BUTTON} - tiles.dead_tiles(state):
        state = feedback.clear_notice(state)
    moved = before.settled ^ reading.settled
    was_dark = idle.brightness(state) == "dark"
    # Tiles first: the last tile and the button in the same instant both count.
    if moved - {BUTTON}:
        state = _tiles_moved(state, before.settled)
    if BUTTON in moved:
        state = _pressed(state, was_dark) if BUTTON in reading.settled else _let_go(state)
    elif press and BUTTON in reading.chattering:
        state = _set(state, press=replace(press, spent=True))
    return state


def gesture_so_far(state: State, press: Press) -> Gesture:
    return "hold" if state.now >= press.since + state.settings.button.hold_after else "tap"


def menu_deadline(state: State) -> float | None:
    press = state.input.press
    return press.since + state.settings.button.menu_after if press and not press.spent else None


def toggle_menu(state: State) -> State:
    from shutbox.box.menu.top import top_page  # a game that never opens the menu doesn't load it

    state = _set(state, press=Press(state.now, spent=True))
    if (trial := state.operator.panel_trial) and trial.tries:  # a newcomer's hold may be long
        return _panel_is_readable(state, "hold")
    state = feedback.beep(feedback.clear_notice(idle.someone_is_playing(state)), "tick")
    if state.menu:
        return navigation.leave(state)
    state = _set(state, down_before_menu=state.input.switches.settled - state.input.strays)
    return navigation.enter(top_page)(health.clear_suspicion(state))


def release_deadline(state: State) -> float | None:
    if state.input.released is None:
        return None
    unsettled = state.input.switches.moving - {BUTTON} - tiles.dead_tiles(state)
    released = state.input.released
    return released.at + max(WAIT_FOR_TILES if unsettled else 0, _tremble_gap(state))


def act_on_release(state: State) -> State:
    if state.input.released is None:
        return state
    gesture, state = state.input.released.gesture, _set(state, released=None)
    if gesture is None:
        return state
    match mode(state):
        case "panel-trial":
            return _panel_is_readable(state, gesture)
        case "menu":
            return navigation.act(state, gesture)
    return play.act(state, gesture)


def _panel_is_readable(state: State, gesture: Gesture) -> State:
    trial = state.operator.panel_trial
    if trial is None or trial.for_doctor:
        return operator.count_test_press(state)
    if trial.tries:
        from shutbox.box import first_check

        return first_check.pressed(state, trial, gesture)
    state = operator.end_panel_trial(state)
    keep = gesture == "hold"
    return matches.choose_for_house(state, {"panel.driver": trial.panel.driver}) if keep else state


def _pressed(state: State, was_dark: bool) -> State:
    if state.input.released and state.now < state.input.released.at + _tremble_gap(state):
        return _set(state, press=state.input.released.press, released=None)
    state = act_on_release(state)
    animation = state.feedback.animation
    ends_animation = animation and state.now < animation.since + ANIMATION_TAKES_A_PRESS_FOR
    only_wakes = was_dark and not _eyes_on_the_dice(state)
    spent = only_wakes or bool(ends_animation) or mode(state) == "shutting-down"
    # Taps that were hurrying the box must not run on through its result.
    boxes_turn = box_is_playing(state.saved) and state.match.rules.kind.fresh_row
    if not state.menu and (boxes_turn or state.now < state.input.hurried_at + RUN_OF_TAPS_GAP):
        state, spent = _set(state, hurried_at=state.now), spent or not boxes_turn
    return _set(feedback.end_animation(idle.wake(state)), press=Press(state.now, spent))


def _eyes_on_the_dice(state: State) -> bool:
    """People in mid-turn with their own dice won't see that the screen has gone dark."""
    if phase(state.saved) != "choosing" or state.match.progress.whose_dice == "box":
        return False
    return not state.idle.asking and (state.match.under_way or bool(tiles.settled(state).flipped))


def _let_go(state: State) -> State:
    press, state = state.input.press, _set(idle.wake(state), press=None)
    if press is None or (press.spent and not _tremble_gap(state)):
        return state
    gesture = None if press.spent else gesture_so_far(state, press)
    return _set(state, released=Released(gesture, state.now, press))


def _tremble_gap(state: State) -> float:
    return TREMBLE_GAP if state.settings.button.pace == "slow" else 0.0


def _tiles_moved(state: State, down_before: frozenset[int]) -> State:
    moved = (down_before ^ state.input.switches.settled) - {BUTTON}
    working, hands = moved - tiles.dead_tiles(state), state.input
    state = dead_switch.tiles_moved(state, moved)
    if state.menu:
        picks = (moved & hands.switches.settled) - hands.down_before_menu
        return navigation.tiles_moved(_set(state, strays=hands.strays | picks), moved, working)
    if not working:
        return state
    state = tiles.start_stillness(idle.wake(state))
    reading = tiles.settled(state)
    if reading.misplaced and play.begins_a_wooden_turn(
        state, tiles.read(state, down_before), reading
    ):
        return play.start(state)
    if reading.flipped and state.match.progress.whose_dice != "box":
        state = idle.someone_is_playing(state)
    if reading.verdict != "exact" or reading.misplaced:
        return _sound_the_verdict(state, reading)
    return feedback.beep(health.clear_suspicion(idle.someone_is_playing(state)), "right")


def _sound_the_verdict(state: State, reading: tiles.TileReading) -> State:
    """So that someone who can't see the panel can play by ear."""
    if reading.verdict is None or not (reading.flipped or reading.misplaced):
        return state
    if not reading.flipped and state.input.strays:  # they are only tidying up after the menu
        return state
    # Where the players do the sums, the sound must not say which way they are out.
    too_much = reading.verdict != "short" and state.match.rules.show_sum
    return feedback.beep(state, "too-much" if too_much or reading.misplaced else "short")


def _set(state: State, **changes: Any) -> State:
    return replace(state, input=replace(state.input, **changes))
