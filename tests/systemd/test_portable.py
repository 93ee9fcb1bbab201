"""The project is cloned and tested on Windows too, and then copied to a Pi."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}


def imported_at_the_top(file):
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_nothing_needs_posix_just_to_be_imported():
    files = [*(ROOT / "firmware").rglob("*.py"), *(ROOT / "tests").rglob("*.py")]
    files = [file for file in files if file.parent.name not in ("rig", "guest")]
    assert len(files) > 100
    assert [file for file in files if POSIX_ONLY & set(imported_at_the_top(file))] == []


def test_no_message_suggests_a_pip_that_raspberry_pi_os_would_refuse():
    sources = (ROOT / "firmware").rglob("*.py")
    assert [file for file in sources if re.search("pip3? install", file.read_text("utf-8"))] == []
