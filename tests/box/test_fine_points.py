"""Exact times, exact words and rare turns of events, which whole games pass over."""

import pytest

from shutbox.box import coaching, events, idle, play, seating
from shutbox.box.debounce import Reading
from shutbox.box.effects import Solve
from shutbox.box.state import Press
from shutbox.box.step import step, switch_on
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.settings import Config, Layer
from tests.box.paging import chosen, lines, said


def test_a_refusal_is_shown_for_three_seconds(box):
    box.roll(3, 5)
    box.pace(0)
    box.tap()
    box.wait(2.9)
    assert said(box.state) == "Flip some tiles first"
    box.wait(0.2)
    assert said(box.state) is None


def test_the_screen_dims_and_goes_dark_on_the_second(box):
    since = box.state.idle.active_at
    at = [idle.brightness(replace(box.state, now=since + t)) for t in (299, 300, 899, 900)]
    assert at == ["on", "dim", "dim", "dark"]


def test_a_refusal_names_the_tile_that_the_first_move_needs(make_box):
    box = make_box(preset="three-to-go")
    box.roll(4, 4)
    box.flip_down(8)
    box.tap()
    assert said(box.state) == "The first move needs 3"


def test_whoever_opens_tiles_is_told_to_put_one_back(make_box):
    box = make_box(preset="long", losing_roll=12)
    box.roll(4, 5)
    box.shut(9, then=(6, 6))
    box.roll(3, 5)  # no move, so the dice go back
    box.roll(4, 4)
    box.shut(8, then=(6, 6))
    box.roll(4, 4)
    box.flip_up(9)
    box.tap()
    assert said(box.state) == "1 too much: put one back"


def test_a_tap_waits_for_a_tile_that_is_still_bouncing(box):
    box.roll(3, 5)
    box.dice(1, 1)
    box.press_for(0.1)
    box.wait(0.02)
    for down in (True, False) * 4 + (True,):
        box.move([8], down)
        box.wait(0.01)
    box.pause()
    assert 8 not in box.status.open


def test_a_button_that_is_down_at_switch_on_does_nothing(box):
    box.unplug()
    box.press()
    box.plug()
    assert box.state.input.press == Press(box.state.input.press.since, spent=True)
    box.release()
    assert (box.status.phase, box.status.dice) == ("ready", [])


def test_a_hint_is_asked_for_once(box):
    box.roll(3, 5)
    asked = coaching.ask_for_hint(box.state)
    assert asked.coaching.thinking
    assert [each.question for each in asked.effects if isinstance(each, Solve)] == ["hint"]


def test_the_box_waits_longer_after_a_pass_so_that_people_can_follow(make_box):
    def pause_before_the_boxes_roll(faces, tiles):
        box = make_box(preset="roman-cats", opponent="casual", first_player=1, losing_roll=12)
        box.roll(*faces) if tiles else box.dice(*faces)
        box.flip_down(*tiles)
        box.press_for(0.1)
        box.wait(0.1)
        return box.state.coaching.opponent_at - box.state.saving.changed_at

    assert pause_before_the_boxes_roll((4, 5), [9]) == pytest.approx(0.4)
    assert pause_before_the_boxes_roll((6, 6), []) == pytest.approx(1.8)


def test_a_roll_that_the_card_refused_is_marked_unsaved(box):
    box.card_delay = 5
    box.roll(3, 5)
    state, _ = step(box.state, events.Saved(box.state.saving.serial, on_disk=False))
    assert state.match.marks == {"unsaved"}


def test_the_doctor_tries_another_controller_and_counts_the_presses(make_box):
    box = make_box(panel__contrast=99)
    box.command("show_test", driver="sh1106", seconds=10)
    box.tap(2)
    operator = box.state.operator
    assert operator.panel_trial.panel == replace(box.state.settings.panel, driver="sh1106")
    assert (operator.test_presses, box.status.dice) == (2, [])


def test_a_restore_brings_its_choices(box):
    house, table = {"game.scoring": "count"}, {"game.players": 3}
    state, _ = step(box.state, events.Restored(house, table))
    assert (state.latest.house, state.latest.table) == (house, table)
    assert state.latest.match.names == ("", "", "")


