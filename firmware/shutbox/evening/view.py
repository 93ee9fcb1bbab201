"""A night and a season as JSON for the pages, in the language in use."""

from collections.abc import Callable, Mapping
from sqlite3 import Connection
from typing import Any

from shutbox.errors import UserError
from shutbox.evening.host import TableState
from shutbox.night import actions, plan, standings
from shutbox.night.log import CORRECTIONS
from shutbox.night.state import Fixture, Night, Tie
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.store.records.players import roster
from shutbox.text import night as words
from shutbox.text.rules import option_line, title

Name = Callable[[int], str]

_ROSTER_SHOWN = 200


def choices(games: Mapping[str, Rules], db: Connection) -> dict[str, Any]:
    return {
        "formats": [
            {"format": each, "title": words.format_title(each), "help": words.format_help(each)}
            for each in plan.FORMATS
        ],
        "games": [{"game": name, "title": title(rules)} for name, rules in games.items()],
        "dice": [
            {"dice": each.value, "title": option_line("dice", each.value)}
            for each in HOUSE_RULES["dice"].choices
        ],
        "roster": [player.name for player in roster(db, 0, _ROSTER_SHOWN, "")],
    }


def in_use(night: Night, tables: Mapping[str, TableState]) -> int:
    working = {name for name, table in tables.items() if table.state in ("free", "busy")}
    return len(working - night.facts.closed_tables)


def night(
    number: int, now: Night, tables: Mapping[str, TableState], problem: str
) -> dict[str, Any]:
    if not number:
        return {"phase": "none"}
    facts, name, count = now.facts, _namer(now), max(in_use(now, tables), 1)
    games, estimate = facts.games, None
    if now.phase == "signup":
        try:
            fit = actions.fitted(now, count)
            games, estimate = fit.games or None, fit.minutes
        except UserError as error:
            problem = problem or str(error)
    elif facts.format == "round-robin":
        games = games or max(facts.drawn_games.values(), default=None)
    waiting = [each for each in now.fixtures if each.state == "waiting"]
    return {
        "phase": now.phase,
        "id": number,
        "code": facts.code,
        "format": facts.format,
        "format_title": words.format_title(facts.format),
        "game": title(facts.rules),
        "minutes": facts.minutes,
        "stage": "knockout" if facts.seeds or facts.format == "knockout" else "groups",
        "games": games,
        "estimate": estimate,
        "minutes_left": _minutes_left(now, count) if now.phase == "playing" else None,
        "problem": problem or None,
        "players": _players(now, waiting, name),
        "tables": _tables(now, tables),
        "matches": [_match(now, each, name) for each in now.fixtures],
        "next": [each.id for each in waiting],
        "standings": [
            {"place": row.place, "id": row.player, "name": name(row.player)}
            | {"points": _plain(row.points), "played": row.played, "wins": row.wins}
            | {"shut": row.shut, "left": row.player not in now.present}
            for row in standings.standings(now)
        ],
        "bracket": [
            {
                "title": words.round_title(number, len(now.bracket)),
                "ties": [_tie(now, tie, name) for tie in ties],
            }
            for number, ties in enumerate(now.bracket, 1)
        ],
        "winners": [{"id": each, "name": name(each)} for each in standings.winners(now)],
        "corrections": _corrections(now, name),
        "tie_breaks": words.tie_breaks(facts.format),
    }


def season(nights: Mapping[int, Night], since: float | None) -> dict[str, Any]:
    return {
        "since": since,
        "nights": [
            {
                "number": number,
                "date": each.log[0].at,
                "format_title": words.format_title(each.facts.format),
                "game": title(each.facts.rules),
                "players": len(standings.took_part(each)),
                "winners": list(map(_namer(each), standings.winners(each))),
            }
            for number, each in nights.items()
        ],
        "standings": [
            {"place": row.place, "name": row.name, "points": _plain(row.points), "wins": row.wins}
            | {"nights": sum(each is not None for each in row.by_night)}
            | {"by_night": list(map(_plain, row.by_night))}
            for row in standings.season(list(nights.values()))
        ],
    }


