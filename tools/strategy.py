"""Writes the solver's figures into docs/strategy.md: `python -m tools.strategy [--check]`."""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from shutbox.rules import PRESETS, Match, Rules, preset
from shutbox.rules.tiles import spell, tiles_of
from shutbox.solver import Coach, finish
from shutbox.solver.duel import final_chance
from shutbox.solver.layout import WAYS, Layout, Moves
from shutbox.solver.race import Target
from shutbox.solver.tables import Tables

PAGE = Path(__file__).parents[1] / "docs" / "strategy.md"
BLOCK = re.compile(r"(<!-- figures: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
CLASSIC = Rules()
TABLES = Tables()

Habit = Callable[[int, Moves], Sequence[int]]  # the moves that it picks among, equally often
Rows = Iterator[Sequence[object]]  # the heading first


def played(
    layout: Layout, habit: Habit, dice: Callable[[int], int] | None = None
) -> tuple[float, float]:
    """A habit's exact expected score and chance to shut the box; by default with a tap's dice."""
    score, shut = {0: 0.0}, {0: 1.0}
    for position, choices in finish(layout.choices()).items():
        score[position] = shut[position] = 0.0
        rolls = layout.rolls_of(position, dice(position)) if dice else choices[0]
        for ways, moves in rolls:
            if not moves:
                score[position] += ways / WAYS * layout.points[position]
                continue
            picks = habit(position, moves)
            for move in picks:
                score[position] += ways / WAYS / len(picks) * score[position ^ move]
                shut[position] += ways / WAYS / len(picks) * shut[position ^ move]
    return score[layout.full], shut[layout.full]


def _most(merit: Callable[[int, int], float]) -> Habit:
    """`max` keeps the first of equals, which is the one with the highest tile."""
    return lambda position, moves: [max(moves, key=lambda move: merit(position, move))]


def habits() -> Rows:
    best, shut = finish(TABLES.score(CLASSIC)), finish(TABLES.shut(CLASSIC))
    layout = best.layout

    def tap(position: int) -> int:
        return layout.dice(position)[0]

    def survival(position: int, move: int) -> float:
        left = position ^ move
        return layout.survival(left, tap(left)) if left else 1.0

    def awkwardness(position: int, move: int) -> float:
        rolls = layout.rolls_of(position, tap(position))
        return -min(
            sum(ways for ways, moves in rolls if any(other >> tile - 1 & 1 for other in moves))
            for tile in tiles_of(move)
        )

    def best_move(position: int, moves: Moves) -> list[int]:
        return [best.best_move(position, moves)]

    players: dict[str, tuple[Habit, Callable[[int], int]]] = {
        "Best play for score": (best_move, best.best_dice),
        "Best play to shut the box": (
            lambda at, moves: [shut.best_move(at, moves)],
            shut.best_dice,
        ),
        "Highest tile first": (lambda _, moves: moves[:1], tap),
        "Fewest tiles": (_most(lambda _, move: -move.bit_count()), tap),
        "Keep the low tiles (the move whose lowest tile is highest)": (
            _most(lambda _, move: min(tiles_of(move))),
            tap,
        ),
        "Keep the common totals (the best chance that the next roll has a move)": (
            _most(survival),
            tap,
        ),
        "Shut the tile that combines worst (the one that fewest rolls can shut)": (
            _most(awkwardness),
            tap,
        ),
        "Best moves, and one die whenever 6 or less is open": (best_move, tap),
        "Best moves, but two dice at every choice": (best_move, lambda at: max(layout.dice(at))),
        "Any move, at random": (lambda _, moves: moves, tap),
        "Most tiles": (_most(lambda _, move: move.bit_count()), tap),
    }
    yield "Habit", "Expected score", "Costs", "Shuts the box"
    for name, (habit, dice) in players.items():
        score, chance = played(layout, habit, dice)
        yield name, f"{score:.3f}", f"{abs(score + best.values[-1]):.3f}", f"{chance:.2%}"


def _tiles(move: int) -> str:
    return spell(tiles_of(move), " + ")


def first_roll() -> Rows:
    best = finish(TABLES.score(CLASSIC))
    full = best.layout.full
    yield "First roll", "Shut", "Expected score", "The next best move costs"
    for total in range(2, 13):
        moves = sorted(best.layout.moves(full, (total,)), key=lambda m: -best.values[full ^ m])
        scores = [-best.values[full ^ move] for move in moves]
        other = f"{scores[1] - scores[0]:.2f} ({_tiles(moves[1])})" if moves[1:] else "no other"
        yield total, _tiles(moves[0]), f"{scores[0]:.2f}", other


def traps() -> Rows:
    best = finish(TABLES.score(CLASSIC))
    found = []
    for position in finish(best.layout.choices()):
        for total in range(2, 13):
            if moves := best.layout.moves(position, (total,)):
                cost = best.roll_value(position, moves) - best.values[position ^ moves[0]]
                found.append((round(cost, 9), position, total, moves))
    yield "Open", "Roll", "Highest first", "Best", "Points saved"
    for cost, position, total, moves in sorted(found, reverse=True)[:5]:
        better = _tiles(best.best_move(position, moves))
        yield spell(tiles_of(position)), total, _tiles(moves[0]), better, f"{cost:.2f}"


def presets() -> Rows:
    yield "Game", "Expected score", "Highest tile first costs", "Shuts the box"
    for name in PRESETS:
        if not (rules := preset(name)).high_wins:
            best, shut = finish(TABLES.score(rules)), finish(TABLES.shut(rules))
            casual, _ = played(best.layout, lambda _, moves: moves[:1])
            score = -best.values[-1]
            yield (
                f"`{name}`",
                f"{score:.3f}",
                f"{abs(casual - score):.3f}",
                f"{shut.values[-1]:.2%}",
            )


def seats() -> Rows:
    coach = Coach()
    yield "Players", "First seat wins", "Last seat wins", "A fair share"
    for players in (2, 3, 4, 8):
        chances = finish(coach.win_chances(Match.new("page", Rules(players=players))))
        assert chances
        yield players, f"{chances[0]:.2%}", f"{chances[-1]:.2%}", f"{1 / players:.2%}"


def chasing() -> Rows:
    race, best = finish(TABLES.race(CLASSIC)), finish(TABLES.score(CLASSIC))
    endings = finish(best.endings(best.layout.full))
    yield "Score to beat", "Playing to win", "Playing for score"
    for beat in (1, 3, 5, 10, 15, 20):
        target = Target(beat, tied=1, to_come=0)
        to_win = finish(race.strategy(target)).values[-1]
        yield beat, f"{to_win:.2%}", f"{finish(race.chances(target, endings)).player:.2%}"


def _coach_against_casual(rules: Rules) -> float:
    """The coach's chance against highest tile first, if either is as likely to start."""
    duel = finish(TABLES.duel(rules))
    layout = duel.layout

    @cache
    def takes(position: int, lead: int, coach: bool) -> float:
        total = 0.0
        for ways, moves in layout.rolls_of(position, layout.dice(position)[0]):
            if moves:
                move = duel.best_move(position, lead, moves) if coach else moves[0]
                ahead, left = lead + layout.points[move], position ^ move
                chance = 1 - wins(left, -ahead, not coach) if left else final_chance(rules, ahead)
                total += ways / WAYS * chance
        return total

    def wins(position: int, lead: int, coach: bool) -> float:
        passes = 1 - layout.survival(position, layout.dice(position)[0])
        mine, theirs = takes(position, lead, coach), takes(position, -lead, not coach)
        return (mine + passes * (1 - theirs - passes)) / (1 - passes**2)

    return (wins(layout.full, 0, True) + 1 - wins(layout.full, 0, False)) / 2


def roman_cats() -> Rows:
    yield "Two players", "Chance"
    for name, rules in {
        "no end rule": preset("roman-cats"),
        "the last token's bonus": preset("roman-cats", last_token_bonus=True),
        "the comeback": preset("roman-cats", comeback=True),
        "both": preset("roman-cats", last_token_bonus=True, comeback=True),
    }.items():
        duel = finish(TABLES.duel(rules))
        yield f"The first player wins, with {name}", f"{duel.value(duel.layout.full, 0):.2%}"
    chance = _coach_against_casual(preset("roman-cats"))
    yield "Best play beats highest token first, from before the roll-off", f"{chance:.2%}"


def long_game() -> Rows:
    yield "Tiles", "Whoever starts wins"
    for tiles in (6, 9):
        tug = finish(TABLES.tug(preset("long", tiles=tuple(range(1, tiles + 1)))))
        yield f"1 to {tiles}", f"{tug.values[-1]:.2%}"


def handicaps() -> Rows:
    coach = Coach()
    yield "Second seat's handicap", "It wins at classic", "It wins at Roman Cats"
    for points in (0, 1, 2, 3, 5, 10):
        games = (
            preset(name, players=2, first_player=1, handicap=(0, points))
            for name in ("classic", "roman-cats")
        )
        chances = (finish(coach.win_chances(Match.new("page", rules))) for rules in games)
        yield points, *(f"{each[1]:.2%}" for each in chances if each)


FIGURES = {
    table.__name__: table
    for table in (
        habits,
        first_roll,
        traps,
        presets,
        seats,
        chasing,
        roman_cats,
        long_game,
        handicaps,
    )
}


def markdown(rows: Iterable[Sequence[object]]) -> str:
    heading, *body = [f"| {' | '.join(map(str, row))} |\n" for row in rows]
    return "".join([heading, "|---" * (heading.count("|") - 1) + "|\n", *body])


def refreshed(page: str) -> str:
    return BLOCK.sub(lambda block: block[1] + markdown(FIGURES[block[2]]()) + block[3], page)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    args = parser.parse_args(argv)
    page = PAGE.read_text(encoding="utf-8")
    fresh = refreshed(page)
    if args.check and fresh != page:
        print(f"{PAGE.name} is out of date; run python -m tools.strategy")
        return 1
    if fresh != page:
        PAGE.write_text(fresh, encoding="utf-8")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
