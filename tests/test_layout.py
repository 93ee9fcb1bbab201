"""What `lint-imports` can't check about the layout."""

import ast
import json
import os
import subprocess
import sys
from fnmatch import filter as matching
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
FIRMWARE = TESTS.parent / "firmware/shutbox"

NOT_FOR_THE_FIRST_PICTURE = [
    "shutbox.solver.*", "shutbox.tablebase",
    "shutbox.box.menu.top", "shutbox.box.remote", "shutbox.text.help*",
    "shutbox.text.menu", "shutbox.daemon.control", "shutbox.daemon.*commands",
    "shutbox.daemon.bug_report", "shutbox.protocol.client", "shutbox.protocol.snapshot",
    "shutbox.store.*export", "shutbox.virtual*", "shutbox.testing*", "shutbox.web*",
    "shutbox.venue*", "asyncio", "difflib", "numpy", "pytest", "logging", "PIL", "luma",
    "importlib.metadata", "socket",
]  # fmt: skip


def asks_which_row(source):
    """The lines that read `.shared`, or the `row` of some rules."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and (
            node.attr == "shared"
            or (node.attr == "row" and ast.unparse(node.value).endswith(("rules", "game")))
        )
    ]


def test_only_the_rules_and_the_solver_ask_which_kind_of_row_it_is():
    assert asks_which_row("match.rules.shared\nsettings.game.row\nview.row") == [1, 2]
    asking = [
        f"{path.relative_to(FIRMWARE)}:{line}"
        for path in FIRMWARE.rglob("*.py")
        if path.relative_to(FIRMWARE).parts[0] not in ("rules", "solver")
        for line in asks_which_row(path.read_text("utf-8"))
    ]
    assert asking == [], "ask rules.kind"


@pytest.mark.parametrize("played", [False, True], ids=["a new box", "in mid-match"])
def test_the_first_picture_loads_only_what_it_needs(make_box, tmp_path, played):
    if played:
        with make_box(tmp_path) as box:
            box.play_to_the_end()
            box.flip_up("all")
            box.roll(3, 5)
    (settings := tmp_path / "shutbox.toml").touch()
    started = subprocess.run(
        [
            sys.executable,
            TESTS / "daemon/first_picture.py",
            "--data",
            tmp_path,
            "--config",
            settings,
        ],
        env={**os.environ, "GPIOZERO_PIN_FACTORY": "mock"},
        capture_output=True,
        check=True,
    )
    loaded = json.loads(started.stdout)["modules"]
    assert "shutbox.daemon.loop" in loaded
    assert [name for each in NOT_FOR_THE_FIRST_PICTURE for name in matching(loaded, each)] == []


PLAY_AFTER_PRELOADING = """
import importlib, sys
from shutbox.daemon.service import FOR_PLAY
from shutbox.testing import Player
for name in FOR_PLAY:
    importlib.import_module(f"shutbox.{name}")
loaded = set(sys.modules)
for game in ({"players": 2, "losing_roll": 7}, {"dice": "wooden"}, {"preset": "roman-cats"}):
    with Player({"game": game}) as player:
        player.roll(3, 4)
        player.roll(3, 4)
        player.flip_down(8)
        player.hold()
        player.wait(300)
        for tile in range(1, 10):
            player.menu()
            player.flip_up("all")
            player.flip_down(tile)
            player.tap()
            player.wait(30)
print(*sorted(set(sys.modules) - loaded))
"""


def test_all_that_play_needs_is_loaded_beforehand_so_that_no_flip_waits_for_an_import():
    late = subprocess.check_output([sys.executable, "-c", PLAY_AFTER_PRELOADING], text=True).split()
    on_the_loop = ("shutbox.box", "shutbox.rules", "shutbox.screen", "shutbox.text")
    # Other scripts wait until one is shown, which here is in the list of languages.
    late = set(late) - {"shutbox.screen.scripts", "shutbox.screen.system_fonts"}
    assert [name for name in late if name.startswith(on_the_loop)] == [], "add it to FOR_PLAY"
