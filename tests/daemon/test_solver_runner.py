"""When the solver works, and what it tells a player who waits. Time is counted in slices."""

from itertools import count, pairwise

import pytest

from shutbox.box.effects import Solve
from shutbox.box.events import Advised, Progressed
from shutbox.box.step import step
from shutbox.daemon.solver_runner import TELL_PROGRESS_EVERY, SolverRunner
from shutbox.screen.content import content
from shutbox.solver import Coach
from tests.rules.playing import new, roll

TILES = (1, 2, 3, 4, 5, 6)


def runner(post=lambda event: None, coach=None):
    return SolverRunner(coach, 0.001, post, count(step=TELL_PROGRESS_EVERY / 40).__next__)


def slices(solver):
    done = 0
    while solver.has_work:
        solver.think()
        done += 1
    return done


def works_ahead(state, solver=None):
    solver = solver or runner()
    solver.follow(None, state)
    return solver.has_work


def hold_the_button(box):
    box.move([0], True)
    box.wait(0.1)


def test_a_game_with_no_hint_asks_nothing_of_the_solver(box):
    assert not works_ahead(box.state)
    hold_the_button(box)
    assert not works_ahead(box.state)


def test_the_solver_starts_as_a_hold_for_a_hint_begins_and_stops_if_it_was_a_tap(box):
    box.roll(3, 5)
    solver, before = runner(), box.state
    assert not works_ahead(before, solver)
    hold_the_button(box)
    solver.follow(before, pressed := box.state)
    assert solver.has_work
    box.move([0], False)
    box.wait(0.1)
    solver.follow(pressed, box.state)
    assert not solver.has_work


def test_a_press_that_confirms_a_move_starts_nothing(box):
    box.roll(3, 5)
    box.flip_down(8)
    hold_the_button(box)
    assert not works_ahead(box.state)


def test_after_one_hint_the_next_turns_tables_are_made_ahead(box):
    solver = runner()
    solver.ask(Solve("hint", roll(new(), 3, 5)))
    slices(solver)
    assert works_ahead(box.state, solver)


@pytest.mark.parametrize(("opponent", "ahead"), [("perfect", True), ("casual", False)])
def test_a_box_that_plays_to_win_thinks_ahead(make_box, opponent, ahead):
    with make_box(players=2, opponent=opponent) as box:
        assert works_ahead(box.state) == ahead


@pytest.mark.parametrize(
    "match",
    [
        new(tiles=TILES, players=6),
        new(tiles=TILES, players=5, handicap=(0, 5, 2, 9, 1)),
        new(tiles=TILES, players=6, teams=2),
        new("roman-cats", first_player=1, comeback=True),
        new("long", one_die="high-shut"),
    ],
    ids=lambda match: str(match.rules.changes()),
)
def test_progress_keeps_step_with_the_work(match):
    posted = []
    solver = runner(posted.append, Coach())
    solver.ask(Solve("hint", roll(match, 4, 5)))
    slices(solver)
    *told, answer = posted
    percents = [event.percent for event in told]
    assert isinstance(answer, Advised)
    assert all(a <= b < 100 for a, b in pairwise(percents))
    assert 20 < percents[len(percents) // 2] < 80


@pytest.mark.parametrize("late", [False, True])
def test_the_panel_shows_progress_only_while_a_hint_is_awaited(box, late):
    box.roll(3, 5)
    box.loop._solver.ask = lambda asked: None
    box.hold()
    asked = Solve("hint", box.state.match)
    if late:
        box.shut(8, then=(4, 5))
    after, _ = step(box.state, Progressed(asked, 40))
    assert ("Thinking… 40%" in content(after).view.text) != late
