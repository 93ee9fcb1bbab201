"""The servers, on a loopback port of their own: in a thread, or as the command itself."""

import asyncio
import http.client
import json
import re
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextvars import copy_context
from types import SimpleNamespace

from shutbox.daemon.dice import Dice
from shutbox.settings.schema import Web
from shutbox.virtual.box import VirtualBox
from shutbox.web.passwords import hash_password
from shutbox.web.server import serve
from shutbox.web.sim.simulator import Simulator
from shutbox.web.site import Site
from tests.support.live import until
from tests.support.player import COACH, config_of

HOST = "127.0.0.1"
PASSWORD = "last orders, please"
HASH = hash_password(PASSWORD)


class Client:
    port = 0
    cookie = ""

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def ask(self, method, path, body=None, **headers):
        """A dict goes as JSON. `Content_Type="x"` is the header Content-Type."""
        sent = {"Content-Type": "application/json", "Cookie": self.cookie}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPConnection(HOST, self.port, timeout=60)
        try:
            body = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, body, sent)
            reply = connection.getresponse()
            raw = reply.read()
        finally:
            connection.close()
        is_json = reply.headers.get_content_type() == "application/json"
        parsed = json.loads(raw) if is_json else None
        return SimpleNamespace(status=reply.status, headers=reply.headers, body=raw, json=parsed)

    def get(self, path):
        reply = self.ask("GET", path)
        assert reply.status == 200, reply.body
        return reply.json

    def post(self, path, **body):
        return self.ask("POST", path, body)

    def sign_in(self):
        reply = self.post("/api/operator/login", password=PASSWORD)
        assert reply.status == 200, reply.body
        self.cookie = reply.headers["Set-Cookie"].partition(";")[0]

    def await_the_box(self):
        until(lambda: self.ask("GET", "/healthz").status == 200)
        return self


class Served(Client):
    """It speaks the language in use where it is made: `with translated_by(pseudo()):`."""

    def __init__(self, app, beside=None, port=0):
        self.routes = {
            (route.method, route.resource.canonical)
            for route in app.router.routes()
            if route.method != "HEAD"
        }
        started = Future()

        async def until_stopped(bound):
            started.set_result((bound, asyncio.get_running_loop(), asyncio.current_task()))
            await (beside(bound) if beside else asyncio.Event().wait())

        def run():
            try:
                asyncio.run(serve(app, HOST, port, until_stopped))
            except Exception as error:
                started.set_exception(error)

        self._thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
        self._thread.start()
        self.port, self.loop, self._task = started.result(30)

    def stop(self):
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join(30)


class ServedSim(Served):
    def __init__(self, dice=(), data=None, **settings):
        self.dice = Dice(dice)
        config = config_of(**settings)
        self._simulator = Simulator(lambda: VirtualBox(config, data, dice=self.dice, coach=COACH))
        super().__init__(self._simulator.app, lambda _: self._simulator.run())
        self.await_the_box()

    def stop(self):
        super().stop()
        self._simulator.close()


class ServedSite(Served):
    def __init__(self, folder, port=0, **settings):
        site = Site(folder, Web(**{"host": HOST, "password_hash": HASH, **settings}))
        self.tokens = site.tokens
        super().__init__(site.app, site.run, port)


class Command(Client):
    """`shutbox sim` or `shutbox web`, once it has said where it listens."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "shutbox", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.greeting = self.process.stdout.readline()
        found = re.search(rf"http://{HOST}:(\d+)/", self.greeting)
        assert found, self.greeting + self.stop()
        self.port = int(found[1])

    def stop(self):
        """Gives the rest of what it printed."""
        self.process.terminate()
        return "" if self.process.stdout.closed else self.process.communicate(timeout=30)[0]
