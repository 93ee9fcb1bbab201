"""The stored format. The files in formats/ stand for users' cards, and are never made again."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from shutbox.errors import UserError
from shutbox.rules import Move
from shutbox.rules.records import Record
from shutbox.store import Records, Saved, inspect_folder, result_to_json, stage_restore
from shutbox.store.records import results, schema
from shutbox.store.recovery import copying, files
from shutbox.store.recovery.files import volatile
from shutbox.virtual.box import VirtualBox
from tests.store.keeping import (
    CLASSIC,
    FORMATS,
    after_a_cut,
    board,
    briefs,
    contents,
    fill,
    finish,
    matches_in,
    mentions,
    solo,
    sql,
)


@pytest.fixture
def format1(folder):
    folder.mkdir()
    return shutil.copyfile(FORMATS / "format1.db", folder / "shutbox.db")


def assert_holds_format1s_results(records):
    expected = json.loads((FORMATS / "format1.json").read_text())
    for result, fields in zip(records.results(), expected, strict=True):
        assert result_to_json(result).items() >= fields.items()
    assert board(records)["AB"] == Record("AB", 3, 2, 3, 1, 7 / 3, 1.5, 1)
    assert records.names() == ("GUEST", "AB", "Zoë", "猫", "ZZ")


def test_every_format_has_a_fixture():
    versions = range(1, schema.FORMAT + 1)
    assert {path.stem for path in FORMATS.glob("format?.db")} == {f"format{n}" for n in versions}


def test_format_1_opens_with_all_it_held_and_play_goes_on(format1, store):
    assert briefs(store) == []
    assert_holds_format1s_results(store.records)
    saved = store.load()
    assert (saved.match.progress.dice, saved.left.faces_owed) == ((3, 5), (1, 2))
    assert saved.notes["house"] == {"game.hints": False}
    assert store.summary(CLASSIC).faces == (42, 68, 59, 64, 39, 21)
    assert sql(format1, "SELECT number FROM results WHERE waiting") == [(19,), (20,)]
    assert store.save(Saved(saved.match.then(Move((8,)))))
    finish(store, solo("AB"))
    assert board(store.records)["AB"].matches == 4


def test_a_box_resumes_from_format_1_with_its_choices(format1, folder):
    with VirtualBox(data=folder) as box:
        status, state = box.status(), box.snapshot.state
        assert (status["phase"], status["dice"], status["misplaced"]) == ("choosing", [3, 5], [9])
        assert (state.settings.game.hints, state.settings.box.sound) == (False, False)
        assert state.saved.wrong_codes == 1
        assert box.command("switches")["counts"]["9"] == {"operations": 40, "bounces": 2}


def test_format_1_is_read_in_place_and_restored(format1, folder, tmp_path, open_store):
    assert_holds_format1s_results(Records.open(folder))
    other = open_store(tmp_path / "other")
    stage_restore(format1, tmp_path / "other")
    other.restore_incoming()
    assert_holds_format1s_results(other.records)


def test_a_reader_gives_a_large_old_stores_history_but_leaves_its_upgrade_to_the_game(
    format1, folder, monkeypatch
):
    monkeypatch.setattr(copying, "LARGEST_TO_UPGRADE_FOR_A_READ", 1000)
    assert len(matches_in(Records.open(folder))) == 21
    with pytest.raises(UserError, match="yet to upgrade"):
        Records.open(folder).names()


def test_format_2_opens_with_all_it_held(folder, open_store):
    folder.mkdir()
    shutil.copyfile(FORMATS / "format2.db", folder / "shutbox.db")
    records = open_store().records
    assert [each.name for each in records.roster()] == ["Ann", "Di", "Bob", "Cy", "Newcomer"]
    found = [
        (each.match.progress.totals, each.match.progress.winners) for each in records.results()
    ]
    assert found == [((5, 2), (1,)), ((21,), (1,)), ((3, 5, 2, 4), (1, 3)), ((36, None), ())]
    assert [each.name for each in records.head_to_head("Ann")] == ["Bob", "Di"]


@pytest.fixture
def released(folder):
    """A data folder as the first release left it at a power cut, in mid-match."""
    return shutil.copytree(FORMATS / "format1-folder", folder)


def assert_holds_the_sams(records):
    assert [match.names for match in matches_in(records)][:7] == [
        ("Sam",), ("sam",), ("Twin", "Twin 2"), ("SAM", "Ann"), ("Ann", "ann 2"),
        ("Ann", "", "Bob"), ("?\u200d",),
    ]  # fmt: skip
    lines = board(records)
    assert lines["SAM"] == Record("SAM", 3, 2, 3, 1, 4 / 3, 1.5, 1)
    assert [(lines[name].wins, lines[name].average) for name in ("Twin", "Twin 2")] == [
        (0, 5),
        (1, 2),
    ]
    assert [each[:2] for each in records.roster()][:2] == [("Ann", 3), ("SAM", 3)]
    assert set(records.names()) == {"SAM", "Ann", "ann 2", "Bob", "Twin", "Twin 2", "?\u200d"}
    rivals = (("ann 2", 1, 1, 0, 0), ("Bob", 1, 0, 0, 1), ("SAM", 1, 0, 1, 0))
    assert records.head_to_head("ann") == rivals


def test_a_released_data_folder_opens_whole(released, open_store, clock):
    before = contents(released)
    assert_holds_the_sams(Records.open(released))
    assert (inspect_folder(released), contents(released)) == (volatile(released), before)
    store = open_store()
    assert_holds_the_sams(store.records)
    saved = store.load()
    assert (saved.match.names, saved.match.faces, briefs(store)) == (("Sam", "SAM 2"), (3, 5), [])
    assert (saved.notes["ignored"], saved.notes["tally"]) == ([4], [2, 1])
    clock.time = 1749243600
    assert board(store.records, "tonight") == board(store.records)
    assert sql(released / "shutbox.db", "PRAGMA user_version") == [(schema.FORMAT,)]


def test_a_box_resumes_from_a_released_data_folder(released):
    with VirtualBox(data=released) as box:
        saved = box.snapshot.state.saved
        assert (saved.match.progress.dice, saved.wins, saved.ignored) == ((3, 5), (2, 1), (4,))


def test_what_an_upgrade_counts_is_what_play_would_have_counted(format1, store, open_store):
    def counted(records):
        boards = [board(records, rules=rules) for rules in records.rule_sets()]
        return boards, records.roster(), [(p.player_key, p.place) for p in records.placings(0, 99)]

    replayed = open_store(None)
    for result in store.records.results():
        replayed.write_to_disk(lambda db, _, each=result: results.put(db, each, ["all"]))
    assert counted(store.records) == counted(replayed.records)


def test_a_released_backup_is_restored_whole_but_for_its_boxs_hardware(store, folder):
    store.save(Saved(notes={"house": {"pins.tiles": [5, 6], "box.sound": False}, "ignored": []}))
    assert stage_restore(FORMATS / "format1-backup.db", folder) == 7
    store.restore_incoming()
    assert_holds_the_sams(store.records)
    house = {"game.hints": False, "pins.tiles": [5, 6]}
    notes = {"house": house, "table": {"game.players": 2}, "ignored": []}
    assert store.load().notes == Records.open(folder).saved().notes == notes


def test_a_damaged_released_store_is_repaired_from_its_released_backup(released, open_store):
    sql(released / "shutbox.db", "UPDATE results SET checksum = 0 WHERE number = 2")
    store = open_store()
    assert_holds_the_sams(store.records)
    assert (briefs(store), store.load().notes["ignored"]) == (["Store repaired"], [4])


def test_a_name_is_erased_from_what_the_release_wrote(released, open_store):
    open_store().remove_name("twin")
    assert mentions(released, '"Twin"') == []


def test_a_cut_at_any_step_of_an_upgrade_loses_nothing(released, open_store, monkeypatch):
    store, cuts = open_store(threaded=True), []
    match = store.load().match.then(Move((8,)))
    assert store.save(Saved(match, notes={"begun": True}))

    def cut_before(owner, name):
        real = getattr(owner, name)

        def step(*arguments):
            cuts.append(after_a_cut(released, f"cut{len(cuts)}"))
            return real(*arguments)

        patch.setattr(owner, name, step)

    with monkeypatch.context() as patch:
        for owner, name in ((Path, "replace"), (files, "delete"), (schema, "check_values")):
            cut_before(owner, name)
        store.maintain(wait=60)
    assert len(cuts) > 6
    for cut in cuts:
        after = open_store(cut)
        assert_holds_the_sams(after.records)
        assert (after.load(), briefs(after)) == (Saved(match, notes={"begun": True}), [])


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_an_upgrade_that_is_killed_loses_nothing(released, open_store):
    program = """if True:
        import os, pathlib, sys, shutbox.store as store
        store.records.shares.add_up = lambda *_: os.kill(os.getpid(), 9)
        store.Store(pathlib.Path(sys.argv[1]))"""
    assert subprocess.run([sys.executable, "-c", program, released]).returncode == -signal.SIGKILL
    assert_holds_the_sams(open_store().records)


def test_a_failed_upgrade_changes_nothing_and_play_goes_on(
    format1, folder, open_store, monkeypatch
):
    monkeypatch.setattr(schema, "_SHARES_FROM_FORMAT_1", "SELECT nonsense")
    before = contents(folder)
    store = open_store()
    assert not store.save(Saved(solo()))
    assert briefs(store) == ["Older records"]
    store.close()
    assert contents(folder) == before
    with pytest.raises(UserError, match="could not be upgraded"):
        Records.open(folder).names()


@pytest.mark.parametrize("where", ["file", "log"])
def test_a_newer_store_is_left_untouched(store, folder, open_store, tmp_path, where):
    fill(store, 2)
    store.records.backup_to(tmp_path / "backup.db")
    store.write_to_disk(lambda db, _: db.execute("PRAGMA user_version = 99"))
    store.close() if where == "file" else (folder := after_a_cut(folder))
    before = contents(folder)
    store = open_store(folder)
    assert not store.save(Saved(solo()))
    store.maintain()
    assert briefs(store) == ["Newer records"]
    stage_restore(tmp_path / "backup.db", folder)
    for act in (store.restore_incoming, lambda: Records.open(folder)):
        with pytest.raises(UserError, match="newer shutbox"):
            act()
    store.close()
    assert contents(folder) == before
