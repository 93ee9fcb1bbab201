"""Asking a host to let this table in. It runs in the web service, which has no privileges."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize
from urllib.parse import urlsplit

import aiohttp

from shutbox.errors import UserError
from shutbox.json_input import json_object
from shutbox.setup.pairing_exchange import Applicant, Offer, Refused
from shutbox.text.pairing import refusal
from shutbox.translation import _
from shutbox.web.link import address as url_of

USUAL_PORTS = (80, 8080)  # of a table's pages, on the image and after the installer
_LONGEST_REPLY = 8192
_PATIENCE = aiohttp.ClientTimeout(total=30, connect=4)


def read_address(typed: str) -> tuple[str, list[int]]:
    """The host, and the ports to try. A link to any of its pages will do, the TV's too."""
    text = "".join(normalize("NFKC", typed).split()).replace(",", ".").replace("。", ".")
    try:
        parts = urlsplit(text if "//" in text else f"//{text}")
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        host, port = "", None
    if not re.fullmatch(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63}){0,8}|[0-9a-f:]{3,39}", host):
        raise UserError(_("type the address that the host's page shows, such as 192.168.1.20"))
    return host, list(dict.fromkeys([port, *USUAL_PORTS] if port else USUAL_PORTS))


async def pair(
    host: str, ports: Iterable[int], code: str, table: str, box: str
) -> tuple[Offer, str]:
    """The host's offer, and this table's password."""
    async with aiohttp.ClientSession(timeout=_PATIENCE, auto_decompress=False) as session:
        for port in ports:
            route = f"{url_of(host, port)}api/pairing"
            if challenge := await _post(session, f"{route}/offer", {"table": table, "box": box}):
                break
        else:
            raise UserError(refusal("silent", host))
        try:
            applicant = await asyncio.to_thread(Applicant, code, box, _accepted(challenge))
            reply = await _post(session, f"{route}/proof", applicant.answer)
            return applicant.offer, applicant.password(_accepted(reply))
        except UserError as error:
            reason = error.reason if isinstance(error, Refused) else "garbled"
            raise UserError(refusal(reason, host)) from None


def _accepted(reply: dict[str, Any] | None) -> dict[str, Any]:
    if reply is None or "refused" in reply:
        raise Refused(str(reply["refused"]) if reply else "silent")
    return reply


async def _post(
    session: aiohttp.ClientSession, url: str, body: dict[str, str]
) -> dict[str, Any] | None:
    """None unless a box that can pair has answered."""
    sent = b""
    try:
        async with session.post(url, json=body, allow_redirects=False) as response:
            async for chunk in response.content.iter_any():
                if len(sent := sent + chunk) > _LONGEST_REPLY:
                    return None
    except (aiohttp.ClientError, TimeoutError, ValueError):
        return None
    reply = json_object(sent)
    return reply if reply and (response.ok or "refused" in reply) else None
