"""A night is a log that only grows. `fold` reads it, passing over whatever was undone.

Draws are in the log too, so a night that is under way never depends on how they are searched for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from shutbox.frozen import frozen, replace
from shutbox.night.draw import Group
from shutbox.night.plan import Format
from shutbox.rules import Rules, name_key
from shutbox.rules.codec import rules_from_json

# What an organiser may do once play has started. Each is listed, and can be undone.
CORRECTIONS = (
    "join", "back", "leave", "rename", "absent", "swap", "result", "replay", "table", "games",
    "finish",
)  # fmt: skip


@frozen
class Entry:
    number: int
    kind: str
    facts: Mapping[str, Any] = field(default_factory=dict)  # JSON values, and never a name
    name: str = ""  # apart from the facts, so that the store can change or erase it
    at: float | None = None  # Unix time, if it was known


@frozen
class Player:
    id: int  # the number of the entry that they joined by
    name: str  # empty once it has been removed from the records
    left: int = 0  # the number of the entry that they left by


@frozen
class Call:
    id: str
    table: str
    players: Group
    begun: bool = False


@frozen
class Outcome:
    how: Literal["table", "paper", "walkover"]
    source: str  # the call, or the number of the organiser's entry
    players: Group
    places: tuple[int, ...]
    scores: tuple[int | None, ...] = ()
    shut: tuple[int, ...] = ()


@dataclass
class Facts:
    """What the log says. Only `fold` changes it; `Night` works out what follows from it."""

    format: Format = "groups"
    rules: Rules = field(default_factory=Rules)
    minutes: int = 0
    pause: float = 0.0  # seconds that a result stays on a table's panel before its next call
    code: str = ""
    seed: int = 0
    games: int | None = None  # each; None until it is fitted, and for a whole round robin
    started: int = 0  # the number of that entry
    finished: bool = False
    players: dict[int, Player] = field(default_factory=dict)
    closed_tables: set[str] = field(default_factory=set)
    undone: set[int] = field(default_factory=set)
    seeds: Group = ()
    # These are by match id.
    drawn: dict[str, Group] = field(default_factory=dict)
    in_the_draw: set[str] = field(default_factory=set)
    calls: dict[str, Call] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    absent: dict[str, Group] = field(default_factory=dict)
    # The games that the last draw gave each player, and the number that it was made for.
    drawn_games: dict[int, int] = field(default_factory=dict)
    drawn_for: int | None = -1

    def is_fixed(self, match: str) -> bool:
        """Whether a new draw must keep this match."""
        return match in self.calls or match in self.outcomes or match in self.absent


def fold(log: Sequence[Entry]) -> Facts:
    facts = Facts(undone={entry.facts["number"] for entry in log if entry.kind == "undo"})
    for entry in log:
        if entry.number not in facts.undone:
            _about_the_night(facts, entry)
            if "match" in entry.facts:
                _about_a_match(facts, entry, entry.facts["match"])
    # After a merge, one player may have two places. The later goes unsigned, as in a result.
    keys = set()
    for player in facts.players.values():
        if name_key(player.name) in keys:
            facts.players[player.id] = replace(player, name="")
        keys.add(name_key(player.name))
    return facts


def _about_the_night(facts: Facts, entry: Entry) -> None:
    given = entry.facts
    player = facts.players.get(given.get("player", 0))
    match entry.kind:
        case "open":
            facts.rules = replace(rules_from_json(given["rules"]), house_title=given["title"])
            for name in ("format", "minutes", "pause", "code", "seed", "games"):
                setattr(facts, name, given[name])
        case "join":
            _arrives(facts, Player(entry.number, entry.name))
        case "back" if player:
            _arrives(facts, replace(player, left=0))
        case "rename" if player:
            facts.players[player.id] = replace(player, name=entry.name)
        case "leave" if player and facts.started:
            facts.players[player.id] = replace(player, left=entry.number)
        case "leave" if player:
            del facts.players[player.id]
        case "start":
            facts.started, facts.games = entry.number, given["games"]
        case "games":
            facts.games = given["games"]
        case "seeds":
            facts.seeds = tuple(each for each in given["players"] if each in facts.players)
        case "draw":
            new = {f"g{entry.number}-{at}": tuple(each) for at, each in enumerate(given["matches"])}
            facts.in_the_draw = {*filter(facts.is_fixed, facts.drawn), *new}
            facts.drawn |= new
            facts.drawn_games, facts.drawn_for = dict(given["each"]), given["games"]
        case "table":
            (facts.closed_tables.discard if given["use"] else facts.closed_tables.add)(
                given["table"]
            )
        case "finish":
            facts.finished = True


def _arrives(facts: Facts, player: Player) -> None:
    facts.players[player.id] = player
    if facts.format == "knockout" and facts.seeds and player.id not in facts.seeds:
        facts.seeds += (player.id,)  # the lowest seed, who takes somebody's bye


def _about_a_match(facts: Facts, entry: Entry, match: str) -> None:
    given, call = entry.facts, facts.calls.get(match)
    if entry.kind in ("begun", "withdrawn", "abandoned", "scored"):
        if call and call.id == given["call"]:
            _about_a_call(facts, entry, match, call)
        return
    match entry.kind:
        case "call" if not call and match not in facts.outcomes:
            facts.calls[match] = Call(given["call"], given["table"], tuple(given["players"]))
        case "result":
            facts.calls.pop(match, None)
            seats = tuple(given["players"]), tuple(given["places"])
            facts.outcomes[match] = Outcome("paper", str(entry.number), *seats)
        case "replay":
            facts.calls.pop(match, None)
            facts.outcomes.pop(match, None)
        case "absent":
            facts.absent[match] = (*facts.absent.get(match, ()), given["player"])
        case "swap":
            trade = {given["player"]: given["other"], given["other"]: given["player"]}

            def traded(players: Group) -> Group:
                return tuple(trade.get(player, player) for player in players)

            if call:
                facts.calls[match] = replace(call, players=traded(call.players))
            if outcome := facts.outcomes.get(match):
                facts.outcomes[match] = replace(outcome, players=traded(outcome.players))


def _about_a_call(facts: Facts, entry: Entry, match: str, call: Call) -> None:
    if entry.kind == "begun":
        facts.calls[match] = replace(call, begun=True)
        return
    del facts.calls[match]
    if entry.kind == "scored":
        figures = (tuple(entry.facts[name]) for name in ("places", "scores", "shut"))
        facts.outcomes[match] = Outcome("table", call.id, call.players, *figures)
