"""The win goal against a brute force, in every state of small games."""

import random

import pytest

from shutbox.rules import Match, Move
from shutbox.solver import Coach, finish
from shutbox.solver import race as race_module
from shutbox.solver.lanes import Lanes
from tests.rules.playing import at_random, new, roll, shut
from tests.solver.brute_force import bare, every_chance, options, worth

SMALL = (1, 2, 3, 5)


def cats(**changes):
    return new("roman-cats", **{"tiles": SMALL, "first_player": 1, **changes})


GAMES = {
    "two": new(tiles=(1, 2, 3, 4, 6), players=2),
    "three": new(tiles=(1, 2, 3), players=3, first_player=2),
    "played out": new(tiles=(1, 2, 3), players=3, shut_wins_at_once=False),
    "five by count": new(tiles=(2, 5), players=5, scoring="count", shut_wins_at_once=False),
    "thai": new("thai", tiles=(1, 3, 4), players=2),
    "pub": new("pub", tiles=(2, 3, 5), players=2, first_move_includes=3, losing_roll=8),
    "one of rounds": new(tiles=(2, 3), players=2, match="rounds", rounds=1),
    "cats": cats(),
    "cats, bonus": cats(last_token_bonus=True, one_die="sum-6"),
    "cats, comeback": cats(comeback=True, one_die="high-shut"),
    "cats, both": cats(comeback=True, last_token_bonus=True, max_tiles_per_move=2),
    "cats by count": cats(scoring="count", first_move_includes=2, one_die="sum-6"),
    "thai cats": cats(move="one-tile", one_die="never", losing_roll=7),
    "handicap": new(tiles=(1, 2, 4), players=2, handicap=(0, 3)),
    "handicaps": new(tiles=(1, 2, 3), players=3, handicap=(4, 0, 2), first_player=2),
    "huge handicaps": new(tiles=(2, 3), players=3, handicap=(200, 0, 198), shut_wins_at_once=False),
    "counting up": new(tiles=(1, 2, 3), players=3, scoring="shut", handicap=(0, 2, 1)),
    "teams": new(tiles=(1, 2), players=4, teams=2, handicap=(0, 1, 0, 0)),
    "teams counting up": new(
        tiles=(1, 3), players=4, teams=2, scoring="shut", shut_wins_at_once=False
    ),
    "cats, handicap": cats(handicap=(0, 3), comeback=True),
    "cats in teams": cats(tiles=(1, 2, 3), players=4, teams=2, handicap=(1, 0, 0, 0)),
    "long": new("long", tiles=(1, 2, 3, 4, 6)),
    "long, two dice": new(
        "long", tiles=SMALL, one_die="never", first_move_includes=2, first_player=2
    ),
}


def assert_agrees(coach, start, states, values):
    for now in states:
        match = Match(start.id, start.rules, start.first_seat, start.names, now)
        assert finish(coach.win_chances(match)) == pytest.approx(values[now], abs=1e-9)
        if now.stage in ("roll", "move"):
            advice, mine = finish(coach.advise(match)), values[now][now.seat - 1]
            assert (advice.goal, advice.exact, advice.win) == ("win", True, pytest.approx(mine))
            chosen = options(now)[advice.move or advice.dice]
            assert worth(chosen, values)[now.seat - 1] == pytest.approx(mine)


def assert_all_agree(start, wanted=lambda now: True):
    values, coach = every_chance(start.progress), Coach()
    states = [now for now in values if wanted(now)]
    assert states
    assert_agrees(coach, start, random.Random(1).sample(states, min(len(states), 250)), values)


@pytest.mark.parametrize("name", GAMES)
def test_chances_and_advice_agree_with_brute_force(name):
    assert_all_agree(GAMES[name])


def test_the_lanes_may_be_split_into_several_batches(monkeypatch):
    monkeypatch.setattr(race_module, "FIELDS_AT_ONCE", 7)
    assert_all_agree(GAMES["played out"])


@pytest.mark.parametrize(
    "start",
    [
        new(tiles=(1, 2, 4), players=2, scoring="digits"),
        new(tiles=(2, 3), players=2, match="rounds", rounds=2),
    ],
)
def test_the_last_turn_of_all_is_exact(start):
    last = start.rules.rounds if start.rules.match == "rounds" else 1
    assert_all_agree(start, lambda now: (now.round, now.seat) == (last, 2))


def test_the_last_round_is_exact_once_it_is_known_to_be_the_last():
    rounds = new(tiles=(2, 3), players=3, match="rounds", rounds=2, scoring="count")
    assert_all_agree(rounds, lambda now: now.round == 2)
    up = new("count-up", tiles=(2, 3), players=2, limit=5)
    up = shut(up, (2, 3))
    assert_all_agree(up)


def test_three_teams_are_exact_from_each_ones_last_seat():
    start = new(tiles=(2, 3), players=6, teams=3, scoring="count")
    assert_all_agree(start, lambda now: now.seat > 3)
    assert not finish(Coach().advise(start)).exact


def test_the_last_row_of_a_long_duel_is_exact():
    assert_all_agree(cats(tiles=(1, 2, 4), match="rounds", rounds=2), lambda now: now.round == 2)


def test_the_dice_after_a_move_are_the_best_for_whoever_rolls_them():
    start, coach, checked = cats(tiles=(1, 2, 3, 4, 5), one_die="high-shut"), Coach(), 0
    for seed in range(20):
        for match in at_random(start, random.Random(seed)):
            advice = finish(coach.advise(match))
            if advice.move and advice.dice:
                after = match.then(Move(advice.move))
                assert advice.dice == finish(coach.advise(after)).dice
                checked += 1
    assert checked > 20


def test_chances_during_a_roll_off():
    start = new(tiles=(2,), players=3, first_player="roll-off")
    values, coach = every_chance(start.progress), Coach()
    for match in start, roll(start, 4, 5), roll(roll(start, 4, 5), 3, 6):
        expected = values[bare(match.progress)]
        assert finish(coach.win_chances(match)) == pytest.approx(expected, abs=1e-9)


def test_eight_players_chances_add_up():
    start = new(tiles=(1, 2, 3, 4, 5), players=8)
    assert sum(finish(Coach().win_chances(start))) == pytest.approx(1, abs=1e-12)


def test_lanes_choose_and_divide_each_by_itself():
    lanes = Lanes(3, 2)

    def pack(*rows):
        return sum(lanes.pack(row, lane) for lane, row in enumerate(rows))

    best = lanes.best([pack((0.5, 0.1), (0, 1), (1, 0.3)), pack((0.4, 1), (1, 0.2), (1, 0.9))])
    found = [lanes.unpack(lanes.over_36(36 * best), lane) for lane in range(3)]
    assert found == [pytest.approx(row, abs=1e-14) for row in ([0.5, 0.1], [1, 0.2], [1, 0.3])]
