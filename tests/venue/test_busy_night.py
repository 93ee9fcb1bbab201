"""Twenty real daemons play on mock pins, while the broker and the league are killed under them."""

import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from shutbox.protocol.client import NotRunning
from shutbox.rules import moves, preset
from shutbox.store import Records
from tests.support.live import until
from tests.venue.running import results_in, waiting_in

TABLES = [f"table-{number}" for number in range(1, 21)]
GAME = "evens"  # its matches are short
PATIENCE = 240

pytestmark = pytest.mark.skipif(
    not os.environ.get("SHUTBOX_TEST_ALL"), reason="takes a while; set SHUTBOX_TEST_ALL=1"
)


def patiently(condition):
    """It looks seldom, as the daemons share this process and a page turns a hasty visitor away."""
    until(lambda: condition() or time.sleep(0.1), PATIENCE)


def ask(box, command, **arguments):
    """A daemon that is starved for 5 s refuses a command, unread, until it has caught up."""
    replies = []

    def answered():
        with suppress(NotRunning):
            replies.append(box.request(command, **arguments))
        return replies

    patiently(answered)
    return replies[0]


def matches_on_the_board(folder):
    board = Records.open(folder).board_since(preset(GAME), 0, top=100)
    return Counter({each.name: each.matches for each in board})


def play(box, name, finished, closing_time):
    """Notes each match's id and score as the player saw them."""
    rng = random.Random(name)
    while not (closing_time.is_set() and box.state.match.over):
        # A starved tap can last long enough to open the menu, which more taps would keep open.
        patiently(lambda: not box.state.menu)
        status = ask(box, "status")
        # Tiles are still flipped if the last tap was lost, as it can be on a busy machine.
        for tile in status["misplaced"] + status["flipped"]:
            box.move([tile], tile not in box.wires.down)
        now = box.state.match.progress
        if now.stage == "move":
            box.move(rng.choice(moves(now.rules, now.open, now.dice)), True)
        if now.stage == "move" and set(now.open) <= box.wires.down:  # that needs no press
            patiently(lambda: box.state.match.over and not box.state.saving.pending)
        else:
            box.tap()
        if (match := box.state.match).over and match.id not in finished:
            ask(box, "name_seat", match_id=match.id, seat=1, name=name)
            finished[match.id] = (name, match.progress.scores)


def test_every_result_is_counted_exactly_once(
    tmp_path, broker, live_box, start_table, start_command, league_folder
):
    boxes = {name: live_box(tmp_path / name, preset=GAME) for name in TABLES}
    first, *others = TABLES
    side_service = start_command("venue", first, boxes[first].folder)
    for name in others:
        start_table(name, boxes[name].folder)
    finished, closing_time = {}, threading.Event()

    def every_table_finishes_another():
        before = Counter(name for name, _ in finished.copy().values())

        def done():
            for player in players:
                assert not player.done(), player.result()
            return set(Counter(name for name, _ in finished.copy().values()) - before) == set(
                TABLES
            )

        patiently(done)

    def league_is_taking_in():
        stored = len(results_in(league_folder))
        patiently(lambda: Records.open(league_folder).summary(preset(GAME)).matches > stored)

    with ThreadPoolExecutor(len(TABLES)) as pool:
        players = [pool.submit(play, boxes[name], name, finished, closing_time) for name in TABLES]
        try:
            every_table_finishes_another()
            league = start_command("league", "league", league_folder)
            league_is_taking_in()
            broker.kill()
            every_table_finishes_another()
            broker.start()
            league_is_taking_in()
            league.kill()
            side_service.kill()
            every_table_finishes_another()
            league = start_command("league", "league", league_folder)
            start_command("venue", first, boxes[first].folder)
            league_is_taking_in()
        finally:
            closing_time.set()
    for player in players:
        player.result()

    patiently(lambda: not any(waiting_in(box.folder) for box in boxes.values()))
    stored = results_in(league_folder)
    assert len(stored) == len(finished) >= 3 * len(TABLES)
    assert {each.match.id: (each.origin, each.match.progress.scores) for each in stored} == finished
    # Not `finished`: a slow disk, or a tap that lasts as long as a hold, leaves a match unranked.
    ranked = sum((matches_on_the_board(box.folder) for box in boxes.values()), Counter())
    assert matches_on_the_board(league_folder) == ranked and set(ranked) == set(TABLES)
    patiently(lambda: [table["table"] for table in league.view()["tables"]] == TABLES)
    print(f"{len(finished)} matches")
