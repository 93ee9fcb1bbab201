import pytest


def chatter(box, switch, seconds):
    for edge in range(int(seconds * 100)):
        box.wires.move(switch, edge % 2 == 0)
        box.wait(0.01)
    box.move([switch], False)


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "ssd1315", "sh1106"])
def test_play_goes_on_without_the_panel_and_it_returns_whole(make_box, driver, bus):
    box = make_box(panel__driver=driver, panel__bus=bus)
    box.connect_panel(False)
    box.roll(4, 5)
    box.flip_down(9)
    assert box.status.verdict == "exact"
    assert bool(box.status.faults) == (bus == "i2c")  # SPI has no answer to miss
    box.connect_panel(True)
    box.pause(10)
    assert box.status.faults == [] and box.virtual.panel.lit and box.panel_is_true


def test_a_panel_that_is_missing_at_the_start_is_found_later(box):
    box.connect_panel(False)
    box.power_cut()
    assert "panel" in box.status.faults[0]
    box.connect_panel(True)
    box.pause(10)
    assert box.status.faults == [] and box.panel_is_true


def test_a_panel_that_silently_forgot_its_set_up_is_revived(box):
    box.connect_panel(False)
    box.connect_panel(True)
    box.pause(10)
    assert box.virtual.panel.lit and box.panel_is_true


def test_a_chattering_switch_is_named_and_not_listened_to_until_it_is_quiet(box):
    box.roll(3, 5)
    chatter(box, 4, 1.5)
    assert "Tile 4 noisy" in box.text
    assert box.wires.factory.pin(23).when_changed is None
    box.pause(5)
    assert box.status.faults == []
    box.flip_down(4)
    assert box.status.flipped == [4]


def test_a_chattering_button_presses_nothing(box):
    chatter(box, 0, 5)
    assert "Button noisy" in box.text
    box.pause(5)
    assert box.status.phase == "ready"


def test_a_stuck_button_is_named(box):
    box.press()
    box.pause(30)
    assert "Button stuck" in box.text


def test_under_voltage_is_shown_long_enough_to_be_read(box):
    box.low_power = True
    box.pause(2.5)
    box.low_power = False
    box.pause(30)
    assert "Low power" in box.text
    box.pause(40)
    assert box.status.faults == []


def top_lines(box):
    """What the top line says in the next few seconds, with the supply low."""
    box.low_power = True
    box.pause(2.5)
    seen = set()
    for _ in range(8):
        box.pause(1)
        seen.add((box.view.heading, box.view.alert))
    return seen


def test_a_standing_fault_takes_turns_with_the_score_to_beat(make_box):
    box = make_box(players=2)
    box.score_18()
    box.flip_up("all")
    box.roll(3, 5)
    assert top_lines(box) == {("P2 to beat 18", ""), ("", "Low power")}


def test_a_standing_fault_takes_turns_with_the_cats_scores(make_box):
    box = make_box(preset="roman-cats", first_player=1)
    box.roll(6, 6)
    box.shut(9, 3, then=(3, 4))
    assert top_lines(box) == {("P1:12  P2:0", ""), ("", "Low power")}


def test_a_fault_stays_put_where_it_hides_nothing_that_matters(box):
    assert top_lines(box) == {("", "Low power")}
    box.roll(3, 5)
    assert top_lines(box) == {("Classic", "Low power")}


class TestADeadSwitch:
    @pytest.fixture
    def without_4(self, box):
        box.wires.stick(4, True)
        box.tap(times=3)
        assert "Tile 4 stuck" in box.text and "without it" in box.text
        box.hold()
        return box

    def test_it_is_ignored_and_is_a_rule_set_of_its_own(self, without_4):
        box = without_4
        box.power_cut()
        assert (box.status.open, box.status.misplaced) == ([1, 2, 3, 5, 6, 7, 8, 9], [])
        assert "Tile 4" in box.status.faults[0]
        box.play_to_the_end()
        assert [rules.key for rules in box.records.rule_sets()] == ["tiles=1,2,3,5,6,7,8,9"]

    def test_it_returns_once_it_works(self, without_4):
        box = without_4
        box.wires.stick(4, None)
        box.pause(3)
        assert (len(box.status.open), box.status.faults) == (9, [])

    def test_mended_in_mid_match_it_waits_for_the_next(self, without_4):
        box = without_4
        box.roll(3, 5)
        box.wires.stick(4, None)
        box.pause(3)
        assert 4 not in box.status.open
        box.play_to_the_end()
        box.flip_up("all")
        box.roll(3, 5)
        assert 4 in box.status.open

    def test_one_that_never_reads_down_is_found_in_mid_turn(self, box):
        box.wires.stick(5, False)
        box.roll(3, 5)
        box.flip_down(3, 5)
        box.tap(times=3)
        assert "Tile 5 stuck" in box.text
        box.hold()
        assert (box.status.dice, 5 in box.status.open) == ([3, 5], False)
        box.flip_up(3)
        box.shut(8, then=(1, 1))
        assert box.status.dice == [1, 1]

    def test_a_rule_that_needed_it_goes_too(self, make_box):
        box = make_box(preset="two-to-go")
        box.wires.stick(2, True)
        box.tap(times=3)
        box.hold()
        box.roll(3, 5)
        assert box.status.phase == "choosing"

    def test_moving_the_tile_withdraws_the_offer(self, box):
        box.flip_down(4)
        box.tap(times=3)
        box.flip_up(4)
        box.dice(3, 5)
        box.hold()
        assert (len(box.status.open), box.status.dice) == (9, [3, 5])

    def test_trying_other_tiles_brings_the_dice_back(self, box):
        box.roll(3, 5)
        box.flip_down(3)
        box.tap(times=3)
        box.flip_down(1)
        assert "Need 4" in box.text
        box.hold()
        assert (len(box.status.open), box.status.hint) == (9, [8])

    def test_refusals_that_are_not_over_a_tile_blame_none(self, make_box):
        box = make_box(hints=False)
        box.roll(3, 5)
        for _ in range(8):
            box.hold()
        for _ in range(40):
            box.press_for(0.04)
            box.wait(0.04)
        box.pause(5)
        assert (len(box.status.open), box.status.faults) == (9, [])

    def test_the_only_move_counts_though_it_needed_the_dead_tile(self, box):
        box.wires.stick(2, False)
        box.roll(1, 1)
        box.flip_down(2)
        box.tap(times=5)
        box.dice(4, 5)
        box.hold()
        assert (box.status.phase, box.status.dice, 2 in box.status.open) == (
            "choosing",
            [4, 5],
            False,
        )

    def test_so_does_one_that_shuts_the_box_but_it_does_not_rank(self, box):
        box.leave_1_2_and_6()
        box.wires.stick(6, False)
        box.flip_down(1, 2, 6)
        box.tap(times=3)
        box.hold()
        assert (box.status.scores, box.state.match.ranked) == ([0], False)
