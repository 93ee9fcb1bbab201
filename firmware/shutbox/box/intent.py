"""What a tap or a hold would do now. The box acts on it, and the screen announces it."""

from typing import Literal

from shutbox.box.dead_switch import can_play_without
from shutbox.box.matches import rematch
from shutbox.box.mode import (
    asks_who_is_playing,
    box_is_next,
    box_is_playing,
    mode,
    offers_the_house_game,
    phase,
    question_about_the_dice,
)
from shutbox.box.notices import Notice
from shutbox.box.state import Gesture, State
from shutbox.box.tiles import TileReading
from shutbox.frozen import frozen
from shutbox.rules import Comeback, Entry, Move, Progress, Seen, Starts, Tiles, wooden
from shutbox.rules.referee import apply
from shutbox.rules.turn import possible_totals

Act = Literal[
    "wait", "go-on", "new-game", "play-without", "which-tile", "hurry", "refuse", "start",
    "confirm", "hint", "no-move", "end-turn", "remind", "answer", "who-starts", "accept", "put-off",
]  # fmt: skip


@frozen
class Intent:
    act: Act
    dice: int = 0  # how many are rolled straight away
    entry: Entry | None = None  # what it adds to the match's log
    why: Notice | None = None  # for a refusal
    tiles: Tiles = ()  # that seem stuck


def intent(state: State, gesture: Gesture, reading: TileReading) -> Intent:
    hold, now, front = gesture == "hold", state.match.progress, mode(state)
    if state.saving.pending or state.saving.rolling:
        return Intent("wait")
    if front == "called":
        return Intent("put-off" if hold else "accept")
    if front == "still-playing":
        return Intent("new-game" if hold else "go-on")
    if hold and front == "stuck-tile":
        return _about_stuck_tiles(state)
    if hold and (offers_the_house_game(state) or asks_who_is_playing(state)):
        return Intent("new-game")
    if question := question_about_the_dice(state.saved):
        return _answer(question, now, hold)
    if reading.misplaced:
        return Intent("refuse", why=cure(reading))
    if box_is_playing(state.saved) and (now.rules.kind.fresh_row or now.stage != "move"):
        return Intent("hurry")
    choosing = phase(state.saved) == "choosing"
    if now.whose_dice == "wooden" and not now.over and (choosing or hold):
        return _with_wooden_dice(now, reading.flipped, hold)
    if not choosing:
        return Intent("start", _dice(rematch(state).progress if now.over else now, hold))
    if reading.verdict == "exact":
        move = Move(reading.flipped)
        return Intent("confirm", rolls_on(apply(now, move), hold), move)
    if hold and now.whose_dice == "own":
        # Tiles that lie shut must not be scored as open.
        if reading.verdict == "over":
            return Intent("refuse", why=Notice("tap-each-throw"))
        if not reading.flipped:
            return Intent("no-move", entry=Move(()))
    elif hold and not box_is_next(state.saved):
        return _about_a_hint(state)
    return Intent("refuse", why=objection(state, reading))


def rolls_on(after: Progress, hold: bool = False) -> int:
    """How many dice follow straight on from a confirmed move."""
    return _dice(after, hold) if after.stage == "roll" and not after.fresh_row else 0


def cure(reading: TileReading) -> Notice:
    """What to do about the misplaced tiles."""
    to_lift = tuple(tile for tile in reading.misplaced if tile in reading.down)
    return Notice("lift", tiles=to_lift) if to_lift else Notice("put-down", tiles=reading.misplaced)


def objection(state: State, reading: TileReading) -> Notice:
    """Why the flipped tiles are no move."""
    now, advice, flipped = state.match.progress, state.coaching.advice, reading.flipped
    rules = now.rules
    if box_is_next(state.saved):
        move = advice.move if advice else None
        return Notice("box-wants", tiles=move) if move else Notice("box-thinking")
    if reading.verdict == "illegal":
        if rules.move == "one-tile":
            return Notice("one-tile-only")
        if rules.max_tiles_per_move and len(flipped) > rules.max_tiles_per_move:
            return Notice("too-many-tiles", rules.max_tiles_per_move)
        return Notice("first-move-needs", rules.first_move_includes or 0)
    if not flipped:
        return Notice("flip-first")
    if now.stage != "move":
        return Notice("dice-range", tiles=tuple(possible_totals(rules, reading.row)))
    if rules.move == "one-tile":
        return Notice("not-a-die")
    if not rules.show_sum:
        return Notice("not-right")
    gap = abs(sum(now.dice) - sum(flipped))
    if reading.verdict == "short":
        return Notice("lift-more" if now.lifting else "short", gap)
    return Notice("lifted-too-much" if now.lifting else "over", gap)


def _with_wooden_dice(now: Progress, flipped: Tiles, hold: bool) -> Intent:
    if not hold and not now.rules.kind.one_throw:  # a knock must cost nobody a turn
        return Intent("remind")
    if why := wooden.objection(now, flipped):
        return Intent("refuse", why=Notice("no-such-row", objection=why))
    return Intent("end-turn", entry=Seen(flipped))


def _answer(question: str, now: Progress, hold: bool) -> Intent:
    if question == "comeback-made":
        return Intent("answer", entry=Comeback(made=hold))
    if hold and now.rules.players > 2:
        return Intent("who-starts")
    return Intent("answer", entry=Starts(2 if hold else 1))


def _about_a_hint(state: State) -> Intent:
    if state.ranked:
        return Intent("refuse", why=Notice("ranked"))
    return (
        Intent("hint") if state.settings.game.hints else Intent("refuse", why=Notice("hints-off"))
    )


def _about_stuck_tiles(state: State) -> Intent:
    suspicion = state.health.suspicion
    assert suspicion
    if suspicion.ambiguous or not can_play_without(state, suspicion.tiles):
        return Intent("which-tile", tiles=suspicion.tiles)
    return Intent("play-without", tiles=suspicion.tiles)


def _dice(upcoming: Progress, hold: bool) -> int:
    box_rolls = upcoming.seat == upcoming.rules.box_seat and upcoming.stage != "roll-off"
    if box_rolls or upcoming.whose_dice != "box":
        return 0
    return upcoming.dice_choices[-1 if hold else 0]
