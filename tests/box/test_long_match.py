"""A press costs the same late in a long match as early, and its short cuts change no result."""

import json
import random
import sys
from contextlib import closing

import pytest

from shutbox.frozen import replace
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import Drop, Match, Move, match_from_json, match_to_json
from shutbox.store import Saved, Store
from shutbox.store.records import match_text
from tests.rules.playing import new, next_entry, roll, shut, turns

GAMES = [
    new(players=3, match="rounds", rounds=3),
    new(players=2, dice="own", opponent="casual", match="rounds", rounds=2),
    new("roman-cats", match="rounds", rounds=2, comeback=True),
    new("long", tiles=(1, 2, 3, 4, 5)),
]


def lines_run(action):
    """Of Python, which is the same on every machine."""
    lines = 0

    def trace(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return lines


def costs_of_the_last_turn(make_box, folder, rounds):
    match = new(players=2, match="rounds", rounds=rounds).marked("hinted")
    match = turns(match, *[(1, 2, 3, 4)] * (2 * rounds - 1))
    with closing(Store(folder)) as store:
        store.save(Saved(replace(match, id=f"of {rounds}")))
    with make_box(folder) as box:
        box.roll(4, 4)
        presses = {
            "a move": lambda: box.shut(8, then=(4, 5)),
            "Take back": lambda: box.choose("Take back"),
            "a move again": lambda: (box.tap(), box.shut(9, then=(1, 1))),
            "the last move": lambda: box.shut(2, then=(1, 1)),
        }
        costs = {name: lines_run(press) for name, press in presses.items()}
        assert box.status.phase == "match-over"
    return costs


def test_a_press_runs_no_more_code_in_round_99_than_in_round_2(make_box, tmp_path):
    _, early, late = (
        costs_of_the_last_turn(make_box, tmp_path / str(index), rounds)
        for index, rounds in enumerate((2, 2, 99))  # the first fills the caches
    )
    assert late == pytest.approx(early, rel=0.05)


def with_slips(match, rng):
    """Every state of a match in which moves are taken back and tiles drop out."""
    while not match.over:
        tiles = match.progress.rules.tiles
        if match.can_take_back and rng.random() < 0.2:
            match = match.taken_back()
        elif len(tiles) > 3 and rng.random() < 0.03:
            match = match.then(Drop(tiles[-1]))
        else:
            match = match.then(next_entry(match, rng))
        yield match


@pytest.mark.parametrize("start", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_going_back_and_storing_agree_with_playing_the_whole_log(start, seed):
    for match in with_slips(start, random.Random(seed)):
        afresh = Match.new(start.id, start.rules)
        for entry in match.log:
            afresh = afresh.then(entry)
        text = match_text.write(match, note='"log":[[1]]')
        assert json.loads(text) == match_to_json(match) | {"note": '"log":[[1]]'}
        for same in match, match_text.read(text)[0], match_from_json(json.loads(text)):
            assert (same.progress, same.undo_to) == (afresh.progress, afresh.undo_to)
            assert (same.log, same.turn_ends) == (afresh.log, afresh.turn_ends)


def test_the_same_log_under_other_rules_is_replayed():
    summed, counted = (turns(new(scoring=each), (1, 2, 3, 4)) for each in ("sum", "count"))
    texts = [match_text.write(match) for match in (summed, counted)]
    assert [match_text.read(text)[0].progress.scores for text in texts] == [(10,), (4,)]


def test_a_watcher_is_sent_only_the_entries_that_it_lacks(box):
    first = shut(new(), 9, 8)
    later = [first, roll(first, 3, 4), first.taken_back().then(Move((1, 7))), new("long")]
    snapshot, theirs, sent = box.loop.snapshot.public(), first, []
    for ours, match in zip([first, *later], later, strict=False):
        data = json.loads(json.dumps(replace(snapshot, match=match).to_json(ours)))
        theirs = Snapshot.from_json(data, theirs).match
        assert (theirs, theirs.progress) == (match, match.progress)
        sent.append(data["match"] and data["match"]["log"])
    assert sent == [None, [["roll", 3, 4]], [["move", 1, 7]], []]
