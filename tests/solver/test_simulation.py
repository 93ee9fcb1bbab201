"""The coach plays through the real engine with seeded dice, and gets what it said it would."""

import random
from statistics import fmean, stdev

import pytest

from shutbox.rules import PRESETS
from shutbox.rules.tiles import mask_of
from shutbox.solver import Coach, finish
from shutbox.solver.tables import Tables
from tests.rules.playing import new, next_entry


def coached(start, games):
    coach, rng, advised = Coach(), random.Random(7), {}
    for _ in range(games):
        match = start
        while not match.over:
            now = match.progress
            key = (now.stage, now.seat, now.row, now.scores, now.stage == "move" and now.dice)
            if key not in advised:
                advised[key] = finish(coach.advise(match))
            match = match.then(next_entry(match, rng, advised[key]))
        yield match.progress


def assert_mean(samples, expected):
    assert abs(fmean(samples) - expected) < 3.5 * stdev(samples) / len(samples) ** 0.5


@pytest.mark.parametrize("name", [name for name in PRESETS if name not in ("roman-cats", "long")])
def test_each_preset_averages_its_expected_score(name):
    start = new(name, match="round")
    par = -finish(Tables().score(start.rules)).values[-1]
    par = 45 - par if name == "count-up" else par
    assert_mean([end.scores[0] for end in coached(start, 700)], par)


@pytest.mark.parametrize("start", [new("roman-cats", first_player=1), new(players=3)])
def test_seats_win_as_often_as_promised(start):
    ends = list(coached(start, 500))
    for seat, chance in enumerate(finish(Coach().win_chances(start)), 1):
        assert_mean([(seat in end.winners) / len(end.winners) for end in ends], chance)


def test_the_long_games_first_player_wins_as_often_as_promised():
    start = new("long", tiles=(1, 2, 3, 4, 5, 6))
    first, _ = finish(Coach().win_chances(start))
    assert_mean([end.winners == (1,) for end in coached(start, 500)], first)


def test_three_at_a_shared_row_take_their_expected_points():
    start = new("roman-cats", players=3, first_player=1, one_die="sum-6", last_token_bonus=True)
    expected = finish(Tables().shares(start.rules)).points(mask_of(start.rules.tiles))
    assert sum(expected) == pytest.approx(45 + 6)
    ends = list(coached(start, 300))
    for seat, points in enumerate(expected):
        assert_mean([end.scores[seat] for end in ends], points)
