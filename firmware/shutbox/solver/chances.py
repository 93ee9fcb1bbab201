"""Every seat's chance to win from here, if all play their best."""

from math import comb

from shutbox.frozen import replace
from shutbox.rules import Progress
from shutbox.rules.house import Side
from shutbox.rules.kinds import is_last_round
from shutbox.rules.tiles import mask_of
from shutbox.rules.turn import throws
from shutbox.solver.duel import final_chance
from shutbox.solver.plans import best_plan, lead, target
from shutbox.solver.race import Target
from shutbox.solver.tables import Tables
from shutbox.solver.work import Work

BySeat = tuple[float, ...]


def win_chances(tables: Tables, now: Progress) -> Work[BySeat | None]:
    """Each seat of a team has the team's chance."""
    rules = now.rules
    if rules.players == 1:
        return None
    if now.stage == "roll-off":
        return (yield from _before_the_start(tables, now))
    if now.over:
        won = {rules.side_of(seat) for seat in now.winners}
        chances = {side: 1 / len(won) for side in won}
    elif len(rules.sides) == 2:
        chance = yield from _against_one_side(tables, now)
        if chance is None:
            return None
        chances = {rules.side_of(now.seat): chance, rules.side_of(now.seat + 1): 1 - chance}
    elif aim := target(now):
        chances = yield from _in_a_race(tables, now, aim)
    else:
        return None
    return tuple(chances.get(rules.side_of(seat), 0.0) for seat in range(1, rules.players + 1))


def _against_one_side(tables: Tables, now: Progress) -> Work[float | None]:
    if now.stage == "comeback":
        return 1 - final_chance(now.rules, -lead(now)) if is_last_round(now) else None
    plan, position, move = (yield from best_plan(tables, now)), mask_of(now.row), 0
    if now.stage == "move":
        move = plan.move(position, plan.layout.moves(position, now.dice))
    return plan.win(position, move) if plan.win else None


def _in_a_race(tables: Tables, now: Progress, aim: Target) -> Work[dict[Side, float]]:
    race = yield from tables.race(now.rules, follow_later=True)
    strategy = yield from race.strategy(aim)
    position, side_of = mask_of(now.row), now.rules.side_of
    if now.stage == "move":
        position ^= strategy.best_move(position, strategy.layout.moves(position, now.dice))
    chances = yield from race.chances(aim, (yield from strategy.endings(position)))
    to_play = map(side_of, (now.seat, *now.to_come))
    waiting = dict(zip(to_play, (chances.player, *chances.later), strict=True))
    done = [seat for seat in now.order if side_of(seat) not in waiting]
    leaders = now.leaders(done) if done else ()
    return waiting | {side_of(seat): chances.leader for seat in leaders}


def _before_the_start(tables: Tables, now: Progress) -> Work[BySeat | None]:
    total = [0.0] * now.rules.players
    for first, starts in _chances_to_start(now).items():
        begun = replace(now, stage="roll", seat=first, first_seat=first)
        chances = yield from win_chances(tables, begun)
        if chances is None:
            return None
        total = [old + starts * new for old, new in zip(total, chances, strict=True)]
    return tuple(total)


def _chances_to_start(now: Progress) -> dict[int, float]:
    """Those who tie throw again as equals, so a tie of n is a chance of 1/n."""
    waiting = now.contenders[len(now.heat) :]
    highest = max(now.heat, default=0)
    leaders = [
        seat for seat, total in zip(now.contenders, now.heat, strict=False) if total == highest
    ]
    totals = [sum(faces) for faces in throws(2)]
    level = totals.count(highest) / len(totals)
    below = sum(total < highest for total in totals) / len(totals)
    each = sum(
        comb(len(waiting), tied)
        * level**tied
        * below ** (len(waiting) - tied)
        / (len(leaders) + tied)
        for tied in range(len(waiting) + 1)
        if leaders
    )
    others = (1 - each * len(leaders)) / len(waiting)
    return dict.fromkeys(leaders, each) | dict.fromkeys(waiting, others)
