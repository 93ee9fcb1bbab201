"""What an organiser can do. Each action is checked, and gives a night with a longer log."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from shutbox.errors import UserError, quoted
from shutbox.frozen import replace
from shutbox.json_input import field
from shutbox.night.log import CORRECTIONS, Entry
from shutbox.night.plan import (
    FORMATS,
    MOST_GAMES,
    MOST_MINUTES,
    MOST_PLAYERS,
    Fit,
    fit,
    for_a_night,
)
from shutbox.night.state import Fixture, Night
from shutbox.night.steps import settled
from shutbox.rules import HOUSE_RULES, Rules, clean_name, name_key
from shutbox.rules.codec import rules_to_json
from shutbox.translation import _

Request = Mapping[str, Any]

PAUSE, LONGEST_PAUSE = 8, 120
_LONGEST_TABLE_NAME = 32


def opened(
    night: Night, request: Request, games: Mapping[str, Rules], code: str, seed: int
) -> Night:
    """Begins the sign-up, or changes what it is for."""
    if night.facts.started:
        raise UserError(_("a night is under way; finish it before opening another"))
    format_, game = _one_of(request, "format", FORMATS), _one_of(request, "game", list(games))
    dice = [choice.value for choice in HOUSE_RULES["dice"].choices]
    rules = games[game]
    if request.get("dice") is not None:
        rules = replace(rules, dice=_one_of(request, "dice", dice))
    rules = for_a_night(rules, format_)
    given = {name for name, value in request.items() if value is not None}
    return night.then(
        "open",
        format=format_,
        rules=rules_to_json(rules),
        title=rules.house_title,
        minutes=_number(request, "minutes", 1, MOST_MINUTES),
        games=_number(request, "games", 1, MOST_PLAYERS) if "games" in given else None,
        pause=_number(request, "pause", 0, LONGEST_PAUSE) if "pause" in given else PAUSE,
        code=night.facts.code or code,
        seed=seed,
    )


def fitted(night: Night, tables: int) -> Fit:
    facts = night.facts
    players = len(night.present)
    return fit(facts.format, players, max(tables, 1), facts.minutes, facts.rules, facts.games)


def started(night: Night, tables: int, best_first: Sequence[str]) -> Night:
    """A knockout is seeded by these names, and the rest by lot."""
    facts = night.facts
    if night.phase != "signup":
        raise UserError(_("this night has already started"))
    games = _games_each(night, fitted(night, tables).games)
    night = night.then("start", games=games)
    if facts.format == "knockout":
        ranks = {name_key(name): rank for rank, name in enumerate(best_first)}
        seeds = Random(facts.seed).sample(night.present, len(night.present))
        seeds.sort(key=lambda each: ranks.get(name_key(facts.players[each].name), len(ranks)))
        night = night.then("seeds", players=seeds)
    return settled(night)


def changed(night: Night, request: Request) -> Night:
    """Any other action. One that would wipe out play elsewhere in the night is refused."""
    action = _one_of(request, "action", ["open", "start", *_ACTIONS])
    after = _ACTIONS[action](night, request)
    on_purpose = request["match"] if action in ("result", "replay") else None
    undone = str(request["number"]) if action == "undo" else None
    kept = {"", undone, *(each.played_as for each in after.fixtures)}
    lost = [each for each in night.fixtures if each.played_as not in kept and each.id != on_purpose]
    if lost and action == "join":
        raise UserError(_("it is too late to join this night"))
    if lost and action != "finish":
        raise UserError(_("a later match depends on this; have that one played again first"))
    return settled(after)


def can_undo(night: Night, entry: Entry) -> bool:
    facts = night.facts
    listed = entry.kind in CORRECTIONS and 0 < facts.started < entry.number
    return listed and entry.number not in facts.undone


def _join(night: Night, request: Request) -> Night:
    facts, name = night.facts, _name(request)
    known = _called(night, name)
    if known in night.present:
        raise UserError(_("{name} is already in; add a letter to tell two people apart", name=name))
    if known is None and len(facts.players) >= MOST_PLAYERS:
        raise UserError(_("this night is full, at {most} players", most=MOST_PLAYERS))
    after = night.then("back", player=known) if known else night.then("join", name)
    if night.phase == "signup" or (known and not facts.finished):
        return after
    player = len(after.log)
    in_time = night.phase == "playing" and (facts.format == "knockout" or not facts.seeds)
    if in_time and (facts.seeds or any(player in f.players for f in settled(after).fixtures)):
        return after
    raise UserError(_("it is too late to join this night"))


def _rename(night: Night, request: Request) -> Night:
    player, name = _player(night, request), _name(request)
    if _called(night, name) not in (None, player):
        raise UserError(_("{name} is already in; add a letter to tell two people apart", name=name))
    return night.then("rename", name, player=player)


def _leave(night: Night, request: Request) -> Night:
    if (player := _player(night, request)) not in night.present:
        raise UserError(_("that player has already left"))
    return night.then("leave", player=player)


def _absent(night: Night, request: Request) -> Night:
    fixture = _fixture(night, request)
    if fixture.state in ("playing", "done"):
        raise UserError(_("that match has begun; have it played again first"))
    return night.then("absent", match=fixture.id, player=_seated(night, request, fixture))


def _swap(night: Night, request: Request) -> Night:
    fixture, other = _fixture(night, request), _player(night, request, "other")
    player = _seated(night, request, fixture)
    if not fixture.played_as:
        raise UserError(_("nobody has played that match yet"))
    if other == player:
        raise UserError(_("those are one player already; choose two"))
    if other not in fixture.playing:
        pair = {*fixture.playing, other} - {player}
        fixed = (each for each in night.fixtures if night.facts.is_fixed(each.id))
        met = night.facts.format == "round-robin" and any(set(f.players) == pair for f in fixed)
        if met or fixture.stage == "knockout":
            raise UserError(_("a match between those two can't count; have it played again"))
    return night.then("swap", match=fixture.id, player=player, other=other)


def _result(night: Night, request: Request) -> Night:
    fixture, given = _fixture(night, request), field(request, "places", list)
    count = len(fixture.playing)
    if count < 2:
        raise UserError(_("that match is a walkover; undo the no-show or the leaving first"))
    if len(given) != count or not all(type(each) is int and 1 <= each <= count for each in given):
        raise UserError(_("give each player a place from 1 to {count}", count=count))
    places = [1 + sum(other < place for other in given) for place in given]
    return night.then("result", match=fixture.id, players=fixture.playing, places=places)


def _replay(night: Night, request: Request) -> Night:
    fixture = _fixture(night, request)
    if not (fixture.call or fixture.played_as):
        raise UserError(_("nobody has played that match yet"))
    return night.then("replay", match=fixture.id)


def _table(night: Night, request: Request) -> Night:
    table, use = field(request, "table", str), field(request, "use", bool)
    if len(table) > _LONGEST_TABLE_NAME or not (table.isascii() and table.isprintable()):
        raise UserError(f"no table {quoted(table)}; use a name from the page")
    same = use == (table not in night.facts.closed_tables)
    return night if same else night.then("table", table=table, use=use)


def _games(night: Night, request: Request) -> Night:
    facts = night.facts
    if not facts.started or facts.format == "knockout" or night.knockout_has_begun:
        raise UserError(_("the number of games can change only while the rounds are being played"))
    most = MOST_PLAYERS if facts.format == "round-robin" else MOST_GAMES
    return night.then("games", games=_games_each(night, _number(request, "games", 1, most)))


def _finish(night: Night, request: Request) -> Night:
    return night if night.phase == "over" else night.then("finish")


def _undo(night: Night, request: Request) -> Night:
    number = field(request, "number", int)
    if not (0 < number <= len(night.log) and can_undo(night, night.log[number - 1])):
        raise UserError(_("that is no correction, or it is already undone"))
    after = night.then("undo", number=number)
    seated = (each.playing for each in after.fixtures if each.played_as)
    if any(player not in after.facts.players for match in seated for player in match):
        raise UserError(_("somebody who has played can't be taken out; mark them as having left"))
    return after


def _games_each(night: Night, games: int) -> int | None:
    """A whole round robin has no number, so that it stays whole when somebody arrives."""
    whole = night.facts.format == "round-robin" and games >= len(night.present) - 1
    return None if whole or not games else games


def _one_of(request: Request, key: str, known: Sequence[Any]) -> Any:
    if (value := field(request, key, str)) not in known:
        raise UserError(f"no {key} {quoted(value)}; use one of {', '.join(known)}")
    return value


def _number(request: Request, key: str, low: int, high: int) -> int:
    if type(value := request.get(key)) is not int or not low <= value <= high:
        wanted = _("{what}: give a whole number from {low} to {high}", what=key, low=low, high=high)
        raise UserError(wanted)
    return value


def _name(request: Request) -> str:
    if name := clean_name(field(request, "name", str)):
        return name
    raise UserError(_("type a name first"))


def _called(night: Night, name: str) -> int | None:
    players = night.facts.players.values()
    return next((each.id for each in players if name_key(each.name) == name_key(name)), None)


def _player(night: Night, request: Request, key: str = "player") -> int:
    if (player := field(request, key, int)) not in night.facts.players:
        raise UserError(_("that player is not in this night"))
    return player


def _seated(night: Night, request: Request, fixture: Fixture) -> int:
    if (player := _player(night, request)) not in fixture.playing:
        raise UserError(_("that player is not in that match"))
    return player


def _fixture(night: Night, request: Request) -> Fixture:
    match = field(request, "match", str)
    if fixture := next((each for each in night.fixtures if each.id == match), None):
        return fixture
    raise UserError(_("that match is no longer in the draw; look at the list again"))


_ACTIONS: Mapping[str, Callable[[Night, Request], Night]] = {
    "join": _join, "rename": _rename, "leave": _leave, "absent": _absent, "swap": _swap,
    "result": _result, "replay": _replay, "table": _table, "games": _games, "finish": _finish,
    "undo": _undo,
}  # fmt: skip
