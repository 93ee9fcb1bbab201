"""Updates of the card image: a signed RAUC bundle, uploaded or on a USB stick."""

import asyncio
import json
import logging
import re
import shutil
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from shutbox import __version__
from shutbox.errors import UserError
from shutbox.setup import sticks
from shutbox.setup.system import Failed, System
from shutbox.translation import _

LARGEST_MB = 1000
RAUC_SETTINGS = "/etc/rauc/system.conf"  # only the image has it
BUNDLE = "/var/tmp/shutbox-setup/update.raucb"  # on the card, as a Zero's memory would not hold it
OUTCOME = "/var/lib/shutbox-update/outcome"
ON_TRIAL = "/run/shutbox-trial"

_SQUASHFS = b"hsqs"  # how every bundle begins
_KEPT_FREE = 50 << 20  # for the scores
_INSTALL_WITHIN = 3600

log = logging.getLogger(__name__)


class Updates:
    def __init__(self, system: System) -> None:
        self._system = system
        self._stage = "idle"  # then receiving, installing, and ready or failed
        self._percent = 0
        self._version = self._problem = ""
        self._job: asyncio.Task[None] | None = None
        self._stick = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._stage in ("receiving", "installing")

    async def state(self) -> dict[str, Any]:
        release = self._system.read("/usr/lib/os-release")
        running = re.search(r'(?m)^IMAGE_VERSION="?([^"\n]+)', release)
        last, _space, last_version = self._system.read(OUTCOME).strip().partition(" ")
        return {
            "possible": self._system.path(RAUC_SETTINGS).exists(),
            "running": running[1] if running else __version__,
            "fell_back_from": last_version if last == "fell-back" else None,
            "largest": LARGEST_MB * 10**6,
            "stage": self._stage,
            "percent": self._percent,
            "version": self._version,
            "problem": self._problem,
        }

    async def upload(self, size: int, file: AsyncIterable[bytes]) -> None:
        """It answers once the bundle is found sound. `state` follows the rest."""
        with self._receiving():
            await self._receive(size, file)
            await self._begin_install()

    async def on_sticks(self) -> list[str]:
        async with self._stick, sticks.bundles(self._system) as found:
            return list(found)

    async def from_stick(self, name: str) -> None:
        with self._receiving():
            async with self._stick, sticks.bundles(self._system) as found:
                if name not in found:
                    raise UserError(_("that file is no longer on the stick; look again"))
                await self._receive(found[name].stat().st_size, _chunks(found[name]))
            await self._begin_install()

    @contextmanager
    def _receiving(self) -> Iterator[None]:
        if not self._system.path(RAUC_SETTINGS).exists():
            raise UserError(_("this box is updated by running its installer again"))
        if self.busy:
            raise UserError(_("an update is under way; wait for it to end"))
        if self._system.path(ON_TRIAL).exists():
            raise UserError(_("the last update is still being checked; try again in a minute"))
        before, self._stage, self._percent = self._stage, "receiving", 0
        try:
            yield
        except BaseException:
            self._stage = "ready" if before == "ready" else "idle"
            self._system.remove(BUNDLE)
            raise

    async def _receive(self, size: int, file: AsyncIterable[bytes]) -> None:
        path = self._system.path(BUNDLE)
        if size > LARGEST_MB * 10**6:
            raise UserError(
                _("that is too large: an update has {most} MB at most", most=LARGEST_MB)
            )
        self._system.remove(BUNDLE)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if shutil.disk_usage(path.parent).free < size + _KEPT_FREE:
            raise UserError(_("the card has no room for this update"))
        received = 0
        with path.open("xb") as out:
            async for chunk in file:
                received += len(chunk)
                if received > size:
                    break
                await asyncio.to_thread(out.write, chunk)
                self._percent = 100 * received // size
        if received != size:
            raise UserError(_("the file did not arrive whole; send it again"))

    async def _begin_install(self) -> None:
        path = self._system.path(BUNDLE)
        with path.open("rb") as bundle:
            if bundle.read(len(_SQUASHFS)) != _SQUASHFS:
                raise UserError(_("that is not an update; choose a file whose name ends in .raucb"))
        try:
            told = await self._system.run("rauc", "info", "--output-format=json", str(path))
        except Failed as failure:
            raise _refusal(failure) from None
        facts = json.loads(next(line for line in told.splitlines() if line.startswith("{")))
        own = re.search(r"(?m)^compatible\s*=\s*(\S+)", self._system.read(RAUC_SETTINGS))
        if own and facts["compatible"] != own[1]:
            raise UserError(_("that update is for another kind of device"))
        self._stage, self._percent, self._version = "installing", 0, facts["version"] or ""
        self._job = asyncio.create_task(self._install(path))

    async def _install(self, path: Path) -> None:
        def note(line: str) -> None:
            if found := re.match(r"\s*(\d+)%", line):
                self._percent = int(found[1])

        try:
            install = ("rauc", "install", str(path))
            await self._system.run(*install, timeout=_INSTALL_WITHIN, on_line=note)
        except Failed as failure:
            self._stage, self._problem = "failed", str(_refusal(failure))
        else:
            self._stage = "ready"
        finally:
            self._system.remove(BUNDLE)


def _refusal(failure: Failed) -> UserError:
    log.warning("rauc refused the update: %s", failure.output[-2000:])
    if re.search("(?i)signature verification failed", failure.output):
        return UserError(_("that update is not signed by this box's builder, so it is refused"))
    if re.search(
        "(?i)invalid bundle format|signature (size|data)|verity|Input/output", failure.output
    ):
        return UserError(_("that file is cut short, damaged or unsigned; download it again"))
    return failure


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as source:
        while chunk := await asyncio.to_thread(source.read, 1 << 20):
            yield chunk
