"""The ways in which storage fails, and the fault that tells of each."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.text.faults import line
from shutbox.translation import _


class StoreError(Exception):
    """A failure of the storage that neither SQLite nor the system reports as one."""


class Damaged(StoreError):
    pass


class LostWrites(Damaged):
    """The log breaks off early. The file then looks sound, but is out of date."""


class Vanished(Damaged):
    """The file was deleted or replaced while it was open."""


class OlderFormat(StoreError):
    pass


class NewerFormat(StoreError):
    pass


class UpgradeFailed(StoreError):
    pass


class InUse(StoreError):
    pass


# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
FAILURES = (StoreError, sqlite3.DatabaseError, OSError, UnicodeDecodeError)

_KINDS = {NewerFormat: "store-newer", UpgradeFailed: "store-older", InUse: "store-in-use"}
_NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, UserError)
_SQL_ERRORS = (
    sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG,
)  # fmt: skip


def is_damage(error: BaseException) -> bool:
    """Whether the file itself is at fault, so that waiting would not mend it."""
    if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, sqlite3.ProgrammingError):
        # Text that is not UTF-8 comes with no code.
        return _code(error) in (None, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, Damaged | UnicodeDecodeError)


def is_sql_error(error: BaseException) -> bool:
    """Damage can cause one, but so can a mistake of ours. Only a check of the file tells which."""
    return _code(error) in _SQL_ERRORS


def needs_check(error: BaseException) -> bool:
    return is_damage(error) or is_sql_error(error)


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Stored values that make no sense are damage."""
    try:
        yield
    except _NONSENSE as error:
        raise Damaged(f"{what} can't be read") from error


def reason(error: BaseException) -> str:
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split())[:120]


def fault_of(error: BaseException, place: Path) -> Fault:
    """For a failure to write in a folder, or to use a file."""
    return Fault.of(_kind(error, place), place=str(place), reason=reason(error))


def explain(error: BaseException, place: Path) -> str:
    return line(fault_of(error, place))


def unreadable(error: BaseException, place: Path) -> Fault:
    if isinstance(error, StoreError) or is_damage(error):
        return fault_of(error, place)
    return Fault.of("store-unreadable", place=str(place), reason=reason(error))


def nothing_restored(error: BaseException, folder: Path) -> UserError:
    return UserError(_("nothing was restored: {cause}", cause=explain(error, folder)))


def _kind(error: BaseException, place: Path) -> str:
    from shutil import disk_usage

    for error_type, kind in _KINDS.items():
        if isinstance(error, error_type):
            return kind
    if is_damage(error):
        return "store-damaged"
    number, code = getattr(error, "errno", None), _code(error)
    if number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or code == sqlite3.SQLITE_FULL:
        return "card-full"
    # On a full or read-only disk SQLite may report only an I/O error, so look at the place too.
    exists, effective = os.access(place, os.F_OK), os.access in os.supports_effective_ids
    try:
        if exists and disk_usage(place).free < 64 * 1024:
            return "card-full"
    except OSError:
        return "not-saving"
    if (
        number in (errno.EROFS, errno.EACCES, errno.EPERM)
        or code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)
        or (exists and not os.access(place, os.W_OK, effective_ids=effective))
    ):
        return "card-read-only"
    return "not-saving"


def _code(error: BaseException) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF
