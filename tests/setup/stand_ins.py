"""A box with its root service and its pages, where the system's commands are stood in for."""

import asyncio
import configparser
import re
import shutil
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from shutbox.settings import load_config
from shutbox.setup import box_settings, wifi
from shutbox.setup.networks import SETUP_ADDRESS
from shutbox.setup.pages import add_setup
from shutbox.setup.requests import SOCKET, Client
from shutbox.setup.service import Service
from shutbox.setup.settings_file import SETTINGS
from shutbox.setup.system import Failed, System
from shutbox.virtual.pins import Harness
from shutbox.web.site import Site
from tests.support.live import until
from tests.support.player import Player
from tests.web.serving import Served

EXAMPLE = (Path(__file__).parents[2] / "systemd/shutbox.example.toml").read_text()
PUB, PUB_PASSWORD = 'Dog & Duck; "Bär" \\ 🍺', " $(reboot) \\s;'\" é "
FILES = {
    "/etc/hostname": "shutbox\n",
    "/etc/hosts": "127.0.0.1 localhost\n127.0.1.1 shutbox\n",
    "/proc/device-tree/model": "Raspberry Pi Zero 2 W\0",
    "/run/systemd/timesync/waiting": "",
    "/usr/share/zoneinfo/iso3166.tab": "# codes\nDE\tGermany\nGB\tBritain (UK)\nIN\tIndia\n",
    "/usr/share/zoneinfo/zone.tab": "GB\t+51-00\tEurope/London\nIN\t+22+88\tAsia/Kolkata\n",
    "/usr/share/zoneinfo/tzdata.zi": "Z Etc/UTC 0\nL Etc/UTC UTC\nL Asia/Kolkata Asia/Calcutta\n",
}
ANSWERS = {
    "name": "The Snug", "country": "GB", "wifi": "join", "ssid": PUB.encode().hex(), "network": "",
    "wifi_password": PUB_PASSWORD, "tiles": 9, "game": "classic", "code": "4227",
    "password": "mine's a pint", "zone": "Europe/London", "now": 1_800_000_000,
}  # fmt: skip


class FakeSystem(System):
    """`replies[("rauc", "info")]` is a text, a Failed, or a function of the command."""

    def __init__(self, root):
        super().__init__(root)
        self.commands, self.replies = [], {}

    def give_to_group(self, path, group):
        """This machine has no such group."""

    async def run(self, *command, timeout=0, on_line=None):
        self.commands.append(command)
        starts = (command[:size] for size in range(len(command), 0, -1))
        reply = next((self.replies[start] for start in starts if start in self.replies), "")
        reply = await asyncio.to_thread(reply, command) if callable(reply) else reply
        if isinstance(reply, Failed):
            raise reply
        for line in (reply or "").splitlines() if on_line else ():
            on_line(line)
        return reply or ""

    def ran(self, *start):
        return [command for command in self.commands if command[: len(start)] == start]


class Radio:
    """NetworkManager, as far as nmcli shows it. It reads the keyfiles as the real one does."""

    def __init__(self, system):
        self._system = system
        self.networks = {
            PUB: ("WPA2", PUB_PASSWORD), "Café libre": ("", ""), "Office": ("WPA2 802.1X", ""),
        }  # fmt: skip
        self.hidden = {"cellar": "barrel and tap"}
        self._uuid = None
        system.replies["nmcli",] = self._answer

    def profiles(self):
        found = {}
        for file in (wifi.LASTING, wifi.TRIAL, wifi.SETUP):
            keys = configparser.ConfigParser(interpolation=None)
            keys.read_string(self._system.read(file))
            if keys.sections():
                psk = keys.get("wifi-security", "psk", fallback="")
                found[keys["connection"]["uuid"]] = {
                    "ssid": bytes(map(int, keys["wifi"]["ssid"].split(";")[:-1])).decode(),
                    "psk": re.sub(r"\\(.)", lambda each: {"s": " ", "\\": "\\"}[each[1]], psk),
                    "address": keys["ipv4"].get("address1", "").partition("/")[0],
                    "hidden": keys["wifi"].get("hidden") == "true",
                }
        return found

    @property
    def on(self):
        """The profile that has the radio, or None."""
        return self.profiles().get(self._uuid)

    def _answer(self, command):
        words = " ".join(command)
        if words.endswith("STATE device"):
            return "loopback:lo:connected (externally)\nwifi:wlan0:disconnected\n"
        if "--active" in words:
            return f"802-11-wireless:{self._uuid}\n" if self.on else ""
        if "IP4.ADDRESS" in words:
            return f"{self.on['address'] or '192.168.1.23'}/24\n"
        if "wifi list" in words and not (self.on and self.on["address"]):
            rows = enumerate([*self.networks.items(), ("", ("WPA2", ""))])
            return "".join(f"{90 - n}:{s.encode().hex().upper()}:{k}\n" for n, (s, (k, _)) in rows)
        if "connection down" in words:
            self._uuid = None
        if "connection up" in words:
            return self._up(command[command.index("uuid") + 1])
        return ""

    def _up(self, uuid):
        self._uuid, wanted = None, self.profiles().get(uuid)
        if wanted is None:
            return Failed("nmcli", "Error: unknown connection")
        passwords = {name: password for name, (_kind, password) in self.networks.items()}
        passwords |= self.hidden if wanted["hidden"] else {}
        if not wanted["address"] and wanted["ssid"] not in passwords:
            return Failed("nmcli", "Error: The Wi-Fi network could not be found")
        if not wanted["address"] and wanted["psk"] != passwords[wanted["ssid"]]:
            return Failed("nmcli", "Error: Secrets were required, but not provided")
        self._uuid = uuid
        return "Connection successfully activated"


