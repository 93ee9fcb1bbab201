"""The ways to get it running from a fresh clone. They need the package index, so only CI asks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAME = {"input": b" 93 84 75 126", "capture_output": True}
DICE = ("--dice", "6,6,6,6,6,6,4,5")

pytestmark = pytest.mark.skipif(
    not os.environ.get("SHUTBOX_TEST_ALL"), reason="installs packages; set SHUTBOX_TEST_ALL=1"
)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run(["git", "clone", "-q", ROOT, tmp_path / "a clone"], check=True)
    return tmp_path / "a clone"


def test_the_readmes_command_plays_in_a_fresh_clone(clone):
    played = subprocess.run([sys.executable, "start.py", "play", *DICE], cwd=clone, **GAME)
    assert b"you win" in played.stdout, played.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_package_plays_and_tests_once_installed_elsewhere(clone, tmp_path, source):
    scripts = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, clone], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([scripts / "pip", "install", "-q", package, "pytest"], check=True)
    played = subprocess.run([scripts / "shutbox", "play", *DICE], cwd=tmp_path, **GAME)
    assert b"you win" in played.stdout, played.stderr

    # The plugin is found by its entry point, with no extra and far from the checkout.
    shutil.copytree(clone / "examples", tmp_path / "my tests")
    tested = subprocess.run([scripts / "pytest", "--strict-markers"], cwd=tmp_path / "my tests")
    assert tested.returncode == 0

    def files(package):
        found = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(package) for path in found}

    (installed,) = scripts.parent.glob("lib/*/site-packages/shutbox")
    assert files(installed) == files(clone / "firmware/shutbox")
