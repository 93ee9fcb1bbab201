"""What a table sends, and when, with no broker and in a time that is handed in."""

import json

import pytest

from shutbox.protocol.client import NotRunning
from shutbox.rules import Move, Roll
from shutbox.store import Result, Store, result_to_json
from shutbox.text.league import line
from shutbox.venue import outbox as outbox_module
from shutbox.venue.messages import LARGEST, LARGEST_IN_PARTS, Receipt, encode
from shutbox.venue.outbox import RESEND_AFTER, WINDOW, Outbox
from tests.store.keeping import fill, finish, fresh, solo


@pytest.fixture
def store():
    return Store(None)


@pytest.fixture
def outbox(store):
    return Outbox(lambda: store.records, store.delivered)


def keys(sent):
    return [(each["id"], each["revision"]) for each in map(json.loads, sent)]


def test_a_result_with_no_receipt_is_sent_again_after_a_while_or_at_a_call(store, outbox):
    fill(store, 2)
    first = outbox.due(0)
    assert (len(first), outbox.due(RESEND_AFTER - 1)) == (2, [])
    assert outbox.due(RESEND_AFTER) == first
    outbox.start_again()
    assert outbox.due(RESEND_AFTER) == first


def test_each_receipt_makes_room_for_the_next_result(store, outbox):
    played = fill(store, WINDOW + 2)
    first = keys(outbox.due(0))
    assert len(first) == WINDOW
    outbox.take(Receipt(first[:1]))
    assert keys(outbox.due(0)) == [(played[WINDOW].id, 1)]


def test_a_result_signed_on_its_way_is_not_closed_by_the_old_receipt(store, outbox):
    (match,) = finish(store, solo())
    sent = keys(outbox.due(0))
    finish(store, match.named(1, "AB"))
    outbox.take(Receipt(sent))
    assert keys(outbox.due(0)) == [(match.id, 2)]


def test_any_number_of_refused_results_stay_at_the_table_and_hold_up_no_others(store, outbox):
    finish(store, *(fresh(dice="own").then(Move(())) for _ in range(30 * WINDOW)), last := solo())
    for _ in range(30):
        outbox.take(Receipt(refused=dict.fromkeys(keys(outbox.due(0)), "no such rule")))
    assert keys(outbox.due(RESEND_AFTER)) == [(last.id, 1)]
    assert list(map(line, outbox.faults)) == [
        "Update the league: it can't read 600 results from here (no such rule)"
    ]
    outbox.start_again()
    assert (len(outbox.due(RESEND_AFTER)), outbox.faults) == (WINDOW, ())


def test_a_box_that_cannot_note_a_receipt_does_not_send_in_a_loop(store):
    outbox = Outbox(lambda: store.records, lambda keys: None)
    fill(store, 1)
    outbox.take(Receipt(keys(outbox.due(0))))
    assert outbox.due(1) == []
    assert len(outbox.due(RESEND_AFTER)) == 1


def test_a_receipt_waits_for_a_game_that_is_stopped(store, caplog):
    def confirm(keys):
        if not running:
            raise NotRunning("no box is running")
        store.delivered(keys)

    outbox, running = Outbox(lambda: store.records, confirm), False
    fill(store, 1)
    outbox.take(Receipt(keys(outbox.due(0))))
    assert outbox.due(100) == outbox.due(200) == []
    assert caplog.messages == ["results must wait: no box is running"]
    running = True
    assert outbox.due(300) == outbox.due(400) == []


def longest_turn(leaving):
    """One tile for each roll, down to tile 1: and then a roll that shuts it, or one that misses."""
    moves = [(tile,) for tile in range(12, 1, -1)]
    rolls = [Roll((tile // 2, tile - tile // 2)) for (tile,) in moves]
    last = (Roll((6,)),) if leaving else (Roll((1,)), Move((1,)))
    return (*(entry for pair in zip(rolls, map(Move, moves), strict=True) for entry in pair), *last)


def eight_players(turns, leaving, **rules):
    match = fresh("full-house", players=8, **rules).with_log(longest_turn(leaving) * turns)
    for seat in range(1, 9):
        match = match.named(seat, "🐈" * 15 + str(seat))
    return match


def test_the_longest_match_of_99_rounds_is_one_message_that_any_league_takes(store, outbox):
    (match,) = finish(store, eight_players(99 * 8, False, match="rounds", rounds=99))
    assert match.over
    assert keys(outbox.due(0)) == [(match.id, 1)]


def test_a_limit_of_9999_reached_a_point_at_a_time_is_within_the_limit_for_parts():
    rules = {"match": "limit", "scoring": "count"}
    one, two = (eight_players(8 * n, True, limit=n, **rules) for n in (1, 2))
    assert (one.over, two.over) == (True, True)
    first, second = (len(encode(result_to_json(Result(match)))) for match in (one, two))
    assert LARGEST["results"] < first + 9998 * (second - first) < 0.8 * LARGEST_IN_PARTS


def test_a_long_match_waits_for_a_league_that_takes_parts_and_survives_their_loss(
    network, monkeypatch
):
    monkeypatch.setitem(LARGEST, "results", 4000)
    monkeypatch.setattr(outbox_module, "PART_LENGTH", 1500)
    table = network.table("bar")
    long, short = finish(table.store, eight_players(32, False, match="rounds", rounds=4), solo())
    assert keys(table.outbox.due(0)) == [(short.id, 1)]
    assert "where the limit is 4,000" in line(table.outbox.faults[0])
    for arrives in (True, True, False, True):
        network.now += RESEND_AFTER
        network.exchange([table], lambda arrives=arrives: arrives)
    assert long.id not in network.league.holds()
    network.intake._unfinished.clear()  # as if the league had restarted unnoticed
    network.settle()
    network.settle()
    assert (network.league.holds(), table.outbox.faults) == (table.holds(), ())
