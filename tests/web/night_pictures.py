"""A league night's pages at each stage: `python -m tests.web.night_pictures FOLDER [5|24|64]`.

The night of 24 also gives the two pictures of docs/night.md.
"""

import shutil
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from shutbox.settings.schema import Web
from shutbox.store import Store
from shutbox.web.login import Login
from shutbox.web.night import add_night
from shutbox.web.server import make_app
from tests.night.evenings import Pub
from tests.web.browser import TV, launched, new_page
from tests.web.night_pages import Organiser, Phone
from tests.web.serving import HASH, PASSWORD, Served

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SMALL_PHONE = (375, 667)
REGULARS = (
    "Priya,Tom,Zoë,Big Dave,Siobhán,Marek,Aisha,Col,Hattie,Jun,Oluwaseun,Fran,"
    "Ravi,Maggie,Élodie,Ben,Kit,Noor,Old Bill,Tess,Łukasz,Gwen,Sam,Ines"
)
NAMES = [f"{name}{more}" for more in ("", " Harris", " McKay") for name in REGULARS.split(",")]


def served(pub):
    app, login = make_app(), Login(HASH)
    login.add_routes(app)
    add_night(app, pub, login, Web(host="127.0.0.1"))
    return Served(app)


def play_some(pub, enough):
    """Then one table is playing, and any others are called."""
    while not enough(pub.view()):
        pub.wait(10)
        pub.play(next(table for table, offer in pub.shown.items() if offer))
    pub.wait(10)
    if len(called := [table for table, offer in pub.shown.items() if offer]) > 1:
        pub.accept(called[0])


def save(page, path):
    page.wait_for_timeout(700)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((1280, 1280), Image.LANCZOS)
    picture.quantize(method=Image.FASTOCTREE).save(path)  # the felt's grain would take a megabyte


def take(browser, folder, players, format_, tables):
    pub = Pub(Store(None), tables)
    site = served(pub)
    tv = new_page(browser, f"{site.url}/night/tv", TV)
    desk = Organiser(new_page(browser, f"{site.url}/night/organiser", SMALL_PHONE)).sign_in(
        PASSWORD
    )
    pages = {"tv": tv, "organiser": desk.page}

    def stage(name, *only):
        for kind in only or pages:
            save(pages[kind], folder / f"night-{players}-{name}-{kind}.png")

    stage("0", "organiser")
    pub.do("open", format=format_, game="classic", minutes=240, games=3)
    for name in NAMES[1:players]:
        pub.do("join", name=name)
    pages["phone"] = new_page(browser, f"{site.url}/night?code={pub.view()['code']}", SMALL_PHONE)
    stage("1")
    Phone(pages["phone"]).join(NAMES[0])
    pub.do("start")
    play_some(
        pub, lambda view: sum(each["state"] == "done" for each in view["matches"]) > players / 3
    )
    stage("2")
    desk.match(next(each["match"] for each in pub.view()["tables"][::-1] if each["match"]))
    stage("3", "organiser")
    desk.page.keyboard.press("Escape")
    if format_ == "groups-knockout":
        play_some(pub, lambda view: view["bracket"] and view["bracket"][0]["ties"][1]["winner"])
        stage("4", "tv")
    pub.play_on()
    stage("5")
    pages["phone"].goto(f"{site.url}/night/season")
    stage("6", "phone")
    assert [error for page in pages.values() for error in page.errors] == []
    for page in pages.values():
        page.context.close()
    site.stop()


def for_the_manual(folder):
    shutil.copy(folder / "night-24-2-tv.png", IMAGES / "night-tv.png")
    stages, gap = ("1-organiser", "2-organiser", "3-organiser", "2-phone"), 10
    width, height = SMALL_PHONE
    strip = Image.new("RGB", (len(stages) * (width + gap) - gap, height), "white")
    for at, stage in enumerate(stages):
        strip.paste(Image.open(folder / f"night-24-{stage}.png"), (at * (width + gap), 0))
    strip.quantize(method=Image.FASTOCTREE).save(IMAGES / "night-phones.png")


NIGHTS = {
    "24": ("groups-knockout", ("bar", "snug", "garden")),
    "5": ("round-robin", ("",)),
    "64": ("knockout", [f"table-{number}" for number in range(1, 7)]),
}

if __name__ == "__main__":
    with launched() as chromium:
        for size in sys.argv[2:] or NIGHTS:
            take(chromium, Path(sys.argv[1]), int(size), *NIGHTS[size])
            if size == "24":
                for_the_manual(Path(sys.argv[1]))
