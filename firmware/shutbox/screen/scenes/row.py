"""The row of tiles, with each tile's part in the game."""

from shutbox.box.mode import box_is_next
from shutbox.box.state import State
from shutbox.box.tiles import TileReading, dead_tiles, next_rules
from shutbox.rules import Progress, Rules, Tiles
from shutbox.screen.scenes.scene import Mark, Row, Tile
from shutbox.text.words import numeral


def row_in_play(state: State, reading: TileReading) -> Row:
    """Before and during a turn."""
    now, advice = state.match.progress, state.coaching.advice
    box_shows_its_own = box_is_next(state.saved) and now.rules.kind.fresh_row
    hinted = advice.move or () if advice and not box_shows_its_own else ()
    return _row(state, now, reading, hinted)


def row_after_turn(state: State, reading: TileReading) -> Row:
    """As the turn left it, until someone starts to reset it."""
    now = state.match.progress
    working = set(range(1, state.wired + 1)) - dead_tiles(state)
    untouched = set(reading.down) == working - set(now.open)
    boxes_turn = bool(now.turns) and now.turns[-1].seat == now.rules.box_seat
    if untouched or (boxes_turn and not reading.misplaced):
        return _row(state, now, TileReading(now.open, reading.down, (), (), None), mover=False)
    if now.over:
        now = Progress(next_rules(state), "roll", 1, 1, reading.row, now.scores)
    return _row(state, now, reading)


def row_while_rolling(state: State, now: Progress, down: Tiles) -> Row:
    """Tiles show as they move, though the roll is not known yet."""
    if now.seat == now.rules.box_seat and now.rules.kind.fresh_row:
        return _row(state, now, TileReading(now.row, down, (), (), None))
    others = (tile for tile in range(1, state.wired + 1) if tile not in now.row)
    misplaced = tuple(tile for tile in others if (tile in down) == (tile in now.standing))
    return _row(state, now, TileReading(now.row, down, now.flipped(down), misplaced, None))


def tile_names(rules: Rules, tiles: Tiles) -> str:
    """Kanji are too small to read in a line of text."""
    return " ".join(numeral(n, "roman") if rules.numerals == "roman" else str(n) for n in tiles)


def _row(
    state: State, now: Progress, reading: TileReading, hinted: Tiles = (), *, mover: bool = True
) -> Row:
    dead, taken_by, lifting = dead_tiles(state), now.taken_by, mover and now.lifting

    def mark(tile: int) -> Mark:
        if tile in dead:
            return "dead"
        if tile in reading.misplaced:
            return "lift" if tile in reading.down else "lower"
        if tile in reading.flipped:
            return "flipped"
        if tile in reading.row:
            return "to-open" if lifting else "open"
        return "opened" if lifting and tile in now.open else "shut"

    tiles = (
        Tile(tile, mark(tile), tile in hinted, None if tile in reading.row else taken_by.get(tile))
        for tile in range(1, state.wired + 1)
    )
    return Row(tuple(tiles), now.rules.numerals, now.rules.kind.cats)
