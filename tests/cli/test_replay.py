import json

import pytest
from PIL import Image

from shutbox.virtual.script import STATUS_FIELDS

CLEAN = """\
set game.players=2   # two seats
dice 3 5 2 2
tap
down 3 5
expect phase="choosing" flipped=[3,5] hint=null
show
tap
wait 0.5
show
"""


@pytest.fixture
def replay(shutbox, tmp_path):
    def play(content, *more):
        path = tmp_path / "game.play"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return shutbox("replay", path, *more)

    return play


def test_json_is_a_status_a_line_and_nothing_else(replay):
    played = replay(CLEAN, "--json")
    first, second = map(json.loads, played.out.splitlines())
    assert (played.status, played.err, tuple(first)) == (0, "", STATUS_FIELDS)
    assert (first["verdict"], second["dice"], second["scores"]) == ("exact", [2, 2], [0, 0])


def test_what_show_prints_can_be_pasted_after_expect(replay):
    shown = replay("dice 3 5\ntap\ndown 8\nshow").out.splitlines()[0]
    assert "Right ✓" in shown
    assert replay(f"dice 3 5\ntap\ndown 8\nexpect {shown}").status == 0


def test_frames_are_what_the_panel_shows(replay, tmp_path):
    replay("show\npanel off\nshow\npanel on\nwait 10\nshow", "--frames", tmp_path / "new/frames")
    frames = [Image.open(path).copy() for path in sorted((tmp_path / "new/frames").iterdir())]
    assert [frame.size for frame in frames] == [(128, 64)] * 3
    assert frames[0] == frames[2] and frames[0].getbbox() and not frames[1].getbbox()


def test_a_failed_expect_names_the_line_and_both_values(replay):
    failed = replay("dice 3 5\ntap\nexpect dice=[3,6] player=1")
    assert failed.status == 1 and "line 3: dice is [3,5], not [3,6]" in failed.err


def test_queued_dice_outlast_the_plug_and_tiles_move_in_the_dark(replay):
    script = "dice 4 5 3 3\ntap\nunplug\ndown 9\nplug\ntap\nexpect dice=[3,3] faults=[]"
    assert replay(script).status == 0


def test_it_keeps_nothing_unless_given_a_folder(replay, tmp_path):
    for more, phase in (((), "ready"), (("--data", tmp_path / "data"), "choosing")):
        replay("tap", *more)
        assert replay(f'expect phase="{phase}"', *more).status == 0


def test_the_menu_can_change_a_scripts_setting_but_not_the_command_lines(replay):
    script = "set game.players=2\nmenu\ndown 2\ndown 3\nexpect scores=[0,0,0]"
    assert replay(script).status == 0
    assert replay(script, "--set", "game.players=4").status == 1


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.upper(),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("3 5", "3, 5").replace("=", " = ").replace("[3,5]", "[3, 5]"),
        CLEAN.replace('"choosing"', "“choosing”").replace("0.5", "0,5"),
        CLEAN.replace('"choosing"', "choosing").replace("[3,5]", "[3 5]").replace("null", "None"),
        "\n\n  " + CLEAN.replace("\n", "  \n\n").rstrip(),
    ],
)
def test_a_script_as_people_save_and_type_it_is_the_same_script(replay, typed):
    assert replay(typed, "--json") == replay(CLEAN, "--json")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tapp", "did you mean tap"),
        ("tap 2", "takes nothing"),
        ("dice 7", "'7' is no face"),
        ("dice", "needs a face"),
        ("down 10", "tile 10 is not wired"),
        ("down 0", "'0' is no tile"),
        ("wait -1", "seconds from 0"),
        ("wait nan", "seconds from 0"),
        ("wait 1e30", "seconds from 0"),
        ("panel", "panel on"),
        ("expect phaze=1", "did you mean phase"),
        ("expect open=[1,", "no JSON value"),
        ("expect", "FIELD=VALUE"),
        ("set game.players=2", "before every other step"),
    ],
)
def test_a_mistake_is_refused_by_its_line_before_anything_is_played(replay, tmp_path, line, words):
    refused = replay(f"tap\nshow\n{line}\n", "--data", tmp_path / "data")
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert "game.play, line 3" in refused.err and words in refused.err
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("\nset game.playerz=2", "line 2: game.playerz: no such setting"),
        ("\nset game.preset=ten", "line 2"),
        ("unplug\nshow", "line 2: the box is unplugged"),
        pytest.param("#" * (10 * 2**20 + 1), "10 MB", id="too large"),
    ],
)
def test_other_refusals(replay, script, words):
    refused = replay(script)
    assert refused.status == 2 and words in refused.err


def test_a_name_shows_in_the_status_and_a_seat_that_is_not_there_is_refused_by_its_line(replay):
    script = 'set game.players=2\nname 2 Ann Lee\ntap\nunplug\nplug\nexpect names=[null,"Ann Lee"]'
    assert replay(script).status == 0
    for line, words in (("name 3 Bob", "seat 3"), ("name 1 ann lee", "seat")):
        refused = replay(f"{script}\n{line}")
        assert refused.status == 2 and "line 7" in refused.err and words in refused.err
