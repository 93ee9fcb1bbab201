"""Takes pictures of the players' and the operator's pages: `python -m tests.web.player_pictures`.

It writes those of docs/players.md. Given a folder, it writes every page there.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from shutbox.solver import Coach, finish
from tests.rules.playing import new, next_entry
from tests.support.live import LiveBox
from tests.web.browser import PHONE, launched, new_page
from tests.web.screenshots import save
from tests.web.serving import ServedSite
from tests.web.some_records import at_random, named, record, signed_in

REGULARS = ("Ann", "Bob", "Síle", "نور", "Kenji", "Old Tom")


def a_season(data):
    """Ann plays better as it goes on."""
    rng, coach, matches = random.Random(4), Coach(), []
    for number in range(70):
        names = ("Ann", *rng.sample(REGULARS[1:], rng.choice((1, 1, 2))))
        match = new(players=len(names))
        while not match.over:
            careful = rng.random() < (number / 70 if match.progress.seat == 1 else 0.5)
            advice = finish(coach.advise(match)) if careful else None
            match = match.then(next_entry(match, rng, advice))
        matches.append(named(match, *names))
    teams = at_random(REGULARS[:4], teams=2, handicap=(0, 5, 0, 0)).marked("hinted", 3)
    others = (at_random(REGULARS[:2], game) for game in ("roman-cats", "long", "count-up"))
    record(data, *matches, *others, teams)


def main(folder, every_page):
    with launched() as browser, TemporaryDirectory() as data:
        a_season(Path(data))
        box, site = LiveBox(Path(data)), ServedSite(Path(data)).await_the_box()

        def phone(url, size=PHONE):
            return new_page(browser, url, size, device_scale_factor=1.5, has_touch=True)

        def player(size=PHONE):
            page = phone(f"{site.url}/players?name=Ann", size)
            page.locator(".plot").first.wait_for()
            return page

        save(player(), folder / "player.png")
        page = player()
        page.locator("#matches button").first.click()
        page.locator("#sheet .chart").first.wait_for()
        save(page, folder / "player-review.png")
        if every_page:
            tall = (PHONE[0], 2100)
            save(player(tall), folder / "player-whole.png")
            save(phone(f"{site.url}/players"), folder / "players.png")
            save(signed_in(phone, site, tall), folder / "operator.png")
            page = signed_in(phone, site)
            page.locator("#roster button").first.click()
            save(page, folder / "edit.png")
            page = phone(site.url)
            page.get_by_role("button", name="Records").click()
            save(page, folder / "boards.png")
        site.stop()
        box.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/images"), every_page=bool(sys.argv[1:]))
