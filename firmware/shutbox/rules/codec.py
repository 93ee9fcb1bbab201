"""A match as JSON values: the form that is stored, and sent between programs.

Format 1 ignores keys that it doesn't know at the top level, but nowhere else. So what is new about
a game that format 1 can play goes there, and only when it is not empty.
"""

from collections.abc import Mapping
from typing import Any, get_args

from shutbox.errors import UserError, quoted
from shutbox.frozen import replace
from shutbox.rules.check import check
from shutbox.rules.house import HOUSE_RULES, MOST_PLAYERS, Rules
from shutbox.rules.log import Abandon, Comeback, Drop, Entry, Move, Roll, Seen, Starts
from shutbox.rules.match import Mark, Marks, Match
from shutbox.rules.names import clean_title, stored_names
from shutbox.rules.tiles import MOST_TILES


class BadMatch(ValueError):
    """Data that is no match, or one that breaks its own rules."""


def rules_to_json(rules: Rules) -> dict[str, Any]:
    return {name: _listed(value) for name, value in rules.changes().items()}


def rules_from_json(data: Mapping[str, Any]) -> Rules:
    return check(Rules(**{name: _rule_value(name, value) for name, value in data.items()}))


def match_to_json(match: Match, known: int = 0) -> dict[str, Any]:
    """Without the log's first entries, if the reader has so many already."""
    added = {
        "title": match.rules.house_title,
        "seat_marks": [sorted(marks) for marks in match.seat_marks],
        "undone": [_entry_to_json(entry) for entry in match.undone],
    }
    return {
        "id": match.id,
        "rules": rules_to_json(match.rules),
        "first_seat": match.first_seat,
        "names": list(match.names),
        "log": [_entry_to_json(entry) for entry in match.log[known:]],
        "marks": sorted(match.marks),
        "faces_owed": list(match.faces_owed),
        **{key: value for key, value in added.items() if value},
    }


def match_from_json(data: Any, earlier: Match | None = None, known: int = 0) -> Match:
    """Plays the log through the referee, so what comes back is a legal match.

    If the writer left out the log's first entries, they are taken from the `earlier` match.
    """
    try:
        rules = rules_from_json(data["rules"])
        if "title" in data:
            rules = replace(rules, house_title=clean_title(data["title"]))
        (first_seat,) = _numbers([data["first_seat"]], 1, rules.players)
        if not isinstance(data["id"], str) or not 0 < len(data["id"]) <= 64:
            raise BadMatch("the id is not a short text")
        match = replace(
            Match.new(data["id"], rules, first_seat),
            names=stored_names(data["names"][: MOST_PLAYERS + 1]),
            marks=_marks(data["marks"]),
            faces_owed=_numbers(data["faces_owed"], 1, 6),
            seat_marks=tuple(map(_marks, data.get("seat_marks", ()))),
            undone=tuple(map(_entry_from_json, data.get("undone", ()))),
        )
        if len(match.names) != rules.players or len(match.seat_marks) not in (0, rules.players):
            raise BadMatch("the names or the marks don't fit the seats")
        log = tuple(map(_entry_from_json, data["log"]))
        return match.with_log(earlier.log[:known] + log if earlier else log, earlier)
    except (KeyError, TypeError, AttributeError, ValueError, UserError) as error:
        raise BadMatch(f"not a match: {error}") from error


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _numbers(values: Any, low: int, high: int) -> tuple[int, ...]:
    if not all(type(value) is int and low <= value <= high for value in values):
        raise BadMatch(f"{quoted(values)} should be whole numbers from {low} to {high}")
    return tuple(values)


def _marks(words: Any) -> Marks:
    if not set(words) <= set(get_args(Mark)):
        raise BadMatch(f"{quoted(words)} are not marks")
    return frozenset(words)


def _rule_value(name: str, value: Any) -> Any:
    rule, value = HOUSE_RULES[name], tuple(value) if isinstance(value, list) else value
    if not rule.accepts(value):
        raise BadMatch(f"{quoted(value)} is no value of {name}")
    return tuple(sorted(set(value))) if rule.list_of == "tiles" else value


def _entry_to_json(entry: Entry) -> list[Any]:
    match entry:
        case Roll(faces):
            return ["roll", *faces]
        case Move(tiles):
            return ["move", *tiles]
        case Seen(tiles):
            return ["seen", *tiles]
        case Starts(seat):
            return ["starts", seat]
        case Comeback(made):
            return ["comeback", int(made)]
        case Drop(tile):
            return ["drop", tile]
        case Abandon():
            return ["abandon"]


def _entry_from_json(entry: Any) -> Entry:
    kind, *rest = entry
    match kind, _numbers(rest, 0 if kind == "comeback" else 1, MOST_TILES):
        case "roll", faces:
            return Roll(faces)
        case "move", tiles:
            return Move(tiles)
        case "seen", tiles:
            return Seen(tiles)
        case "starts", (seat,):
            return Starts(seat)
        case "comeback", (0 | 1 as made,):
            return Comeback(bool(made))
        case "drop", (tile,):
            return Drop(tile)
        case "abandon", ():
            return Abandon()
    raise BadMatch(f"{quoted(entry)} is no log entry")
