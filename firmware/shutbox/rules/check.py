"""Refusing house rules that make no sense together."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from shutbox.errors import UserError
from shutbox.frozen import frozen
from shutbox.rules.house import Rules
from shutbox.rules.tiles import MOST_TILES
from shutbox.rules.turn import has_a_move
from shutbox.translation import N_, _


@frozen
class Clash:
    rule: str  # the one to change
    phrase: str
    fix: str  # in terms of the settings file, and so in English
    facts: Mapping[str, int]

    @property
    def reason(self) -> str:
        """For players, in the language in use."""
        return _(self.phrase, **self.facts)


class RulesError(UserError):
    def __init__(self, clash: Clash) -> None:
        self.clash, self.rule = clash, clash.rule
        self.reason = f"{clash.reason}; {clash.fix}"
        super().__init__(f"game.{self.rule}: {self.reason}")


def check(rules: Rules, wired: int = MOST_TILES) -> Rules:
    """The same rules, if they can be played on a box with so many tiles."""
    if clash := first_clash(rules, wired):
        raise RulesError(clash)
    return rules


def playable(rules: Rules, wired: int = MOST_TILES) -> bool:
    return first_clash(rules, wired) is None


@lru_cache(maxsize=128)  # a page of the menu asks about every item
def first_clash(rules: Rules, wired: int = MOST_TILES) -> Clash | None:
    checks = (_tiles(rules, wired), _seats(rules), _scoring(rules), _endings(rules))
    return next((clash for clashes in checks for clash in clashes), None)


def _clash(rule: str, phrase: str, fix: str, **facts: int) -> Clash:
    return Clash(rule, phrase, fix, facts)


def _tiles(rules: Rules, wired: int) -> Iterator[Clash]:
    if not rules.tiles:
        yield _clash("tiles", N_("no tile is open at the start"), "list at least one")
    if max(rules.tiles) > wired:
        phrase = N_("this game needs {needed} tiles but {wired} are wired")
        fix = "add their pins to pins.tiles, or choose a smaller game"
        yield _clash("tiles", phrase, fix, needed=max(rules.tiles), wired=wired)
    if (tile := rules.first_move_includes) and tile not in rules.tiles:
        phrase = N_("the first move needs tile {tile}, which is not in play")
        yield _clash("first_move_includes", phrase, "name one of game.tiles", tile=tile)


def _seats(rules: Rules) -> Iterator[Clash]:
    players, seats = rules.players, rules.kind.seats
    if players not in seats and len(seats) == 1:
        phrase = N_("this game is for exactly {players} players")
        yield _clash("players", phrase, "choose so many", players=seats[0])
    if players not in seats:
        phrase = N_("this game is for {fewest} to {most} players")
        yield _clash("players", phrase, "choose so many", fewest=seats[0], most=seats[-1])
    if isinstance(seat := rules.first_player, int) and seat > players:
        fix = f"name one up to {players}, or raise game.players"
        yield _clash("first_player", N_("there is no seat {seat} to start"), fix, seat=seat)
    if rules.opponent != "none" and players < 2:
        phrase = N_("the box needs someone to play")
        yield _clash("opponent", phrase, "set game.players to 2 or more")
    if rules.comeback and rules.row == "shared" and players != 2:
        phrase = N_("the comeback roll is a rule for two players")
        yield _clash("comeback", phrase, "turn it off, or set game.players to 2")
    if rules.teams and players % rules.teams:
        phrase = N_("{teams} teams need a multiple of {teams} players, not {players}")
        fix = "change game.players or game.teams"
        yield _clash("teams", phrase, fix, teams=rules.teams, players=players)
    if rules.handicap and len(rules.handicap) != players:
        phrase = N_("a handicap needs one number for each seat: {players}, not {given}")
        fix = f"list them in the order of the seats, like {[0] * (players - 1) + [5]}"
        fix += ", or change game.players"
        yield _clash("handicap", phrase, fix, players=players, given=len(rules.handicap))


def _scoring(rules: Rules) -> Iterator[Clash]:
    if not rules.kind.scored and any(rules.handicap):
        yield _clash("handicap", N_("this game has no points for a handicap"), "remove it")
    if not rules.kind.scored and rules.match != "round":
        yield _clash("match", N_("this game is played on one row, to its end"), "use round")
    if rules.row == "shared" and rules.scoring == "digits":
        phrase = N_("a shared row leaves no open tiles to read as digits")
        yield _clash("scoring", phrase, "use sum or count")
    if rules.row == "shared" and rules.scoring == "shut":
        phrase = N_("a shared row already scores the tiles that are taken")
        yield _clash("scoring", phrase, "use sum or count")
    if rules.high_wins and rules.match == "elimination":
        phrase = N_("high totals win here, so elimination would put the best players out")
        yield _clash("match", phrase, "use rounds or limit")


def _endings(rules: Rules) -> Iterator[Clash]:
    """Rules under which a match could never start, or never end."""
    for tile in () if rules.kind.fresh_row else rules.tiles:
        losing = tile == rules.losing_roll
        # In the long game, a player stuck with tile 1 still loses in the end.
        if (losing or rules.row == "shared") and not has_a_move(rules, (tile,)):
            phrase = N_("tile {tile} could never be flipped alone, so the game might not end")
            fix = "drop game.losing_roll" if losing else "allow one die"
            yield _clash("row", phrase, fix, tile=tile)
    if not has_a_move(rules, rules.tiles):
        phrase = N_("no roll has a first move under these rules")
        yield _clash("tiles", phrase, "add tiles or drop a rule")
