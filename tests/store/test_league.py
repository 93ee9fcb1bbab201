"""A table's results that wait for a league, and how a league dates those that it takes in."""

from dataclasses import replace

import pytest

from shutbox.rules import BadMatch
from shutbox.store import Result, result_from_json, result_to_json
from shutbox.store.records.league import pending
from shutbox.store.records.league_holdings import Sender, receive
from tests.store.keeping import CLASSIC, DAY, FRIDAY_NIGHT, board, fill, solo


@pytest.fixture
def league(open_store, tmp_path):
    return open_store(tmp_path / "league")


def take_in(league, result):
    sent = replace(result, origin="bar")
    return league.write_to_disk(lambda db, now: receive(db, Sender("bar"), sent, 0, now))


def waiting(store, limit):
    return store.records.read(lambda db: pending(db, limit))


def test_results_wait_oldest_first_until_they_are_confirmed(store, open_store):
    played = fill(store, 5)
    store.delivered(waiting(store, 2))
    store.close()
    assert waiting(open_store(), 10) == [(match.id, 1) for match in played[2:]]


def test_tonight_and_the_season_go_by_when_a_match_finished(league):
    for name, age in {"NOW": 0, "WED": 2 * DAY, "OLD": 90 * DAY}.items():
        take_in(league, Result(solo(name), finished=FRIDAY_NIGHT - age))
    season = league.records.board_since(CLASSIC, FRIDAY_NIGHT - 30 * DAY)
    assert list(board(league.records, "tonight")) == ["NOW"]
    assert [(each.name, each.matches) for each in season] == [("NOW", 1), ("WED", 1)]
    assert (len(board(league.records)), waiting(league, 1)) == (3, [])


def test_a_table_with_no_clock_is_dated_by_first_arrival(league, clock):
    take_in(league, result := Result(solo()))
    assert list(board(league.records, "tonight")) == [""]
    clock.time += DAY
    take_in(league, replace(result, match=result.match.named(1, "AB"), revision=2))
    assert board(league.records, "tonight") == {}
    assert [each.name for each in league.records.board_since(CLASSIC, FRIDAY_NIGHT)] == ["AB"]


def test_a_league_with_no_clock_keeps_a_signed_result_in_its_own_stretch(league, clock):
    clock.right = False
    take_in(league, result := Result(solo()))
    assert list(board(league.records, "switch-on")) == [""]
    league.switch_on()
    take_in(league, replace(result, match=result.match.named(1, "AB"), revision=2))
    assert (board(league.records, "switch-on"), list(board(league.records))) == ({}, ["AB"])


@pytest.mark.parametrize(
    "change",
    [
        {"finished": "today"}, {"finished": 1e300}, {"finished": float("nan")}, {"costs": [1, 2]},
        {"costs": ["1"]}, {"costs": 3}, {"revision": 0}, {"revision": 2**70}, {"revision": True},
        {"origin": None}, {"origin": "x" * 65}, {"origin": "\ud800"}, {"origin": "a\x1b[2J"},
        {"id": "\ud800"}, {"log": []}, {"log": [["move", 9]]}, {"names": ["a\nb\x00"]},
    ],
    ids=ascii,
)  # fmt: skip
def test_a_malformed_result_is_refused(change):
    with pytest.raises(BadMatch):
        result_from_json(result_to_json(Result(solo())) | change)


def test_a_claimed_score_is_not_believed():
    result = result_from_json(result_to_json(Result(solo())) | {"scores": [0]})
    assert result.match.progress.scores == (3,)
