"""A league night's routes, and its pages in Chromium. The tables are stand-ins."""

import csv
import io

import pytest
from playwright.sync_api import expect

from shutbox.store import Store
from shutbox.translation import translated_by
from shutbox.web import login
from tests.night.evenings import NAMES, Pub
from tests.text.pseudo import pseudo
from tests.web.browser import (  # noqa: F401
    TV,
    chromium,
    english_left,
    expect_refusals,
    open_page,
    serious_findings,
)
from tests.web.night_pages import Organiser, Phone, Tv
from tests.web.night_pictures import SMALL_PHONE, served
from tests.web.serving import PASSWORD, ServedSite

ODD_NAME = "=<img src=x>"
# What spills out of its place, or is too small to read across a room.
ILLEGIBLE = """() => [...document.querySelectorAll(".card, .grows, #next, bdi")]
.filter((node) => {
  const { bottom, right } = node.getBoundingClientRect();
  const small = node.matches("bdi") && parseFloat(getComputedStyle(node).fontSize) < 22;
  const cut = !node.matches("bdi") && node.scrollHeight > node.clientHeight + 1;
  return small || cut || node.scrollWidth > node.clientWidth + 1
    || bottom > innerHeight || right > innerWidth;
}).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture
def serve():
    sites = []
    yield lambda pub: sites.append(served(pub)) or sites[-1]
    for site in sites:
        site.stop()


@pytest.fixture
def pub():
    return Pub(Store(None))


@pytest.fixture
def site(serve, pub):
    return serve(pub)


@pytest.fixture
def visit(serve, open_page):  # noqa: F811
    """The pages close before their servers do."""
    return lambda site, path, size=SMALL_PHONE: open_page(site.url + path, size)


def names_in(pub, match_id):
    (match,) = (each for each in pub.view()["matches"] if each["id"] == match_id)
    return [each["name"] for each in match["players"]]


def test_only_the_organiser_acts_and_only_the_code_joins(pub, site):
    opening = {"action": "open", "format": "groups", "game": "classic", "minutes": 60}
    assert site.post("/api/operator/night", **opening).status == 401
    assert site.ask("GET", "/api/night/invitation").status == 404
    site.sign_in()
    assert site.ask("POST", "/api/operator/night", opening, Origin="http://a.example").status == 403
    code = site.post("/api/operator/night", **opening).json["night"]["code"]
    for body, said in [
        ({"name": "Ann", "code": "WRONG"}, "not tonight's"),
        ({"name": "x" * 17, "code": code}, "16 characters"),
        ({"name": " ", "code": code}, "type a name"),
        ({"name": "Ann"}, "code"),
    ]:
        assert said in site.post("/api/night/join", **body).json["error"]
    assert site.post("/api/night/join", name="Ann", code=f" {code.lower()}").status == 200
    assert [each["name"] for each in site.get("/api/night")["players"]] == ["Ann"]


def test_the_code_leads_to_an_address_that_a_phone_can_reach(pub, site, monkeypatch):
    monkeypatch.setattr("shutbox.web.link.hosts_for_phones", lambda *_: ["pub.local"])
    pub.begin(2)
    for host, home in (("localhost:8090", "pub.local:8090"), ("192.0.2.7", "192.0.2.7")):
        url = site.ask("GET", "/api/night/invitation", Host=host).json["url"]
        assert url == f"http://{home}/night?code={pub.view()['code']}"


def test_the_organiser_stays_signed_in_only_while_a_night_is_on(pub, site, monkeypatch):
    ends = []
    monkeypatch.setattr(login.Login, "prolong", lambda *given: ends.append(given[-1]))
    site.sign_in()
    site.get("/api/operator/night")
    assert ends == []
    pub.begin(2)
    site.get("/api/operator/night")
    assert ends == [4 * 3600]


def test_an_evening_with_every_correction(pub, site, visit):
    desk = Organiser(visit(site, "/night/organiser")).sign_in(PASSWORD)
    tv = Tv(visit(site, "/night/tv", TV))
    pub.store.add_player("Regular")
    desk.open("groups", minutes=90, games=2)
    desk.press(desk.page.get_by_role("button", name="Add Regular"))
    desk.add(*NAMES[:6])
    desk.page.fill("#name", "ann")
    desk.page.keyboard.press("Enter")
    expect(desk.page.locator("#outcome")).to_contain_text("already in")
    expect(desk.page.locator("#name")).to_have_value("ann")
    expect_refusals(desk.page, 400)
    phone = Phone(visit(site, tv.join_url().removeprefix(site.url)))
    phone.join(ODD_NAME)
    expect(desk.page.locator("#estimate")).to_contain_text("8 players · 2 games each · about")
    desk.start()
    pub.step()
    phone.page.reload()
    expect(phone.headline).to_contain_text("You are on: ")

    bar, snug = pub.match_at("bar"), pub.match_at("snug")
    absent = next(name for name in names_in(pub, bar) if name != ODD_NAME)
    desk.no_show(bar, absent)
    desk.press(desk.page.locator("#outcome button"))
    desk.paper(bar, [2, 1, 3, 4])
    pub.accept("snug")
    desk.dead_table(snug)
    desk.swap(bar, *names_in(pub, bar)[:2])
    desk.add("Latecomer")
    desk.leave(absent)
    desk.undo()
    told = [(each["text"], each["undone"]) for each in pub.view()["corrections"]]
    kinds = ["did not turn up", "by hand", "out of use", "played for", "late", "left"]
    assert [kind in text for kind, (text, _) in zip(kinds, told, strict=True)] == [True] * 6
    assert [undone for _, undone in told] == [True, *[False] * 4, True]
    assert desk.corrections() == [text for text, _ in reversed(told)]
    for page in (desk.page, tv.page, phone.page):
        assert (page.locator("img").count(), serious_findings(page)) == (0, [])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    pub.states["snug"] = pub.states["bar"]
    pub.shown.pop("snug", None)
    pub.play_on()
    assert tv.winners() == [each["name"] for each in pub.view()["winners"]]
    rows = [(each["place"], each["name"], each["points"]) for each in pub.view()["standings"]]
    assert tv.standings() == rows
    place = next(place for place, name, _ in rows if name == ODD_NAME)
    expect(phone.headline).to_have_text(f"Your place: {place} of 9")

    phone.page.get_by_role("link", name="Season").click()
    expect(phone.page.locator("#players bdi")).to_have_count(9)
    phone.page.emulate_media(media="print")
    expect(phone.page.locator("nav")).to_be_hidden()
    written = site.ask("GET", "/api/night/season.csv?excel").body.decode()
    sheet = list(csv.DictReader(io.StringIO(written.removeprefix("\ufeff"))))
    shown = phone.page.locator("#players bdi").all_text_contents()
    assert [row["name"] for row in sheet] == ["'" * (name == ODD_NAME) + name for name in shown]
    assert written.startswith("\ufeffplace,name,points,nights,wins,night 1")


@pytest.mark.parametrize(
    ("players", "format_", "tables"), [(5, "groups", 1), (64, "groups", 8), (64, "knockout", 3)]
)
def test_the_tv_shows_everyone_legibly(serve, visit, players, format_, tables):
    pub = Pub(Store(None), [f"table-{number}" for number in range(tables)])
    pub.do("open", format=format_, game="classic", minutes=600, games=1)
    for name in NAMES[:players]:
        pub.act({"action": "join", "name": name})
    tv = visit(serve(pub), "/night/tv", TV)
    tv.clock.install()
    tv.reload()
    expect(tv.locator(".qr")).to_be_visible()
    expect(tv.locator(".entrants bdi")).to_have_count(players)
    assert tv.evaluate(ILLEGIBLE) == []
    pub.do("start")
    expect(tv.locator(".match.called").first).to_be_visible()
    seen, called = set(), set()
    for _ in range(4):
        assert tv.evaluate(ILLEGIBLE) == []
        seen.update(tv.locator("#right bdi").all_text_contents())
        called.update(tv.locator(".calls header b").all_text_contents())
        tv.clock.fast_forward(10_000)
    assert (seen, len(called)) == (set(NAMES[:players]), tables)


def test_every_phrase_is_translated(pub, serve, visit):
    with translated_by(pseudo()):
        site = serve(pub)
    desk = Organiser(visit(site, "/night/organiser")).sign_in(PASSWORD)
    pages = [desk.page, visit(site, "/night/tv", TV), visit(site, "/night")]

    def check(*waits):
        for page, selector in zip(pages, waits, strict=True):
            page.locator(selector).first.wait_for(state="attached")
            assert english_left(page, [*NAMES, "Bar", "Snug", "bar"]) == []

    pub.do("open", format="groups-knockout", game="classic", minutes=120, games=1)
    for name in NAMES[:8]:
        pub.do("join", name=name)
    check("#entrants :text('Hal')", ".qr", "#who :text('Hal')")
    pages[2].get_by_role("button", name="Ann").click()
    pub.do("start")
    pub.accept("bar")
    desk.match(pub.match_at("bar"))
    check("#swap", ".standings", "#mine .line-up")
    pub.play_on()
    check(".winners bdi", ".winners", ".winners")
    pages[2].goto(f"{site.url}/night/season")
    check(".bracket", ".winners", "#players")


def test_a_boxs_own_pages_lead_to_the_night_and_its_tv_turns_to_it(live_box, open_page):  # noqa: F811
    site = ServedSite(live_box().folder).await_the_box()
    tv, phone = open_page(f"{site.url}/tv", TV), open_page(site.url, SMALL_PHONE)
    try:
        phone.get_by_role("link", name="League night").click()
        phone.get_by_role("link", name="Organise a night").click()
        desk = Organiser(phone).sign_in(PASSWORD)
        desk.open()
        expect(tv.get_by_text("Scan to join")).to_be_visible()
        desk.finish()
        expect(tv.locator("#box")).to_be_visible()
    finally:
        for page in (tv, phone):
            page.goto("about:blank")
        site.stop()
