"""The odds of one position, outside any match."""

from collections.abc import Callable
from functools import partial

from shutbox.frozen import frozen, replace
from shutbox.rules import Faces, Match, Progress, Rules, Tiles
from shutbox.rules.kinds import is_last_round
from shutbox.rules.tiles import mask_of, tiles_of
from shutbox.solver.answers import Goal
from shutbox.solver.layout import Layout, Moves
from shutbox.solver.plans import full_marks, is_duel, to_win_own_rows
from shutbox.solver.race import Target
from shutbox.solver.tables import Tables
from shutbox.solver.turn import Strategy
from shutbox.solver.work import Work


@frozen
class Odds:
    """Each figure is for a player about to roll, under the best play for that figure."""

    goal: Goal  # the one that was solved, which `dice` and `moves` are for
    exact: bool  # false where that is only the nearest to the goal that was asked for
    dice: int
    survive: float
    moves: list[tuple[Tiles, float]]  # best first, each with the goal's figure after it
    figures: dict[str, float | None]


def first_turn(rules: Rules) -> Progress:
    """A match as its first turn begins; seat 1 wins any roll-off."""
    return replace(Match.new("odds", rules).progress, stage="roll")


def own_row_odds(
    tables: Tables, rules: Rules, open_tiles: Tiles, faces: Faces, goal: Goal, target: Target | None
) -> Work[Odds]:
    """With no target, the player is the first of the match."""
    position = mask_of(open_tiles)
    score, shut = (yield from tables.score(rules)), (yield from tables.shut(rules))

    def points(at: int) -> float:
        return full_marks(rules) + score.values[at] if rules.high_wins else 0 - score.values[at]

    figures: dict[str, float | None] = {
        "shut_chance": shut.values[position],
        "expected_score": points(position),
    }
    strategy = None if goal == "score" else shut
    if goal == "win":
        strategy = yield from _to_win(tables, rules, target)
        figures["win_chance"] = strategy.values[position] if strategy else None
    if strategy:
        return _odds(goal, strategy, position, faces, figures, strategy.values.__getitem__)
    return replace(_odds("score", score, position, faces, figures, points), exact=goal == "score")


def _to_win(tables: Tables, rules: Rules, target: Target | None) -> Work[Strategy | None]:
    alone = target[:3] == (None, 0, 0) if target else rules.players == 1
    if alone:  # only a shut box is a win
        return (yield from tables.shut(rules))
    if target is None:
        return (yield from to_win_own_rows(tables, first_turn(rules)))
    if target.to_come and (rules.scoring == "digits" or not is_last_round(first_turn(rules))):
        return None
    return (yield from (yield from tables.race(rules)).strategy(target))


def tug_odds(tables: Tables, rules: Rules, movers_tiles: Tiles, faces: Faces) -> Work[Odds]:
    tug, position = (yield from tables.tug(rules)), mask_of(movers_tiles)
    figures: dict[str, float | None] = {"win_chance": tug.values[position]}
    return _odds("win", tug, position, faces, figures, tug.values.__getitem__)


def _odds(
    goal: Goal,
    strategy: Strategy,
    position: int,
    faces: Faces,
    figures: dict[str, float | None],
    figure_at: Callable[[int], float],
) -> Odds:
    layout, dice = strategy.layout, strategy.best_dice(position)
    best = partial(strategy.best_move, position)
    moves = _ranked(layout, position, faces, best, lambda move: figure_at(position ^ move))
    return Odds(goal, True, dice, layout.survival(position, dice), moves, figures)


def shared_row_odds(
    tables: Tables, rules: Rules, open_tiles: Tiles, faces: Faces, goal: Goal, lead: int
) -> Work[Odds]:
    position = mask_of(open_tiles)
    shares = yield from tables.shares(rules, len(rules.sides))
    figures = {"win_chance": None, "expected_points": shares.points(position)[0]}
    solved: Goal = "score"
    best, value = partial(shares.best_move, position), partial(shares.move_value, position)
    dice = shares.best_dice(position)
    if is_duel(first_turn(rules)):
        duel = yield from tables.duel(rules)
        figures["win_chance"] = duel.value(position, lead)
        if goal == "win":
            solved, dice = "win", duel.best_dice(position, lead)
            best = partial(duel.best_move, position, lead)
            value = partial(duel.move_value, position, lead)
    moves = _ranked(shares.layout, position, faces, best, value)
    survive = shares.layout.survival(position, dice)
    return Odds(solved, solved == goal, dice, survive, moves, figures)


def _ranked(
    layout: Layout,
    position: int,
    faces: Faces,
    best: Callable[[Moves], int],
    value: Callable[[int], float],
) -> list[tuple[Tiles, float]]:
    """Picks the best again and again, so that ties fall as they do for the coach."""
    left, ranked = layout.moves(position, faces) if faces else (), []
    while left:
        chosen = best(left)
        ranked.append((tiles_of(chosen), value(chosen)))
        left = tuple(move for move in left if move != chosen)
    return ranked
