"""The machine as the root service touches it: its files and its commands. Tests stand in for it."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from shutbox.durable import replacing, sync_folder
from shutbox.errors import UserError
from shutbox.translation import _

GROUP = "shutbox"
_ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LC_ALL": "C.UTF-8"}


class Failed(UserError):
    """A command could not be run, or ended badly."""

    def __init__(self, program: str, output: str) -> None:
        last = output.strip().rpartition("\n")[2][:200]
        super().__init__(_("{program} failed: {reason}", program=program, reason=last))
        self.output = output


class System:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root

    def path(self, absolute: str | Path) -> Path:
        return self._root / Path(absolute).relative_to("/")

    def read(self, absolute: str | Path) -> str:
        """Empty if there is no such file."""
        try:
            return self.path(absolute).read_text("utf-8", "replace")
        except FileNotFoundError:
            return ""

    def write(
        self, absolute: str | Path, text: str, mode: int = 0o600, group: str | None = None
    ) -> None:
        """A power cut leaves the old text or the new."""
        path = self.path(absolute)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, text) as draft:
            if group:
                self.give_to_group(draft, group)
            draft.chmod(mode)

    def remove(self, absolute: str | Path) -> None:
        with suppress(FileNotFoundError):
            self.path(absolute).unlink()
            sync_folder(self.path(absolute).parent)

    def give_to_group(self, path: Path, group: str) -> None:
        shutil.chown(path, group=group)

    async def run(
        self, *command: str, timeout: float = 120, on_line: Callable[[str], None] | None = None
    ) -> str:
        """Its output and errors together. No shell reads the arguments. Raises Failed."""
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                env=_ENVIRONMENT,
                limit=1 << 20,
            )
        except OSError as error:
            raise Failed(command[0], str(error.strerror)) from None
        assert process.stdout
        lines = []
        try:
            async with asyncio.timeout(timeout):
                async for line in process.stdout:
                    lines.append(line.decode(errors="replace"))
                    if on_line:
                        on_line(lines[-1])
                await process.wait()
        except TimeoutError:
            raise Failed(command[0], _("it took too long")) from None
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode:
            raise Failed(command[0], "".join(lines))
        return "".join(lines)

    async def attempt(self, *command: str, timeout: float = 120) -> str:
        """As `run`, for a command whose failure is only more to read."""
        try:
            return await self.run(*command, timeout=timeout)
        except Failed as failure:
            return failure.output
