"""Declarations, presets, the boards' keys and names, and clashes."""

import inspect
import re
from typing import get_args, get_type_hints

import pytest

from shutbox.frozen import replace
from shutbox.rules import (
    HOUSE_RULES,
    PRESETS,
    Objection,
    Rules,
    RulesError,
    check,
    first_clash,
    kinds,
    playable,
    preset,
    progress,
    referee,
    turn,
    wooden,
)
from shutbox.rules.match import Mark
from shutbox.text import rules as words
from shutbox.translation import translated_by
from tests.rules.playing import new
from tests.text.pseudo import escaped, pseudo

CHANGES = {
    "classic": {},
    "pub": {"one_die": "high-shut"},
    "ten": {"tiles": (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)},
    "full-house": {"tiles": (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)},
    "thai": {"move": "one-tile", "one_die": "never"},
    "two-to-go": {"first_move_includes": 2},
    "three-to-go": {"first_move_includes": 3},
    "three-down": {"tiles": (4, 5, 6, 7, 8, 9)},
    "odds": {"tiles": (1, 3, 5, 7, 9)},
    "evens": {"tiles": (2, 4, 6, 8)},
    "unlucky-seven": {"losing_roll": 7},
    "long": {"row": "tug", "players": 2},
    "count-up": {"scoring": "shut", "match": "limit", "limit": 200},
    "roman-cats": {
        "row": "shared",
        "players": 2,
        "one_die": "only-1",
        "first_player": "roll-off",
        "numerals": "roman",
    },
}


def test_a_preset_is_its_values_and_nothing_more():
    assert {name: check(preset(name)).changes() for name in PRESETS} == CHANGES
    assert all(preset(name, hints=False).preset == name for name in PRESETS)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        (Rules(), "classic"),
        (Rules(players=4, match="rounds", numerals="kanji", hints=False), "classic"),
        (preset("thai"), "move=one-tile;one_die=never"),
        (preset("evens", one_die_forced=True), "one_die_forced=true;tiles=2,4,6,8"),
        (Rules(dice="own"), "dice=own"),
        (Rules(dice="wooden"), "dice=own"),
        (Rules(players=4, teams=2, handicap=(0, 0, 0, 5), house_title="Friday"), "classic"),
        (Rules(comeback=True, last_token_bonus=True), "classic"),
        (preset("long", scoring="count"), "players=2;row=tug"),
        (preset("count-up"), "scoring=shut"),
        (preset("roman-cats", comeback=True), "comeback=true;one_die=only-1;players=2;row=shared"),
    ],
)
def test_keys_name_only_what_changes_the_odds(rules, key):
    assert rules.key == key


@pytest.mark.parametrize(
    ("rules", "rule", "reason"),
    [
        (Rules(tiles=()), "tiles", "at least one"),
        (Rules(tiles=(1,), one_die="never"), "tiles", "no roll"),
        (preset("odds", first_move_includes=2), "first_move_includes", "tile 2"),
        (Rules(players=2, first_player=3), "first_player", "no seat 3"),
        (Rules(opponent="casual"), "opponent", "game.players"),
        (Rules(players=2, handicap=(0, 5, 5)), "handicap", "each seat: 2, not 3"),
        (Rules(players=3, teams=2), "teams", "multiple of 2 players, not 3"),
        (preset("long", players=3), "players", "exactly 2"),
        (preset("long", handicap=(0, 5)), "handicap", "no points"),
        (preset("long", match="rounds"), "match", "one row"),
        (preset("long", losing_roll=7), "row", "tile 7"),
        (preset("count-up", match="elimination"), "match", "best players out"),
        (preset("roman-cats", scoring="shut"), "scoring", "already"),
        (preset("roman-cats", players=1), "players", "2 to 4"),
        (preset("roman-cats", players=5), "players", "2 to 4"),
        (preset("roman-cats", players=3, comeback=True), "comeback", "two players"),
        (preset("roman-cats", scoring="digits"), "scoring", "digits"),
        (preset("roman-cats", match="elimination"), "match", "elimination"),
        (preset("roman-cats", one_die="never"), "row", "tile 1 .*allow one die"),
        (preset("roman-cats", losing_roll=7), "row", "tile 7 .*drop game.losing_roll"),
        (preset("roman-cats", losing_roll=1), "row", "tile 1 .*drop game.losing_roll"),
    ],
)
def test_rules_that_clash_are_refused_with_the_reason(rules, rule, reason):
    with pytest.raises(RulesError, match=reason) as refusal:
        check(rules)
    assert refusal.value.rule == rule
    assert not playable(rules)
    with translated_by(pseudo()):
        assert escaped(first_clash(rules).reason) == []


