"""The QR code on the panel, and the short-lived token in it that lets a phone pick players."""

import hmac
import ipaddress
import secrets
import socket
import struct
import time
from base64 import b32encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import segno

from shutbox.translation import _
from shutbox.web.limits import Refusal

NEW_TOKEN_EVERY = 120.0
TOKENS_ALIVE = 8  # so each lasts 14 to 16 minutes
_LARGEST_VERSION = 3  # 29 modules a side
_SIOCGIFADDR = 0x8915


class Tokens:
    """Each is worked out from a secret and the time, so none is stored."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._secret = secrets.token_bytes(32)

    def current(self) -> str:
        return self._token(0)

    def check(self, token: Any) -> None:
        given = token.upper() if isinstance(token, str) and token.isascii() else ""
        if not any(hmac.compare_digest(given, self._token(age)) for age in range(TOKENS_ALIVE)):
            why = _("to pick the players, scan the box's code again: menu, More, Phone link")
            raise Refusal(403, why)

    def _token(self, age: int) -> str:
        period = int(self._clock() // NEW_TOKEN_EVERY) - age
        return b32encode(hmac.digest(self._secret, str(period).encode(), "sha256")[:5]).decode()


def qr_modules(hosts: list[str], port: int, token: str) -> list[str] | None:
    """For the first of these hosts whose link fits the panel."""
    for host in hosts:
        with suppress(segno.DataOverflowError):
            # Capitals take two thirds of the room in a QR code, and browsers read them alike.
            url = f"{address(host, port)}T/{token}".upper()
            code = segno.make_qr(url)
            if int(code.version) <= _LARGEST_VERSION:
                return ["".join(map(str, row)) for row in code.matrix]
    return None


def beside_the_code() -> list[str]:
    return _("Watch live,\nadd a name").splitlines()


def address(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}{'' if port == 80 else f':{port}'}/"


def hosts_for_phones(name: str, listening_on: str) -> list[str]:
    """The best first. Ask again for each link, as a Pi may join the network late."""
    everywhere = listening_on in ("", "0.0.0.0", "::")
    by_name = f"{socket.gethostname().partition('.')[0]}.local"
    hosts = [name, *([*_own_addresses(), by_name] if everywhere else [listening_on])]
    return [host for host in hosts if host]


def _own_addresses() -> list[str]:
    """From Linux's routes, the default one first. A Pi's own name only resolves to 127.0.1.1."""
    try:
        import fcntl

        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
    except (ImportError, OSError):
        return []
    found = []
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for interface, *_rest in sorted(routes, key=lambda route: int(route[1], 16) != 0):
            with suppress(OSError):
                reply = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", interface.encode()))
                found.append(ipaddress.IPv4Address(reply[20:24]))
    return [str(each) for each in found if not each.is_loopback]
