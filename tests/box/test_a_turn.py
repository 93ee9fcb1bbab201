import pytest

from shutbox.screen.views import Celebration, Title

ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9]


def test_the_first_screen_says_what_to_do(box):
    assert box.status.to_json() == {
        "phase": "ready", "player": 1, "open": ALL, "dice": [], "flipped": [], "verdict": None,
        "misplaced": [], "hint": None, "scores": [0], "winners": [], "faults": [], "names": [None],
        "text": ["Hold 2 s: menu", "Open 45", "Shut the Box", "Tap the button to roll"],
    }  # fmt: skip
    assert isinstance(box.view, Title)
    assert box.virtual.panel.lit and box.panel_is_true


def test_the_screen_follows_a_change_of_mind(box):
    box.roll(3, 5)
    assert "Need 8" in box.text
    box.flip_down(7)
    assert (box.status.verdict, "Need 1" in box.text) == ("short", True)
    box.flip_down(3)
    assert (box.status.verdict, "Too much 2" in box.text) == ("over", True)
    box.flip_up(7)
    box.flip_down(5)
    assert (box.status.verdict, box.status.flipped, box.status.open) == ("exact", [3, 5], ALL)
    box.roll(6, 6)
    assert (box.status.open, box.status.dice) == ([1, 2, 4, 6, 7, 8, 9], [6, 6])
    assert "Open 37" in box.text


@pytest.mark.parametrize(
    ("flipped", "why"), [((), "Flip some tiles"), ((7,), "Short by 1"), ((9,), "1 too much")]
)
def test_a_refused_tap_says_why_and_keeps_the_dice(box, flipped, why):
    box.roll(3, 5)
    box.move(flipped, True)
    box.roll(1, 1)
    assert (box.status.dice, box.status.open) == ([3, 5], ALL)
    assert why in box.text


def test_a_roll_with_no_move_ends_the_turn_and_the_result_stays(box):
    box.score_18()
    assert (box.status.phase, box.status.scores, box.status.winners) == ("match-over", [18], [1])
    assert box.status.misplaced == [1, 2, 4, 5, 7, 8]
    assert "win" not in box.text
    box.tap()
    assert box.status.phase == "match-over"
    box.flip_up("all")
    assert "Good 18" in box.text and "No move for 4" in box.text
    box.roll(1, 2)
    assert (box.status.phase, box.status.dice, box.status.scores) == ("choosing", [1, 2], [0])


def test_the_last_tile_counts_once_it_has_been_still_for_half_a_second(box):
    box.leave_1_2_and_6()
    box.move([1, 2, 6], True)
    box.wait(0.45)
    assert box.status.phase == "choosing"
    box.wait(0.15)
    assert (box.status.phase, box.status.scores) == ("match-over", [0])
    assert isinstance(box.view, Celebration) and "you win" in box.text


def test_a_tap_on_the_last_tile_only_confirms_it(box):
    box.leave_1_2_and_6()
    box.move([1, 2, 6], True)
    box.wait(0.35)
    box.press_for(0.3)
    box.pause(5)
    assert (box.status.phase, box.status.dice) == ("match-over", [4, 5])


@pytest.mark.parametrize(("gesture", "dice"), [("tap", 1), ("hold", 2)])
def test_with_six_or_less_open_a_tap_rolls_one_die_and_a_hold_two(box, gesture, dice):
    box.leave_1_2_and_6(then=(3, 3))
    box.flip_down(6)
    assert "Tap: 1 die  Hold: 2 dice" in box.text
    box.dice(1, 2)
    getattr(box, gesture)()
    assert len(box.status.dice) == dice


def test_tile_1_alone_is_always_one_die(box):
    box.leave_1_2_and_6(then=(4, 4))
    box.flip_down(2, 6)
    box.dice(1, 1)
    box.hold()
    assert box.status.dice == [1]


def test_in_the_pub_game_a_tap_rolls_two_while_more_than_six_is_open(make_box):
    box = make_box(preset="pub")
    box.roll(6, 6)
    box.shut(9, 3, then=(6, 6))
    box.shut(8, 4, then=(6, 6))
    box.flip_down(7, 5)
    assert "Tap: 2 dice  Hold: 1 die" in box.text


def test_a_tile_down_before_a_roll_is_pointed_at(box):
    box.flip_down(4)
    box.roll(3, 5)
    assert (box.status.phase, box.status.misplaced) == ("ready", [4])
    assert "Lift tile 4" in box.text
    box.flip_up(4)
    box.tap()
    assert box.status.dice == [3, 5]


def test_a_shut_tile_cannot_be_used_again(box):
    box.roll(1, 2)
    box.shut(3, then=(4, 4))
    box.flip_up(3)
    box.flip_down(8)
    box.tap()
    assert (box.status.misplaced, box.status.dice) == ([3], [4, 4])
    box.flip_up(8)
    box.flip_down(3, 5)
    assert (box.status.flipped, box.status.verdict) == ([5], "short")


def test_lifting_every_tile_ends_nothing(make_box):
    box = make_box(players=2)
    box.roll(3, 5)
    box.shut(3, 5, then=(4, 5))
    box.flip_up("all")
    box.tap()
    box.pause(4)
    assert box.status.phase == "choosing"
    assert "Still P1's turn" in box.text and "New match" in box.text


def test_while_the_button_is_down_the_screen_says_what_letting_go_will_do(box):
    box.roll(3, 5)
    box.move([0], True)
    box.pause(0.3)
    assert box.view.pressed and "not yet" in box.view.prompt
    box.pause(0.5)
    assert box.view.prompt == "Let go: hint (unranks you)"
    box.pause(1.3)
    assert box.status.phase == "menu"


@pytest.mark.parametrize(
    "game", [{}, {"players": 2, "match": "rounds"}, {"preset": "roman-cats", "first_player": 1}]
)
def test_the_dice_tumble_for_under_a_second_and_give_nothing_away(make_box, game):
    films = []
    for faces in ((3, 4), (1, 1)):  # the second has no move
        box = make_box(**game)
        box.roll(1, 2)
        box.flip_down(1, 2)
        box.dice(*faces)
        box.press_for(0.1)
        films.append([])
        for _ in range(10):
            box.wait(0.055)
            films[-1].append(box.picture.tobytes())
        box.wait(0.4)
        assert box.view.dice.tumble is None
    assert films[0] == films[1] and len(set(films[0])) > 5


def test_a_press_during_the_tumble_only_ends_it(box):
    box.dice(3, 5, 2, 2)
    box.press_for(0.1)
    box.wait(0.1)
    box.move([8], True)
    box.press_for(0.1)
    box.wait(0.1)
    assert box.view.dice.tumble is None
    assert (box.status.dice, box.status.verdict) == ([3, 5], "exact")


def test_a_celebration_does_not_hold_the_button_up(box):
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    box.move(ALL, False)
    box.roll(2, 3)
    assert box.status.dice == [2, 3]


def test_the_gesture_times_are_settings(make_box):
    box = make_box(button__hold=1.5, button__menu=4)
    box.roll(3, 5)
    box.press_for(1.0)
    box.pause()
    assert box.status.hint is None
    box.press_for(2.5)
    box.pause()
    assert (box.status.phase, box.status.hint) == ("choosing", [8])


@pytest.mark.parametrize("sound", [True, False])
def test_the_buzzer_sounds_if_it_may_and_always_stops(make_box, sound):
    box = make_box(box__sound=sound)
    buzzer = box.wires.factory.pin(18)
    box.score_18()
    assert any(change.state for change in buzzer.states) == sound
    assert not buzzer.state
