"""Points, tie-breaks and places: for a night, and for a season of nights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import TypeVar

from shutbox.frozen import frozen, replace
from shutbox.night.log import Outcome
from shutbox.night.plan import Format
from shutbox.night.state import Night
from shutbox.rules import name_key

T = TypeVar("T")


@frozen
class Standing:
    place: int  # shared by those who are level
    player: int
    points: float
    played: int
    wins: int
    shut: int


@frozen
class SeasonStanding:
    place: int
    name: str
    points: float
    wins: int
    by_night: tuple[float | None, ...]


def points(format_: Format, outcome: Outcome) -> dict[int, float]:
    """7, 5, 3, 1 in a four, 7, 4, 1 in a three, which average the same. A round robin: 2, 0."""
    least, span = (0, 2) if format_ == "round-robin" else (1, 6)
    rivals = len(outcome.players) - 1
    return {
        player: least + (span * _beaten(place, outcome.places) / rivals if rivals else span)
        for player, place in zip(outcome.players, outcome.places, strict=True)
    }


def group_standings(night: Night) -> list[Standing]:
    """By points, then outright wins, then results among those still level, then boxes shut."""
    facts = night.facts
    total: dict[int, float] = dict.fromkeys(facts.players, 0.0)
    played, wins, shut, ahead = Counter[int](), Counter[int](), Counter[int](), Counter[object]()
    for fixture in night.before_the_knockout:
        if not (outcome := fixture.outcome):
            continue
        # A game more than the others have, as after the wrong people played, earns nothing.
        counted = {
            each for each in fixture.players if not facts.games or played[each] < facts.games
        }
        played.update(counted)
        earned = points(facts.format, outcome)
        for seat, player in enumerate(outcome.players):
            if player in counted:
                total[player] += earned[player]
                wins[player] += outcome.places[seat] == 1 and outcome.places.count(1) == 1
                shut[player] += outcome.shut[seat] if outcome.shut else 0
        for one, other in permutations(counted & earned.keys(), 2):
            ahead[one, other] += earned[one] > earned[other]

    def rank(player: int) -> tuple[float, ...]:
        level = (
            each for each in total if (total[each], wins[each]) == (total[player], wins[player])
        )
        between = sum(ahead[player, each] - ahead[each, player] for each in level)
        return total[player], wins[player], between, shut[player]

    return [
        Standing(place, player, total[player], played[player], wins[player], shut[player])
        for place, player in _placed({player: rank(player) for player in total})
    ]


def standings(night: Night) -> list[Standing]:
    """A knockout orders people by the round that they reached, and the groups do the rest."""
    rows = {each.player: each for each in group_standings(night)}
    reached = Counter[int]()
    for number, round_ in enumerate(night.bracket, 1):
        for tie in round_:
            for player in filter(None, tie.players):
                reached[player] = number + (player == tie.winner)
                if night.facts.format == "knockout":
                    rows[player] = _with_knockout(rows[player], (f.outcome for f in tie.fixtures))
    ranks = {player: (reached[player], -row.place) for player, row in rows.items()}
    return [replace(rows[player], place=place) for place, player in _placed(ranks)]


def took_part(night: Night) -> set[int]:
    """Those who have a result, if only a walkover."""
    return {player for each in night.fixtures if each.outcome for player in each.playing}


def winners(night: Night) -> list[int]:
    if night.phase != "over" or not any(each.played_as for each in night.fixtures):
        return []
    return [each.player for each in standings(night) if each.place == 1]


def season(nights: Sequence[Night]) -> list[SeasonStanding]:
    """A night earns 1 point for playing, and 1 for each player who finished behind."""
    earned: dict[str, list[float | None]] = defaultdict(lambda: [None] * len(nights))
    names, wins = {}, Counter[str]()
    for index, night in enumerate(nights):
        played = took_part(night)
        rows = [each for each in standings(night) if each.player in played]
        for row in rows:
            if name := night.facts.players[row.player].name:
                names[key := name_key(name)] = name
                earned[key][index] = 1 + _beaten(row.place, [each.place for each in rows])
                wins[key] += row.place == 1
    total = {key: sum(filter(None, earned[key])) for key in sorted(earned)}
    return [
        SeasonStanding(place, names[key], total[key], wins[key], tuple(earned[key]))
        for place, key in _placed({key: (total[key], wins[key]) for key in total})
    ]


def _with_knockout(row: Standing, outcomes: Iterable[Outcome | None]) -> Standing:
    for outcome in outcomes:
        if outcome and row.player in outcome.players:
            seat = outcome.players.index(row.player)
            won = outcome.places[seat] == 1 and outcome.places.count(1) == 1
            shut = outcome.shut[seat] if outcome.shut else 0
            row = replace(row, played=row.played + 1, wins=row.wins + won, shut=row.shut + shut)
    return row


def _beaten(place: int, places: Sequence[int]) -> float:
    """How many finished behind. One who is level counts half."""
    return sum(other > place for other in places) + (places.count(place) - 1) / 2


def _placed(ranks: Mapping[T, tuple[float, ...]]) -> list[tuple[int, T]]:
    best_first = sorted(ranks, key=ranks.__getitem__, reverse=True)
    return [(1 + sum(rank > ranks[each] for rank in ranks.values()), each) for each in best_first]
