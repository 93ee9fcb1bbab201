"""What the league stores and confirms, with no broker."""

import json
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime

import pytest

from shutbox.rules import Move, preset
from shutbox.store import Result, Store, result_to_json
from shutbox.text.league import season
from shutbox.venue import intake as inbox
from shutbox.venue.league import season_start, standings
from shutbox.venue.messages import LOG_LINES_A_MINUTE, BadMessage, DropLog, Receipt
from tests.rules.playing import turns
from tests.store.keeping import DAY, FRIDAY_NIGHT, Clock, board, failing_writes, fresh, solo
from tests.venue.running import encode_result, intake_of, take_in


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "league", Clock())) as opened:
        yield opened


@pytest.fixture(params=["in one batch", "one by one"])
def send(request, store):
    """Takes (table, match, revision) triples, and gives what was confirmed to each table."""
    intake = intake_of(store)

    def take(*sent):
        messages = [(table, encode_result(Result(m, revision=n))) for table, m, n in sent]
        batches = [messages] if request.param == "in one batch" else [[each] for each in messages]
        receipts = [pair for batch in batches for pair in intake.take(batch).items()]
        return sorted((table, *key) for table, receipt in receipts for key in receipt.stored)

    return take


def held(store):
    return [(each.origin, each.match.names[0]) for each in store.records.results()]


def test_a_result_sent_again_is_confirmed_again_and_counted_once(send, store):
    match = solo()
    signed = match.named(1, "AB")
    confirmed = send(("bar", match, 1), ("bar", signed, 2), ("bar", match, 1), ("bar", signed, 2))
    assert confirmed == [("bar", match.id, revision) for revision in (1, 1, 2, 2)]
    assert held(store) == [("bar", "AB")]
    assert board(store.records)["AB"].matches == 1


def test_a_table_cannot_take_or_rename_anothers_result(send, store):
    match = solo("AB")
    send(("bar", match, 1), ("snug", match.named(1, "THIEF"), 99))
    assert held(store) == [("bar", "AB")]
    send(("bar", match.named(1, "CD"), 2))
    assert held(store) == [("bar", "CD")]


@pytest.mark.parametrize("mark", [frozenset(), frozenset({"taken-back"})])
def test_a_table_cannot_spoil_anothers_result_by_using_its_id_first_or_later(send, store, mark):
    match = solo("AB")
    early, late = (replace(solo("THIEF", (1, n)), id=match.id, marks=mark) for n in (3, 4))
    send(("snug", early, 99), ("bar", match, 1), ("garden", late, 99), ("bar", match, 1))
    assert held(store) == [("snug", "THIEF"), ("bar", "AB"), ("garden", "THIEF")]
    send(("bar", match.named(1, "CD"), 2))
    assert held(store)[1:] == [("bar", "CD"), ("garden", "THIEF")]


def test_an_ending_that_was_taken_back_is_replaced(send, store):
    slip = fresh(dice="own").then(Move(()))
    mended = slip.taken_back().then(Move((9,))).then(Move(()))
    send(("bar", slip, 1), ("bar", mended, 2), ("bar", slip, 1))
    assert [each.match for each in store.records.results()] == [mended]


def test_a_failing_store_confirms_nothing_not_even_what_it_had(send, store):
    old, new = ("bar", solo(), 1), ("bar", solo(), 1)
    send(old)
    with failing_writes():
        assert send(new, old) == []
    store.maintain()
    assert len(send(new, old)) == len(held(store)) == 2


def test_a_result_from_the_future_is_dated_by_its_arrival(store):
    times = (FRIDAY_NIGHT + 400 * DAY, FRIDAY_NIGHT - DAY)
    sent = [("bar", encode_result(Result(solo(), finished=time))) for time in times]
    intake_of(store).take(sent)
    assert [each.finished for each in store.records.results()] == [FRIDAY_NIGHT, times[1]]


def test_the_season_begins_when_the_night_before_it_ends(store):
    times = {"OLD": (2025, 6, 2, 1), "NEW": (2025, 6, 2, 12), "NOW": (2025, 6, 6, 20)}
    for name, time in times.items():
        take_in(store, Result(solo(name), finished=datetime(*time).timestamp()))
    (game,) = standings(store.records, start := season_start("2025-06-02"))
    assert (game.tonight.period, season(start)) == ("tonight", "Season from 2 June 2025")
    assert [each.name for each in game.tonight.records] == ["NOW"]
    assert [each.name for each in game.season] == ["NEW", "NOW"]
    assert len(standings(store.records, season_start(""))[0].season) == 3


