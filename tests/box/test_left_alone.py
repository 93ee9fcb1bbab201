import pytest


def test_an_idle_match_asks_and_a_tap_goes_on(box):
    box.roll(3, 5)
    box.pause(120)
    assert "Still playing?" in box.text
    box.tap()
    assert "Need 8" in box.text and box.status.dice == [3, 5]


def test_a_right_move_also_answers(box):
    box.roll(3, 5)
    box.pause(120)
    box.shut(8, then=(2, 2))
    assert box.status.dice == [2, 2]


def test_a_stranger_gets_the_settings_files_game_and_the_old_one_can_be_resumed(make_box):
    box = make_box(preset="pub")
    box.choose("Game", "Thai")
    box.choose("Players", "3 players")
    box.roll(3, 5)
    box.pause(120)
    box.hold()
    assert (box.status.phase, box.status.scores, box.state.match.rules.preset) == (
        "ready",
        [0],
        "pub",
    )
    box.choose("Resume match")
    assert (box.status.dice, box.status.scores) == ([3, 5], [0, 0, 0])


def test_it_attracts_then_dims_then_goes_dark(box):
    box.score_18()
    box.flip_up("all")
    box.pause(120)
    headings = set()
    for _ in range(20):
        box.pause(3)
        headings.add(box.view.heading)
    assert {"No move for 4", "How to play", "Tonight", "Faces rolled"} <= headings
    assert box.snapshot.scene.brightness == "on"
    box.pause(130)
    assert box.snapshot.scene.brightness == "dim" and box.virtual.panel.lit
    box.pause(600)
    assert not box.virtual.panel.lit


def test_a_still_picture_keeps_shifting(box):
    box.roll(3, 5)
    box.pause(120)
    pictures = set()
    for _ in range(6):
        box.pause(21)
        pictures.add(box.picture.tobytes())
    assert len(pictures) >= 4


@pytest.mark.parametrize("switch", [0, 4])
def test_any_switch_wakes_a_dark_screen_and_does_no_more(box, switch):
    box.pause(1000)
    box.move([switch], True)
    box.pause()
    box.move([switch], False)
    box.pause()
    assert box.virtual.panel.lit and box.panel_is_true
    assert box.status.phase == "ready"


def test_in_the_dark_the_loop_sleeps_for_seconds_at_a_time(box):
    box.roll(3, 5)
    box.pause(1000)
    start, wake_ups = box.now, 0
    while box.now < start + 100:
        box.advance_to(box.next_deadline())
        wake_ups += 1
    assert wake_ups <= 21


def test_between_matches_a_hold_brings_back_the_house_game(box):
    box.choose("Players", "8 players")
    box.pause(122)
    assert box.view.prompt == "Or hold for the house game"
    box.hold()
    assert (box.status.phase, box.status.scores) == ("ready", [0])
    box.pause(122)
    box.hold()
    assert box.status.phase == "choosing"


def test_a_group_that_comes_back_gets_its_match_its_tally_and_its_rematch(box):
    box.choose("Players", "3 players")
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    box.flip_up("all")
    box.roll(3, 5)
    box.shut(8, then=(4, 5))
    box.flip_up("all")
    for _ in range(2):  # strangers, who roll once and walk off
        box.pause(121)
        box.hold()
        box.tap()
    box.power_cut()
    box.choose("Resume match")
    assert (box.status.dice, box.state.saved.wins) == ([4, 5], (1, 0, 0))
    box.play_to_the_end()
    box.flip_up("all")
    box.tap()
    assert len(box.status.scores) == 3
