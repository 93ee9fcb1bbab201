"""Matches to store, a clock to set, and ways to ill-treat a data folder."""

import ctypes
import hashlib
import json
import os
import random
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path

import pytest

from shutbox.rules import Rules
from shutbox.store import Saved, Store
from shutbox.text.faults import brief
from tests.rules.playing import new, played_at_random, turns

CLASSIC = Rules()
FORMATS = Path(__file__).with_name("formats")  # files that stand for users' cards
FRIDAY_NIGHT = datetime(2025, 6, 6, 21).timestamp()
HOUR, DAY = 3600, 86400
_ids = count(10_000)  # above the ids in formats/, whichever test comes first


@dataclass
class Clock:
    time: float = FRIDAY_NIGHT
    right: bool = True

    def now(self):
        return self.time

    def trusted(self):
        return self.right


def fresh(name="classic", **changes):
    return replace(new(name, **changes), id=f"m{next(_ids)}")


def solo(name="", left_open=(1, 2)):
    return turns(fresh(), left_open).named(1, name)


def duel(first, second, left_open=((1, 4), (2,)), **changes):
    """By default the second seat wins, by 2 to 5."""
    return turns(fresh(players=2, **changes), *left_open).named(1, first).named(2, second)


def any_match(rng, name="classic", **changes):
    return played_at_random(fresh(name, **changes), rng)


def finish(store, *matches):
    for match in matches:
        store.save(Saved(match, notes=store.load().notes))
    return list(matches)


def fill(store, matches, seed=1):
    rng = random.Random(seed)
    return finish(store, *(any_match(rng).named(1, rng.choice("ABC")) for _ in range(matches)))


def played_in(folder, matches, *, backed_up=0):
    """A closed store, whose automatic backup holds the first few of its matches."""
    with closing(Store(folder, Clock())) as store:
        played = fill(store, backed_up)
        if backed_up:
            store.maintain()
        return played + fill(store, matches - backed_up, seed=2)


def matches_in(records):
    return [result.match for result in records.results()]


def faces_of(*matches):
    rolled = [face for match in matches for face in match.faces]
    return tuple(map(rolled.count, range(1, 7)))


def board(records, period="all", rules=CLASSIC):
    (found,) = (each for each in records.summary(rules).boards if each.period == period)
    return {record.name: record for record in found.records}


def briefs(store):
    """The faults, but for the warning that the tests' own folder may earn."""
    return [each for each in map(brief, store.faults) if each != "Won't be kept"]


def after_a_cut(folder, name="cut"):
    """The folder as a pulled plug would leave it, with its store still open."""
    return shutil.copytree(folder, folder.with_name(name))


def mentions(folder, name):
    """The files that hold this name in any letter case, as UTF-8 or as JSON writes it."""
    forms = {form.lower().encode() for form in (name, json.dumps(name)[1:-1])}
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(f in path.read_bytes().lower() for f in forms)]


def sql(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(script).fetchall()


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "-shm" not in path.name)
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


@contextmanager
def read_only(folder):
    if sys.platform != "linux":
        pytest.skip("needs Linux's file modes")
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & 0o555)
    try:
        with _bound_by_modes():
            yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def _bound_by_modes():
    """Root writes anywhere, unless it lays CAP_DAC_OVERRIDE aside."""
    if sys.platform != "linux" or os.geteuid():
        yield
        return
    libc, version_3, dac_override = ctypes.CDLL(None), 0x20080522, 1 << 1
    header, sets = (ctypes.c_uint32 * 2)(version_3, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] = effective & ~dac_override
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        libc.capset(header, sets)


@contextmanager
def failing_writes():
    """The kernel refuses every write to a file, as it does for a dying card."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
