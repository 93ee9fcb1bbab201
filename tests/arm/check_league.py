"""Hosting a league under the image's real units. Each check goes on from the last."""

import pytest

from tests.arm.visitors import OPERATOR, give_password, operator
from tests.rig import player
from tests.rig.machine import wait_until

PYTHON = "/opt/shutbox/current/bin/python"
UNITS = "shutbox-host-broker shutbox-host-league shutbox-venue"
SECOND_TABLE = """
import asyncio, sys
from shutbox.setup.pairing_client import pair
offer, password = asyncio.run(pair("127.0.0.1", [80], sys.argv[1], "Snug", ""))
print(f'''[venue]\nbroker = "127.0.0.1"\nusername = "{offer.table}"\npassword = "{password}"
tls = true\nfingerprint = "{offer.fingerprint}"''')
"""


@pytest.fixture(scope="module")
def box(new_box):
    give_password(new_box.machine)
    new_box.plug()
    new_box.expect()
    return new_box


def ask(box, route, **body):
    reply = operator(box.machine).fetch(f"{OPERATOR}/league/{route}", post=True, **body)
    assert reply.status == 200, reply.text
    return reply.json


def until_printed(box, words, command):
    def printed():
        box.machine.let_pass(2)
        return words in box.machine.run(command)

    wait_until(printed, f"`{command}` prints {words}")


def on_the_tv(box, words):
    until_printed(box, words, "busybox wget -qO- http://127.0.0.1:8090/api/league")


def test_hosting_starts_the_units_and_the_table_joins(box):
    assert ask(box, "host", table="Bar")["role"] == "host"
    on_the_tv(box, '"table": "Bar"')
    assert box.machine.run(f"systemctl is-active {UNITS}").split() == ["active"] * 3
    until_printed(box, "fingerprint=", "avahi-browse -rpt _shutbox-league._tcp")


def test_a_second_table_pairs_and_is_revoked(box):
    pi, code = box.machine, ask(box, "invite")["invitation"]["code"]
    pi.run(f"mkdir /run/snug; {PYTHON} - {code} > /run/snug/s.toml", SECOND_TABLE)
    pi.run("systemd-run -u snug shutbox venue --config /run/snug/s.toml --data /run/snug")
    on_the_tv(box, '"table": "Snug"')
    ask(box, "revoke", table="Snug")
    until_printed(box, "removed", "cat /run/snug/league-link.json")


def test_the_league_is_back_after_a_power_cut_and_keeps_its_records_when_stopped(box):
    box.machine.unplug()
    box.plug()
    box.expect()
    player.play_match(box)
    history = "shutbox history --data /var/lib/shutbox-league --csv"
    until_printed(box, "Bar", history)
    assert ask(box, "leave")["role"] == "alone"
    assert box.machine.attempt(f"systemctl is-active {UNITS}")[1].split() == ["inactive"] * 3
    assert "Bar" in box.machine.run(history)
