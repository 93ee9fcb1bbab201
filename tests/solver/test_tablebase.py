"""The tables that ship: up to date, enough for every preset, and harmless when they are not."""

import ast
import random
import shutil
from array import array

import pytest

from shutbox import tablebase
from shutbox.rules import PRESETS, preset
from shutbox.solver import Coach, finish
from shutbox.solver.work import work_out
from shutbox.tablebase import FOLDER, MADE_BY, Tablebase
from tests.rules.playing import at_random, new, roll
from tools.tablebase import solved

STALE = "run python -m tools.tablebase"


def to_be_solved(match):
    """The tables that this match's hint needs, and that don't ship."""
    shipped, missing = Tablebase(), []

    def source(name, solve):
        return shipped.look_up(name, lambda: missing.append(name) or solve())

    finish(Coach(source).advise(match))
    return missing


def test_the_tables_are_what_the_solver_works_out():
    shipped, tables = Tablebase(), solved()
    assert len((FOLDER / "index.txt").read_text().splitlines()) == 1 + len(tables), STALE
    for name, table in tables.items():
        found = finish(shipped.read(name))
        assert found, STALE
        assert max(abs(a - b) for a, b in zip(found, table, strict=True)) < 1e-12, STALE


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_first_hint_solves_one_turn_at_most(name):
    for players in preset(name).kind.seats:
        missing = to_be_solved(roll(new(name, players=players, first_player=1), 4, 4))
        assert len(missing) <= (players > 2) and all(": turn " in each for each in missing), STALE


@pytest.mark.parametrize(
    "start",
    [
        new(players=3),
        new(players=3, shut_wins_at_once=False),
        new(players=3, handicap=(0, 4, 1)),
        new(players=2, scoring="shut"),
        new(players=2, scoring="count"),
        new(players=4, teams=2, shut_wins_at_once=False),
        new(players=4, teams=2),
        new("roman-cats"),
        new("roman-cats", comeback=True),
        new("roman-cats", players=3, last_token_bonus=True),
        new("long"),
    ],
    ids=lambda match: str(match.rules.changes()),
)
def test_a_game_gets_its_own_tables_and_not_those_of_one_like_it(start):
    reading, solving = Coach(Tablebase().look_up), Coach()
    for match in at_random(start, random.Random(1)):
        read, worked_out = (vars(finish(each.advise(match))) for each in (reading, solving))
        assert read.pop("move") == worked_out.pop("move")
        assert read == pytest.approx(worked_out, abs=1e-12)


@pytest.fixture
def folder(tmp_path):
    finish(Tablebase(tmp_path).write({"one": [0.25, 0.5], "two": [0.75, 1.0]}))
    return tmp_path


def look_up(folder, name):
    def solve():
        yield
        return [-1.0]

    return list(finish(Tablebase(folder).look_up(name, solve)))


def test_a_table_is_read_by_its_whole_name(folder):
    found = [look_up(folder, name) for name in ("one", "two", "on", "ne", "")]
    assert found == [[0.25, 0.5], [0.75, 1.0], [-1], [-1], [-1]]


@pytest.mark.parametrize("file", ["index.txt", "tables.bin"])
def test_no_damage_gives_a_wrong_table(folder, file):
    whole = (folder / file).read_bytes()
    flipped = [
        whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :]
        for at in range(len(whole))
        for bit in (1, 16, 128)
    ]
    swapped = whole.replace(b"one", b"\0").replace(b"two", b"one")
    found = set()
    for damaged in (*flipped, *(whole[:cut] for cut in range(len(whole))), swapped):
        (folder / file).write_bytes(damaged)
        found.add(tuple(look_up(folder, "one")))
    assert found == {(0.25, 0.5), (-1,)}
    (folder / file).unlink()
    assert look_up(folder, "one") == [-1]


@pytest.mark.parametrize("module", MADE_BY)
def test_tables_made_by_other_code_are_ignored(folder, monkeypatch, module):
    for package in ("rules", "solver"):
        shutil.copytree(FOLDER.parent / package, folder / package)
    monkeypatch.setattr(tablebase, "FOLDER", folder / "tablebase")
    assert look_up(folder, "one") == [0.25, 0.5]
    with (folder / module).open("a") as source:
        source.write("WAYS = 6\n")
    assert look_up(folder, "one") == [-1]


def test_every_module_that_makes_a_table_is_checked():
    imported = {
        node.module.removeprefix("shutbox.").replace(".", "/") + ".py"
        for module in MADE_BY
        if module.startswith("solver")
        for node in ast.walk(ast.parse((FOLDER.parent / module).read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("shutbox.")
    }
    assert imported - set(MADE_BY) <= {"frozen.py", "rules.py", "solver/work.py"}


def test_a_solved_table_is_packed():
    def solve():
        yield
        return [0.5] * 3000

    assert finish(work_out("", solve)) == array("d", [0.5] * 3000)
