"""Set-up by phone, from the menu at the box to the settings in force."""

import pytest
import zxingcpp
from PIL import ImageOps

from shutbox.settings import files
from shutbox.setup import wifi
from shutbox.setup.networks import GUESTS_ADDRESS, SETUP_ADDRESS
from shutbox.setup.settings_file import SETTINGS
from shutbox.setup.system import Failed
from shutbox.store import SystemClock
from shutbox.text import setup as words
from shutbox.translation import translated_by
from shutbox.web.passwords import is_right
from tests.setup.stand_ins import ANSWERS, EXAMPLE, PUB, PUB_PASSWORD
from tests.support.live import until
from tests.text.pseudo import escaped, pseudo
from tests.web.serving import HASH

KEEP = {"wifi": "keep", "code": "", "password": "", "name": "shutbox"}


def scanned(table):
    with table.lock:
        picture = table.box.picture.convert("L")
    larger = ImageOps.expand(picture.resize((512, 256), 0), 20, 255)
    return zxingcpp.read_barcode(larger).text


def test_a_new_box_is_set_up_from_the_code_on_its_panel(table):
    lines = table.open_setup()
    hotspot = table.radio.on
    assert scanned(table) == f"WIFI:T:WPA;S:{hotspot['ssid']};P:{hotspot['psk']};;"
    assert {hotspot["ssid"], hotspot["psk"]} <= set(lines)
    assert f"address=/#/{SETUP_ADDRESS}\n" in table.system.read(wifi.DNS)
    form = table.ask("form?zone=Asia/Calcutta").json
    assert [each["name"] for each in form["networks"]] == [PUB, "Café libre", "Office"]
    assert (form["values"]["country"], form["zone"]) == ("IN", "Asia/Kolkata")

    reply = table.save(tiles=12, game="full-house")
    assert reply.json == {"address": "http://the-snug.local:8080/", "network": PUB}
    assert "the-snug.local:8080" in table.shows("192.168.1.23:8080")
    assert table.outcome()["saved"]
    assert (table.radio.on["ssid"], table.radio.on["psk"]) == (PUB, PUB_PASSWORD)
    assert len(table.radio.profiles()) == 1 and not table.system.read(wifi.DNS)
    assert table.system.path(wifi.LASTING).stat().st_mode & 0o777 == 0o600
    assert is_right(ANSWERS["password"], table.settings.web.password_hash)
    assert table.system.ran("iw", "reg", "set", "GB")
    assert table.system.ran("timedatectl", "set-timezone", "Europe/London")
    assert "127.0.1.1 the-snug\n" in table.system.read("/etc/hosts")
    assert PUB_PASSWORD not in str(table.system.commands)

    table.close_setup()
    until(lambda: table.box.loop and table.box.state.settings.operator.code == "4227")
    assert (table.box.state.wired, table.box.state.settings.preset) == (12, "full-house")
    table.hotspot = None
    assert table.site.post("/api/operator/login", password=ANSWERS["password"]).status == 200


def test_a_wrong_wifi_password_brings_the_hotspot_back_with_the_other_answers(table):
    table.open_setup()
    hotspot, before = table.radio.on, table.system.read(SETTINGS)
    table.save(wifi_password="not the one", tiles=10)
    table.shows("refused that password")
    assert "refused that password" in table.outcome()["problem"]
    assert table.radio.on == hotspot and hotspot["psk"] in table.shows(SETUP_ADDRESS)
    assert (table.system.read(SETTINGS), table.system.read(wifi.LASTING)) == (before, "")
    reply = table.ask("form")
    form = reply.json
    assert (form["values"]["name"], form["values"]["tiles"]) == ("The Snug", 10)
    assert form["has_code"] and form["has_password"]
    assert b"4227" not in reply.body and b"scrypt" not in reply.body
    table.save(code="", password="")
    assert table.outcome()["saved"] and table.settings.operator.code == "4227"


@pytest.mark.parametrize(
    ("answers", "joined"),
    [
        ({"ssid": "", "network": "cellar", "wifi_password": "barrel and tap"}, "cellar"),
        ({"ssid": "Café libre".encode().hex(), "wifi_password": "left over"}, "Café libre"),
    ],
)
def test_a_hidden_or_an_open_network_is_joined(table, answers, joined):
    table.open_setup()
    table.save(**answers)
    assert table.outcome()["saved"] and table.radio.on["ssid"] == joined


