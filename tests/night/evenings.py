"""Nights to test with: a pure one, and a pub whose tables are stand-ins."""

import random

from shutbox.evening import Evening, TableState
from shutbox.frozen import replace
from shutbox.night import actions
from shutbox.night.state import Night
from shutbox.rules import Match, Rules, Seen
from shutbox.rules.codec import rules_from_json
from shutbox.store import Result
from shutbox.store.records import nights, results, state

NAMES = [f"{first}{last}" for last in ("", " B", " C", " D") for first in (
    "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu", "Max", "Ned",
    "Oz", "Pam",
)]  # fmt: skip


def night_of(players, format_="groups", games=3, seed=1, best_first=()):
    request = {"format": format_, "game": "classic", "minutes": 10_000, "games": games}
    night = actions.opened(Night(), request, {"classic": Rules()}, "CODE", seed)
    for name in NAMES[:players]:
        night = night.then("join", name)
    return actions.started(night, 2, best_first)


def act(night, action, **values):
    return actions.changed(night, {"action": action, **values})


def waiting(night):
    return [each for each in night.fixtures if not each.outcome]


def on_paper(night, fixture=None, places=None):
    """By default the next match, in which whoever joined earlier does better."""
    fixture = fixture or waiting(night)[0]
    order = sorted(fixture.playing)
    places = places or [order.index(each) + 1 for each in fixture.playing]
    return act(night, "result", match=fixture.id, places=places)


def played_out(night, rng=None):
    while todo := waiting(night):
        size = len(todo[0].playing)
        night = on_paper(night, todo[0], rng and [rng.randint(1, size) for _ in range(size)])
    return night


def id_of(night, name):
    return next(each.id for each in night.facts.players.values() if each.name == name)


def match_of(call, names, turns, rules=None):
    """A called match with wooden dice. Each turn is the tiles that it shut."""
    rules = rules_from_json({**(rules or {}), "dice": "wooden", "players": len(names)})
    match = replace(Match.new(f"{call}~{random.getrandbits(32)}", rules), names=tuple(names))
    for tiles in turns:
        match = match.then(Seen(tuple(tiles)))
    return match


class Pub(Evening):
    """It is stepped by hand, on a clock of its own."""

    def __init__(self, store, tables=("bar", "snug"), season_start=None):
        super().__init__(season_start)
        self.store, self.now = store, 1000.0
        self.clock = lambda: self.now
        self.states = dict.fromkeys(tables, TableState("free", 9))
        self.shown = {}

    def read(self, query):
        return self.store.write_to_disk(lambda db, _: query(db))

    def records_version(self):
        return self.read(state.counters)["changes"]

    def append(self, night, entries):
        self.store.write_to_disk(lambda db, now: nights.append(db, night, entries, now.time))

    def tables(self):
        return self.states

    def offer(self, table, offer):
        self.shown[table] = offer
        self.states[table] = replace(self.states[table], offered=offer["call"] if offer else "")

    def do(self, action, **values):
        self.act({"action": action, **values})
        self.step()

    def begin(self, players, format_="groups", games=2, **more):
        self.do("open", format=format_, game="classic", minutes=120, games=games, **more)
        for name in NAMES[:players]:
            self.do("join", name=name)
        self.do("start")
        return self

    def wait(self, seconds):
        self.now += seconds
        self.step()

    def match_at(self, table):
        return next(each["match"] for each in self.view()["tables"] if each["table"] == table)

    def accept(self, table):
        self.states[table] = TableState("busy", 9, call=self.shown[table]["call"])
        self.step()

    def record(self, table, match):
        self.store.write_to_disk(
            lambda db, _: results.put(db, Result(match, origin=table), ["all"])
        )
        self.states[table] = TableState("free", 9)
        self.step()

    def play(self, table):
        """The earlier somebody plays, the better they do."""
        offer = self.shown.pop(table)
        turns = [[9 - seat] for seat in range(len(offer["names"]))]
        self.record(table, match_of(offer["call"], offer["names"], turns))

    def play_on(self):
        while self.view()["phase"] == "playing":
            self.wait(10)
            for table in [table for table, offer in self.shown.items() if offer]:
                self.play(table)
