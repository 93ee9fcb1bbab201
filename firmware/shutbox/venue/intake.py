"""The league's side of delivery: queueing what tables send, storing it, and writing receipts."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from sqlite3 import Connection

from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.store import Store
from shutbox.store.clock import Moment
from shutbox.store.records import league_holdings as holdings
from shutbox.venue.messages import (
    LARGEST,
    LARGEST_IN_PARTS,
    Audit,
    BadMessage,
    Delivery,
    DropLog,
    Part,
    Receipt,
    checked_size,
    decode_sent,
    topic,
)
from shutbox.venue.outbox import WINDOW

MOST_FROM_A_TABLE = 5 * WINDOW
MOST_BYTES_FROM_A_TABLE = 1024 * 1024
MOST_BYTES = 16 * 1024 * 1024
BATCH = 200  # messages in one transaction
BATCH_BYTES = 256 * 1024
FURTHEST_AHEAD = 3600.0  # a table's clock that is further ahead than this is not believed
_OVERHEAD = 100  # bytes that even an empty message takes up

log = logging.getLogger(__name__)


class Inbox:
    """Messages on their way from the broker's thread to the store's. Its size is bounded.

    Tables are served in turn, so one that floods it delays and loses only its own.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, deque[bytes]] = {}
        self._bytes = 0
        self._arrival = threading.Condition()

    def put(self, table: str, payload: bytes) -> None:
        """Raises BadMessage if there is no room. With no receipt, the table will send it again."""
        size = _size(checked_size(payload, LARGEST["results"]))
        with self._arrival:
            queue = self._waiting.get(table, deque())
            if (
                len(queue) >= MOST_FROM_A_TABLE
                or sum(map(_size, queue)) + size > MOST_BYTES_FROM_A_TABLE
                or self._bytes + size > MOST_BYTES
            ):
                raise BadMessage("results are coming faster than they can be stored")
            queue.append(payload)
            self._waiting[table] = queue
            self._bytes += size
            self._arrival.notify()

    def take(self, timeout: float) -> list[tuple[str, bytes]]:
        """A batch, as soon as there is anything; or nothing, after so many seconds."""
        batch: list[tuple[str, bytes]] = []
        with self._arrival:
            self._arrival.wait_for(lambda: self._waiting, timeout)
            before = self._bytes
            while self._waiting and len(batch) < BATCH and before - self._bytes < BATCH_BYTES:
                table = next(iter(self._waiting))
                queue = self._waiting.pop(table)
                batch.append((table, payload := queue.popleft()))
                self._bytes -= _size(payload)
                if queue:
                    self._waiting[table] = queue
        return batch


def _size(payload: bytes) -> int:
    return len(payload) + _OVERHEAD


class Intake:
    def __init__(self, store: Store, drops: DropLog, is_shared: Callable[[str], bool]) -> None:
        """`is_shared` says whether two boxes are using a table's name."""
        self.changes = 0  # to the results
        self._store = store
        self._drops = drops
        self._is_shared = is_shared
        self._replaced_names: set[str] = set()
        self._unfinished: dict[str, bytearray] = {}  # each table's result that is coming in parts

    def take(self, messages: Iterable[tuple[str, bytes]]) -> dict[str, Receipt]:
        """Each table's receipt. It lists a result as stored only once that is on the disk."""
        receipts: dict[str, Receipt] = defaultdict(Receipt)
        sound: list[Delivery | Audit] = []
        for table, payload in messages:
            try:
                message = decode_sent(payload, table, LARGEST["results"])
                if isinstance(message, Part) and (whole := self._join(table, message, receipts)):
                    message = decode_sent(whole, table, LARGEST_IN_PARTS)
                if not isinstance(message, Part):
                    sound.append(message)
            except BadMessage as error:
                self._drops.note(topic(table, "results"), error)
                if error.key:
                    receipts[table].refused[error.key] = str(error)
        if not sound:
            return dict(receipts)
        try:
            return self._store.write_to_disk(lambda db, now: self._apply(db, now, sound, receipts))
        except UserError:
            return dict(receipts)  # the store's faults say why

    def erase_removed_names(self) -> None:
        """A name that no table has any longer must leave the automatic backups too."""
        if names := self._replaced_names:
            with suppress(UserError):  # the disk is failing, so the roster can't be trusted yet
                gone = self._store.write_to_disk(lambda db, _: holdings.off_roster(db, names))
                self._store.erase_from_backups(gone)
                names.clear()

    def _join(self, table: str, part: Part, receipts: dict[str, Receipt]) -> bytes | None:
        """The whole message, once its last part has come."""
        so_far = self._unfinished.pop(table, bytearray())
        follows = part.at <= len(so_far)
        receipts[table].answers[part.ask] = None if follows else []
        if not follows:
            return None
        so_far[part.at :] = part.text.encode()
        if len(so_far) >= part.of:
            return bytes(so_far)
        self._unfinished[table] = so_far
        while sum(map(len, self._unfinished.values())) > 2 * LARGEST_IN_PARTS:
            del self._unfinished[next(iter(self._unfinished))]
        return None

    def _apply(
        self, db: Connection, now: Moment, sound: list[Delivery | Audit], begun: dict[str, Receipt]
    ) -> dict[str, Receipt]:
        """It works on a copy of the receipts, as the transaction may fail."""
        receipts = defaultdict(Receipt, deepcopy(dict(begun)))
        for message in sound:
            sender, receipt = message.sender, receipts[message.sender.table]
            if isinstance(message, Audit):
                receipt.answers[message.ask] = self._audit(db, message, receipts)
                continue
            result = message.result
            # One dated in the future would count in every season to come.
            if now.time and (result.finished or 0) > now.time + FURTHEST_AHEAD:
                result = replace(result, finished=None)
            left = holdings.receive(db, sender, result, message.fingerprint, now)
            self.changes += left is not None
            self._replaced_names.update(left or ())
            receipt.stored.append((result.match.id, result.revision))
        return dict(receipts)

    def _audit(
        self, db: Connection, audit: Audit, receipts: dict[str, Receipt]
    ) -> list[str] | None:
        sender, dropped = audit.sender, 0
        if audit.range.items is None:
            return None if holdings.agrees(db, sender, audit.range) else []
        wanted, gone = holdings.compare(db, sender, audit.range)
        for match_id, fingerprint in gone.items():
            # Of two boxes cloned from one card, each lacks the results of the other.
            if fingerprint or not self._is_shared(sender.table):
                holders = holdings.drop(db, sender, match_id, fingerprint)
                dropped += bool(holders)
                for table in holders:
                    receipts[table].audit = True
        if dropped:
            log.info("results dropped, as %s no longer has them: %d", sender.table, dropped)
            self.changes += dropped
        return wanted
