"""The formats, how long each takes, and laying an evening out to fit its minutes."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from typing import Literal, get_args

from shutbox.errors import UserError
from shutbox.frozen import frozen, replace
from shutbox.night.draw import Group, draw, group_sizes, round_robin
from shutbox.night.order import in_order_of_play
from shutbox.rules import Rules, first_clash, score
from shutbox.translation import _

Format = Literal["groups", "round-robin", "knockout", "groups-knockout"]
FORMATS: tuple[Format, ...] = get_args(Format)
Seats = tuple[int | None, ...]  # None for a seat that an earlier match decides

FEWEST_PLAYERS, MOST_PLAYERS = 2, 64
MOST_TABLES = 64
MOST_MINUTES = 10_000
MOST_GAMES = 30  # each, in groups
CHANGEOVER = 2  # minutes from one match's end to the next one's first roll
TURN = 1  # minutes, in a row of one's own
ROW = 3  # minutes, for a row that the players share


@frozen
class Fit:
    games: int  # each, before any knockout
    minutes: int


def for_a_night(game: Rules, format_: Format) -> Rules:
    """The draw decides who starts, and all play for themselves. Raises UserError if they can't."""
    rules = replace(game, players=2, first_player=1, opponent="none", teams=None, handicap=())
    for size in (2, 3, 4) if format_.startswith("groups") else (2,):
        if clash := first_clash(replace(rules, players=size)):
            raise UserError(_("{why}; pick another game or format", why=clash.reason))
    return rules


def match_minutes(rules: Rules, players: int) -> int:
    if not rules.kind.fresh_row:
        each_round, points = ROW, score(rules, rules.tiles) // players
    else:
        # Tiles 3 and 8 of nine, which is about what good play leaves.
        left = score(rules, rules.tiles[2::5] or rules.tiles[:1])
        each_round = TURN * players
        points = score(rules, rules.tiles) - left if rules.high_wins else left
    to_the_limit = -(-rules.score_limit // max(points, 1))
    rounds = {"round": 1, "rounds": rules.rounds}.get(rules.match, to_the_limit)
    return CHANGEOVER + each_round * rounds


def minutes_for(rounds: Iterable[Sequence[int]], tables: int, rules: Rules) -> int:
    """Each round is its matches' sizes. They go to the tables in turn, and the busiest counts."""
    takes = {size: match_minutes(rules, size) for size in (2, 3, 4)}
    return sum(takes[size] for sizes in rounds for size in sizes[::tables])


def finalists(format_: Format, players: int) -> int:
    """How many play the knockout."""
    if format_ == "groups-knockout":
        return 8 if players >= 16 else 4 if players >= 6 else min(2, players)
    return players if format_ == "knockout" else 0


def bracket_order(players: int) -> list[int]:
    """Seeds from 1, in pairs, so that the best meet last. A seed above `players` is a bye."""
    order = [1]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def fit(
    format_: Format, players: int, tables: int, minutes: int, rules: Rules, games: int | None = None
) -> Fit:
    """The most games each that fit, unless `games` says how many. Raises UserError if none do."""
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        limits = {"fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS}
        raise UserError(_("a night needs {fewest} to {most} players", **limits))
    knockout = _knockout(range(1, finalists(format_, players) + 1))

    def length(each: int) -> int:
        if format_ == "round-robin":
            sizes = [[2] * len(round_) for round_ in round_robin(range(players), each)]
        else:
            sizes = group_sizes(players, each) + [[2] * len(round_) for round_ in knockout]
        return minutes_for(sizes, tables, rules)

    options = _possible_games(format_, players)
    if games is not None:
        chosen = options[max(bisect_right(options, games) - 1, 0)]
    elif fitting := bisect_right(options, minutes, key=length):
        chosen = options[fitting - 1]
    else:
        too_long = _(
            "this format needs at least {needed} minutes for {players} players; "
            "allow more time or more tables, or pick another format",
            needed=length(options[0]),
            players=players,
        )
        raise UserError(too_long)
    return Fit(chosen, length(chosen))


def first_rounds(
    format_: Format, players: Sequence[int], games: int, seed: int
) -> list[list[Group]]:
    """The rounds before any knockout, with each match in its order of play."""
    rng = Random(seed)
    if format_ == "round-robin":
        rounds = round_robin(rng.sample(players, len(players)), games)
        matches, counts = [match for round_ in rounds for match in round_], map(len, rounds)
    else:
        matches = draw(dict.fromkeys(players, games), 4, (), rng)
        counts = map(len, group_sizes(len(players), games))
    ordered = iter(in_order_of_play(matches))
    return [list(islice(ordered, count)) for count in counts]


def plan(format_: Format, players: int, games: int, seed: int) -> list[Sequence[Seats]]:
    """Every round, for players numbered from 1. In a knockout their numbers are their seeds."""
    numbers = range(1, players + 1)
    if format_ == "knockout":
        return [*_knockout(numbers)]
    later = _knockout([None] * finalists(format_, players))
    return [*first_rounds(format_, numbers, games, seed), *later]


def _possible_games(format_: Format, players: int) -> range:
    if format_ == "knockout":
        return range(1)
    if format_ == "round-robin":
        return range(2, players, 2) if players % 2 else range(1, players)
    return range(2 if players == 5 else 1, MOST_GAMES + 1)


def _knockout(seeded: Sequence[int | None]) -> list[list[Seats]]:
    line = [tuple(seeded[seed - 1 : seed]) for seed in bracket_order(len(seeded))]
    rounds = []
    while len(line) > 1:
        ties = [one + other for one, other in zip(line[::2], line[1::2], strict=True)]
        # Whoever had a bye has not yet started a match, so they start the next.
        played = (sorted(tie, key=lambda seat: seat is None) for tie in ties if len(tie) == 2)
        rounds.append([tuple(tie) for tie in played])
        line = [tie if len(tie) == 1 else (None,) for tie in ties]
    return rounds