def _namer(now: Night) -> Name:
    names = {each.id: each.name for each in now.facts.players.values()}
    joined = (entry.number for entry in now.log if entry.kind == "join")
    numbers = {player: number for number, player in enumerate(joined, 1)}
    return lambda player: names.get(player) or words.unnamed(numbers.get(player, 0))


def _plain(points: float | None) -> float | None:
    return int(points) if points is not None and points == int(points) else points


def _minutes_left(now: Night, tables: int) -> int:
    facts = now.facts
    groups = [len(each.playing) for each in now.before_the_knockout if not each.outcome]
    ties = [[2 for tie in ties if not tie.winner] for ties in now.bracket]
    if not ties and (finalists := plan.finalists(facts.format, len(now.present))):
        ties = [[2] * len(round_) for round_ in plan.plan("knockout", finalists, 0, 0)]
    at_once = max(1, min(tables, len(now.present) // max(groups, default=1)))
    before = plan.minutes_for([groups], at_once, facts.rules)
    return before + plan.minutes_for(ties, tables, facts.rules)


def _players(now: Night, waiting: list[Fixture], name: Name) -> list[dict[str, Any]]:
    next_up: dict[int, tuple[str, int | None]] = {}
    for ahead, fixture in reversed(list(enumerate(waiting))):
        next_up |= dict.fromkeys(fixture.playing, (fixture.id, ahead))
    for match, call in now.facts.calls.items():
        next_up |= dict.fromkeys(call.players, (match, None))
    return [
        {"id": each.id, "name": name(each.id), "left": bool(each.left)}
        | dict(zip(("match", "before"), next_up.get(each.id, (None, None)), strict=True))
        for each in now.facts.players.values()
    ]


def _tables(now: Night, tables: Mapping[str, TableState]) -> list[dict[str, Any]]:
    calls = {call.table: (match, call) for match, call in now.facts.calls.items()}
    rows = []
    for name in {**tables, **calls}:
        table, (match, call) = tables.get(name, TableState("off")), calls.get(name, (None, None))
        state: str = table.state
        if call and state in ("free", "busy"):
            state = "playing" if call.begun and table.offered != call.id else "called"
        use = name not in now.facts.closed_tables
        rows.append({"table": name, "use": use, "state": state, "match": match})
    return rows


def _match(now: Night, fixture: Fixture, name: Name) -> dict[str, Any]:
    outcome, knockout = fixture.outcome, fixture.stage == "knockout"
    places = dict(zip(outcome.players, outcome.places, strict=True)) if outcome else {}
    scores = dict(zip(outcome.players, outcome.scores, strict=False)) if outcome else {}
    points = standings.points(now.facts.format, outcome) if outcome and not knockout else {}
    return {
        "id": fixture.id,
        "stage": fixture.stage,
        "round": fixture.round,
        "title": words.round_title(fixture.round, len(now.bracket) if knockout else 0),
        "state": fixture.state,
        "table": fixture.call.table if fixture.call else None,
        "how": outcome.how if outcome else None,
        "players": [
            {"id": each, "name": name(each), "place": places.get(each), "score": scores.get(each)}
            | {"points": _plain(points.get(each)), "absent": each not in fixture.playing}
            for each in fixture.players
        ],
    }


def _tie(now: Night, tie: Tie, name: Name) -> dict[str, Any]:
    seeds = now.facts.seeds
    return {
        "players": [
            {"id": each, "name": name(each), "seed": seeds.index(each) + 1} if each else None
            for each in tie.players
        ],
        "winner": tie.winner,
        "bye": tie.bye,
        "match": tie.fixtures[-1].id if tie.fixtures else None,
    }


def _corrections(now: Night, name: Name) -> list[dict[str, Any]]:
    facts = now.facts
    with_players = (each.facts for each in now.log if each.kind in ("call", "result"))
    seated = {each["match"]: tuple(each["players"]) for each in with_players}
    seated |= {each.id: each.players for each in now.fixtures} | facts.drawn
    return [
        {
            "number": entry.number,
            "text": words.correction(entry, name, seated.get(entry.facts.get("match", ""), ())),
            "at": entry.at,
            "undone": entry.number in facts.undone,
            "can_undo": actions.can_undo(now, entry),
        }
        for entry in (now.log[facts.started :] if facts.started else ())
        if entry.kind in (*CORRECTIONS, "abandoned")
    ]
