"""Published and independently computed figures, to the digits given."""

from fractions import Fraction

import pytest

from shutbox.rules import Rules, preset
from shutbox.rules.tiles import mask_of
from shutbox.solver import finish
from shutbox.solver.tables import Tables
from shutbox.solver.turn import solve

TABLES = Tables()
TWO_DICE = Rules(one_die="never")


@pytest.mark.parametrize(
    ("rules", "figure"),
    [
        (TWO_DICE, "0.071432"),  # durangobill.com, Shut the Box statistics
        (Rules(), "0.097614"),  # the same
        (Rules(max_tiles_per_move=2), "0.074194"),  # the same
        (preset("pub"), "0.097614"),
        (preset("thai"), "0.079987397"),
    ],
)
def test_the_chance_to_shut_the_box(rules, figure):
    assert f"{finish(TABLES.shut(rules)).values[-1]:.{len(figure) - 2}f}" == figure


@pytest.mark.parametrize(
    ("rules", "figure"), [(Rules(), "11.021120546"), (preset("pub"), "11.009208593")]
)
def test_the_expected_score(rules, figure):
    assert f"{-finish(TABLES.score(rules)).values[-1]:.9f}" == figure


def exactly(rules, payoff):
    layout = finish(TABLES.layout(rules))
    return finish(solve(layout, lambda at: Fraction(payoff(layout.points[at]))))


def test_one_die_forced_as_an_exact_fraction():
    # UnaryPlus/shut-the-box-strategy
    chances = exactly(Rules(one_die_forced=True), lambda points: points == 0)
    assert chances[-1] == Fraction(956177159, 9795520512)


def test_figures_that_were_published_as_whole_floats():
    """Their last digit is their own program's rounding, so they hold to the last place or two."""
    # lilleswing.com, 2020-12-30
    for score in finish(TABLES.score(TWO_DICE)).values, exactly(TWO_DICE, lambda points: -points):
        assert -score[-1] == pytest.approx(11.157508444202621, rel=5e-16, abs=0)
    # andy327/shut-the-box
    chance = finish(TABLES.shut(TWO_DICE)).values[mask_of([1, 2, 4])]
    assert chance == pytest.approx(0.18209876543209874, rel=5e-16, abs=0)


def test_the_first_player_at_roman_cats():
    duel = finish(TABLES.duel(preset("roman-cats")))
    assert f"{duel.value(duel.layout.full, 0):.9f}" == "0.597958541"
