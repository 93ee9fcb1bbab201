"""Twenty real daemons play on mock pins, while the broker and the league are killed under them."""

import os
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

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


def play(box, name, finished, closing_time):
    """Notes each match's id and score as the player saw them."""
    rng = random.Random(name)
    while not (closing_time.is_set() and box.state.match.over):
        for tile in box.request("status")["misplaced"]:
            box.move([tile], tile not in box.wires.down)
        now = box.state.match.progress
        if now.stage == "move":
            box.move(rng.choice(moves(now.rules, now.open, now.dice)), True)
        if now.stage == "move" and set(now.open) <= box.wires.down:
            until(
                lambda: box.state.match.over and not box.state.saving.pending
            )  # it needs no press
        else:
            box.tap()
        if (match := box.state.match).over and match.id not in finished:
            box.request("name_seat", match_id=match.id, seat=1, name=name)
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

        until(done, PATIENCE)

    def league_is_taking_in():
        stored = len(results_in(league_folder))
        until(lambda: Records.open(league_folder).summary(preset(GAME)).matches > stored, PATIENCE)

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

    until(lambda: not any(waiting_in(box.folder) for box in boxes.values()), PATIENCE)
    stored = results_in(league_folder)
    assert len(stored) == len(finished) >= 3 * len(TABLES)
    assert {each.match.id: (each.origin, each.match.progress.scores) for each in stored} == finished
    board = Records.open(league_folder).board_since(preset(GAME), 0, top=100)
    assert {each.name: each.matches for each in board} == Counter(n for n, _ in finished.values())
    until(lambda: [table["table"] for table in league.view()["tables"]] == TABLES, PATIENCE)
    print(f"{len(finished)} matches")
