"""The house rules, each declared once, and the presets that name some of them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from shutbox.frozen import frozen, metadata, replace
from shutbox.rules.declaration import Choice, HouseRule, rule
from shutbox.rules.tiles import MOST_TILES, Tiles, spell, without
from shutbox.translation import N_

if TYPE_CHECKING:
    from shutbox.rules.kinds import Kind

MOST_PLAYERS = 8
MOST_AT_SHARED_ROW = 4

Numerals = Literal["arabic", "roman", "kanji"]
Side = tuple[int, ...]  # the seats of a team, or one seat by itself


# fmt: off
@frozen
class Rules:
    """The rules stand in the order of the menu."""

    one_die: Literal["sum-6", "high-shut", "only-1", "never"] = rule(
        "sum-6", "turn", N_("One die"), N_("when one die may be rolled"),
        Choice("sum-6", N_("6 or less"), N_("At 6 or less open")),
        Choice("high-shut", N_("7+ shut"), N_("Once 7 and up are shut")),
        Choice("only-1", N_("only 1"), N_("For tile 1 alone")),
        Choice("never", N_("never"), N_("Never")),
    )
    match: Literal["round", "rounds", "elimination", "limit"] = rule(
        "round", "match", N_("Match"), N_("the match format"),
        Choice("round", N_("one round"), N_("One round")),
        Choice("rounds", N_("rounds"), N_("Several rounds")),
        Choice("elimination", N_("elimination"), N_("Elimination")),
        Choice("limit", N_("to a limit"), N_("Play to a limit")),
        applies=lambda rules: rules.kind.scored,
    )
    rounds: int = rule(
        3, "match", N_("Rounds"), N_("turns each in a match of several rounds"),
        bounds=(1, 99), offered=lambda rules: tuple(range(1, 11)),
        applies=lambda rules: rules.match == "rounds",
    )
    limit: int | None = rule(
        None, "match", N_("Limit"), N_("the total that counts: 45 in elimination, otherwise 100"),
        bounds=(1, 9999), offered=lambda rules: (25, 45, 50, 75, 100, 150, 200), unset=N_("usual"),
        applies=lambda rules: rules.match in ("elimination", "limit"),
    )
    last_token_bonus: bool = rule(
        False, "row", N_("Last cat bonus"), N_("shared row: the last token earns 6 more"),
        applies=lambda rules: rules.row == "shared",
    )
    comeback: bool = rule(
        False, "row", N_("Comeback roll"), N_("shared row: a close loser gets one roll for 6"),
        applies=lambda rules: rules.row == "shared",
    )
    scoring: Literal["sum", "digits", "count", "shut"] = rule(
        "sum", "turn", N_("Scoring"), N_("how tiles are counted"),
        Choice("sum", N_("sum"), N_("Add the tiles up")),
        Choice("digits", N_("digits"), N_("Read them as digits")),
        Choice("count", N_("count"), N_("Count the tiles")),
        Choice("shut", N_("tiles shut"), N_("Add up the shut tiles")),
        applies=lambda rules: rules.kind.scored,
    )
    dice: Literal["box", "wooden", "own"] = rule(
        "box", "board", N_("Dice"), N_("the box's dice, or the players' own"),
        Choice("box", N_("the box's"), N_("The box rolls")),
        Choice("wooden", N_("wooden"), N_("Our wooden dice"),
               N_("You throw your own dice. The box looks at the tiles when your turn ends.")),
        Choice("own", N_("our own"), N_("Ours, tap each throw"),
               N_("You throw your own dice. The box accepts any total that they can show.")),
    )
    numerals: Numerals = rule(
        "arabic", "look", N_("Numerals"), N_("on tiles and dice"),
        Choice("arabic", N_("Arabic"), N_("Arabic")),
        Choice("roman", N_("Roman"), N_("Roman"), N_("Tiles and dice show Roman numerals.")),
        Choice("kanji", N_("kanji"), N_("Kanji"), N_("Tiles and dice show kanji numerals.")),
    )
    show_sum: bool = rule(
        True, "look", N_("Show sum"), N_("show how much is still needed"),
        help=N_("You do the sums: the box says only whether a move is right."),
    )
    first_player: Literal["rotate", "roll-off"] | int = rule(
        "rotate", "match", N_("First player"), N_("who starts"),
        Choice("rotate", N_("in turn"), N_("Take it in turn")),
        Choice("roll-off", N_("roll-off"), N_("Roll-off")),
        bounds=(1, MOST_PLAYERS), offered=lambda rules: tuple(range(1, rules.players + 1)),
        applies=lambda rules: rules.players > 1,
    )
    shut_wins_at_once: bool = rule(
        True, "match", N_("Shut wins at once"), N_("a shut box ends a one-round match"),
        applies=lambda rules: rules.players > 1 and rules.match == "round" and rules.row == "own",
    )
    one_die_forced: bool = rule(
        False, "turn", N_("One die forced"), N_("one die must be rolled when it may")
    )
    max_tiles_per_move: int | None = rule(
        None, "turn", N_("Tiles a move"), N_("the most tiles in one move"),
        bounds=(1, MOST_TILES), offered=lambda rules: (1, 2, 3), unset=N_("any"),
    )
    move: Literal["sum", "one-tile"] = rule(
        "sum", "turn", N_("Move"), N_("tiles that add up, or one tile for a face or the total"),
        Choice("sum", N_("sum"), N_("Tiles that add up")),
        Choice("one-tile", N_("one tile"), N_("One tile: die or sum")),
    )
    first_move_includes: int | None = rule(
        None, "turn", N_("First move has"), N_("a tile that the first move must shut"),
        bounds=(1, MOST_TILES), offered=lambda rules: rules.tiles, unset=N_("none"),
        help=N_("The first move must include tile {value}. "
                "A first roll that can't include it ends the turn."),
    )
    losing_roll: int | None = rule(
        None, "turn", N_("Losing roll"), N_("a total that ends the turn"),
        bounds=(1, 12), offered=lambda rules: tuple(range(1, 13)), unset=N_("none"),
        help=N_("A roll of {value} ends the turn, whatever is left."),
    )
    row: Literal["own", "shared", "tug"] = rule(
        "own", "turn", N_("Row"), N_("a fresh row each turn, one that all share, or a tug of war"),
        Choice("own", N_("own"), N_("A fresh row each")),
        Choice("shared", N_("shared"), N_("One shared row")),
        Choice("tug", N_("tug of war"), N_("One shuts, one opens")),
    )
    teams: int | None = rule(
        None, "match", N_("Teams"), N_("the number of teams, which take the seats in turn"),
        bounds=(2, MOST_PLAYERS), unset=N_("none"),
        offered=lambda rules: tuple(n for n in range(2, rules.players) if not rules.players % n),
        applies=lambda rules: bool(rules.teams) or rules.players in (4, 6, 8),
    )
    handicap: tuple[int, ...] = rule(
        (), "match", N_("Handicap"), N_("points in each seat's favour, once a match"),
        bounds=(0, 999), list_of="seats", unset=N_("none"),
        offered=lambda rules: (0, 1, 2, 3, 5, 10, 15, 20),
        applies=lambda rules: rules.players > 1 and rules.kind.scored,
    )
    tiles: Tiles = rule(
        (1, 2, 3, 4, 5, 6, 7, 8, 9), "turn", N_("Tiles"), N_("the tiles open at the start"),
        bounds=(1, MOST_TILES), list_of="tiles",
    )
    players: int = rule(
        1, "row", N_("Players"), N_("the number of seats"),
        bounds=(1, MOST_PLAYERS), offered=lambda rules: tuple(rules.kind.seats),
    )
    opponent: Literal["none", "casual", "perfect"] = rule(
        "none", "match", N_("Play the box"), N_("the box takes the last seat"),
        Choice("none", N_("no"), N_("No")),
        Choice("casual", N_("casual"), N_("Casual box"),
               N_("The box takes the last seat, and plays casually.")),
        Choice("perfect", N_("perfect"), N_("Perfect box"),
               N_("The box takes the last seat, and never makes a mistake.")),
    )
    hints: bool = rule(
        True, "look", N_("Hints"), N_("a hold gives a hint"), help=N_("Hints are off.")
    )
    house_title: str = ""  # no rule: the title of the house's own preset that these came from
    # fmt: on

    @cached_property
    def kind(self) -> Kind:
        from shutbox.rules.kinds import KINDS  # late, as the kinds import this module

        return KINDS[self.row]

    @property
    def high_wins(self) -> bool:
        return self.row != "own" or self.scoring == "shut"

    @property
    def score_limit(self) -> int:
        return self.limit or (45 if self.match == "elimination" else 100)

    @property
    def box_seat(self) -> int | None:
        return None if self.opponent == "none" else self.players

    @property
    def sides(self) -> tuple[Side, ...]:
        """Those who win or lose together."""
        count = self.teams or self.players
        return tuple(tuple(range(first, self.players + 1, count)) for first in range(1, count + 1))

    def side_of(self, seat: int) -> Side:
        return self.sides[(seat - 1) % (self.teams or self.players)]

    def head_start(self, side: Side) -> int:
        return sum(self.handicap[seat - 1] for seat in side) if self.handicap else 0

    def changes(self) -> dict[str, Any]:
        """The values that differ from the classic game's."""
        values = ((name, getattr(self, name)) for name in HOUSE_RULES)
        return {name: value for name, value in values if value != HOUSE_RULES[name].default}

    def rule_set(self) -> Rules:
        """Only what parts one board from another: matches that agree here share their records."""
        effects = ("turn", "board") if self.row == "own" else ("turn", "board", "row")
        values = {
            name: value
            for name, value in self.changes().items()
            if HOUSE_RULES[name].effect in effects and HOUSE_RULES[name].applies(self)
        }
        if self.dice == "wooden":
            values["dice"] = "own"
        return Rules(**values)

    @cached_property
    def key(self) -> str:
        """Names the rule set in the records. It omits defaults, so a new rule splits nothing."""
        changes = sorted(self.rule_set().changes().items())
        return ";".join(f"{name}={_spelt(value)}" for name, value in changes) or "classic"

    @cached_property
    def preset(self) -> str | None:
        """The built-in preset that this rule set is, if any. Wooden dice don't change the game."""
        key = (replace(self, dice="box") if self.dice == "wooden" else self).key
        return next((name for name in PRESETS if preset(name).key == key), None)

    def without_tile(self, tile: int) -> Rules:
        first = None if self.first_move_includes == tile else self.first_move_includes
        return replace(self, tiles=without(self.tiles, [tile]), first_move_includes=first)


