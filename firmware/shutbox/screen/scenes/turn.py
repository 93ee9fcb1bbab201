"""A turn: the dice as they roll, and the move being made."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from shutbox.box.intent import cure, objection, rolls_on
from shutbox.box.mode import box_is_next
from shutbox.box.state import State
from shutbox.box.tiles import TileReading
from shutbox.rules import Match, Move, Progress, Roll, Tiles, score
from shutbox.rules.log import same_log
from shutbox.rules.referee import apply
from shutbox.screen.scenes.row import row_in_play, row_while_rolling, tile_names
from shutbox.screen.scenes.scene import Dice, Page
from shutbox.text import facts
from shutbox.text.facts import Say, say

if TYPE_CHECKING:
    from shutbox.solver.answers import Advice

T = TypeVar("T")


def _once_for_each_match(work: Callable[[Match], T]) -> Callable[[Match], T]:
    """Flips and frames leave the match as it is. `lru_cache` would hash its whole log."""
    last: tuple[Match, T] | None = None

    def remembered(match: Match) -> T:
        nonlocal last
        known = last
        if known is None or known[0] is not match:
            known = last = match, work(match)
        return known[1]

    return remembered


def rolling(state: State, reading: TileReading) -> Page | None:
    """The dice tumble for a moment, and for as long as a slow card keeps the roll hidden."""
    animation, match = state.feedback.animation, state.latest.match
    rolled = bool(match.log) and isinstance(match.log[-1], Roll)
    if animation and animation.kind == "tumble":
        since, dice, prompt = animation.since, animation.dice, "rolling"
    elif rolled and match is not state.match and not same_log(match.log, state.match.log):
        since, dice, prompt = state.saving.since, len(match.progress.dice) or 2, "saving"
    else:
        return None
    # A roll with no move has already been scored, which must not give it away.
    match = _before_the_roll(match) if rolled and match.progress.stage != "move" else match
    now = match.progress
    return Page(
        "table",
        heading=say("who-starts") if now.stage == "roll-off" else heading_in_play(match),
        corner=open_total(state, now.standing),
        prompt=say(prompt),
        dice=Dice((1,) * dice, now.rules.numerals),
        moving_since=since,
        row=row_while_rolling(state, now, reading.down),
    )


@_once_for_each_match
def _before_the_roll(match: Match) -> Match:
    return match.with_log(match.log[:-1])


def choosing(state: State, reading: TileReading) -> Page:
    match, now, advice = state.match, state.match.progress, state.coaching.advice
    heading, notes = heading_in_play(match), still_their_turn(match, reading)
    if not notes and box_is_next(state.saved):
        notes = (
            (_boxes_move(state),) if reading.verdict != "exact" or now.rules.kind.fresh_row else ()
        )
    elif not notes and advice and reading.verdict != "exact":
        heading, notes = _goal(now, advice), _hint(now, advice)
    standing = now.standing
    if now.whose_dice == "wooden":  # nothing is confirmed until the turn ends, so follow the flips
        standing = tuple(sorted(set(standing).symmetric_difference(reading.flipped)))
    return Page(
        "table",
        heading=heading,
        corner=open_total(state, standing),
        prompt=say("notice", notice=cure(reading))
        if reading.misplaced
        else _next_step(state, reading),
        dice=Dice(now.dice if now.stage == "move" else (), now.rules.numerals),
        figure=facts.verdict(now, reading.verdict, reading.flipped),
        lines=notes,
        row=row_in_play(state, reading),
    )


def open_total(state: State, standing: Tiles) -> Say:
    """With a sign that the match counts, where the house plays ranked."""
    counts = state.ranked and state.match.ranked
    points = score(state.match.rules, standing)
    return say("open-ranked" if counts else "open", points=points)


def still_their_turn(match: Match, reading: TileReading) -> tuple[Say, ...]:
    """For someone who has lifted every tile in the middle of a turn, to start a new game."""
    now = match.progress
    if reading.down or not reading.misplaced or now.standing == now.rules.tiles:
        return ()
    whose = "still-your-turn" if now.rules.players == 1 else "still-their-turn"
    return say(whose, who=facts.player(match, now.seat)), say("menu-has-new-match")


@_once_for_each_match
def heading_in_play(match: Match) -> Say:
    now, rules = match.progress, match.progress.rules
    who, total = facts.player(match, now.seat), now.scores[now.seat - 1]
    if rules.kind.one_throw:
        return say("scores", sides=facts.sides(match))
    if not rules.kind.scored:
        return say("opens" if now.lifting else "shuts", who=who)
    if rules.players == 1:
        if rules.match != "round":
            return say("round-and-total", round=(rules, now.round), total=total)
        return say("player-and-game", who=who, game=rules) if who.name else say("game", game=rules)
    if (best := now.to_beat) is not None:
        to_beat = say("to-beat", who=who, best=best)
        with_total = say("total-to-beat", who=who, total=total, best=best)
        return say("first-of", each=(with_total, to_beat)) if total else to_beat
    if rules.match != "round":
        return say("whose-round", who=who, round_in_lower_case=(rules, now.round))
    team = facts.team_of(rules, now.seat)
    return say("team-turn", who=who, team=team) if team else say("whose-turn", who=who)


def to_seat(match: Match, seat: int | None, task: Say) -> Say:
    """A prompt, with whom it is for where there is more than one player."""
    who = facts.player(match, seat) if seat and match.rules.players > 1 else None
    return say("instruction", task=task, who=who)


def roll_prompt(match: Match, seat: int | None, tap: int, hold: int, plain: str = "roll") -> Say:
    """How to get the next roll, given how many dice a tap and a hold would roll."""
    if tap == hold or not hold:
        return to_seat(match, seat, say(plain))
    choice = "seats-dice-choice" if seat and match.rules.players > 1 else "dice-choice"
    return to_seat(match, seat, say(choice, tap_dice=tap, hold_dice=hold, hold=hold))


def progress(state: State) -> Say | None:
    """How far the solver has got, once someone has waited a while for it."""
    percent = state.coaching.percent_done
    return None if percent is None else say("thinking-so-far", number=percent)


def _next_step(state: State, reading: TileReading) -> Say:
    match, now, boxes_turn = state.match, state.match.progress, box_is_next(state.saved)
    if boxes_turn and now.rules.kind.fresh_row:
        return progress(state) or say("hurry-the-box")
    if now.whose_dice != "wooden":
        if reading.verdict == "exact":
            return _confirmation(state, reading)
        if boxes_turn:
            waiting = progress(state) or say("box-still-thinking")
            return say("flip-for-the-box") if state.coaching.advice else waiting
        if state.coaching.thinking:
            return progress(state) or say("thinking")
        if reading.flipped and (now.rules.show_sum or reading.verdict == "illegal"):
            return say("notice", notice=objection(state, reading))
        if reading.flipped:
            return say("keep-trying")
    task = facts.task(now)
    kind: str = task.kind
    if kind in ("add-up", "take") and task.using:
        kind = "add-up-using"
    elif now.whose_dice == "wooden" and reading.flipped:
        kind = "hold-to-end" if kind == "flip-freely" else "tap-to-take"
    elif task.lifting and kind in ("add-up", "flip-freely"):
        kind += "-lifting"
    asked = say(kind, total=task.total, using=task.using, choices=task.choices or (0,))
    return to_seat(match, None if now.rules.kind.fresh_row else now.seat, asked)


def _confirmation(state: State, reading: TileReading) -> Say:
    match, rules = state.match, state.match.rules
    if reading.shuts_the_last_tile:
        return say("confirm" if state.input.still_since is None else "last-tile")
    after = apply(match.progress, Move(reading.flipped))
    seat = after.seat if rules.kind.one_throw else None
    if seat and seat == rules.box_seat:
        return say("box-rolls-next")
    plain = "tap-then-throw" if after.whose_dice != "box" else "roll" if seat else "roll-again"
    return roll_prompt(match, seat, rolls_on(after), rolls_on(after, hold=True), plain)


def _verb(now: Progress) -> str:
    return "take" if now.rules.kind.cats else "open" if now.lifting else "shut"


def _boxes_move(state: State) -> Say:
    now, advice = state.match.progress, state.coaching.advice
    if not advice or not advice.move:
        return say("box-thinking")
    return say(f"box-{_verb(now)}s", tiles=tile_names(now.rules, advice.move))


def _goal(now: Progress, advice: Advice) -> Say:
    """What the hint is best for, which is not always the win."""
    if advice.win is not None:
        return say("best-chance", chance=advice.win)
    if advice.goal in ("win", "shut"):
        return say(f"best-to-{advice.goal}")
    return say("best-for-points" if now.rules.high_wins else "best-for-score")


def _hint(now: Progress, advice: Advice) -> tuple[Say, ...]:
    move = say(f"hint-{_verb(now)}", tiles=tile_names(now.rules, advice.move or ()))
    if advice.dice is None:
        return move, say("hint-ends")
    if now.rules.kind.one_throw:
        return move, say("hint-next", dice=advice.dice), say("hint-pass", chance=1 - advice.survive)
    then = move, say("hint-then", dice=advice.dice), say("hint-survive", chance=advice.survive)
    return then if advice.shut is None else (*then, say("hint-shut-box", chance=advice.shut))
