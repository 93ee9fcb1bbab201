"""Tables that can host and join. Their units are stood in for, but what those start is real."""

import getpass
import os
import shutil
import signal
import subprocess

import pytest

from shutbox.settings import load_config
from shutbox.setup import league_state as files
from shutbox.setup import pairing_client
from shutbox.store import Records
from shutbox.venue import page
from shutbox.venue import table as table_service
from shutbox.venue.league import League
from shutbox.venue.route import Route
from tests.setup.stand_ins import EXAMPLE, Table
from tests.support.live import OnThread, until
from tests.web.serving import HASH, Served
from tools.local_broker import COMMITTED, PROGRAM, _free_ports

UNITS = (files.BROKER, files.LEAGUE, files.LINK)
SETTINGS = f'web.password_hash = "{HASH}"\n{EXAMPLE}'


@pytest.fixture
def new_table(monkeypatch):
    if PROGRAM is None:
        missing = pytest.fail if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip
        missing("needs Mosquitto: apt install mosquitto")
    # The usual ports may be another program's on this machine.
    for name, port in zip(("BROKER_PORT", "TV_PORT"), _free_ports(2), strict=True):
        monkeypatch.setattr(files, name, port)
    monkeypatch.setattr(pairing_client, "USUAL_PORTS", ())
    monkeypatch.setattr("shutbox.venue.link.SLOWEST_RETRY", 0.25)
    made = []
    yield lambda name: made.append(LeagueTable(name)) or made[-1]
    for table in reversed(made):
        table.close()


@pytest.fixture
def host(new_table):
    table = new_table("bar")
    table.do("host", table="Bar")
    return table


def run_really(command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Broker:
    """Mosquitto with the committed hosted.conf, moved under a table's root."""

    def __init__(self, system, address):
        settings = (COMMITTED / "hosted.conf").read_text()
        for folder in ("/etc", "/opt"):
            settings = settings.replace(f" {folder}/", f" {system.path(folder)}/")
        settings = settings.replace("listener 8883", f"listener {files.BROKER_PORT} {address}")
        system.write("/run/hosted.conf", f"user {getpass.getuser()}\n{settings}")
        command = [PROGRAM, "-c", system.path("/run/hosted.conf")]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def stop(self):
        self.process.kill()
        self.process.wait()


class HostedLeague(OnThread):
    def __init__(self, system):
        settings = load_config(system.path(files.LEAGUE_SETTINGS)).settings()
        super().__init__(League(settings.venue, system.path("/var/lib/shutbox-league")))
        self.page = Served(page.make_app(self.service, settings.web)[0], port=settings.web.port)

    def stop(self):
        self.page.stop()
        super().stop()
        self.service.close()


class LeagueTable(Table):
    listens_on = "127.0.0.1"

    def __init__(self, name):
        self.enabled, self.running = set(), {}
        super().__init__(SETTINGS)
        self.system.write("/etc/hostname", name)
        self.system.write("/etc/machine-id", self.root.name)
        self.system.write("/usr/sbin/mosquitto", "")
        shutil.copytree(COMMITTED, self.system.path("/opt/shutbox/current/mosquitto"))
        self.system.path("/var/lib").mkdir(parents=True, exist_ok=True)
        self.system.path("/var/lib/shutbox").symlink_to(self.folder)
        self.system.replies["openssl",] = run_really
        for verb in ("enable", "disable", "restart", "reload"):
            self.system.replies["systemctl", verb] = self._systemctl
        self.site.sign_in()

    def _systemctl(self, command):
        verb = command[1]
        for unit in filter(UNITS.__contains__, command):
            if verb == "reload":
                self.running[unit].process.send_signal(signal.SIGHUP)
            elif verb == "enable":
                self.enabled.add(unit)
            elif verb == "disable":
                self.enabled.discard(unit)
            if verb == "restart" or "--now" in command:
                self.stop(unit)
                if verb != "disable":
                    self.running[unit] = self.start(unit)

    def start(self, unit):
        if unit == files.BROKER:
            return Broker(self.system, self.listens_on)
        if unit == files.LEAGUE:
            return HostedLeague(self.system)
        route = Route(self.settings.venue.broker, self.folder, list)
        return OnThread(table_service.Table(self.settings.venue, self.folder, route))

    def stop(self, *units):
        for unit in units:
            if unit in self.running:
                self.running.pop(unit).stop()

    def reboot(self):
        self.stop_service()
        self.stop(*reversed(UNITS))
        self.running = {unit: self.start(unit) for unit in UNITS if unit in self.enabled}
        self.start_service()

    def close(self):
        self.stop_service()
        self.stop(*reversed(UNITS))
        super().close()

    @property
    def address(self):
        return f"127.0.0.1:{self.site.port}"

    @property
    def status(self):
        return self.site.get("/api/operator/league")

    def attempt(self, route, **body):
        return self.site.post(f"/api/operator/league/{route}", **body)

    def do(self, route, **body):
        reply = self.attempt(route, **body)
        assert reply.status == 200, reply.json
        return reply.json

    def refusal(self, route, **body):
        reply = self.attempt(route, **body)
        assert reply.status == 400, reply.json
        return reply.json["error"]

    def code(self):
        return self.do("invite")["invitation"]["code"]

    def join(self, host, name="Snug"):
        self.do("join", address=host.address, code=host.code(), table=name)
        return self.link_is("connected")

    def link_is(self, state):
        return until(lambda: (now := self.request("league_status"))["link"] == state and now)

    def play(self):
        """One match, to its end."""
        with self.lock:
            self.box.play_to_the_end()

    @property
    def league_results(self):
        folder = self.system.path("/var/lib/shutbox-league")
        return [result.origin for result in Records.open(folder).results()]

    def files_text(self):
        found = (path for path in self.system.path("/etc").rglob("*") if path.is_file())
        return "".join(path.read_text() for path in found)
