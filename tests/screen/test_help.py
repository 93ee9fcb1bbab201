from dataclasses import replace

import pytest

from shutbox.rules import HOUSE_RULES, PRESETS, Rules, preset
from shutbox.screen.glyphs import LINE_WIDTH, readable, text_width, wrap
from shutbox.text.help import moves_for_total, topics
from shutbox.translation import translated_by
from tests.text.pseudo import escaped, pseudo

PAIR = Rules(players=2)
CATS = preset("roman-cats")

# A change to each house rule, and what the help must then say.
CHANGES = [
    (PAIR, {"tiles": (2, 4, 6, 8)}, "tiles 2, 4, 6 and 8 open"),
    (PAIR, {"tiles": (4, 5, 6, 7, 8, 9)}, "tiles 4 to 9 open"),
    (PAIR, {"tiles": (5,)}, "with tile 5 open"),
    (PAIR, {"one_die": "high-shut"}, "no tile above 6 is left, you may"),
    (PAIR, {"one_die": "only-1"}, "only tile 1 is left, you must"),
    (PAIR, {"one_die": "never"}, "Always roll two dice"),
    (PAIR, {"one_die_forced": True}, "6 or less, you must"),
    (PAIR, {"max_tiles_per_move": 2}, "up to 2 tiles"),
    (PAIR, {"max_tiles_per_move": 1}, "the one tile"),
    (PAIR, {"move": "one-tile"}, "exactly one tile"),
    (PAIR, {"first_move_includes": 3}, "must include tile 3"),
    (PAIR, {"losing_roll": 7}, "A roll of 7 ends"),
    (PAIR, {"row": "shared"}, "The highest total wins"),
    (PAIR, {"scoring": "digits"}, "147 for 1, 4 and 7"),
    (PAIR, {"scoring": "count"}, "3 for 1, 4 and 7"),
    (PAIR, {"players": 5}, "5 play"),
    (PAIR, {"first_player": 2}, "Player 2 starts"),
    (PAIR, {"first_player": "roll-off"}, "the highest starts"),
    (PAIR, {"shut_wins_at_once": False}, "others still get their turn"),
    (PAIR, {"match": "rounds", "rounds": 5}, "5 rounds"),
    (PAIR, {"match": "elimination"}, "45 or more are out"),
    (Rules(), {"match": "elimination"}, "Last as many rounds"),
    (PAIR, {"match": "limit", "limit": 60}, "reaches 60"),
    (PAIR, {"numerals": "kanji"}, "kanji numerals"),
    (PAIR, {"dice": "own"}, "no move, hold the button"),
    (PAIR, {"hints": False}, "Hints are off"),
    (PAIR, {"show_sum": False}, "You do the sums"),
    (CATS, {"last_token_bonus": True}, "6 more points"),
    (CATS, {"comeback": True}, "Exactly 6 earns 6"),
    (PAIR, {"opponent": "perfect"}, "The box takes the last seat"),
    (PAIR, {"row": "tug"}, "wins by opening them all"),
    (PAIR, {"scoring": "shut"}, "tiles that you shut: 12 for 1, 4 and 7"),
    (PAIR, {"dice": "wooden"}, "no need to press"),
    (CATS, {"dice": "wooden"}, "flip nothing and tap"),
    (PAIR, {"handicap": (0, 5)}, "player 2 gets 5"),
    (Rules(players=4), {"teams": 2}, "players 1 and 3 / 2 and 4"),
]


def words(rules, **more):
    return " ".join(paragraph for topic in topics(rules, **more) for paragraph in topic.paragraphs)


@pytest.mark.parametrize(("rules", "change", "said"), CHANGES)
def test_the_help_follows_the_rules(rules, change, said):
    assert said in words(replace(rules, **change))
    assert said not in words(rules)


def test_no_house_rule_goes_unexplained():
    tried = {name for _, change, _ in CHANGES for name in change}
    assert tried == set(HOUSE_RULES)


def test_no_hint_is_promised_when_hints_are_off():
    assert "gives a hint" in words(Rules())
    assert "gives a hint" not in words(Rules(hints=False))


def test_ranked_play_offers_neither_hints_nor_take_back():
    assert "Take back" in words(Rules())
    assert not any(offer in words(Rules(), ranked=True) for offer in ("Take back", "gives a hint"))


def test_every_phrase_is_translated():
    changed = [replace(rules, **change) for rules, change, _ in CHANGES]
    with translated_by(pseudo()):
        pages = [topic for rules in (*map(preset, PRESETS), *changed) for topic in topics(rules)]
    assert escaped([(topic.title, topic.paragraphs) for topic in pages]) == []


def test_bands_are_given_only_where_they_apply():
    assert "0: perfect 1 to 10: excellent 11 to 20: good" in words(Rules())
    assert "excellent" not in words(preset("ten")) + words(CATS)


def test_titles_fit_a_menu_line_and_paragraphs_a_screen():
    changed = [replace(rules, **change) for rules, change, _ in CHANGES]
    for rules in [*map(preset, PRESETS), *changed]:
        pages = topics(rules)
        assert [topic.slug for topic in pages] == [topic.slug for topic in topics(Rules())]
        for topic in pages:
            assert text_width(topic.title) <= LINE_WIDTH - 20
            assert topic.paragraphs
            for paragraph in topic.paragraphs:
                assert readable(paragraph) == paragraph
                assert len(wrap(paragraph)) <= 6


def test_the_moves_for_a_total():
    full = Rules().tiles
    assert moves_for_total(Rules(), full, 7) == ("7", "1+6", "2+5", "3+4", "1+2+4")
    assert [len(moves_for_total(Rules(), full, total)) for total in (1, 8, 9, 13)] == [0, 6, 8, 0]
    assert moves_for_total(Rules(), (1, 2), 1) == ("1",)
    assert moves_for_total(preset("unlucky-seven"), full, 7) == ()
    assert moves_for_total(preset("two-to-go"), full, 7) == ("2+5", "1+2+4")
    assert moves_for_total(preset("thai"), full, 11) == ("6", "5")
