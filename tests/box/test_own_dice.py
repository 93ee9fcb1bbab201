"""People with dice in their hand: `own` referees each throw, and `wooden` each turn."""

import pytest

from shutbox.box.mode import mode
from shutbox.rules import PRESETS
from tests.support.player import TWELVE_PINS

ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9]


def throw(box, *moves):
    for tiles in moves:
        box.flip_down(*tiles)


def board(box):
    return [(record.name, record.average) for record in box.state.summary.boards[-1].records]


class TestOwn:
    @pytest.mark.parametrize(
        ("moves", "why"), [([(8,), (3, 9), (7,)], "after each throw"), ([(1,)], "show 2 to 12")]
    )
    def test_a_hold_never_scores_tiles_that_lie_shut(self, make_box, moves, why):
        box = make_box(dice="own")
        throw(box, *moves)
        box.hold()
        assert box.status.phase == "choosing" and why in box.text

    @pytest.mark.parametrize("pause", [125, 400, 1000, 3 * 3600])
    def test_a_hold_after_a_long_think_still_ends_the_turn(self, make_box, pause):
        box = make_box(dice="own")
        box.shut(8)
        box.wait(pause)
        box.hold()
        assert (box.status.phase, box.status.scores) == ("match-over", [37])

    def test_the_next_day_it_asks_after_all(self, make_box):
        box = make_box(dice="own")
        box.shut(8)
        box.wait(5 * 3600)
        box.tap()
        assert mode(box.state) == "still-playing"

    def test_a_last_move_that_confirmed_itself_can_be_taken_back(self, make_box):
        box = make_box(dice="own")
        for move in ((9, 3), (8, 4), (7, 5)):
            box.shut(*move)
        box.flip_down(1, 2, 6)
        assert board(box) == [("", 0)]
        box.choose("Take back")
        assert (box.status.phase, box.status.open) == ("choosing", [1, 2, 6])
        assert list(box.records.results()) == []
        box.flip_up(1, 2, 6)
        box.hold()
        assert (box.status.scores, box.state.match.ranked) == ([9], False)


class TestWooden:
    @pytest.fixture
    def box(self, make_box):
        return make_box(dice="wooden")

    def test_a_whole_turn_takes_one_press_and_a_knock_costs_nothing(self, box):
        throw(box, (8,), (3, 9))
        box.tap(times=8)
        throw(box, (7,))
        assert (box.status.phase, box.status.faults) == ("choosing", [])
        box.hold()
        assert (box.status.phase, box.status.scores) == ("match-over", [18])
        assert board(box) == [("", 18)]

    def test_a_shut_box_needs_the_hold_too(self, box):
        throw(box, ALL)
        box.pause(5)
        assert box.status.phase == "choosing"
        box.hold()
        assert (box.status.phase, box.status.scores) == ("match-over", [0])

    @pytest.mark.parametrize("tiles", [(1,), ()])
    def test_a_row_that_no_throws_could_leave_is_refused(self, box, tiles):
        box.move(tiles, True)
        for _ in range(8):  # nor do more holds cost a tile
            box.hold()
        assert (box.state.match.log, box.state.saved.ignored) == ((), ())

    def test_the_next_turn_and_the_rematch_need_no_press_either(self, make_box):
        box = make_box(dice="wooden", players=2)
        for tiles, scores in (((9, 8), [28, 0]), ((9,), [28, 36]), ((7,), [0, 38])):
            throw(box, *((tile,) for tile in tiles))
            box.hold()
            assert box.status.scores == scores
            for tile in tiles:
                box.flip_up(tile)
            assert box.status.scores == scores

    @pytest.mark.parametrize("pause", [125, 1000])
    def test_a_pause_in_the_first_turn_loses_nothing(self, make_box, pause):
        box = make_box()
        box.choose("Whose dice?", "Our wooden dice")
        box.name(1, "Ann")
        box.pause(pause)
        throw(box, (8,))
        box.pause(pause)
        box.hold()
        assert (box.status.scores, box.status.names) == ([37], ["Ann"])

    def test_a_power_cut_in_mid_turn_loses_nothing(self, make_box, tmp_path):
        box = make_box(tmp_path, dice="wooden", players=2)
        throw(box, (9,))
        box.hold()
        box.flip_up("all")
        throw(box, (8,))
        box.power_cut()
        throw(box, (7,))
        box.hold()
        assert box.status.scores == [36, 30]

    def test_take_back_undoes_a_hold(self, box):
        throw(box, (8,))
        box.hold()
        box.choose("Take back")
        throw(box, (7,))
        box.hold()
        assert box.status.scores == [30]

    def test_a_tile_flipped_for_the_menu_is_no_part_of_the_turn(self, box):
        throw(box, (2, 6))
        box.menu()
        box.pick(2)
        box.menu()
        box.menu()
        box.flip_down(3)
        box.menu()
        assert (box.status.flipped, box.status.misplaced) == ([2, 6], [3])

    def test_it_has_no_review(self, make_box):
        box = make_box(dice="wooden", box__review=True)
        throw(box, (8,))
        box.hold()
        box.choose("More")
        assert "Luck and skill" not in box.menu_labels()

    def test_a_turn_of_roman_cats_is_one_tap(self, make_box):
        box = make_box(dice="wooden", preset="roman-cats", first_player=1)
        box.shut(9, 3)
        box.tap()
        box.shut(8, 7)
        assert (box.status.scores, box.status.player) == ([12, 0], 1)
        box.flip_up(7)
        box.tap()
        assert (box.status.scores, box.status.player) == ([20, 0], 2)

    def test_in_the_long_game_one_shuts_and_the_other_lifts(self, make_box):
        box = make_box(dice="wooden", preset="long")
        throw(box, (9,), (8,))
        box.hold()
        box.flip_down(3)
        assert (box.status.player, box.status.misplaced) == (2, [3])
        box.flip_up("all")
        box.hold()
        assert box.status.winners == [2]