def _spelt(value: object) -> str:
    return spell(value, ",") if isinstance(value, tuple) else str(value).lower()


# A field that was not made by `rule` has no declaration, and stops the program here.
HOUSE_RULES: Mapping[str, HouseRule] = {
    name: replace(about["rule"], name=name)
    for name, about in metadata(Rules).items()
    if name != "house_title"
}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "classic": {},
    "roman-cats": {
        "row": "shared",
        "players": 2,
        "one_die": "only-1",
        "first_player": "roll-off",
        "numerals": "roman",
    },
    "pub": {"one_die": "high-shut"},
    "thai": {"move": "one-tile", "one_die": "never"},
    "two-to-go": {"first_move_includes": 2},
    "three-to-go": {"first_move_includes": 3},
    "three-down": {"tiles": (4, 5, 6, 7, 8, 9)},
    "odds": {"tiles": (1, 3, 5, 7, 9)},
    "evens": {"tiles": (2, 4, 6, 8)},
    "unlucky-seven": {"losing_roll": 7},
    "long": {"row": "tug", "players": 2},
    "count-up": {"scoring": "shut", "match": "limit", "limit": 200},
    "ten": {"tiles": tuple(range(1, 11))},
    "full-house": {"tiles": tuple(range(1, 13))},
}


def preset(name: str, **changes: Any) -> Rules:
    return Rules(**{**PRESETS[name], **changes})
