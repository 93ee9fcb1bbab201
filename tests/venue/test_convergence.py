"""Whatever befalls a table or the league, the league ends up with what the tables hold."""

import os
import random
import shutil

import pytest

from shutbox.frozen import replace
from shutbox.rules import Move
from shutbox.store.records import league as league_records
from shutbox.venue.outbox import RESEND_AFTER
from tests.store.keeping import any_match, fill, finish, fresh, solo

NAMES = ["Ann", "ann", "Bob", "Zoë", "Cy"]
COMMON = ("do_play", "do_talk", "do_rename_the_table", "do_restore_the_table")
SEEDS = range(int(os.environ.get("SHUTBOX_HISTORIES", "8")))


@pytest.fixture(autouse=True)
def short_lists(monkeypatch):
    """So that a few results are enough for an audit to go by halves."""
    monkeypatch.setattr(league_records, "MOST_ITEMS", 3)


class History:
    """Each method whose name begins with `do_` is one thing that can happen."""

    def __init__(self, network, rng):
        self.network, self.league, self.rng = network, network.league, rng
        self.lost = {network.table(name): set() for name in ("bar", "snug")}
        self.renamed = set()
        for table in network.tables:
            finish(table.store, solo())
            table.store.maintain()  # takes the first automatic backup
            table.back_up()

    def step(self):
        events = [name for name in dir(self) if name.startswith("do_")]
        # A league that starts afresh hides what it missed before, so that must be rare.
        weights = [1 if "league" in name else 8 if name in COMMON else 4 for name in events]
        (event,) = self.rng.choices(events, weights)
        table = self.rng.choice(self.network.tables)
        getattr(self, event)(table)
        table.outbox.records_changed()
        return event, table.name

    def do_play(self, table):
        for _ in range(self.rng.randint(1, 3)):
            match = replace(any_match(self.rng, "evens"), id=f"{self.rng.getrandbits(64):x}")
            finish(table.store, match.named(1, self.rng.choice(NAMES)))

    def do_take_back(self, table):
        (slip,) = finish(table.store, fresh(dice="own").then(Move(())))
        self.do_talk(table)
        (back,) = finish(table.store, slip.taken_back())
        if self.rng.random() < 0.5:
            finish(table.store, back.then(Move((9,))).then(Move(())))

    def do_rate(self, table):
        for match_id in list(table.holds())[-2:]:
            table.store.rate(match_id, (self.rng.random(),))

    def do_remove_a_result(self, table):
        if held := list(table.holds()):
            table.store.remove_result(self.rng.choice(held))

    def do_change_a_player(self, table):
        names = list(table.store.records.names())
        self.rng.shuffle(names)
        if len(names) > 1 and self.rng.random() < 0.4:
            table.store.rename_player(*names[:2])
        elif names and self.rng.random() < 0.5:
            table.store.rename_player(names[0], f"N{self.rng.getrandbits(30)}")
        elif names:
            table.store.remove_name(names[0])

    def do_clear(self, table):
        if self.rng.random() < 0.4:
            table.store.clear_records()

    def do_rename_the_table(self, table):
        """Sometimes to a name that it had before."""
        table.name = table.folder.name + self.rng.choice(["", "-2", "-3"])
        self.renamed.add(table)
        table.start()

    def do_back_up(self, table):
        for site in (table, self.league):
            site.store.maintain()
            site.back_up()

    def do_restore_the_table(self, table):
        if table.backups:
            table.restore(self.rng.choice(table.backups))

    def do_repair_the_table(self, table):
        before = self.ever_held(table)
        table.ruin()
        self.lost[table] |= before - self.ever_held(table)

    def do_restore_the_league(self, _):
        if self.league.backups:
            self.league.restore(self.rng.choice(self.league.backups))
            self.network.reconnect()

    def do_repair_the_league(self, _):
        self.league.ruin()
        self.network.reconnect()

    def do_move_the_league(self, _):
        self.league.close()
        shutil.rmtree(self.league.folder)
        self.league.start()
        self.network.reconnect()

    def do_talk(self, table):
        """For a while, with messages lost either way, and perhaps without the other table."""
        tables = self.rng.choice([[table], self.network.tables])
        loss = self.rng.choice([0, 0, 0.3])
        for _ in range(self.rng.randint(1, 12)):
            self.network.now += self.rng.choice([0, RESEND_AFTER])
            self.network.exchange(tables, lambda: self.rng.random() >= loss)

    def ever_held(self, table):
        query = "SELECT id FROM results UNION SELECT id FROM retired"
        return table.store.records.read(lambda db: {each for (each,) in db.execute(query)})

    def check(self):
        self.network.settle()
        expected = {id_: each for table in self.lost for id_, each in table.holds().items()}
        # A renamed table can't be told from its clone, so the league keeps what its card lost.
        excused = {id_ for table in self.renamed for id_ in self.lost[table]} - set(expected)
        held = self.league.holds()
        assert {id_: each for id_, each in held.items() if id_ not in excused} == expected
        assert sum(each.matches for each in self.league.store.records.roster(0, 999)) == sum(
            bool(match.names[0]) for match, *_ in held.values()
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_random_histories_converge(network, seed):
    history = History(network, random.Random(seed))
    for step in range(1, 61):
        print(*history.step())
        if step % 10 == 0:
            history.check()


@pytest.fixture
def bar(network):
    """A table whose five results the league has."""
    table = network.table("bar")
    fill(table.store, 5)
    table.store.maintain()
    network.settle()
    assert len(network.league.holds()) == 5
    return table


def test_what_a_repair_lost_leaves_the_league(network, bar):
    finish(bar.store, solo())
    network.settle()
    bar.ruin()
    network.settle()
    assert network.league.holds() == bar.holds()
    assert len(bar.holds()) == 5


def test_a_new_card_under_the_old_name_takes_nothing_from_the_league(network, bar):
    new = network.table("bar", network.folder / "new card")
    finish(new.store, solo())
    network.settle(new)
    assert network.league.holds() == bar.holds() | new.holds()


def test_a_backup_on_a_new_box_with_a_new_name_still_owns_its_results(network, bar):
    new = network.table("snug")
    new.restore(bar.back_up())
    new.store.remove_result(next(iter(new.holds())))
    new.store.remove_name("A")
    network.settle(new)
    assert network.league.holds() == new.holds() != bar.holds()


def test_clearing_a_clone_leaves_the_first_tables_results(network, bar):
    bar.close()
    clone = network.table("snug", shutil.copytree(bar.folder, network.folder / "clone"))
    bar.start()
    network.settle()
    clone.store.clear_records()
    finish(clone.store, solo())
    network.settle()
    clone.start()
    network.settle(clone)
    assert network.league.holds() == bar.holds() | clone.holds()


def test_clones_that_share_a_name_keep_each_others_results(network, bar):
    bar.close()
    clone = network.table("bar", shutil.copytree(bar.folder, network.folder / "clone"))
    bar.start()
    network.shared_names.add("bar")
    for table in (bar, clone):
        finish(table.store, solo())
        network.settle(table)
    assert network.league.holds() == bar.holds() | clone.holds()


def test_another_table_can_neither_change_nor_remove_a_result(network, bar):
    thief = network.table("snug")
    match, *_ = next(iter(bar.holds().values()))
    finish(thief.store, match.named(1, "THIEF"))
    network.settle(thief)
    assert network.league.holds() == bar.holds()
    thief.store.remove_result(match.id)
    network.settle(thief)
    assert network.league.holds() == bar.holds()


def test_a_name_leaves_the_leagues_files_once_no_table_has_it(network):
    def files_with_it():
        network.settle()
        network.intake.erase_removed_names()
        network.league.store.maintain()
        files = (path for path in network.league.folder.rglob("*") if path.is_file())
        return [path.name for path in files if b"Rudolph" in path.read_bytes()]

    for table in map(network.table, ("bar", "snug")):
        finish(table.store, solo("Rudolph"))
    for table in network.tables:
        assert "auto-1.db" in files_with_it()
        table.store.remove_name("rudolph")
    assert files_with_it() == []


def test_an_audit_is_one_message_when_all_agrees_and_few_when_one_result_differs(network, bar):
    fill(bar.store, 59)
    network.settle()
    network.sent.clear()
    network.settle()
    assert len(network.sent) == 1
    bar.store.remove_result(next(iter(bar.holds())))
    network.settle()
    assert len(network.league.holds()) == 63
    assert len(network.sent) <= 1 + 2 * 6 + 1
