"""What one check found."""

import re
from collections.abc import Container
from typing import Literal

from shutbox.frozen import frozen, replace

Level = Literal["ok", "warn", "FAIL", "skip"]

_MENU_ITEMS = {
    "panel.driver": "Panel type",
    "panel.upside_down": "Panel type",
    "pins.tiles": "Learn wiring",
    "pins.inverted_tiles": "Learn wiring",
}


@frozen
class Finding:
    level: Level
    topic: str
    detail: str
    fix: str = ""

    def __str__(self) -> str:
        line = f"{self.level:<4}  {self.topic:<11}  {self.detail}"
        return f"{line}\n{'fix:':>17}  {self.fix}" if self.fix else line


def failure(topic: str, line: str) -> Finding:
    """From a fault's or an error's line, which reads "cause; fix" or else "cause: fix"."""
    line = line.removeprefix("panel: ")
    cause, *fix = re.split(r"; (?![^(]*\))", line, maxsplit=1)
    if not fix:
        cause, *fix = line.split(": ", 1)
    return Finding("FAIL", topic, cause, *fix)


def minding_choices(finding: Finding, chosen: Container[str]) -> Finding:
    """A setting that was chosen at the box overrides the file, so editing that would do nothing."""
    for key, item in _MENU_ITEMS.items():
        name = key.partition(".")[2]
        if key in chosen and f"`{name} = " in finding.fix:
            note = f'{name} was chosen at the box, which overrides the file: use "{item}"'
            return replace(finding, fix=f"{finding.fix}; but {note} in the operator's menu")
    return finding
