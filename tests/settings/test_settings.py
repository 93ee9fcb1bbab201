import json
import re
import tomllib
from pathlib import Path

import pytest

from shutbox.settings import DEFINITIONS, files

CLEAN = """\
# Café box
[game]
preset = "pub"
hints = false
[pins]
tiles = [17, 27, 22, 23, 5, 6, 12, 13, 4]
roll = 16
[panel]
driver = "sh1106"
address = 0x3D
"""


@pytest.fixture
def config(shutbox, tmp_path):
    def read(content, *more):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return shutbox("config", "--config", path, *more)

    return read


def test_with_no_file_the_defaults_serve(shutbox):
    values = json.loads(shutbox("config", "--json").out)
    assert values["pins"]["tiles"] == [17, 27, 22, 23, 5, 6, 12, 13, 16]
    assert (values["pins"]["roll"], values["panel"]["address"]) == (26, 0x3C)
    assert (values["game"]["preset"], values["game"]["players"]) == ("classic", 1)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace("pub", "ｐｕｂ").replace("= 16", "= １６"),
        CLEAN.replace('"pub"', "“pub”").replace('"sh1106"', "SH1106"),
        CLEAN.replace("false", "False").replace("0x3D", '"0x3d"'),
        CLEAN.replace("17,", '"GPIO17",').replace("= 16", '= "16"').replace("0x3D", "61"),
        CLEAN.replace("17,", "GPIO17,").replace("= 16", "= BCM 16"),
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("[pins]", "[pins]  # wires").replace("23, ", "23,  # half\n\n  "),
        CLEAN.replace("hints = false\n", "") + "[ Game ]\n'hints' = no#never\n",
        pytest.param(CLEAN.replace("roll =", "roll" + " " * 100_000 + "="), id="spaces"),
        'game = {preset = "pub", hints = false}\n' + CLEAN[CLEAN.index("[pins]") :],
    ],
)
def test_a_file_as_people_save_and_type_it_is_the_same_file(config, saved):
    clean = config(CLEAN, "--json").out
    assert json.loads(clean)["panel"]["address"] == 0x3D
    assert config(saved, "--json").out == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[game]\nplayer = 2", ["game.player", "did you mean game.players"]),
        ("players = 2", ["did you mean game.players"]),
        ('[game]\nplayers = "many"', ["game.players", "from 1 to 8"]),
        ("[game]\nplayers = true", ["game.players", "whole number"]),
        ('[game]\npreset = "tai"', ["game.preset", "did you mean thai"]),
        ('[game]\npreset = "ten"', ["tile", "wired"]),
        ("[game]\nopponent = casual\nplayers = 1", ["game.opponent", "game.players"]),
        ("[pins]\nroll = 17", ["pins.roll", "BCM 17 is used twice", "tile 1"]),
        ("[pins]\nroll = 3", ["pins.roll", "I2C"]),
        ('[pins]\nroll = 10\n[panel]\nbus = "spi"', ["pins.roll", "SPI"]),
        ("[pins]\nroll = 40", ["pins.roll", "0 to 27"]),
        ("[panel]\naddress = 0x78", ["panel.address", "0x3C"]),
        ("[button]\nhold = 3", ["button.hold", "shorter"]),
        ("debounce.settled = 0.25\nbutton.hold = 0.2", ["button.hold", "no tap is possible"]),
        ("button.hold = 1.99", ["button.menu", "no hold is possible"]),
        ("idle.dark = 1,200", ["idle.dark", "1200 or 1.200"]),
        ("idle.dark = 20 parsecs", ["idle.dark", "seconds"]),
        ("[venue]\npassword = hop #scotch", ["line 2", "venue.password", "# could begin"]),
        ("[venue]\npassword = #scotch", ["venue.password", "# begins a comment"]),
        ("[venue]\ntable = bar#1", ["venue.table", "bar#1"]),
        ("[venue]\nbroker =", ["venue.broker", "no value"]),
        ('[venue]\nca_file = "C:\\certs"', ["venue.ca_file", "doubled"]),
        ("[pins]\ntiles = [17, 27\nroll = 4", ["line 2", "pins.tiles", "brackets"]),
        pytest.param("game.players" + ".a" * 1500 + " = 1", ["no such"], id="dotted"),
        pytest.param("k" * 40_000 + " = 1", ["no such"], id="long key"),
        pytest.param("game.players = " + "9" * 5000, ["game.players"], id="long number"),
        pytest.param("game.preset = 0x" + "f" * 4000, ["game.preset"], id="long hex"),
        pytest.param("game.tiles = " + "[" * 400 + "]" * 400, ["game.tiles"], id="nested"),
        pytest.param("game = {players" + ".a" * 1500 + " = 1}", ["game.players"], id="deep"),
        pytest.param("a" + " " * 100_000 + "b", ["line 1"], id="spaces"),
        ("[game]\nplayers = 2\nplayers = 3", ["line 3", "keep one"]),
        ("[game\nplayers = 2", ["line 1"]),
        (b"\x89PNG\0\0\0\1", ["not a text file"]),
        pytest.param("#" * (2**20 + 1), ["1 MB"], id="too large"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_the_key_and_the_fix(config, content, words):
    refused = config(content)
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    for word in ("box.toml", *words):
        assert word in refused.err


def test_each_place_outweighs_the_one_before(config, make_box, monkeypatch, tmp_path):
    boot, data = tmp_path / "shutbox.toml.txt", tmp_path / "data"
    boot.write_text("[game]\nrounds = 5\nnumerals = 'roman'\nplayers = 5\nscoring = 'count'")
    monkeypatch.setattr(files, "BOOT_FILES", (boot,))
    box = make_box(data)
    box.choose("Players", "3 players")
    box.choose("House rules", "Numerals", "Kanji")
    printed = config(
        "[game]\nlimit = 50\nrounds = 4", "--data", data, "--set", "game.players=2"
    ).out
    for line in (
        r"limit = 50 +# .*box.toml",
        r"rounds = 5 +# .*shutbox.toml.txt",
        r'numerals = "kanji" +# chosen at the box',
        r"players = 2 +# --set",
        r"hints = true +# default",
    ):
        assert re.search(line, printed)


def test_what_config_prints_is_a_settings_file(config):
    printed = config(CLEAN).out
    assert tomllib.loads(printed)["game"]["one_die"] == "high-shut"
    assert config(printed, "--json").out == config(CLEAN, "--json").out


@pytest.mark.parametrize("form", [(), ("--json",)])
@pytest.mark.parametrize("ending", ['"', ""])
def test_secrets_are_never_printed(config, form, ending):
    result = config(f'[operator]\ncode = 4227\n[venue]\npassword = "sesame!{ending}', *form)
    assert result.status == (0 if ending else 2)
    assert not re.search("4227|sesame", result.out + result.err)


def test_the_docs_list_every_setting():
    docs = Path(__file__).parents[2] / "docs"
    text = (docs / "settings.md").read_text("utf-8") + (docs / "games.md").read_text("utf-8")
    assert [key for key in DEFINITIONS if f"`{key}`" not in text] == []
