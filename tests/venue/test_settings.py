"""Mistakes in [venue]: each gets one line, and none of them repeats a password."""

import socket

import pytest

from shutbox.cli import main
from shutbox.settings import load_config
from shutbox.settings.schema import Venue
from shutbox.venue.broker import Broker
from tests.store.keeping import played_in
from tools.local_broker import make_certificate

LOGIN = 'broker = "127.0.0.1"\nusername = "bar"\npassword = "hunter2"\n'


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    def no_network(*_):
        raise AssertionError("a mistake must be found before anything connects")

    monkeypatch.setattr("shutbox.venue.link.Link.start", no_network)

    def run(command, venue):
        (tmp_path / "s.toml").write_text(f"[venue]\n{venue}")
        status = main(
            [command, "--config", str(tmp_path / "s.toml"), "--data", str(tmp_path / "d")]
        )
        said = "".join(capsys.readouterr())
        assert "hunter2" not in said
        return status, said

    return run


@pytest.mark.parametrize("command", ["venue", "league"])
@pytest.mark.parametrize(
    ("venue", "told"),
    [
        ("", "venue.broker is not set"),
        ('broker = "mqtt://bar:hunter2@pub.local"', "just a host name"),
        ('broker = "127.0.0.1:1883"', "the port has its own setting"),
        ('broker = "a..b"', "venue.broker can't be sent"),
        ('broker = "127.0.0.1"\npassword = "hunter2"', "without venue.username"),
        ('password = "hunter2', "line 2"),
        ('password = ["hunter2"]', "venue.password"),
        (LOGIN + 'ca_file = "ca.crt"', "set venue.tls = true"),
        (LOGIN + 'tls = true\nca_file = "nowhere.crt"', "venue.ca_file: nowhere.crt"),
        (LOGIN + f"tls = true\nca_file = '{__file__}'", "holds no certificate"),
        (LOGIN + 'season_start = "1/9/2025"', "such as 2025-09-01"),
    ],
)
def test_a_mistake_gets_one_line(run, command, venue, told):
    status, said = run(command, venue)
    assert (status, said.count("\n")) == (2, 1)
    assert told in said


@pytest.mark.parametrize("name", ["", 'username = "a/b"', 'username = "#"'])
def test_a_table_needs_a_name_that_fits_in_a_topic(run, name):
    assert "needs a name" in run("venue", f'broker = "127.0.0.1"\n{name}')[1]


def test_a_league_refuses_a_day_that_is_none_a_taken_port_and_a_boxs_folder(run, tmp_path):
    assert "there is no day 2025-02-30" in run("league", LOGIN + 'season_start = "2025-02-30"')[1]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        web = f'[web]\nhost = "127.0.0.1"\nport = {taken.getsockname()[1]}'
        assert "is taken" in run("league", LOGIN + web)[1]
    played_in(tmp_path / "d", 1)
    assert "holds a box's records" in run("league", LOGIN)[1]


def test_the_password_is_in_no_listing_and_no_repr(run):
    status, said = run("config", LOGIN + "season_start = 2025-09-01")
    assert status == 0
    assert 'broker = "127.0.0.1"' in said
    assert 'season_start = "2025-09-01"' in said
    venue = Venue("127.0.0.1", username="bar", password="hunter2")
    assert "hunter2" not in f"{venue!r} {Broker.of(venue)!r} {Broker.of(venue)}"


@pytest.mark.parametrize("host", ["bar.local", "my_pi", "192.168.1.20", "::1", "fd00::a:1"])
def test_a_broker_is_a_name_or_an_address(host):
    venue = load_config(None, [f"venue.broker={host}", "venue.tls=true"]).settings().venue
    assert (Broker.of(venue).host, Broker.of(venue).port) == (host, 8883)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("Here’s the file:\n" + text.replace("\n", " \n    ")).encode(),
    ],
)
def test_a_certificate_is_read_however_it_was_saved(tmp_path, saved):
    path = make_certificate(tmp_path)
    venue = Venue("127.0.0.1", tls=True, ca_file=str(path))
    clean = Broker.of(venue).tls.get_ca_certs()
    path.write_bytes(saved(path.read_text()))
    assert Broker.of(venue).tls.get_ca_certs() == clean
    assert len(clean) == 1
