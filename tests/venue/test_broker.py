"""The committed ACL, logins and TLS, and what the league does with bad messages."""

import json
import logging
import signal
import socket

import pytest

from shutbox.store import Result, result_to_json
from shutbox.text.league import line
from shutbox.venue.messages import CALL_TOPIC, LARGEST, Receipt, topic
from shutbox.venue.status import Status
from tests.store.keeping import played_in, solo
from tests.support.live import until
from tests.venue.running import encode_result, results_in, waiting_in
from tools.local_broker import make_certificate


def test_a_table_can_write_only_its_own_status_and_results(peer):
    bar = peer("bar")
    subjects = ("status", "results", "receipts")
    topics = [topic(table, subject) for table in ("bar", "snug") for subject in subjects]
    allowed = [each for each in (*topics, CALL_TOPIC, "other") if bar.say(each, b"{}")]
    assert allowed == [topic("bar", "status"), topic("bar", "results")]


def test_a_table_hears_nothing_of_the_others(peer):
    bar, snug, league = peer("bar", "#"), peer("snug"), peer("league")
    assert snug.say(topic("snug", "status"), b"{}")
    assert snug.say(topic("snug", "results"), b"{}")
    assert league.say(topic("snug", "receipts"), b"{}")
    assert league.say(topic("bar", "receipts"), b"{}")
    assert bar.hear().topic == topic("bar", "receipts")


def test_the_status_is_retained_and_a_killed_service_leaves_its_will(live_box, start_command, peer):
    early = peer("league", topic("+", "status"))
    service = start_command("venue", "bar", live_box().folder)
    assert Status.decode(early.hear().payload).state == "free"
    late = peer("league", topic("+", "status")).hear()
    assert (late.retain, Status.decode(late.payload).state) == (True, "free")
    service.kill()
    until(lambda: Status.decode(early.hear().payload).state == "offline")
    assert Status.decode(peer("league", topic("+", "status")).hear().payload).state == "offline"


def test_both_commands_stop_cleanly_and_never_print_the_password(
    tmp_path, broker, start_command, league_folder
):
    commands = [
        start_command("venue", "bar", tmp_path / "data"),
        start_command("league", "league", league_folder),
    ]
    for command in commands:
        command.wait_for("connected to the broker")
    broker.kill()
    for command in commands:
        command.wait_for("can't reach the broker")
        command.process.send_signal(signal.SIGTERM)
        assert command.process.wait(30) == 0
        assert "hunter2" not in command.log
        assert "Traceback" not in command.log


def test_results_travel_over_tls(
    tmp_path, broker, live_box, start_table, start_league, league_folder
):
    tls = {"tls": True, "port": broker.tls_port, "ca_file": str(broker.certificate)}
    played_in(tmp_path / "data", 25)
    start_league(**tls)
    start_table("bar", folder := live_box().folder, **tls)
    until(lambda: not waiting_in(folder))
    assert len(results_in(league_folder)) == 25


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("wrong password", "refused the login"),
        ("no login", "refused the login"),
        ("another's name", "venue.table must be empty, or the same as venue.username"),
        ("another's certificate", "is not trusted"),
        ("the system's certificates", "is not trusted"),
        ("a name that the certificate lacks", "is not trusted (Hostname mismatch"),
        ("TLS to the plain port", "check venue.port and venue.tls"),
        ("plain to the TLS port", "check venue.port and venue.tls"),
    ],
)
def test_a_mistake_is_named_without_the_password(
    mistake, told, tmp_path, broker, start_table, caplog
):
    caplog.set_level(logging.DEBUG)
    tls = {"tls": True, "port": broker.tls_port, "ca_file": str(broker.certificate)}
    changes = {
        "wrong password": {"password": "hunter2 wrong"},
        "no login": {"username": "", "password": "", "table": "bar"},
        "another's name": {"table": "snug"},
        "another's certificate": tls | {"ca_file": str(make_certificate(tmp_path))},
        "the system's certificates": tls | {"ca_file": ""},
        "a name that the certificate lacks": tls | {"broker": "localhost"},
        "TLS to the plain port": tls | {"port": broker.port},
        "plain to the TLS port": {"port": broker.tls_port},
    }
    start_table("bar", tmp_path / "data", **changes[mistake])
    until(lambda: told in caplog.text)
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("answer", [b"\x20\x02\x00\x01", b""], ids=["refuses", "hangs up"])
def test_a_broker_that_speaks_only_mqtt_3_is_named_as_such(tmp_path, start_table, caplog, answer):
    """MQTT 3.1.1, section 3.1.2.2, asks for return code 1. Some brokers just close."""
    with socket.create_server(("127.0.0.1", 0)) as old_broker:
        old_broker.settimeout(30)
        start_table("bar", tmp_path / "data", port=old_broker.getsockname()[1])
        with old_broker.accept()[0] as connection:
            assert b"MQTT\x05" in connection.recv(4096)
            connection.sendall(answer)
        until(lambda: "MQTT 5" in caplog.text)
    assert "venue.password" not in caplog.text


def test_a_league_under_a_tables_login_says_so(start_league):
    league = start_league("bar")
    assert "ACL has for the league" in until(lambda: list(map(line, league.faults)))[0]


def test_bad_messages_are_logged_and_dropped_and_the_next_result_counts(
    start_league, peer, league_folder, caplog
):
    bar = peer("bar", topic("bar", "receipts"), CALL_TOPIC)
    start_league()
    assert bar.hear().topic == CALL_TOPIC
    good = Result(solo("AB"), origin="snug")
    bad = {
        "results": [b"", b"\xff", b"[" * 100_000, b"{}", b" " * (LARGEST["results"] + 1)],
        "status": [b"null", b'{"box": "a", "state": "on fire"}', b" " * (LARGEST["status"] + 1)],
    }
    for subject, payloads in bad.items():
        for payload in payloads:
            assert bar.say(topic("bar", subject), payload)
    bar.say(topic("bar", "results"), encode_result(good))
    assert Receipt.decode(bar.hear().payload) == Receipt([(good.match.id, 1)])
    assert caplog.text.count("dropped a message on shutbox/tables/bar/") == 8
    assert "262,145 bytes, where the limit is 262,144" in caplog.text

    cheat = result_to_json(Result(solo())) | {"log": [["roll", 1, 1], ["move", 9]]}
    bar.say(topic("bar", "results"), json.dumps(cheat))
    assert "no move here" in Receipt.decode(bar.hear().payload).refused[cheat["id"], 1]
    assert [(each.match, each.origin) for each in results_in(league_folder)] == [
        (good.match, "bar")
    ]
