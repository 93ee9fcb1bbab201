import json

import pytest

from shutbox.daemon import last_good
from shutbox.daemon.startup import config_to_run
from shutbox.rules import PRESETS
from shutbox.settings import Config, SettingsError, load_config
from shutbox.text.rules import title
from shutbox.virtual.script import parse_script

FRIDAY = """\
[game]
preset = "Friday night"

[presets.friday-night]
title = "Tom & Jerry’s #1"
one_die = "never"
players = 3
"""


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "box.toml").write_text(text, "utf-8")
        return tmp_path / "box.toml"

    return write


def test_a_house_preset_is_offered_last_and_fills_in_what_is_not_set(file):
    settings = load_config(file(FRIDAY), ["game.players=2"]).settings()
    assert (settings.preset, settings.game.one_die) == ("friday-night", "never")
    assert settings.game.players == 2
    assert [preset.name for preset in settings.presets] == [*PRESETS, "friday-night"]
    assert title(settings.presets[-1].rules) == title(settings.game) == "Tom & Jerry’s #1"
    assert settings.presets[-1].values == {"one_die": "never", "players": 3}


def test_the_title_outlasts_wooden_dice_but_not_a_change_of_the_rules(file):
    assert load_config(file(FRIDAY), ["game.dice=wooden"]).settings().game.house_title
    assert not load_config(file(FRIDAY), ["game.scoring=digits"]).settings().game.house_title


def test_arguments_and_scripts_define_one_too():
    lines = ["game.preset=mine", "presets.Mine.game.scoring=digits", "presets.mine={preset='pub'}"]
    script = parse_script("\n".join(f"set {line}" for line in lines))
    for config in (load_config(None, lines), Config(script.settings)):
        game = config.settings().game
        assert (game.scoring, game.one_die) == ("digits", "high-shut")
        assert config.presets["mine"].own_title == "Mine"


def test_one_that_needs_company_gets_the_fewest_players_that_can_play_it():
    lines = [
        "presets.duel.opponent=perfect",
        "presets.odd.handicap=0,0,5",
        "presets.big.tiles=1 2 12",
    ]
    config = load_config(None, lines)
    assert config.presets["odd"].rules.players == 3
    assert config.presets["duel"].rules.players == 2
    assert config.settings().game.players == 1  # nor does a game too large for the box matter


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[presets.Pub]\nlimit = 50", ["presets.pub", "built-in"]),
        ("[presets.a]\ntiles = [1, 2]\nfirst_move_includes = 5", ["presets.a.first_move_includes"]),
        ("[presets.a]\nplayer = 2", ["line 2", "did you mean players"]),
        ("[presets.a]\nplayers = 20", ["presets.a.players", "from 1 to 8"]),
        ("[presets.a]\ncontrast = 9", ["presets.a.contrast", "settings of [game]"]),
        ("[presets.a]\npreset = a", ["presets.a.preset", "classic"]),
        ("[presets.a]\ntitle = ' '", ["presets.a.title", "1 to 60"]),
        ("[presets.a]\ntitle = Bar #1", ["presets.a.title", "quotes"]),
        ("[presets]\ntitle = 'A'", ["[presets.NAME]"]),
        ("[presets.'a/b']\nlimit = 5", ["a/b", "letters"]),
        ("presets.a.title = Ours\npresets.b.title = OURS", ["presets.b.title", "preset a"]),
        (FRIDAY.replace("Friday night", "fridaynight"), ["game.preset", "mean friday-night"]),
        ("".join(f"presets.p{n}.rounds = 2\n" for n in range(31)), ["30", "at most"]),
    ],
    ids=range(13),
)
def test_a_bad_one_is_refused_even_when_it_is_not_in_use(shutbox, file, text, words):
    refused = shutbox("config", "--config", file(text), "--set", "game.preset=classic")
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    for word in ("box.toml", *words):
        assert word in refused.err


def test_config_prints_them_as_a_file_would_hold_them(shutbox, file):
    values = shutbox("config", "--config", file(FRIDAY), "--json").out
    assert json.loads(values)["presets"] == {
        "friday-night": {"title": "Tom & Jerry’s #1", "one_die": "never", "players": 3}
    }
    printed = shutbox("config", "--config", file(FRIDAY)).out
    assert shutbox("config", "--config", file(printed), "--json").out == values


def test_the_last_good_settings_keep_them(file, tmp_path):
    last_good.remember(tmp_path, load_config(file(FRIDAY)))
    config, fault = config_to_run(file("[game"), [], tmp_path, unattended=True)
    assert fault and config.settings() == load_config(file(FRIDAY)).settings()


def test_a_choice_is_checked_against_the_files_and_outlives_its_preset(file):
    chosen = {"game.preset": "friday-night", "game.numerals": "kanji", "box.sound": False}
    with_it, without = load_config(file(FRIDAY)), Config()
    assert with_it.with_choices({}, chosen).settings().game.one_die == "never"
    assert with_it.without_lost_preset(chosen) == chosen
    with pytest.raises(SettingsError, match="friday-night"):
        without.with_choices({}, chosen).settings()
    kept = without.with_choices({}, without.without_lost_preset(chosen)).settings()
    assert (kept.preset, kept.game.numerals, kept.box.sound) == ("classic", "kanji", False)


def test_picked_at_the_box_it_names_the_match_and_survives_leaving_the_file(make_box, tmp_path):
    preset = {"presets.friday.title": "Friday", "presets.friday.one_die": "never"}
    box = make_box(tmp_path, **{key.replace(".", "__"): value for key, value in preset.items()})
    box.choose("House rules", "Numerals", "Kanji")
    box.menu()  # closes it
    box.choose("Game", "Friday")
    box.roll(3, 5)
    assert (title(box.state.match.rules), box.state.match.rules.one_die) == ("Friday", "never")
    box.unplug()
    again = make_box(tmp_path)
    assert (again.status.dice, again.status.faults) == ([3, 5], [])
    assert (again.state.settings.preset, again.state.settings.game.numerals) == ("classic", "kanji")
