"""Reading the leaderboards and the roster."""

import json
from sqlite3 import Connection
from typing import Any

from shutbox.rules import Rules
from shutbox.rules.codec import rules_from_json
from shutbox.rules.records import MOST_PLAYERS_ON_ROSTER, Board, Record, Summary
from shutbox.store.clock import Moment
from shutbox.store.errors import decoding
from shutbox.store.records import state
from shutbox.store.records.shares import FIGURE_NAMES, FIGURES

TOP = 10
RECENT_NAMES = 20
OFFERED, NEWCOMERS_OFFERED = 40, 10  # from the roster, at the box
SUMS = ", ".join(f"total({name}) AS {name}" for name in FIGURE_NAMES)

# Word for word the `ranking` index, or SQLite would sort every player to find ten.
_RANK = "CASE WHEN by_wins THEN -wins ELSE -shut_boxes END, 1.0 * direction * points / turns"


def summary(db: Connection, rules: Rules, moment: Moment) -> Summary:
    counts = state.counters(db)
    recent = names(db, RECENT_NAMES)
    return Summary(
        rules.key,
        tuple(Board(name, board(db, rules, key, TOP)) for name, key in moment.boards.items()),
        tuple(counts[f"face{face}"] for face in range(1, 7)),
        recent,
        counts["matches"],
        counts["shut_boxes"],
        _offered(db, recent[:NEWCOMERS_OFFERED]),
        roster_size(db) >= MOST_PLAYERS_ON_ROSTER,
    )


def board(db: Connection, rules: Rules, period_key: str, top: int) -> tuple[Record, ...]:
    return _ranked(db, "totals WHERE rule_set = ? AND period = ? AND", rules.key, period_key, top)


def since(db: Connection, rules: Rules, start: float, top: int) -> tuple[Record, ...]:
    summed = (
        f"SELECT player, by_wins, direction, {SUMS} FROM shares"
        " WHERE rule_set = ? AND finished >= ? GROUP BY +player"
    )
    return _ranked(db, f"({summed}) WHERE", rules.key, start, top)


def _ranked(db: Connection, source: str, *values: Any) -> tuple[Record, ...]:
    found = db.execute(
        f"SELECT {_RANK}, (SELECT name FROM players WHERE key = player), {FIGURES} FROM {source}"
        f" turns > 0 ORDER BY player = '', {_RANK}, player LIMIT ?",
        values,
    ).fetchall()
    places: dict[tuple[float, float], int] = {}
    return tuple(
        record(name or "", figures, places.setdefault((first, second), row) if name else None)
        for row, (first, second, name, *figures) in enumerate(found, 1)
    )


def record(name: str, figures: list[Any], place: int | None = None) -> Record:
    with decoding("a leaderboard"):
        matches, wins, turns, shut, points, rated_turns, cost = figures
        # Rounded, because adding and taking away costs leaves small errors.
        skill = round(cost / rated_turns, 9) + 0.0 if rated_turns else None
        counts = int(matches), int(wins), int(turns), int(shut)
        return Record(str(name), *counts, points / turns, skill, place)


def rule_sets(db: Connection) -> tuple[Rules, ...]:
    query = "SELECT rules FROM rule_sets WHERE matches > 0 ORDER BY matches DESC, key"
    found = db.execute(query).fetchall()
    with decoding("a rule set"):
        return tuple(rules_from_json(json.loads(rules)) for (rules,) in found)


def names(db: Connection, limit: int, order: str = "latest DESC") -> tuple[str, ...]:
    found = db.execute(f"SELECT name FROM players ORDER BY {order}, key LIMIT ?", (limit,))
    return tuple(str(name) for (name,) in found)


def roster_size(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM players").fetchone()[0])


def _offered(db: Connection, latest: tuple[str, ...]) -> tuple[str, ...]:
    """Regulars first, but with room kept for the latest, or a newcomer could never be picked."""
    offered = list(dict.fromkeys(names(db, OFFERED, "matches DESC, latest DESC") + latest))
    others = [name for name in offered if name not in latest]
    while len(offered) > OFFERED:
        offered.remove(others.pop())
    return tuple(offered)
