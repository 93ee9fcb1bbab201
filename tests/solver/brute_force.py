"""Chances to win, found by walking the referee's own states. It shares nothing with the solver."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from shutbox.rules import Move, Roll, moves
from shutbox.rules.referee import apply


def bare(now):
    """Without its history, so that equal situations are one state."""
    dice = now.dice if now.stage == "move" else ()
    return replace(
        now, open=now.standing, fresh_row=False, dice=dice, plays=(), turns=(), roll_off=()
    )


@cache
def options(now):
    """For each choice that the seat has, the chance of each state that it leads to."""
    if now.stage == "move":
        return {
            move: {bare(apply(now, Move(move))): 1.0}
            for move in moves(now.rules, now.row, now.dice)
        }
    found = {}
    for dice in now.dice_choices:
        found[dice] = outcomes = {}
        for faces in combinations_with_replacement(range(1, 7), dice):
            if now.rules.move == "sum" and dice == 2:  # only the total matters
                ways, faces = len(set(faces)), (sum(faces) // 2, (sum(faces) + 1) // 2)
            else:
                ways = len(set(faces))
            after = bare(apply(now, Roll(faces)))
            outcomes[after] = outcomes.get(after, 0) + ways / 6**dice
    return found


def shares(now):
    """Each seat of a team has the team's share."""
    sides = len(now.winners) / len(now.rules.sides[0])
    return [(seat in now.winners) / sides for seat in range(1, now.rules.players + 1)]


def worth(outcomes, values):
    weighted = ([chance * share for share in values[after]] for after, chance in outcomes.items())
    return [sum(column) for column in zip(*weighted, strict=True)]


def every_chance(start):
    """Each seat's chance in every state, by sweeping until nothing moves: passes make cycles."""
    values, order = {}, []

    def visit(now):
        if now in values:
            return
        values[now] = shares(now) if now.over else [0.0] * now.rules.players
        if not now.over:
            for outcomes in options(now).values():
                for after in outcomes:
                    visit(after)
            order.append(now)

    visit(bare(start))
    # Lists that are changed in place spare the sweeps from hashing a state each time.
    steps = [
        (values[now], now.seat - 1, [[(values[a], p) for a, p in o.items()] for o in choices])
        for now in order
        for choices in [options(now).values()]
    ]
    moved = 1.0
    while moved > 1e-13:
        moved = 0.0
        for value, seat, choices in steps:
            best = max(choices, key=lambda choice: sum(after[seat] * p for after, p in choice))
            new = [sum(after[n] * p for after, p in best) for n in range(len(value))]
            moved = max(moved, *(abs(a - b) for a, b in zip(new, value, strict=True)))
            value[:] = new
    options.cache_clear()
    return values
