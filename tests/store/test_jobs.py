"""Long work is a job. Each is held up in its middle here, and saves must go on all the same."""

import shutil
import threading
from contextlib import contextmanager

import pytest

from shutbox.store import Records, Saved, stage_restore
from shutbox.store.records import changes, schema
from shutbox.store.recovery import copying, database, files
from tests.rules.playing import roll
from tests.store.keeping import (
    CLASSIC,
    FORMATS,
    after_a_cut,
    briefs,
    faces_of,
    finish,
    fresh,
    matches_in,
    overwrite,
    played_in,
    solo,
    sql,
)

PATIENCE = 60


@contextmanager
def held_up(monkeypatch, start, owner=schema, name="fill"):
    """Starts a job, and keeps it inside that function of its own until the block ends."""
    inside, go_on, real = threading.Event(), threading.Event(), getattr(owner, name)

    def wait_first(*arguments):
        if threading.current_thread() is not threading.main_thread():
            inside.set()
            assert go_on.wait(PATIENCE)
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, wait_first)
        starter = threading.Thread(target=start)
        starter.start()
        try:
            assert inside.wait(PATIENCE)
            yield
        finally:
            go_on.set()
            starter.join()


@pytest.mark.parametrize(
    "job", ["backup", "upgrade", "repair", "rename", "erase", "clear", "restore"]
)
def test_a_match_played_during_a_job_is_saved_ranks_and_outlasts_a_cut(
    folder, open_store, monkeypatch, job
):
    played_in(folder, 4, backed_up=3)
    if job == "upgrade":
        shutil.copyfile(FORMATS / "format1.db", folder / "shutbox.db")
    elif job == "repair":
        overwrite(folder / "shutbox.db", 0, b"ruined")
    elif job == "restore":
        stage_restore(folder / "backups/auto-1.db", folder)
    store = open_store(threaded=True)
    start, *inside = {
        "rename": (lambda: store.rename_player("A", "Z"), changes, "make"),
        "erase": (lambda: store.remove_name("A"),),
        "clear": (store.clear_records, changes, "make"),
        "restore": (store.restore_incoming,),
    }.get(job, (store.maintain,))
    match, saved = solo("NEW"), Saved(roll(fresh(), 3, 5), notes={"begun": True})
    with held_up(monkeypatch, start, *inside):
        assert store.save(Saved(match)) and store.save(saved)
        assert store.summary(CLASSIC).key == "classic"
        cut = after_a_cut(folder)
    store.maintain(wait=PATIENCE)
    for each, place in ((store, folder), (open_store(cut), cut)):
        records = Records.open(place)
        assert (matches_in(records)[-1], records.saved()) == (match, saved)
        assert "NEW" in [line.name for line in records.board(CLASSIC, "all")]
        assert briefs(each) == ["Store repaired"] * (job == "repair")


def test_a_backlog_that_outlives_its_writing_counts_nothing_twice(folder, open_store, monkeypatch):
    store = open_store(threaded=True)
    with held_up(monkeypatch, lambda: store.rename_player("X", "Y"), changes, "make"):
        played = finish(store, solo("AB"), solo("CD"))
        backlog = (folder / "backlog").read_bytes()
    store.maintain(wait=PATIENCE)
    store.close()
    (folder / "backlog").write_bytes(backlog)
    store = open_store()
    assert (matches_in(store.records), store.summary(CLASSIC).faces) == (played, faces_of(*played))


def test_a_backup_gives_way_to_a_removal(folder, open_store, monkeypatch):
    monkeypatch.setattr(copying, "_STEPS_BETWEEN_PAUSES", 10)
    played_in(folder, 4)
    store = open_store(threaded=True)
    with held_up(monkeypatch, store.maintain):
        store.rename_player("A", "Z")
    store.maintain(wait=PATIENCE)
    (backup,) = files.backups(folder)
    assert ("Z",) in sql(backup, "SELECT name FROM players")


def test_a_backup_whose_database_is_closed_under_it_is_no_fault(folder, open_store, monkeypatch):
    played_in(folder, 4)
    store, told = open_store(threaded=True), []
    store.on_change = lambda: told.extend(briefs(store))
    with held_up(monkeypatch, store.maintain, database, "open_draft"):
        store.rename_player("A", "Z")
    store.maintain(wait=PATIENCE)
    (backup,) = files.backups(folder)
    assert (told, ("Z",) in sql(backup, "SELECT name FROM players")) == ([], True)


def test_a_folder_is_not_unused_at_any_moment_of_installing(folder, monkeypatch):
    played_in(folder, 1)
    (folder / files.DATABASE).rename(folder / f"next.{files.SUPERSEDED}")
    monkeypatch.setattr(files, "backups", lambda _: files.finish_installing(folder))
    assert not files.is_unused(folder)


def test_a_closed_store_refuses_a_save(store):
    store.close()
    with pytest.raises(ValueError, match="closed"):
        store.save(Saved())


def test_a_job_tells_when_it_has_changed_the_records(folder, open_store):
    played_in(folder, 4, backed_up=4)
    overwrite(folder / "shutbox.db", 0, b"ruined")
    store, told = open_store(threaded=True), []
    store.on_change = lambda: told.append((store.version, briefs(store)))
    assert (store.has_jobs, store.version, list(folder.glob("damaged*"))) == (True, 0, [])
    assert store.maintain(wait=PATIENCE)
    assert (told[-1], store.alive) == ((1, ["Store repaired"]), True)
