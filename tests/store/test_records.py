"""Leaderboards, names and removals."""

import random
from collections import defaultdict

import pytest

from shutbox.rules import Abandon, Move, Seen, preset
from shutbox.rules.records import Record
from shutbox.store import Saved
from tests.rules.playing import roll, shut, turns
from tests.store.keeping import (
    CLASSIC,
    any_match,
    board,
    duel,
    fill,
    finish,
    fresh,
    matches_in,
    solo,
)


def test_a_board_gives_shut_boxes_average_wins_and_skill(store):
    shut_box, missed = finish(store, solo("AB", ()), solo("AB", (1, 4)))
    store.rate(shut_box.id, (0.5,))
    store.rate(missed.id, (2.5,))
    assert board(store.records) == {
        "AB": Record(
            "AB", matches=2, wins=1, turns=2, shut_boxes=1, average=2.5, skill=1.5, place=1
        )
    }


def test_shut_boxes_rank_first_then_the_lower_average_and_the_unsigned_last(store):
    finish(store, solo("", ()), solo("HI", (1, 4)), solo("LO", (1, 2)), solo("SB", ()))
    assert list(board(store.records)) == ["SB", "LO", "HI", ""]


def test_a_win_goes_to_the_seat_that_won(store):
    finish(store, turns(fresh(players=2), (1, 4), (2,)).named(1, "AB").named(2, "CD"))
    assert {name: each.wins for name, each in board(store.records).items()} == {"AB": 0, "CD": 1}


def test_roman_cats_ranks_by_wins_on_a_board_of_its_own(store):
    match = any_match(random.Random(1), "roman-cats").named(1, "AB").named(2, "CD")
    finish(store, match)
    best, other = board(store.records, rules=preset("roman-cats")).values()
    assert (best.name, best.wins, other.wins) == (match.names[match.progress.winners[0] - 1], 1, 0)
    assert best.average == max(match.progress.scores)
    assert board(store.records) == {}
    assert store.records.rule_sets() == (match.rules.rule_set(),)


def test_the_box_takes_no_place_on_a_board(store):
    finish(store, turns(fresh(players=2, opponent="perfect"), (4,), (2,)).named(1, "AB"))
    assert list(board(store.records)) == ["AB"]


@pytest.mark.parametrize("mark", ["hinted", "taken-back", "trial", "unsaved", "tile-dropped"])
def test_a_marked_match_is_in_the_history_but_does_not_rank(store, mark):
    played = finish(store, solo("AB").marked(mark))
    assert (matches_in(store.records), board(store.records)) == (played, {})


def test_signing_moves_a_result_with_its_rating_and_its_night(store, clock):
    (match,) = finish(store, solo())
    store.rate(match.id, (1.0,))
    clock.time += 86400
    finish(store, match.named(1, "AB"))
    assert [(r.name, r.skill) for r in board(store.records).values()] == [("AB", 1.0)]
    assert board(store.records, "tonight") == {}


def test_recent_names_come_first(store):
    finish(store, solo("AB"), solo("CD"), solo("AB"), solo("EF"))
    assert store.summary(CLASSIC).recent_names == store.records.names() == ("EF", "AB", "CD")


def test_a_name_is_one_player_however_it_is_spelt_and_shows_its_latest_spelling(store):
    *_, last = finish(store, solo("Sam"), solo("SAM"), solo("René"), solo("Rene"), solo("sam"))
    found = {name: each.matches for name, each in board(store.records).items()}
    assert found == {"sam": 3, "René": 1, "Rene": 1}
    store.remove_result(last.id)
    assert board(store.records)["SAM"].matches == 2


def test_level_players_share_their_place_on_every_page_of_a_board(store):
    scores = {"A": (1, 2), "B": (3,), "C": (2,), "D": (1, 4), "": (), "E": (1, 2)}
    finish(store, *(solo(name, left_open) for name, left_open in scores.items()))
    places = [("C", 1), ("A", 2), ("B", 2), ("E", 2), ("D", 5), ("", None)]
    for found in (board(store.records).values(), store.records.board_since(CLASSIC, 0)):
        assert [(each.name, each.place) for each in found] == places
    page = store.records.board(CLASSIC, "tonight", offset=3, limit=2)
    assert [(each.name, each.place) for each in page] == places[3:5]


def test_a_board_goes_past_ten(open_store):
    store = open_store(None)
    finish(store, *(solo(f"N{number}") for number in range(14)))
    assert (len(board(store.records)), len(store.records.board(CLASSIC, "all"))) == (10, 14)


def test_a_hint_costs_only_its_own_seat(store):
    finish(store, duel("AB", "CD").marked("hinted", 1))
    assert {name: each.wins for name, each in board(store.records).items()} == {"CD": 1}


