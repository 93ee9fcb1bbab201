"""The match in play, and the count of faces."""

import random
from dataclasses import replace

import pytest

from shutbox.errors import UserError
from shutbox.rules import PRESETS, Move, Roll
from shutbox.store import Records, Saved, Store
from tests.rules.playing import at_random, miss, roll, shut
from tests.store.keeping import (
    CLASSIC,
    after_a_cut,
    board,
    briefs,
    contents,
    faces_of,
    finish,
    fresh,
    matches_in,
    solo,
    sql,
)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_save_outlasts_a_cut(store, folder, open_store, preset):
    for step, match in enumerate(at_random(fresh(preset), random.Random(4))):
        saved = Saved(match, notes={"step": step})
        assert store.save(saved)
        if step % 5 == 1 or match.over:
            after = open_store(after_a_cut(folder, f"cut{step}"))
            assert (after.load(), briefs(after)) == (saved, [])
    assert matches_in(after.records) == [match]
    assert after.summary(CLASSIC).faces == faces_of(match)


def test_each_commit_is_synced_to_a_log(store):
    def pragmas(db):
        return [db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("journal_mode", "synchronous")]

    assert store.records.read(pragmas) == ["wal", 2]


def test_a_match_left_and_the_notes_come_back(store, open_store):
    saved = Saved(fresh(), roll(fresh("roman-cats"), 3, 5), {"house": {"game.hints": False}})
    store.save(replace(saved, notes={"gone": 1}))
    store.save(saved)
    store.close()
    assert open_store().load() == saved


def passing(rolls):
    """Passes cost a shared row nothing, so it can go on for any number of them."""
    match = fresh(row="shared", players=2, tiles=(2,), one_die="never")
    return match.with_log((Roll((6, 6)),) * rolls)


def test_long_matches_outlast_a_cut_as_they_grow_shrink_and_go(store, folder, open_store):
    match = passing(3000)
    lengths = (3000, 2999, 600, 3000, *range(610, 618), 0)
    for step, length in enumerate(lengths):
        saved = Saved(match.with_log(match.log[:length]), passing(1500) if step % 2 else None)
        store.save(saved)
        assert open_store(after_a_cut(folder, f"cut{step}")).load() == saved
    store.save(Saved())
    assert sql(folder / "shutbox.db", "SELECT key FROM state") == []


def test_a_press_late_in_a_long_match_writes_little(store, folder):
    store.save(Saved(match := passing(9000)))
    before = (log := folder / "shutbox.db-wal").stat().st_size
    store.save(Saved(match.then(Roll((6, 6)))))
    assert 0 < log.stat().st_size - before < 30_000 < before - 80_000


def test_a_long_match_that_has_lost_a_piece_is_damage(store, folder, open_store):
    store.save(Saved(passing(3000)))
    store.close()
    sql(folder / "shutbox.db", "DELETE FROM state WHERE key = 'match'")
    again = open_store()
    assert (again.load().match, len(briefs(again))) == (None, 1)


def test_idling_and_saving_the_same_again_write_nothing(store, folder):
    saved = Saved(solo("AB"), notes={"tally": [1]})
    store.save(saved)
    store.maintain()
    before = contents(folder)
    store.save(saved)
    store.summary(CLASSIC)
    store.maintain()
    assert contents(folder) == before


def test_a_resumed_match_that_finishes_under_a_new_id_counts_once(store, open_store):
    store.save(Saved(shut(fresh(), 9, 8)))
    store.close()
    store = open_store()
    ended = replace(miss(shut(store.load().match, 7, 6, 5)), id="new")
    finish(store, ended, ended.named(1, "AB"))
    summary = store.summary(CLASSIC)
    assert (summary.matches, summary.faces) == (1, faces_of(ended))


def test_a_new_match_with_the_same_rolls_counts_again(store):
    first, second = finish(store, solo(), solo())
    assert store.summary(CLASSIC).faces == faces_of(first, second)


def test_putting_a_match_aside_and_resuming_it_counts_no_face_twice(store):
    first, second = roll(fresh(), 3, 5), roll(fresh(), 3, 5)
    for saved in (Saved(first), Saved(second, first), Saved(first, second)):
        store.save(saved)
    assert store.summary(CLASSIC).faces == faces_of(first, second)


def test_faces_that_come_again_after_a_take_back_count_once(store):
    match = roll(shut(fresh(), 9), 1, 2)
    back = match.taken_back()
    finish(store, match, back, roll(back.then(Move((4, 5))), 1, 2))
    assert store.summary(CLASSIC).faces == faces_of(match)


def test_fixed_dice_are_not_counted(store):
    finish(store, solo().marked("trial"))
    assert store.summary(CLASSIC).faces == (0,) * 6


def test_taking_back_the_end_of_a_match_takes_back_its_result(store):
    ended = fresh(dice="own").then(Move((9,))).then(Move(()))
    finish(store, ended)
    assert board(store.records, rules=ended.rules)[""].matches == 1
    finish(store, ended.taken_back())
    assert (matches_in(store.records), board(store.records, rules=ended.rules)) == ([], {})


def test_a_second_daemon_is_refused_until_the_first_stops(store, folder, open_store):
    (match,) = finish(store, solo())
    with pytest.raises(UserError, match="another shutbox is using"):
        Store(folder)
    assert store.save(Saved(match.named(1, "AB")))
    store.close()
    assert open_store().load().match.names == ("AB",)


def test_a_reader_follows_the_daemon_and_leaves_no_trace(store, folder, clock):
    records = Records.open(folder, clock)
    played = finish(store, solo("AB"))
    assert (matches_in(records), records.saved().match) == (played, played[0])
    store.close()
    before = sorted(folder.iterdir()), contents(folder)
    assert matches_in(records) == played
    assert (sorted(folder.iterdir()), contents(folder)) == before


def test_with_no_folder_all_stays_in_memory(open_store):
    store = open_store(None)
    played = finish(store, solo())
    assert (matches_in(store.records), store.faults) == (played, ())


@pytest.mark.parametrize("name", ["my data", "pub?mode=ro#1", "100%25", "酒場"])
def test_a_folder_may_have_any_name(tmp_path, open_store, name):
    place = tmp_path / name / "inner"
    assert open_store(place).save(Saved(solo()))
    assert len(matches_in(Records.open(place))) == 1
