"""KiCad's command line: its checks of a project, and the files that only it can make."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from shutbox.errors import UserError

RELEASE = 9
# Its installers for macOS and Windows leave it off the path.
_USUAL_PLACES = (
    "/Applications/KiCad/KiCad.app/Contents/MacOS",
    f"C:/Program Files/KiCad/{RELEASE}.0/bin",
)
_LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.Silkscreen,B.Silkscreen,F.Paste,Edge.Cuts"
_DATED_LINE = re.compile(rb"(?m)^.*(CreationDate|Created by KiCad|DRILL file \{).*\r?\n")
_PATIENCE = 600  # seconds


@dataclass(frozen=True)
class KiCad:
    program: str
    release: int


@cache
def installed() -> KiCad | None:
    """None if it is missing, or too old to read the projects."""
    places = os.pathsep.join((os.environ.get("PATH", ""), *_USUAL_PLACES))
    if program := shutil.which("kicad-cli", path=places):
        told = subprocess.run([program, "version"], capture_output=True, text=True, check=False)
        found = re.match(r"\d+", told.stdout)
        if found and int(found[0]) >= RELEASE:
            return KiCad(program, int(found[0]))
    return None


@dataclass(frozen=True)
class Project:
    kicad: KiCad
    folder: Path
    name: str

    def run(self, command: str, output: str) -> Path:
        """`command` starts with sch or pcb, and is given that file."""
        words = command.split()
        source = f"{self.name}.kicad_{words[0]}"
        # An empty folder of settings, so that the user's libraries and colours play no part.
        plain = os.environ | {"KICAD_CONFIG_HOME": str(self.folder / "settings")}
        try:
            done = subprocess.run(
                [self.kicad.program, *words, "--output", output, source], cwd=self.folder,
                env=plain, capture_output=True, text=True, timeout=_PATIENCE, check=False,
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            raise UserError(f"KiCad did not finish with {source} in {_PATIENCE} s") from None
        if done.returncode or not (self.folder / output).exists():
            raise UserError(f"KiCad failed on {source}: {' '.join(done.stderr.split())[-200:]}")
        return self.folder / output

    def findings(self) -> list[str]:
        """Every error and warning. A later release may warn of new things; those are let pass."""
        how = f"--format json --severity-{'all' if self.kicad.release == RELEASE else 'error'}"
        circuit = json.loads(self.run(f"sch erc {how}", "erc.json").read_bytes())
        layout = json.loads(self.run(f"pcb drc {how} --schematic-parity", "drc.json").read_bytes())
        found = [one for sheet in circuit["sheets"] for one in sheet["violations"]]
        found += layout["violations"] + layout["unconnected_items"] + layout["schematic_parity"]
        return [
            f"{one['description']} ({'; '.join(item['description'] for item in one['items'])})"
            for one in found
        ]

    def gerbers(self) -> bytes:
        """With the drill files, as the one archive that a factory asks for. It holds no date."""
        options = "--use-drill-file-origin --subtract-soldermask --no-netlist"
        folder = self.run(f"pcb export gerbers --layers {_LAYERS} {options}", "gerbers/")
        self.run("pcb export drill --drill-origin plot --excellon-separate-th", "gerbers/")
        (folder / f"{self.name}-job.gbrjob").unlink()  # factories don't need it, and it is dated
        packed = BytesIO()
        with ZipFile(packed, "w") as archive:
            for file in sorted(folder.iterdir(), key=lambda path: path.name):
                entry = ZipInfo(file.name)
                entry.create_system, entry.external_attr = 3, 0o644 << 16
                archive.writestr(entry, _DATED_LINE.sub(b"", file.read_bytes()), ZIP_DEFLATED, 9)
        return packed.getvalue()

    def schematic(self) -> bytes:
        pdf = self.run("sch export pdf --exclude-pdf-property-popups", "schematic.pdf").read_bytes()
        # Spaces, since a PDF's index counts bytes.
        return re.sub(rb"/CreationDate \([^)]*\)", lambda found: b" " * len(found[0]), pdf)


@contextmanager
def opened(kicad: KiCad, name: str, files: Mapping[str, bytes]) -> Iterator[Project]:
    with TemporaryDirectory() as folder:
        for path, content in files.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_bytes(content)
        yield Project(kicad, Path(folder), name)
