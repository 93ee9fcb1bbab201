import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from shutbox import cli
from shutbox.settings import files
from shutbox.store.recovery import files as data_files
from shutbox.testing import plugin
from shutbox.testing.player import add_what_the_box_shows
from tests.support.live import LiveBox
from tests.support.player import Player

pytest_plugins = ["pytester"]


def pytest_configure(config):
    """A checkout that is only on the path, and not installed, has no entry point."""
    if not config.pluginmanager.has_plugin("shutbox"):
        config.pluginmanager.register(plugin, "shutbox")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item, call):
    """The plugin describes only the players that are fixtures, and not those of `make_box`."""
    fixtures = getattr(item, "funcargs", {})
    if call.excinfo and call.when == "call" and "make_box" in fixtures:
        for player in fixtures["make_box"].players:
            if player is not fixtures.get("box"):
                add_what_the_box_shows(call.excinfo.value, player)


@pytest.fixture(autouse=True)
def _no_installed_box(monkeypatch, tmp_path_factory):
    """Run on a real box, the tests must not touch its settings or its records."""
    nowhere = tmp_path_factory.getbasetemp() / "nowhere"
    monkeypatch.setattr(files, "SYSTEM_FILE", nowhere / "shutbox.toml")
    monkeypatch.setattr(files, "SYSTEM_DATA", nowhere / "data")
    monkeypatch.setattr(files, "BOOT_FILES", ())
    monkeypatch.setenv("XDG_STATE_HOME", str(nowhere / "state"))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)


@pytest.fixture(autouse=True)
def _temporary_folders_pass_for_a_card(monkeypatch):
    """Many systems keep /tmp in memory or on an overlay, which the box would warn of."""
    monkeypatch.setattr(data_files, "MOUNTS", Path(os.devnull))


@pytest.fixture
def shutbox(capsys):
    """Runs a command: `shutbox("config", "--json")` gives its `status`, `out` and `err`."""

    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return SimpleNamespace(status=status, out=printed.out, err=printed.err)

    return run


@pytest.fixture
def make_box():
    """Makes virtual boxes: `make_box(players=2, idle__dark=60)`."""
    made = []

    def make(*arguments, **settings):
        made.append(Player(*arguments, **settings))
        return made[-1]

    make.players = made
    yield make
    for each in made:
        each.unplug()


@pytest.fixture
def box(make_box):
    return make_box()


@pytest.fixture
def live_box(tmp_path):
    """Starts real daemons, on `tmp_path / "data"` unless told otherwise."""
    started = []

    def start(folder=tmp_path / "data", **options):
        started.append(LiveBox(folder, **options))
        return started[-1]

    yield start
    for each in started:
        each.stop()
