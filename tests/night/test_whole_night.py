"""A whole night of 24 players, on real daemons and real commands, with a browser for its people.

The players keep their own score sheet, from the names on the panel and the tiles that they flip.
"""

import json
import socket
import time
from collections import Counter
from contextlib import ExitStack
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from shutbox.box.mode import mode
from shutbox.web.passwords import hash_password
from tests.night.evenings import NAMES
from tests.support.live import until
from tests.venue.conftest import broker, start_table, started  # noqa: F401 (fixtures)
from tests.venue.running import Command
from tests.web.browser import PHONE, TV, chromium, open_page  # noqa: F401 (fixtures)
from tests.web.night_pages import Organiser, Phone, Tv

PASSWORD = "last orders please"
ON_TIME, LATE = NAMES[:23], "Zoë"
GAMES = 2
PATIENCE = 120  # it only keeps a failure from hanging
QUICK = {"button__hold": 0.25, "button__menu": 10}
POINTS = {4: (7, 5, 3, 1), 3: (7, 4, 1), 2: (7, 1)}


class Sheet:
    """Each match's names, best first. It shares no code with the night's own standings."""

    def __init__(self):
        self.matches = []

    def points(self):
        total = Counter()
        for names in self.matches:
            total.update(dict(zip(names, POINTS[len(names)], strict=True)))
        return total

    def winners(self):
        """Those who won both their games. No two of them can have met, so nothing parts them."""
        points = self.points()
        assert max(points.values()) == 7 * GAMES
        return {name for name in points if points[name] == 7 * GAMES}

    def luck(self, names):
        """Whoever has the fewest points wins. The late arrival loses once, and then wins."""
        points = self.points()
        order = sorted(names, key=lambda name: (points[name], name))
        if LATE in order:
            order.remove(LATE)
            order.insert(0 if points[LATE] else len(order), LATE)
        self.matches.append(order)
        return order


class Host:
    """`shutbox league` or `shutbox web`, on a port that stays the same when it is killed."""

    def __init__(self, stack, command, folder, settings=""):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, file = f"http://127.0.0.1:{port}", folder.with_suffix(".toml")
        web = f'host = "127.0.0.1"\nport = {port}\npassword_hash = "{hash_password(PASSWORD)}"'
        file.write_text(f"{settings}\n[web]\n{web}\n")
        self._arguments = command, file, folder
        self.start()
        stack.callback(lambda: self.process.kill())

    def start(self):
        self.process = Command(*self._arguments)
        self.process.wait_for(r"(is|are) at http")

    def ask(self, path="night", **sent):
        headers = {"Content-Type": "application/json", "Origin": self.url}
        body = json.dumps(sent).encode() if sent else None
        request = Request(f"{self.url}/api/{path}", body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.load(reply)

    def until(self, condition):
        """It looks no faster than the server lets one visitor."""
        return until(lambda: condition(self.ask()) or time.sleep(0.1), PATIENCE)


def accept(box, sheet):
    """Returns the tile that each seat will shut."""
    box.move(range(1, 10), False)
    box.tap()
    while box.state.match.over or not box.state.match.call:
        # On a busy machine a tap can last as long as a hold, which puts the call off.
        box.request("withdraw_offer")
        until(lambda: called_box([box]), PATIENCE).tap()
    names = box.state.match.names
    assert box.request("status")["names"] == list(names)
    order = sheet.luck(names)
    return [9 - order.index(name) for name in names]


def take_turns(box, tiles):
    for tile in tiles:
        turns = len(box.state.match.progress.turns)
        box.move(range(1, 10), False)
        box.move([tile], True)
        box.move([0], True)
        time.sleep(QUICK["button__hold"] + 0.05)
        box.move([0], False)
        until(lambda turns=turns: len(box.state.match.progress.turns) > turns)


def called_box(boxes):
    time.sleep(0.02)
    return next((box for box in boxes if mode(box.state) == "called"), None)


def run_the_night(host, boxes, open_page, disaster):  # noqa: F811
    """`disaster` kills and restarts things, round the rest of a match that has begun."""
    sheet = Sheet()

    def play_one():
        box = until(lambda: called_box(boxes), PATIENCE)
        take_turns(box, accept(box, sheet))
        host.until(lambda view: len(done(view)) == len(sheet.matches))

    def done(view):
        return [match for match in view["matches"] if match["state"] == "done"]

    def signed_in():
        organiser = Organiser(open_page(f"{host.url}/night/organiser", PHONE))
        organiser.sign_in(PASSWORD)
        return organiser

    organiser = signed_in()
    organiser.open(
        format="groups", game="classic", minutes=120, dice="wooden", games=GAMES, pause=0
    )
    organiser.add(*ON_TIME[:2])
    for name in ON_TIME[2:]:
        host.ask("night/join", name=name, code=host.ask()["code"])
    host.until(lambda view: [each["state"] for each in view["tables"]] == ["free"] * len(boxes))
    organiser.start()
    tv = Tv(open_page(f"{host.url}/night/tv", TV))
    play_one()

    Phone(phone := open_page(f"{host.url}/night?code={host.ask()['code']}", PHONE)).join(LATE)
    host.until(lambda view: len(view["players"]) == 24)
    phone.close()
    organiser.page.close()

    box = until(lambda: called_box(boxes), PATIENCE)
    tiles = accept(box, sheet)
    take_turns(box, tiles[:1])
    disaster(box, tiles[1:])
    host.until(lambda view: len(done(view)) == 2)

    while not sheet.points()[LATE]:
        play_one()
    # The late arrival came last, but that match is replayed on paper, and she wins it.
    order = next(names for names in sheet.matches if LATE in names)
    order.reverse()
    (match,) = (m for m in done(host.ask()) if LATE in [seat["name"] for seat in m["players"]])
    signed_in().paper(match["id"], [order.index(seat["name"]) + 1 for seat in match["players"]])
    while host.ask()["phase"] == "playing":
        play_one()

    view = host.ask()
    played = Counter(name for names in sheet.matches for name in names)
    assert played == dict.fromkeys([*ON_TIME, LATE], GAMES)
    assert {row["name"]: row["points"] for row in view["standings"]} == sheet.points()
    assert LATE in sheet.winners() == set(until(tv.winners))
    assert len(view["corrections"]) == 2
    # The TV was open all along, and said that it couldn't connect while its server was dead.
    tv.page.errors[:] = [error for error in tv.page.errors if "ERR_CONNECTION" not in error]


@pytest.fixture
def stack(live_box):
    with ExitStack() as stack:
        yield stack


def test_on_three_tables_through_mosquitto(
    tmp_path, broker, start_table, live_box, stack, open_page  # noqa: F811
):  # fmt: skip
    boxes = [live_box(tmp_path / name, **QUICK) for name in ("bar", "snug", "garden")]
    for box in boxes:
        start_table(box.folder.name, box.folder)
    login = broker.settings_file("league").read_text().partition("[web]")[0]
    league = Host(stack, "league", tmp_path / "league", login)

    def disaster(box, tiles):
        league.process.kill()
        broker.kill()
        take_turns(box, tiles)
        broker.start()
        league.start()

    run_the_night(league, boxes, open_page, disaster)


def test_on_one_box_with_no_broker(tmp_path, live_box, stack, open_page):  # noqa: F811
    boxes = [live_box(tmp_path / "box", **QUICK)]
    web = Host(stack, "web", tmp_path / "box")

    def disaster(box, tiles):
        web.process.kill()
        box.stop()
        boxes[0] = live_box(box.folder, **QUICK)
        take_turns(boxes[0], tiles)
        web.start()

    run_the_night(web, boxes, open_page, disaster)
