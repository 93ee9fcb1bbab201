import random

import pytest

from shutbox.box.menu.navigation import current_page
from shutbox.rules import check
from shutbox.text.menu import TOPICS
from tests.support.player import TWELVE_PINS


def test_four_players_are_rolling_after_four_actions(box):
    box.menu()
    box.flip_down(2)
    box.flip_down(4)
    assert box.status.phase == "ready" and box.status.scores == [0, 0, 0, 0]
    box.flip_up("all")
    box.roll(3, 5)
    assert box.status.phase == "choosing"


def test_the_menu_closes_by_back_by_a_long_press_and_by_itself(box):
    box.choose("Back")
    assert box.status.phase == "ready"
    box.menu()
    box.menu()
    assert box.status.phase == "ready"
    box.menu()
    box.pause(18)
    assert box.status.phase == "menu"
    box.pause(1)
    assert box.status.phase == "ready"


def test_a_sleeve_across_the_tiles_picks_nothing(box):
    box.menu()
    box.flip_down(1, 2, 3)
    assert current_page(box.state).title.kind == "menu"


def test_a_change_of_rules_waits_for_the_next_match_even_through_a_power_cut(box):
    box.roll(3, 5)
    box.choose("Game", "Thai")
    assert "From the next match" in box.text
    box.power_cut()
    box.flip_down(2, 6)
    assert box.status.verdict == "exact"
    box.choose("New match")
    assert (box.status.phase, box.state.match.rules.preset) == ("ready", "thai")


def test_a_match_left_for_a_new_one_can_be_resumed(box):
    box.roll(3, 5)
    box.shut(8, then=(2, 2))
    box.choose("New match")
    box.power_cut()
    box.choose("Resume match")
    assert (box.status.dice, box.status.open) == ([2, 2], [1, 2, 3, 4, 5, 6, 7, 9])


def test_a_take_back_brings_the_same_faces_and_leaves_the_leaderboards(box):
    box.roll(3, 5)
    box.shut(8, then=(6, 1))
    box.choose("Take back")
    assert (box.status.dice, box.status.flipped) == ([3, 5], [8])
    box.power_cut()
    box.flip_up(8)
    box.shut(3, 5, then=(2, 2))
    assert box.status.dice == [6, 1]
    box.play_to_the_end()
    box.menu()
    assert "Take back" not in box.menu_labels()
    assert not any(board.records for board in box.state.summary.boards)


def test_games_that_need_more_tiles_are_not_offered(box, make_box):
    box.choose("Game")
    assert not {"Ten", "Full house"} & set(box.menu_labels())
    wide = make_box(pins__tiles=TWELVE_PINS)
    wide.choose("Game", "Full house")
    assert wide.status.open == list(range(1, 13))


def test_a_game_picked_by_name_is_that_game_whatever_the_file_says(make_box):
    box = make_box(one_die="never", numerals="kanji")
    box.choose("Game", "Classic")
    assert (box.state.match.rules.preset, box.state.match.rules.numerals) == ("classic", "kanji")


def test_the_last_tile_asks_for_a_tap_once_the_menu_has_been_open(box):
    box.leave_1_2_and_6()
    box.move([1, 2, 6], True)
    box.choose("Back")
    assert box.view.prompt == "Tap to confirm"
    box.tap()
    assert box.status.scores == [0] and box.status.phase == "match-over"


def test_rules_that_clash_are_not_offered(make_box):
    box = make_box(preset="count-up")
    box.choose("House rules", "Match")
    assert box.menu_labels() == ["One round", "Several rounds", "Play to a limit", "Back"]
    cats = make_box(preset="roman-cats")
    cats.choose("Players")
    assert cats.menu_labels()[-2:] == ["4 players", "Back"]


def test_roman_cats_offers_the_quick_ending(make_box):
    box = make_box(preset="roman-cats")
    box.choose("House rules", "One die", "Quick ending: 6 or less")
    assert box.state.match.rules.one_die == "sum-6"


@pytest.mark.parametrize("preset", ["classic", "roman-cats"])
def test_every_house_rule_on_offer_gives_a_game(make_box, preset):
    box = make_box(preset=preset)
    box.choose("House rules")
    for rule in box.menu_labels()[:-2]:
        if rule in box.menu_labels():
            box.choose(rule)
            box.choose(box.menu_labels()[-2])
            check(box.state.match.rules, 9)
    box.menu()
    for _ in range(6):
        box.play_a_step()
    assert box.state.match.log


def test_choices_outlast_the_plug(box):
    box.choose("More", "Sound", "Hints", "Back")
    box.choose("House rules", "Numerals", "Kanji")
    box.power_cut()
    settings = box.state.settings
    assert (settings.box.sound, settings.game.hints) == (False, False)
    assert box.view.row.numerals == "kanji"


