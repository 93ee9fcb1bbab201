"""The formats, for every number of players."""

import json
from collections import Counter
from functools import partial
from itertools import combinations
from pathlib import Path

import pytest

from shutbox import cli
from shutbox.night import draw, plan
from shutbox.rules import Rules, preset
from tools import bench_night

EVERY_NUMBER = range(2, 65)


def matches_of(rounds):
    return [match for round_ in rounds for match in round_]


def meetings(rounds):
    return Counter(frozenset(pair) for each in matches_of(rounds) for pair in combinations(each, 2))


def assert_fair(rounds, players, games):
    everyone = range(1, players + 1)
    assert Counter(p for match in matches_of(rounds) for p in match) == dict.fromkeys(
        everyone, games
    )
    for round_ in rounds:
        seated = [player for match in round_ for player in match]
        assert len(seated) == len(set(seated))
    for seat, slack in ((0, 1), (-1, 2)):
        had = Counter(match[seat] for match in matches_of(rounds))
        assert max(had.values()) - min(had[player] for player in everyone) <= slack


@pytest.mark.parametrize("players", EVERY_NUMBER)
def test_groups_give_everyone_the_same_games_and_share_the_seats(players, monkeypatch):
    monkeypatch.setattr(draw, "_SWAPS_TRIED", 10_000)
    tables, minutes = 1 + players % 3, 100 + 2 * players
    fit = plan.fit("groups", players, tables, minutes, Rules())
    rounds = plan.plan("groups", players, fit.games, seed=players)
    assert_fair(rounds, players, fit.games)
    assert {len(match) for match in matches_of(rounds)} <= ({3, 4} if players > 2 else {2})
    one_more = plan.fit("groups", players, tables, minutes, Rules(), fit.games + 1)
    assert fit.minutes <= minutes
    assert one_more.minutes > minutes or fit.games == plan.MOST_GAMES


@pytest.mark.parametrize(
    ("players", "games"), [(9, 4), (16, 5), (20, 4), (24, 5), (32, 7), (45, 8), (64, 10)]
)
def test_nobody_meets_twice_where_that_can_be_done(players, games):
    assert set(meetings(plan.plan("groups", players, games, seed=1)).values()) == {1}


def test_repeats_that_must_come_are_spread_evenly():
    met = meetings(plan.plan("groups", 24, 12, seed=1))
    assert len(met) == 24 * 23 // 2 and set(met.values()) == {1, 2}


@pytest.mark.parametrize("players", EVERY_NUMBER)
def test_a_round_robin_is_whole_if_there_is_time_and_equal_if_not(players):
    for minutes in (10_000, 8 * players):
        fit = plan.fit("round-robin", players, 1, minutes, Rules())
        rounds = plan.plan("round-robin", players, fit.games, seed=players)
        assert_fair(rounds, players, fit.games)
        assert set(meetings(rounds).values()) == {1} and fit.minutes <= minutes
        assert (fit.games == players - 1) == (2 * players * (players - 1) <= minutes)


@pytest.mark.parametrize("players", EVERY_NUMBER)
def test_a_knockout_gives_the_byes_to_the_best_seeds(players):
    rounds = plan.plan("knockout", players, 0, seed=0)
    size = 2 ** len(rounds)
    assert size // 2 < players <= size and len(matches_of(rounds)) == players - 1
    assert all(sum(match) == size + 1 for match in rounds[0])
    later = [seat for match in matches_of(rounds[1:]) for seat in match if seat]
    assert sorted(later) == list(range(1, size - players + 1))


def test_a_seed_gives_one_draw():
    first, again, other = (plan.plan("groups", 18, 4, seed) for seed in (7, 7, 8))
    assert first == again != other


@pytest.mark.parametrize(
    ("rules", "minutes"),
    [
        (Rules(), 2 + 4),
        (Rules(match="rounds", rounds=3), 2 + 3 * 4),
        (Rules(match="elimination"), 2 + 5 * 4),
        (preset("count-up"), 2 + 6 * 4),
        (preset("roman-cats"), 2 + 3),
    ],
)
def test_a_longer_game_has_a_longer_estimate(rules, minutes):
    assert plan.match_minutes(rules, 4) == minutes


def run(capsys, line):
    status = cli.main(["night", "plan", *line.split()])
    return status, *capsys.readouterr()


def test_the_command_gives_json(capsys):
    _, out, _ = run(capsys, "--players 24 --tables 3 --format groups --minutes 150 --seed 4 --json")
    evening = json.loads(out)
    assert (evening["minutes"], evening["games"], len(evening["rounds"])) == (144, 12, 12)
    assert [match["table"] for match in evening["rounds"][0]] == [1, 2, 3, 1, 2, 3]
    assert_fair([[match["players"] for match in each] for each in evening["rounds"]], 24, 12)
    _, out, _ = run(capsys, "--players 3 --tables 2 --format Knockout --minutes 60 --json")
    assert json.loads(out)["rounds"] == [
        [{"table": 1, "players": [2, 3]}],
        [{"table": 1, "players": [1, None]}],
    ]


def test_the_command_names_the_rounds_and_says_what_was_cut(capsys):
    _, out, _ = run(capsys, "--players 8 --tables 2 --format groups-knockout --minutes 20")
    assert [line for line in out.splitlines() if line[:1].isalpha()][:4] == [
        "Round 1", "Round 2", "Semi-final", "Final",
    ]  # fmt: skip
    _, out, _ = run(capsys, "--players 24 --tables 2 --format round_robin --minutes 120")
    assert "Games each: 5." in out and "everyone takes 552 minutes" in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players 1", "from 2 to 64"),
        ("--players 1000000", "from 2 to 64"),
        ("--tables 0", "--tables"),
        ("--minutes 2h", "no whole number"),
        ("--minutes 5", "at least 12 minutes"),
        ("--format knockout --minutes 5", "at least 28 minutes"),
        ("--format grups", "did you mean groups"),
        ("--set game.preset=long", "exactly 2 players"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(capsys, flags, cause):
    status, out, err = run(capsys, f"--players 16 --tables 3 --format groups --minutes 90 {flags}")
    assert (status, out) == (2, "") and cause in err


def test_the_manual_has_the_solvers_figures_for_the_seats():
    manual = (Path(__file__).parents[2] / "docs/night.md").read_text("utf-8")
    assert bench_night.table(bench_night.seats()) in manual


def test_the_benchmark_finds_the_draw_better_than_a_hat():
    _, *ours = bench_night.measure(partial(plan.plan, "groups", 20, 4), 20, seeds=1)
    _, *hats = bench_night.measure(partial(bench_night.from_a_hat, "groups", 20, 4), 20, seeds=1)
    assert ours == [0, 0] and min(hats) > 0
