"""The help pages, for the panel, the web pages and the lid card alike."""

from collections.abc import Iterator

from shutbox.frozen import frozen, replace
from shutbox.rules import HOUSE_RULES, Rules, Tiles, band, dice_choices, moves, score
from shutbox.rules.kinds import BONUS, COMEBACK_ROLL
from shutbox.rules.tiles import spell
from shutbox.rules.turn import bands, throws
from shutbox.text import words
from shutbox.text.rules_help import may_choose_dice, rules_in_force, tile_list
from shutbox.translation import _


@frozen
class Topic:
    slug: str
    title: str
    paragraphs: tuple[str, ...]


def topics(rules: Rules, *, ranked: bool = False) -> tuple[Topic, ...]:
    """Every page of help, as it applies under these rules. `ranked` is `operator.ranked`."""
    rules = replace(rules, hints=False) if ranked else rules
    return (
        Topic("play", _("How to play"), tuple(_how_to_play(rules))),
        Topic("rules", _("Rules in force"), tuple(rules_in_force(rules))),
        Topic("scoring", _("Scoring"), tuple(_scoring(rules))),
        Topic("strategy", _("Strategy"), tuple(_strategy(rules))),
        Topic("questions", _("Questions"), tuple(_questions(rules, ranked))),
        Topic("history", _("History"), tuple(_history())),
    )


def moves_for_total(rules: Rules, open_tiles: Tiles, total: int) -> tuple[str, ...]:
    """Each move, such as "1+3+4", that some throw of this total allows. High tiles come first."""
    found = {
        move
        for dice in dice_choices(rules, open_tiles)
        for faces in throws(dice)
        if sum(faces) == total
        for move in moves(rules, open_tiles, faces)
    }
    return tuple(spell(move, "+") for move in sorted(found, key=lambda m: m[::-1], reverse=True))


def _how_to_play(rules: Rules) -> Iterator[str]:
    yield from _with_the_boxs_dice(rules) if rules.dice == "box" else _with_your_dice(rules)
    yield _(
        "Keep the button down longer for the menu. There, tap for the next item, hold to choose."
    )
    yield _("While the button is down, the bottom line says what letting go will do.")
    yield _("An arrow marks a tile that is out of place. Move it that way and play on.")


def _flip(rules: Rules) -> str:
    if rules.move == "one-tile":
        return _("Flip one tile that matches a die or the total.")
    if rules.kind.name == "tug":
        return _("Shut or open tiles that add up to the dice.")
    return _("Flip down tiles that add up to the dice.")


def _with_the_boxs_dice(rules: Rules) -> Iterator[str]:
    # Translators: {flip} is a whole sentence, such as "Flip down tiles that add up to the dice."
    if rules.kind.one_throw:
        yield _(
            "Tap the button to roll. {flip} Tap to confirm and roll for the next player.",
            flip=_flip(rules),
        )
    else:
        yield _("Tap the button to roll. {flip} Tap to confirm and roll again.", flip=_flip(rules))
    if rules.hints:
        yield _("Stuck? Hold the button for a moment and let go: the box gives a hint.")
    if may_choose_dice(rules):
        yield _("Where you may choose one die or two, a hold rolls the other number of dice.")


def _with_your_dice(rules: Rules) -> Iterator[str]:
    if rules.dice == "own":
        yield _("Throw your dice. {flip} Tap the button to confirm.", flip=_flip(rules))
        yield _("If your throw has no move, hold the button for a moment and let go.")
    elif rules.kind.one_throw:
        yield _("Throw your dice. {flip} Tap the button to end your turn.", flip=_flip(rules))
        yield _("If your throw has no move, flip nothing and tap.")
    else:
        yield _("Throw your dice. {flip} Throw again, with no need to press.", flip=_flip(rules))
        yield _(
            "When a throw has no move, or no tile is left, hold the button for a moment and let go."
        )


