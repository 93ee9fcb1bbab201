"""What a value means, however it was written."""

import json
import zipfile
from io import BytesIO

import pytest

from shutbox.daemon import last_good
from shutbox.daemon.startup import config_to_run
from shutbox.errors import UserError
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.settings import DEFINITIONS, Config, Layer, load_config
from shutbox.translation import translated_by
from shutbox.virtual.script import parse_script, read_script
from tests.text.pseudo import escaped, pseudo


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("hop#scotch7", "hop#scotch7"),
        ("hop#scotch7  # the new one", "hop#scotch7"),
        ("1234#abc", "1234#abc"),
        ("two  spaces", "two  spaces"),
        ("“it’s #1”", "it’s #1"),
        ('"it’s “mine”"', "it’s “mine”"),
        ("'''a\\b'''", "a\\b"),
        *((same, same) for same in ("007", "0x1F", "1_000", "+12", "1.50", "1e3", "a=b!", "ｐｗ")),
    ],
)
def test_forgiveness_never_changes_a_value(file, written, meant):
    assert load_config(file(f"[venue]\nPassword = {written}\n")).settings().venue.password == meant
    script = parse_script(f"set venue.password={written}")
    assert Config(script.settings).settings().venue.password == meant


@pytest.mark.parametrize("password", ["a # b", "#1", "12#3", "0x10", '"open'])
def test_an_argument_has_no_comments(password):
    assert load_config(None, [f"venue.password={password}"]).settings().venue.password == password


@pytest.mark.parametrize("written", ["0,8", "0.8s", "0,8 s", '"0.8 seconds"', "800 ms", ".8"])
def test_a_time_as_people_write_it(file, written):
    assert load_config(file(f"[button]\nhold = {written}")).settings().button.hold == 0.8


@pytest.mark.parametrize("written", ["[0, 5]", "0,5", "0, +5", "0 5", '"0;5"', "0/5", "(0, 5)"])
def test_a_handicap_as_people_write_it(file, written):
    game = load_config(file(f"[game]\nplayers = 2\nhandicap = {written}")).settings().game
    assert game.handicap == (0, 5)


@pytest.mark.parametrize(
    ("written", "teams"), [("2", 2), ('"2"', 2), ("none", None), ("Off", None)]
)
def test_teams_as_people_write_them(written, teams):
    lines = ["game.players=4", f"game.teams={written}", "game.handicap=none"]
    assert load_config(None, lines).settings().game.teams == teams


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("game.handicap=[0,5]", "game.handicap: .*4, not 2"),
        ("game.handicap=0,0,0,-5", "game.handicap: .*from 0 to"),
        ("game.handicap=0.5", "game.handicap: .*a list"),
        ("game.teams=3", "game.teams: .*multiple of 3"),
        ("game.tiles=9", "game.tiles: .*a list"),
    ],
)
def test_numbers_that_do_not_fit_the_seats(line, cause):
    with pytest.raises(UserError, match=cause):
        load_config(None, ["game.players=4", line]).settings()


def test_every_house_rule_is_a_setting_that_takes_what_its_menu_offers():
    for name, rule in HOUSE_RULES.items():
        kind = DEFINITIONS[f"game.{name}"].kind
        for value in (rule.default, *(() if rule.list_of else rule.values(Rules(players=4)))):
            assert kind.read(value) == value


@pytest.mark.parametrize("written", ["2025-09-01", "2025/9/1", '"2025.09.01"'])
def test_a_date_with_its_year_first(file, written):
    venue = load_config(file(f"venue.season_start = {written}")).settings().venue
    assert venue.season_start == "2025-09-01"


def archive(member, content=""):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        zipped.writestr(member, content)
    return packed.getvalue()


DOCUMENTS = {
    "RTF": b"{\\rtf1\\ansi [game]\\par}",
    "docx": archive("word/document.xml"),
    "odt": archive("mimetype", "application/vnd.oasis.opendocument.text"),
    "Pages": archive("Index/Document.iwa"),
    "Word": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
    "PDF": b"%PDF-1.7\n",
    "HTML": b"\xef\xbb\xbf<!DOCTYPE html><p>[game]",
}


@pytest.mark.parametrize("read", [load_config, read_script])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_word_processors_format_is_named(file, read, name):
    with pytest.raises(UserError, match=f"saved as .*{name}.*plain text"):
        read(file(DOCUMENTS[name]))


def test_a_box_that_once_accepted_impossible_timings_starts_on_the_rest(file, tmp_path):
    values = {"debounce.settled": 0.25, "button.hold": 0.2, "pins.roll": 4}
    (tmp_path / last_good.NAME).write_text(json.dumps(values))
    path = file("".join(f"{key} = {value}\n" for key, value in values.items()))
    config, fault = config_to_run(path, [], tmp_path, unattended=False)
    assert fault and (config.settings().pins.roll, config.settings().button.hold) == (4, 0.6)
    sound = Layer.checked("", {"debounce.settled": 0.2, "button.hold": 0.25})
    assert sound.with_usable_timings() == sound


def test_on_i2c_the_reset_pin_gives_way():
    def reset(*more):
        return load_config(None, ["panel.driver=ssd1309", *more]).settings().panel.reset_pin

    assert (reset(), reset("pins.roll=25"), reset("panel.driver=ssd1306")) == (25, None, None)


@pytest.mark.parametrize(
    "content",
    ["x", "zzz = 1", "game.tiles = 0", "game.first_player = 0", "game.limit = 0", "pins.roll = 18",
     "button.hold = 5", "venue.table = 0.0", "venue.password = '", "presets.pub.limit = 1", "\0"],
    ids=range(11),
)  # fmt: skip
def test_a_mistake_can_be_told_in_another_language(file, content):
    path = file(content)
    with translated_by(pseudo()), pytest.raises(UserError) as refused:
        load_config(path).settings()
    names = [str(path), "presets.pub", "pub", "zzz", "rotate", "roll-off", "none", *DEFINITIONS]
    assert escaped(str(refused.value), allowed=sorted(names, key=len, reverse=True)) == []
