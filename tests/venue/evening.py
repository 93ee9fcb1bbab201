"""An evening at a pub, for the page's tests and pictures: `python -m tests.venue.evening [FOLDER]`.

Each status is a virtual box's own. They reach the real command through a real broker.
"""

import random
import sys
import time
from contextlib import ExitStack, closing
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from shutbox.store import Result, Store
from shutbox.venue.messages import topic
from shutbox.venue.status import Status
from tests.store.keeping import DAY, any_match
from tests.support.player import TWELVE_PINS, Player
from tests.venue.peer import Peer
from tests.venue.running import Command, take_in
from tests.web.browser import TV, launched, new_page
from tools.local_broker import Mosquitto

TEAMS = ["Foxes", "Badgers", "Herons", "Otters", "Hares", "Wrens", "Owls", "Stoats", "Rooks"]
TEAMS += ["Kingfishers", "Moles", "Swifts"]
FEW, MANY = ["bar", "garden", "snug"], [f"table-{number}" for number in range(1, 21)]
# A table's settings, and how many steps have been played at it.
SCENES = [
    ({"players": 2}, 8),
    ({}, 0),
    ({"preset": "roman-cats"}, 6),
    ({}, 3),
    ({"players": 4}, 9),
    ({"players": 2}, 99),
    ({"preset": "full-house", "pins__tiles": TWELVE_PINS}, 4),
    ({"preset": "pub"}, 0),
    ({}, 99),
    ({"opponent": "casual"}, 3),
    ({"dice": "wooden", "players": 2}, 1),
    ({"preset": "long", "players": 2}, 9),
    ({"players": 4, "teams": 2}, 16),
    ({"preset": "count-up", "players": 2, "handicap": [0, 20]}, 14),
]


def status_at(number):
    settings, steps = SCENES[number % len(SCENES)]
    if number == 17:
        return Status("a", "offline")
    with Player(seed=number, **settings) as box:
        for step in range(steps):
            if not box.state.match.over:
                box.play_a_step()
            for seat in range(1, settings.get("players", 0) + 1) if step == 0 else ():
                name = TEAMS[(number + seat) % len(TEAMS)]
                box.command("name_seat", match_id=box.state.match.id, seat=seat, name=name)
        if number == 14:
            box.panel(False)
            box.wait(10)
        return Status.of("a", box.snapshot.public())


def fill_season(folder, matches=400):
    rng, now = random.Random(1), time.time()
    ages = [0] * 60 + [rng.randrange(1, 20) * DAY for _ in range(matches)]
    results = (
        Result(any_match(rng).named(1, rng.choice(TEAMS)), finished=now - age) for age in ages
    )
    with closing(Store(folder)) as store:
        take_in(store, *results)


def announce(broker, statuses):
    for name, status in statuses.items():
        with closing(Peer(broker, name)) as table:
            assert table.say(topic(name, "status"), status.encode(), retain=True)


def take_picture(chromium, names, path):
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        broker = Mosquitto(Path(scratch, "mosquitto"), names)
        stack.callback(broker.kill)
        broker.start()
        fill_season(folder := Path(scratch, "league"))
        settings = broker.settings_file("league")
        season = f"[venue]\nseason_start = {date.fromtimestamp(time.time() - 21 * DAY)}"
        settings.write_text(settings.read_text().replace("[venue]", season))
        stack.callback((league := Command("league", settings, folder)).kill)
        league.wait_for("connected")
        announce(broker, {name: status_at(number) for number, name in enumerate(names)})
        page = new_page(chromium, league.url, TV)
        page.locator(f"[data-table='{names[-1]}']").wait_for()
        page.wait_for_load_state("networkidle")
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
        # The felt's grain would make a megabyte of it.
        picture.resize((1280, 720), Image.LANCZOS).quantize(method=Image.FASTOCTREE).save(path)
        assert page.errors == []


if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    with launched() as browser:
        for tables in (FEW, MANY):
            take_picture(browser, tables, target / f"league-{len(tables)}.png")
