"""Tables and a league on real stores, joined by a network that loses what it is told to."""

from shutbox.store import Store, stage_restore
from shutbox.venue.intake import Intake
from shutbox.venue.messages import DropLog, Receipt
from shutbox.venue.outbox import RESEND_AFTER, Outbox
from tests.store.keeping import Clock


class Site:
    """A data folder, and the things that befall one."""

    def __init__(self, folder):
        self.folder = folder
        self.backups = []
        self.store = Store(folder, Clock())

    def close(self):
        self.store.close()

    def start(self):
        self.store.close()
        self.store = Store(self.folder, Clock())

    def back_up(self):
        self.backups.append(self.folder.with_name(f"{self.folder.name}-{len(self.backups)}.db"))
        self.store.records.backup_to(self.backups[-1])
        return self.backups[-1]

    def restore(self, backup):
        stage_restore(backup, self.folder)
        self.store.restore_incoming()

    def ruin(self):
        """Nothing of the store can be read, so it comes back from its last automatic backup."""
        self.store.close()
        (self.folder / "shutbox.db").write_bytes(b"ruined" * 1000)
        self.start()
        self.store.maintain()

    def holds(self):
        found = self.store.records.results()
        return {each.match.id: (each.match, each.finished, each.costs) for each in found}


class TableSite(Site):
    def __init__(self, folder, name):
        super().__init__(folder)
        self.name = name
        self.outbox = self._new_outbox()

    def start(self):
        super().start()
        self.outbox = self._new_outbox()

    def _new_outbox(self):
        return Outbox(lambda: self.store.records, lambda keys: self.store.delivered(keys))


class Network:
    def __init__(self, folder):
        self.folder = folder
        self.league = Site(folder / "league")
        self.tables = []
        self.shared_names = set()
        self.sent = []
        self.now = 0
        self.reconnect()

    def close(self):
        for site in (self.league, *self.tables):
            site.close()

    def table(self, name, folder=None):
        self.tables.append(TableSite(folder or self.folder / name, name))
        return self.tables[-1]

    def reconnect(self):
        """As when the league starts, and calls the tables."""
        self.intake = Intake(self.league.store, DropLog(), self.shared_names.__contains__)
        for table in self.tables:
            table.outbox.start_again()

    def exchange(self, tables, arrives=lambda: True):
        """One round. Returns whether any table had something to say."""
        messages = []
        for table in tables:
            if not table.outbox.greeted and arrives():
                table.outbox.take(Receipt(audit=True))
            messages += [(table.name, message) for message in table.outbox.due(self.now)]
        self.sent += messages
        for name, receipt in self.intake.take([each for each in messages if arrives()]).items():
            for table in tables:
                if table.name == name and arrives():
                    table.outbox.take(Receipt.decode(receipt.encode()))
        return bool(messages)

    def settle(self, *tables):
        """With no loss, until nobody has more to say."""
        self.now += RESEND_AFTER
        for table in (tables := tables or self.tables):
            table.outbox.records_changed()
        for _ in range(300):
            if not self.exchange(tables):
                return
        raise AssertionError("the talk never ends")
