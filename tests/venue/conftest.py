import os
from contextlib import ExitStack, closing

import pytest

from shutbox.venue.league import League
from shutbox.venue.table import Table
from tests.support.live import OnThread
from tests.venue.network import Network
from tests.venue.peer import Peer
from tests.venue.running import Command
from tools.local_broker import PROGRAM, Mosquitto

TABLES = ["bar", "snug", "garden", "watcher", *(f"table-{number}" for number in range(1, 21))]


@pytest.fixture
def broker(tmp_path):
    if PROGRAM is None:
        missing = pytest.fail if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip
        missing("needs Mosquitto: apt install mosquitto")
    mosquitto = Mosquitto(tmp_path / "mosquitto", TABLES)
    try:
        mosquitto.start()
        yield mosquitto
    finally:
        mosquitto.kill()


@pytest.fixture
def started(broker, live_box):
    """Whatever is put here ends before the boxes and the broker do."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_table(broker, started):
    def start(user, folder, **changes):
        running = OnThread(Table(broker.login(user, **changes), folder))
        started.callback(running.stop)
        return running

    return start


@pytest.fixture
def league_folder(tmp_path):
    return tmp_path / "league"


@pytest.fixture
def start_league(broker, started, league_folder):
    def start(user="league", **changes):
        running = OnThread(League(broker.login(user, **changes), league_folder))
        started.callback(running.stop)
        return running.service

    return start


@pytest.fixture
def start_command(broker, started):
    def start(name, user, folder):
        command = Command(name, broker.settings_file(user), folder)
        started.callback(command.kill)
        return command

    return start


@pytest.fixture
def peer(broker, started):
    return lambda user, *topics: started.enter_context(closing(Peer(broker, user, *topics)))


@pytest.fixture
def network(tmp_path):
    with closing(Network(tmp_path)) as network:
        yield network
