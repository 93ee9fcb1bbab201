"""The order of play. Seats are not equal, so each player gets an even share of each."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from shutbox.night.draw import Group

_FIRST, _LAST, _SECOND = 0, -1, 1


def in_order_of_play(matches: Sequence[Group], before: Sequence[Group] = ()) -> list[Group]:
    """The first seat differs most from a fair share and the last next, so they are dealt first."""
    waiting = [list(match) for match in matches]
    dealt: list[dict[int, int]] = [{} for _ in matches]
    for seat, fewest in ((_FIRST, 2), (_LAST, 3), (_SECOND, 4)):
        had = Counter(match[seat] for match in before if len(match) >= min(fewest, 3))
        choices = {at: waiting[at] for at, match in enumerate(matches) if len(match) >= fewest}
        for at, player in _shared_out(choices, had).items():
            dealt[at][seat] = player
            waiting[at].remove(player)
    ordered = (
        (seats[_FIRST], seats.get(_SECOND), third, seats.get(_LAST))
        for seats, (third,) in zip(dealt, waiting, strict=True)
    )
    return [tuple(player for player in match if player is not None) for match in ordered]


def _shared_out(choices: dict[int, list[int]], had: Counter[int]) -> dict[int, int]:
    """One player from each match, as evenly as can be.

    A player who has had their share may take this match's seat and hand on one that they hold,
    along a chain that ends at whoever has had the fewest.
    """
    holder: dict[int, int] = {}
    holds: dict[int, list[int]] = defaultdict(list)
    everyone = {player for players in choices.values() for player in players}
    for at, players in choices.items():
        fewest = min(had[player] for player in everyone)
        reached_by, queue = dict.fromkeys(players, at), sorted(players, key=had.__getitem__)
        for player in queue:
            if had[player] == fewest or len(queue) == len(everyone):
                break
            for held in holds[player]:
                for other in choices[held]:
                    if other not in reached_by:
                        reached_by[other] = held
                        queue.append(other)
        had[neediest := min(queue, key=had.__getitem__)] += 1
        taker: int | None = neediest
        while taker is not None:
            match = reached_by[taker]
            giver, holder[match] = holder.get(match), taker
            holds[taker].append(match)
            if giver is not None:
                holds[giver].remove(match)
            taker = giver
    return holder
