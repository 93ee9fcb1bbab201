"""The service's side of the box's page "Set up by phone"."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from shutbox.errors import UserError
from shutbox.protocol import async_client
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import BadMatch
from shutbox.setup.networks import Network, joining_code
from shutbox.translation import Catalogue, translated_by

_RETRY_AFTER = 1.0


class SetupPage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.language: Catalogue | None = None
        self._offer: dict[str, list[str]] = {"modules": [], "lines": []}
        self._is = {True: asyncio.Event(), False: asyncio.Event()}  # open, and closed

    @property
    def is_open(self) -> bool:
        return self._is[True].is_set()

    async def until(self, *, is_open: bool) -> None:
        await self._is[is_open].wait()

    async def follow(self) -> None:
        """For ever. The menu offers set-up only once the game has heard from this service."""
        while True:
            with suppress(UserError, BadMatch):
                await self.command("offer_setup", **self._offer)
                async for snapshot in async_client.watch(self.folder):
                    self._note(snapshot.setup_wanted)
            self._note(False)
            await asyncio.sleep(_RETRY_AFTER)

    async def show(self, words: Callable[[], Sequence[str]], joins: Network | None = None) -> None:
        """In the box's language, whoever caused it. With `joins`, beside that network's QR code."""
        with translated_by(self.language):
            lines = ["".join(c if c.isprintable() else " " for c in line) for line in words()]
        self._offer = {"modules": _qr_modules(joins) if joins else [], "lines": lines}
        with suppress(UserError):
            await self.command("offer_setup", **self._offer)

    async def snapshot(self) -> Snapshot:
        return Snapshot.from_json(await self.command("snapshot"))

    async def command(self, command: str, **arguments: Any) -> Any:
        return await async_client.request(self.folder, command, timeout=30, **arguments)

    def _note(self, is_open: bool) -> None:
        self._is[is_open].set()
        self._is[not is_open].clear()


def _qr_modules(network: Network) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(joining_code(network)).matrix]
