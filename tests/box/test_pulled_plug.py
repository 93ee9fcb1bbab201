import sqlite3

import pytest

from shutbox.store.recovery import files


@pytest.fixture
def box(make_box, tmp_path):
    return make_box(tmp_path)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_game_comes_back_as_it_stood_with_no_press(box):
    box.roll(4, 5)
    box.shut(9, then=(3, 3))
    before = box.status.to_json(), box.picture.tobytes()
    box.power_cut()
    assert (box.status.to_json(), box.picture.tobytes()) == before


def test_a_result_comes_back_and_is_recorded_once(box):
    box.score_18()
    for _ in range(2):
        box.power_cut()
    assert (box.status.phase, box.status.scores) == ("match-over", [18])
    assert len(list(box.records.results())) == 1


def test_a_tile_moved_in_the_dark_is_pointed_out(box):
    box.roll(4, 5)
    box.shut(9, then=(3, 3))
    box.unplug()
    box.flip_up(9)
    box.plug()
    assert box.status.misplaced == [9]


def test_a_match_resumes_under_the_rules_it_began_with(make_box, tmp_path):
    box = make_box(tmp_path, preset="thai")
    box.roll(3, 5)
    box.unplug()
    box = make_box(tmp_path, players=4)
    box.flip_down(3)
    assert (box.status.verdict, box.status.scores) == ("exact", [0])


def test_a_slow_card_delays_the_roll_and_never_a_tile(box):
    box.card_delay = 4
    box.roll(3, 5)
    assert box.status.dice == [] and box.view.dice.tumble is not None
    box.move([7], True)
    box.wait(0.003)
    assert box.view.row.tiles[6].mark == "flipped"
    box.tap()
    box.pause(2)
    assert (box.status.dice, box.status.flipped) == ([3, 5], [7])


def test_a_move_and_its_roll_are_lost_together_or_not_at_all(box):
    box.roll(4, 5)
    box.card_delay = 4
    box.shut(9, then=(3, 3))
    assert box.status.dice == [4, 5]
    box.power_cut()
    assert (box.status.dice, box.status.flipped) == ([4, 5], [9])


def test_a_card_that_hangs_costs_one_wait_and_the_leaderboard(box):
    box.card_delay = 10_000
    box.roll(4, 5)
    box.pause(15)
    assert box.status.dice == [4, 5]
    box.shut(9, then=(3, 3))
    assert box.status.dice == [3, 3] and "Card stalled" in box.text
    assert not box.state.match.ranked


def test_flipping_and_idling_write_nothing(box, tmp_path):
    box.roll(4, 5)
    before = contents(tmp_path)
    for tile in (1, 9, 4):
        box.flip_down(tile)
        box.flip_up(tile)
    box.tap()
    box.pause(5 * 3600)
    assert contents(tmp_path) == before


def test_a_damaged_store_is_shown_and_play_goes_on_with_the_records(box, tmp_path):
    box.score_18()
    box.flip_up("all")
    box.roll(3, 5)
    box.unplug()
    (tmp_path / files.DATABASE).write_bytes(b"beer" * 4096)
    box.plug()
    assert box.status.phase == "ready" and box.status.faults
    box.score_18()
    assert len(list(box.records.results())) == 2


def test_a_store_from_a_newer_version_is_left_alone_and_matches_do_not_rank(box, tmp_path):
    box.unplug()
    db = sqlite3.connect(tmp_path / files.DATABASE)
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = (tmp_path / files.DATABASE).read_bytes()
    box.plug()
    box.score_18()
    assert "newer" in box.status.faults[0] and not box.state.match.ranked
    assert (tmp_path / files.DATABASE).read_bytes() == before


def test_copies_of_one_card_finish_under_different_ids(box, make_box, tmp_path, tmp_path_factory):
    box.roll(3, 5)
    box.unplug()
    ids = set()
    for _ in range(2):
        copy = tmp_path_factory.mktemp("copy")
        for path in tmp_path.glob("*.db*"):
            (copy / path.name).write_bytes(path.read_bytes())
        clone = make_box(copy)
        assert clone.status.dice == [3, 5]
        clone.play_to_the_end()
        ids.add(clone.state.match.id)
    assert len(ids) == 2
