import pytest

from shutbox.settings import Config
from shutbox.virtual import replay
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.script import parse_script

HOUSE = {"presets__ours": {"title": "Ours", "preset": "pub", "scoring": "count"}, "preset": "ours"}
GAMES = [
    HOUSE,
    {"preset": "long"},
    {"preset": "long", "dice": "wooden"},
    {"preset": "count-up", "limit": 30},
    {"players": 4, "teams": 2, "handicap": [0, 5, 0, 0]},
    {"players": 2, "dice": "wooden"},
    {"preset": "roman-cats", "dice": "wooden", "comeback": True},
    {"preset": "roman-cats", "dice": "own"},
    {"preset": "thai", "dice": "own"},
    {"dice": "wooden", "opponent": "perfect"},
    {"operator__ranked": True},
]


def replayed(report):
    """The match that the report plays, on a box with none of the first one's settings."""
    script = parse_script(report)
    with VirtualBox(replay.config_for(script, Config())) as box:
        replay.play(script, box, lambda _: None)
        return box.snapshot.state.match


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_rematch_of_named_players_replays_from_its_report(make_box, game):
    box = make_box(**game)
    box.name(1, "Ann Lee")
    box.play_to_the_end()
    box.play_to_the_end()
    report, played = box.command("report"), box.state.match
    again = replayed(report)
    assert (again.log, again.progress.winners) == (played.log, played.progress.winners)
    assert played.names[0] == "Ann Lee" and "Ann" not in report


def test_the_flips_that_spell_a_name_are_left_out(box):
    box.score_18()
    before = box.command("report")
    box.choose("Sign score")
    while box.state.menu:
        box.pick(1)
    assert box.status.names[0]
    assert replayed(box.command("report")).names == ("",)
    assert box.command("report").count("release") == before.count("release")
