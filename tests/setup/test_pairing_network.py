"""Finding a host by mDNS. Nothing is sent on this machine's own network."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from shutbox.setup.league_mdns import find_hosts
from shutbox.setup.system import Failed
from tests.setup.stand_ins import FakeSystem

APART = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
PROGRAMS = ("unshare", "nsenter", "ip", "dbus-daemon", "avahi-daemon", "avahi-browse", "mosquitto")


def test_a_table_finds_its_host_and_follows_it_to_a_new_address():
    path = f"{os.environ['PATH']}:/usr/sbin"
    if not all(shutil.which(program, path=path) for program in PROGRAMS):
        missing = pytest.fail if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip
        missing("needs Avahi: apt install avahi-daemon avahi-utils dbus iproute2 mosquitto")
    if subprocess.run([*APART, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to make network namespaces")
    with tempfile.TemporaryDirectory() as folder:  # short, for the sockets' sake
        ran = subprocess.run(
            [*APART, sys.executable, "-m", "tests.setup.league_network"],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PATH": path, "TMPDIR": folder},
            capture_output=True,
            text=True,
            timeout=400,
        )
    assert "the table followed its host" in ran.stdout, ran.stderr


def test_odd_announcements_are_left_out(tmp_path):
    def line(address, port=80, facts='"fingerprint=ab" "name=%3Cb%3E"', protocol="IPv4"):
        return f"=;wlan0;{protocol};x;_shutbox-league._tcp;local;a.local;{address};{port};{facts}\n"

    system = FakeSystem(tmp_path)
    system.replies["avahi-browse",] = "".join([
        line("192.0.2.1"), line("192.0.2.1", protocol="IPv6"), line("127.0.0.1"), line("fe80::1"),
        line("1.2.3"), line("192.0.2.2", 99999), line("192.0.2.3", facts=""), "Failed to resolve\n",
    ])  # fmt: skip
    found = {"name": "<b>", "address": "192.0.2.1", "port": 80, "fingerprint": "ab"}
    assert asyncio.run(find_hosts(system)) == [found]
    system.replies["avahi-browse",] = Failed("avahi-browse", "Daemon not running")
    assert asyncio.run(find_hosts(system)) == []
