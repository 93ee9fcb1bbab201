"""Hosting and joining from the pages' routes, with a real Mosquitto and virtual boxes."""

import socket
import ssl
import subprocess
from contextlib import closing

import pytest

from shutbox.settings.schema import Venue
from shutbox.setup import league_state as files
from shutbox.setup.pairing_exchange import TRIES
from shutbox.setup.settings_file import change_settings
from shutbox.venue.broker import Broker
from shutbox.venue.link import Link
from tests.setup.league_tables import host, new_table  # noqa: F401 (fixtures)
from tests.support.live import until

# ruff: noqa: F811


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def on_tv(host):
    return host.running[files.LEAGUE].page.get("/api/league")["tables"]


def login_problem(user, password, fingerprint):
    """The kind of fault that this login ends in, or None if it gets in."""
    venue = Venue(
        "127.0.0.1", files.BROKER_PORT, "", user, password, tls=True, fingerprint=fingerprint
    )
    link = Link(Broker.of(venue), ["shutbox/league/call"], list, print, if_denied="table-denied")
    with closing(link):
        link.start()
        until(lambda: link.connected or link.problem)
        return None if link.connected else link.problem.kind


def test_host_join_play_revoke_and_join_again(host, new_table):
    snug = new_table("snug")
    assert snug.status["role"] == "alone"
    joined = snug.join(host, "The Snug")
    assert (joined["role"], joined["league"], joined["table"]) == ("joined", "bar", "The-Snug")
    assert snug.status["tv"] == f"http://127.0.0.1:{files.TV_PORT}/"
    assert host.status["tables"] == ["Bar", "The-Snug"]
    assert host.status["invitation"]["table"] == "The-Snug"

    password = snug.settings.venue.password
    assert password != host.settings.venue.password
    assert password not in host.files_text() + str(host.system.commands) + str(snug.status)

    snug.play()
    host.play()
    until(lambda: sorted(host.league_results) == ["Bar", "The-Snug"])

    assert host.do("revoke", table="The-Snug")["tables"] == ["Bar"]
    snug.link_is("removed")
    assert "has removed this table" in snug.site.get("/api/operator/health")["faults"][-1]
    until(lambda: [table["table"] for table in on_tv(host)] == ["Bar"])
    assert "stop hosting" in host.refusal("revoke", table="Bar")
    assert "not in the league" in host.refusal("revoke", table="league")

    snug.play()
    assert len(host.league_results) == 2
    snug.join(host, "The Snug")
    until(lambda: len(host.league_results) == 3)
    assert snug.site.get("/api/operator/health")["faults"] == []
    assert login_problem("The-Snug", password, snug.settings.venue.fingerprint) == "login-refused"


def test_stopping_keeps_the_records_and_the_tables_come_back(host, new_table):
    snug = new_table("snug")
    snug.join(host)
    snug.play()
    until(lambda: host.league_results)

    assert host.do("leave")["role"] == "alone"
    assert (host.enabled, host.running, host.settings.venue.broker) == (set(), {}, "")
    assert not host.system.path(files.SERVICE_FILE).exists()
    snug.link_is("unreachable")
    snug.play()

    assert host.do("host", table="Front bar")["tables"] == ["Front-bar", "Snug"]
    until(lambda: host.league_results == ["Snug", "Snug"])
    host.reboot()
    snug.play()
    until(lambda: len(host.league_results) == 3)

    assert snug.do("leave")["role"] == "alone"
    assert (snug.enabled, snug.settings.venue.password) == (set(), "")


def test_a_code_is_guess_limited_and_good_once(host, new_table):
    snug = new_table("snug")

    def refusal(code, address=host.address):
        return snug.refusal("join", address=address, code=code, table="Snug")

    assert "shows no code" in refusal("123456")
    assert "does not host" in refusal("123456", snug.address)
    code = host.code()
    assert "six digits" in refusal(code[:5])
    for _ in range(TRIES - 1):
        assert "not the code" in refusal(other_than(code))
    assert "too many" in refusal(other_than(code))
    assert "too many" in refusal(code)
    assert host.status["invitation"]["ended"] == "guessed"
    assert (host.status["tables"], snug.status["role"]) == (["Bar"], "alone")

    code = host.code()
    snug.do(
        "join", address=f" http://{host.address}/setup ", code=f"{code[:3]} {code[3:]}", table="S"
    )
    assert "has been used" in refusal(code)


