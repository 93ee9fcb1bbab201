"""`shutbox backup` and `shutbox restore`, with no daemon and beside a real one."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from shutbox.cli import main
from shutbox.protocol.client import request
from shutbox.store import Records, Saved, Store
from tests.rules.playing import roll
from tests.store.keeping import (
    contents,
    failing_writes,
    fill,
    fresh,
    matches_in,
    overwrite,
    played_in,
)
from tests.support.live import until

RUN_ON_A_MODEL_PANEL = """
import smbus2, shutbox.cli
from shutbox.virtual import i2c, panel_model
smbus2.SMBus = i2c.smbus_stand_in(panel_model.PanelModel())
raise SystemExit(shutbox.cli.main())
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my backup.db"


@pytest.fixture
def shutbox(folder, capsys):
    def run(*words, data=folder, status=0):
        assert main([*map(str, words), "--data", str(data)]) == status
        out, error = capsys.readouterr()
        assert error.count("\n") == bool(status)
        return error or out

    return run


def test_a_backup_moves_records_and_choices_to_a_new_box(shutbox, folder, file, tmp_path):
    with closing(Store(folder)) as store:
        played = fill(store, 3)
        store.save(Saved(roll(fresh(), 3, 5), notes={"house": {"game.hints": False}}))
    assert shutbox("backup", file) == f"Backed up 3 matches to {file}.\n"
    assert set(tmp_path.iterdir()) == {folder, file}
    assert shutbox("restore", file, data=tmp_path / "new") == f"Restored 3 matches from {file}.\n"
    records = Records.open(tmp_path / "new")
    assert matches_in(records) == played
    assert records.saved() == Saved(notes={"house": {"game.hints": False}})


def test_a_restore_can_be_undone(shutbox, folder, file):
    early = played_in(folder, 2)
    shutbox("backup", file)
    late = played_in(folder, 3)
    assert str(folder / "replaced-1.db") in shutbox("restore", file)
    assert matches_in(Records.open(folder)) == early
    shutbox("restore", folder / "replaced-1.db")
    assert matches_in(Records.open(folder)) == early + late


def test_a_restore_mends_a_damaged_store(shutbox, folder, file):
    played = played_in(folder, 3)
    shutbox("backup", file)
    overwrite(folder / "shutbox.db", 0, b"ruined")
    before = file.read_bytes()
    assert "damaged" in shutbox("backup", file, status=2)
    assert file.read_bytes() == before
    shutbox("restore", file)
    assert matches_in(Records.open(folder)) == played


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


NO_BACKUP = {
    "missing": (lambda path: path.unlink(), "there is no file"),
    "empty": (lambda path: path.write_bytes(b""), "not a sound"),
    "text": (lambda path: path.write_text("number,id\n" * 99), "not a sound"),
    "half": (lambda path: path.write_bytes(path.read_bytes()[:30000]), "not a sound"),
    "a bad page": (lambda path: overwrite(path, 8192, bytes(4096)), "not a sound"),
    "another database": (another_database, "not a sound"),
    "newer": (lambda path: overwrite(path, 60, (99).to_bytes(4)), "newer shutbox"),
}


@pytest.mark.parametrize("kind", NO_BACKUP)
def test_a_file_that_is_no_backup_changes_nothing(shutbox, folder, file, kind):
    played_in(folder, 3)
    shutbox("backup", file)
    spoil, cause = NO_BACKUP[kind]
    spoil(file)
    before = contents(folder)
    assert cause in shutbox("restore", file, status=2)
    assert contents(folder) == before


def test_a_backup_overwrites_only_an_earlier_backup(shutbox, folder, file, tmp_path):
    assert "no records" in shutbox("backup", file, status=2)
    played_in(folder, 1)
    shutbox("backup", file)
    played_in(folder, 1)
    played_in(tmp_path / "other", 1)
    assert "2 matches" in shutbox("backup", file)
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(tmp_path / "other"), contents(folder)
    for target, cause in {
        tmp_path / "notes.txt": "is not a backup",
        folder / "shutbox.db": "belongs to a store",
        tmp_path / "other/shutbox.db": "belongs to a store",
        tmp_path: "is a folder",
        tmp_path / "no/such.db": "there is no folder",
    }.items():
        assert cause in shutbox("backup", target, status=2)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (contents(tmp_path / "other"), contents(folder)) == before


def test_a_backup_that_cannot_be_written_leaves_the_last_one(shutbox, folder, file, tmp_path):
    played_in(folder, 2)
    shutbox("backup", file)
    before = contents(tmp_path)
    with failing_writes():
        error = shutbox("backup", file, status=2)
    assert ("no backup was made" in error, contents(tmp_path)) == (True, before)


def test_a_restore_is_refused_while_a_box_with_no_socket_holds_the_folder(shutbox, folder, file):
    played_in(folder, 2)
    shutbox("backup", file)
    with closing(Store(folder)):
        assert "another shutbox is using" in shutbox("restore", file, status=2)
    assert not (folder / "incoming.db").exists()


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_a_restore_under_sudo_leaves_everything_to_the_daemons_user(shutbox, folder, file):
    folder.mkdir()
    os.chown(folder, 1234, 1234)
    played_in(folder, 2)
    shutbox("backup", file)
    shutbox("restore", file)
    assert {path.stat().st_uid for path in folder.rglob("*")} == {1234}


def test_all_three_work_beside_a_running_daemon(shutbox, folder, file, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    with closing(Store(elsewhere)) as store:
        theirs = fill(store, 4)
        store.save(Saved(notes={"house": {"game.hints": False}}))
    shutbox("backup", file, data=elsewhere)
    with closing(Store(folder)) as store:
        fill(store, 2)
        store.save(Saved(roll(fresh(), 3, 5)))
    run = [sys.executable, "-c", RUN_ON_A_MODEL_PANEL, "run", "--data", folder]
    options = {"env": os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}, "text": True}
    with subprocess.Popen(run, stderr=subprocess.PIPE, **options) as daemon:
        try:
            assert any("is ready" in line for line in daemon.stderr)
            until((folder / "control.sock").is_socket)
            assert "2 matches" in shutbox("backup", tmp_path / "live.db")
            shutbox("restore", file)
            assert [r["id"] for r in json.loads(shutbox("history", "--json"))] == [
                match.id for match in theirs
            ]
            seen = request(folder, "snapshot")
            assert (seen["status"]["dice"], seen["house"]) == ([3, 5], {"game.hints": False})
            second = subprocess.run(run, capture_output=True, timeout=60, **options)
            assert (second.returncode, "another shutbox" in second.stderr) == (2, True)
        finally:
            daemon.kill()
    records = Records.open(folder)
    assert (matches_in(records), records.saved().match.faces) == (theirs, (3, 5))
