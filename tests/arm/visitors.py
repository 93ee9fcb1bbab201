"""Browsers in the guest. The phone and the pub's router are simulated radios in namespaces."""

import json
import re
import shlex
from types import SimpleNamespace

from shutbox.web.passwords import hash_password
from tests.rig.machine import wait_until

OPERATOR, PASSWORD = "http://127.0.0.1/api/operator", "last orders, please"
PUB, PUB_PASSWORD = 'Dog & Duck; "Bär" \\ 🍺', " $(reboot) \\s;'\" é#"

RADIOS = """set -e
    modprobe mac80211_hwsim radios=3; udevadm settle
    for each in pub:1 phone:2; do
        ip netns add ${each%:*}
        iw phy "$(cat /sys/class/net/wlan${each#*:}/phy80211/name)" set netns name ${each%:*}
    done
    ip -n pub address add 10.9.8.1/24 dev wlan1
    ip netns exec pub hostapd -B /run/rig/hostapd.conf >/dev/null
    ip netns exec pub dnsmasq --conf-file=/dev/null --port=0 --dhcp-range=10.9.8.50,10.9.8.99 \\
        --no-ping --leasefile-ro --pid-file= </dev/null &>/dev/null
"""
HOSTAPD = f"""interface=wlan1
ssid2={PUB.encode().hex()}
hw_mode=g
channel=1
wpa=2
wpa_key_mgmt=WPA-PSK
rsn_pairwise=CCMP
wpa_passphrase={PUB_PASSWORD}
"""
# What the phone does with its lease. `ip netns exec` puts that file in place of the guest's own.
LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address flush dev wlan2; ip address add "$ip/24" dev wlan2
ip route replace default via "$router"
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
"""
FETCH = """
import http.client, json, sys
host, method, path, body, cookie = json.load(sys.stdin)
link = http.client.HTTPConnection(host, timeout=600)
kind = "application/json"
if body and body.startswith("/"):
    kind, body = "application/octet-stream", open(body, "rb").read()
link.request(method, path, body, {"Content-Type": kind, "Cookie": cookie})
reply = link.getresponse()
print(json.dumps([reply.status, dict(reply.headers), reply.read().decode(errors="replace")]))
"""


def add_radios(machine):
    """The box keeps the first radio."""
    machine.run("mkdir -p /run/rig /etc/netns/phone; touch /etc/netns/phone/resolv.conf")
    machine.run("[ -e /etc/resolv.conf ] || touch /etc/resolv.conf")
    machine.write("/run/rig/hostapd.conf", HOSTAPD.encode())
    machine.write("/etc/netns/lease", LEASE.encode())
    machine.run(f"chmod +x /etc/netns/lease; {RADIOS}")


class Visitor:
    """Someone with a browser, in the namespace "phone" or "pub", or else on the box itself."""

    def __init__(self, machine, where=None):
        self.machine, self._cookie = machine, ""
        self._inside = f"ip netns exec {where}" if where else ""

    def scan(self, code):
        """Joins the network of a QR code's text."""
        name, password = (
            re.sub(r"\\(.)", r"\1", re.search(rf"[:;]{key}:((?:\\.|[^;\\])*);", code)[1])
            for key in "SP"
        )
        network = f'network={{\nssid={name.encode().hex()}\npsk="{password}"\nscan_freq=2437\n}}\n'
        self.machine.write("/run/rig/phone.conf", network.encode())
        self.machine.run(
            "cd /run/rig; [ ! -e phone.pid ] || { kill $(cat phone.pid); sleep 1; }; "
            f"{self._inside} wpa_supplicant -B -i wlan2 -c phone.conf -P phone.pid"
        )
        self.come_back()

    def come_back(self):
        lease = f"{self._inside} busybox udhcpc -fnq -t 5 -T 4 -i wlan2 -s /etc/netns/lease"
        wait_until(lambda: self.machine.run(lease), "the phone has an address")

    def fetch(self, url, file=None, *, post=False, **body):
        """It posts a file of the guest's, or else any `body` as JSON."""
        host, path = re.fullmatch("http://([^/]+)(/.*)", url).groups()
        posts = post or file or body
        sent = ("POST", path, file or json.dumps(body)) if posts else ("GET", path, None)
        command = f"{self._inside} python3 -I -S -c {shlex.quote(FETCH)}"
        told = self.machine.run(command, json.dumps([host, *sent, self._cookie]))
        status, headers, text = json.loads(told)
        self._cookie = headers.get("Set-Cookie", self._cookie).partition(";")[0]
        parsed = json.loads(text) if "json" in headers.get("Content-Type", "") else None
        return SimpleNamespace(status=status, headers=headers, text=text, json=parsed)


def give_password(machine):
    """On the boot partition, so the Pi must be off. Its first check is turned off too."""
    (settings := machine.folder / "shutbox.toml").write_text(
        f'box.first_check = false\nweb.password_hash = "{hash_password(PASSWORD)}"\n'
    )
    machine.copy_in(settings, "shutbox.toml")


def operator(machine):
    """Signed in, on a box that was given the password."""
    machine.run("systemctl is-system-running --wait || true")
    machine.run("timeout 120 sh -c 'until ss -Hltn sport 80 | grep -q .; do sleep 1; done'")
    visitor = Visitor(machine)
    reply = visitor.fetch(f"{OPERATOR}/login", password=PASSWORD)
    assert reply.status == 200, reply.text
    return visitor
