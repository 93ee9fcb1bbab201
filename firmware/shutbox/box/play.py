"""Playing: rolls, moves and rematches."""

from shutbox.box import calls, coaching, dead_switch, health, idle, matches, seating, tiles
from shutbox.box.events import Rolled
from shutbox.box.feedback import animate, beep, clear_notice, refuse, tell
from shutbox.box.intent import intent, rolls_on
from shutbox.box.mode import box_is_next, mode, phase
from shutbox.box.notices import Notice
from shutbox.box.saved_state import SavedState
from shutbox.box.saving import ask_the_dice, commit, commit_match, new_id
from shutbox.box.state import Gesture, State
from shutbox.box.tiles import TileReading
from shutbox.frozen import replace
from shutbox.rules import Entry, Move, Progress, Roll, Tiles

LAST_TILE_STILL_FOR = 0.5
PASSES_BEFORE_A_TIP = 12


def act(state: State, gesture: Gesture) -> State:
    state, reading = clear_notice(state), tiles.settled(state)
    meant = intent(state, gesture, reading)
    match meant.act:
        case "wait":
            return state
        case "go-on":
            return idle.someone_is_playing(state)
        case "accept":
            return calls.accept(state)
        case "put-off":
            return calls.put_off(state)
        case "new-game":
            return matches.new_group(state)
        case "play-without":
            return play_without(state, meant.tiles)
        case "which-tile":
            from shutbox.box.menu.switches import ask_which_is_stuck

            return ask_which_is_stuck(meant.tiles, state)
        case "hurry":
            return coaching.schedule_opponent(state, state.now)
        case "refuse":
            assert meant.why
            state = refuse(state, meant.why)
            over_a_tile = gesture == "tap" or reading.misplaced or meant.why.objection
            return dead_switch.note_refusal(state, reading) if over_a_tile else state
        case "start":
            return start(state, meant.dice)
        case "confirm" | "no-move" | "end-turn" | "answer":
            assert meant.entry
            return add_to_the_log(state, meant.entry, meant.dice)
        case "remind":
            return tell(idle.someone_is_playing(state), Notice("hold-to-end"))
        case "who-starts":
            from shutbox.box.menu.players import ask_who_starts

            return ask_who_starts(state)
        case "hint":
            return _hint(state)


def rolled(state: State, event: Rolled) -> State:
    rolling = state.saving.rolling
    if rolling is None:
        return state
    match = rolling.saved.match
    match = match.then(Roll((*match.faces_owed, *event.faces)[: rolling.dice]))
    saved = replace(rolling.saved, match=match.marked("trial") if event.fixed else match)
    state = health.note_trial_dice(state, event.more_fixed)
    if match.progress.stage == "roll-off":  # one tap rolls for every seat
        return ask_the_dice(state, saved, 2)
    return _commit_play(state, saved)


def play_without(state: State, dead: Tiles) -> State:
    state, saved, moved = dead_switch.without(state, dead)
    dice = rolls_on(saved.match.progress) if moved else 0
    return _roll(state, saved, dice) if dice else _commit_play(state, saved)


def add_to_the_log(state: State, entry: Entry, dice: int = 0) -> State:
    """And roll so many dice."""
    match = state.latest.match.then(entry)
    if _nobody_takes_a_tile(match.progress):
        state = tell(state, Notice("stuck-tile-tip"))
    saved = replace(state.latest, match=match, begun=False)
    return _roll(state, saved, dice) if dice else _commit_play(beep(state, "tick"), saved)


def begins_a_wooden_turn(state: State, before: TileReading, after: TileReading) -> bool:
    """With wooden dice a turn needs no press to begin: the row is set, and a tile goes down."""
    if (
        phase(state.saved) == "choosing"
        or state.saving.pending
        or mode(state) in ("still-playing", "called")
    ):
        return False
    now = matches.rematch(state).progress if state.match.over else state.match.progress
    first_flip = not before.misplaced and set(after.misplaced) <= set(after.down)
    return now.whose_dice == "wooden" and now.stage == "roll" and first_flip


def last_tile_deadline(state: State) -> float | None:
    """A move that shuts the last tile needs no press."""
    hands, now = state.input, state.match.progress
    if hands.still_since is None or now.flipped(hands.switches.settled) != now.row:
        return None
    if hands.press or hands.released or hands.switches.moving or state.saving.pending:
        return None
    on_screen_only = box_is_next(state.saved) and now.rules.kind.fresh_row
    if on_screen_only or mode(state) in ("menu", "panel-trial"):
        return None
    shut = tiles.settled(state).shuts_the_last_tile
    return (
        hands.still_since + LAST_TILE_STILL_FOR * state.settings.button.patience if shut else None
    )


def confirm_last_tile(state: State) -> State:
    return add_to_the_log(clear_notice(state), Move(tiles.settled(state).flipped))


def play_for_the_box(state: State) -> State:
    now, advice = state.match.progress, state.coaching.advice
    dice = advice.dice if advice and advice.dice else 0
    state = coaching.schedule_opponent(state, None)
    if advice and advice.move:
        return add_to_the_log(state, Move(advice.move), dice)
    return _roll(state, replace(state.saved, begun=False), dice or now.dice_choices[0])


def start(state: State, dice: int = 0) -> State:
    saved = state.latest
    if state.match.over:
        state, match_id = new_id(state)
        saved = seating.seated(saved, matches.rematch(state, match_id))
        state, saved = dead_switch.with_mended_tiles(state, saved)
    return _roll(state, saved, dice) if dice else _commit_play(state, replace(saved, begun=True))


def _nobody_takes_a_tile(now: Progress) -> bool:
    """The players' dice hide a dead switch: it only looks like a long run of passes."""
    if now.rules.dice == "box" or now.rules.kind.fresh_row or now.over or now.plays:
        return False
    last = now.turns[-PASSES_BEFORE_A_TIP:]
    passed = not any(play.move for turn in last for play in turn.plays)
    return passed and len(last) == PASSES_BEFORE_A_TIP and not len(now.turns) % 4


def _commit_play(state: State, saved: SavedState) -> State:
    if saved.match.over and not state.match.over:
        state, saved = matches.finished(state, saved)
    return commit(idle.someone_is_playing(state), saved)


def _roll(state: State, saved: SavedState, dice: int) -> State:
    state = tiles.start_stillness(animate(state, "tumble", dice))
    return ask_the_dice(beep(state, "roll"), saved, dice)


def _hint(state: State) -> State:
    match = state.match
    if state.coaching.advice or state.coaching.thinking:
        return state
    if "hinted" not in match.marks_of(match.progress.seat):
        state = commit_match(state, match.marked("hinted", match.progress.seat))
    return coaching.ask_for_hint(state)
