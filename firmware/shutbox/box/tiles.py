"""How the tiles lie against the game: which are flipped, and which misplaced."""

from shutbox.box.choices import rules_to_play
from shutbox.box.mode import box_is_next, phase
from shutbox.box.state import State
from shutbox.frozen import frozen, replace
from shutbox.rules import Rules, Tiles, Verdict


@frozen
class TileReading:
    """The tiles at one level of debounce, read against the game."""

    row: Tiles  # the mover's tiles, which this roll, or else the next, is played on
    down: Tiles
    flipped: Tiles
    misplaced: Tiles
    verdict: Verdict | None  # None with wooden dice, where no single throw is seen

    @property
    def shuts_the_last_tile(self) -> bool:
        return self.verdict == "exact" and self.flipped == self.row and not self.misplaced


def dead_tiles(state: State) -> frozenset[int]:
    """Tiles whose switches are ignored. One that works again waits for the next match."""
    ignored = frozenset(state.saved.ignored)
    return ignored if state.match.under_way else ignored - state.health.mended


def next_rules(state: State) -> Rules:
    return rules_to_play(state.settings, frozenset(state.saved.ignored) - state.health.mended)


def settled(state: State) -> TileReading:
    return read(state, state.input.switches.settled)


def seen(state: State) -> TileReading:
    return read(state, state.input.switches.seen)


def start_stillness(state: State) -> State:
    """The last tile confirms itself once the tiles have been still for a moment from now."""
    return replace(state, input=replace(state.input, still_since=state.now))


def wait_for_a_flip(state: State) -> State:
    """The tiles as they lie must not confirm a move by themselves."""
    return replace(state, input=replace(state.input, still_since=None))


def left_from_before(state: State) -> State:
    """No tile that is down now belongs to the new match."""
    down = state.input.switches.settled
    return replace(state, input=replace(state.input, strays=down, down_before_menu=frozenset()))


def keep_strays(state: State, before: State) -> State:
    return replace(state, input=replace(state.input, strays=before.input.strays))


def read(state: State, switches: frozenset[int]) -> TileReading:
    now, dead, advice = state.match.progress, dead_tiles(state), state.coaching.advice
    row, standing = (next_rules(state).tiles,) * 2 if now.over else (now.row, now.standing)
    working = [tile for tile in range(1, state.wired + 1) if tile not in dead]
    down = tuple(tile for tile in working if tile in switches)
    choosing, boxes_turn = phase(state.saved) == "choosing", box_is_next(state.saved)
    boxes_move = advice.move if advice and boxes_turn else None

    if now.stage == "comeback" or (boxes_turn and now.rules.kind.fresh_row):
        # The box plays a row of its own on the screen, so the wooden tiles may lie anyhow.
        verdict: Verdict | None = ("exact" if boxes_move else "short") if choosing else None
        return TileReading(row, down, boxes_move or (), (), verdict)
    moved = [tile for tile in working if (tile in standing) == (tile in switches)]
    if not choosing:
        return TileReading(row, down, (), tuple(moved), None)

    # With the players' dice nothing marks the throw, so a tile left down must not pass for one.
    strays = frozenset() if now.whose_dice == "box" else state.input.strays.intersection(down)
    flipped = tuple(tile for tile in moved if tile in row and tile not in strays)
    misplaced = tuple(tile for tile in moved if tile not in flipped)
    verdict = None if now.whose_dice == "wooden" else now.judge(flipped)
    if verdict == "exact" and boxes_turn and flipped != boxes_move:
        verdict = "illegal"
    return TileReading(row, down, flipped, misplaced, verdict)