@pytest.mark.parametrize("dice", ["own", "wooden"])
class TestWhatTheBoxCannotSee:
    @pytest.mark.parametrize(("gesture", "seat"), [("tap", 1), ("hold", 2)])
    def test_who_won_the_roll_off(self, make_box, dice, gesture, seat):
        box = make_box(dice=dice, preset="roman-cats")
        assert mode(box.state) == "who-starts"
        getattr(box, gesture)()
        assert (box.status.phase, box.status.player) == ("choosing", seat)

    def test_among_three_a_flip_says_who(self, make_box, dice):
        box = make_box(dice=dice, preset="roman-cats", players=3)
        box.hold()
        box.pick(3)
        assert (box.status.phase, box.status.player) == ("choosing", 3)

    @pytest.mark.parametrize(("gesture", "winner"), [("tap", 1), ("hold", 2)])
    def test_the_comeback(self, make_box, dice, gesture, winner):
        box = make_box(dice=dice, preset="roman-cats", first_player=1, comeback=True)
        for move in ((9,), (8, 4), (6,), (7, 2)):
            box.shut(*move)
        box.flip_down(1, 3, 5)
        if dice == "wooden":
            box.tap()
        assert mode(box.state) == "comeback-made"
        getattr(box, gesture)()
        assert box.status.winners == [winner]

    @pytest.mark.parametrize("preset", PRESETS)
    def test_every_game_plays_to_its_end_and_again(self, make_box, dice, preset):
        limit = {"limit": 40} if preset == "count-up" else {}
        box = make_box(dice=dice, preset=preset, players=2, pins__tiles=TWELVE_PINS, **limit)
        for _ in range(2):
            assert box.play_to_the_end().winners
        assert len(list(box.records.results())) == 2

    @pytest.mark.parametrize("preset", ["classic", "roman-cats", "long"])
    def test_an_opponent_rolls_the_boxs_dice(self, make_box, dice, preset):
        box = make_box(dice=dice, preset=preset, opponent="casual", first_player=2)
        box.play_to_the_end()
        for turn in box.state.match.progress.turns:
            assert all(bool(play.faces) == (turn.seat == 2) for play in turn.plays)
