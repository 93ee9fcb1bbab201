"""What a table sends to the league: its results, and audits that find where the two differ.

The results stay in the box's store. All that is kept here may be lost at no cost.
"""

import logging
import os
from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.store import Records, result_to_json
from shutbox.store.records import league, results
from shutbox.store.records.league import Key, Range
from shutbox.venue.messages import LARGEST, LARGEST_IN_PARTS, Receipt, encode

WINDOW = 20  # results on their way at one time
RESEND_AFTER = 10.0
AUDIT_EVERY = 300.0  # and after each change to the records
PART_LENGTH = 120 * 1024  # quoting may double it

log = logging.getLogger(__name__)


class Outbox:
    def __init__(
        self, records: Callable[[], Records], confirm: Callable[[list[Key]], None]
    ) -> None:
        """`confirm` tells the box what the league has stored. Both may raise UserError."""
        self._records = records
        self._confirm = confirm
        self._stored: set[Key] = set()  # by the league; the box has yet to be told
        self._problem: str | None = None
        self.start_again()

    def start_again(self) -> None:
        """For a new connection, which may be to another league."""
        self.greeted = False  # by a league that takes audits and parts, as version 1.0 does not
        self._sent_at: dict[Key, float] = {}
        self._refused: dict[Key, str] = {}  # skipped, so that they don't hold up the rest
        self._wanted: set[str] = set()
        self._parts: list[dict[str, Any]] = []  # of one long result, the next one last
        self._ranges: list[Range] = []  # still to audit, the next one last
        self._halves: tuple[Range, ...] = ()  # of the range that was asked about
        self._ask = ""  # names the one part or audit that waits for its answer
        self._asked_at = self._audit_at = float("-inf")

    @property
    def faults(self) -> tuple[Fault, ...]:
        reasons = list(self._refused.values())  # a copy, as another thread may ask
        kind = "results-refused" if self.greeted else "league-too-old"
        return (Fault.of(kind, count=len(reasons), why=reasons[0]),) if reasons else ()

    def records_changed(self) -> None:
        self._audit_at = float("-inf")

    def take(self, receipt: Receipt) -> None:
        """Only what was sent from here counts: a clone under the same name gets receipts too."""
        if receipt.audit:
            if not self.greeted:
                self._sent_at = {k: at for k, at in self._sent_at.items() if k not in self._refused}
                self.greeted, self._refused = True, {}
            self.records_changed()
        for key in self._sent_at.keys() & receipt.stored:
            self._stored.add(key)
            self._wanted.discard(key[0])
        for key in self._sent_at.keys() & receipt.refused:
            self._refuse(key, receipt.refused[key])
        if self._ask and self._ask in receipt.answers:
            self._answered(receipt.answers[self._ask])

    def due(self, now: float) -> list[bytes]:
        """Passes receipts on to the box, and gives the messages to send now."""
        try:
            if self._stored:
                self._confirm(sorted(self._stored))
                self._stored.clear()
            messages = self._records().read(lambda db: self._messages(db, now))
        except UserError as error:
            if str(error) != self._problem:
                log.warning("results must wait: %s", error)
            self._problem = str(error)
            return []
        self._problem = None
        return messages

    def _messages(self, db: Connection, now: float) -> list[bytes]:
        pending = league.pending(db, WINDOW + len(self._refused), self._wanted)
        # One that is confirmed but still waits, as on a failing card, keeps its time and its pace.
        self._sent_at = {key: self._sent_at[key] for key in pending if key in self._sent_at}
        self._refused = {key: self._refused[key] for key in pending if key in self._refused}
        self._wanted &= {match_id for match_id, _ in pending}
        window = [key for key in pending if key not in self._refused][:WINDOW]
        messages = []
        for key in window:
            overdue = now >= self._sent_at.get(key, float("-inf")) + RESEND_AFTER
            if overdue and not self._parts:
                self._sent_at[key] = now
                messages += self._result(db, key)
        if self.greeted and not self._ranges and now >= self._audit_at:
            self._ranges, self._audit_at = [Range()], now + AUDIT_EVERY
        # An audit waits for the results, or it would ask for those that are on their way.
        has_question = self._parts or (self._ranges and not window)
        if has_question and (not self._ask or now >= self._asked_at + RESEND_AFTER):
            question = self._parts[-1] if self._parts else self._audit(db)
            self._ask, self._asked_at = os.urandom(6).hex(), now
            messages.append(encode({"ask": self._ask, **question}))
        return messages

    def _result(self, db: Connection, key: Key) -> list[bytes]:
        result = results.find(db, key[0])
        assert result
        proof = {"keys": league.keys(db), "fingerprint": league.fingerprint(db, key[0])}
        message = encode(result_to_json(result) | proof)
        if len(message) <= LARGEST["results"]:
            return [message]
        limit = LARGEST_IN_PARTS if self.greeted else LARGEST["results"]
        if len(message) > limit:
            self._refuse(key, f"{len(message):,} bytes, where the limit is {limit:,}")
        else:
            self._ask = ""  # an answer to an audit must not pass for one to a part
            self._parts = [
                {"part": message[at : at + PART_LENGTH].decode(), "at": at, "of": len(message)}
                for at in reversed(range(0, len(message), PART_LENGTH))
            ]
        return []

    def _audit(self, db: Connection) -> dict[str, Any]:
        """Read afresh for each try: the league drops what an audit doesn't list."""
        span, self._halves = league.survey(db, self._ranges[-1])
        fields = {name: getattr(span, name) for name in ("after", "through", "items", "digest")}
        return {"audit": True, "keys": league.keys(db), **fields}

    def _answered(self, wanted: list[str] | None) -> None:
        self._ask = ""
        if self._parts:
            # If the league has lost the earlier parts, the result starts over when it is next due.
            self._parts = self._parts[:-1] if wanted is None else []
            return
        self._ranges.pop()
        if wanted is not None:
            self._ranges += self._halves
            self._wanted.update(wanted)
            self._sent_at = {key: at for key, at in self._sent_at.items() if key[0] not in wanted}

    def _refuse(self, key: Key, reason: str) -> None:
        if not self._refused:
            log.warning("the league can't take result %s, which stays here: %s", key[0], reason)
        self._refused[key] = reason
