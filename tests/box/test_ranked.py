"""Help costs only the seat that used it; and under `operator.ranked`, every start counts."""

import pytest

from shutbox.errors import UserError


def board(box):
    return {record.name: record.average for record in box.state.summary.boards[-1].records}


def seated(make_box, *names, **settings):
    box = make_box(players=len(names), **settings)
    for seat, name in enumerate(names, 1):
        box.name(seat, name)
    return box


def test_a_hint_costs_only_the_seat_that_took_it(make_box):
    box = seated(make_box, "Ann", "Bob")
    box.score_18()
    box.flip_up("all")
    box.roll(4, 4)
    box.hold()
    box.play_to_the_end()
    assert board(box) == {"Ann": 18} and not box.state.match.ranked


def test_a_loser_cannot_void_the_winners_result(make_box):
    box = seated(make_box, "Ann", "Bob", dice="wooden")
    for tiles in ((9, 8), (2,)):
        box.flip_up("all")
        box.flip_down(*tiles)
        box.hold()
    box.choose("Take back")
    box.flip_down(3)
    box.hold()
    assert board(box) == {"Ann": 28}


def test_the_menu_says_what_a_take_back_costs(box):
    box.roll(3, 5)
    box.shut(8, then=(2, 2))
    box.menu()
    box.tap(times=box.menu_labels().index("Take back"))
    assert "Take back won't rank" in box.text


class TestRankedPlay:
    @pytest.fixture
    def box(self, make_box):
        box = seated(make_box, "Ann", operator__ranked=True)
        box.roll(1, 1)
        box.shut(2, then=(1, 2))
        return box

    def test_it_offers_neither_hint_nor_take_back(self, box):
        box.hold()
        assert box.status.hint is None and "Ranked" in box.text
        box.menu()
        assert "Take back" not in box.menu_labels()
        box.choose("More")
        assert "Hints" not in box.menu_labels()

    @pytest.mark.parametrize(
        "way_out",
        [
            lambda box: box.choose("New match"),
            lambda box: (box.power_cut(), box.choose("New match")),
            lambda box: (box.pause(121), box.hold()),
            lambda box: box.choose("More", "A tile is stuck", "Tile 9"),
            lambda box: (box.choose("Game", "Pub"), box.choose("New match")),
        ],
    )
    def test_a_bad_start_counts_however_it_is_left(self, box, way_out):
        way_out(box)
        (result,) = box.records.results()
        assert (result.match.names, result.match.progress.scores) == (("Ann",), (43,))
        assert result.match.seat_ranks(1) and box.state.saved.left is None
        assert box.status.phase == "ready"

    def test_a_bad_start_cannot_be_disowned(self, box):
        for name in ("", "Bob"):
            with pytest.raises(UserError, match="a name stays"):
                box.name(1, name)
        box.name(1, "ANN")
        box.play_to_the_end()
        box.menu()
        assert "Sign score" not in box.menu_labels()

    def test_signing_only_the_good_ones_gains_nothing(self, make_box):
        box = make_box(operator__ranked=True)
        box.score_18()
        box.command("name_seat", match_id=box.state.match.id, seat=1, name="Ann")
        assert "Ann" not in board(box) and next(box.records.results()).match.names == ("Ann",)

    def test_a_wooden_turn_counts_as_it_lay_before_the_menu(self, make_box):
        box = seated(make_box, "Ann", operator__ranked=True, dice="wooden")
        box.flip_down(2)
        box.menu()
        box.flip_down(1)
        assert board(box) == {"Ann": 43}

    def test_a_match_that_nobody_has_played_in_is_not_recorded(self, make_box):
        box = make_box(operator__ranked=True, preset="roman-cats")
        box.roll(6, 6, 1, 1)
        box.choose("New match")
        assert list(box.records.results()) == []
