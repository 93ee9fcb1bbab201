"""The league: it hears every table, stores their results, and keeps what the page shows."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.frozen import frozen, replace
from shutbox.rules import Rules
from shutbox.rules.records import Board, Record
from shutbox.settings.schema import Venue
from shutbox.store import Records, Result, Store, SystemClock, WallClock
from shutbox.store.clock import season_start
from shutbox.store.records import league_corrections as corrections
from shutbox.store.records.league_holdings import house_title, most_played
from shutbox.text.league import line
from shutbox.venue.broker import Broker
from shutbox.venue.intake import Inbox, Intake
from shutbox.venue.link import Link
from shutbox.venue.messages import CALL_TOPIC, BadMessage, DropLog, Receipt, table_of, topic
from shutbox.venue.night import LeagueEvening
from shutbox.venue.status import Status
from shutbox.venue.table_registry import TableRegistry

T = TypeVar("T")

MAINTAIN_EVERY = 60.0  # backups, and the boards as a night ends
RETRY_DISK_EVERY = 2.0
MOST_GAMES = 4  # that the page takes turns to show
_GAMES_LOOKED_AT = 24
_WAKE_EVERY = 0.25
_REST_AFTER_COUNTING = 10  # times as long as the standings took, so that results come first

log = logging.getLogger(__name__)


@frozen
class Game:
    """One rule set's standings."""

    rules: Rules  # with the title that a house gave them, if any
    tonight: Board  # or since switch-on, if the date is not known
    season: tuple[Record, ...]
    matches: int  # in the season


