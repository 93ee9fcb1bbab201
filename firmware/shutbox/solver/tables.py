"""The tables of the rule sets in use, each built when it is first needed."""

from functools import partial

from shutbox.frozen import replace
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.rules.kinds import last_token_points, shut_ends_match
from shutbox.solver.duel import Duel, solve_duel, table_starts
from shutbox.solver.layout import Layout, lay_out
from shutbox.solver.race import Race
from shutbox.solver.shares import Shares, solve_shares
from shutbox.solver.teams import TeamRace
from shutbox.solver.tug import for_the_tug, solve_tug
from shutbox.solver.turn import Strategy, for_score, for_shut, solve
from shutbox.solver.work import Cache, Source, Work, in_passes, work_out

KEPT = 3  # rule sets; a box goes back and forth between few

# The rules that the solver has been taught. Add one here only once it is solved for.
KNOWN_RULES = frozenset({
    "tiles", "one_die", "one_die_forced", "max_tiles_per_move", "move", "first_move_includes",
    "losing_roll", "row", "scoring", "dice", "players", "teams", "handicap", "opponent", "match",
    "rounds", "limit", "first_player", "shut_wins_at_once", "last_token_bonus", "comeback",
})  # fmt: skip


class UnknownRule(NotImplementedError):
    """A house rule is in force that could change the odds, and the solver was not taught it."""


class Tables:
    def __init__(self, source: Source = work_out) -> None:
        self._source = source
        self._layouts: Cache[Layout] = Cache(KEPT)
        self._scores: Cache[Strategy] = Cache(KEPT)
        self._shuts: Cache[Strategy] = Cache(KEPT)
        self._races: Cache[Race] = Cache(2 * KEPT)
        self._team_races: Cache[TeamRace] = Cache(KEPT)
        self._shares: Cache[Shares] = Cache(KEPT)
        self._duels: Cache[Duel] = Cache(KEPT)
        self._tugs: Cache[Strategy] = Cache(KEPT)

    def layout(self, rules: Rules) -> Work[Layout]:
        key = _one_roll_rules(rules)
        return self._layouts.get(key, lambda: lay_out(key))

    def score(self, rules: Rules) -> Work[Strategy]:
        """For leaving the fewest points open, which is also the most shut."""

        def build() -> Work[Strategy]:
            layout = yield from self.layout(rules)
            payoff = for_score(layout)
            values = yield from self._source_for(layout)("score", partial(solve, layout, payoff))
            return Strategy(layout, payoff, values)

        return self._scores.get(_one_roll_rules(rules), build)

    def shut(self, rules: Rules) -> Work[Strategy]:
        def build() -> Work[Strategy]:
            score = yield from self.score(rules)
            layout = score.layout
            values = yield from self._source_for(layout)("shut", partial(solve, layout, for_shut))
            return Strategy(layout, for_shut, values, score)

        return self._shuts.get(_one_roll_rules(rules), build)

    def race(self, rules: Rules, *, follow_later: bool = False) -> Work[Race]:
        at_once = shut_ends_match(rules)

        def build() -> Work[Race]:
            score = yield from self.score(rules)
            source = self._source_for(score.layout, "sudden race" if at_once else "race")
            return Race(score, source, shut_wins_at_once=at_once, follow_later=follow_later)

        return self._races.get((_one_roll_rules(rules), at_once, follow_later), build)

    def team_race(self, rules: Rules) -> Work[TeamRace]:
        at_once = shut_ends_match(rules)

        def build() -> Work[TeamRace]:
            score = yield from self.score(rules)
            source = self._source_for(score.layout, "sudden teams" if at_once else "teams")
            return TeamRace(score, source, shut_wins_at_once=at_once)

        return self._team_races.get((_one_roll_rules(rules), at_once), build)

    def shares(self, rules: Rules, players: int | None = None) -> Work[Shares]:
        players, bonus = players or rules.players, last_token_points(rules)

        def build() -> Work[Shares]:
            layout = yield from self.layout(rules)
            name = f"shares of {players} with bonus {bonus}"
            solver = partial(solve_shares, layout, players, bonus)
            table = yield from self._source_for(layout)(name, solver)
            return Shares(layout, players, bonus, table)

        return self._shares.get((_one_roll_rules(rules), players, bonus), build)

    def duel(self, rules: Rules) -> Work[Duel]:
        """Two teams take turns just as two players do."""
        name = f"duel with bonus {last_token_points(rules)}" + " and comeback" * rules.comeback

        def build() -> Work[Duel]:
            shares = yield from self.shares(rules, 2)
            layout = shares.layout
            table = yield from self._source_for(layout)(name, partial(solve_duel, rules, shares))
            return Duel(layout, table, table_starts(rules, layout), shares)

        return self._duels.get((_one_roll_rules(rules), name), lambda: in_passes(build(), 2))

    def tug(self, rules: Rules) -> Work[Strategy]:
        def build() -> Work[Strategy]:
            layout = yield from self.layout(rules)
            values = yield from self._source_for(layout)("tug", partial(solve_tug, layout))
            return Strategy(layout, for_the_tug(layout, values), values)

        return self._tugs.get(_one_roll_rules(rules), build)

    def _source_for(self, layout: Layout, *group: str) -> Source:
        """A table's full name must tell everything that its values depend on."""
        return lambda name, solver: self._source(
            ": ".join((layout.rules.key, *group, name)), solver
        )


def _one_roll_rules(rules: Rules) -> Rules:
    """Only what decides a roll's moves and what tiles count. Every table is looked up by it."""
    for name in rules.changes():
        if name not in KNOWN_RULES and HOUSE_RULES[name].effect != "look":
            raise UnknownRule(f"the solver doesn't know game.{name}")
    scoring = "sum" if rules.scoring == "shut" else rules.scoring
    return replace(rules, row="own", dice="box", scoring=scoring).rule_set()
