"""Periods, and clocks that are wrong, unknown or jumping."""

import time
from datetime import datetime

import pytest

from shutbox.store import Records, SystemClock, csv_lines
from tests.store.keeping import CLASSIC, DAY, FRIDAY_NIGHT, HOUR, board, finish, matches_in, solo


def periods(store):
    return [each.period for each in store.summary(CLASSIC).boards]


@pytest.mark.parametrize(
    ("later", "tonight", "week"),
    [(8 * HOUR, 1, 1), (9 * HOUR, 0, 1), (2 * DAY + 8 * HOUR, 0, 1), (2 * DAY + 9 * HOUR, 0, 0)],
)
def test_a_night_ends_at_six_and_a_week_with_sunday_night(store, clock, later, tonight, week):
    finish(store, solo("AB"))
    clock.time += later
    assert periods(store) == ["tonight", "week", "all"]
    assert [len(board(store.records, period)) for period in periods(store)] == [tonight, week, 1]


def test_an_unknown_time_gives_since_switch_on_and_no_date(store, clock, folder, open_store):
    clock.right = False
    finish(store, solo("AB"))
    assert periods(store) == ["switch-on", "all"]
    assert list(board(Records.open(folder, clock), "switch-on")) == ["AB"]
    store.close()
    store = open_store()
    assert (board(store.records, "switch-on"), list(board(store.records))) == ({}, ["AB"])
    assert [result.finished for result in store.records.results()] == [None]


def test_a_jumping_clock_loses_and_reorders_nothing(store, clock):
    played = []
    for jump in (FRIDAY_NIGHT, 0, -1e9, 4e9, 1e18, float("nan"), 1e9, FRIDAY_NIGHT):
        clock.time = jump
        played += finish(store, solo("AB"))
        store.maintain()
    assert matches_in(store.records) == played
    assert board(store.records)["AB"].matches == 8
    assert board(store.records, "tonight")["AB"].matches == 2


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to set the time zone")
def test_dates_after_2038_are_right_on_a_32_bit_system(store, clock, monkeypatch, request):
    def narrow(moment):
        if moment.timestamp() >= 2**31:
            raise OverflowError("timestamp out of range for platform time_t")
        return moment.astimezone()

    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        patch.setattr("shutbox.store.clock._in_local_zone", narrow)
        for utc, local in {
            "2040-02-29T12:00": "2040-02-29T12:00:00+00:00",
            "2040-03-25T00:59": "2040-03-25T00:59:00+00:00",
            "2040-03-25T01:00": "2040-03-25T02:00:00+01:00",
            "2100-07-01T23:30": "2100-07-02T00:30:00+01:00",
        }.items():
            clock.time = datetime.fromisoformat(f"{utc}Z").timestamp()
            finish(store, solo("AB"))
            assert local in "".join(csv_lines(store.records.results(latest=1)))
        assert board(store.records, "tonight")["AB"].matches == 1


def put(root, name, text=""):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def pi(tmp_path):
    put(tmp_path, "proc/device-tree/model")
    return tmp_path


def test_a_pc_is_believed_and_a_bare_pi_is_not(pi):
    assert SystemClock(pi / "a-pc").trusted()
    assert not SystemClock(pi).trusted()


def test_a_pi_is_believed_from_the_moment_it_is_synchronised(pi):
    put(pi, "run/systemd/timesync/other")
    clock = SystemClock(pi)
    assert not clock.trusted()
    put(pi, "run/systemd/timesync/synchronized")
    assert clock.trusted()


@pytest.mark.parametrize(("behind", "trusted"), [(5, True), (DAY, False), (1.6e9, False)])
def test_a_pi_is_believed_if_one_of_its_rtcs_agrees(pi, behind, trusted):
    put(pi, "sys/class/rtc/rtc0/since_epoch", "12\n")
    put(pi, "sys/class/rtc/rtc1/since_epoch", f"{int(time.time() - behind)}\n")
    assert SystemClock(pi).trusted() == trusted


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_without_timesyncd_it_asks_timedatectl(pi, answer):
    put(pi, "usr/bin/timedatectl", f"#!/bin/sh\necho {answer}\n").chmod(0o755)
    assert SystemClock(pi).trusted() == (answer == "yes")