def test_with_no_wifi_the_box_stays_its_own_hotspot(table):
    table.open_setup()
    table.save(wifi="hotspot", name="Ann's; 酒場", wifi_password='a:b;c\\"d e')
    table.shows(GUESTS_ADDRESS)
    assert table.outcome()["saved"]
    own = table.radio.on
    assert (own["ssid"], own["address"]) == ("Ann's; 酒場", GUESTS_ADDRESS)
    assert table.request("guest_code") == r"""WIFI:T:WPA;S:Ann's\; 酒場;P:a\:b\;c\\\"d e;;"""
    table.close_setup()
    until(lambda: table.box.loop and table.box.state.settings.operator.code)

    table.hotspot = GUESTS_ADDRESS
    probe = table.site.ask("GET", "/generate_204", Host="connectivitycheck.example")
    assert (probe.status, probe.headers["Location"]) == (302, f"http://{GUESTS_ADDRESS}:8080/")
    table.open_setup()
    assert table.ask("form").json["networks"], "its own hotspot is stopped for the scan"
    table.hotspot = GUESTS_ADDRESS
    assert table.site.ask("GET", "/api/operator/box/form", Host=GUESTS_ADDRESS).status == 401
    table.close_setup()
    until(lambda: table.radio.on == own)
    assert GUESTS_ADDRESS in table.system.read(wifi.DNS)


def test_each_visit_has_a_fresh_password_and_ends_with_its_page(table):
    table.open_setup()
    first = table.radio.on["psk"]
    table.close_setup()
    until(lambda: not table.radio.profiles())
    assert table.ask("form").status == 401
    assert first not in table.open_setup()


def test_a_service_that_was_killed_in_mid_set_up_leaves_no_hotspot(table):
    table.system.write(wifi.SETUP, "left over")
    table.start_service()
    until(lambda: not table.system.read(wifi.SETUP))


def test_every_route_is_closed_to_the_pubs_wifi_even_during_set_up(table):
    table.open_setup()
    table.hotspot = None
    routes = [each for each in table.site.routes if each[1].startswith("/api/operator/box/")]
    statuses = {path: table.site.ask(method, path, {}).status for method, path in routes}
    assert statuses.pop("/api/operator/box/access") == 200
    assert len(statuses) > 10 and set(statuses.values()) == {401}


def test_with_a_password_but_no_code_the_hotspot_alone_admits_nobody(make_table):
    table = make_table(f'web.password_hash = "{HASH}"\n')
    table.open_setup()
    assert table.save().status == 401
    table.site.sign_in()
    assert table.ask("form").status == 200


def test_the_code_replaces_a_forgotten_password(owned):
    owned.site.cookie = ""
    owned.open_setup()
    owned.save(**{**KEEP, "password": "a new one, then"})
    assert owned.outcome()["saved"]
    assert is_right("a new one, then", owned.settings.web.password_hash)
    assert owned.settings.operator.code == "1357"


def test_from_the_operators_page_a_failed_change_goes_back_to_the_old_wifi(owned):
    owned.ask("networks")
    owned.save(**{**KEEP, "wifi": "join"})
    assert owned.outcome()["saved"]
    owned.site.sign_in()
    owned.save(**{**KEEP, "wifi": "join", "ssid": "", "network": "celler"})
    assert "celler was not found" in owned.outcome()["problem"]
    assert owned.radio.on["ssid"] == PUB
    owned.save(**{**KEEP, "wifi": "none"})
    assert owned.outcome()["saved"] and not owned.radio.profiles()


def test_the_learnt_wiring_and_the_houses_choices_follow_a_change_of_tiles_and_game(owned):
    learnt = (16, 27, 22, 23, 5, 6, 13, 12, 17)
    with owned.lock:
        owned.box.command("set_house", values={"game.preset": "pub", "game.hints": False})
        owned.as_operator("Learn wiring")
        owned.box.tap()
        for tile in (9, 2, 3, 4, 5, 6, 8, 7, 1):
            owned.box.flip_down(tile)
        assert owned.box.state.saved.house["pins.tiles"] == learnt
    owned.save(**KEEP, tiles=12, game="full-house")
    until(lambda: owned.box.loop and owned.box.state.settings.preset == "full-house")
    assert owned.box.state.settings.pins.tiles == (*learnt, 19, 20, 21)
    assert owned.box.state.settings.game.hints is False


