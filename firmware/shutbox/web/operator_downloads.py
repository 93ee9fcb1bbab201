"""The operator's downloads: a backup, and the results as CSV or JSON."""

import asyncio
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from shutbox.errors import UserError
from shutbox.store import Records, csv_lines, json_lines
from shutbox.translation import _
from shutbox.web.limits import Refusal

_TYPES = {
    "backup.db": "application/vnd.sqlite3",
    "history.csv": "text/csv; charset=utf-8",
    "history.json": "application/json",
}
FILES = "|".join(_TYPES)

_CHUNK = 16 * 1024
_STALLED_AFTER = 60.0


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._under_way = asyncio.Lock()

    async def send(self, request: web.Request) -> web.StreamResponse:
        """With `?check` it only says whether it would refuse, which a plain link can't show."""
        name = request.match_info["file"]
        if self._under_way.locked():
            raise Refusal(503, _("another download is under way; try again when it ends"), 5)
        async with self._under_way:
            records = await asyncio.to_thread(Records.open, self._folder)
            if "check" in request.query:
                return web.json_response({})
            if name == "backup.db":
                return await _send_backup(request, records)
            return await _stream(request, _chunks(_lines(records, name, "excel" in request.query)))


def _lines(records: Records, name: str, excel: bool) -> Iterator[str]:
    if name == "history.json":
        yield from json_lines(records.results())
        return
    lines = csv_lines(records.results(), excel=excel)
    # Both forms begin with the mark that makes Excel read them as UTF-8.
    yield "\ufeff" + next(lines).removeprefix("\ufeff")
    yield from lines


def _chunks(lines: Iterator[str]) -> Iterator[bytes]:
    """The first line alone, so that the download begins before many results are read."""
    chunk = bytearray(next(lines).encode())
    yield bytes(chunk)
    chunk.clear()
    for line in lines:
        chunk += line.encode()
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


async def _send_backup(request: web.Request, records: Records) -> web.StreamResponse:
    try:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "backup.db")
            await asyncio.to_thread(records.backup_to, path)
            with path.open("rb") as source:
                chunks = iter(partial(source.read, 4 * _CHUNK), b"")
                return await _stream(request, chunks, path.stat().st_size)
    except OSError as error:
        why = _("the backup could not be made: {reason}", reason=error.strerror)
        raise Refusal(507, why) from None


async def _stream(
    request: web.Request, chunks: Iterator[bytes], size: int | None = None
) -> web.StreamResponse:
    name = request.match_info["file"]
    saved_as = f'attachment; filename="shutbox-{date.today()}-{name}"'
    headers = {"Content-Type": _TYPES[name], "Content-Disposition": saved_as}
    response = web.StreamResponse(headers=headers)
    response.content_length = size
    chunk = await asyncio.to_thread(next, chunks, b"")  # a failure here is still a plain refusal
    try:
        await response.prepare(request)
        while chunk:
            await asyncio.wait_for(response.write(chunk), _STALLED_AFTER)
            chunk = await asyncio.to_thread(next, chunks, b"")
    except (OSError, UserError):
        # With no proper end the browser reports a failed download, and keeps no half of a file.
        if request.transport:
            request.transport.abort()
    return response
