"""A league night offers a match to a table. Only a tap there starts it."""

import pytest

from shutbox.box.mode import mode
from shutbox.errors import UserError


def offer(box, call="n1-7", names=("Ann", "Bob"), seconds=600, **rules):
    box.command("offer_match", call=call, names=list(names), rules=rules, seconds=seconds)


def test_an_offer_moves_nothing_until_a_tap_accepts_it(box):
    before = box.state.saved
    offer(box, one_die="high-shut")
    box.pause(200)
    assert "Ann" in box.text and "Bob" in box.text and box.state.saved == before
    box.tap()
    assert (box.status.names, box.state.match.rules.preset) == (["Ann", "Bob"], "pub")


@pytest.mark.parametrize("dice", ["box", "wooden"])
def test_the_result_names_its_call_through_power_cuts(make_box, tmp_path, dice):
    box = make_box(tmp_path)
    offer(box, dice=dice)
    box.tap()
    for _ in range(2):
        box.power_cut()
        box.play_a_step()
    box.play_to_the_end()
    box.play_to_the_end()
    called, casual = sorted(box.records.results(), key=lambda result: result.number)
    assert (called.match.call, called.match.names) == ("n1-7", ("Ann", "Bob"))
    assert (casual.match.call, casual.match.names) == ("", ("",))


def test_a_called_match_gets_no_help_and_keeps_its_names(box):
    offer(box)
    box.tap()
    with pytest.raises(UserError):
        box.name(1, "Cy")
    box.command("set_house", values={"game.preset": "thai"})
    box.roll(3, 5)
    box.hold()
    assert (box.status.hint, box.state.match.call) == (None, "n1-7")


@pytest.mark.parametrize("dice", ["box", "wooden"])
def test_a_casual_match_is_not_interrupted(make_box, dice):
    box = make_box(dice=dice)
    box.roll(3, 5)
    box.flip_down(8)
    offer(box)
    assert mode(box.state) == "choosing"
    box.tap()
    box.play_to_the_end()
    assert mode(box.state) == "called"


def test_a_match_that_was_walked_away_from_gives_way(box):
    box.roll(3, 5)
    offer(box)
    box.pause(125)
    box.tap()
    assert box.state.match.call == "n1-7" and box.state.saved.left.progress.dice == (3, 5)


def test_a_hold_puts_it_off_for_a_minute(box):
    offer(box)
    box.hold()
    offer(box)
    assert mode(box.state) == "ready"
    box.pause(60)
    assert mode(box.state) == "called"


@pytest.mark.parametrize("how", ["lapses", "is withdrawn"])
def test_an_offer_goes_when_it(box, how):
    offer(box, seconds=30)
    box.pause(31) if how == "lapses" else box.command("withdraw_offer")
    assert mode(box.state) == "ready"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"call": "a~b"}, "letters, digits"),
        ({"names": ["Sam", "sam"]}, "already has a seat"),
        ({"names": []}, "a game for these players"),
        ({"tiles": [1, 12]}, "lacks tiles"),
        ({"colour": 3}, "a game for these players"),
    ],
)
def test_a_bad_offer_is_refused(box, bad, cause):
    with pytest.raises(UserError, match=cause):
        offer(box, **bad)
    assert box.state.call is None
