"""The words for games, house rules and seats."""

from typing import Any

from shutbox.frozen import replace
from shutbox.rules import HOUSE_RULES, Match, Objection, Rules, preset
from shutbox.rules.match import Mark
from shutbox.rules.tiles import spell
from shutbox.text.words import Wordings, listed, mid_sentence, sentence
from shutbox.translation import N_, _, ngettext

_TITLES = {
    "classic": N_("Classic"),
    "roman-cats": N_("Roman Cats"),
    "pub": N_("Pub"),
    "thai": N_("Thai"),
    "two-to-go": N_("Two to go"),
    "three-to-go": N_("Three to go"),
    "three-down": N_("Three down"),
    "odds": N_("Odds"),
    "evens": N_("Evens"),
    "unlucky-seven": N_("Unlucky seven"),
    "long": N_("The long game"),
    "count-up": N_("Counting up"),
    "ten": N_("Ten"),
    "full-house": N_("Full house"),
}
_MARKS = {
    "hinted": N_("had a hint"),
    "taken-back": N_("took a move back"),
    "trial": N_("trial dice"),
    "unsaved": N_("not saved"),
    "tile-dropped": N_("a tile was out"),
    "named-late": N_("named after playing"),
}
_OBJECTIONS = {
    "nothing": (N_("Every first throw has a move"), N_("Flip some tiles first")),
    "not-yours": (N_("Tile {number} is not yours to flip"), N_("Not tile {number}")),
    "first-move": (N_("The first move needs tile {number}"), N_("The first move needs {number}")),
    "one-tile": (N_("A throw takes one tile only"), N_("One tile only")),
    "too-many": (N_("At most {number} in one move"),),
    "losing-roll": (N_("A throw of {number} has no move"), N_("{number} has no move")),
    "total": (N_("The dice can't show {number}"),),
    "no-throws": (N_("No throws could leave this row"), N_("No throws leave this")),
}


def preset_title(name: str) -> str:
    """Of a built-in preset."""
    return _(_TITLES[name])


def title(rules: Rules) -> str:
    if rules.house_title:
        return rules.house_title
    if name := rules.preset or (rules.kind.preset != "classic" and rules.kind.preset):
        return preset_title(name)
    return _("House rules")


def board_name(rules: Rules, *house_presets: Rules) -> str:
    """A name that tells this rule set's boards from every other's.

    It is the title of a preset, the house's own if one of those fits, and what differs from it.
    """
    played = rules.rule_set()
    game = replace(played, dice="box")
    plain, name = preset(rules.kind.preset).rule_set(), preset_title(rules.kind.preset)
    titled = (each for each in house_presets if replace(each, dice="box").key == game.key)
    if game.preset:
        plain, name = game, preset_title(game.preset)
    elif house := next(titled, None):
        plain, name = game, house.house_title
    differences = [
        _difference(rule, getattr(played, rule))
        for rule in HOUSE_RULES
        if getattr(played, rule) != getattr(plain, rule)
    ]
    return _("{game} ({rules})", game=name, rules=", ".join(differences)) if differences else name


def _difference(rule: str, value: Any) -> str:
    if rule == "tiles":
        return _("tiles {tiles}", tiles=spell(value))
    if rule == "players":
        return option_line(rule, value)
    name = mid_sentence(rule_label(rule))
    return name if value is True else _("{rule}: {value}", rule=name, value=value_word(rule, value))


def rule_label(rule: str) -> str:
    return _(HOUSE_RULES[rule].label)


def rule_meaning(rule: str) -> str:
    return _(HOUSE_RULES[rule].meaning)


def value_word(rule: str, value: Any) -> str:
    """A value in a word or two, to go beside the rule's label."""
    if isinstance(value, bool):
        return _("on") if value else _("off")
    declared = HOUSE_RULES[rule]
    if value is None or (isinstance(value, tuple) and not any(value)):
        return _(declared.unset)
    if isinstance(value, tuple):
        return spell(value)
    return next((_(each.word) for each in declared.choices if each.value == value), str(value))


def option_line(rule: str, value: Any, rules: Rules | None = None) -> str:
    """A value as a line in a list of the rule's values."""
    if rule == "one_die" and value == "sum-6" and rules and rules.kind.cats:
        return _("Quick ending: 6 or less")
    if rule == "players":
        return ngettext("{count} player", "{count} players", value)
    if rule == "teams" and value:
        return ngettext("{count} team", "{count} teams", value)
    if rule == "first_player" and isinstance(value, int):
        return _("Player {seat}", seat=value)
    lines = (_(each.line) for each in HOUSE_RULES[rule].choices if each.value == value)
    return next(lines, None) or sentence(value_word(rule, value))


def seat_label(match: Match, seat: int) -> str:
    """What to call whoever sits there."""
    if name := match.names[seat - 1]:
        return name
    # Translators: short for "Player 1".
    return _("Box") if seat == match.rules.box_seat else _("P{seat}", seat=seat)


def why_unranked(marks: frozenset[Mark]) -> str:
    return listed(_(words) for mark, words in _MARKS.items() if mark in marks) if marks else ""


def objection(fact: Objection) -> Wordings:
    """Why a turn with wooden dice is refused."""
    return tuple(_(phrase, number=fact.number) for phrase in _OBJECTIONS[fact.reason])
