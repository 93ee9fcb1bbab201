"""Working with tables and leagues of version 1.0.

`released/` holds what that version really wrote in one evening: its messages each way, the stores
of its table and its league, and its broker's settings. m7 was removed at the table afterwards.
"""

import json
import shutil
from pathlib import Path

import pytest

from shutbox.rules import Seen
from shutbox.venue.messages import Receipt, encode
from shutbox.venue.outbox import RESEND_AFTER
from shutbox.venue.status import Status
from tests.store.keeping import board, finish, fresh, matches_in, solo

RELEASED = Path(__file__).with_name("released")


def said(by, subject):
    messages = json.loads((RELEASED / f"from_{by}.json").read_text())
    return [payload.encode() for topic, payload in messages if topic.endswith(subject)]


def with_store(site, name):
    site.close()
    shutil.rmtree(site.folder)
    site.folder.mkdir()
    shutil.copy(RELEASED / name, site.folder / "shutbox.db")
    site.start()
    site.store.maintain()
    return site


@pytest.fixture
def bar(network):
    return with_store(network.table("bar"), "table.db")


@pytest.mark.parametrize("name", ["shutbox.acl", "shutbox.conf"])
def test_the_brokers_files_have_only_gained_lines(name):
    def settings(folder):
        return [line for line in (folder / name).read_text().splitlines() if line[:1] not in "#"]

    assert set(settings(Path(__file__).parents[2] / "mosquitto")) >= set(settings(RELEASED))


def test_its_results_get_the_receipts_that_its_own_league_gave(network):
    receipts = [network.intake.take([("bar", each)])["bar"] for each in said("table", "results")]
    theirs = [key for each in said("league", "receipts") for key in Receipt.decode(each).stored]
    assert [each.encode() for each in receipts] == [
        encode({"stored": [key], "refused": []}) for key in theirs
    ]
    assert board(network.league.store.records)["sam"].matches == 2


def test_its_statuses_are_read_and_ours_are_written_alike():
    statuses = said("table", "status")
    assert {Status.decode(each).state for each in statuses} >= {"playing", "stopped", "offline"}
    for payload in statuses:
        assert json.loads(Status.decode(payload).encode()) == json.loads(payload)


def test_its_leagues_store_opens_whole_and_follows_the_table_once_both_are_updated(network, bar):
    league = with_store(network.league, "league.db")
    network.reconnect()
    sent = {json.loads(each)["id"] for each in said("table", "results")}
    assert set(league.holds()) == sent
    assert {each.origin for each in league.store.records.results()} == {"bar"}
    bar.name = "renamed"
    bar.store.remove_name("SAM")
    network.settle()
    assert set(matches_in(league.store.records)) == set(matches_in(bar.store.records))
    assert set(league.holds()) == sent - {"m7"}


def test_its_league_gets_every_field_as_it_wrote_it_and_nothing_but_results(bar):
    bar.store.write_to_disk(lambda db, _: db.execute("UPDATE results SET waiting = 1"))
    ours = {each["id"]: each for each in map(json.loads, bar.outbox.due(0))}
    theirs = {each["id"]: each for each in map(json.loads, said("table", "results"))}
    del theirs["m7"]
    theirs["m3"]["names"] = ["Ann", "Ann 2"]  # two seats are never one player
    assert {id_: {key: ours[id_][key] for key in theirs[id_]} for id_ in ours} == theirs
    for receipt in said("league", "receipts"):
        bar.outbox.take(Receipt.decode(receipt))
    assert bar.outbox.due(RESEND_AFTER) == []


def test_a_result_that_its_league_cannot_read_waits_for_an_update(network):
    table = network.table("bar")
    wooden = fresh(dice="wooden").then(Seen((8,)))
    finish(table.store, wooden, plain := solo())
    (refusal,) = Receipt.decode(said("league", "receipts")[-1]).refused.values()
    assert len(table.outbox.due(0)) == 2
    table.outbox.take(Receipt([(plain.id, 1)], {(wooden.id, 1): refusal}))
    assert table.outbox.due(RESEND_AFTER) == []
    assert [fault.kind for fault in table.outbox.faults] == ["league-too-old"]
    network.settle()
    assert (set(network.league.holds()), table.outbox.faults) == ({wooden.id, plain.id}, ())


@pytest.mark.parametrize("befalls", ["restore", "repair"])
def test_its_league_heeds_a_change_after_the_table_went_back_in_time(network, befalls):
    """It takes only a revision above the last that it stored."""
    table = network.table("bar")
    (match,) = finish(table.store, solo("Ann"))
    table.store.maintain()
    backup = table.back_up()
    finish(table.store, match.named(1, "Bob"), match.named(1, "Cy"), solo())
    network.settle()
    table.restore(backup) if befalls == "restore" else table.ruin()
    table.outbox.start_again()
    sent = json.loads(table.outbox.due(0)[0])
    assert sent["names"] == ["Ann"]
    assert sent["revision"] > 3
