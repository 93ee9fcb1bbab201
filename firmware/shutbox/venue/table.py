"""A box's side service: it watches the game, and speaks for it at the broker.

All that it ever asks of the game is to watch it, to mark results as delivered, and to show a
league night's call, which only a tap at the table accepts.
"""

import logging
import os
import threading
import time
from collections import deque
from contextlib import closing
from pathlib import Path

from shutbox.errors import UserError
from shutbox.evening.offers import Offers
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.protocol import client
from shutbox.settings.schema import Venue
from shutbox.store import Records
from shutbox.text.league import line
from shutbox.venue.announcer import Announcer
from shutbox.venue.broker import Broker
from shutbox.venue.link import Link
from shutbox.venue.messages import CALL_TOPIC, TABLE_NAME, BadMessage, DropLog, Receipt, topic
from shutbox.venue.outbox import WINDOW, Outbox
from shutbox.venue.route import Route
from shutbox.venue.status import HEARTBEAT, Status

LOOK_EVERY = 3.0  # for whatever is due to be sent again
PAUSE = 0.05  # between rounds, so that a backlog never keeps the game's card busy
_FIND_GAME_EVERY = 1.0

log = logging.getLogger(__name__)


class Table:
    def __init__(self, venue: Venue, folder: Path, route: Route | None = None) -> None:
        broker = Broker.of(venue)
        self.name = venue.table or venue.username
        if not TABLE_NAME.fullmatch(self.name):
            raise UserError(
                "this table needs a name in the league; "
                "set venue.username or venue.table to up to 32 letters, digits, - and _"
            )
        self._folder = folder
        self._box = os.urandom(8).hex()
        self._outbox = Outbox(
            lambda: Records.open(folder),
            lambda keys: client.request(folder, "delivered", receipts=keys),
        )
        self._link = Link(
            broker,
            (topic(self.name, "receipts"), CALL_TOPIC),
            self._called,
            self._received,
            if_denied="table-denied",
            will=(topic(self.name, "status"), Status(self._box, "offline").encode()),
            route=route,
        )
        self._announcer = Announcer(self.name, venue, self._link.send)
        self._receipts: deque[Receipt] = deque(maxlen=4 * WINDOW)
        self._offers = Offers(folder)
        self._drops = DropLog()
        self._status: Status | None = None  # until the game has been looked for
        self._announced: Status | None = None
        self._announce_at = 0.0
        self._announcing = threading.Lock()
        self._watcher: client.Watcher | None = None
        self._records_version = self._audited_version = ""
        self._call, self._wake, self._stopping = (threading.Event() for _ in range(3))

    def run(self) -> None:
        """Until `stop`."""
        watching = threading.Thread(target=self._watch, name="watch", daemon=True)
        watching.start()
        self._link.start()
        with closing(self._link):
            while not self._stopping.wait(PAUSE):
                self._wake.clear()
                self._link.check()
                if not watching.is_alive() and not self._stopping.is_set():
                    raise RuntimeError("the thread that watches the game has died")
                self._deliver()
                self._announce()
                if not self._stopping.is_set():
                    self._wake.wait(LOOK_EVERY)

    def stop(self) -> None:
        """From any thread."""
        self._stopping.set()
        self._wake.set()
        if watcher := self._watcher:
            watcher.close()

    def _deliver(self) -> None:
        offer = None
        while self._receipts:
            self._outbox.take(receipt := self._receipts.popleft())
            if receipt.audit:  # so that the league notices at once if two boxes share this name
                self._announce(again=True)
            offer = offer if receipt.offer is None else receipt.offer
        if offer is not None:
            self._offers.put(offer or None)
        if self._call.is_set():
            self._call.clear()
            self._outbox.start_again()
            self._announcer.connected()
            self._announce(again=True)
        if self._audited_version != (version := self._records_version):
            self._audited_version = version
            self._outbox.records_changed()
        if self._link.connected:
            for message in self._outbox.due(time.monotonic()):
                self._link.send(topic(self.name, "results"), message)

    def _announce(self, *, again: bool = False) -> None:
        """From any thread, so that a card which stalls the outbox still shows as a fault."""
        with self._announcing:
            if self._status is None:
                return
            status = self._status.with_faults(*map(line, self._outbox.faults))
            status, now = replace(status, hello=not self._outbox.greeted), time.monotonic()
            if again or status != self._announced or now >= self._announce_at:
                self._link.announce(topic(self.name, "status"), status.encode(), retain=True)
                self._announced, self._announce_at = status, now + HEARTBEAT

    def _called(self) -> None:
        self._call.set()
        self._wake.set()

    def _received(self, topic_name: str, payload: bytes) -> None:
        if topic_name == CALL_TOPIC:
            self._called()
            return
        try:
            self._receipts.append(Receipt.decode(payload))
            self._wake.set()
        except BadMessage as error:
            self._drops.note(topic_name, error)

    def _watch(self) -> None:
        stopped = Status(self._box, "stopped").with_faults(line(Fault.of("game-stopped")))
        while not self._stopping.is_set():
            try:
                self._follow_game()
            except UserError as error:
                if self._status != stopped and not self._stopping.is_set():
                    log.warning("can't watch the game: %s", error)
                    self._status = stopped
                    self._announce()
            self._stopping.wait(_FIND_GAME_EVERY)

    def _follow_game(self) -> None:
        self._watcher = client.Watcher(self._folder)
        for snapshot in self._watcher:
            self._status = Status.of(self._box, snapshot)
            self._announce()
            self._announcer.follow(snapshot)
            if snapshot.records_version != self._records_version:
                self._records_version = snapshot.records_version
                self._wake.set()
