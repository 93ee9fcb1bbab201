"""What a night does by itself: it draws, seeds, calls tables and takes their results."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from random import Random

from shutbox.night.draw import Group, draw, into_rounds
from shutbox.night.order import in_order_of_play
from shutbox.night.plan import finalists, first_rounds
from shutbox.night.standings import group_standings
from shutbox.night.state import Fixture, Night
from shutbox.rules import Match


def settled(night: Night) -> Night:
    """With the calls, the draw and the seeds that the facts now ask for."""
    night = _without_stale_calls(night)
    if night.facts.started and not night.facts.finished:
        night = _without_stale_calls(_seeded(_drawn(night)))
    return night


def next_to_call(night: Night, held: Collection[str] = ()) -> Fixture | None:
    """The first match that waits, and whose players are not wanted at another table."""
    busy = {player for call in night.facts.calls.values() for player in call.players}
    waiting = (each for each in night.fixtures if each.state == "waiting" and each.id not in held)
    return next((each for each in waiting if busy.isdisjoint(each.playing)), None)


def called(night: Night, fixture: Fixture, table: str, call: str) -> Night:
    return night.then("call", match=fixture.id, call=call, table=table, players=fixture.playing)


def with_result(night: Night, fixture: str, match: Match) -> Night:
    """A match that was left before anyone had won it waits to be called again."""
    now, seats = match.progress, range(1, match.rules.players + 1)
    if not now.winners:
        return night.then("abandoned", match=fixture, call=match.call)
    places = list(now.places)
    if None in places:  # a shut box ended it early, so nothing parts those who lost
        places = [1 if seat in now.winners else len(now.winners) + 1 for seat in seats]
    scores = now.totals if match.rules.kind.scored else (None,) * len(seats)
    shut = [match.shut_boxes(seat) for seat in seats]
    return night.then(
        "scored", match=fixture, call=match.call, places=places, scores=scores, shut=shut
    )


def _without_stale_calls(night: Night) -> Night:
    """A match in play outlasts a player's leaving, but not its table's closing."""
    facts, fixtures = night.facts, {each.id: each for each in night.fixtures}
    taken: set[object] = set()  # tables and players, as an undo may bring back a second call
    for match, call in sorted(facts.calls.items(), key=lambda each: not each[1].begun):
        fixture, needs = fixtures.get(match), {call.table, *call.players}
        open_ = fixture and not fixture.outcome and call.table not in facts.closed_tables
        same = fixture and fixture.playing == call.players and taken.isdisjoint(needs)
        if open_ and (call.begun or same):
            taken |= needs
        else:
            night = night.then("withdrawn", match=match, call=call.id)
    return night


def _drawn(night: Night) -> Night:
    """Only matches that no table has been called for are drawn again."""
    facts, fixtures = night.facts, night.before_the_knockout
    if facts.format == "knockout":
        return night
    fixed = [each.players for each in fixtures if facts.is_fixed(each.id)]
    players = list(night.present)
    if facts.format == "round-robin":  # whoever leaves halfway stays in it, and concedes the rest
        players = sorted({*players, *(player for match in fixed for player in match)})
    games = Counter(player for each in fixtures for player in each.players)
    loose = (facts.drawn[each.id] for each in fixtures if not facts.is_fixed(each.id))
    to_play = {player for match in loose for player in match}
    as_drawn = all(games[player] == facts.drawn_games.get(player) for player in players)
    if as_drawn and to_play <= set(players) and facts.drawn_for == facts.games:
        return night
    matches = _remaining(night, players, fixed)
    games = Counter(player for match in (*fixed, *matches) for player in match)
    each = [(player, games[player]) for player in players]
    return night.then("draw", matches=matches, each=each, games=facts.games)


def _remaining(night: Night, players: Sequence[int], fixed: Sequence[Group]) -> list[Group]:
    facts, seed = night.facts, night.facts.seed + len(night.log)
    in_pairs, games = facts.format == "round-robin", facts.games or len(players) - 1
    if len(players) < 2:
        return []
    if not fixed and not (in_pairs and (games >= len(players) or games * len(players) % 2)):
        rounds = first_rounds(facts.format, players, games, seed)
        return [match for round_ in rounds for match in round_]
    rng = Random(seed)
    if in_pairs and games >= len(players) - 1:
        met = {frozenset(match) for match in fixed}
        pairs = [pair for pair in combinations(players, 2) if frozenset(pair) not in met]
        rng.shuffle(pairs)
        matches = [match for round_ in into_rounds(pairs) for match in round_]
    else:
        played = Counter(player for match in fixed for player in match)
        owed = {player: games - played[player] for player in players}
        matches = draw(owed, 2 if in_pairs else 4, fixed, rng)
    return in_order_of_play(matches, fixed)


def _seeded(night: Night) -> Night:
    """The seeds follow the players and the groups until the knockout's first match begins."""
    facts = night.facts
    count = finalists(facts.format, len(night.present))
    if night.knockout_has_begun:
        return night
    if facts.format == "knockout":
        order = facts.seeds
    elif count and all(each.outcome for each in night.before_the_knockout):
        rows = group_standings(night)
        lots = {row.player: Random(facts.seed + row.player).random() for row in rows}
        order = tuple(row.player for row in sorted(rows, key=lambda r: (r.place, lots[r.player])))
    else:
        order = ()
    seeds = tuple(player for player in order if player in night.present)[:count]
    return night if seeds == facts.seeds else night.then("seeds", players=seeds)
