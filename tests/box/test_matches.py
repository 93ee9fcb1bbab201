import pytest

from shutbox.rules import PRESETS
from shutbox.screen.views import Standings
from tests.support.player import TWELVE_PINS


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_plays_to_its_end_and_again(make_box, preset):
    box = make_box(preset=preset, pins__tiles=TWELVE_PINS)
    for _ in range(2):
        assert box.play_to_the_end().winners
    assert [result.match.rules.preset for result in box.records.results()] == [preset] * 2
    assert box.panel_is_true


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("form", ["round", "rounds", "elimination", "limit"])
@pytest.mark.parametrize("more", [{}, {"dice": "own"}, {"row": "shared"}])
def test_every_format_plays_to_its_end(make_box, form, players, more):
    if more == {"row": "shared"} and (players == 1 or form == "elimination"):
        more = {"scoring": "count", "numerals": "kanji"}
    limit = {"limit": 8 if "scoring" in more else 30} if form in ("elimination", "limit") else {}
    box = make_box(match=form, players=players, **limit, **more)
    end = box.play_to_the_end()
    assert end.winners and len(end.scores) == players


@pytest.mark.parametrize("opponent", ["casual", "perfect"])
@pytest.mark.parametrize("preset", ["classic", "pub", "roman-cats"])
def test_the_box_takes_a_seat(make_box, opponent, preset):
    box = make_box(preset=preset, opponent=opponent, shut_wins_at_once=preset == "roman-cats")
    for _ in range(2):
        box.play_to_the_end()
        assert {turn.seat for turn in box.state.match.progress.turns} == {1, 2}


def test_between_turns_come_the_standings_and_then_the_score_to_beat(make_box):
    box = make_box(players=2)
    box.score_18()
    assert (box.status.phase, box.status.player) == ("turn-over", 2)
    assert isinstance(box.view, Standings) and box.view.body() == ("P1 18", "P2 -")
    box.flip_up("all")
    box.roll(6, 3)
    assert "P2 to beat 18" in box.text


def test_a_rematch_takes_one_tap_moves_the_first_seat_on_and_keeps_the_tally(make_box):
    box = make_box(players=2)
    for winner in (1, 2, 1):
        box.leave_1_2_and_6()
        assert box.status.player == winner
        box.flip_down(1, 2, 6)
        assert box.status.winners == [winner]
        box.flip_up("all")
    box.power_cut()
    assert [place.wins for place in box.view.places] == [2, 1]


def test_the_tally_is_for_one_evening(make_box):
    box = make_box(players=2)
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    box.unplug()
    box.wait(12 * 3600)
    box.plug()
    box.flip_up("all")
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    box.pause(4)
    assert [place.wins for place in box.view.places] == [0, 1]


def test_a_shut_box_does_not_end_a_long_match(make_box):
    box = make_box(players=2, match="rounds", rounds=2)
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    assert (box.status.phase, box.status.player, box.status.winners) == ("turn-over", 2, [])


def test_own_dice_are_refereed(make_box):
    box = make_box(dice="own")
    assert (box.status.phase, box.status.dice) == ("choosing", [])
    box.flip_down(9, 4)
    box.tap()
    assert box.status.verdict == "over" and "The dice show 2 to 12" in box.text
    box.flip_up(4)
    box.tap()
    assert (box.status.phase, box.status.open) == ("choosing", [1, 2, 3, 4, 5, 6, 7, 8])
    box.hold()
    assert (box.status.phase, box.status.scores) == ("match-over", [36])
    box.choose("Take back")
    assert (box.status.phase, box.status.open) == ("choosing", [1, 2, 3, 4, 5, 6, 7, 8])


def test_with_own_dice_a_tile_left_down_is_no_throw(make_box):
    box = make_box(dice="own")
    box.menu()
    box.flip_down(2)
    box.flip_down(4)
    box.tap()
    assert (box.status.misplaced, len(box.status.open)) == ([2, 4], 9)
    box.flip_up("all")
    box.shut(2, 4)
    assert len(box.status.open) == 7
    box.choose("New match")
    assert (box.status.misplaced, box.status.flipped) == ([2, 4], [])


