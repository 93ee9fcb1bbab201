"""A measured process, seen from outside: its pins, its bus, and what /proc says of it."""

import os
import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from shutbox.drivers.oled_chips import DISPLAY_ON
from shutbox.drivers.switches import wires
from shutbox.protocol.client import SOCKET_NAME, request
from shutbox.settings.schema import TILE_PINS, Pins
from shutbox.virtual.panel_model import PanelModel
from tools.bench.trace import Write
from tools.bench.wiring import WIRE_THREAD, WRITE_HEADER

ROOT = Path(__file__).parents[2]
PATIENCE = 60.0
_PIPE_BYTES = 1 << 20  # so that it never fills, and is read only between flips
_LIGHT_UP, _DATA = bytes([0, DISPLAY_ON]), 0x40
_PINS = {switch: bcm for switch, (bcm, _) in wires(Pins(tiles=TILE_PINS)).items()}


class BenchError(Exception):
    """There is nothing true to report."""


class Subject:
    def __init__(self, program: str, hertz: int, arguments: Sequence[str], scratch: Path) -> None:
        self.hertz = hertz
        self.down: set[int] = set()
        self._writes: list[Write] = []
        self._unread = b""
        self._log = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        self.started_at = time.monotonic()
        self._process = subprocess.Popen(
            [sys.executable, "-m", f"tools.bench.{program}", str(hertz), *arguments],
            cwd=ROOT,
            env=environment(scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            pipesize=_PIPE_BYTES,
        )
        assert self._process.stdin and self._process.stdout
        self._orders, self._bus = self._process.stdin.fileno(), self._process.stdout.fileno()
        self._proc = Path(f"/proc/{self._process.pid}")

    def move(self, switch: int, down: bool) -> float:
        """Returns the time just before: both processes read the same monotonic clock."""
        self.down = self.down | {switch} if down else self.down - {switch}
        order = f"{'low' if down else 'high'} {_PINS[switch]}\n".encode()
        at = time.monotonic()
        os.write(self._orders, order)
        return at

    def hand(self, picture: Image.Image) -> None:
        os.write(self._orders, f"picture {picture.tobytes().hex()}\n".encode())

    def writes(self, wait: float = 0) -> list[Write]:
        """All that it has sent to the panel so far."""
        while select.select([self._bus], [], [], wait)[0]:
            if not (more := os.read(self._bus, _PIPE_BYTES)):
                self._log.seek(0)
                raise BenchError(f"a measured process stopped:\n{self._log.read().decode()}")
            self._unread, wait = self._unread + more, 0
        while len(self._unread) >= WRITE_HEADER.size:
            at, size = WRITE_HEADER.unpack_from(self._unread)
            if len(self._unread) < (end := WRITE_HEADER.size + size):
                break
            self._writes.append(Write(at, self._unread[WRITE_HEADER.size : end]))
            self._unread = self._unread[end:]
        return self._writes

    def await_light(self) -> None:
        """It does little work, as on a single core that would slow the start which it times."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            sent = [write.payload for write in self.writes()]
            if _LIGHT_UP in sent and any(each[0] == _DATA and any(each[1:]) for each in sent):
                return
            self.writes(wait=1)
        raise BenchError("no picture came")

    def first_picture(self) -> tuple[float, Image.Image]:
        """Waits for it, and gives the seconds that it took from the start of the process."""
        self.await_light()
        model = PanelModel()
        for write in self.writes():
            model.feed_i2c(write.payload)
            if model.picture().getbbox():
                return write.at - self.started_at, model.picture()
        raise BenchError("the panel was lit, but showed nothing")

    def wake_ups(self) -> int:
        """The context switches of all its threads."""
        statuses = "".join(path.read_text() for path in self._proc.glob("task/*/status"))
        return sum(map(int, re.findall(r"ctxt_switches:\s+(\d+)", statuses)))

    def cpu_seconds(self) -> float:
        """Without the thread that stands for the wires."""
        return sum(
            int((thread / "schedstat").read_text().split()[0]) / 1e9
            for thread in self._proc.glob("task/*")
            if (thread / "comm").read_text().strip() != WIRE_THREAD
        )

    def resident_mb(self) -> float:
        return int(re.findall(r"VmRSS:\s+(\d+)", (self._proc / "status").read_text())[0]) / 1024

    def close(self) -> None:
        with self._process, self._log:
            self._process.terminate()


class Box(Subject):
    """`shutbox run`."""

    folder: Path

    def snapshot(self) -> Any:
        return request(self.folder, "snapshot")

    def await_rest(self) -> None:
        """Until it has loaded all that follows the first picture. A hardship gives it no rest."""
        while not (self.folder / SOCKET_NAME).exists():
            if time.monotonic() > self.started_at + PATIENCE:
                raise BenchError("the box opened no control socket")
            self.writes(wait=0.02)
        for _ in range(20):
            used = self.cpu_seconds()
            time.sleep(0.05)
            if self.cpu_seconds() - used < 0.01:
                return


@dataclass(frozen=True)
class Lab:
    """Starts the processes. `box` and `stock` hand one over when it is ready."""

    scratch: Path

    @contextmanager
    def box(self, hertz: int, *settings: str, **how: Any) -> Iterator[Box]:
        with self.starting_box(hertz, *settings, **how) as box:
            box.await_light()
            box.await_rest()
            yield box

    @contextmanager
    def starting_box(
        self,
        hertz: int,
        *settings: str,
        hardship: str = "none",
        seed: int = 0,
        folder: Path | None = None,
    ) -> Iterator[Box]:
        folder = folder or Path(tempfile.mkdtemp(dir=self.scratch))
        arguments = [hardship, str(seed), *self.options(folder, *settings)]
        with closing(Box("firmware", hertz, arguments, self.scratch)) as box:
            box.folder = folder
            yield box

    @contextmanager
    def stock(self, hertz: int, picture: Image.Image) -> Iterator[Subject]:
        pins = [str(bcm) for bcm, _ in wires(Pins()).values()]
        arguments = [picture.tobytes().hex(), *pins]
        with closing(Subject("stock", hertz, arguments, self.scratch)) as stock:
            stock.first_picture()
            yield stock

    def options(self, folder: Path, *settings: str) -> list[str]:
        """An empty settings file keeps this machine's own out of it."""
        (empty := self.scratch / "shutbox.toml").touch()
        return [f"--config={empty}", f"--data={folder}", *(f"--set={each}" for each in settings)]


def environment(scratch: Path) -> dict[str, str]:
    """An installed box has its bytecode compiled. On a PC both processes get a cache for theirs."""
    unwanted = ("PYTHONDONTWRITEBYTECODE", "NOTIFY_SOCKET", "WATCHDOG_USEC")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    cache = {} if on_the_zero() else {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    return {**kept, **cache, "GPIOZERO_PIN_FACTORY": "mock"}


def on_the_zero() -> bool:
    return "SHUTBOX_ZERO_GUEST" in os.environ
