"""What each player did in a result, and adding that to the totals and the roster."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from shutbox.rules import Match, name_key

Costs = tuple[float | None, ...]

DIGEST_BLOCK = 256
NO_TURN = 1e300  # the standing of a side that lost without a turn
FIGURE_NAMES = ("matches", "wins", "turns", "shut_boxes", "points", "rated_turns", "cost")
FIGURES = ", ".join(FIGURE_NAMES)


class Share(NamedTuple):
    player: str  # the name's key. Everyone who didn't sign is one player, with the empty key
    name: str
    side: int  # the same for team mates
    standing: float | None  # orders the sides of a match, the best first; None if nobody won
    rule_set: str | None  # None if the seat doesn't rank
    finished: float | None
    by_wins: bool  # whether its board ranks by wins, or by shut boxes
    direction: int  # 1 if a low score is good, -1 if a high one is
    matches: int
    wins: int
    turns: int
    shut_boxes: int
    points: int
    rated_turns: int
    cost: float


def _shares(match: Match, finished: float | None, costs: Costs | None) -> Iterator[Share]:
    progress = match.progress
    rules, places = progress.rules, progress.places
    seats_of: dict[str, list[int]] = {}
    for seat, name in enumerate(match.names, 1):
        if seat != rules.box_seat:
            seats_of.setdefault(name, []).append(seat)
    for name, all_seats in seats_of.items():
        ranked = list(filter(match.seat_ranks, all_seats))
        seats = ranked or all_seats
        standing, best_seat = min((places[seat - 1] or NO_TURN, seat) for seat in seats)
        rated = {seat: cost for seat in seats if costs and (cost := costs[seat - 1]) is not None}
        yield Share(
            player=name_key(name),
            name=name,
            side=rules.side_of(best_seat)[0],
            standing=standing if progress.winners else None,
            rule_set=rules.key if ranked else None,
            finished=finished,
            by_wins=rules.kind.ranks_by_wins,
            direction=-1 if rules.high_wins else 1,
            matches=1,
            wins=any(map(match.won, seats)),
            turns=sum(map(match.turns_played, seats)),
            shut_boxes=sum(map(match.shut_boxes, seats)),
            points=sum(progress.scores[seat - 1] for seat in seats),
            rated_turns=sum(map(match.turns_played, rated)),
            cost=sum(rated.values()),
        )


def insert(
    db: Connection, number: int, match: Match, finished: float | None, costs: Costs | None
) -> None:
    rows = [(number, *share) for share in _shares(match, finished, costs)]
    db.executemany(f"INSERT INTO shares VALUES (?{', ?' * len(Share._fields)})", rows)


_IN_RANGE = "number BETWEEN :first AND :last"
_ADDITIONS = (
    f"""INSERT INTO totals
    SELECT rule_set, period.value, player, by_wins, direction,
        {", ".join(f":sign * {name}" for name in FIGURE_NAMES)}
    FROM shares JOIN results USING (number),
        json_each('["' || replace(periods, ' ', '","') || '"]') period
    WHERE {_IN_RANGE} AND rule_set NOTNULL
    ON CONFLICT (rule_set, period, player) DO UPDATE SET
        {", ".join(f"{name} = {name} + excluded.{name}" for name in FIGURE_NAMES)}""",
    f"""INSERT INTO players SELECT player, name, :sign, number, 0 FROM shares
    WHERE {_IN_RANGE} AND +player != ''
    ON CONFLICT (key) DO UPDATE SET
        matches = matches + excluded.matches, latest = max(latest, excluded.latest),
        name = CASE WHEN excluded.latest >= latest THEN excluded.name ELSE name END""",
    f"""INSERT INTO digests SELECT number / {DIGEST_BLOCK}, :sign * checksum FROM results
    WHERE {_IN_RANGE} ON CONFLICT (block) DO UPDATE SET digest = digest + excluded.digest""",
)


def add_up(db: Connection, first: int, last: int, sign: int) -> None:
    """Adds the results so numbered to all that sums them. A sign of -1 takes them out."""
    for addition in _ADDITIONS:
        db.execute(addition, {"first": first, "last": last, "sign": sign})


def delete(db: Connection, number: int, periods: list[str]) -> None:
    """Takes a result's shares out, and with them any total or player that has nothing else."""
    add_up(db, number, number, -1)
    found = db.execute("SELECT rule_set, player FROM shares WHERE number = ?", (number,)).fetchall()
    db.execute("DELETE FROM shares WHERE number = ?", (number,))
    for rule_set, player in found:
        db.executemany(
            "DELETE FROM totals WHERE (rule_set, period, player) = (?, ?, ?) AND matches < 1",
            [(rule_set, period, player) for period in periods],
        )
        db.execute("DELETE FROM players WHERE key = ? AND matches < 1 AND NOT added", (player,))
        db.execute(
            "UPDATE players SET (name, latest) = (SELECT name, number FROM shares"
            " WHERE player = key ORDER BY number DESC LIMIT 1)"
            " WHERE key = ? AND latest = ? AND matches > 0",
            (player, number),
        )
