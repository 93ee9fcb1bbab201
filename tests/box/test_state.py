"""The state's groups have owners, and an answer that comes late changes nothing."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import shutbox.box
from shutbox.box import events, notices
from shutbox.box.effects import Solve
from shutbox.box.step import step
from shutbox.rules import Objection
from shutbox.solver import Coach, finish
from shutbox.text.notices import notice

OWNERS = {
    "saving": {"saving"},
    "settings": {"saving"},
    "input": {"gestures", "tiles"},
    "idle": {"idle"},
    "health": {"health"},
    "feedback": {"feedback"},
    "operator": {"operator"},
    "coaching": {"coaching"},
    "menu": {"menu/navigation"},
    "call": {"calls"},
    "effects": {"state", "step"},
    "now": {"step"},
    "summary": {"step"},
}


def test_each_group_is_changed_only_by_its_owners():
    folder, changed_by = Path(shutbox.box.__file__).parent, {}
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node).startswith("replace(state,"):
                for keyword in node.keywords:
                    module = path.relative_to(folder).with_suffix("").as_posix()
                    changed_by.setdefault(keyword.arg, set()).add(module)
    assert changed_by == OWNERS


@pytest.mark.parametrize("kind", [*get_args(notices.Refusal), *get_args(notices.News)])
def test_every_notice_has_words(kind):
    objection = Objection("no-throws") if kind == "no-such-row" else None
    assert "{" not in notice(notices.Notice(kind, 3, (2, 4), ("game.teams",), objection))


@pytest.mark.parametrize("since", ["nothing", "a move", "a new match"])
def test_a_hint_counts_only_for_the_roll_that_it_was_asked_about(box, since):
    box.roll(6, 6)
    asked = Solve("hint", box.state.match)
    if since == "a move":
        box.shut(9, 3, then=(4, 4))
    elif since == "a new match":
        box.choose("New match")
        box.roll(6, 6)
    advice = finish(Coach().advise(asked.match))
    after, _ = step(box.state, events.Advised(asked, advice))
    assert after.coaching.advice == (advice if since == "nothing" else None)


@pytest.mark.parametrize("late", [False, True])
def test_a_review_counts_only_for_the_turn_that_it_was_asked_about(box, late):
    box.score_18()
    match = box.state.match
    if late:
        box.flip_up("all")
        box.roll(3, 5)
    reviews = ((1, finish(Coach().review(match.rules, match.progress.turns[-1]))),)
    after, _ = step(box.state, events.Reviewed(Solve("review", match), reviews))
    assert after.coaching.reviews == (None if late else reviews)


def test_the_answer_to_an_older_save_shows_nothing(box):
    box.card_delay = 100
    box.roll(3, 5)
    after, _ = step(box.state, events.Saved(box.state.saving.serial - 1, on_disk=True))
    assert after.match.log == () and after.saving.pending