def test_the_forms_language_replaces_one_that_was_picked_at_the_box(owned, monkeypatch):
    monkeypatch.setattr("shutbox.settings.languages.languages", lambda: ("en", "de", "fr"))
    with owned.lock:
        owned.box.command("set_house", values={"box.language": "de", "game.preset": "pub"})
    assert owned.ask("form").json["values"]["language"] == "de"
    owned.save(**KEEP, game="pub", language="fr")
    assert owned.outcome()["saved"] and owned.settings.box.language == "fr"
    until(lambda: owned.system.ran("systemctl", "restart", "shutbox"))
    with owned.lock:
        assert owned.box.state.saved.house == {"box.language": "fr", "game.preset": "pub"}


def test_only_a_box_with_no_date_takes_the_phones(table):
    clock = SystemClock(table.root)
    assert not clock.trusted()
    table.open_setup()
    table.save(wifi="none")
    assert table.outcome()["saved"] and clock.trusted()
    [(_date, _set, when)] = table.system.ran("date")
    assert 0 <= int(when[1:]) - ANSWERS["now"] < 60
    table.request("save", form={**ANSWERS, "wifi": "keep"})
    assert table.outcome()["saved"] and len(table.system.ran("date")) == 1


def test_bad_answers_are_refused_and_change_nothing(table):
    table.open_setup()
    before = table.system.read(SETTINGS)
    for answers, why in [
        ({"name": " "}, "give the table a name"),
        ({"name": "a\0b"}, "give the table a name"),
        ({"country": "GB; reboot"}, "choose the country"),
        ({"wifi": "wired"}, "wifi must be"),
        ({"ssid": "", "network": "é" * 17}, "the Wi-Fi's name"),
        ({"ssid": "", "network": "\ud800"}, "the Wi-Fi's name"),
        ({"ssid": b"Office".hex()}, "that kind of Wi-Fi"),
        ({"wifi_password": "short"}, "8 to 63"),
        ({"wifi_password": "password\n[ipv4]"}, "8 to 63"),
        ({"tiles": 13}, "tiles must be"),
        ({"tiles": "9"}, "tiles must be a whole number"),
        ({"game": "full-house"}, "can't play that game"),
        ({"code": "1230"}, "digits from 1 to 9"),
        ({"password": "short"}, "8 to 128"),
        ({"password": ""}, "both a code and a password"),
    ]:
        reply = table.save(**answers)
        assert reply.status == 400 and why in reply.json["error"], answers
    assert table.system.read(SETTINGS) == before and table.radio.on["address"] == SETUP_ADDRESS


def test_the_file_on_the_boot_partition_still_wins_and_says_so(owned, tmp_path, monkeypatch):
    (card := tmp_path / "shutbox.toml").write_text("operator.code = 9999\n")
    monkeypatch.setattr(files, "BOOT_FILES", (card,))
    assert "SD card sets operator.code" in owned.save(wifi="keep").json["error"]
    assert owned.save(**KEEP).status == 200


@pytest.mark.parametrize(
    ("settings", "reply", "why"),
    [
        (EXAMPLE, {("nmcli",): Failed("nmcli", "no such file")}, "no Wi-Fi that"),
        ("web.host = '127.0.0.1'", {}, "keeps phones out"),
    ],
)
def test_the_panel_says_why_there_is_no_hotspot(make_table, settings, reply, why):
    table = make_table(settings)
    table.system.replies |= reply
    until(lambda: table.box.state.operator.setup)
    with table.lock:
        table.box.choose("Set up by phone")
    table.shows(why)


def test_pages_that_are_off_run_for_set_up_and_stay_on_only_once_it_is_saved(table):
    table.system.replies["systemctl", "is-active"] = Failed("systemctl", "inactive\n")
    table.open_setup()
    table.close_setup()
    until(lambda: table.system.ran("systemctl", "stop", "shutbox-web"))
    assert not table.system.ran("systemctl", "enable")
    table.open_setup()
    table.save()
    assert table.outcome()["saved"] and table.system.ran("systemctl", "enable", "shutbox-web")
    assert len(table.system.ran("systemctl", "stop")) == 1


def test_the_panels_words_are_all_translated():
    with translated_by(pseudo()):
        shown = [
            words.beside_the_code("1", "2", "3"),
            [words.joining("1", own=own) for own in (True, False)],
            [words.not_joined(reason, "1") for reason in (*wifi._REASONS, "other")],
            [words.saved("1", "2", addresses) for addresses in ([], ["3"])],
        ]
    assert escaped(shown) == []
