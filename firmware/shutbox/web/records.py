"""The routes that read the records: leaderboards, the dice, past matches and their reviews."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict
from math import erfc, exp, pi, sqrt
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.rules import Match, Rules
from shutbox.rules.records import MOST_PLAYERS_ON_ROSTER, Period, Record
from shutbox.store import Records, Result, result_to_json
from shutbox.text import words
from shutbox.text.page import who
from shutbox.text.records import off_the_boards, why_no_review
from shutbox.text.rules import board_name, title
from shutbox.translation import _
from shutbox.web.analyst import Analyst
from shutbox.web.guards import query_number
from shutbox.web.limits import Refusal

# Runs a query off the event loop, and gives its answer.
Reader = Callable[[Callable[[Records], Any]], Awaitable[Any]]
# Gives the rules of the house's own presets, whose titles name their boards.
HousePresets = Callable[[], Iterable[Rules]]

LATEST_MATCHES = 20
BOARD_ROWS = 10
MOST_ROWS = 2 * MOST_PLAYERS_ON_ROSTER
_ENOUGH_ROLLS = 30  # five of each face, below which the chi-squared test says little


def folder_reader(folder: Path) -> Reader:
    return lambda query: asyncio.to_thread(lambda: query(Records.open(folder)))


async def finished_match(read: Reader, match_id: str) -> Result:
    result: Result | None = await read(lambda records: records.result(match_id))
    if result is None:
        raise Refusal(404, _("there is no such result; it may have been removed"))
    return result


def add_records(
    app: web.Application,
    read: Reader,
    analyst: Analyst,
    in_force: Callable[[], Rules],
    house_presets: HousePresets,
) -> None:
    async def boards(request: web.Request) -> web.Response:
        key, current, presets = request.query.get("rule_set"), in_force(), tuple(house_presets())
        limit = query_number(request, "limit", BOARD_ROWS, MOST_ROWS)
        known = {rules.key: rules for rules in (current, *await read(Records.rule_sets))}
        rules = known.get(key or current.key)
        if rules is None:
            raise Refusal(404, _("no ranked match was played under those rules"))
        summary = await read(lambda records: records.summary(rules))
        names = {key: board_name(each, *presets) for key, each in known.items()}
        return web.json_response({
            "rule_set": rules.key,
            "game": names[rules.key],
            "rule_sets": [{"key": key, "game": name} for key, name in names.items()],
            "boards": [await _board(read, rules, each.period, limit) for each in summary.boards],
            "dice": fairness(summary.faces),
            "matches": summary.matches,
            "shut_boxes": summary.shut_boxes,
        })  # fmt: skip

    async def matches(request: web.Request) -> web.Response:
        found = await read(lambda records: list(records.results(latest=LATEST_MATCHES)))
        return web.json_response([result_json(result) for result in reversed(found)])

    async def review(request: web.Request) -> web.Response:
        result = await finished_match(read, request.match_info["id"])
        match = result.match
        reviews = await analyst.review(match)
        whole = reviews and all(turn.whole for turn in match.progress.turns)
        gap = None if whole else why_no_review(match)
        return web.json_response({**result_json(result), "reviews": reviews, "no_review": gap})

    app.router.add_get("/api/records", boards)
    app.router.add_get("/api/matches", matches)
    app.router.add_get("/api/matches/{id}", review)


async def _board(read: Reader, rules: Rules, period: Period, limit: int) -> dict[str, Any]:
    found = await read(lambda records: records.board(rules, period, 0, limit + 1))
    board = board_json(words.period(period), rules, found[:limit])
    return {"period": period, **board, "more": len(found) > limit}


def board_json(heading: str, rules: Rules, records: Iterable[Record]) -> dict[str, Any]:
    """As `boardTable` in records.js draws it."""
    return {
        "title": heading,
        "shared": rules.kind.cats,
        "by_wins": rules.kind.ranks_by_wins,
        "scored": rules.kind.scored,
        "records": [asdict(each) for each in records],
    }


def result_json(result: Result) -> dict[str, Any]:
    match = result.match
    seats = [_seat_json(match, seat) for seat in range(1, match.rules.players + 1)]
    return {
        **result_to_json(result),
        "title": title(match.progress.rules),  # as `game`, but in the visitor's language
        "labels": [seat["label"] for seat in seats],
        "seats": seats,
        "scored": match.rules.kind.scored,
    }


def _seat_json(match: Match, seat: int) -> dict[str, Any]:
    rules, now = match.rules, match.progress
    return {
        "seat": seat,
        "name": match.names[seat - 1],
        "label": who(match, seat),
        "score": now.totals[seat - 1],
        "place": now.places[seat - 1],
        "winner": rules.players > 1 and seat in now.winners,
        "team": rules.side_of(seat)[0] if rules.teams else None,
        "handicap": rules.head_start((seat,)),
        "unranked": off_the_boards(match, seat),
    }


def fairness(faces: tuple[int, ...]) -> dict[str, Any]:
    """`chance` is how often fair dice would stray this far from even, or further."""
    rolled = sum(faces)
    chance = None
    if rolled >= _ENOUGH_ROLLS:
        x = sum((count - rolled / 6) ** 2 for count in faces) / (rolled / 6)
        # The upper tail of chi-squared with five degrees of freedom.
        chance = erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
    spread = 1.96 * sqrt(rolled * 5) / 6  # a fair face's count is this near even 19 times in 20
    return {"faces": list(faces), "expected": rolled / 6, "spread": spread, "chance": chance}
