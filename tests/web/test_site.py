from base64 import b64decode
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image, ImageOps

from shutbox.box.menu.navigation import current_page, cursor
from shutbox.rules import Rules
from shutbox.screen.draw import overflow
from shutbox.text import menu
from shutbox.text.help import topics
from shutbox.web import link
from shutbox.web.limits import Refusal
from tests.support.live import until
from tests.web.serving import HOST


def scanned(picture):
    """As a camera sees the panel: large, and with a dark surround."""
    seen = ImageOps.expand(picture.convert("L").resize((768, 384), Image.Resampling.NEAREST), 40)
    return next((code.text for code in zxingcpp.read_barcodes(seen)), None)


def marked_line(state):
    page = current_page(state)
    return menu.label(page.items[cursor(state, page)].label)


def scan_the_panel(box):
    """Through the menu: More, Phone link."""
    until(lambda: box.state.feedback.link)
    box.move([0], True)
    until(lambda: box.state.menu)
    box.move([0], False)
    for label in ("More", "Phone link"):
        while marked_line(box.state) != label:
            box.tap()
        box.move([0], True)
        until(lambda: box.service.loop.snapshot.status.text[-1].startswith("Let go: choose"))
        box.move([0], False)
        until(lambda: not box.state.input.released)
    return until(lambda: scanned(box.panel.picture()))


def test_the_status_is_the_boxs_own(live_box, make_site):
    box, site = live_box(dice=(3, 5)), make_site().await_the_box()
    box.tap()
    box.move([3], True)
    until(lambda: site.get("/api/status")["flipped"] == [3])
    assert site.get("/api/status") == box.request("status")
    table = site.get("/api/table")
    assert b64decode(table["screen"]["picture"]) == box.service.loop.snapshot.image.tobytes()
    assert "sim" not in table


def test_it_waits_for_a_box_that_is_absent_and_follows_a_restart(live_box, make_site):
    site = make_site()
    assert site.ask("GET", "/healthz").status == site.ask("GET", "/api/status").status == 503
    assert site.ask("GET", "/").status == site.ask("GET", "/api/records").status == 200
    box = live_box(dice=(3, 5))
    box.tap()
    site.await_the_box()
    box.stop()
    until(lambda: not site.get("/api/table")["connected"])
    box = live_box()
    assert site.await_the_box().get("/api/status")["dice"] == [3, 5]
    until(lambda: box.state.feedback.link)


def test_the_code_on_the_panel_opens_the_page_and_names_a_seat(live_box, make_site):
    box, site = live_box(button__hold=1, button__menu=2), make_site().await_the_box()
    url = urlsplit(scan_the_panel(box))
    assert (url.scheme, url.hostname, url.port) == ("http", HOST, site.port)
    assert overflow(box.service.loop.snapshot.scene.view) == ()
    token = site.ask("GET", url.path).headers["Location"].removeprefix("/#token=")

    screen = until(lambda: (now := site.get("/api/table")["screen"])["private"] and now)
    assert not any(b64decode(screen["picture"])), "a watcher could scan it from afar"

    seat = {"match_id": box.state.match.id, "seat": 1}
    for wrong in (None, "", "AAAAAAAA", "é", 7):
        assert site.post("/api/seats", **seat, name="Foxes", token=wrong).status == 403
    for name in ("x" * 17, "a\0b", "\ud800", 5):
        assert site.post("/api/seats", **seat, name=name, token=token).status == 400
    assert box.state.match.names == ("",)
    assert site.post("/api/seats", **seat, name=" 猫 Жук ", token=token).status == 200
    assert box.state.match.names == ("猫 Жук",)


def test_a_token_lasts_between_14_and_16_minutes():
    now = 1000.0
    tokens = link.Tokens(lambda: now)
    token = tokens.current()
    now += 14 * 60
    tokens.check(token.lower())
    now += 2 * 60
    with pytest.raises(Refusal):
        tokens.check(token)


@pytest.mark.parametrize(
    ("hosts", "port", "expected"),
    [
        (["192.168.100.100"], 8080, "http://192.168.100.100:8080/"),
        (["table-2.local", "192.168.1.2"], 80, "http://table-2.local/"),
        (["x" * 200, "fd00::2"], 8080, "http://[fd00::2]:8080/"),
    ],
)
def test_any_address_gets_a_code_that_the_panel_can_show(box, hosts, port, expected):
    modules = link.qr_modules(hosts, port, "ABCD2345")
    box.command("offer_link", modules=modules, lines=["Watch"], seconds=600)
    box.choose("More", "Phone link")
    assert scanned(box.picture).lower() == f"{expected}t/abcd2345"


def test_no_route_of_a_real_box_rolls_or_moves_a_tile(live_box, make_site):
    box, site = live_box(), make_site().await_the_box()
    site.sign_in()
    assert site.post("/api/sim", do="main").status == 404
    posts = [path for method, path in site.routes if method == "POST" and "logout" not in path]
    for path in posts:
        site.post(path, do="main", command="roll", tile=1)
    assert len(posts) > 4
    assert (box.state.match.log, box.wires.down) == ((), set())


def test_each_seat_has_its_chance_to_win(live_box, make_site):
    live_box(preset="roman-cats", first_player=1)
    site = make_site().await_the_box()
    seats = until(lambda: (now := site.get("/api/table")["seats"])[0]["chance"] and now, 120)
    assert [seat["chance"] for seat in seats] == pytest.approx([0.597958541, 0.402041459])


def test_help_is_the_boxs_own_for_the_rules_in_force(make_sim):
    pages = make_sim(one_die="never").get("/api/help")
    expected = topics(Rules(one_die="never"))
    assert [page["paragraphs"] for page in pages] == [list(each.paragraphs) for each in expected]