@pytest.mark.parametrize("topic", TOPICS.values())
def test_every_page_of_help_fits(box, topic):
    box.choose("Help", topic)
    first = box.view
    for _ in range(40):
        box.tap()
        if box.view == first:
            break
    assert box.view == first and first.heading == topic


def test_help_lists_the_moves_for_the_roll(box):
    box.roll(3, 4)
    box.choose("Help", "Moves for a total")
    box.hold()
    assert "7, 1+6, 2+5, 3+4, 1+2+4" in box.text.replace("\n", " ")


def test_a_score_is_signed_with_initials_and_they_come_first_next_time(box):
    box.score_18()
    assert "sign" in box.text
    box.flip_up("all")
    box.choose("Sign score", "New initials")
    for tile in (4, 1, 5, 3):
        box.pick(tile)
    box.choose("Done")
    assert next(box.records.results()).match.names == ("JO",)
    box.score_18()
    box.choose("Sign score")
    assert box.menu_labels()[0] == "JO"
    box.hold()
    box.choose("More", "Records")
    assert "JO 18.0 / 0" in box.text


def wander(box, seed, steps):
    chance = random.Random(seed)
    for _ in range(steps):
        kind = chance.random()
        if not box.state.menu:
            box.menu() if kind < 0.6 else box.wait(125) if kind < 0.65 else box.play_a_step()
        elif kind < 0.5:
            # Tile 1 is the operator's code, over and over.
            box.pick(
                1 if box.state.operator.private and kind < 0.3 else chance.choice(box.wires.tiles)
            )
        elif kind < 0.98:
            box.tap(chance.randrange(8))
            box.hold()
        else:
            box.power_cut()
        check(box.state.match.rules, box.state.wired)


@pytest.mark.parametrize("seed", range(3))
def test_wandering_about_the_menu_always_leaves_a_game(make_box, seed):
    wander(make_box(seed=seed, operator__code="1111", pins__tiles=TWELVE_PINS), seed, steps=80)


def selected(box):
    return next(line.label for line in box.view.lines if line.selected)


def test_a_fault_that_arrives_moves_no_item(box):
    box.choose("More")
    labels = box.menu_labels()
    box.tap(times=labels.index("Operator"))
    box.low_power = True
    box.pause(3)
    assert selected(box) == "Operator"
    assert box.menu_labels() == [*labels[:-1], "Faults", "Back"]


def test_another_game_keeps_the_dice_the_players_and_the_house_rules(make_box):
    box = make_box(dice="own", players=3)
    box.choose("House rules", "Tiles a move", "2")
    box.menu()
    for game in ("Pub", "Thai", "Roman Cats", "Classic"):
        box.choose("Game", game)
        rules = box.state.match.rules
        assert (rules.dice, rules.players, rules.max_tiles_per_move) == ("own", 3, 2)
    assert (rules.one_die, rules.move, rules.numerals) == ("sum-6", "sum", "arabic")


@pytest.mark.parametrize(
    ("settings", "path", "said"),
    [
        ({"scoring": "digits"}, ("Game", "Roman Cats"), "Reset: Scoring"),
        ({"players": 3}, ("Game", "The long game"), "Reset: Players"),
        ({"players": 2, "handicap": [0, 5]}, ("Players", "3 players"), "Reset: Handicap"),
        ({"players": 4, "teams": 2}, ("Players", "3 players"), "Reset: Teams"),
    ],
)
def test_what_no_longer_fits_is_named(make_box, settings, path, said):
    box = make_box(**settings)
    box.choose(*path)
    assert said in box.text


def test_a_handicap_is_set_a_seat_at_a_time(make_box):
    box = make_box(players=2)
    box.choose("House rules", "Handicap", "P2", "5")
    assert box.state.match.rules.handicap == (0, 5)


def test_a_houses_preset_is_offered_under_its_title(make_box):
    box = make_box(presets__friday__title="Friday night", presets__friday__losing_roll=7)
    box.choose("Game", "Friday night")
    assert box.state.match.rules.losing_roll == 7


def test_the_lock_covers_hints_and_dice(make_box):
    box = make_box(operator__lock_rules=True)
    for path in (["Whose dice?"], ["More", "Hints"]):
        box.choose(*path)
        assert "Locked" in box.text
    assert box.state.saved.table == {}


def test_on_a_slow_card_two_quick_choices_both_count(box):
    box.choose("House rules", "Tiles")
    box.card_delay = 2
    for tile in (1, 2):
        box.pick(tile)
    box.pause(10)
    assert box.state.match.rules.tiles == (3, 4, 5, 6, 7, 8, 9)
