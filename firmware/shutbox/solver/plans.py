"""What a seat should play for at this point of a match, and the table that says how."""

from collections.abc import Callable, Sequence

from shutbox.frozen import frozen
from shutbox.rules import Progress, Rules, score
from shutbox.rules.kinds import is_last_round
from shutbox.solver.answers import Goal
from shutbox.solver.layout import Layout
from shutbox.solver.race import Target
from shutbox.solver.tables import Tables
from shutbox.solver.turn import Strategy
from shutbox.solver.work import Work


@frozen
class Plan:
    """Each function takes the position before the move. Move 0 is none: a roll is due."""

    goal: Goal
    exact: bool
    layout: Layout
    move: Callable[[int, Sequence[int]], int]  # the best of these moves
    dice: Callable[[int, int], int]  # the best number of dice, for whoever rolls after this move
    win: Callable[[int, int], float] | None = None  # the side's chance after this move


def best_plan(tables: Tables, now: Progress) -> Work[Plan]:
    planners = {"own": _in_own_rows, "shared": _at_a_shared_row, "tug": _in_a_tug}
    return planners[now.rules.kind.name](tables, now)


def casual_plan(layout: Layout) -> Plan:
    """Highest tile first, and the dice that a tap rolls."""
    taps = _after_move(lambda position: layout.dice(position)[0])
    return Plan("score", False, layout, lambda _, moves: moves[0], taps)


def full_marks(rules: Rules) -> int:
    """What a shut box scores. The tables of own rows count down from it when counting up."""
    return score(rules, rules.tiles) if rules.high_wins else 0


def lead(now: Progress) -> int:
    """With two sides, how far ahead the one to play is."""
    side_of = now.rules.side_of
    return now.lead(side_of(now.seat), side_of(now.seat + 1))


def target(now: Progress) -> Target | None:
    """What the seat to play is up against, if no side has more than one turn left."""
    rules = now.rules
    if rules.players == 1 or not rules.kind.fresh_row or not is_last_round(now):
        return None
    mine, later = rules.side_of(now.seat), [rules.side_of(seat) for seat in now.to_come]
    # Digits make too many scores, but the last turn of all has a plain target.
    if len({mine, *later}) <= len(later) or (later and rules.scoring == "digits"):
        return None
    done = [side for side in rules.sides if side not in (mine, *later)]
    room = [now.lead(mine, side) + full_marks(rules) for side in done]
    best = min(room, default=None)
    tied = sum(each == best for each in room)
    return Target(best, tied, len(later), tuple(now.lead(side, mine) for side in later))


def to_win_own_rows(tables: Tables, now: Progress) -> Work[Strategy | None]:
    """None where the chance to win is out of reach."""
    rules = now.rules
    if aim := target(now):
        return (yield from (yield from tables.race(rules)).strategy(aim))
    if rules.teams == 2 and is_last_round(now) and rules.scoring != "digits":
        turns = 1 + len(now.to_come)
        race = yield from tables.team_race(rules)
        return (yield from race.strategy(turns, lead(now) + turns % 2 * full_marks(rules)))
    return None


def is_duel(now: Progress) -> bool:
    """Whether the win is solved exactly for this shared row."""
    return len(now.rules.sides) == 2 and is_last_round(now)


def _in_own_rows(tables: Tables, now: Progress) -> Work[Plan]:
    if strategy := (yield from to_win_own_rows(tables, now)):
        return _to_win(strategy)
    best = yield from tables.score(now.rules)
    alone = now.rules.players == 1
    return Plan("score", alone, best.layout, best.best_move, _after_move(best.best_dice))


def _at_a_shared_row(tables: Tables, now: Progress) -> Work[Plan]:
    if not is_duel(now):
        shares = yield from tables.shares(now.rules, len(now.rules.sides))
        return Plan("score", False, shares.layout, shares.best_move, _after_move(shares.best_dice))
    duel, ahead = (yield from tables.duel(now.rules)), lead(now)

    def dice(position: int, move: int) -> int:
        rollers_lead = -(ahead + duel.layout.points[move]) if move else ahead
        return duel.best_dice(position ^ move, rollers_lead)

    def win(position: int, move: int) -> float:
        return duel.move_value(position, ahead, move) if move else duel.value(position, ahead)

    return Plan(
        "win", True, duel.layout, lambda at, moves: duel.best_move(at, ahead, moves), dice, win
    )


def _in_a_tug(tables: Tables, now: Progress) -> Work[Plan]:
    return _to_win((yield from tables.tug(now.rules)))


def _to_win(strategy: Strategy) -> Plan:
    def win(position: int, move: int) -> float:
        return strategy.values[position ^ move]

    dice = _after_move(strategy.best_dice)
    return Plan("win", True, strategy.layout, strategy.best_move, dice, win)


def _after_move(dice: Callable[[int], int]) -> Callable[[int, int], int]:
    return lambda position, move: dice(position ^ move)
