"""Reading the text files that people type, however their editor saved them."""

import codecs
import re
from pathlib import Path

from shutbox.errors import UserError
from shutbox.translation import _

MEGABYTE = 1024 * 1024

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff")
# How each format begins, in lower case; and for a zip archive, a name that tells whose it is.
_FORMATS = (
    (b"{\\rtf", b"", "Rich Text (RTF)"),
    (b"%pdf-", b"", "PDF"),
    (b"\xd0\xcf\x11\xe0", b"", "Word (.doc)"),
    (b"pk\3\4", b"opendocument.", "OpenDocument (.odt)"),
    (b"pk\3\4", b"word/document", "Word (.docx)"),
    (b"pk\3\4", b"xl/workbook", "Excel (.xlsx)"),
    (b"pk\3\4", b"Document.iwa", "Pages"),
    (b"pk\3\4", b"", "ZIP"),
    (b"bplist00", b"", "Web Archive"),
    (b"<!doctype html", b"", "HTML"),
    (b"<html", b"", "HTML"),
    (b"<?xml", b"", "XML"),
)


def read_text(path: Path, limit_mb: int) -> str:
    """The file's text with plain newlines. A file past the limit is refused unread."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit_mb * MEGABYTE + 1)
    except OSError as error:
        raise UserError(f"{path}: {_unreadable(path, error)}") from None
    try:
        return _text(raw, limit_mb)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def plain_punctuation(text: str) -> str:
    """Undo a word processor's curly quotes and special spaces."""
    return text.translate(_PLAIN)


def trimmed(text: str) -> str:
    """Without the spaces around it, including those that can't be seen."""
    return text.strip().strip("\u200b\ufeff").strip()


def is_fence(line: str) -> bool:
    """A line of backticks, which comes along when a block is copied from the manual."""
    return line.startswith(("```", "~~~")) and bool(re.fullmatch(r"[`~]+ ?\w*", line))


def _unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, IsADirectoryError) and path.suffix in (".rtfd", ".pages"):
        return _saved_as("Pages" if path.suffix == ".pages" else "Rich Text (RTFD)")
    return _("{reason}; check the path and its permissions", reason=error.strerror)


def _saved_as(name: str) -> str:
    return _("it is saved as {format}; save it as plain text (UTF-8)", format=name)


def _text(raw: bytes, limit_mb: int) -> str:
    start = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    for magic, member, name in _FORMATS:
        if start[: len(magic)].lower() == magic and member in raw:
            raise UserError(_saved_as(name))
    if len(raw) > limit_mb * MEGABYTE:
        raise UserError(
            _("larger than the {limit} MB limit; is it the right file?", limit=limit_mb)
        )
    try:
        text = _decode(raw)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(_("not a text file; save it as plain text (UTF-8)"))
    # A file that was converted to CRLF twice has two returns before each newline.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    if b"\0" in raw[:2] and len(raw) % 2 == 0:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")  # what older Notepads call ANSI
