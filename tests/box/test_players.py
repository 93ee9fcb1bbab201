"""Names stay with the people, and the next match is never mistaken for the last."""

import pytest

from shutbox.box.mode import mode
from shutbox.errors import UserError


def names_in_the_records(box):
    return [result.match.names for result in box.records.results()]


def win(box):
    """Whoever starts shuts the box."""
    box.flip_up("all")
    box.leave_1_2_and_6()
    box.flip_down(1, 2, 6)
    box.flip_up("all")


@pytest.fixture
def two(make_box, tmp_path):
    """Ann has just beaten Bob."""
    box = make_box(tmp_path, players=2)
    box.name(1, "Ann")
    box.name(2, "Bob")
    win(box)
    return box


@pytest.mark.parametrize(
    "between",
    [
        lambda box: None,
        lambda box: box.pause(130),
        lambda box: box.power_cut(),
        lambda box: box.choose("New match"),
        lambda box: box.choose("Game", "Pub"),
        lambda box: box.choose("Players", "3 players"),
    ],
)
def test_names_and_tally_stay(two, between):
    between(two)
    two.roll(3, 5)
    assert (two.status.phase, two.status.names[:2]) == ("choosing", ["Ann", "Bob"])
    assert two.state.saved.wins[:2] == (1, 0)


def test_a_player_alone_keeps_their_name(box):
    box.name(1, "Ann")
    win(box)
    win(box)
    assert names_in_the_records(box) == [("Ann",), ("Ann",)]


def test_the_tally_follows_the_people_from_seat_to_seat(two):
    two.command("set_line_up", names=["Cy", "bob", "ANN"])
    two.roll(3, 5)
    assert (two.status.names, two.state.saved.wins) == (["Cy", "bob", "ANN"], (0, 0, 1))


def test_after_a_pause_it_asks_and_a_hold_is_for_new_players(two):
    two.pause(130)
    two.pick(4)
    assert mode(two.state) == "same-players" and "Ann" in two.text
    two.hold()
    assert (two.status.names, two.state.saved.wins) == ([None, None], (0, 0))
    assert names_in_the_records(two) == [("Ann", "Bob")]


def test_a_stranger_is_never_asked(box):
    win(box)
    box.pause(130)
    box.pick(4)
    assert mode(box.state) == "match-over"


@pytest.mark.parametrize(
    ("hours", "names", "wins"), [(3.9, ["Ann", "Bob"], 1), (4.1, [None] * 2, 0)]
)
def test_an_evening_ends_after_four_hours_of_rest(two, hours, names, wins):
    two.pause(hours * 3600)
    two.tap()
    two.roll(3, 5)
    assert (two.status.names, two.state.saved.wins) == (names, (wins, 0))
    assert names_in_the_records(two) == [("Ann", "Bob")]


def test_naming_the_next_match_leaves_the_last_alone(two):
    two.name(1, "Cy")
    two.power_cut()
    assert names_in_the_records(two) == [("Ann", "Bob")]
    two.roll(3, 5)
    assert (two.status.names, two.state.saved.wins) == (["Cy", "Bob"], (0, 0))


def test_correcting_the_last_match_moves_its_win(two):
    two.command("name_seat", match_id=two.state.match.id, seat=1, name="Anna")
    assert (names_in_the_records(two), two.state.saved.wins) == ([("Anna", "Bob")], (1, 0))


def test_a_name_typed_as_the_match_begins_is_saved(two):
    two.card_delay = 2
    two.dice(3, 5)
    two.press_for(0.1)
    two.wait(0.1)
    two.name(1, "Cy")
    two.pause(10)
    assert (two.status.names, names_in_the_records(two)) == (["Cy", "Bob"], [("Ann", "Bob")])


@pytest.mark.parametrize("under_way", [True, False])
def test_one_player_cannot_have_two_seats(two, under_way):
    if under_way:
        two.roll(3, 5)
    before = two.state.saved
    with pytest.raises(UserError, match="already has a seat"):
        two.name(2, " ANN")
    with pytest.raises(UserError, match="already has a seat"):
        two.command("set_line_up", names=["Sam", "sam"])
    assert two.state.saved == before


def test_players_are_picked_with_a_flip_each_and_a_hold(two):
    two.choose("Players", "1 player")
    two.choose("Who's playing?")
    labels = two.menu_labels()
    for name in ("Bob", "Ann"):
        two.pick(labels.index(name))
    two.hold()
    assert (two.status.phase, two.status.names) == ("ready", ["Bob", "Ann"])


def test_a_new_player_is_added_at_the_box(box):
    box.choose("Who's playing?")
    for tile in (1, 4, 1, 5, 3, 2, 2):
        box.pick(tile)
    box.choose("A guest, with no name", "Done: 2 players")
    assert box.status.names == ["JOE", None]


def test_a_game_takes_no_more_players_than_it_seats(make_box):
    box = make_box(preset="long")
    box.choose("Who's playing?", *["A guest, with no name"] * 3)
    assert "seats 2" in box.text
    with pytest.raises(UserError, match="can't be played by 3"):
        box.command("set_line_up", names=["A", "B", "C"])
    box.command("set_line_up", names=["A"])
    assert box.status.names == ["A", None]


@pytest.mark.parametrize(("pause", "name"), [(25, "JOE"), (125, "JO")])
def test_slow_initials_are_not_lost(box, pause, name):
    win(box)
    box.choose("Sign score", "New initials")
    for tile in (4, 1, 5, 3):
        box.pick(tile)
    box.pause(pause)
    if box.state.menu:
        box.pick(2)
        box.pick(2)
    assert names_in_the_records(box) == [(name,)]


def test_on_a_slow_card_the_next_match_is_not_offered_for_signing(box):
    win(box)
    box.card_delay = 12
    box.roll(3, 5)
    box.menu()
    assert box.state.match.over and "Sign score" not in box.menu_labels()


@pytest.mark.parametrize("latest", [True, False])
def test_a_removed_result_leaves_the_screen_and_the_tally(two, latest):
    first = two.state.match.id
    win(two)
    two.command("remove_result", match_id=two.state.match.id if latest else first)
    two.power_cut()
    assert two.state.saved.wins == ((1, 0) if latest else (0, 1))
    assert two.status.winners == ([] if latest else [2])
    assert len(names_in_the_records(two)) == 1


def test_a_removed_name_is_nowhere_in_the_box(two):
    two.roll(3, 5)
    two.choose("New match")
    two.command("remove_name", name="ann")
    assert "Ann" not in repr(two.state.saved) and "Bob" in repr(two.state.saved)


def test_a_renamed_player_keeps_their_seat_and_wins(two):
    two.command("rename_player", name="Ann", to="Anna")
    assert (two.status.names, two.state.saved.wins) == (["Anna", "Bob"], (1, 0))
