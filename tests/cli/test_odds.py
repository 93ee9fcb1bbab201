import argparse
import json
import shlex

import pytest

from shutbox.cli import odds
from shutbox.errors import UserError
from shutbox.settings import files

CATS = "--set game.preset=roman-cats"
LONG = "--set game.preset=long"
COUNT_UP = "--set game.preset=count-up"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "SYSTEM_FILE", tmp_path / "shutbox.toml")
    monkeypatch.setattr(files, "BOOT_FILES", ())

    def run(line):
        parser = argparse.ArgumentParser()
        parser.add_argument("--config")
        parser.add_argument("--set", action="append", default=[])
        odds.add_arguments(parser)
        assert odds.main(parser.parse_args(shlex.split(line))) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in line else out

    return run


def test_each_figure_is_under_the_best_play_for_it(run):
    found = run("--json")
    assert found["shut_chance"] == pytest.approx(0.097614, abs=5e-7)
    assert found["expected_score"] == pytest.approx(11.021120546, abs=5e-10)
    assert "moves" not in found


def test_open_tiles_and_house_rules(run):
    found = run("--open 1,2,4 --set game.one_die=never --json")
    assert found["shut_chance"] == pytest.approx(0.18209876543209874)


def test_an_installed_box_gives_the_odds_of_its_own_game(run, tmp_path):
    (tmp_path / "shutbox.toml").write_text('[game]\npreset = "pub"\n')
    assert run("--json")["expected_score"] == pytest.approx(11.009208593, abs=5e-10)


def test_a_game_that_is_not_wired(run):
    assert run("--set game.preset=full-house --open 12 --json")["shut_chance"] == 1 / 36


@pytest.mark.parametrize(
    ("goal", "figure", "rising"),
    [("score", "expected_score", True), ("shut", "shut_chance", False)],
)
def test_moves_come_best_first_with_the_figure_after_each(run, goal, figure, rising):
    moves = run(f"--roll 3,5 --goal {goal} --json")["moves"]
    values = [move["value"] for move in moves]
    assert (len(moves), values) == (6, sorted(values, reverse=not rising))
    assert moves[0] == {"tiles": [8], "value": run("--open 1-7,9 --json")[figure]}


def test_a_roll_with_no_move(run):
    assert run("--open 9 --roll 1,1 --json")["moves"] == []
    assert "A roll of 2 has no move: the turn ends." in run("--open 9 --roll 1,1")


def test_roman_cats(run):
    assert run(f"{CATS} --json")["win_chance"] == pytest.approx(0.597958541, abs=5e-10)
    # The roller takes the last token 6 times in 11, and being 1 behind then draws.
    for lead, chance in {0: 6 / 11, -1: 3 / 11, -2: 0, 2: 1, 10**30: 1}.items():
        assert run(f"{CATS} --open I --lead {lead} --json")["win_chance"] == pytest.approx(chance)
    moves = run(f"{CATS} --open 1,2,3 --lead -1 --roll 1,2 --json")["moves"]
    assert [move["tiles"] for move in moves] == [[3], [1, 2]]
    assert moves[0]["value"] == pytest.approx(
        1 - run(f"{CATS} --open 1,2 --lead -2 --json")["win_chance"]
    )


def test_the_long_game_gives_the_movers_chance(run):
    alone = f"{LONG} --set game.tiles=[2,3] --set game.one_die=never --json"
    # Each needs one tile: seat 1 a throw of 2, seat 2 a throw of 3.
    two, three = 1 / 36, 2 / 36
    first, second = run(f"{alone} --open 2"), run(f"{alone} --open 2 --seat 2 --roll 1,2")
    assert first["win_chance"] == pytest.approx(two / (1 - (1 - two) * (1 - three)))
    assert second["win_chance"] == pytest.approx(three / (1 - (1 - two) * (1 - three)))
    assert (first["goal"], first["exact"]) == ("win", True)
    assert second["moves"] == [{"tiles": [3], "value": 1}]


def test_counting_up_mirrors_the_classic_odds(run):
    classic, up = run("--roll 8 --json"), run(f"{COUNT_UP} --roll 8 --json")
    assert up["expected_score"] == pytest.approx(45 - 11.021120546)
    assert [45 - move["value"] for move in up["moves"]] == pytest.approx(
        [move["value"] for move in classic["moves"]]
    )
    chances = (
        run(f"{line} --json")["win_chance"] for line in (f"{COUNT_UP} --beat 35", "--beat 10")
    )
    assert next(chances) == pytest.approx(next(chances))


