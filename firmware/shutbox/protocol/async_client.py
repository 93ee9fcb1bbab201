"""The client for asyncio. It stands apart so that the game's own process never loads asyncio."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import closing
from pathlib import Path
from typing import Any

from shutbox.protocol import client
from shutbox.protocol.snapshot import Snapshot

_LONGEST_SNAPSHOT = 4 * 1024 * 1024


async def request(folder: Path, command: str, **arguments: Any) -> Any:
    """As `client.request`."""
    return await asyncio.to_thread(client.request, folder, command, **arguments)


async def watch(folder: Path) -> AsyncGenerator[Snapshot, None]:
    """As `client.Watcher`: it raises NotRunning when the box stops or freezes."""
    connection = await asyncio.to_thread(client.connect, folder, client.FROZEN_AFTER)
    reader, writer = await asyncio.open_unix_connection(sock=connection, limit=_LONGEST_SNAPSHOT)
    with closing(writer):
        writer.write(client.WATCH)
        match = None
        while True:
            try:
                async with asyncio.timeout(client.FROZEN_AFTER):
                    line = await reader.readuntil()
            except (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
                raise client.not_answering() from None
            if result := client.result_of(line):
                snapshot = Snapshot.from_json(result, match)
                match = snapshot.match
                yield snapshot
