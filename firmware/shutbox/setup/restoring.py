"""Putting back a backup that was uploaded. It needs no privilege."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterable
from pathlib import Path

from shutbox.errors import UserError
from shutbox.protocol import async_client
from shutbox.store import stage_restore
from shutbox.store.errors import is_damage
from shutbox.store.recovery import files
from shutbox.translation import _
from shutbox.web.limits import Refusal

LARGEST_MB = 500

_COPIES = 3  # the upload, its checked copy, and the automatic backup that follows

log = logging.getLogger(__name__)


class Restoring:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._under_way = asyncio.Lock()

    async def put_back(self, size: int, file: AsyncIterable[bytes]) -> int:
        """Gives the backup's number of matches."""
        if size > LARGEST_MB * 10**6:
            why = _("that is too large: a backup has {most} MB at most", most=LARGEST_MB)
            raise Refusal(413, why)
        if self._under_way.locked():
            raise Refusal(409, _("another backup is being put back; wait for it to end"))
        upload = self._folder / "uploaded.draft"  # on the card, as /tmp may be in memory
        async with self._under_way:
            try:
                if shutil.disk_usage(self._folder).free < _COPIES * size:
                    raise Refusal(507, _("the card has no room for this backup"))
                with upload.open("wb") as out:
                    async for chunk in file:
                        await asyncio.to_thread(out.write, chunk)
                matches = await asyncio.to_thread(self._stage, upload)
                await async_client.request(self._folder, "restore")
            except OSError as error:
                why = _("the box could not do that: {reason}", reason=error.strerror)
                raise Refusal(507, why) from None
            finally:
                files.discard(upload)
                files.discard(self._folder / files.INCOMING)
        return matches

    def _stage(self, upload: Path) -> int:
        try:
            return stage_restore(upload, self._folder)
        except UserError as error:
            log.warning("%s", error)
            if isinstance(error.__cause__, Exception) and is_damage(error.__cause__):
                why = _("that is not a backup of this game, or it is damaged; nothing was changed")
                raise UserError(why) from None
            raise