def test_handicaps_and_teams_change_the_chance_to_win(run):
    def chance(line):
        return run(f"--set game.players=2 {line} --goal win --json")["win_chance"]

    given = "--set game.handicap=[0,5]"
    assert chance(given) == pytest.approx(chance(f"{given} --to-come 1"))
    assert chance(given) < 0.4 < 0.5 < chance("")
    assert chance(f"{CATS} {given}") == chance(f"{CATS} --lead -5")
    teams = "--set game.players=4 --set game.teams=2"
    assert chance(f"{CATS} {teams}") == chance(CATS)
    assert 0.5 < chance(teams) < 0.52


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--seat 2", "for the long game"),
        (f"{LONG} --seat 2", "none is shut"),
        (f"{LONG} --beat 3", "no scores"),
        (f"{LONG} --goal shut", "only to win"),
        ("--set game.players=4 --set game.teams=2 --to-come 1", "teams"),
        ("--set game.players=2 --set game.handicap=[0,5] --to-come 2", "2 seats"),
    ],
)
def test_options_that_do_not_fit_the_game(run, line, cause):
    with pytest.raises(UserError, match=cause):
        run(line)


def test_winning_in_own_rows(run):
    assert run("--open 7 --beat 7 --tied 2 --json")["win_chance"] == pytest.approx(1 / 6 + 5 / 18)
    first = run("--goal win --set game.players=3 --json")
    assert first == run("--to-come 2 --json")
    assert 1 / 3 < first["win_chance"] < 0.35
    alone = run("--goal win --json")
    assert alone["win_chance"] == alone["shut_chance"]


@pytest.mark.parametrize(
    "line", [f"{CATS} --set game.players=3", "--goal win --to-come 1 --set game.match=limit"]
)
def test_it_says_when_it_solved_the_nearest_goal(run, line):
    found = run(f"{line} --json")
    assert (found["goal"], found["exact"], found["win_chance"]) == ("score", False, None)
    assert "out of reach" in run(line)


@pytest.mark.parametrize(
    "typed",
    ["1 2 3 9", "'9, 3, 2, 1,'", "1-3,9", "'1 – 3 and 9'", "[1,2,3,9]", "1+2+3+9", "I,ii,III,Ⅸ",
     "一、二、三、九", "１，２，３，９", "01;02;03;09"],
)  # fmt: skip
def test_tiles_as_people_type_them(run, typed):
    assert run(f"--open {typed} --json")["open"] == [1, 2, 3, 9]


@pytest.mark.parametrize("typed", ["3 5", "5+3", "5-3", "III,V", "8"])
def test_rolls_as_people_type_them(run, typed):
    assert run(f"--roll {typed} --json")["moves"] == run("--roll 3,5 --json")["moves"]


def test_plain_text(run):
    assert run("--open 1,2,3 --roll 3").splitlines() == [
        "Classic, with 1 2 3 open",
        "",
        "Expected score             1.6944  with the best play for that",
        "Chance to shut the box   33.3333%  with the best play for that",
        "Chance of a move        100.0000%  rolling one die",
        "",
        "Roll of 3       Expected score",
        "  3                     1.9167  best",  # (5/3 + 5/6 + 0 + 3 * 3) / 6
        "  1 + 2                 2.5000",  # 3 * 5/6
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--open 1,1,13", "no tile 13 and tile 1 is listed twice"),
        ("--open 0", "no tile 0"),
        ("--open 10", "full-house"),
        ("--open 1,x7", "can't read 'x7'"),
        ("--open 6-1", "can't read '6-1'"),
        ("--open 1-999999999999", "can't read"),
        ("--open 1.5", "can't read"),
        ("--open ''", "is empty"),
        pytest.param("--open " + "9" * 5000, "over 200 characters", id="long"),
        ("--roll 3,7", "no face 7"),
        ("--roll 1,2,3", "no roll of two dice"),
        ("--roll 13", "13 is no roll"),
        ("--roll 1", "no roll of two dice"),
        ("--open 1 --roll 1,1", "no roll of one die"),
        ("--set game.preset=thai --roll 8", "give each face"),
        ("--lead 3", "for Roman Cats"),
        (f"{CATS} --goal shut", "always cleared"),
        (f"{CATS} --beat 5", "for own rows"),
        (f"{CATS} --set game.players=3 --lead 2", "for two players"),
        (f"{CATS} --set game.one_die=never", "tile 1"),
        ("--beat 0", "already won"),
        ("--beat -1", "0 or more"),
        ("--beat 5 --goal shut", "drop --goal"),
        ("--tied 2", "add --beat"),
        ("--beat 5 --tied 4 --to-come 4", "up to 8 players"),
    ],
)
def test_mistakes_get_one_line_with_the_cause(run, line, words):
    with pytest.raises(UserError, match=words) as error:
        run(line)
    assert "\n" not in str(error.value)
