"""The long game's table against a second method that shares no code with the solver."""

from itertools import combinations, product

import pytest

from shutbox.rules import preset
from shutbox.rules.tiles import mask_of
from shutbox.solver import finish
from shutbox.solver.tables import Tables
from tests.rules.playing import subsets

ROW = frozenset(range(1, 10))
ROWS = [frozenset(tiles) for tiles in subsets(sorted(ROW))]
STATES = {state: n for n, state in enumerate(product(ROWS, (1, 2)))}  # the open tiles, and the seat


def choices(standing, seat):
    """For each number of dice, each total's chance and the states that it may lead to."""
    mine = standing if seat == 1 else ROW - standing
    moves = [set(move) for size in (1, 2, 3, 4) for move in combinations(mine, size)]
    stuck = [STATES[standing, seat if mine == ROW else 3 - seat]]
    one_die, two_dice = dict.fromkeys(range(1, 7), 6), {n: 6 - abs(n - 7) for n in range(2, 13)}
    return [
        [
            (ways / 36, [STATES[standing ^ m, seat] for m in moves if sum(m) == total] or stuck)
            for total, ways in dice.items()
        ]
        for dice in ([one_die, two_dice] if sum(mine) <= 6 else [two_dice])
    ]


def seat_one_wins(numpy):
    """Fixes both players' choices, solves the linear equations, and improves until none can."""
    playing = {
        n: (max if seat == 1 else min, choices(standing, seat))
        for (standing, seat), n in STATES.items()
        if standing != (frozenset() if seat == 1 else ROW)
    }
    wins = numpy.zeros(len(STATES))
    wins[STATES[frozenset(), 1]] = 1
    values = wins.tolist()
    for _ in range(20):
        equations = numpy.identity(len(STATES))
        for state, (best, by_dice) in playing.items():
            played = [[(p, best(to, key=values.__getitem__)) for p, to in one] for one in by_dice]
            for chance, after in best(played, key=lambda one: sum(p * values[n] for p, n in one)):
                equations[state, after] -= chance
        before, values = values, numpy.linalg.solve(equations, wins).tolist()
        if values == pytest.approx(before, abs=1e-13):
            return values
    raise AssertionError("the choices never settled")


def test_every_position_of_nine_tiles_agrees_with_the_linear_equations():
    expected = seat_one_wins(pytest.importorskip("numpy"))
    movers_chance = finish(Tables().tug(preset("long"))).values
    for (standing, seat), state in STATES.items():
        mine = movers_chance[mask_of(standing if seat == 1 else ROW - standing)]
        assert (mine if seat == 1 else 1 - mine) == pytest.approx(expected[state], abs=1e-11)


def test_a_tile_that_can_never_be_shut_is_noticed_though_the_game_takes_an_age():
    rules = preset("long", one_die="never", max_tiles_per_move=1)
    assert finish(Tables().tug(rules)).values[-1] == pytest.approx(0, abs=1e-10)
