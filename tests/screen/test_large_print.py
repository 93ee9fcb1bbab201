import random

import pytest

from shutbox.rules import PRESETS
from shutbox.screen.draw import overflow
from tests.screen.draw_samples import link
from tests.support.player import TWELVE_PINS, Player


def large(**settings):
    return Player(panel__large_print=True, **settings)


def strips(box):
    return [f"{each.text} {each.value}".strip() for each in box.view.strips if any(each[:2])]


def seen_within(box, seconds):
    seen = []
    for _ in range(2 * seconds):
        seen += [line for line in strips(box) if line not in seen]
        box.pause(0.5)
    return seen


def test_a_move_shows_only_the_dice_what_is_needed_and_what_to_do():
    with large() as box:
        box.roll(3, 5)
        assert (box.view.dice.faces, box.view.figure) == ((3, 5), "8")
        assert strips(box) == ["Need", "Flip 8"]
        box.flip_down(2)
        assert (box.view.figure, strips(box)) == ("6", ["Need", "Flip more"])
        box.flip_down(7)
        assert (box.view.figure, strips(box)) == ("1", ["Too much", "Lift a tile"])
        box.flip_up(7)
        box.flip_down(6)
        assert (box.view.figure, strips(box)) == ("✓", ["Right", "Now tap"])
        assert box.panel_is_true


def test_the_menu_turns_it_on_and_off_without_opening_the_panel_again():
    with Player() as box:
        screen = box.loop._display.screen
        box.choose("More", "Eyes and hands", "Large print")
        assert "1\xa0\xa0Large print on" in strips(box) and box.panel_is_true
        box.choose("Large print")
        assert not hasattr(box.view, "strips") and box.loop._display.screen is screen


def test_misplaced_tiles_are_named_as_there_is_no_row():
    with large() as box:
        box.flip_down(1, 2, 4, 5, 9)
        assert box.view.prompt == "Lift 1, 2, 4, 5, 9"


def test_every_score_has_its_turn():
    with large(players=8) as box:
        for _ in range(8):
            box.flip_up("all")
            box.score_18()
        seen = " ".join(seen_within(box, 12))
        assert all(f"P{seat} ★1 18" in seen for seat in range(1, 9))


def test_a_fault_takes_turns_with_the_prompt_and_leaves_the_dice():
    with large() as box:
        box.roll(3, 5)
        box.low_power = True
        assert seen_within(box, 9) == ["Need", "Flip 8", "Low power"]
        assert box.view.figure == "8"


def test_help_has_every_word_that_it_has_in_small_letters():
    def read(box, lines):
        box.choose("Help", "Scoring")
        first, words = box.view.lines, []
        while not words or box.view.lines != first:
            words += " ".join(lines(box.view)).split()
            box.tap()
        return words

    with Player() as small, large() as box:
        expected = read(small, lambda view: (line.label for line in view.lines))
        assert read(box, lambda view: (s.text for s in view.strips[:3])) == ["Scoring", *expected]


def test_the_qr_code_stays_private():
    with large() as box:
        box.command("offer_link", modules=list(link().modules), lines=["Watch"], seconds=600)
        box.choose("More", "Phone link")
        assert box.view.modules and box.snapshot.public().private


@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_is_cut_off_or_overlaps_in_any_game(preset):
    """`Player` checks the screen after each action."""
    chance = random.Random(preset)
    players = 2 if preset in ("long", "roman-cats") else chance.choice((1, 3))
    settings = {"dice": chance.choice(("box", "own", "wooden")), "pins__tiles": TWELVE_PINS}
    if preset == "full-house":
        settings["scoring"] = "digits"
    with large(preset=preset, players=players, **settings) as box:
        for seat, name in enumerate(("Wilhelmina Webb", "さくら", "W" * 16)[:players], 1):
            box.name(seat, name)
        for _ in range(16):
            box.play_a_step()
        box.press()
        box.wait(200)
        assert overflow(box.view) == ()
