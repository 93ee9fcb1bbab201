"""Evenings that go wrong, put right and undone, on the pure log."""

import json
import os
import random
from collections import Counter

import pytest

from shutbox.errors import UserError
from shutbox.evening import view
from shutbox.frozen import replace
from shutbox.night import actions, draw, plan, standings, steps
from shutbox.night.state import Night
from tests.night.evenings import NAMES, act, id_of, night_of, on_paper, played_out, waiting


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(draw, "_SWAPS_TRIED", 1000)


def games(night):
    counts = Counter(player for each in night.before_the_knockout for player in each.players)
    return {counts[player] for player in night.present}


def table(night):
    return {night.facts.players[row.player].name: row for row in standings.standings(night)}


def undo(night, kind):
    number = max(entry.number for entry in night.log if entry.kind == kind)
    return act(night, "undo", number=number)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [7, 5, 3, 1]),
        ([1, 2, 3], [7, 4, 1]),
        ([2, 1, 1, 4], [3, 6, 6, 1]),
        ([1, 2, 2], [7, 2.5, 2.5]),
    ],
)
def test_points_go_by_place_and_the_level_share_them(places, points):
    night = on_paper(night_of(len(places), games=1), places=places)
    earned = {row.player: row.points for row in standings.standings(night)}
    assert [earned[player] for player in night.fixtures[0].players] == points


def round_robin_of(*wins):
    """Each of `wins` is a winner's and a loser's initial. The other matches are level."""
    night = night_of(4, "round-robin")
    for fixture in night.fixtures:
        pair = "".join(night.facts.players[each].name[0] for each in fixture.players)
        places = [1, 2] if pair in wins else [2, 1] if pair[::-1] in wins else [1, 1]
        night = on_paper(night, fixture, places)
    return [(name[0], row.place, row.points) for name, row in table(night).items()]


def test_the_tie_breaks_are_wins_and_then_the_match_between_them():
    assert round_robin_of("DB", "CD") == [("C", 1, 4), ("D", 2, 3), ("A", 3, 3), ("B", 4, 2)]
    wins = "BA", "BC", "DB", "AC", "AD", "CD"
    assert round_robin_of(*wins) == [("B", 1, 4), ("A", 2, 4), ("C", 3, 2), ("D", 4, 2)]
    assert {place for _, place, _ in round_robin_of()} == {1}


@pytest.mark.parametrize("players", range(2, 65))
def test_in_a_knockout_the_best_seeds_meet_last(players):
    night = played_out(night_of(players, "knockout", best_first=NAMES))
    places = [row.place for row in standings.standings(night)]
    assert night.phase == "over" and len(night.fixtures) == players - 1
    assert list(table(night)) == NAMES[:players]
    assert places == [1, 2, *(2 ** (seed.bit_length() - 1) + 1 for seed in range(2, players))]


def test_a_level_knockout_match_is_played_again_the_other_way_round():
    night = on_paper(night_of(2, "knockout"), places=[1, 1])
    first, second = night.fixtures
    assert night.phase == "playing" and second.players == first.players[::-1]
    assert standings.winners(on_paper(night, places=[1, 2])) == [second.players[0]]


def test_the_best_of_the_groups_play_the_knockout_and_a_leaver_gives_way():
    night = night_of(8, "groups-knockout")
    while not night.facts.seeds:
        night = on_paper(night)
    rows = standings.group_standings(night)
    assert max(row.place for row in rows if row.player in night.facts.seeds) <= 4
    night = act(night, "leave", player=rows[0].player)
    assert len(night.facts.seeds) == 4 and rows[0].player not in night.facts.seeds
    assert standings.winners(played_out(night)) == [min(night.facts.seeds)]


@pytest.mark.parametrize("format_", ["groups", "round-robin", "groups-knockout"])
@pytest.mark.parametrize("players", [4, 5, 9, 23])
def test_a_late_arrival_catches_up_and_can_be_undone(format_, players):
    before = on_paper(night_of(players, format_, games=6))
    night = act(before, "join", name="Zoe")
    assert night.fixtures[0] == before.fixtures[0]
    assert len(games(night)) == 1
    assert games(undo(night, "join")) == games(before) and "Zoe" not in table(undo(night, "join"))


def test_in_a_knockout_a_late_arrival_takes_a_bye_if_one_is_left():
    night = on_paper(night_of(7, "knockout", best_first=NAMES))
    night = act(night, "join", name="Zoe")
    assert {id_of(night, "Ann"), id_of(night, "Zoe")} in [set(f.players) for f in waiting(night)]
    with pytest.raises(UserError, match="too late"):
        act(night, "join", name="Yan")


def test_groups_are_drawn_again_without_a_leaver_who_may_come_back():
    night = on_paper(night_of(12))
    ann = id_of(night, "Ann")
    night = act(night, "leave", player=ann)
    assert games(night) == {3} and not any(ann in each.players for each in waiting(night))
    for back in (undo(night, "leave"), act(night, "join", name="ANN")):
        assert ann in back.present and games(back) == {3}


def test_a_leaver_concedes_the_rest_of_a_round_robin():
    night = on_paper(night_of(4, "round-robin"))
    night = played_out(act(night, "leave", player=night.fixtures[0].players[0]))
    assert Counter(each.outcome.how for each in night.fixtures) == {"paper": 4, "walkover": 2}


def test_a_no_show_scores_nothing_and_the_others_play():
    night = night_of(4, games=1)
    night = act(night, "absent", match=night.fixtures[0].id, player=id_of(night, "Ann"))
    assert len(undo(night, "absent").fixtures[0].playing) == 4
    points = {name: row.points for name, row in table(on_paper(night)).items()}
    assert points == {"Bob": 7, "Cy": 4, "Di": 1, "Ann": 0}


