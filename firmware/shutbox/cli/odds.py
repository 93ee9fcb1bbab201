"""`shutbox odds`: the exact odds of a position, and every move for a roll, best first."""

import argparse
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import get_args

from shutbox.errors import UserError, quoted
from shutbox.rules import Faces, Numerals, Rules, Tiles, dice_choices
from shutbox.rules.house import MOST_PLAYERS
from shutbox.rules.kinds import shut_ends_match
from shutbox.rules.tiles import MOST_TILES, spell, without
from shutbox.rules.turn import possible_totals
from shutbox.settings import load_config
from shutbox.solver import Goal, finish
from shutbox.solver.odds import Odds, first_turn, own_row_odds, shared_row_odds, tug_odds
from shutbox.solver.plans import full_marks, lead
from shutbox.solver.race import Target
from shutbox.solver.tables import Tables
from shutbox.tablebase import Tablebase
from shutbox.text.rules import title
from shutbox.text.words import numeral
from shutbox.textfile import plain_punctuation

LONGEST = 200  # characters in a list of tiles or faces
_NUMERALS = {
    numeral(number, style).lower(): number
    for style in get_args(Numerals)
    for number in range(1, MOST_TILES + 1)
}
_FIGURES = {
    "win_chance": "Chance to win",
    "expected_score": "Expected score",
    "expected_points": "Points to come",
    "shut_chance": "Chance to shut the box",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--open", nargs="+", metavar="TILES", help="the open tiles: 1,2,4 or 1-6 (default: all)")
    add("--roll", nargs="+", metavar="FACES", help="rank the moves for this roll: 3,5 or a total")
    add(
        "--goal",
        type=str.lower,
        choices=get_args(Goal),
        help="what to play for (default: score; win at one row, or with --beat)",
    )
    add("--lead", type=int, metavar="N", help="Roman Cats: how far ahead the player to roll is")
    add("--beat", type=int, metavar="N", help="own rows: the best score so far in the round")
    add("--tied", type=int, metavar="N", help="how many players hold that score (default: 1)")
    add(
        "--to-come",
        type=int,
        metavar="N",
        help="players still to play afterwards (default: all the others; none with --beat)",
    )
    add("--seat", type=int, choices=(1, 2), help="the long game: 1 shuts tiles, 2 opens them")
    add("--json", action="store_true", help="print one JSON object")


def main(args: argparse.Namespace) -> int:
    rules = load_config(args.config, args.set, installed=True).settings(any_tiles=True).game
    open_tiles = rules.tiles if args.open is None else _open_tiles(rules, args.open)
    movers = _movers_tiles(rules, open_tiles, args.seat)
    faces = () if args.roll is None else _faces(rules, movers, args.roll)
    work_out = {"own": _own_row, "shared": _shared_row, "tug": _tug}[rules.kind.name]
    odds, setting = work_out(rules, movers, faces, args)
    if args.json:
        print(json.dumps(_as_json(odds, open_tiles, faces)))
    else:
        print(f"{title(rules)}, with {spell(open_tiles)} open{setting}")
        print("\n".join(_lines(rules, odds, faces)))
    return 0


def _tables() -> Tables:
    return Tables(Tablebase().look_up)


def _shared_row(
    rules: Rules, open_tiles: Tiles, faces: Faces, args: argparse.Namespace
) -> tuple[Odds, str]:
    if (args.beat, args.tied, args.to_come) != (None, None, None):
        raise UserError("--beat, --tied and --to-come are for own rows; use --lead at a shared one")
    if args.goal == "shut":
        raise UserError("--goal shut: a shared row is always cleared; use win or score")
    sides, who = len(rules.sides), "team" if rules.teams else "player"
    if args.lead is not None and sides != 2:
        raise UserError(f"--lead is for two {who}s, and this game has {sides}; drop it")
    ahead = lead(first_turn(rules)) if args.lead is None else args.lead
    odds = finish(shared_row_odds(_tables(), rules, open_tiles, faces, args.goal or "win", ahead))
    if sides != 2:
        return odds, f", for the next of {sides} {who}s"
    standing = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "level"
    return odds, f", and the {who} to roll {standing}"


def _movers_tiles(rules: Rules, open_tiles: Tiles, seat: int | None) -> Tiles:
    if seat and rules.kind.name != "tug":
        raise UserError("--seat is for the long game; add --set game.preset=long, or drop it")
    if seat == 2 and open_tiles == rules.tiles:
        raise UserError("--seat 2 opens tiles, and none is shut; list the open ones with --open")
    return without(rules.tiles, open_tiles) if seat == 2 else open_tiles


def _tug(rules: Rules, movers: Tiles, faces: Faces, args: argparse.Namespace) -> tuple[Odds, str]:
    if (args.beat, args.tied, args.to_come, args.lead) != (None, None, None, None):
        raise UserError("the long game has no scores; drop --beat, --tied, --to-come and --lead")
    if args.goal not in (None, "win"):
        raise UserError(f"--goal {args.goal}: the long game is played only to win; drop it")
    mover = "2 to open the rest" if args.seat == 2 else "1 to shut them"
    return finish(tug_odds(_tables(), rules, movers, faces)), f", and seat {mover}"


def _own_row(
    rules: Rules, open_tiles: Tiles, faces: Faces, args: argparse.Namespace
) -> tuple[Odds, str]:
    if args.lead is not None:
        raise UserError("--lead is for Roman Cats; add --set game.preset=roman-cats, or use --beat")
    target = _target(rules, args)
    if target and args.goal not in (None, "win"):
        raise UserError(f"--beat and --to-come are for winning; drop --goal {args.goal}")
    goal: Goal = "win" if target else args.goal or "score"
    odds = finish(own_row_odds(_tables(), rules, open_tiles, faces, goal, target))
    to_come = target.to_come if target else rules.players - 1
    parts = [f", {args.beat} to beat"] * (args.beat is not None)
    parts += [f" (held by {args.tied})"] * ((args.tied or 1) > 1)
    parts += [f", {to_come} still to play"] * (to_come > 0)
    return odds, ("".join(parts) or ", alone, where only a shut box wins") * (goal == "win")


def _target(rules: Rules, args: argparse.Namespace) -> Target | None:
    if args.beat is None and args.tied is not None:
        raise UserError("--tied counts those who hold the score to beat; add --beat")
    if args.beat is None and args.to_come is None:
        return None
    best, tied, to_come = args.beat, 0, args.to_come or 0
    if best is not None:
        tied = 1 if args.tied is None else args.tied
        if best < 0 or tied < 1:
            raise UserError("--beat must be 0 or more, and --tied 1 or more")
        best = full_marks(rules) - best if rules.high_wins else best
        if best == 0 and shut_ends_match(rules) and not (rules.teams or any(rules.handicap)):
            raise UserError(
                f"--beat {args.beat}: a shut box has already won; "
                "add --set game.shut_wins_at_once=false"
            )
    if not 0 <= to_come < MOST_PLAYERS - tied:
        raise UserError(
            f"a round has up to {MOST_PLAYERS} players; "
            f"--to-come must be 0 or more, and with --tied add up to {MOST_PLAYERS - 1} at most"
        )
    return Target(best, tied, to_come, _head_starts(rules, to_come))


def _head_starts(rules: Rules, to_come: int) -> tuple[int, ...]:
    """Those still to play are the last seats of the round."""
    if to_come and rules.teams:
        raise UserError("--to-come can't tell the teams' totals; use --goal win, or --beat alone")
    if not any(rules.handicap):
        return ()
    if to_come >= rules.players:
        raise UserError(f"--to-come: game.handicap has {rules.players} seats; give fewer")
    mine, *later = (rules.handicap[seat - 1] for seat in first_turn(rules).order[-1 - to_come :])
    return tuple(theirs - mine for theirs in later)


def _numbers(option: str, typed: list[str], example: str) -> list[int]:
    """Numbers in any of the box's numerals, with any usual separator. 1-6 is a range."""
    text = " ".join(typed)
    if len(text) > LONGEST:
        raise UserError(f"{option}: that is over {LONGEST} characters; write it like {example}")
    text = plain_punctuation(unicodedata.normalize("NFKC", text)).lower()
    text = re.sub(r"\s*(?:[-–—]|\.\.)\s*", "-", text)
    numbers: list[int] = []
    for word in re.findall(r"""[^\s,;+/、()\[\]{}"']+""", text.replace(" and ", " ")):
        ends = [int(end) if end.isdecimal() else _NUMERALS.get(end) for end in word.split("-")]
        match ends:
            case [int(number)]:
                numbers.append(number)
            case [int(low), int(high)] if option == "--roll":  # "3-5" is how a throw is called
                numbers += [low, high]
            case [int(low), int(high)] if low <= high <= 2 * MOST_TILES:
                numbers += range(low, high + 1)
            case _:
                raise UserError(f"{option}: can't read {quoted(word)}; write it like {example}")
    if not numbers:
        raise UserError(f"{option} is empty; write it like {example}")
    return numbers


def _open_tiles(rules: Rules, typed: list[str]) -> Tiles:
    listed = _numbers("--open", typed, "1,2,4 or 1-6")
    tiles = tuple(sorted(set(listed)))
    problems = [f"there is no tile {quoted(tile)}" for tile in tiles if tile not in rules.tiles]
    problems += [f"tile {quoted(tile)} is listed twice" for tile in tiles if listed.count(tile) > 1]
    if problems:
        bigger = max(rules.tiles) < tiles[-1] <= MOST_TILES
        raise UserError(
            f"--open: {' and '.join(problems[:3])}; "
            f"list tiles once each, from {spell(rules.tiles, ',')}"
            + (", or add --set game.preset=full-house" if bigger else "")
        )
    return tiles


def _faces(rules: Rules, open_tiles: Tiles, typed: list[str]) -> Faces:
    """A lone number may be the total of two dice, where only the total matters."""
    faces = tuple(_numbers("--roll", typed, "3,5"))
    allowed = dice_choices(rules, open_tiles)
    if len(faces) == 1 and rules.move == "sum" and faces[0] in possible_totals(rules, open_tiles):
        return faces
    if len(faces) not in allowed:
        wanted = " or ".join(_dice(count) for count in sorted(allowed))
        example = "3,5" if 2 in allowed else "4"
        raise UserError(
            f"--roll: {spell(faces[:9], ',')} is no roll of {wanted}, which these tiles take; "
            f"give each face, like {example}"
        )
    for face in faces:
        if not 1 <= face <= 6:
            raise UserError(f"--roll: a die has no face {quoted(face)}; give faces from 1 to 6")
    return faces


def _as_json(odds: Odds, open_tiles: Tiles, faces: Faces) -> dict[str, object]:
    moves = [{"tiles": tiles, "value": value} for tiles, value in odds.moves]
    return {
        "open": open_tiles,
        "goal": odds.goal,
        "exact": odds.exact,
        **odds.figures,
        "best_dice": odds.dice,
        "survive_chance": odds.survive,
        **({"roll": faces, "moves": moves} if faces else {}),
    }


def _lines(rules: Rules, odds: Odds, faces: Faces) -> Iterator[str]:
    points = "expected_points" if rules.kind.one_throw else "expected_score"
    aim = {"score": points, "shut": "shut_chance", "win": "win_chance"}[odds.goal]
    if not odds.exact:
        yield f"The chance to win this match is out of reach; playing for {_FIGURES[aim].lower()}."
    yield ""
    for name, heading in _FIGURES.items():
        if (value := odds.figures.get(name)) is not None:
            yield f"{heading:<24}{_shown(name, value):>9}  with the best play for that"
    yield f"{'Chance of a move':<24}{_shown('chance', odds.survive):>9}  rolling {_dice(odds.dice)}"
    if not faces:
        return
    yield ""
    if not odds.moves:
        outcome = "passes" if rules.kind.one_throw else "ends"
        yield f"A roll of {sum(faces)} has no move: the turn {outcome}."
        return
    yield f"{f'Roll of {sum(faces)}':<16}{_FIGURES[aim]}"
    for index, (tiles, value) in enumerate(odds.moves):
        shown = f"{_shown(aim, value):>{len(_FIGURES[aim])}}"
        yield f"  {spell(tiles, ' + '):<14}{shown}" + "  best" * (index == 0)


def _shown(figure: str, value: float) -> str:
    return f"{value:.4%}" if figure.endswith("chance") else f"{value:.4f}"


def _dice(count: int) -> str:
    return "one die" if count == 1 else "two dice"
