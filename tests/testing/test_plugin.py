"""The plugin as a user meets it: in a pytest run of their own."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = (ROOT / "examples/test_my_house.py").read_text("utf-8")


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(source, runner=pytester.runpytest_inprocess):
        pytester.makepyfile(source)
        return runner("-p", "shutbox.testing.plugin", "--strict-markers", "--show-capture=no")

    return run


def test_the_manual_shows_the_examples_and_they_pass(run):
    shown = re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.S)
    assert [example for example in shown if example not in EXAMPLES] == []
    run(EXAMPLES).assert_outcomes(passed=len(shown))


def test_a_run_that_does_not_use_it_loads_none_of_the_firmware(run, pytester):
    source = """
        import sys
        def test_nothing():
            loaded = {name for name in sys.modules if name.startswith(("shutbox", "PIL", "gpio"))}
            assert loaded == {"shutbox", "shutbox.testing", "shutbox.testing.plugin"}
    """
    run(source, pytester.runpytest_subprocess).assert_outcomes(passed=1)


def test_the_nearest_marker_wins_and_the_others_still_count(run):
    source = """
        import pytest
        pytestmark = pytest.mark.shutbox(preset="evens", settings={"game": {"players": 4}})
        @pytest.mark.shutbox(players=2)
        def test_both(shutbox_player):
            shutbox_player.expect(open=[2, 4, 6, 8], scores=[0, 0])
    """
    run(source).assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("playerz=2", "game.playerz: no such setting; did you mean game.players"),
        ("players=99", "game.players: "),
        ("preset='ten'", "wired"),
        ("settings={'idle.ask': 'soon'}", "idle.ask: "),
        ("settings='idle.ask=30'", "write it as shutbox("),
        ("'pub'", "write it as shutbox("),
    ],
)
def test_a_bad_marker_is_one_clear_line(run, marked, words):
    result = run(f"import pytest\n@pytest.mark.shutbox({marked})\ndef test_it(shutbox_player): ...")
    result.assert_outcomes(errors=1)
    assert words in result.stdout.str() and "plugin.py" not in result.stdout.str()


def test_a_failure_shows_the_panel_and_the_last_events_once(run):
    source = """
        from shutbox.testing import Player
        def test_fixture(shutbox_player):
            shutbox_player.roll(3, 5)
            assert shutbox_player.status.dice == [1, 1]
        def test_context():
            with Player() as player:
                player.roll(6, 6)
                player.unplug()
                raise ValueError
    """
    result = run(source)
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(
        ["*panel says*", "*Need 8", "*'rolled'*3, 5*", "*unplugged", "*'rolled'*6, 6*"]
    )
    assert result.stdout.str().partition("short test summary")[0].count("The panel says") == 2
