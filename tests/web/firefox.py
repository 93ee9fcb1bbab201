"""Firefox, through its own Marionette protocol: WebDriver's commands as JSON on a socket."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.web.browser import PATIENCE

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Any free port, and nothing but the page under test.
_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en-GB",
}


def _until(look, what):
    deadline = time.monotonic() + 3 * PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, f"Firefox never showed {what}"
        time.sleep(0.2)
    return found


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()  # its greeting
        self.command("NewSession", capabilities={})

    def command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)) not in (b":", b""):
            length += digit
        return json.loads(self._stream.read(int(length)))

    def open(self, url):
        self.command("Navigate", url=url)

    def sees(self, selector, words=""):
        """Waits for such an element to be shown, and gives its id."""
        script = """return [...document.querySelectorAll(arguments[0])].find(
            (each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        ask = {"script": script, "args": [selector, words]}
        found = _until(lambda: self.command("ExecuteScript", **ask), f"{words!r} in {selector}")
        return found[_ELEMENT]

    def click(self, selector, words=""):
        self.command("ElementClick", id=self.sees(selector, words))

    def type(self, selector, text):
        self.command("ElementSendKeys", id=self.sees(selector), text=text)


@contextmanager
def launched(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        note = profile / "MarionetteActivePort"
        port = int(_until(lambda: note.exists() and note.read_text(), "its port"))
        with (
            socket.create_connection(("127.0.0.1", port), 3 * PATIENCE / 1000) as link,
            link.makefile("rwb") as stream,
        ):
            yield Firefox(stream)
    finally:
        process.kill()
        process.wait()