def test_taps_that_hurry_the_box_do_not_run_on_through_its_result(make_box):
    box = make_box(opponent="casual")
    box.score_18()
    box.flip_up("all")
    match = box.state.match.id
    for _ in range(60):
        box.press_for(0.1)
        box.wait(0.3)
    assert (box.status.phase, box.state.match.id) == ("match-over", match)
    box.pause()
    box.tap()
    assert box.state.match.id != match


def test_a_house_rule_that_forbids_a_move_says_so(make_box):
    box = make_box(max_tiles_per_move=2)
    box.roll(3, 3)
    box.shut(1, 2, 3)
    assert box.status.verdict == "illegal" and "At most 2" in box.text


def test_without_the_sum_the_box_says_only_whether_a_move_is_right(make_box):
    box = make_box(show_sum=False)
    box.roll(3, 5)
    texts = set()
    for tile in (7, 9):
        box.flip_down(tile)
        box.tap()
        texts.add(box.text)
        box.flip_up(tile)
    assert len(texts) == 1 and "8" not in texts.pop()


class TestRomanCats:
    def test_one_tap_rolls_off_and_the_next_starts(self, make_box):
        box = make_box(preset="roman-cats", players=3)
        box.roll(5, 5, 1, 2, 4, 6, 1, 1, 2, 3)
        assert (box.status.phase, box.status.player) == ("ready", 3)
        assert "P3 starts" in box.text and "5 beats 2" in box.text
        box.roll(4, 3)
        assert (box.status.phase, box.status.player, box.status.dice) == ("choosing", 3, [4, 3])

    def test_a_take_rolls_for_the_next_player_and_shows_who_took_which(self, make_box):
        box = make_box(preset="roman-cats", first_player=1)
        box.roll(6, 6)
        box.flip_down(9, 3)
        assert box.view.prompt == "P2: tap to roll"
        box.roll(1, 1)
        assert (box.status.player, box.status.scores) == (2, [12, 0])
        assert [tile.number for tile in box.view.row.tiles if tile.taken_by == 1] == [3, 9]

    def test_a_pass_takes_one_tap(self, make_box):
        box = make_box(preset="roman-cats", first_player=1)
        box.roll(1, 1)
        box.shut(2, then=(1, 1))
        assert (box.status.phase, box.status.player, box.status.misplaced) == ("turn-over", 1, [])
        assert "P2 passes" in box.text
        box.roll(4, 5)
        assert (box.status.phase, box.status.player) == ("choosing", 1)

    @pytest.mark.parametrize(("faces", "winners"), [((2, 4), [2]), ((2, 5), [1])])
    def test_a_comeback_roll(self, make_box, faces, winners):
        box = make_box(preset="roman-cats", first_player=1, comeback=True)
        box.roll(4, 5)
        box.shut(9, then=(6, 6))
        box.shut(8, 4, then=(3, 3))
        box.shut(6, then=(4, 5))
        box.shut(7, 2, then=(4, 5))
        box.flip_down(1, 3, 5)
        assert (box.status.phase, box.status.player, box.status.scores) == (
            "turn-over",
            2,
            [24, 21],
        )
        box.roll(*faces)
        assert (box.status.phase, box.status.winners) == ("match-over", winners)

    def test_the_box_asks_for_its_own_tiles_and_no_others(self, make_box):
        box = make_box(preset="roman-cats", first_player=2, opponent="perfect")
        box.roll(4, 5)
        wanted = [tile.number for tile in box.view.row.tiles if tile.hinted]
        assert sum(wanted) == 9 and box.status.hint is None
        other = [9] if wanted != [9] else [4, 5]
        box.shut(*other)
        assert box.status.scores == [0, 0] and "The box wants" in box.text
        box.flip_up("all")
        box.shut(*wanted)
        assert box.status.scores == [0, 9]