def test_a_game_needs_its_tiles_wired():
    with pytest.raises(RulesError, match="needs 10 tiles but 9 are wired"):
        check(preset("ten"), wired=9)
    assert playable(preset("evens"), wired=8)


def rules_read_by(*code):
    source = "".join(map(inspect.getsource, code))
    return set(re.findall(r"\brules\.(\w+)", source)) & set(HOUSE_RULES)


def test_no_rule_does_more_than_it_declares():
    """Or it would share another game's boards and solver tables."""
    assert {HOUSE_RULES[name].effect for name in rules_read_by(turn, wooden)} == {"turn"}
    played_by = rules_read_by(kinds, progress, referee)
    assert "comeback" in played_by
    assert "look" not in {HOUSE_RULES[name].effect for name in played_by}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_declaration_agrees_with_its_type_and_offers_only_what_it_accepts(name):
    rule, hint = HOUSE_RULES[name], get_args(get_type_hints(Rules)[name])
    typed = {*hint, *(word for part in hint for word in get_args(part))}
    assert set(rule.words) == {word for word in typed if isinstance(word, str)}
    for value in rule.values(Rules(players=4)):
        assert rule.accepts((value,) if rule.list_of else value)
    assert rule.accepts(rule.default)
    assert not any(map(rule.accepts, ("nonsense", -1, 10_000, 1.0, (-1,))))


def test_a_key_changes_with_exactly_the_rules_that_say_so():
    for start in (Rules(players=2), preset("roman-cats")):
        for name, rule in HOUSE_RULES.items():
            splits = rule.effect in ("turn", "board") or (rule.effect == "row" and start.kind.cats)
            for value in [(1, 2)] if rule.list_of else rule.values(start):
                if value != getattr(start, name):
                    assert (replace(start, **{name: value}).key != start.key) == splits, name


FRIDAY = preset("pub", losing_roll=12, house_title="Friday")


@pytest.mark.parametrize(
    ("rules", "title", "board"),
    [
        (preset("pub", players=3), "Pub", "Pub"),
        (preset("pub", dice="wooden"), "Pub", "Pub (dice: our own)"),
        (
            Rules(scoring="count", tiles=(1, 2)),
            "House rules",
            "Classic (scoring: count, tiles 1 2)",
        ),
        (preset("roman-cats", players=3), "Roman Cats", "Roman Cats (3 players)"),
        (preset("long", one_die_forced=True), "The long game", "The long game (one die forced)"),
        (FRIDAY, "Friday", "Friday"),
        (replace(FRIDAY, dice="own"), "Friday", "Friday (dice: our own)"),
        (Rules(players=4, house_title="Fours"), "Fours", "Classic"),
    ],
)
def test_titles_and_the_names_of_boards(rules, title, board):
    assert (words.title(rules), words.board_name(rules, FRIDAY)) == (title, board)


def test_every_word_for_the_rules_is_translated():
    rules, reasons = Rules(players=4), get_args(get_type_hints(Objection)["reason"])
    with translated_by(pseudo()):
        shown = [
            [words.preset_title(name) for name in PRESETS],
            [words.objection(Objection(reason)) for reason in reasons],
            [words.why_unranked({mark}) or "missing" for mark in get_args(Mark)],
            [words.seat_label(new(players=2, opponent="casual"), seat) for seat in (1, 2)],
            words.board_name(preset("roman-cats", players=3, tiles=(1, 2), comeback=True)),
        ]
        for name, rule in HOUSE_RULES.items():
            shown += [words.rule_label(name), words.rule_meaning(name)]
            for value in (rule.default, *rule.values(rules)):
                shown += [words.value_word(name, value), words.option_line(name, value, rules)]
    assert escaped(shown) == []