def test_tables_of_one_name_are_told_apart_and_none_gets_a_reserved_one(host, new_table):
    first, second = new_table("a"), new_table("b")
    assert first.join(host, "BAR")["table"] == "BAR-2"
    assert second.join(host, "bar")["table"] == "bar-3"
    # As after a power cut between the host's yes and the table's saving it.
    assert first.join(host, "BAR")["table"] == "BAR-2"
    assert first.join(host, "league")["table"] == "league-2"
    assert second.join(host, "watcher")["table"] == "watcher-2"
    assert "A to Z" in first.refusal("join", address=host.address, code=host.code(), table="窓際")


@pytest.mark.parametrize("year", [1990, 2080])
def test_the_date_and_the_name_do_not_matter_but_the_certificate_does(new_table, tmp_path, year):
    """A certificate made in another year is what a table sees when either clock is wrong."""
    (tmp_path / "index").touch()
    (tmp_path / "ca.cnf").write_text(
        "[ca]\ndefault_ca=own\n[own]\ndatabase=index\nnew_certs_dir=.\nrand_serial=yes\n"
        "default_md=sha256\npolicy=any\n[any]\ncommonName=supplied\n"
    )
    for command in (
        "req -new -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=elsewhere"
        " -keyout key -out request",
        "ca -batch -notext -config ca.cnf -selfsign -keyfile key -in request -out certificate"
        f" -startdate {year}0101000000Z -enddate {year + 1}0101000000Z",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    host, snug = new_table("bar"), new_table("snug")
    host.system.write(
        files.PEM, "".join((tmp_path / n).read_text() for n in ("key", "certificate"))
    )
    host.do("host", table="Bar")
    snug.join(host)

    usual = ssl.create_default_context(cafile=tmp_path / "certificate")
    usual.check_hostname = False
    with (
        socket.create_connection(("127.0.0.1", files.BROKER_PORT)) as plain,
        pytest.raises(ssl.SSLCertVerificationError),
    ):
        usual.wrap_socket(plain)
    assert login_problem("Snug", snug.settings.venue.password, "0" * 64) == "broker-untrusted"


def test_the_read_only_login_is_made_replaced_and_turned_off(host):
    old, new = (host.do("watcher", on=True)["login"] for _ in range(2))
    pin = new["fingerprint"]
    assert login_problem("watcher", new["password"], pin) is None
    assert login_problem("watcher", old["password"], pin) == "login-refused"
    assert not host.do("watcher", on=False)["watcher"]
    assert login_problem("watcher", new["password"], pin) == "login-refused"


def test_hosting_is_refused_with_the_cause_and_nothing_changes(new_table, monkeypatch):
    table = new_table("bar")
    before = table.files_text()
    with socket.create_server(("127.0.0.1", files.BROKER_PORT)):
        assert f"port {files.BROKER_PORT}" in table.refusal("host", table="Bar")
    assert "does not host" in table.refusal("invite")
    assert "no league answers" in table.refusal(
        "join", address=f"127.0.0.1:{files.TV_PORT}", code="123456", table="Bar"
    )
    table.system.write("/boot/firmware/shutbox.toml", 'venue.username = "bar"')
    assert "boot partition" in table.refusal("host", table="Bar")
    table.system.remove("/boot/firmware/shutbox.toml")
    assert table.files_text() == before

    monkeypatch.setattr(files, "_START_WITHIN", 0.1)
    table.system.replies["systemctl", "restart"] = ""
    assert "did not start" in table.refusal("host", table="Bar")
    assert (table.status["role"], table.enabled) == ("alone", set())

    change_settings(table.system, {"venue.broker": "127.0.0.1", "venue.username": "bar"})
    assert table.status["role"] == "by-hand"
    assert "leave that one first" in table.refusal("host", table="Bar")
    assert table.do("leave")["role"] == "alone"


def test_only_the_operator_sees_the_code_or_changes_anything(host):
    host.code()
    host.site.cookie = ""
    routes = [route for route in host.site.routes if "/operator/league" in route[1]]
    assert len(routes) == 8
    assert {host.site.ask(method, path, {}).status for method, path in routes} == {401}
    for route, body in [
        ("offer", {}), ("offer", {"table": "a\nb", "box": "../"}), ("proof", {}),
        ("proof", {"attempt": "x", "A": "zz", "proof": "00"}),
    ]:  # fmt: skip
        assert host.site.post(f"/api/pairing/{route}", **body).status == 400
