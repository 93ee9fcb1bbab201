"""A damaged store is kept, its records come back, and play never stops."""

import random
import shutil
import sqlite3

import pytest

from shutbox.errors import UserError
from shutbox.store import Records, Saved, inspect_folder
from shutbox.text.faults import brief, line
from tests.rules.playing import roll
from tests.store.keeping import (
    CLASSIC,
    DAY,
    after_a_cut,
    board,
    briefs,
    contents,
    fill,
    finish,
    fresh,
    matches_in,
    overwrite,
    played_in,
    solo,
    sql,
)

PAGE = 4096
FRAME = 24 + PAGE
RUIN = {
    "header": lambda path: overwrite(path, 0, b"\xff" * 100),
    "schema": lambda path: overwrite(path, 100, b"\xff" * 3000),
    "empty": lambda path: path.write_bytes(b""),
    "zeros": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "text": lambda path: path.write_text("a shopping list\n"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE]),
}


@pytest.mark.parametrize("how", RUIN)
def test_records_come_back_from_the_backup_but_no_stale_match(folder, open_store, how):
    played = played_in(folder, 8, backed_up=5)
    RUIN[how](folder / "shutbox.db")
    ruin = (folder / "shutbox.db").read_bytes()
    with pytest.raises(UserError, match="damaged"):
        matches_in(Records.open(folder))
    assert brief(inspect_folder(folder)[0]) == "Store damaged"
    store = open_store()
    assert (briefs(store), store.load().match) == (["Store repaired"], None)
    assert matches_in(store.records) == played[:5]
    assert (folder / "damaged-1.db").read_bytes() == ruin
    assert store.save(Saved(solo()))
    assert brief(inspect_folder(folder)[0]) == "Was damaged"


def test_with_no_backup_it_starts_afresh_and_says_so(folder, open_store):
    played_in(folder, 3)
    RUIN["header"](folder / "shutbox.db")
    store = open_store()
    assert "no good backup" in line(store.faults[0])
    assert store.save(Saved(solo()))


def test_a_damaged_backup_gives_way_to_the_one_before(store, folder, open_store):
    played = fill(store, 3)
    store.maintain()
    fill(store, 3)
    store.maintain()
    store.close()
    RUIN["header"](folder / "shutbox.db")
    RUIN["cut short"](folder / "backups/auto-2.db")
    assert matches_in(open_store().records) == played


def test_a_changed_digit_is_caught_and_the_later_results_are_rescued(folder, open_store):
    played = played_in(folder, 30, backed_up=10)
    path = folder / "shutbox.db"
    body = f'{{"id":"{played[20].id}",'.encode()
    overwrite(path, path.read_bytes().rindex(body) + len(body) - 3, b"x")
    store = open_store()
    assert matches_in(store.records) == played[:20] + played[21:]
    assert "rescued: 19" in line(store.faults[0])
    assert sum(record.matches for record in board(store.records).values()) == 29


