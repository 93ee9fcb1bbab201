"""Work in slices: dropped, interleaved, failed, and kept within bounds."""

import gc
import subprocess
import sys
from contextlib import suppress
from itertools import islice

import pytest

from shutbox.rules import HOUSE_RULES
from shutbox.solver import Coach, finish, tables
from shutbox.solver.layout import Layout
from shutbox.solver.tables import KEPT
from shutbox.solver.work import Job
from tests.rules.playing import new, roll

TILES = (1, 2, 3, 4, 5, 6)
MATCHES = [
    roll(new(tiles=TILES, players=4), 4, 5),
    roll(new("roman-cats", tiles=TILES, first_player=1), 4, 5),
    roll(new("long", tiles=TILES), 4, 5),
    roll(new(tiles=TILES, players=4, teams=2), 4, 5),
]


def slices(work):
    return sum(1 for _ in work)


@pytest.mark.parametrize("match", MATCHES)
def test_dropped_work_is_carried_on_and_not_redone(match):
    whole, coach = slices(Coach().advise(match)), Coach()
    for _ in range(whole // 20):
        work = coach.advise(match)
        slices(islice(work, 20))
        work.close()
    assert slices(coach.advise(match)) < 20
    assert finish(coach.advise(match)) == finish(Coach().advise(match))


def test_interleaved_work_gives_the_same_answers():
    coach, answers = Coach(), {}
    works = dict(enumerate(coach.advise(match) for match in MATCHES * 2))
    while len(answers) < len(works):
        for index, work in works.items():
            try:
                next(work)
            except StopIteration as stop:
                answers.setdefault(index, stop.value)
    alone = [finish(Coach().advise(match)) for match in MATCHES]
    assert [answers[index] for index in works] == alone * 2


@pytest.mark.parametrize("match", MATCHES)
def test_after_prepare_advice_takes_no_slice(match):
    coach = Coach()
    finish(coach.prepare(match))
    assert slices(coach.advise(match)) == 0


def test_rules_that_do_not_matter_share_their_tables():
    coach = Coach()
    finish(coach.prepare(new()))
    assert slices(coach.advise(new(numerals="kanji", dice="own", hints=False, match="limit"))) == 0


def test_work_that_was_interrupted_starts_afresh():
    interruptions = [KeyboardInterrupt]

    def build():
        yield
        if interruptions:
            raise interruptions.pop()
        return "whole"

    job = Job(build)
    with suppress(KeyboardInterrupt):
        finish(job.result())
    assert finish(job.result()) == "whole"


def test_old_tables_are_let_go():
    def layouts():
        gc.collect()
        return sum(type(thing) is Layout for thing in gc.get_objects())

    coach, before = Coach(), layouts()
    for losing_roll in range(1, 13):
        finish(coach.prepare(new(tiles=(1, 2, 3), losing_roll=losing_roll, players=2)))
    assert layouts() - before <= 2 * KEPT


def test_a_rule_that_the_solver_was_not_taught_is_an_error(monkeypatch):
    assert {
        name for name, rule in HOUSE_RULES.items() if rule.effect != "look"
    } == tables.KNOWN_RULES
    monkeypatch.setattr(tables, "KNOWN_RULES", tables.KNOWN_RULES - {"handicap"})
    with pytest.raises(tables.UnknownRule, match="handicap"):
        finish(Coach().advise(new(players=2, handicap=(0, 5))))


def test_the_answers_load_without_the_solver():
    code = "import sys, shutbox.solver.answers; sys.exit('shutbox.solver.tables' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
