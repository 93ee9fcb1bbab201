import pytest


def told(box):
    """The events since the last call, without their ids."""
    events = [event.to_json() for event in box.events]
    box.events.clear()
    return [tuple(value for name, value in e.items() if name != "match_id") for e in events]


def kinds(box):
    return [event[0] for event in told(box)]


def test_a_turn_with_no_move(make_box):
    box = make_box(players=2, preset="unlucky-seven")
    box.roll(4, 4)
    box.shut(8, then=(3, 4))
    assert told(box) == [
        ("match-began", 1, "Unlucky seven"),
        ("rolled", 1, [4, 4]),
        ("moved", 1, [4, 4], [8]),
        ("rolled", 1, [3, 4]),
        ("no-move", 1, [3, 4]),
        ("turn-ended", 1, [1, 2, 3, 4, 5, 6, 7, 9], 37),
    ]


def test_a_shut_box_after_a_power_cut_repeats_nothing_and_names_the_stored_result(box):
    box.leave_1_2_and_6()
    told(box)
    box.power_cut()
    box.flip_down(1, 2, 6)
    assert box.events[-1].match_id == next(iter(box.records.results())).match.id
    assert told(box) == [
        ("moved", 1, [4, 5], [1, 2, 6]),
        ("turn-ended", 1, 0),
        ("box-shut", 1),
        ("match-ended", 1, [0], [1], "Classic"),
    ]
    box.power_cut()
    assert told(box) == []


def test_nothing_is_given_out_before_it_is_saved(box):
    box.card_delay = 4
    box.roll(3, 5)
    assert kinds(box) == []
    box.power_cut()
    box.wait(30)
    box.roll(2, 2)
    assert kinds(box) == []
    box.wait(4)
    assert told(box)[1:] == [("rolled", 1, [2, 2])]


def test_taking_back_the_first_move_does_not_begin_the_match_again(make_box):
    box = make_box(dice="own")
    box.shut(8)
    box.choose("Take back")
    assert kinds(box) == ["match-began", "moved", "taken-back"]
    box.flip_up("all")
    box.shut(7)
    assert told(box) == [("moved", 1, [7])]


def test_a_match_that_is_resumed_is_not_told_again(box):
    box.roll(3, 5)
    told(box)
    box.choose("New match")
    box.menu()
    box.choose(next(label for label in box.menu_labels() if "Resume" in label))
    assert (box.status.dice, told(box)) == ([3, 5], [])


def test_a_ranked_match_that_is_left_ends_though_the_box_never_shows_it(make_box):
    box = make_box(operator__ranked=True)
    box.roll(4, 4)
    box.shut(8, then=(3, 4))
    told(box)
    box.choose("New match")
    assert not box.state.match.log
    assert [event[0::3] for event in told(box)] == [("turn-ended", 37), ("match-ended", [1])]


def test_in_the_long_game_the_side_that_lifts_moves_the_shut_tiles(make_box):
    box = make_box(preset="long")
    box.roll(6, 3)
    box.shut(9, then=(1, 1))
    box.shut(2, then=(1, 1))
    box.roll(4, 5)
    box.flip_up(9)
    box.expect(player=2, open=[1, 3, 4, 5, 6, 7, 8], flipped=[9], verdict="exact")
    box.roll(1)
    assert ("moved", 2, [4, 5], [9]) in told(box)


def test_a_fault_is_one_event_for_as_long_as_it_stands(box):
    box.panel(False)
    box.wait(60)
    box.flip_down(1)
    assert told(box) == [("fault", *box.status.faults)]


GAMES = [
    {"players": 2, "match": "rounds", "rounds": 2},
    {"preset": "roman-cats", "comeback": True},
    {"dice": "own", "players": 2},
    {"opponent": "casual"},
    {"preset": "long", "opponent": "casual"},
    {"preset": "long", "dice": "own"},
    {"preset": "roman-cats", "dice": "wooden", "comeback": True},
    {"preset": "count-up", "dice": "wooden", "limit": 60},
]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_events_add_up_to_the_match_through_random_power_cuts(make_box, game):
    box = make_box(**game)
    while not box.state.match.over:
        box.play_a_step()
        if box.random.random() < 0.3:
            box.power_cut()
    match, events = box.state.match, box.events
    rolled = [face for event in events if event.kind == "rolled" for face in event.dice]
    turns = [(event.seat, event.score) for event in events if event.kind == "turn-ended"]
    moves = [list(play.move) for turn in match.progress.turns for play in turn.plays if play.move]
    assert rolled == list(match.faces)
    assert turns == [(turn.seat, turn.points) for turn in match.progress.turns]
    assert [event.tiles for event in events if event.kind == "moved"] == moves
    assert [kind for kind in kinds(box) if "match" in kind] == ["match-began", "match-ended"]
