"""Connections: to write, and to read without leaving a trace.

SQLite reads its write-ahead log up to the first bad frame and says nothing of the rest. That is
right after a torn last write, but after damage it would silently bring back an older match, so the
log is checked here. The layouts are those of sqlite.org/fileformat2.html and walformat.html.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from shutbox.store.errors import Damaged, LostWrites, OlderFormat
from shutbox.store.records import schema
from shutbox.store.recovery.files import beside, size_of

BUSY_SECONDS = 2
_LOG_HEADER, _FRAME_HEADER = 32, 24  # bytes
_BYTE_ORDER = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}


def uri(path: Path, options: str = "mode=rw") -> str:
    return f"{path.absolute().as_uri()}?{options}"


def connect(target: str) -> Connection:
    return sqlite3.connect(
        target, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def in_memory() -> Connection:
    db = connect(":memory:")
    schema.create(db)
    return db


@contextmanager
def open_draft(draft: Path) -> Iterator[Connection]:
    """A draft is synced when it is published, and thrown away if anything fails."""
    with closing(connect(uri(draft))) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        yield db


def open_to_write(path: Path) -> Connection:
    # A connection that can write would fold the log into a newer version's file as it closed.
    with untouched(path) as target, closing(connect(target)) as db:
        version = schema.version_of(db)
    torn = False
    if _has_frames(path):
        with closing(connect(uri(path, "mode=ro"))) as db:
            version = schema.version_of(db)
        torn = _check_frames(path)
    if version < schema.FORMAT:
        raise OlderFormat(f"format {version}")
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(uri(path))))
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON;"
            "PRAGMA journal_mode = WAL;"
            # Every start after a pulled plug reads the whole log, so it is kept short.
            "PRAGMA wal_autocheckpoint = 250; PRAGMA journal_size_limit = 2000000;"
        )
        if torn:  # left there, its remains and the next torn write would look like damage
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        with transaction(db):
            db.execute("DELETE FROM state WHERE 0")  # SQLite opens a read-only file without a word
        on_failure.pop_all()
    return db


@contextmanager
def transaction(db: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """One steady view of a store, in the format that it has."""
    with untouched(path) as target, closing(connect(target)) as db:
        db.execute("BEGIN")
        schema.version_of(db)
        yield db


@contextmanager
def untouched(path: Path) -> Iterator[str]:
    """The URI by which to read a store so that no file is made or changed beside it."""
    if not size_of(path):
        raise Damaged("the file is empty" if path.exists() else "the file is missing")
    indexed, frames = beside(path, "-shm").exists(), _has_frames(path)
    if frames:
        _check_log_header(path)
    if indexed and (frames or size_of(beside(path, "-wal")) == 0):
        yield uri(path, "mode=ro&readonly_shm=1")
    elif not frames:
        yield uri(path, "mode=ro&immutable=1")  # plain mode=ro would create the log and its index
    else:
        import shutil
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            for suffix in ("", "-wal"):
                shutil.copyfile(beside(path, suffix), beside(copy, suffix))
            yield uri(copy, "mode=ro")


def _has_frames(path: Path) -> bool:
    return (size_of(beside(path, "-wal")) or 0) > _LOG_HEADER


def _check_log_header(path: Path) -> None:
    """The header is synced before any frame follows it, so no power cut tears it."""
    with beside(path, "-wal").open("rb") as log:
        header = log.read(_LOG_HEADER)
    if len(header) == _LOG_HEADER and (order := _BYTE_ORDER.get(header[:4])):
        first = second = 0
        for even, odd in struct.iter_unpack(f"{order}II", header[:24]):
            first = (first + even + second) & 0xFFFFFFFF
            second = (second + odd + first) & 0xFFFFFFFF
        if (first, second) == struct.unpack(">II", header[24:]):
            return
    raise LostWrites("its log has a bad header")


def _check_frames(path: Path) -> bool:
    """True if the last write was torn.

    Call it once SQLite has indexed the log, and with no connection open in this process.
    """
    with beside(path, "-shm").open("rb") as index:
        head = index.read(20)
    if len(head) < 20:
        return False
    (accepted,) = struct.unpack("=16xI", head)
    commits = 0
    with beside(path, "-wal").open("rb", buffering=0) as log:
        page_size, salt = struct.unpack(">8xI4x8s8x", log.read(_LOG_HEADER))
        log.seek(accepted * (_FRAME_HEADER + page_size), 1)
        while len(frame := log.read(_FRAME_HEADER)) == _FRAME_HEADER:
            commits += frame[8:16] == salt and any(frame[4:8])
            log.seek(page_size, 1)
    if commits > 1:  # one may be the write that the power cut interrupted
        raise LostWrites("its log breaks off before its last entries")
    return commits == 1