def test_no_ruined_page_stops_play_or_loses_what_was_backed_up(folder, open_store, clock):
    played = played_in(folder, 40, backed_up=30)
    for page in range((folder / "shutbox.db").stat().st_size // PAGE):
        copy = after_a_cut(folder, f"page{page}")
        overwrite(copy / "shutbox.db", page * PAGE, random.Random(page).randbytes(PAGE))
        store = open_store(copy)
        new = finish(store, solo("NEW"))
        store.summary(CLASSIC)
        store.maintain()
        found = matches_in(store.records)
        assert (found[:30], found[-1:]) == (played[:30], new), page
        assert briefs(store) == ["Store repaired"], page
        store.close()


@pytest.fixture
def three_rolls(store, folder):
    """A cut's folder, and where in its log each of the last three saves begins."""
    fill(store, 5)
    store.maintain()
    starts = []
    for face in (1, 2, 3):
        starts.append((folder / "shutbox.db-wal").stat().st_size)
        store.save(Saved(roll(fresh(), face, face)))
    return after_a_cut(folder), starts


def test_a_torn_last_write_is_no_damage(three_rolls, open_store):
    cut, starts = three_rolls
    overwrite(cut / "shutbox.db-wal", starts[2] + 100, b"torn")
    store = open_store(cut)
    assert (briefs(store), store.load().match.faces) == ([], (2, 2))


def test_nor_is_a_second_torn_write_over_the_remains_of_the_first(store, folder, open_store):
    def torn(store, folder, saved, name):
        log = folder / "shutbox.db-wal"
        before = log.read_bytes()
        store.save(saved)
        cut, after = after_a_cut(folder, name), log.read_bytes()
        frames = range(32, len(after), FRAME)
        first = next(at for at in frames if before[at : at + FRAME] != after[at : at + FRAME])
        overwrite(cut / log.name, first + 100, b"torn")
        return cut

    kept = Saved(roll(fresh(), 3, 5))
    store.save(kept)
    once = torn(store, folder, Saved(solo("AB")), "once")
    store = open_store(torn(open_store(once), once, Saved(roll(fresh(), 1, 1)), "twice"))
    assert (briefs(store), store.load()) == ([], kept)


@pytest.mark.parametrize("where", ["header", "middle"])
def test_a_damaged_log_never_brings_back_an_earlier_roll(three_rolls, open_store, where):
    cut, starts = three_rolls
    overwrite(cut / "shutbox.db-wal", 8 if where == "header" else starts[1] + 100, b"rot!")
    store = open_store(cut)
    assert (briefs(store), store.load().match) == (["Store repaired"], None)
    assert store.summary(CLASSIC).matches == 5
    assert (cut / "damaged-1.db-wal").exists()


def test_a_damaged_log_does_not_undo_what_the_backup_knows(store, folder, open_store):
    store.save(Saved(match := solo("AB"), notes={"house": "old"}))
    since = (folder / "shutbox.db-wal").stat().st_size
    store.remove_result(match.id)
    store.save(Saved(notes={"house": "new"}))
    store.maintain()
    cut = after_a_cut(folder)
    overwrite(cut / "shutbox.db-wal", since + 100, b"rot!")
    store = open_store(cut)
    assert (store.load().notes, matches_in(store.records)) == ({"house": "new"}, [])


@pytest.mark.parametrize("what", ["file", "folder"])
def test_deleting_the_store_in_mid_match_loses_nothing(store, folder, what):
    played = fill(store, 4)
    shutil.rmtree(folder) if what == "folder" else (folder / "shutbox.db").unlink()
    saved = Saved(roll(fresh(), 3, 5))
    assert store.save(saved)
    records = Records.open(folder)
    assert (matches_in(records), records.saved()) == (played, saved)


def test_damage_in_mid_match_keeps_the_match(folder, open_store):
    played = played_in(folder, 4, backed_up=4)
    store, saved = open_store(), Saved(roll(fresh(), 3, 5), notes={"house": 1})
    store.save(saved)
    RUIN["empty"](folder / "shutbox.db")
    assert store.summary(CLASSIC).matches == 4
    records = Records.open(folder)
    assert (matches_in(records), records.saved()) == (played, saved)


def test_backups_are_few_and_wait_for_growth_or_time(store, folder, clock):
    def backups():
        store.maintain()
        return sorted(contents(folder / "backups"))

    fill(store, 60)
    assert backups() == ["auto-1.db"]
    fill(store, 1)
    assert backups() == ["auto-1.db"]
    fill(store, 2)
    assert backups() == ["auto-1.db", "auto-2.db"]
    store.remove_name("A")
    assert backups()[-1] == "auto-3.db"
    clock.time += DAY
    assert backups()[-1] == "auto-3.db"
    fill(store, 1)
    assert backups() == ["auto-2.db", "auto-3.db", "auto-4.db"]


def test_an_sql_error_in_a_sound_store_sets_nothing_aside(folder, open_store):
    played = played_in(folder, 4, backed_up=2)
    refuse = "CREATE TRIGGER no BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'no'); END"
    sql(folder / "shutbox.db", refuse)
    store = open_store()
    played += finish(store, solo("AB"))
    store.maintain()
    assert (briefs(store), list(folder.glob("damaged*"))) == (["Not saving"], [])
    sql(folder / "shutbox.db", "DROP TRIGGER no")
    assert store.maintain()
    assert (briefs(store), matches_in(Records.open(folder))) == ([], played)


def test_a_mistaken_query_costs_no_record_and_no_ranking(store, folder):
    played = fill(store, 2)
    for _ in range(2):
        with pytest.raises(sqlite3.OperationalError):
            store.records.read(lambda db: db.execute("SELECT nonsense"))
        played += fill(store, 1)
    assert (briefs(store), matches_in(Records.open(folder))) == ([], played)


def test_an_sql_error_that_comes_of_damage_is_repaired(folder, open_store):
    played = played_in(folder, 4, backed_up=2)
    sql(folder / "shutbox.db", "DROP TABLE totals")
    store = open_store()
    played += finish(store, solo("AB"))
    assert (briefs(store), matches_in(store.records)) == (["Store repaired"], played)


def test_a_card_that_keeps_failing_never_pushes_out_every_good_backup(folder, open_store):
    played_in(folder, 5, backed_up=5)
    good = contents(folder / "backups")
    for _ in range(5):
        RUIN["header"](folder / "shutbox.db")
        store = open_store()
        fill(store, 1)
        store.maintain()
        store.close()
    assert good.items() < contents(folder / "backups").items()
    assert len(contents(folder / "backups")) == 4


def test_damage_that_keeps_coming_back_does_not_fill_the_card_with_copies(store, folder):
    fill(store, 2)
    store.maintain()
    for _ in range(6):
        store.rename_player("X", "Y")  # the database is closed for this, which folds its log in
        RUIN["empty"](folder / "shutbox.db")
        fill(store, 1)
    assert len(list(folder.glob("damaged-*.db"))) == 3
    assert briefs(store) == ["Store damaged", "Store repaired"]


def test_stray_bytes_anywhere_never_stop_play(folder, open_store):
    played = played_in(folder, 12, backed_up=8)
    for seed in range(40):
        rng, copy = random.Random(seed), after_a_cut(folder, f"seed{seed}")
        in_use = [at for at, byte in enumerate((copy / "shutbox.db").read_bytes()) if byte]
        for offset in rng.sample(in_use, rng.choice([1, 3, 20])):
            overwrite(copy / "shutbox.db", offset, rng.randbytes(1))
        store = open_store(copy)
        new = finish(store, solo("NEW"))
        store.summary(CLASSIC)
        store.maintain()
        found = matches_in(store.records)
        assert (found[:8], found[-1:]) == (played[:8], new), seed
        assert store.save(Saved()), seed
        store.close()
