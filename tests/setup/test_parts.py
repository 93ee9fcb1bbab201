"""The small parts: settings in a file, host names, commands, and telling the hotspots apart."""

import asyncio
import sys
from types import SimpleNamespace

import pytest

from shutbox.settings.files import read_layer
from shutbox.setup import portal
from shutbox.setup.networks import GUESTS_ADDRESS, SETUP_ADDRESS, guests_hotspot
from shutbox.setup.profile import host_for
from shutbox.setup.settings_file import change_file
from shutbox.setup.system import Failed, System
from tests.setup.stand_ins import EXAMPLE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the set-up service is for Linux")


@pytest.mark.parametrize(
    "before",
    [
        EXAMPLE,
        "",
        "[pins]\ntiles = [\n  17, 27, # left\n  22,\n]\n[Venue]\nPassword = 'old' # mine\n",
        "[presets.friday]\npreset = 'pub'\n[venue]\ntable = 'snug'\n",
    ],
)
def test_any_text_stays_text_and_other_settings_stay(tmp_path, before):
    (file := tmp_path / "shutbox.toml").write_text(before)
    values = read_layer(file).values
    changes = {"venue.password": '"\\ # “é” \x7f\u2028🍺 [web]', "game.preset": "thai"}
    change_file(file, {**changes, "pins.tiles": [17, 27], "venue.table": None})
    values.pop("venue.table", None)
    assert read_layer(file).values == {**values, **changes, "pins.tiles": (17, 27)}


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("Ann's Snug & Bar", "anns-snug-bar"), ("Größe", "grosse"), ("--help", "help"),
        ("3", "shutbox-3"), ("酒場", ""), ("localhost", ""),
    ],
)  # fmt: skip
def test_the_host_name_follows_the_tables(name, host):
    assert host_for(name) == host


def test_a_long_name_is_cut_between_its_letters_for_the_hotspot():
    assert guests_hotspot("酒" * 20, "password").name == "酒" * 10


@pytest.mark.parametrize(
    ("own", "visitor", "hotspot"),
    [
        (SETUP_ADDRESS, "192.0.2.77", SETUP_ADDRESS),
        (GUESTS_ADDRESS, "198.51.100.9", GUESTS_ADDRESS),
        (SETUP_ADDRESS, "192.168.1.50", None),
        (SETUP_ADDRESS, "198.51.100.9", None),
        ("192.168.1.23", "192.0.2.77", None),
        ("::1", "::1", None),
    ],
)
def test_a_visitor_is_on_a_hotspot_only_if_both_ends_are(own, visitor, hotspot):
    transport = SimpleNamespace(get_extra_info=lambda _name: (own, 80))
    assert portal.hotspot_of(SimpleNamespace(transport=transport, remote=visitor)) == hotspot


def test_a_phones_check_for_the_internet_is_sent_to_the_page_only_on_the_hotspot(table):
    def probe(path="/hotspot-detect.html", host="captive.example"):
        return table.site.ask("GET", path, Host=host)

    assert probe().status == 403
    table.hotspot = SETUP_ADDRESS
    for reply in (probe(), probe("/", SETUP_ADDRESS)):
        assert (reply.status, reply.headers["Location"]) == (302, "http://192.0.2.1:8080/setup")
    assert probe("/setup", f"{SETUP_ADDRESS}:8080").status == 200


def test_a_command_gets_its_arguments_as_they_are_and_its_failure_is_told():
    def run(*command, **options):
        return asyncio.run(System().run(*command, **options))

    lines = []
    assert run("printf", "%s\n", "$(id)", "a b", on_line=lines.append) == "$(id)\na b\n"
    assert lines == ["$(id)\n", "a b\n"]
    for command, why in [
        (("ls", "/no/such"), "ls failed: .*No such file"),
        (("no-such-program",), "no-such-program failed"),
    ]:
        with pytest.raises(Failed, match=why):
            run(*command)
    with pytest.raises(Failed, match="too long"):
        run("sleep", "30", timeout=0.05)
