"""A player's figures. None of these replays a match, and each reads only that player's shares."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple

from shutbox.rules import Rules
from shutbox.rules.records import Record
from shutbox.store.records import boards


class Player(NamedTuple):
    name: str
    matches: int
    last_played: float | None  # Unix time, if the latest match has a date


class Figures(NamedTuple):
    name: str
    matches: int  # ranked or not, as are the wins, the shut boxes and the run
    wins: int
    shut_boxes: int
    best_run: int  # the most wins in a row
    last_played: float | None
    games: tuple[tuple[Rules, Record], ...]  # ranked play, the most played game first


class Showing(NamedTuple):
    """How a player did in one ranked match."""

    number: int
    id: str
    finished: float | None
    turns: int
    points: int
    cost: float | None
    won: bool


class Rival(NamedTuple):
    name: str
    met: int
    ahead: int  # how often the player finished ahead of this rival
    behind: int
    level: int


class Placing(NamedTuple):
    number: int
    player_key: str  # empty for those who didn't sign
    side: int
    place: int  # of the side, from 1, shared if level
    ranked: bool


def roster(db: Connection, offset: int, limit: int, part: str) -> tuple[Player, ...]:
    found = db.execute(
        "SELECT name, matches,"
        " (SELECT finished FROM shares WHERE player = key ORDER BY number DESC LIMIT 1)"
        " FROM players WHERE instr(key, ?) ORDER BY matches DESC, latest DESC, key"
        " LIMIT ? OFFSET ?",
        (part, limit, offset),
    )
    return tuple(map(Player._make, found))


def spellings(db: Connection, keys: Iterable[str]) -> dict[str, str]:
    query = "SELECT key, name FROM players WHERE key = ?"
    return dict(row for key in keys for row in db.execute(query, (key,)))


def figures(db: Connection, key: str) -> Figures | None:
    name = spellings(db, [key]).get(key)
    if name is None:
        return None
    query = "SELECT wins, shut_boxes, finished FROM shares WHERE player = ? ORDER BY number"
    played = db.execute(query, (key,)).fetchall()
    wins, shut = (sum(map(itemgetter(column), played)) for column in (0, 1))
    runs = (len(list(run)) for won, run in groupby(played, itemgetter(0)) if won)
    last = played[-1][2] if played else None
    known = {rules.key: rules for rules in boards.rule_sets(db)}
    summed = db.execute(
        f"SELECT rule_set, {boards.SUMS} FROM shares WHERE player = ? AND +rule_set NOTNULL"
        " GROUP BY +rule_set HAVING total(turns) > 0 ORDER BY count(*) DESC, rule_set",
        (key,),
    )
    games = tuple((known[rule_set], boards.record(name, sums)) for rule_set, *sums in summed)
    return Figures(name, len(played), wins, shut, max(runs, default=0), last, games)


def form(db: Connection, key: str, rules: Rules, before: int, limit: int) -> tuple[Showing, ...]:
    found = db.execute(
        "SELECT number, id, finished, turns, points, CASE WHEN rated_turns THEN cost END, wins"
        " FROM shares JOIN results USING (number)"
        " WHERE player = ? AND +rule_set = ? AND turns AND number < ? ORDER BY number DESC LIMIT ?",
        (key, rules.key, before, limit),
    ).fetchall()
    return tuple(Showing._make((*row, bool(won))) for *row, won in reversed(found))


def head_to_head(db: Connection, key: str, limit: int) -> tuple[Rival, ...]:
    found = db.execute(
        """SELECT (SELECT name FROM players WHERE key = rival), met, ahead, behind,
            met - ahead - behind FROM (
            SELECT other.player AS rival, count(*) AS met,
                sum(own.standing < other.standing) AS ahead,
                sum(own.standing > other.standing) AS behind
            FROM shares own CROSS JOIN shares other USING (number)
            WHERE own.player = ? AND other.side != own.side AND other.player != ''
                AND own.standing NOTNULL
            GROUP BY rival ORDER BY met DESC, rival LIMIT ?
        ) ORDER BY met DESC, rival""",
        (key, limit),
    )
    return tuple(map(Rival._make, found))


def placings(db: Connection, after: int, up_to: int) -> Iterator[Placing]:
    found = db.execute(
        "SELECT number, player, side, standing, rule_set NOTNULL FROM shares"
        " WHERE number > ? AND number <= ? AND standing NOTNULL ORDER BY number",
        (after, up_to),
    )
    for number, group in groupby(found, itemgetter(0)):
        seats = list(group)
        sides = {side: standing for _, _, side, standing, _ in seats}
        for _, player, side, standing, ranked in seats if len(sides) > 1 else ():
            place = 1 + sum(other < standing for other in sides.values())
            yield Placing(number, player, side, place, bool(ranked))
