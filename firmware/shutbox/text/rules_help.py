"""The help page that says which rules are in force."""

from collections.abc import Iterator

from shutbox.rules import HOUSE_RULES, Rules, Tiles
from shutbox.text.rules import title, value_word
from shutbox.text.words import listed
from shutbox.translation import N_, _, ngettext

# For each value of `one_die`: where one die is forced, and where it is a choice.
_ONE_DIE = {
    "sum-6": (
        N_("Roll two dice. Once the tiles left add up to 6 or less, you must roll one."),
        N_("Roll two dice. Once the tiles left add up to 6 or less, you may roll one."),
    ),
    "high-shut": (
        N_("Roll two dice. Once no tile above 6 is left, you must roll one."),
        N_("Roll two dice. Once no tile above 6 is left, you may roll one."),
    ),
    "only-1": (N_("Roll two dice. Once only tile 1 is left, you must roll one."),),
    "never": (N_("Always roll two dice."),),
}


def rules_in_force(rules: Rules) -> Iterator[str]:
    yield from _row(rules)
    yield _move(rules)
    yield _(_ONE_DIE[rules.one_die][may_choose_dice(rules)])
    yield from _declared(rules, "turn", "row", "board")
    if rules.kind.scored:
        yield _format(rules)
    if rules.players > 1:
        yield from _seats(rules)
    yield from _declared(rules, "match", "look")


def may_choose_dice(rules: Rules) -> bool:
    return rules.one_die in ("sum-6", "high-shut") and not rules.one_die_forced


def tile_list(tiles: Tiles) -> str:
    if len(tiles) > 3 and tiles[-1] - tiles[0] == len(tiles) - 1:
        return _("{low} to {high}", low=tiles[0], high=tiles[-1])
    return listed(tiles)


def _declared(rules: Rules, *effects: str) -> Iterator[str]:
    """The rules that need only the sentence in their declaration."""
    for name, value in rules.changes().items():
        rule = HOUSE_RULES[name]
        phrase = next((each.help for each in rule.choices if each.value == value), rule.help)
        if phrase and rule.effect in effects and rule.applies(rules):
            yield _(phrase, value=value_word(name, value))


def _row(rules: Rules) -> Iterator[str]:
    tiles = ngettext("tile {list}", "tiles {list}", len(rules.tiles), list=tile_list(rules.tiles))
    values = {"game": title(rules), "tiles": tiles}
    if rules.kind.cats:
        yield _("{game}: everyone shares one row, with {tiles} open at the start.", **values)
        yield _(
            "A turn is one roll. You must take tiles if you can; if you can't, the turn passes."
        )
    elif rules.kind.fresh_row:
        yield _("{game}: each turn starts with {tiles} open.", **values)
        yield _("A roll that has a move must be played. A roll with none ends your turn.")
    else:
        yield _("{game}: two play on one row, with {tiles} open at the start.", **values)
        yield _(
            "Whoever starts shuts tiles, and wins by shutting them all. "
            "The other opens them again, and wins by opening them all."
        )
        yield _(
            "A roll that has a move must be played. "
            "A roll with none ends your turn, and the row stays as it lies."
        )


def _move(rules: Rules) -> str:
    if rules.move == "one-tile":
        return _("A move is exactly one tile: the number on either die, or their total.")
    if rules.max_tiles_per_move == 1:
        return _("A move is the one tile that equals the roll.")
    if most := rules.max_tiles_per_move:
        return _("A move is up to {most} tiles that add up to the roll.", most=most)
    return _("A move is any tiles that add up to the roll.")


def _format(rules: Rules) -> str:
    alone, limit = rules.players == 1, rules.score_limit
    if alone:
        aim = _("Score all that you can.") if rules.high_wins else _("Keep your total low.")
    else:
        aim = _("The highest total wins.") if rules.high_wins else _("The lowest total wins.")
    # Translators: {aim} is a whole sentence, such as "The lowest total wins."
    if rules.match == "rounds":
        return ngettext(
            "A match is {count} round. {aim}",
            "A match is {count} rounds. {aim}",
            rules.rounds,
            aim=aim,
        )
    if rules.match == "limit" and alone and rules.high_wins:
        return _("Reach {limit} in as few turns as you can.", limit=limit)
    if rules.match == "limit":
        return _(
            "The match ends after the round in which a total reaches {limit}. {aim}",
            limit=limit,
            aim=aim,
        )
    if rules.match == "elimination" and alone:
        return _(
            "You are out when your total reaches {limit}. Last as many rounds as you can.",
            limit=limit,
        )
    if rules.match == "elimination":
        return _(
            "After each round, totals of {limit} or more are out. The last one in wins; "
            "if all go out together, the lowest of them.",
            limit=limit,
        )
    if rules.kind.cats:
        return _("The game ends when no tile is left. {aim}", aim=aim)
    if alone:
        return _("A match is one turn. Shut every tile to win.")
    return _("One turn each. {aim}", aim=aim)


def _seats(rules: Rules) -> Iterator[str]:
    if HOUSE_RULES["shut_wins_at_once"].applies(rules):
        if rules.shut_wins_at_once:
            yield _("Shutting the box wins at once.")
        else:
            yield _("If someone shuts the box, the others still get their turn.")
    if rules.first_player == "roll-off":
        starts = _("Everyone rolls two dice, and the highest starts. Ties roll again.")
    elif rules.first_player != "rotate":
        starts = _("Player {seat} starts.", seat=rules.first_player)
    elif rules.kind.scored:
        starts = _("The first turn moves on one seat with each rematch.")
    else:
        starts = _("At a rematch, the players change sides.")
    if rules.kind.scored:
        # Translators: {starts} is a whole sentence, which says who starts.
        starts = _(
            "{players} play. {starts} Equal best scores share the win.",
            players=rules.players,
            starts=starts,
        )
    yield starts
    if rules.teams and rules.teams < rules.players:
        teams = " / ".join(map(listed, rules.sides))
        yield _("The teams are players {teams}. Each team adds up its scores.", teams=teams)
    if any(rules.handicap):
        favoured = (
            _("player {seat} gets {points}", points=points, seat=seat)
            for seat, points in enumerate(rules.handicap, 1)
            if points
        )
        yield _("Handicap, once a match: {points}.", points=listed(favoured))
        yield _("A handicap counts in your favour to find the winner. Scores stay as played.")
