import subprocess
import sys

import pytest

from shutbox.cli import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(shutbox, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        shutbox(command, "--help")
    assert f"usage: shutbox {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ply"], "did you mean play"),
        (["replay"], "FILE"),
        (["replay", "missing.play"], "missing.play: No such file"),
        (["config", "--colour"], "--colour"),
        (["config", "--set", "players"], "KEY=VALUE"),
        (["run", "--dice", "3,7"], "'7' is no face"),
        (["report"], "no box is running"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(shutbox, arguments, words):
    refused = shutbox(*arguments)
    assert (refused.status, refused.err.count("\n")) == (2, 1) and words in refused.err


def test_options_may_come_before_the_command(shutbox):
    printed = shutbox("--set", "game.players=3", "config", "--set", "game.rounds=7").out
    assert "players = 3" in printed and "rounds = 7" in printed


def test_a_missing_extra_is_named():
    """In a process of its own, as importing the pages afresh would confuse later tests."""
    code = "import sys, shutbox.cli; sys.modules['aiohttp'] = None; sys.exit(shutbox.cli.main())"
    command = [sys.executable, "-c", code, "sim", "--no-browser"]
    refused = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert refused.returncode == 2 and "[web]" in refused.stderr


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("shutbox.cli.run", "aiohttp asyncio paho segno numpy shutbox.web shutbox.virtual"),
        ("shutbox.cli.play", "aiohttp smbus2"),
    ],
)
def test_what_a_command_does_not_load(module, absent):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not set(loaded) & set(absent.split())
