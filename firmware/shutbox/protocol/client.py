"""Talking to a running box through its control socket.

A request is a line of JSON, and so is its reply. A reply to `watch` with no result is a heartbeat.
"""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from shutbox.errors import UserError
from shutbox.protocol.snapshot import Snapshot
from shutbox.settings import SettingsError
from shutbox.translation import _, catalogue_in_use

SOCKET_NAME = "control.sock"
WATCH = b'{"command": "watch"}\n'
FROZEN_AFTER = 5.0  # seconds without a heartbeat; the box sends one every 2 s
_LONGEST_ADDRESS = 100
_LONGEST_ANSWER = 150.0  # seconds; a restore copies the whole store


class NotRunning(UserError):
    """No box answers in that data folder. The message is fit for a page."""


def not_answering() -> NotRunning:
    return NotRunning(_("the game has stopped answering; try again in a moment"))


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """A socket's address holds about 100 bytes, so a deep folder is reached by its descriptor."""
    path = str(folder / SOCKET_NAME)
    if len(os.fsencode(path)) <= _LONGEST_ADDRESS:
        yield path
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{descriptor}/{SOCKET_NAME}"
    finally:
        os.close(descriptor)


def connect(folder: Path, timeout: float = _LONGEST_ANSWER) -> socket.socket:
    gone = NotRunning(_("the game is not running; try again when the box is on"))
    if not hasattr(socket, "AF_UNIX"):
        raise gone
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.settimeout(timeout)
        with socket_address(folder) as address:
            connection.connect(address)
    except OSError as error:
        connection.close()
        if isinstance(error, PermissionError):
            raise UserError(f"this user may not open {folder / SOCKET_NAME}; use sudo") from None
        raise gone from None
    return connection


def request(
    folder: Path, command: str, *, timeout: float = _LONGEST_ANSWER, **arguments: Any
) -> Any:
    """Gives one of `COMMANDS`. Raises NotRunning if no box answers, and UserError if it refuses.

    The refusal is in the language in use, or in `language` if that is among the arguments.
    """
    if catalogue := catalogue_in_use():
        arguments.setdefault("language", catalogue.language)
    with connect(folder, timeout) as connection, connection.makefile("rb") as replies:
        try:
            connection.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
            line = replies.readline()
        except OSError:
            line = b""
    return result_of(line)


class Watcher:
    """Iterate over it for a snapshot now, and after each change.

    A slow reader misses snapshots, but no event. It raises NotRunning when the box stops or
    freezes, or once it is closed.
    """

    def __init__(self, folder: Path) -> None:
        self._connection = connect(folder, FROZEN_AFTER)

    def __iter__(self) -> Iterator[Snapshot]:
        with suppress(OSError), self._connection, self._connection.makefile("rb") as lines:
            self._connection.sendall(WATCH)
            match = None
            while True:
                if result := result_of(lines.readline()):
                    snapshot = Snapshot.from_json(result, match)
                    match = snapshot.match
                    yield snapshot
        raise not_answering()

    def close(self) -> None:
        """From any thread."""
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        self._connection.close()


def reply_line(result: Any) -> bytes:
    """The reply that gives this result, or refuses with this UserError."""
    reply = {"ok": True, "result": result}
    if isinstance(result, UserError):
        reply = {"ok": False, "error": str(result), "stopped": isinstance(result, NotRunning)}
    if isinstance(result, SettingsError):
        reply |= {"key": result.key, "problem": result.problem}
    return json.dumps(reply).encode() + b"\n"


def result_of(line: bytes) -> Any:
    """The reverse of `reply_line`: it raises the error of a refusal."""
    if not line.endswith(b"\n"):
        raise not_answering()
    reply = json.loads(line)
    if reply["ok"]:
        return reply["result"]
    if "key" in reply:
        error = SettingsError("", reply["key"], reply["problem"])
        error.args = (reply["error"],)
        raise error
    raise (NotRunning if reply.get("stopped") else UserError)(reply["error"])