def test_whoever_really_played_gets_the_result_and_the_games_are_evened_out():
    night = on_paper(night_of(12), places=[1, 2, 3, 4])
    first = night.fixtures[0]
    other = next(each for each in night.present if each not in first.players)
    night = act(night, "swap", match=first.id, player=first.players[0], other=other)
    assert standings.standings(night)[0].player == other and games(night) == {3}
    night = undo(night, "swap")
    assert standings.standings(night)[0].player == first.players[0] and games(night) == {3}


def test_a_correction_never_wipes_out_a_later_match():
    night = played_out(night_of(4, "knockout", best_first=NAMES))
    semi, _, final = night.fixtures
    with pytest.raises(UserError, match="a later match depends"):
        on_paper(night, semi, [2, 1])
    night = on_paper(act(night, "replay", match=final.id), semi, [2, 1])
    assert set(waiting(night)[0].players) == {id_of(night, "Di"), id_of(night, "Bob")}


def test_a_night_can_be_shortened_or_ended_and_both_undone():
    night = on_paper(night_of(8, games=5))
    assert games(short := act(night, "games", games=2)) == {2}
    assert games(undo(short, "games")) == {5}
    assert (ended := act(night, "finish")).phase == "over" and len(standings.winners(ended)) == 1
    assert undo(ended, "finish").fixtures == night.fixtures


def test_nights_add_up_to_a_season_whatever_the_spelling():
    first = played_out(night_of(4, "knockout", best_first=NAMES))
    second = night_of(3, "round-robin")
    second = played_out(act(second, "rename", player=id_of(second, "Bob"), name="B O B"))
    rows = [(r.place, r.name, r.points, r.by_night) for r in standings.season([first, second])]
    assert rows == [
        (1, "Ann", 7, (4, 3)), (2, "B O B", 5, (3, 2)), (3, "Cy", 2.5, (1.5, 1)),
        (4, "Di", 1.5, (1.5, None)),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"action": "dance"}, "no action 'dance'"),
        ({"action": "join", "name": " ann "}, "already in"),
        ({"action": "join", "name": ""}, "type a name"),
        ({"action": "leave", "player": 999}, "not in this night"),
        ({"action": "leave", "player": "2"}, "whole number"),
        ({"action": "result", "match": "gone", "places": [1]}, "no longer in the draw"),
        ({"action": "result", "places": [1, 2]}, "a place from 1 to 4"),
        ({"action": "result", "places": [1, 2, 3, True]}, "a place from 1 to 4"),
        ({"action": "replay"}, "nobody has played"),
        ({"action": "games", "games": 31}, "from 1 to 30"),
        ({"action": "undo", "number": 2}, "no correction"),
        ({"action": "table", "table": "\ud800", "use": False}, "no table"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(request_, cause):
    night = night_of(4)
    with pytest.raises(UserError, match=cause):
        actions.changed(night, {"match": night.fixtures[0].id, **request_})


def mishap(night, rng):
    fixture, everyone = rng.choice(night.fixtures or [None]), list(night.facts.players)
    about = {"match": fixture.id, "player": rng.choice(fixture.players or [0])} if fixture else {}
    size = len(fixture.playing) if fixture else 0
    return {
        "action": rng.choice([*actions._ACTIONS, "undo", "undo", "result"]),
        "name": rng.choice(NAMES[:20]),
        "other": rng.choice(everyone),
        "places": [rng.randint(1, size) for _ in range(size)],
        "table": rng.choice("abc"),
        "use": rng.random() < 0.5,
        "games": rng.randint(1, 4),
        "number": rng.choice([e.number for e in night.log if actions.can_undo(night, e)] or [0]),
        **about,
    }


def at_the_tables(night, rng):
    calls = night.facts.calls
    free = sorted(set("abc") - {call.table for call in calls.values()} - night.facts.closed_tables)
    if free and (fixture := steps.next_to_call(night)):
        return steps.called(night, fixture, free[0], f"c{len(night.log)}")
    if not calls:
        return night
    match, call = rng.choice(list(calls.items()))
    if not call.begun:
        return night.then("begun", match=match, call=call.id)
    places = rng.sample(range(1, len(call.players) + 1), len(call.players))
    figures = {"places": places, "scores": places, "shut": [0] * len(places)}
    return steps.settled(night.then("scored", match=match, call=call.id, **figures))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SHUTBOX_HISTORIES", "40"))))
def test_whatever_goes_wrong_the_night_holds_together_and_ends(seed):
    rng = random.Random(seed)
    night = night_of(rng.randint(2, 12), plan.FORMATS[seed % 4], rng.randint(1, 4), seed)
    for _ in range(60):
        try:
            wrong = rng.random() < 0.4
            night = (
                actions.changed(night, mishap(night, rng)) if wrong else at_the_tables(night, rng)
            )
        except UserError:
            continue
        assert steps.settled(night).log == night.log
        called = [call for call in night.facts.calls.values() if not call.begun]
        seats = [each for call in called for each in (call.table, *call.players)]
        assert len(seats) == len(set(seats)) and not set(seats) & night.facts.closed_tables
        assert all(len(set(each.players)) == len(each.players) for each in night.fixtures)
        shown = view.night(1, night, {}, "")
    stored = (replace(e, facts=json.loads(json.dumps(e.facts))) for e in night.log)
    assert view.night(1, Night(tuple(stored)), {}, "") == shown
    assert played_out(night, rng).phase == "over"
