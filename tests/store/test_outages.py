"""A card that can't be written: play goes on in memory, and is saved once it can be."""

import subprocess
import sys
from pathlib import Path

import pytest

from shutbox.store import Records, Saved, inspect_folder, stage_restore
from shutbox.store.recovery import backlog, files
from shutbox.text.faults import brief, line
from tests.rules.playing import roll
from tests.store.keeping import (
    CLASSIC,
    after_a_cut,
    board,
    briefs,
    contents,
    faces_of,
    failing_writes,
    fill,
    finish,
    fresh,
    matches_in,
    played_in,
    read_only,
    solo,
)


@pytest.mark.parametrize("stop", ["clean", "cut", "cut, with no index"])
def test_a_read_only_store_shows_its_records_and_catches_up(store, folder, open_store, stop):
    played = fill(store, 3)
    store.save(Saved(played[-1], notes={"house": 1}))
    store.close() if stop == "clean" else (folder := after_a_cut(folder))
    if "no index" in stop:
        (folder / "shutbox.db-shm").unlink()
    before = contents(folder)
    with read_only(folder):
        store = open_store(folder)
        assert briefs(store) == ["Card read-only"]
        assert store.load() == Saved(played[-1], notes={"house": 1})
        match = solo("AB")
        assert not store.save(Saved(match, notes={"house": 2}))
        assert not store.maintain()
        assert store.summary(CLASSIC).matches == 3
        assert matches_in(Records.open(folder)) == played
        assert brief(inspect_folder(folder)[0]) == "Card read-only"
    assert contents(folder) == before
    assert store.maintain()
    records = Records.open(folder)
    assert matches_in(records) == [*played, match.marked("unsaved")]
    assert (briefs(store), records.saved().notes) == ([], {"house": 2})
    assert records.summary(CLASSIC).faces == faces_of(*played, match)


def test_a_folder_that_cannot_be_made(tmp_path, open_store):
    with read_only(tmp_path):
        store = open_store()
        assert not store.save(Saved(solo()))
        assert briefs(store) == ["Card read-only"]
    store.maintain()
    assert store.save(Saved(solo()))


def test_a_file_in_the_folders_place(folder, open_store):
    folder.write_text("mine")
    store = open_store()
    assert not store.save(Saved(solo()))
    assert (briefs(store), folder.read_text()) == (["Not saving"], "mine")
    assert "not a folder" in line(inspect_folder(folder)[0])


def test_writes_that_fail_in_mid_match(store, folder):
    (ranked,) = finish(store, solo("AB"))
    under_way = roll(fresh(), 3, 5)
    with failing_writes():
        finish(store, ranked.named(1, "CD"), solo("EF"), under_way)
        store.maintain()
        during = briefs(store), list(board(store.records))
    assert during == (["Not saving"], ["AB"])
    assert store.maintain()
    records = Records.open(folder)
    assert (records.saved().match, list(board(records))) == (under_way, ["CD"])
    assert [match.marks for match in matches_in(records)] == [set(), {"unsaved"}]


def test_removals_during_an_outage_reach_the_card(store):
    _, _, gone, _ = finish(store, solo("BAD"), solo("OK"), solo("X"), solo("OK"))
    with failing_writes():
        store.remove_name("BAD")
        store.remove_result(gone.id)
        shown = store.summary(CLASSIC)
    assert "BAD" not in repr(shown) and "OK" in shown.roster
    store.maintain()
    assert [match.names for match in matches_in(store.records)] == [("",), ("OK",), ("OK",)]
    with failing_writes():
        store.clear_records()
        finish(store, solo("NEW"))
        shown = store.summary(CLASSIC)
    assert shown.matches == 0
    store.maintain()
    assert [match.names for match in matches_in(store.records)] == [("NEW",)]


def test_a_clearing_that_never_reached_the_card_spares_a_later_restore(store, folder, tmp_path):
    played = fill(store, 3)
    store.records.backup_to(tmp_path / "backup.db")
    with failing_writes():
        store.clear_records()
    stage_restore(tmp_path / "backup.db", folder)
    store.restore_incoming()
    assert matches_in(Records.open(folder)) == played


def test_a_long_outage_holds_only_so_many_results(store, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_RESULTS", 5)
    with failing_writes():
        played = fill(store, 12)
    store.maintain()
    assert [match.id for match in matches_in(store.records)] == [m.id for m in played[-5:]]


def test_a_store_both_damaged_and_read_only_shows_the_backup(folder, open_store):
    played = played_in(folder, 4, backed_up=3)
    (folder / "shutbox.db").write_text("ruined")
    with read_only(folder):
        store = open_store()
        assert (briefs(store), store.summary(CLASSIC).matches) == (["Card read-only"], 3)
    store.maintain()
    assert (briefs(store), matches_in(store.records)) == (["Store repaired"], played[:3])


@pytest.mark.parametrize(
    ("root", "inner", "warned"),
    [("overlay", "ext4", False), ("ext4", "overlay", True), ("ext4", "tmpfs", True)],
)
def test_the_nearest_mount_decides_the_warning(
    tmp_path, monkeypatch, open_store, root, inner, warned
):
    mounts = tmp_path / "mounts"
    mounts.write_text(f"a / {root} rw 0 0\nb {tmp_path.resolve()}/my\\040pub {inner} rw 0 0\n")
    monkeypatch.setattr(files, "MOUNTS", mounts)
    store = open_store(tmp_path / "my pub/data")
    assert [brief(fault) for fault in store.faults] == ["Won't be kept"] * warned
    assert store.save(Saved(solo()))


@pytest.mark.parametrize("story", ["fills_in_play", "full_at_start", "mounted_read_only"])
def test_on_a_real_small_mount(tmp_path, story):
    private = ["unshare", "--map-root-user", "--mount"]
    try:
        subprocess.run([*private, "mount", "-t", "tmpfs", "card", tmp_path], check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs a mount namespace")
    command = [*private, sys.executable, "-m", "tests.store.small_card", story, tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
