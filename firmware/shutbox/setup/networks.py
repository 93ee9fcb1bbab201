"""A Wi-Fi network, as NetworkManager's keyfile and as a QR code. Any character stays text."""

import re
import secrets
from typing import Literal

from shutbox.frozen import frozen

# Not a private address: Android takes one of those for "no internet", and opens no sign-in sheet.
# This range is kept for documentation, so no pub's network uses it.
SETUP_ADDRESS = "192.0.2.1"
GUESTS_ADDRESS = "198.51.100.1"
LONGEST_SSID = 32  # bytes

Security = Literal["open", "wpa-psk", "sae", "unsupported"]

_PLAIN_LETTERS = "abcdefhknprtuxy34678"  # none can be taken for another on the panel
_KEYFILE_ESCAPES = str.maketrans({"\\": r"\\", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


@frozen(repr=False)
class Network:
    ssid: bytes  # it need not be UTF-8
    security: Security = "wpa-psk"
    password: str = ""
    hidden: bool = False
    address: str = ""  # the box's own, if this is its hotspot

    @property
    def name(self) -> str:
        return self.ssid.decode(errors="replace")


def fresh_password() -> str:
    return "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(10))


def setup_hotspot() -> Network:
    """Its name changes too, or a phone would try the password that it saved last time."""
    name = f"shutbox-{secrets.randbelow(900) + 100}"
    return Network(name.encode(), password=fresh_password(), address=SETUP_ADDRESS)


def guests_hotspot(name: str, password: str) -> Network:
    ssid = name.encode()[:LONGEST_SSID].decode(errors="ignore").strip().encode()
    return Network(ssid, password=password, address=GUESTS_ADDRESS)


def keyfile(network: Network, title: str, uuid: str, *, lasting: bool) -> str:
    """A `lasting` one connects by itself, before any other, and never gives up."""
    connection = {"id": title, "uuid": uuid, "type": "wifi", "autoconnect": str(lasting).lower()}
    connection |= {"autoconnect-priority": "100", "autoconnect-retries": "0"}
    # As a list of bytes, the name needs no escaping. Power saving makes a Pi's pages lag.
    wifi = {"ssid": "".join(f"{byte};" for byte in network.ssid), "powersave": "2"}
    security = {"key-mgmt": network.security, "psk": network.password.translate(_KEYFILE_ESCAPES)}
    ipv4, ipv6 = {"method": "auto"}, {"method": "auto"}
    if network.address:
        # Every Pi has 2.4 GHz, and every country allows channel 6. Its chip can't do PMF as a host.
        wifi |= {"mode": "ap", "band": "bg", "channel": "6"}
        security |= {"proto": "rsn;", "pairwise": "ccmp;", "group": "ccmp;", "pmf": "1"}
        ipv4 = {"method": "shared", "address1": f"{network.address}/24"}
        ipv6 = {"method": "disabled"}
    else:
        wifi |= {"mode": "infrastructure", "hidden": str(network.hidden).lower()}
    sections = {"connection": connection, "wifi": wifi, "ipv4": ipv4, "ipv6": ipv6}
    if network.security != "open":
        sections["wifi-security"] = security
    return "\n".join(
        f"[{name}]\n" + "".join(f"{key}={value}\n" for key, value in values.items())
        for name, values in sections.items()
    )


def joining_code(network: Network) -> str:
    """What a phone's camera takes as an offer to join."""
    name, password = (
        re.sub(r'([\\;,:"])', r"\\\1", each) for each in (network.name, network.password)
    )
    return f"WIFI:T:WPA;S:{name};P:{password};;"
