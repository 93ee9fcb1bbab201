"""Spoilt messages of every kind. `SHUTBOX_FUZZ_CASES=20000` makes it a long run."""

import json
import os
import random
import time
import tracemalloc

from shutbox.store import Result, Store, result_to_json
from shutbox.venue.league import standings
from shutbox.venue.messages import LARGEST, BadMessage, Receipt
from shutbox.venue.outbox import Outbox
from shutbox.venue.page import table_json
from shutbox.venue.status import Status
from tests.store.keeping import Clock, any_match, finish, solo
from tests.venue.running import intake_of, take_in

CASES = int(os.environ.get("SHUTBOX_FUZZ_CASES", "250"))
# For one message. They are far above what a sound one takes, and catch only a blow-up.
MOST_CPU_SECONDS, MOST_BYTES = 5, 40_000_000
ODD = [
    None, True, 0, -1, 13, 2**31, 2**63, -(2**63), 10**400, 1e308, float("nan"), "", "\0", "\ud800",
    "{x}", "a b", "é" * 65, "x" * 70_000, [], [[]], [None], [""], [1e17], [0] * 9000, {}, {"": []},
]  # fmt: skip
KEYS = {"keys": ["ab12"]}


def spoilt(value, rng):
    """With one thing in it, at any depth, replaced, removed or repeated."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD)
    value = value.copy()
    place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := rng.random()) < 0.1:
        del value[place]
    elif chance < 0.2 and isinstance(value, list):
        value *= rng.choice([2, 300])
    else:
        value[place] = spoilt(value[place], rng)
    return value


def payloads(sound, limit):
    rng = random.Random(1)
    for filler in (b"[", b'{"a":', b"9", b" ", b"[],", b'"\\'):
        yield (b'{"log":[' + filler * limit)[: limit - 4] + b"[]]}"
    for _ in range(CASES):
        payload = json.dumps(spoilt(rng.choice(sound), rng)).encode()
        at = rng.randrange(len(payload))
        yield payload if rng.random() < 0.9 else payload[:at] + rng.randbytes(2) + payload[at + 2 :]


def fuzz(read, sound, subject):
    tracemalloc.start()
    try:
        for payload in payloads(sound, LARGEST[subject]):
            tracemalloc.reset_peak()
            began = time.process_time()
            try:
                read(payload)
            except BadMessage as error:
                assert str(error).isprintable()
            assert time.process_time() - began < MOST_CPU_SECONDS, payload[:200]
            assert tracemalloc.get_traced_memory()[1] < MOST_BYTES, payload[:200]
    finally:
        tracemalloc.stop()


def test_nothing_on_the_results_topic_stops_the_league_or_harms_anothers_result():
    store, rng = Store(None, Clock()), random.Random(2)
    take_in(store, kept := Result(solo("Kept")))
    games = [solo("AB"), any_match(rng, "roman-cats"), any_match(rng, "evens", players=4, teams=2)]
    results = [result_to_json(Result(match, finished=1.7e9)) for match in games]
    audit = KEYS | {"ask": "a", "audit": True, "after": "", "through": None}
    text, intake = json.dumps(results[0]), intake_of(store)
    sound = [
        *results,
        *(each | KEYS | {"fingerprint": 5} for each in results),
        audit | {"items": [[games[0].id, 7], [games[1].id, -2]]},
        audit | {"digest": [3, 99]},
        {"ask": "a", "part": text[:50], "at": 0, "of": len(text)},
        {"ask": "a", "part": text[50:], "at": 50, "of": len(text)},
    ]

    def read(payload):
        for receipt in intake.take([("snug", payload)]).values():
            assert Receipt.decode(receipt.encode()) == receipt

    fuzz(read, sound, "results")
    assert store.records.result(kept.match.id).match == kept.match
    assert "Kept" in [each.name for game in standings(store.records, None) for each in game.season]


def test_no_status_stops_the_page():
    status = Status("a", "playing", "Pub", "roman", (1, 2), (1,), (1,), (3, 4), ("A", "B"), (0, 3))
    newer = {"signed": ["A", ""], "sides": [[[1], 0, 5], [[2], None, 0]], "shutter": 1}
    sound = json.loads(status.encode()) | newer | {"winners": [1], "faults": ["x"], "hello": True}
    fuzz(lambda each: json.dumps(table_json("bar", Status.decode(each))), [sound], "status")


def test_no_receipt_stops_a_table_or_costs_it_a_result():
    store = Store(None)
    (match,) = finish(store, solo())
    outbox = Outbox(lambda: store.records, store.delivered)
    sound = Receipt([(match.id, 1)], {(match.id, 1): "why"}, {"ASK": [match.id]}, True).encode()

    def read(payload):
        asks = [each["ask"] for each in map(json.loads, outbox.due(next(clock))) if "ask" in each]
        outbox.take(Receipt.decode(payload.replace(b"ASK", "".join(asks).encode())))

    clock = iter(range(0, 10**9, 1000))
    fuzz(read, [json.loads(sound)], "receipts")
    assert store.records.result(match.id).match == match
