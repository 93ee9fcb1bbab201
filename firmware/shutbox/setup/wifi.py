"""The box's one radio, through NetworkManager's nmcli and its keyfiles."""

import asyncio
import re
import uuid
from contextlib import suppress

from shutbox.errors import UserError
from shutbox.setup.networks import Network, Security, keyfile
from shutbox.setup.system import Failed, System
from shutbox.translation import _

LASTING = "/etc/NetworkManager/system-connections/shutbox.nmconnection"
# These are in memory, so a power cut in mid set-up leaves the box as it was before.
TRIAL = "/run/NetworkManager/system-connections/shutbox-trial.nmconnection"
SETUP = "/run/NetworkManager/system-connections/shutbox-setup.nmconnection"
DNS = "/etc/NetworkManager/dnsmasq-shared.d/shutbox.conf"

_JOIN_WITHIN = 90
_READY_WITHIN = 20
_MOST_LISTED = 40
_REASONS = {
    "password": "Secrets were required|supplicant",
    "not-found": "could not be found|No network with SSID",
    "no-address": "IP configuration",
}


class NotJoined(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason  # a key of `text.setup.not_joined`


class Wifi:
    def __init__(self, system: System) -> None:
        self._system = system
        self.in_range: list[Network] = []  # at the last scan, the strongest first

    async def switch_on(self) -> str:
        """Gives the radio's device. Raspberry Pi OS keeps it off until it has a country."""
        await self._system.attempt("nmcli", "radio", "wifi", "on")
        for _second in range(_READY_WITHIN):
            device, state = await self._device()
            if state != "unavailable":
                break
            await asyncio.sleep(1)
        if state in ("", "unmanaged", "unavailable"):
            raise UserError(_("this box has no Wi-Fi that NetworkManager can use"))
        return device

    async def set_country(self, country: str) -> None:
        """It lasts until the power goes, so the service also does this when it starts."""
        if re.fullmatch("[A-Z]{2}", country):
            await self._system.attempt("iw", "reg", "set", country)

    async def active(self) -> str:
        """The UUID of the connection that has the radio, if any."""
        listed = await self._nmcli("-t", "-f", "TYPE,UUID", "connection", "show", "--active")
        found = re.search("^802-11-wireless:(.+)", listed, re.MULTILINE)
        return found[1] if found else ""

    async def address(self) -> str:
        device, _state = await self._device()
        shown = await self._nmcli("-g", "IP4.ADDRESS", "device", "show", device)
        return found[0] if (found := re.match(r"[\d.]+(?=/)", shown)) else ""

    async def scan(self) -> None:
        """The radio scans poorly while it is a hotspot, so do this first."""
        scan = ("-t", "-f", "SIGNAL,SSID-HEX,SECURITY", "device", "wifi", "list", "--rescan", "yes")
        # A radio that has just come up may give the end of a scan that it began too early.
        listed = await self._nmcli(*scan) or await self._nmcli(*scan)
        rows = re.findall(r"^(\d+):((?:[0-9A-F]{2})+):(.*)", listed, re.MULTILINE)
        found: dict[bytes, Network] = {}
        for _signal, written, security in sorted(rows, key=lambda row: -int(row[0])):
            if (ssid := bytes.fromhex(written)).strip(b"\0"):
                found.setdefault(ssid, Network(ssid, _security(security)))
        self.in_range = list(found.values())[:_MOST_LISTED]

    async def start_setup_hotspot(self, hotspot: Network) -> None:
        self._answer_every_name_with(hotspot.address)
        await self._bring_up(SETUP, hotspot, "shutbox-setup")

    async def adopt(self, network: Network) -> None:
        """Joins it, or starts it. It replaces the lasting choice only once that has worked."""
        try:
            self._answer_every_name_with(network.address)
            name = await self._bring_up(TRIAL, network, "shutbox")
        except Failed as failure:
            await self._drop(TRIAL)
            reasons = (key for key, words in _REASONS.items() if re.search(words, failure.output))
            raise NotJoined(next(reasons, "other")) from None
        # With the same UUID, NetworkManager keeps the connection as it moves to the card.
        self._system.write(LASTING, keyfile(network, "shutbox", name, lasting=True))
        await self._drop(TRIAL, SETUP)

    async def forget(self) -> None:
        self._answer_every_name_with("")
        await self._drop(LASTING, TRIAL, SETUP)

    async def stop(self, connection: str) -> None:
        await self._nmcli("connection", "down", "uuid", connection)

    async def go_back(self, connection: str = "") -> None:
        """Ends whatever set-up began. `connection` had the radio before, if any did."""
        own = re.search("^address1=(.*)/", self._system.read(LASTING), re.MULTILINE)
        self._answer_every_name_with(own[1] if own else "")
        await self._drop(TRIAL, SETUP)
        if connection:
            await self._nmcli("--wait", "0", "connection", "up", "uuid", connection)

    async def _bring_up(self, file: str, network: Network, title: str) -> str:
        device, name = await self.switch_on(), str(uuid.uuid4())
        self._system.write(file, keyfile(network, title, name, lasting=False))
        await self._system.run("nmcli", "connection", "reload")
        up = ("connection", "up", "uuid", name, "ifname", device)
        await self._system.run("nmcli", "--wait", str(_JOIN_WITHIN), *up)
        return name

    async def _drop(self, *files: str) -> None:
        if there := [file for file in files if self._system.path(file).exists()]:
            for file in there:
                self._system.remove(file)
            await self._nmcli("connection", "reload")

    def _answer_every_name_with(self, address: str) -> None:
        """So that a phone's check for the internet reaches the box, and opens a sign-in sheet."""
        if not address:
            self._system.remove(DNS)
        elif self._system.read(DNS) != (text := f"address=/#/{address}\nno-resolv\n"):
            self._system.write(DNS, text, 0o644)

    async def _device(self) -> tuple[str, str]:
        listed = await self._nmcli("-t", "-f", "TYPE,DEVICE,STATE", "device")
        found = re.search(r"^wifi:([^:]+):(\w+)", listed, re.MULTILINE)
        return (found[1], found[2]) if found else ("", "")

    async def _nmcli(self, *arguments: str) -> str:
        """Empty if it fails."""
        with suppress(Failed):
            return await self._system.run("nmcli", *arguments)
        return ""


def _security(listed: str) -> Security:
    kinds = set(listed.split())
    if kinds & {"802.1X", "WEP"} or kinds == {"OWE"}:
        return "unsupported"
    if kinds & {"WPA1", "WPA2"}:
        return "wpa-psk"
    return "sae" if "WPA3" in kinds else "open"