def test_a_switch_that_the_command_line_fixes_is_refused(box):
    fixed = Config(overrides=Layer.checked("--set", {"box.sound": True}))
    state = chosen(replace(box.state, config=fixed), "More", "Sound")
    assert (said(state), state.latest.table) == ("Fixed by the house", {})


def test_playing_alone_wins_nothing_for_the_tally(box):
    box.pace(0.7)
    box.score_18()
    assert (box.status.winners, box.state.saved.evening) == ([1], ())


def test_a_seat_that_gets_a_name_takes_its_earlier_wins(make_box):
    box = make_box(players=2, dice="wooden", first_player=1)
    for tiles in ((8, 9), (7,), (6,)):  # a whole match, and the first turn of the next
        box.flip_up("all")
        box.flip_down(*tiles)
        box.hold()
    box.name(1, "Ann")
    assert [win.who for win in box.state.saved.evening] == ["Ann"]


def test_merging_two_who_sit_together_unsigns_one_seat(make_box):
    box = make_box(players=2)
    box.name(1, "Ann")
    box.name(2, "Bob")
    assert seating.renamed(box.state.saved, "Ann", "BOB").match.names == ("", "Bob")


def test_the_last_tile_of_a_game_cannot_be_given_up(make_box):
    box = make_box(pins__tiles=[17], tiles=[1])
    state = chosen(box.state, "More", "A tile is stuck", "Tile 1")
    assert (said(state), state.latest.ignored) == ("That leaves no game", ())


def test_a_tile_left_down_from_the_menu_counts_towards_the_boxs_own_roll(box):
    box.roll(3, 5)
    box.menu()
    box.flip_down(8)
    box.menu()
    assert (box.status.flipped, box.status.verdict) == ([8], "exact")


def test_the_box_shows_its_own_move_as_right(make_box):
    box = make_box(opponent="casual", players=2, first_player=2)
    box.roll(4, 5)
    assert (box.status.flipped, box.status.verdict) == ([9], "exact")
    box.dice(4, 4)
    box.wait(1.5)
    assert (box.status.dice, 9 in box.status.open) == ([4, 4], False)


def test_with_wooden_dice_a_doubtful_tile_is_never_given_up_unasked(make_box):
    box = make_box(dice="wooden")
    box.flip_down(4)
    for _ in range(5):  # one ends the turn, and three are refused as the tile is still down
        box.hold()
    assert lines(box.state) == ["Which is stuck?", "None of them", "Tile 4"]
    assert box.state.saved.ignored == ()


def test_pins_that_are_reassigned_are_read_afresh_but_move_nothing(box):
    reading = Reading(seen=frozenset({3}), settled=frozenset({3}))
    state, effects = step(box.state, events.Sensed(reading, rewired=True))
    assert (state.input.switches, effects) == (reading, ())


def test_the_last_tile_waits_while_the_doctor_has_the_panel(make_box):
    box = make_box(pins__tiles=[17, 27], tiles=[1, 2])
    box.roll(3)
    box.command("show_test", driver="sh1106", seconds=10)
    box.flip_down(1, 2)
    assert not box.state.match.over
    box.wait(10)
    assert box.status.scores == [0] and box.state.match.over


def test_faces_that_were_fixed_at_the_start_mark_the_match(box):
    state, _ = step(play.start(box.state, 2), events.Rolled((3, 5), fixed=True))
    assert state.latest.match.marks == {"trial"}


def test_a_box_with_bad_settings_starts_on_the_page_that_explains_them(box):
    faults = {"settings": (Fault.of("bad-settings", problem="no such key"),)}
    state = switch_on(box.state.config, box.state.saved, Reading(), 0.0, "a", faults=faults)
    assert lines(state) == ["Faults"]


def test_with_own_dice_a_hold_says_that_there_is_no_move(make_box):
    box = make_box(dice="own")
    box.flip_down(9)
    box.tap()
    box.hold()
    assert (box.status.phase, box.status.scores) == ("match-over", [36])