def _scoring(rules: Rules) -> Iterator[str]:
    if not rules.kind.scored:
        yield _("There are no points. Whoever flips the last of their tiles wins.")
        return
    example = rules.tiles[::3]
    values = {"tiles": tile_list(example), "points": score(rules, example)}
    if rules.kind.cats and rules.scoring == "count":
        yield _(
            "You score one point for each of the tiles that you take: {points} for {tiles}.",
            **values,
        )
    elif rules.kind.cats:
        yield _("Your score is the sum of the tiles that you take: {points} for {tiles}.", **values)
    elif rules.scoring == "shut":
        yield _("Your score is the sum of the tiles that you shut: {points} for {tiles}.", **values)
    elif rules.scoring == "count":
        yield _(
            "You score one point for each of the tiles left open: {points} for {tiles}.", **values
        )
    elif rules.scoring == "digits":
        yield _(
            "Your score is the tiles left open, read as one number: {points} for {tiles}.", **values
        )
    else:
        yield _("Your score is the sum of the tiles left open: {points} for {tiles}.", **values)
    if rules.high_wins:
        yield _("High is good.")
    else:
        yield _("Low is good. Shut every tile and you score 0: you have shut the box.")
    if rules.last_token_bonus and HOUSE_RULES["last_token_bonus"].applies(rules):
        yield _("Whoever takes the last tile gets {bonus} more points.", bonus=BONUS)
    if rules.comeback and HOUSE_RULES["comeback"].applies(rules):
        yield _(
            "If the last tile's taker leads by less than {bonus}, the other player rolls two dice "
            "once. Exactly {roll} earns {bonus} points.",
            bonus=BONUS,
            roll=COMEBACK_ROLL,
        )
    for low, high, name in bands() if band(rules, 0) else ():
        scores = str(low) if low == high else _("{low} to {high}", low=low, high=high)
        yield _("{scores}: {band}", scores=scores, band=words.band(name))


def _strategy(rules: Rules) -> Iterator[str]:
    if rules.kind.cats:
        if rules.scoring == "count":
            yield _("Every tile counts one, so a move of many small tiles scores the most.")
        elif rules.move == "sum":
            yield _(
                "Every move for a roll scores the same. What matters is the row that you leave."
            )
        yield _("Ahead? Leave tiles that are hard to roll. Behind? Think who gets the next chance.")
        yield _("Seven is the likeliest total, then 6 and 8. Try not to leave them an easy move.")
    else:
        if not rules.kind.scored:
            yield _("Each tile that you flip is one more for the other player to flip back.")
        elif rules.scoring == "digits":
            yield _("Each tile left open adds a digit, so how many you leave matters most.")
        elif rules.scoring == "count":
            yield _("Every open tile costs the same, but high ones are the hardest to shut.")
        else:
            yield _("Shut high tiles first. They count the most, and few rolls can take them.")
        if rules.move == "sum":
            yield _("Keep low tiles for later, and pairs that make the common totals: 6, 7 and 8.")
        yield _("If a tile fits few of your likely rolls, flip it when the chance comes.")
        if may_choose_dice(rules):
            yield _("With 6 or less left to flip, one die is the better roll.")
    yield _("No strategy wins every time. The dice have the last word.")


def _questions(rules: Rules, ranked: bool) -> Iterator[str]:
    yield _("Can I change my mind? Yes. Until you press, put the tiles back and try others.")
    if ranked:
        yield _("Can I take a move back? Not here. Every match counts, even one that you leave.")
    else:
        yield _("Pressed too soon? Take back, in the menu, undoes it. Your result then won't rank.")
    yield _("Can I skip a roll that I don't like? No. If it has a move, you must play one.")
    yield _("Does the order of flipping matter? No, only how the tiles lie when you press.")
    if rules.dice == "box":
        yield _("Are the dice fair? Yes. Each roll is random, and takes no notice of the tiles.")
    yield _("What if the power goes? The game comes back as it stood, with the same roll.")
    yield _("How often does the box get shut? In the classic game, about 1 turn in 10 at best.")
    yield _("What is a good score? In the classic game, the best play averages about 11.")


def _history() -> Iterator[str]:
    yield _(
        "English pubs have played Shut the Box since the 1960s at least. "
        "It is said to have come from the Channel Islands."
    )
    yield _("You may hear that it began in Normandy in the 12th century. That is a legend.")
    yield _("In the 1970s it became a television show: High Rollers, with Alex Trebek as host.")
    yield _("Roman Cats, from 2017, turns the tiles into nine cats that the players compete for.")