class League:
    """`run` takes in the results. Any other thread may read it, and make corrections."""

    def __init__(self, venue: Venue, folder: Path, clock: WallClock | None = None) -> None:
        """Raises UserError if the settings won't do, or the folder is another's."""
        broker = Broker.of(venue)
        self.season_start = season_start(venue.season_start)
        self._store = store = Store(folder, clock or SystemClock())
        if store.load().match:
            store.close()
            raise UserError(f"{folder} holds a box's records; give the league its own with --data")
        self.registry = TableRegistry()
        self.records = store.records
        self.games: tuple[Game, ...] = ()
        self.aliases: corrections.Aliases = {}
        self._counting = threading.Lock()
        self._reapply_corrections()
        self._count()
        self._drops = DropLog()
        self._inbox = Inbox()
        self._intake = Intake(store, self._drops, self.is_shared)
        topics = (topic("+", "status"), topic("+", "results"))
        self._link = Link(
            broker,
            topics,
            self._connected,
            self._received,
            if_denied="league-denied",
            on_retained=partial(self._received, retained=True),
        )
        self.evening = LeagueEvening(store, self.registry, self._link, self.season_start)
        self._stopping = threading.Event()
        self._store_faults: tuple[Fault, ...] = ()

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in (self._link.problem, *self._store_faults) if fault)

    def is_shared(self, table: str) -> bool:
        return self.registry.is_shared(table, time.monotonic())

    def run(self) -> None:
        """Until `stop`."""
        counted, count_at, maintained_at = 0, 0.0, float("-inf")
        self._link.start()
        self.evening.start()
        with closing(self._store), closing(self._link), closing(self.evening):
            while not self._stopping.is_set():
                self._link.check()
                if not self._link.connected:
                    self.registry.lose_touch()
                batch = self._inbox.take(_WAKE_EVERY)
                for table, receipt in self._intake.take(batch).items():
                    self._link.send(topic(table, "receipts"), receipt.encode())
                now = time.monotonic()
                pause = RETRY_DISK_EVERY if self._store.faults else MAINTAIN_EVERY
                if maintain := now >= maintained_at + pause:
                    self._intake.erase_removed_names()
                    self._store.maintain()
                    maintained_at = now = time.monotonic()
                self._note_faults()
                if maintain or (self._intake.changes != counted and now >= count_at):
                    self._count()
                    counted, took = self._intake.changes, time.monotonic() - now
                    count_at = now + max(_WAKE_EVERY, _REST_AFTER_COUNTING * took)

    def stop(self) -> None:
        """From any thread."""
        self._stopping.set()

    def close(self) -> None:
        """Frees the folder of a league that never ran."""
        self._store.close()

    def rename(self, name: str, to: str) -> None:
        """Also merges, if `to` is another player, and removes the name, if `to` is empty."""
        self._correct(lambda db: corrections.rename(db, name, to))
        if not to:
            self._store.erase_from_backups([name])

    def remove_result(self, result: Result) -> None:
        self._correct(lambda db: corrections.remove_result(db, result))

    def undo(self, key: str) -> bool:
        if found := self._correct(lambda db: corrections.undo(db, key)):
            self._call_tables()
        return found

    def _correct(self, work: Callable[[Connection], T]) -> T:
        """Raises UserError, and changes nothing, unless it reaches the disk."""
        answer = self._store.write_to_disk(lambda db, _: work(db))
        self._count()
        return answer

    def _reapply_corrections(self) -> None:
        with suppress(UserError):
            names = self._store.write_to_disk(lambda db, _: corrections.reapply(db))
            self._store.erase_from_backups(names)

    def _count(self) -> None:
        """A failing store reads from a backup or from nothing, so what was known is kept."""
        with self._counting:
            games = standings(self.records, self.season_start)
            aliases = self.records.read(corrections.aliases)
            try:
                self._store.write_to_disk(lambda *_: None)
            except UserError:
                games, aliases = self.games or games, self.aliases or aliases
            self.games, self.aliases = games, aliases

    def _connected(self) -> None:
        self.registry.lose_touch()
        self._call_tables()

    def _call_tables(self) -> None:
        self._link.announce(CALL_TOPIC, b"{}")

    def _received(self, topic_name: str, payload: bytes, retained: bool = False) -> None:
        try:
            table = table_of(topic_name)
            if topic_name != topic(table, "status"):
                self._inbox.put(table, payload)
                return
            # An empty message is how MQTT withdraws a retained one.
            status = Status.decode(payload) if payload else None
            if status and retained:
                # A broker that restarts keeps old news. A table that is on answers the call.
                status = Status(status.box, "offline")
            self.registry.hear(table, status, time.monotonic())
            if status and status.hello:
                self._link.send(topic(table, "receipts"), Receipt(audit=True).encode())
        except BadMessage as error:
            self._drops.note(topic_name, error)

    def _note_faults(self) -> None:
        faults = self._store.faults
        if faults == self._store_faults:
            return
        for fault in faults:
            if fault not in self._store_faults:
                log.warning("%s", line(fault))
        if not faults:
            log.info("results are being stored again")
            self._reapply_corrections()
        self._store_faults = faults
        self._call_tables()  # after an outage or a repair, the store may lack results


def standings(records: Records, start: datetime | None) -> tuple[Game, ...]:
    """The season's main game, then the others played tonight; before any is, the season's."""
    since = start.timestamp() if start else None
    played = records.read(partial(most_played, since=since))
    known = {rules.key: rules for rules in records.rule_sets()}
    rule_sets = [known[key] for key in played if key in known][:_GAMES_LOOKED_AT]
    boards = {rules: records.summary(rules).boards for rules in rule_sets}
    of_tonight = [rules for rules in rule_sets if boards[rules][0].records]
    games: list[Game] = []
    for rules in dict.fromkeys((*rule_sets[:1], *(of_tonight or rule_sets))):
        tonight, *_, all_time = boards[rules]
        season = all_time.records if since is None else records.board_since(rules, since)
        if tonight.records or season:
            titled = replace(
                rules, house_title=records.read(partial(house_title, rule_set=rules.key))
            )
            games.append(Game(titled, tonight, season, played[rules.key]))
        if len(games) == MOST_GAMES:
            break
    return tuple(games)
