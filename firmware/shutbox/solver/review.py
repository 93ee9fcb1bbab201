"""Splitting a result into what best play averages, what the dice did, and what choices cost."""

from math import ulp

from shutbox.frozen import replace
from shutbox.rules import Play, Progress, Turn
from shutbox.rules.tiles import mask_of, tiles_of
from shutbox.solver.answers import Judged, Review
from shutbox.solver.layout import Layout, Moves
from shutbox.solver.shares import Shares
from shutbox.solver.turn import Strategy
from shutbox.solver.work import Work

ROUNDING = 1e-9  # of a point: a smaller cost is no cost


def moves_at(layout: Layout, play: Play) -> Moves:
    """What the player chose from. With own dice, the move tells the total."""
    if not play.move:
        return ()
    return layout.moves(mask_of(play.open), play.faces or (sum(play.move),))


def judge_own(strategy: Strategy, play: Play) -> Judged:
    """One play in an own row. Nobody knows how many own dice fell, so they count as the best."""
    position, moves = mask_of(play.open), moves_at(strategy.layout, play)
    best_dice = strategy.best_dice(position)
    before = strategy.dice_value(position, len(play.faces) or best_dice)
    rolled = strategy.roll_value(position, moves)
    return Judged(
        play.open,
        play.faces,
        play.move,
        tiles_of(strategy.best_move(position, moves)) if moves else (),
        best_dice,
        luck=before - rolled,
        dice_cost=_cost(strategy.dice_value(position, best_dice) - before),
        move_cost=_cost(rolled - strategy.values[position ^ mask_of(play.move)]) if moves else 0.0,
    )


def judge_shared(shares: Shares, play: Play) -> Judged:
    """One play in a shared row, in the roller's own points."""
    position, moves = mask_of(play.open), moves_at(shares.layout, play)
    best_dice = shares.best_dice(position)
    best_move = shares.best_move(position, moves) if moves else 0
    before = shares.dice_value(position, len(play.faces) or best_dice)
    rolled = shares.move_value(position, best_move)
    return Judged(
        play.open,
        play.faces,
        play.move,
        tiles_of(best_move),
        best_dice,
        luck=rolled - before,
        dice_cost=_cost(shares.dice_value(position, best_dice) - before),
        move_cost=_cost(rolled - shares.move_value(position, mask_of(play.move))),
    )


def whole_turn(layout: Layout, turn: Turn) -> bool:
    """Whether it was played on this row from first to last, with no tile dropped on the way."""
    position = layout.full
    for play in turn.plays:
        if mask_of(play.open) != position:
            return False
        position ^= mask_of(play.move)
    return position == mask_of(turn.left_open)


def review_turn(strategy: Strategy, turn: Turn, full_marks: int) -> Work[Review]:
    """`full_marks` is what a shut box scores."""
    plays = []
    for play in turn.plays:
        plays.append(judge_own(strategy, play))
        yield None
    left_open, cost = -strategy.values[strategy.layout.full], sum(play.cost for play in plays)
    if not full_marks:
        return _balanced(turn.points, left_open, cost, plays)
    plays = [replace(play, luck=0 - play.luck) for play in plays]
    return _balanced(turn.points, full_marks - left_open, 0 - cost, plays)


def review_seats(shares: Shares, now: Progress) -> Work[tuple[Review, ...]]:
    """A finished match at a shared row. Luck is all that the seat did not choose."""
    players = now.rules.players
    pars, rounds = [0.0] * players, set()
    plays: list[list[Judged]] = [[] for _ in pars]
    for turn in now.turns:
        if turn.round not in rounds:
            rounds.add(turn.round)
            for later, points in enumerate(shares.points(shares.layout.full)):
                pars[(turn.seat - 1 + later) % players] += points
        plays[turn.seat - 1] += (judge_shared(shares, play) for play in turn.plays if play.open)
        yield None
    return tuple(
        _balanced(total, par, 0 - sum(play.cost for play in judged), judged)
        for total, par, judged in zip(now.scores, pars, plays, strict=True)
    )


def _balanced(score: int, par: float, cost: float, plays: list[Judged]) -> Review:
    # On a grid that holds any sum of the three, floats add up with no rounding at all.
    grid = ulp(2 * (score + par + abs(cost)))
    par, cost = round(par / grid) * grid, round(cost / grid) * grid
    return Review(score, par, score - par - cost, cost, tuple(plays))


def _cost(points: float) -> float:
    return points if points > ROUNDING else 0.0
