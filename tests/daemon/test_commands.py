import pytest

from shutbox.daemon.commands import HANDLERS
from shutbox.errors import UserError
from shutbox.protocol.commands import COMMANDS
from shutbox.translation import translated_by
from tests.text.pseudo import escaped, pseudo


def test_every_command_has_its_handler():
    assert {*HANDLERS, "watch"} == set(COMMANDS)


def test_the_operators_house_rules_replace_the_last_groups(box):
    box.choose("Game", "Thai")
    box.command("set_house", values={"game.preset": "pub", "operator.lock_rules": True})
    box.power_cut()
    assert box.state.match.rules.preset == "pub" and box.state.settings.operator.lock_rules


def test_house_rules_must_make_a_game_without_the_last_groups_choices(box):
    box.command("set_line_up", names=["", "", ""])
    with pytest.raises(UserError, match="players"):
        box.command("set_house", values={"game.row": "shared"})
    box.command("set_house", values={"game.row": "shared", "game.players": 2})
    assert box.status.scores == [0, 0]


def test_a_stale_form_can_not_put_the_old_rules_back(box):
    box.command("set_house", values={"game.tiles": [1, 2, 3]}, expected={})
    with pytest.raises(UserError, match="changed meanwhile"):
        box.command("set_house", values={"game.preset": "pub"}, expected={})
    assert box.status.open == [1, 2, 3]
    box.command("set_house", values={}, expected=box.command("snapshot")["house"])
    assert len(box.status.open) == 9


def test_asking_what_another_game_would_keep_changes_nothing(box):
    before, form = box.command("snapshot"), {"game.dice": "own", "game.players": 6}
    picked = box.command("with_preset", values=form, preset="roman-cats")
    assert (picked["values"]["game.dice"], picked["dropped"]) == ("own", ["game.players"])
    assert box.command("snapshot") == before


def test_a_name_goes_to_the_match_in_play_and_between_matches_to_the_next(box):
    box.roll(4, 4)
    box.name(1, "Ann")
    box.play_to_the_end()
    box.name(1, "Bob")
    assert (box.status.names, box.snapshot.public().next_names) == (["Ann"], ("Bob",))
    box.command("set_line_up", names=["Bob", ""])
    box.flip_up("all")
    box.tap()
    assert box.status.names == ["Bob", None]


def test_the_records_version_follows_the_records_and_not_the_play(box):
    def changes(act):
        before = box.snapshot.public().records_version
        act()
        return box.snapshot.public().records_version != before

    box.name(1, "Ann")
    assert not changes(lambda: box.roll(4, 4))
    assert changes(box.play_to_the_end)
    assert changes(lambda: box.command("remove_name", name="Ann"))
    assert changes(lambda: box.command("remove_result", match_id=box.state.match.id))
    assert changes(box.power_cut)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("name_player", {"seat": 2, "name": "Ann"}),
        ("name_seat", {"match_id": "old", "seat": 1, "name": "Ann"}),
        ("set_line_up", {"names": ["Ann", "ann"]}),
        ("set_line_up", {"names": [""] * 9}),
        ("set_house", {"values": {}, "expected": {"game.players": 2}}),
        ("with_preset", {"values": {}, "preset": "ten"}),
        ("remove_name", {"name": "Ann"}),
    ],
)
def test_a_refusal_that_can_reach_a_page_is_a_phrase_of_the_catalogue(box, command, arguments):
    with translated_by(pseudo()), pytest.raises(UserError) as refused:
        box.command(command, **arguments)
    assert escaped(str(refused.value), allowed=["Ann", "ann"]) == []
