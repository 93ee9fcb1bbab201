"""Dead switches must not close the table: spot them, play without them, and let them return."""

from shutbox.box import health, matches
from shutbox.box.choices import rules_to_play
from shutbox.box.feedback import tell
from shutbox.box.mode import box_is_next
from shutbox.box.notices import Notice
from shutbox.box.saved_state import SavedState, is_set
from shutbox.box.saving import commit
from shutbox.box.state import State, Suspicion
from shutbox.box.tiles import TileReading, dead_tiles, keep_strays, settled
from shutbox.frozen import replace
from shutbox.rules import Drop, Move, Tiles, moves, playable

REFUSALS = 3
# Tapping with nothing flipped, or with several tiles wrong, is more often a stranger than a fault.
REFUSALS_WHEN_UNSURE = 5
STEADY_FOR = 1.0


def note_refusal(state: State, reading: TileReading) -> State:
    tiles = reading.misplaced or _explanations(state, reading)
    # With wooden dice a hold ends the turn, so one more hold must not drop a tile unasked.
    wooden = state.match.progress.whose_dice == "wooden"
    ambiguous = wooden or (not reading.misplaced and len(tiles) != 1)
    tiles = tiles or reading.row
    before = state.health.suspicion
    refusals = before.refusals + 1 if before and before.tiles == tiles else 1
    evidence = reading.misplaced or reading.flipped or tiles[0] in state.input.switches.chattering
    enough = REFUSALS if len(tiles) == 1 and evidence else REFUSALS_WHEN_UNSURE
    suspicion = Suspicion(tiles, refusals, refusals >= enough, ambiguous)
    return health.changed(state, suspicion=suspicion)


def can_play_without(state: State, tiles: Tiles) -> bool:
    dead = dead_tiles(state).union(tiles)
    rules = rules_to_play(state.settings, dead)
    return dead.isdisjoint(rules.tiles) and playable(rules, state.wired)


def without(state: State, tiles: Tiles) -> tuple[State, SavedState, bool]:
    """What to save, and whether that includes a move that a dead switch stood in the way of."""
    saved, mended = state.latest, state.health.mended.difference(tiles)
    move = _blocked_move(state, tiles)
    saved = replace(saved, ignored=tuple(sorted({*saved.ignored, *tiles})))
    state = health.changed(state, suspicion=None, mended=mended)
    state = tell(state, Notice("playing-without", tiles=tiles))
    match = saved.match
    # A match that loses a tile doesn't rank, which in ranked play would be a way out of a bad one.
    cannot_go_on = not matches.can_lose(match, tiles) or state.ranked
    if not match.log or (match.under_way and cannot_go_on):
        rules = rules_to_play(state.settings, frozenset(saved.ignored) - mended)
        fresh, saved = matches.with_fresh_match(state, saved, rules)
        if not match.log and not matches.as_it_stands(state):  # a turn with wooden dice goes on
            fresh = keep_strays(fresh, state)
        return fresh, saved, False
    if move:
        match = match.then(Move(move)).marked("tile-dropped")
    return state, replace(saved, match=matches.without_dead_tiles(match, tiles)), bool(move)


def tiles_moved(state: State, moved: frozenset[int]) -> State:
    suspicion = state.health.suspicion
    if suspicion and moved.intersection(suspicion.tiles):
        state = health.clear_suspicion(state)
    elif suspicion and moved - dead_tiles(state):
        state = health.changed(state, suspicion=replace(suspicion, offered=False))
    if ignored := moved.intersection(state.saved.ignored) - state.health.mended:
        moved_at = {**state.health.moved_at, **dict.fromkeys(ignored, state.now)}
        state = health.changed(state, moved_at=moved_at)
    return state


def deadline(state: State) -> float | None:
    moved_at = state.health.moved_at
    return min(moved_at.values()) + STEADY_FOR if moved_at else None


def tick(state: State) -> State:
    """An ignored switch that has moved and then kept still works again."""
    moved_at, switches = state.health.moved_at, state.input.switches
    waiting = {tile: at for tile, at in moved_at.items() if state.now < at + STEADY_FOR}
    working = moved_at.keys() - waiting.keys() - switches.chattering - switches.moving
    state = health.changed(state, moved_at=waiting, mended=state.health.mended | working)
    if working and not is_set(state.latest.match) and not settled(state).flipped:
        return matches.new_match(state)
    return _undo_drops(state) if working and state.latest.match.under_way else state


def with_mended_tiles(state: State, saved: SavedState) -> tuple[State, SavedState]:
    ignored = tuple(tile for tile in saved.ignored if tile not in state.health.mended)
    return health.forget_mended(state), replace(saved, ignored=ignored)


def _undo_drops(state: State) -> State:
    """A tile that works after all comes straight back, if nothing was played without it."""
    saved = state.latest
    match, log = saved.match, list(saved.match.log)
    dropped: list[int] = []
    while log and isinstance(last := log[-1], Drop):
        dropped.insert(0, last.tile)
        log.pop()
    back = tuple(sorted(state.health.mended.intersection(dropped)))
    if not back:
        return state
    if not any(isinstance(entry, Drop) for entry in log):
        seat_marks = tuple(marks - {"tile-dropped"} for marks in match.seat_marks)
        match = replace(match, marks=match.marks - {"tile-dropped"}, seat_marks=seat_marks)
    still_dead = tuple(tile for tile in dropped if tile not in back)
    match = matches.without_dead_tiles(match.with_log(tuple(log)), still_dead)
    saved = replace(saved, match=match, ignored=tuple(t for t in saved.ignored if t not in back))
    state = health.changed(state, mended=state.health.mended.difference(back))
    return commit(tell(state, Notice("tile-is-back", tiles=back)), saved)


def _legal_moves(state: State) -> tuple[Tiles, ...]:
    now, advice = state.match.progress, state.coaching.advice
    if now.stage != "move":
        return ()
    if box_is_next(state.saved):
        return (advice.move,) if advice and advice.move else ()
    return moves(now.rules, now.row, now.dice)


def _explanations(state: State, reading: TileReading) -> Tiles:
    """The tiles that would make a move of the flipped ones, if just that one read otherwise."""
    if state.match.progress.stage == "move":
        differences = (set(move) ^ set(reading.flipped) for move in _legal_moves(state))
        tiles = {tile for each in differences if len(each) == 1 for tile in each}
    else:  # any total may be meant
        tiles = set(reading.row)
    return tuple(sorted(tiles & state.input.switches.chattering or tiles))


def _blocked_move(state: State, dead: Tiles) -> Tiles:
    """The move that the player was making, if losing these tiles would leave them none."""
    now, reading = state.match.progress, settled(state)
    meant = {*reading.flipped, *dead}
    if reading.misplaced or reading.verdict is None:
        return ()
    if now.stage != "move":
        return (
            reading.row if meant == set(reading.row) and now.judge(reading.row) == "exact" else ()
        )
    legal = _legal_moves(state)
    fitting = [move for move in legal if meant.issubset(move)]
    blocked = all(set(move).intersection(dead) for move in legal)
    return min(fitting, key=len) if fitting and blocked else ()
