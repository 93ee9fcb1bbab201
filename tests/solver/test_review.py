import random

import pytest

from shutbox.rules import PRESETS, Abandon, Drop, Move
from shutbox.solver import Coach, finish
from tests.rules.playing import miss, new, next_entry, played_at_random, roll, shut, turns

COACH = Coach()
OWN_ROWS = [
    new(name) for name in PRESETS if name not in ("roman-cats", "full-house", "long", "count-up")
]


def review(match):
    return finish(COACH.review(match.rules, match.progress.turns[0]))


def coached(match, rng):
    while not match.over:
        match = match.then(next_entry(match, rng, finish(COACH.advise(match))))
    return match


@pytest.mark.parametrize(
    "start", [*OWN_ROWS, new(dice="own"), new(scoring="count"), new(scoring="digits")]
)
def test_the_parts_add_up_to_the_score(start):
    rng = random.Random(5)
    for _ in range(15):
        match = played_at_random(start, rng)
        split = review(match)
        parts = split.par + sum(play.luck + play.dice_cost + play.move_cost for play in split.plays)
        assert parts == pytest.approx(match.progress.scores[0], abs=1e-6)
        assert split.luck == pytest.approx(sum(play.luck for play in split.plays), abs=1e-6)
        assert split.par + split.luck + split.cost == split.cost + split.luck + split.par
        assert split.par + split.luck + split.cost == match.progress.scores[0]
        assert sum(split.in_tenths()) == 10 * split.score
        assert all(play.dice_cost >= 0 <= play.move_cost for play in split.plays)
        assert finish(COACH.costs(match)) == pytest.approx((split.cost,))


def test_the_worst_choice_is_named():
    split = review(miss(shut(new(), (1, 2, 6), 8)))
    assert (split.worst.move, split.worst.best_move) == ((1, 2, 6), (9,))
    assert split.cost == pytest.approx(split.worst.move_cost)
    assert split.cost > 10


def test_the_wrong_number_of_dice_has_its_cost():
    last = review(roll(shut(new(tiles=(2, 9)), 9), 6, 6)).worst
    assert (last.best_dice, last.dice_cost) == (1, pytest.approx(2 * (1 / 6 - 1 / 36)))


def test_own_dice_are_charged_for_moves_only():
    split = review(new(dice="own").then(Move((1, 2, 6))).then(Move(())))
    assert [play.best_move for play in split.plays] == [(9,), ()]
    assert split.cost == pytest.approx(split.plays[0].move_cost)
    assert split.cost > 10


def test_best_play_costs_nothing():
    split = review(coached(new(), random.Random(2)))
    assert (split.cost, split.worst) == (0, None)


def test_a_turn_that_lost_a_tile_is_not_rated():
    match = miss(shut(new(), 2).then(Drop(4)))
    assert review(match) is None
    assert finish(COACH.review(match.progress.rules, match.progress.turns[0])) is None
    assert finish(COACH.costs(match)) == (None,)


@pytest.mark.parametrize("start", [new(players=3), new("roman-cats", one_die="sum-6")])
def test_following_the_advice_to_win_costs_nothing_though_it_gives_up_points(start):
    rng, given_up = random.Random(4), 0
    for _ in range(30):
        match = coached(start, rng)
        assert set(finish(COACH.costs(match))) <= {0.0, None}
        reviews = finish(COACH.review_shared(match)) or [review(match)]
        given_up += sum(abs(split.cost) for split in reviews)
    assert given_up > 0


def test_the_box_and_seats_that_never_played_are_not_rated():
    assert finish(COACH.costs(turns(new(players=2), ())))[1] is None
    person, box = finish(COACH.costs(turns(new(players=2, opponent="casual"), (5,), (6,))))
    assert person >= 0
    assert box is None


@pytest.mark.parametrize(
    ("changes", "on_offer"),
    [
        ({}, 45),
        ({"last_token_bonus": True, "comeback": True}, 51),
        ({"players": 4, "one_die": "sum-6"}, 45),
        ({"match": "rounds", "rounds": 2}, 90),
        ({"dice": "own", "first_player": 1}, 45),
    ],
)
def test_a_shared_row_is_reviewed_a_seat_each(changes, on_offer):
    match = played_at_random(new("roman-cats", **changes), random.Random(8))
    reviews = finish(COACH.review_shared(match))
    assert tuple(split.score for split in reviews) == match.progress.scores
    assert sum(split.par for split in reviews) == pytest.approx(on_offer)
    assert sum(split.cost for split in reviews) < 0
    for split in reviews:
        assert split.par + split.luck + split.cost == split.score
        assert split.cost == pytest.approx(-sum(play.cost for play in split.plays))
    assert review(match) is None


def test_for_two_a_seats_luck_is_the_dice_and_the_others_mistakes():
    match = played_at_random(new("roman-cats", one_die="sum-6"), random.Random(9))
    mine, theirs = finish(COACH.review_shared(match))
    dice = sum(play.luck for play in mine.plays) - sum(play.luck for play in theirs.plays)
    assert mine.luck == pytest.approx(dice - theirs.cost)


def test_only_a_finished_shared_match_has_a_shared_review():
    assert finish(COACH.review_shared(new("roman-cats"))) == ()
    assert finish(COACH.review_shared(turns(new(), (5,)))) == ()


def test_counting_up_mirrors_the_classic_review():
    classic, up = (review(miss(shut(new(scoring=by), (1, 2, 6), 8))) for by in ("sum", "shut"))
    assert (up.score, up.par + up.luck + up.cost) == (17, 17)
    assert (up.par, up.luck, up.cost) == pytest.approx(
        (45 - classic.par, -classic.luck, -classic.cost)
    )
    assert up.luck == pytest.approx(sum(play.luck for play in up.plays))


@pytest.mark.parametrize(
    "start", [new(dice="wooden", players=2), new("roman-cats", dice="wooden"), new("long")]
)
def test_wooden_dice_and_the_long_game_have_no_review(start):
    match = played_at_random(start, random.Random(1))
    assert (review(match), finish(COACH.review_shared(match))) == (None, ())
    assert finish(COACH.costs(match)) == (None, None)


def test_a_turn_that_was_walked_away_from_has_its_cost_but_no_review():
    match = roll(shut(new(), (1, 2, 6)), 4, 4).then(Abandon())
    assert review(match) is None
    assert finish(COACH.costs(match))[0] > 10


@pytest.mark.parametrize("name", ["thai", "unlucky-seven", "roman-cats"])
def test_own_dice_are_rated_against_the_box_in_any_game(name):
    start = new(name, dice="own", players=2, opponent="casual", shut_wins_at_once=False)
    person, box = finish(COACH.costs(played_at_random(start, random.Random(3))))
    assert (person >= 0, box) == (True, None)