def test_counting_up_ranks_the_higher_average_first(store):
    (match,) = finish(store, duel("LO", "HI", scoring="shut"))
    found = board(store.records, rules=match.rules).values()
    assert [(each.name, each.average) for each in found] == [("HI", 43), ("LO", 40)]


def test_the_long_game_ranks_by_wins(store):
    match = any_match(random.Random(2), "long").named(1, "AB").named(2, "CD")
    finish(store, match)
    best, other = board(store.records, rules=match.rules).values()
    assert (best.name, best.wins, other.wins) == (match.names[match.progress.winners[0] - 1], 1, 0)
    assert (best.average, other.average) == (1, 0)


def test_a_handicap_changes_the_winner_and_not_the_scores_or_the_board(store):
    finish(store, duel("AB", "CD", handicap=(4, 0)))
    found = [(each.name, each.average, each.wins) for each in board(store.records).values()]
    assert found == [("CD", 2, 0), ("AB", 5, 1)]


def test_wooden_dice_share_the_boards_of_own_dice(store):
    own = fresh(dice="own").then(Move((9,))).then(Move(())).named(1, "AB")
    finish(store, own, fresh(dice="wooden").then(Seen((7, 8, 9))).named(1, "CD"))
    assert list(board(store.records, rules=own.rules)) == ["CD", "AB"]
    assert board(store.records) == {}


def test_a_match_that_was_walked_away_from_counts_as_it_stood(store):
    begun = shut(fresh(players=2), 9).named(1, "AB").named(2, "CD")
    store.save(Saved(begun))
    store.save(Saved(fresh(), begun.then(Abandon())))
    assert [(r.name, r.average, r.wins) for r in board(store.records).values()] == [("AB", 36, 0)]
    assert store.records.head_to_head("AB") == store.records.placings(0, 9) == ()


@pytest.mark.parametrize("restart", [False, True])
def test_a_removed_latest_result_is_not_written_again(store, open_store, restart):
    (match,) = finish(store, solo("AB"))
    store.remove_result(match.id)
    if restart:
        store.close()
        store = open_store()
    finish(store, match, match.named(1, "CD"))
    assert matches_in(store.records) == []


def test_clearing_keeps_the_notes_and_the_last_result_stays_cleared(store, open_store):
    saved = Saved(solo("AB"), roll(fresh(), 3, 5), {"house": 1})
    store.save(saved)
    store.clear_records()
    store.save(saved)
    store.close()
    store = open_store()
    assert store.load() == saved
    store.save(saved)
    summary = store.summary(CLASSIC)
    assert (summary.matches, summary.recent_names, sum(summary.faces)) == (0, (), 0)
    assert matches_in(store.records) == []


def test_history_pages_through_everything_or_gives_the_latest(open_store):
    store = open_store(None)
    played = fill(store, 230)
    assert matches_in(store.records) == played
    assert [r.match for r in store.records.results(latest=3)] == played[-3:]
    assert [r.match for r in store.records.results(after=228)] == played[-2:]
    assert len(list(store.records.results(latest=10**30))) == 230


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_the_board_equals_a_recount(open_store, seed):
    rng, store, names = random.Random(seed), open_store(None), ["", "A", "a", "B", "Ж", "猫"]
    for _ in range(50):
        match = any_match(rng, players=rng.randint(1, 3), match=rng.choice(["round", "rounds"]))
        finish(store, match)
        for seat in range(1, match.rules.players + 1):
            if not match.seat_of(name := rng.choice(names)):
                (match,) = finish(store, match.named(seat, name))
        if rng.random() < 0.2:
            store.rename_player(rng.choice(names), rng.choice(names))
        if rng.random() < 0.2:
            store.remove_result(rng.choice(matches_in(store.records)).id)
    scores = defaultdict(list)
    for match in matches_in(store.records):
        for turn in match.progress.turns:
            scores[match.names[turn.seat - 1].upper()].append(sum(turn.left_open))
    lines = board(store.records).values()
    found = {r.name.upper(): (r.turns, r.shut_boxes, r.average) for r in lines}
    assert found == {n: (len(s), s.count(0), sum(s) / len(s)) for n, s in scores.items()}
    signed = {name.upper(): name for match in matches_in(store.records) for name in match.names}
    assert set(store.records.names()) == set(signed.values()) - {""}


def test_start_up_and_the_boards_do_no_more_work_with_more_matches(open_store):
    def steps(matches):
        store, counted = open_store(None), []
        finish(store, *(solo(f"N{number}") for number in range(matches)))
        store.records.read(lambda db: db.set_progress_handler(lambda: counted.append(1), 1))
        store.summary(CLASSIC)
        store.records.saved()
        return len(counted)

    assert steps(300) == steps(60)
