"""The tables of the rule sets in use, each built when it is first needed."""

from shutbox.frozen import replace
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.rules.kinds import last_token_points, shut_ends_match
from shutbox.solver.duel import Duel, solve_duel
from shutbox.solver.layout import Layout, lay_out
from shutbox.solver.race import Race
from shutbox.solver.shares import Shares, solve_shares
from shutbox.solver.teams import TeamRace
from shutbox.solver.tug import solve_tug
from shutbox.solver.turn import Strategy, for_score, for_shut
from shutbox.solver.work import Cache, Work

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
    def __init__(self) -> None:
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
            return (yield from for_score((yield from self.layout(rules))))

        return self._scores.get(_one_roll_rules(rules), build)

    def shut(self, rules: Rules) -> Work[Strategy]:
        def build() -> Work[Strategy]:
            score = yield from self.score(rules)
            return (yield from for_shut(score.layout, score))

        return self._shuts.get(_one_roll_rules(rules), build)

    def race(self, rules: Rules, *, follow_later: bool = False) -> Work[Race]:
        at_once = shut_ends_match(rules)

        def build() -> Work[Race]:
            score = yield from self.score(rules)
            return Race(score, shut_wins_at_once=at_once, follow_later=follow_later)

        return self._races.get((_one_roll_rules(rules), at_once, follow_later), build)

    def team_race(self, rules: Rules) -> Work[TeamRace]:
        at_once = shut_ends_match(rules)

        def build() -> Work[TeamRace]:
            return TeamRace((yield from self.score(rules)), shut_wins_at_once=at_once)

        return self._team_races.get((_one_roll_rules(rules), at_once), build)

    def shares(self, rules: Rules, players: int | None = None) -> Work[Shares]:
        players, bonus = players or rules.players, last_token_points(rules)

        def build() -> Work[Shares]:
            return (yield from solve_shares((yield from self.layout(rules)), players, bonus))

        return self._shares.get((_one_roll_rules(rules), players, bonus), build)

    def duel(self, rules: Rules) -> Work[Duel]:
        """Two teams take turns just as two players do."""

        def build() -> Work[Duel]:
            return (yield from solve_duel(rules, (yield from self.shares(rules, 2))))

        key = (_one_roll_rules(rules), last_token_points(rules), rules.comeback)
        return self._duels.get(key, build)

    def tug(self, rules: Rules) -> Work[Strategy]:
        def build() -> Work[Strategy]:
            return (yield from solve_tug((yield from self.layout(rules))))

        return self._tugs.get(_one_roll_rules(rules), build)


def _one_roll_rules(rules: Rules) -> Rules:
    """Only what decides a roll's moves and what tiles count. Every table is looked up by it."""
    for name in rules.changes():
        if name not in KNOWN_RULES and HOUSE_RULES[name].effect != "look":
            raise UnknownRule(f"the solver doesn't know game.{name}")
    scoring = "sum" if rules.scoring == "shut" else rules.scoring
    return replace(rules, row="own", dice="box", scoring=scoring).rule_set()
