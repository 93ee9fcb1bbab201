"""The command itself, as a process of its own, in real time."""

import os
import socket
import subprocess
import sys
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

import pytest

from shutbox.drivers import backends
from shutbox.protocol.client import NotRunning, request
from shutbox.settings.schema import TILE_PINS
from shutbox.store import Records
from tests.support.live import WONT_BE_KEPT, until

RUNNER = Path(__file__).with_name("run_on_mock_pins.py")
# So that a busy machine can't stretch a tap into a hold.
PATIENT = ("--set", "button.hold=5", "--set", "button.menu=10")


class Daemon:
    def __init__(self, folder, *arguments, **environment):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, RUNNER, "--data", folder, *PATIENT, *arguments],
            env={**os.environ, "GPIOZERO_PIN_FACTORY": "mock", **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def ask(self, command):
        with suppress(NotRunning):
            return request(self.folder, command)

    def started(self):
        return until(lambda: self.ask("status"), 60)

    def drive(self, switch, down):
        pin = TILE_PINS[switch - 1] if switch else 26
        before = self.ask("switches")["counts"][str(switch)]["operations"]
        print(pin, "low" if down else "high", file=self.process.stdin, flush=True)
        if down:
            until(lambda: self.ask("switches")["counts"][str(switch)]["operations"] > before)

    def tap(self):
        before = self.ask("snapshot")["match"]
        self.drive(0, True)
        self.drive(0, False)
        until(lambda: (now := self.ask("snapshot"))["match"] != before and not now["tumbling"])

    def panel_is_true(self):
        print("picture", file=self.process.stdin, flush=True)
        shown = bytes.fromhex(self.process.stdout.readline())
        return shown == b64decode(self.ask("snapshot")["picture"])

    def end(self):
        self.process.terminate()
        return self.process.communicate(timeout=60)


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*arguments, **environment):
        started.append(Daemon(tmp_path / "data", *arguments, **environment))
        return started[-1]

    yield run
    for daemon in started:
        daemon.process.kill()
        daemon.process.wait()


def test_a_whole_game_in_real_time_and_then_sigterm(start):
    daemon = start("--dice", "6,6,6,6,6,6,4,5")
    assert "Trial dice" in daemon.started()["text"]
    for move in ((9, 3), (8, 4), (7, 5), (1, 2, 6)):
        daemon.tap()
        until(daemon.panel_is_true)
        for tile in move:
            daemon.drive(tile, True)
    until(lambda: daemon.ask("status")["winners"] == [1])
    until(daemon.panel_is_true)
    out, log = daemon.end()
    assert (daemon.process.returncode, out) == (0, "lit=False reserved=False\n")
    assert "mock pins" in log and len(log.splitlines()) <= 4
    (result,) = Records.open(daemon.folder).results()
    assert (result.match.progress.scores, result.match.marks) == ((0,), {"trial"})


def test_it_tells_systemd_that_it_is_ready_and_feeds_the_watchdog(start, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = f"shutbox-test-{os.getpid()}"
        systemd.bind(f"\0{address}")
        systemd.settimeout(60)
        daemon = start(NOTIFY_SOCKET=f"@{address}", WATCHDOG_USEC="300000")
        assert [systemd.recv(64) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
        assert daemon.ask("status")["phase"] == "ready"


def test_a_second_daemon_on_the_same_data_is_refused_and_the_first_plays_on(start):
    first = start()
    first.started()
    second = start()
    assert second.process.wait(60) == 2
    assert [fault for fault in first.ask("status")["faults"] if WONT_BE_KEPT not in fault] == []


def test_a_bad_settings_file_is_explained_and_the_last_good_one_serves(start, tmp_path):
    settings = tmp_path / "box.toml"
    settings.write_text("[game]\nplayers = 3")
    good = start("--config", settings)
    good.started()
    good.end()
    settings.write_text("[game]\nplayerz = 4")
    status = start("--config", settings).started()
    assert status["scores"] == [0, 0, 0]
    assert "did you mean game.players" in status["faults"][0]
    assert "playerz" in "".join(status["text"])


def test_with_no_good_settings_it_stops_by_hand_and_plays_under_systemd(start, tmp_path):
    settings = tmp_path / "box.toml"
    settings.write_text("[game]\nplayerz = 4")
    assert start("--config", settings).process.wait(60) == 2
    status = start("--config", settings, NOTIFY_SOCKET=str(tmp_path / "notify")).started()
    assert "the defaults" in status["faults"][0]


def test_off_a_pi_it_says_what_to_try(shutbox, monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(backends, "header_chip", lambda: None)
    monkeypatch.setattr(backends, "_is_a_pi", lambda: False)
    refused = shutbox("run", "--data", tmp_path / "data")
    assert (refused.status, refused.err.count("\n")) == (2, 1) and "shutbox play" in refused.err
    assert not (tmp_path / "data").exists()
