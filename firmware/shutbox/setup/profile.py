"""What set-up chose that is no setting of the game: the table's name, its country and its Wi-Fi."""

import json
import re
import unicodedata
from dataclasses import asdict, fields

from shutbox.frozen import frozen
from shutbox.json_input import json_object
from shutbox.setup.system import System

PROFILE = "/etc/shutbox/setup.json"


@frozen(repr=False)
class Profile:
    name: str = ""  # any text
    country: str = ""
    wifi: str = "none"  # or "join", or "hotspot"
    network: str = ""  # the one that it joins, or its own
    guest_password: str = ""  # of its own
    first_host: str = ""  # the host name that a factory reset gives back


def load_profile(system: System) -> Profile:
    """A box that was never set up is named after its host."""
    stored = json_object(system.read(PROFILE).encode()) or {}
    known = {each.name: stored.get(each.name) for each in fields(Profile)}
    host = host_name(system)
    values = {key: value for key, value in known.items() if isinstance(value, str)}
    return Profile(**{"name": host, "first_host": host, **values})


def save_profile(system: System, profile: Profile) -> None:
    system.write(PROFILE, json.dumps(asdict(profile)))


def host_name(system: System) -> str:
    return system.read("/etc/hostname").strip() or "shutbox"


def host_for(name: str) -> str:
    """For “Snug & Bar” it is snug-bar. Empty if the name has no Latin letter to make one of."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    host = "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:40].rstrip("-")
    if host.isdecimal():  # a browser would take it for an address
        return f"shutbox-{host}"
    return "" if host == "localhost" else host


async def set_host_name(system: System, host: str) -> None:
    old = host_name(system)
    if host == old:
        return
    await system.run("hostnamectl", "set-hostname", "--", host)
    hosts = system.read("/etc/hosts")
    renamed = re.sub(rf"(?m)^(127\.0\.1\.1\s+){re.escape(old)}\b.*", rf"\g<1>{host}", hosts)
    if renamed != hosts:
        system.write("/etc/hosts", renamed, 0o644)
    await system.attempt("systemctl", "try-restart", "avahi-daemon")