@pytest.mark.parametrize("start", ["", "2025-06-02"])
def test_a_player_is_one_at_every_table_and_level_players_share_a_place(store, start):
    played = {"bar": ["Sam", "Ann", "ANN"], "snug": ["sam", "René"], "garden": ["Rene"]}
    sent = [(table, Result(solo(name))) for table, names in played.items() for name in names]
    sent.append(("bar", Result(solo("Bob", (1, 9)))))
    intake_of(store).take([(table, encode_result(result)) for table, result in sent])
    (game,) = standings(store.records, season_start(start))
    for records in (game.tonight.records, game.season):
        assert {each.name: (each.place, each.matches) for each in records} == {
            "ANN": (1, 2), "sam": (1, 2), "René": (1, 1), "Rene": (1, 1), "Bob": (5, 1),
        }  # fmt: skip


def test_the_seasons_main_game_is_shown_first_and_then_those_of_tonight(store):
    take_in(store, *(Result(solo(), finished=FRIDAY_NIGHT - DAY) for _ in range(2)))
    assert [game.rules for game in standings(store.records, None)] == [preset("classic")]
    assert standings(store.records, season_start("2025-06-06")) == ()
    take_in(store, Result(turns(fresh("pub"), (1, 2))))
    shown = [(game.rules, game.matches) for game in standings(store.records, None)]
    assert shown == [(preset("classic"), 2), (preset("pub"), 1)]
    new_season = standings(store.records, season_start("2025-06-06"))
    assert [game.rules for game in new_season] == [preset("pub")]


def test_a_table_that_floods_the_inbox_loses_and_delays_only_its_own():
    box = inbox.Inbox()
    for _ in range(inbox.MOST_FROM_A_TABLE):
        box.put("snug", b"{}")
    with pytest.raises(BadMessage, match="faster"):
        box.put("snug", b"{}")
    box.put("bar", b"{}")
    assert [table for table, _ in box.take(0)[:3]] == ["snug", "bar", "snug"]
    assert box.take(0) == []


def test_the_inbox_holds_a_bounded_number_of_bytes():
    box, payload = inbox.Inbox(), bytes(200_000)
    for number in range(1000):
        with suppress(BadMessage):
            box.put(f"table-{number % 100}", payload)
    taken = sum(len(batch) for batch in iter(lambda: box.take(0), [])) * len(payload)
    assert inbox.MOST_BYTES - 2 * len(payload) < taken <= inbox.MOST_BYTES
    box.put("bar", payload)


def test_a_flood_of_bad_messages_is_counted_and_no_line_is_forged(caplog):
    now = 0
    drops = DropLog(lambda: now)
    for _ in range(1000):
        drops.note("a\nforged line", BadMessage("\x1b[2J" + "x" * 5000))
    now = 60
    drops.note("a", "why")
    assert len(caplog.text.splitlines()) == LOG_LINES_A_MINUTE + 3
    assert "970 dropped messages went unlisted" in caplog.text
    assert max(map(len, caplog.messages)) < 200
    assert "\x1b" not in "".join(caplog.messages)


@pytest.mark.parametrize("field", list(result_to_json(Result(solo()))))
def test_no_odd_value_in_a_result_stops_the_league_or_harms_its_store(field):
    odd = (None, True, -1, 2**64, 1e308, float("nan"), "", "\0", "\ud800", [], [[]], [1e17], {})
    store = Store(None, Clock())
    intake = intake_of(store)
    for value in odd:
        spoilt = result_to_json(Result(solo("AB"))) | {field: value}
        for receipt in intake.take([("bar", json.dumps(spoilt).encode())] * 2).values():
            assert Receipt.decode(receipt.encode()) == receipt
    good = Result(solo("CD"))
    assert intake.take([("bar", encode_result(good))])["bar"].stored == [(good.match.id, 1)]
    (game,) = standings(store.records, None)
    assert "CD" in [each.name for each in game.season]
