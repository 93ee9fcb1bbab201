"""Whether a new system works: it must play, and do all that the old one did.

health.py list          prints what works now
health.py judge FILE    succeeds once the game, and all that FILE lists, work steadily
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.request import urlopen

from shutbox.errors import UserError
from shutbox.protocol.client import request
from shutbox.settings import load_config

DATA = Path("/var/lib/shutbox")
STEADY = 20  # seconds; longer than the game's own watchdog takes to notice a freeze
PATIENCE = 180
MOST_RESTARTS = 2


def _unit(name: str, fact: str) -> str:
    command = ["systemctl", "show", "--value", "--property", fact, name]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def _faults(*beginnings: str) -> bool:
    return any(kind.startswith(beginnings) for kind in request(DATA, "snapshot")["fault_kinds"])


def _scores_can_be_read() -> bool:
    command = ["/opt/shutbox/current/bin/shutbox", "history", "--json"]
    read = subprocess.run(command, capture_output=True).returncode == 0
    return read and not _faults("store-", "card-read-only")


def _pages_answer() -> bool:
    port = load_config(installed=True).settings().web.port
    with urlopen(f"http://127.0.0.1:{port}/healthz", timeout=10) as answer:
        return bool(answer.status == 200)


CHECKS: dict[str, Callable[[], bool]] = {
    "game": lambda: not _faults("game-stopped"),
    "panel": lambda: not _faults("panel-"),
    "scores": _scores_can_be_read,
    "pages": _pages_answer,
    "set-up": lambda: _unit("shutbox-setup", "ActiveState") == "active",
    "network": lambda: _unit("NetworkManager", "ActiveState") == "active",
    "wi-fi": lambda: any(Path("/sys/class/net").glob("*/wireless")),
}


def works(name: str) -> bool:
    try:
        return CHECKS[name]()
    except (OSError, UserError):
        return False


def judge(before: set[str]) -> str | None:
    """Why the system is no good, if it isn't."""
    wanted = [name for name in CHECKS if name == "game" or name in before]
    deadline = time.monotonic() + PATIENCE
    while int(restarts := _unit("shutbox", "NRestarts") or "0") < MOST_RESTARTS:
        broken = next((name for name in wanted if not works(name)), None)
        time.sleep(2 if broken else STEADY)
        if not broken and works("game") and _unit("shutbox", "NRestarts") == restarts:
            return None
        if time.monotonic() > deadline:
            return f"this does not work: {broken or 'game'}"
    return "the game keeps stopping"


if __name__ == "__main__":
    if sys.argv[1] == "list":
        print(*filter(works, CHECKS))
    else:
        listing = Path(sys.argv[2])
        sys.exit(judge(set(listing.read_text().split() if listing.exists() else ())))
