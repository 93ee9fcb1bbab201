"""`shutbox night plan`: lays out a league night without running it."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from shutbox.errors import nearest, quoted
from shutbox.night import plan
from shutbox.settings import load_config
from shutbox.text import night as words

_LARGEST_SEED = 2**64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("job", choices=["plan"], type=str.lower, help="lay out an evening")
    for flag, low, high, meaning in (
        ("--players", plan.FEWEST_PLAYERS, plan.MOST_PLAYERS, "how many play"),
        ("--tables", 1, plan.MOST_TABLES, "how many boxes there are"),
        ("--minutes", 1, plan.MOST_MINUTES, "how long the evening may last"),
    ):
        meaning += f": {low} to {high}"
        parser.add_argument(flag, type=_whole(low, high), required=True, metavar="N", help=meaning)
    parser.add_argument("--format", type=_format, required=True, help=", ".join(plan.FORMATS))
    seed = _whole(-_LARGEST_SEED, _LARGEST_SEED)
    parser.add_argument("--seed", type=seed, default=0, help="another number gives another draw")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(args: argparse.Namespace) -> int:
    game = load_config(args.config, args.set).settings(any_tiles=True).game
    rules = plan.for_a_night(game, args.format)
    fit = plan.fit(args.format, args.players, args.tables, args.minutes, rules)
    rounds = plan.plan(args.format, args.players, fit.games, args.seed)
    seated = [[(at % args.tables + 1, match) for at, match in enumerate(each)] for each in rounds]
    if args.json:
        listed = [[{"table": table, "players": match} for table, match in each] for each in seated]
        print(json.dumps({"rounds": listed, "minutes": fit.minutes, "games": fit.games or None}))
        return 0
    knockout = max(plan.finalists(args.format, args.players) - 1, 0).bit_length()
    first = len(rounds) - knockout
    for number, matches in enumerate(seated, 1):
        late = number > first
        print(words.round_title(number - first, knockout) if late else words.round_title(number))
        for table, match in matches:
            print(f"  table {table}:", *(str(seat or "?").rjust(2) for seat in match))
    print(f"\nAbout {fit.minutes} minutes. Players are listed in the order of play.")
    if fit.games:
        print(_summary(rounds[:first], fit.games))
    if args.format == "round-robin" and fit.games < args.players - 1:
        whole = plan.fit(args.format, args.players, args.tables, 0, rules, args.players)
        print(f"For everyone to play everyone takes {whole.minutes} minutes.")
    return 0


def _summary(rounds: Sequence[Sequence[plan.Seats]], games: int) -> str:
    matches = (match for round_ in rounds for match in round_)
    met = Counter(frozenset(pair) for match in matches for pair in combinations(match, 2))
    most = {1: "once", 2: "twice"}.get(times := max(met.values()), f"{times} times")
    return f"Games each: {games}. No two players meet more than {most}."


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(written: str) -> int:
        if re.fullmatch(r"\s*[-+]?\d{1,30}\s*", written) and low <= int(written) <= high:
            return int(written)
        raise argparse.ArgumentTypeError(
            f"{quoted(written)} is no whole number from {low} to {high}"
        )

    return read


def _format(written: str) -> str:
    if (name := re.sub(r"[\s_+]+", "-", written.strip().lower())) in plan.FORMATS:
        return name
    guess = nearest(name, plan.FORMATS)
    fix = f"did you mean {guess}?" if guess else f"use one of {', '.join(plan.FORMATS)}"
    raise argparse.ArgumentTypeError(f"no format {quoted(written)}; {fix}")