class Table:
    """`box` is a virtual box. Use it under `with table.lock`, as the service talks to it too."""

    def __init__(self, settings=EXAMPLE):
        self.root = Path(tempfile.mkdtemp(prefix="setup"))  # short, for the socket's sake
        self.system, self.folder = FakeSystem(self.root), self.root / "data"
        for name, text in {**FILES, SETTINGS: settings}.items():
            self.system.write(name, text)
        self.radio = Radio(self.system)
        self.system.replies |= {
            ("systemctl", "is-active"): "active\n",
            ("systemctl", "restart", "shutbox"): lambda _: self.restart_game(),
            ("systemctl", "try-restart", "shutbox-web"): lambda _: self.start_site(),
            ("hostnamectl",): lambda command: self.system.write("/etc/hostname", command[-1]),
        }
        self.lock, self._stopping = threading.RLock(), threading.Event()
        self.hotspot = None  # the box's address on the hotspot that requests come by
        self.site = self._service = None
        self.box = Player(self.folder)
        self.restart_game()
        self._heart = threading.Thread(target=self._beat, daemon=True)
        self._heart.start()
        self.start_service()
        self.start_site()

    @property
    def settings(self):
        return load_config(self.system.path(SETTINGS)).settings()

    def restart_game(self):
        with self.lock:
            self.box.unplug()
            self.box.config = box_settings.in_force(self.system, self.folder)
            self.box.wires = Harness(self.box.config.settings().pins)
            self.box.plug()
            self.box.offer_socket(self._on_the_box)

    def start_service(self):
        self.stop_service()
        ready, loop = threading.Event(), asyncio.new_event_loop()
        task = loop.create_task(Service(self.system, self.folder).run(ready.set))

        def run():
            loop.run_until_complete(asyncio.wait([task]))
            for each in asyncio.all_tasks(loop):
                each.cancel()
                loop.run_until_complete(asyncio.wait([each]))
            loop.close()

        self._service = loop, task, threading.Thread(target=run, daemon=True)
        self._service[2].start()
        assert ready.wait(30)

    def stop_service(self):
        if self._service:
            (loop, task, thread), self._service = self._service, None
            if task.done():
                task.result()
            loop.call_soon_threadsafe(task.cancel)
            thread.join(30)

    def start_site(self):
        old, port = self.site, self.site.port if self.site else 0
        if old:
            old.stop()
        settings = box_settings.in_force(self.system, self.folder).settings().web
        site, ask = Site(self.folder, settings), Client(self.system.path(SOCKET))
        add_setup(site.app, site.login, self.folder, settings, ask, lambda _: self.hotspot)
        self.site = Served(site.app, port=port)

    def close(self):
        self.stop_service()
        self.site.stop()
        self._stopping.set()
        self._heart.join()
        self.box.unplug()
        shutil.rmtree(self.root)

    def shows(self, words):
        """All the panel's lines, once they hold these words."""

        def lines():
            with self.lock:
                return words in " ".join(self.box.status.text) and self.box.status.text

        return until(lines)

    def as_operator(self, item):
        if code := self.box.state.settings.operator.code:
            self.box.choose("More", "Operator")
            for digit in code:
                self.box.pick(int(digit))
        self.box.choose(item)

    def open_setup(self):
        """At the box, as its owner would. Then a phone joins the hotspot."""
        until(lambda: self.box.state.operator.setup)
        with self.lock:
            self.as_operator("Set up by phone")
        lines = self.shows(SETUP_ADDRESS)
        self.hotspot = SETUP_ADDRESS
        return lines

    def close_setup(self):
        with self.lock:
            self.box.hold()

    def ask(self, route, **body):
        path = f"/api/operator/box/{route}"
        return self.site.post(path, **body) if body else self.site.ask("GET", path)

    def save(self, **answers):
        return self.ask("form", **{**ANSWERS, **answers})

    def request(self, name, **arguments):
        """Straight to the root service. On a thread, as a browser may hold this one's loop."""
        with ThreadPoolExecutor(1) as thread:
            asked = Client(self.system.path(SOCKET))(name, **arguments)
            return thread.submit(asyncio.run, asked).result()

    def outcome(self):
        return until(lambda: not (now := self.request("progress"))["busy"] and now)

    def _on_the_box(self, work):
        with self.lock:
            return work()

    def _beat(self):
        while not self._stopping.wait(1):
            with self.lock:
                if self.box.loop:
                    self.box._control.beat()
