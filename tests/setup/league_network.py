"""Two tables and two Avahis on a network of their own, where the host's address then changes.

test_pairing_network.py runs this inside new namespaces. `shutbox venue` and `shutbox league` are
the real commands here, on the real ports.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from shutbox.setup import league_state as files
from shutbox.setup.requests import SOCKET
from shutbox.setup.settings_file import SETTINGS, change_settings
from shutbox.setup.system import System
from tests.setup.league_tables import LeagueTable
from tests.support.live import until
from tests.web import serving

OLD, NEW = "192.0.2.10", "192.0.2.77"

# Each Avahi has a D-Bus of its own, and a /run and an /etc that nothing else sees.
_AVAHI = """
mount -t tmpfs none /run
mount --bind {folder} /etc
mkdir /etc/avahi
dbus-uuidgen > /etc/machine-id
ln -s {services} /etc/avahi/services
dbus-daemon --config-file={folder}/bus.conf --fork
exec avahi-daemon --no-drop-root --no-chroot --no-rlimits --file={folder}/avahi.conf
"""
_BUS = """<busconfig><listen>unix:path={folder}/bus</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


def run(command):
    subprocess.run(command.split(), check=True)


def start_avahi(name, services, *namespaces):
    folder = Path(tempfile.mkdtemp())
    services.mkdir(parents=True, exist_ok=True)
    (folder / "passwd").write_text("root:x:0:0::/:\navahi:x:0:0::/:\n")
    (folder / "group").write_text("root:x:0:\navahi:x:0:\n")
    (folder / "bus.conf").write_text(_BUS.format(folder=folder))
    (folder / "avahi.conf").write_text(f"[server]\nhost-name={name}\n")
    bus = f"DBUS_SYSTEM_BUS_ADDRESS=unix:path={folder}/bus"
    script = _AVAHI.format(folder=folder, services=services)
    avahi = subprocess.Popen(["env", bus, "unshare", "--mount", *namespaces, "sh", "-ec", script])
    until((folder / "bus").exists)
    return avahi.pid, bus


class Command:
    def __init__(self, *arguments):
        self._process = subprocess.Popen([sys.executable, "-m", "shutbox", *map(str, arguments)])

    def stop(self):
        self._process.terminate()
        self._process.wait()


class NetworkTable(LeagueTable):
    listens_on = "0.0.0.0"

    def start(self, unit):
        path = self.system.path
        if unit == files.LINK:
            return Command("venue", "--config", path(SETTINGS), "--data", self.folder)
        if unit == files.LEAGUE:
            records = path("/var/lib/shutbox-league")
            return Command("league", "--config", path(files.LEAGUE_SETTINGS), "--data", records)
        return super().start(unit)

    def use_avahi(self, bus):
        run_faked = self.system.run

        async def run_command(*command, **options):
            if command[0] != "avahi-browse":
                return await run_faked(*command, **options)
            return await System().run("env", bus, f"PATH={os.environ['PATH']}", *command, **options)

        self.system.run = run_command


def main():
    assert os.getpid() == 1, "this changes the network, so it runs only in namespaces of its own"
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    run("mount -t tmpfs none /run")
    run("ip link set lo up")
    serving.HOST = "0.0.0.0"
    host, snug = NetworkTable("bar"), NetworkTable("snug")
    host.system.write("/etc/shutbox/setup.json", json.dumps({"name": 'Dog & "Bär";'}))
    change_settings(host.system, {"web.port": host.site.port})
    Path(SOCKET).parent.symlink_to(snug.system.path(SOCKET).parent)

    start_avahi("bar", host.system.path(files.SERVICE_FILE).parent)
    across, bus = start_avahi("snug", snug.system.path(files.SERVICE_FILE).parent, "--net")
    snug.use_avahi(bus)
    run(f"ip link add near up type veth peer name far netns {across}")
    run(f"ip address add {OLD}/24 dev near")
    run(f"nsenter --net --target {across} ip address add 192.0.2.20/24 dev far")
    run(f"nsenter --net --target {across} ip link set far up")

    assert host.do("host", table="Bar")["tv"] == f"http://{OLD}:8090/"
    [found] = until(lambda: snug.request("league_find"), 60)
    assert (found["name"], found["address"]) == ('Dog & "Bär";', OLD)
    snug.do("join", address=f"{OLD}:{found['port']}", code=host.code(), table="Snug")
    snug.link_is("connected")

    host.stop(files.BROKER)
    run(f"ip address del {OLD}/24 dev near")
    run(f"ip address add {NEW}/24 dev near")
    host.running[files.BROKER] = host.start(files.BROKER)
    snug.play()
    until(lambda: host.status["tv_running"], 60)
    until(lambda: host.league_results == ["Snug"], 120)
    assert snug.status["tv"] == f"http://{NEW}:8090/"

    host.do("leave")
    until(lambda: not snug.request("league_find"), 60)
    print("the table followed its host")


if __name__ == "__main__":
    try:
        main()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    sys.stdout.flush()
    os._exit(0)  # which ends everything in these namespaces
