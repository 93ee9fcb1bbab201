"""Announcing a hosted league on the local network, and finding those of others, through Avahi.

Anyone can announce anything. An answer says only where to try; the pin says who is there.
"""

import ipaddress
import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from shutbox.setup.system import Failed, System

SERVICE_FILE = "/etc/avahi/services/shutbox-league.service"
_TYPE = "_shutbox-league._tcp"
_LONGEST_NAME = 240  # a TXT record holds 255 bytes
_MOST_FOUND = 32
_SEARCH_FOR = 8.0
# =;interface;protocol;name;type;domain;host;address;port;"key=value" "key=value"
_RESOLVED = re.compile(rf"=;.*;{_TYPE};[^;]*;[^;]*;([0-9.]+);([0-9]{{1,5}});(.*)")


def announcement(name: str, fingerprint: str, port: int) -> str:
    """Avahi's service file. `port` is that of the table's own pages, where others pair."""
    while len(quote(name)) > _LONGEST_NAME:
        name = name[:-1]
    return f"""<?xml version="1.0" standalone="no"?>
<!DOCTYPE service-group SYSTEM "avahi-service.dtd">
<service-group>
  <name>Shut the Box league {fingerprint[:8]}</name>
  <service>
    <type>{_TYPE}</type>
    <port>{port}</port>
    <txt-record>name={quote(name)}</txt-record>
    <txt-record>fingerprint={fingerprint}</txt-record>
  </service>
</service-group>
"""


async def find_hosts(system: System) -> list[dict[str, Any]]:
    """Each one's `name`, `address`, `port` and `fingerprint`. Without Avahi there are none."""
    lines: list[str] = []
    browse = ("avahi-browse", "--resolve", "--parsable", "--terminate", "--no-db-lookup", _TYPE)
    with suppress(Failed):  # a host that has just gone keeps it waiting; the others have answered
        await system.run(*browse, timeout=_SEARCH_FOR, on_line=lines.append)
    hosts = {tuple(host.values()): host for line in lines if (host := _host(line))}
    return [hosts[key] for key in sorted(hosts)][:_MOST_FOUND]


def _host(line: str) -> dict[str, Any] | None:
    if not (found := _RESOLVED.match(line)):
        return None
    address, port, facts = found[1], int(found[2]), dict(re.findall(r'"(\w+)=([^"]*)"', found[3]))
    try:
        if ipaddress.IPv4Address(address).is_loopback or not 0 < port < 65536:
            return None
        name, fingerprint = unquote(facts["name"]), facts["fingerprint"]
    except (ValueError, KeyError):
        return None
    return {"name": name, "address": address, "port": port, "fingerprint": fingerprint}
