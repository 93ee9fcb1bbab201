"""Requests to the root service: how one is declared and checked, and the client that sends it.

A request is a line of JSON, as on the game's socket. A file may follow it, as `size` raw bytes.
"""

import asyncio
import json
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from shutbox.errors import UserError, quoted
from shutbox.frozen import frozen
from shutbox.json_input import field
from shutbox.protocol.client import result_of
from shutbox.translation import _, catalogue_in_use

SOCKET = "/run/shutbox-setup/setup.sock"
_LONGEST_REPLY = 16 << 20


@frozen
class Request:
    arguments: Mapping[str, type]  # all are required, and no other is passed on
    handler: Callable[..., Awaitable[Any]]  # it raises UserError to refuse
    takes_file: bool = False  # the handler also gets `file`, a stream


class NoService(UserError):
    """The root service is not installed, or not running."""


def read_request(
    requests: Mapping[str, Request], sent: Mapping[str, Any]
) -> tuple[Request, dict[str, Any]]:
    """Raises UserError unless it is one of these, with arguments of the right types."""
    name = field(sent, "request", str)
    if name not in requests:
        raise UserError(f"no request {quoted(name)}; use {', '.join(requests)}")
    given, request = field(sent, "arguments", dict), requests[name]
    return request, {key: field(given, key, kind) for key, kind in request.arguments.items()}


class Client:
    """`await client("restart")`. Refusals come back in the language in use."""

    def __init__(self, socket: Path = Path(SOCKET)) -> None:
        self.socket = socket

    async def __call__(
        self, name: str, file: AsyncIterable[bytes] | None = None, /, **arguments: Any
    ) -> Any:
        gone = NoService(_("the box's set-up service is not running; switch the box off and on"))
        language = getattr(catalogue_in_use(), "language", "en")
        try:
            reader, writer = await asyncio.open_unix_connection(self.socket, limit=_LONGEST_REPLY)
        except (OSError, AttributeError):  # Windows has no such sockets
            raise gone from None
        with closing(writer):
            sent = {"request": name, "arguments": arguments, "language": language}
            writer.write(json.dumps(sent).encode() + b"\n")
            line = await _line(reader)
            if file is not None and line == GO_ON:
                with suppress(ConnectionError):  # the reply says why it stopped reading
                    async for chunk in file:
                        writer.write(chunk)
                        await writer.drain()
                    writer.write_eof()
                line = await _line(reader)
        if not line.endswith(b"\n"):
            raise gone
        return result_of(line)


GO_ON = b"send the file\n"


async def _line(reader: asyncio.StreamReader) -> bytes:
    try:
        return await reader.readline()
    except ConnectionError:
        return b""
