"""Who meets whom: everyone gets their games, and opponents repeat as little as a search finds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

Group = tuple[int, ...]  # the players of one match

_SWAPS_TRIED = 120_000  # a count, not a time, so that a seed gives one draw on any machine
_UPHILL = 0.01  # the chance to accept a slightly worse draw, which gets the search out of a rut


def group_sizes(players: int, games: int) -> list[list[int]]:
    """Each round's groups: fours, and as few threes as will seat everyone."""
    if players == 5:  # the one number that threes and fours can't make, so they take turns
        return [[size] for size in _even(5 * games, -(-5 * games // 4))]
    return [_even(players, -(-players // 4))] * games


def draw(
    owed: Mapping[int, int], largest: int, before: Iterable[Group], rng: Random
) -> list[Group]:
    """Matches that give each player the games they are owed, as far as they have opponents."""
    left = Counter({player: games for player, games in sorted(owed.items()) if games > 0})
    matches: list[list[int]] = []
    # Seats that may trade players without moving anyone's game to another round.
    alike: dict[int, list[tuple[int, int]]] = {}
    for size in _sizes(left, largest):
        matches.append(sorted(left, key=lambda player: (-left[player], rng.random()))[:size])
        for seat, player in enumerate(matches[-1]):
            alike.setdefault(left[player], []).append((len(matches) - 1, seat))
            left[player] -= 1
    return _with_fewest_repeats(matches, list(alike.values()), before, rng)


def round_robin(players: Sequence[int], games: int) -> list[list[Group]]:
    """Rounds in which nobody meets twice. With an odd number of players, `games` is even."""
    count = len(players)
    if count % 2 and games < count - 1:
        # Byes would leave some a game short, so each meets their nearest neighbours in a ring.
        return into_rounds(
            (players[at], players[(at + step) % count])
            for step in range(1, games // 2 + 1)
            for at in range(count)
        )
    ring = count - 1 + count % 2
    rounds: list[list[Group]] = []
    for turn in range(ring if count % 2 else games):
        pairs = [((turn + step) % ring, (turn - step) % ring) for step in range(1, ring // 2 + 1)]
        pairs += [] if count % 2 else [(turn, ring)]
        rounds.append([(players[one], players[other]) for one, other in pairs])
    return rounds


def into_rounds(matches: Iterable[Group]) -> list[list[Group]]:
    """Puts each match in the first round where its players are free."""
    rounds: list[tuple[set[int], list[Group]]] = []
    for match in matches:
        free = next((each for each in rounds if each[0].isdisjoint(match)), None)
        if free is None:
            rounds.append(free := (set(), []))
        free[0].update(match)
        free[1].append(match)
    return [round_ for _, round_ in rounds]


def _even(seats: int, matches: int) -> list[int]:
    return [seats // matches + (index < seats % matches) for index in range(matches)]


def _sizes(left: Counter[int], largest: int) -> list[int]:
    """It takes games from whoever is owed more than the others can give them."""
    if largest > 2 and len(left) > 1 and len(set(left.values())) == 1:
        return [size for round_ in group_sizes(len(left), max(left.values())) for size in round_]
    while (playing := len(+left)) > 1:
        seats, ((neediest, most),) = left.total(), left.most_common(1)
        smallest = 2 if largest == 2 or playing == 2 or seats == 5 else 3
        matches = max(-(-seats // min(largest, playing)), most)
        if matches * smallest <= seats:
            return _even(seats, matches)
        left[neediest] -= 1
    return []


def _with_fewest_repeats(
    matches: list[list[int]],
    alike: list[list[tuple[int, int]]],
    before: Iterable[Group],
    rng: Random,
) -> list[Group]:
    """A third meeting costs twice what a second does, so repeats are spread over the pairs."""
    players = sorted({player for match in matches for player in match})
    met = {player: dict.fromkeys(players, 0) for player in players}
    cost = meetings = 0
    for match in (*before, *matches):
        for one, other in combinations([player for player in match if player in met], 2):
            cost, meetings = cost + met[one][other], meetings + 1
            met[one][other] = met[other][one] = met[one][other] + 1
    pairs = len(players) * (len(players) - 1) // 2 or 1
    each, extra = divmod(meetings, pairs)
    perfect = pairs * each * (each - 1) // 2 + extra * each
    too_often = each + bool(extra)

    def reseat(match: list[int], seat: int, player: int) -> int:
        change, old = 0, match[seat]
        for other in match:
            if other != old:
                met[old][other] = met[other][old] = met[old][other] - 1
                change += met[player][other] - met[old][other]
                met[player][other] = met[other][player] = met[player][other] + 1
        match[seat] = player
        return change

    best, lowest, tried = [tuple(match) for match in matches], cost, 0
    while lowest > perfect and tried < _SWAPS_TRIED:
        seats = rng.choice(alike)
        here, seat = rng.choice(seats)
        match, tried = matches[here], tried + 1
        player = match[seat]
        mine, rivals = met[player], [other for other in match if other != player]
        if max(mine[other] for other in rivals) <= too_often and rng.random() > 0.1:
            continue
        staying, options = sum(mine[other] for other in rivals), []
        for there, their_seat in seats:
            group = matches[there]
            if (swapped := group[their_seat]) not in match and player not in group:
                theirs, change = met[swapped], len(rivals) + len(group) - 1 - staying
                for other in rivals:
                    change += theirs[other]
                for other in group:
                    if other != swapped:
                        change += mine[other] - theirs[other]
                options.append((change, rng.random(), there, their_seat))
        tried += len(seats)
        if options and ((pick := min(options))[0] <= 0 or rng.random() < _UPHILL):
            _, _, there, their_seat = pick
            cost += reseat(match, seat, matches[there][their_seat])
            cost += reseat(matches[there], their_seat, player)
            if cost < lowest:
                best, lowest = [tuple(match) for match in matches], cost
    return best
