"""The control socket: a line of JSON in, a line of JSON out, on threads of its own."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.json_input import json_object
from shutbox.protocol import client
from shutbox.protocol.status import GameEvent
from shutbox.translation import _

MOST_CLIENTS = 16
LONGEST_LINE = 64 * 1024
QUIET_CLIENT_DROPPED_AFTER = 10.0
WATCH_DELAY = 0.01  # the panel gets a change first
WATCH_GAP = 0.06  # a burst of changes goes out as one
_HEARTBEAT = client.reply_line(None)

log = logging.getLogger(__name__)


class _Watch:
    """One client's `watch`. Snapshots may be skipped, so events wait in a list of their own."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.events: list[GameEvent] = []
        self.due = threading.Event()
        self.sending = threading.Lock()
        self.due.set()

    def beat(self) -> None:
        """Never waits, and wakes no thread unless the client has gone."""
        if self.sending.acquire(blocking=False):
            try:
                os.write(self.connection.fileno(), _HEARTBEAT)
            except OSError:
                self.due.set()  # its own thread finds out what is wrong, and ends
            finally:
                self.sending.release()


class ControlSocket:
    def __init__(
        self, folder: Path, answer: Callable[[Mapping[str, Any]], Any], first: LoopSnapshot
    ) -> None:
        """Only the holder of the store's lock may make one, as it replaces a socket left there."""
        self._path = folder / client.SOCKET_NAME
        self._answer = answer
        self._latest = first
        self._beat_at = time.monotonic()
        self._lock = threading.Lock()  # keeps the latest snapshot and the watches' events in step
        self._watches: set[_Watch] = set()
        self._clients: set[socket.socket] = set()
        self._closed = False
        self._listener = socket.socket(socket.AF_UNIX)
        try:
            self._path.unlink(missing_ok=True)
            with client.socket_address(folder) as address:
                self._listener.bind(address)
            self._path.chmod(0o660)
            self._listener.listen(MOST_CLIENTS)
        except OSError:
            self._listener.close()
            raise
        self._thread = threading.Thread(target=self._accept, name="control", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def publish(self, snapshot: LoopSnapshot) -> None:
        with self._lock:
            self._latest = snapshot
            for watch in self._watches:
                watch.events += snapshot.events
                watch.due.set()

    def beat(self) -> None:
        """Call it from the loop's own thread, so that a loop which is stuck falls silent."""
        self._beat_at = time.monotonic()
        with self._lock:
            for watch in self._watches:
                watch.beat()

    def close(self) -> None:
        self._closed = True
        for connection in (self._listener, *self._clients):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.beat()  # it fails now, which ends the watches' threads
        self._listener.close()
        with suppress(OSError):
            self._path.unlink()

    def _accept(self) -> None:
        while not self._closed:
            try:
                connection = self._listener.accept()[0]
            except OSError:
                time.sleep(0 if self._closed else 1)
                continue
            connection.settimeout(QUIET_CLIENT_DROPPED_AFTER)
            if len(self._clients) < MOST_CLIENTS:
                self._clients.add(connection)
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
            else:
                busy = _("the box already has {count} clients; try again", count=MOST_CLIENTS)
                with connection, suppress(OSError):
                    connection.sendall(client.reply_line(UserError(busy)))

    def _serve(self, connection: socket.socket) -> None:
        try:
            with connection, connection.makefile("rb") as lines, suppress(OSError):
                while line := lines.readline(LONGEST_LINE + 1):
                    connection.sendall(client.reply_line(self._result(connection, line)))
                    if len(line) > LONGEST_LINE:
                        return
        finally:
            self._clients.discard(connection)

    def _result(self, connection: socket.socket, line: bytes) -> Any:
        """What to reply: the command's result, or the UserError that refuses it."""
        if len(line) > LONGEST_LINE:
            return UserError(f"a request holds {LONGEST_LINE} bytes at most")
        request = json_object(line)
        if request is None:
            return UserError('send a JSON object a line, such as {"command": "status"}')
        if time.monotonic() > self._beat_at + client.FROZEN_AFTER:
            return client.not_answering()  # or a stale snapshot would pass for a running game
        if request.get("command") == "watch":
            return self._watch(connection)
        try:
            return self._answer(request)
        except UserError as error:
            return error
        except Exception:
            log.exception("a command failed")
            return UserError(_("the box could not do that; its log says why"))

    def _watch(self, connection: socket.socket) -> None:
        """A snapshot now, and after each change, until sending fails with OSError."""
        watch, match = _Watch(connection), None
        with self._lock:
            self._watches.add(watch)
        try:
            while True:
                with self._lock:
                    watch.due.clear()
                    latest, events, watch.events = self._latest, watch.events, []
                snapshot = replace(latest.public(), events=tuple(events))
                line, match = client.reply_line(snapshot.to_json(match)), snapshot.match
                with watch.sending:
                    connection.sendall(line)
                next_at = time.monotonic() + WATCH_GAP
                watch.due.wait()
                time.sleep(max(WATCH_DELAY, next_at - time.monotonic()))
        finally:
            with self._lock:
                self._watches.remove(watch)
