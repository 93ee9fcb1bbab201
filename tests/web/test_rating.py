import asyncio
import random
from contextlib import closing

import pytest
from openskill.models import PlackettLuce

from shutbox.store import Records, Saved, Store, stage_restore
from shutbox.web import rating
from shutbox.web.rating import Rating, Ratings
from tests.web.some_records import FAIR, GOOD, POOR, named, scored

GAP = "UPDATE sqlite_sequence SET seq = seq + 20 WHERE name = 'results'"
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(rating, "WAIT_FOR", 60)


@pytest.fixture
def store(data):
    with closing(Store(data)) as store:
        yield store


def reader(store):
    async def read(query):
        return query(store.records)

    return read


def rated(store, *matches):
    for match in matches:
        store.save(Saved(match))
    return asyncio.run(Ratings(reader(store)).current())


def test_it_is_openskills_rating_of_the_order_of_finishing(store):
    table = rated(
        store,
        scored({"Ann": POOR, "Bob": GOOD, "Cy": POOR}),
        scored({"ANN": GOOD, "Bob": FAIR, "Cy": GOOD, "Di": POOR}, teams=2),
    )
    model = PlackettLuce()
    [ann], [bob], [cy] = model.rate([[model.rating()] for _ in range(3)], ranks=[2, 1, 2])
    [ann, cy], [bob, di] = model.rate([[ann, cy], [bob, model.rating()]], ranks=[1, 2])
    for key, expected in {"ann": ann, "bob": bob, "cy": cy, "di": di}.items():
        assert table[key][:2] == pytest.approx((expected.mu, expected.sigma))
        assert table[key].points == round(expected.ordinal(alpha=20, target=1000))
    assert [each.matches for each in table.values()] == [2, 2, 2, 1]
    assert Rating().points == 1000


def test_only_named_seats_that_rank_are_rated_and_only_against_each_other(store):
    alone, against_a_stranger = scored({"Ann": GOOD}), scored({"Ann": GOOD, "": POOR})
    assert rated(store, alone, against_a_stranger) == {}
    table = rated(store, scored({"Ann": GOOD, "Bob": FAIR, "Cy": POOR}).marked("hinted", 1))
    assert set(table) == {"bob", "cy"}
    assert table["bob"].points > table["cy"].points


def test_a_handicap_counts_as_it_did_for_the_result(store):
    table = rated(store, scored({"Ann": GOOD, "Bob": FAIR}, handicap=(0, 10)))
    assert table["bob"].mu > table["ann"].mu


def test_after_any_change_it_equals_a_rating_from_scratch(store, data, tmp_path, monkeypatch):
    monkeypatch.setattr(rating, "_CHECKPOINT_EVERY", 2)
    rng, backup, ids = random.Random(1), tmp_path / "backup.db", []
    shapes = [scored(dict(zip("abc", rows))) for rows in ((GOOD, POOR), (FAIR, POOR, FAIR))]  # noqa: B905

    def play(matches):
        for shape in rng.choices(shapes, k=matches):
            match = named(shape, *rng.sample(NAMES, shape.rules.players))
            store.save(Saved(match))
            ids.append(match.id)
            # Gaps in the numbers spread a few results over several blocks.
            store.write_to_disk(lambda db, _: db.execute(GAP))

    def restore():
        stage_restore(backup, data)
        store.restore_incoming()

    changes = [
        lambda: play(60),
        lambda: store.records.backup_to(backup) and play(20),
        lambda: store.remove_result(ids[-2]),
        lambda: store.remove_result(ids[52]),
        lambda: store.remove_result(ids[30]),
        lambda: store.remove_result(ids[0]),
        lambda: store.rename_player("Ann", "Bob"),
        lambda: store.rename_player("Cy", "Cyril"),
        lambda: store.remove_name("Di"),
        restore,
        lambda: play(1),
        store.clear_records,
    ]

    async def follow():
        ratings, before = Ratings(reader(store)), None
        for step, change in enumerate(changes):
            change()
            table = await ratings.current()
            assert table == await Ratings(reader(store)).current(), step
            assert table != before, step
            assert step != 1 or len(store.records.digests()) > 5
            before = table

    asyncio.run(follow())


class Endless:
    """As many matches as a test says, with a note of each block that is read."""

    def __init__(self, blocks):
        self.blocks, self.read = dict.fromkeys(range(blocks), 1), []
        self.go_on = asyncio.Event()

    async def __call__(self, query):
        if query is Records.digests:
            return dict(self.blocks)
        await self.go_on.wait()
        return query(self)

    def placings(self, after, up_to):
        self.read.append(up_to // rating.DIGEST_BLOCK)
        return [rating.Placing(up_to, key, side, side, True) for side, key in ((1, "a"), (2, "b"))]


def test_a_page_never_waits_for_a_long_replay_and_a_new_match_replays_one_block(monkeypatch):
    async def follow():
        records = Endless(400)
        ratings = Ratings(records)
        monkeypatch.setattr(rating, "WAIT_FOR", 0.01)
        assert [await ratings.current(), await ratings.current()] == [None, None]
        monkeypatch.setattr(rating, "WAIT_FOR", 60)
        records.go_on.set()
        assert (await ratings.current())["a"].matches == len(records.read) == 400
        for changed, replayed in ((None, []), (399, [399]), (390, list(range(384, 400)))):
            records.read.clear()
            records.blocks |= {changed: 2} if changed else {}
            assert (await ratings.current())["a"].matches == 400
            assert records.read == replayed

    asyncio.run(follow())
