"""The quick form of `python -m tools.fuzz`."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")


def python(*arguments):
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, *arguments], cwd=root, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("parser", "cases"), [("settings", 1500), ("script", 800), ("control", 300)]
)
def test_damaged_input_is_accepted_or_refused(parser, cases):
    done = python("-m", "tools.fuzz", parser, "--cases", str(cases))
    assert done.returncode == 0, done.stdout + done.stderr
    accepted, refused = map(int, re.findall(r"\d+", done.stdout))
    assert min(accepted, refused) > cases / 20


@pytest.mark.parametrize(
    ("flaw", "report"),
    [("[n for n in iter(int, 1) if n]", "TooSlow"), ("bytearray(2**30)", "MemoryError")],
)
def test_the_caps_catch_a_flawed_parser(flaw, report):
    code = f"from tools import fuzz; fuzz.CPU_SECONDS = 0.1; fuzz.read_script = lambda _: {flaw}"
    done = python("-c", f"{code}; exit(fuzz.main())", "script", "--cases", "1")
    assert done.returncode == 1 and report in done.stdout
