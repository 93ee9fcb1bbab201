import pytest

from shutbox.virtual import replay
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.script import parse_script
from tests.support.player import config_of

CODE = (4, 2, 2, 7)


@pytest.fixture
def box(make_box):
    return make_box(operator__code="4227")


def enter_code(box, digits=CODE):
    box.choose("More", "Operator")
    for digit in digits:
        box.pick(digit)


def test_with_no_code_only_the_tests_that_change_nothing_are_offered(make_box):
    box = make_box()
    box.choose("More", "Operator")
    assert box.menu_labels() == ["Switch test", "Panel test", "Counts", "Back"]


def test_the_code_is_entered_on_the_tiles_or_with_the_button_alone(box):
    enter_code(box)
    assert "Shut down" in box.menu_labels()
    box.menu()
    box.choose("More", "Operator", *(f"Digit {digit}" for digit in CODE))
    assert "Shut down" in box.menu_labels()


def test_guesses_are_limited_and_the_plug_buys_no_more(box):
    for _ in range(3):
        enter_code(box, (1, 1, 1, 1))
        assert "Wrong code" in box.text
        box.menu()
    box.power_cut()
    box.choose("More", "Operator")
    assert "wait" in box.text
    box.pause(30)
    enter_code(box)
    assert "Shut down" in box.menu_labels()


def test_watchers_see_nothing_of_the_code(box):
    enter_code(box, ())
    seen = box.command("snapshot")
    box.flip_down(4)
    box.tap()
    assert box.command("snapshot") == seen


def test_the_switch_test_is_live_and_picks_nothing(box):
    enter_code(box)
    box.choose("Switch test")
    box.flip_down(3)
    box.flip_down(7)
    assert "Down: 3 7" in box.text


def test_operations_and_bounces_are_counted_and_kept(box):
    for down in (True, False, True):
        box.move([5], down)
        box.wait(0.001)
    box.pause()
    box.flip_up("all")
    box.roll(3, 5)
    box.power_cut()
    assert box.command("switches")["counts"]["5"] == {"operations": 1, "bounces": 2}


def test_it_learns_order_and_polarity(make_box):
    real = config_of(pins__tiles=[16, 27, 22, 23, 5, 6, 13, 12, 17], pins__inverted_tiles=[2, 9])
    box = make_box(operator__code="4227", built_as=real.settings())
    box.choose("More", "Operator", *(f"Digit {digit}" for digit in CODE), "Learn wiring")
    box.tap()
    for tile in range(1, 10):
        assert f"Tile {tile}" in box.text
        box.flip_down(tile)
    box.power_cut()
    assert box.state.settings.pins == real.settings().pins
    box.flip_up("all")
    box.roll(5, 6)
    box.flip_down(2, 9)
    assert (box.status.flipped, box.status.misplaced) == ([2, 9], [])


@pytest.mark.parametrize("confirmed", [True, False])
def test_a_panel_type_is_kept_only_if_someone_can_read_it(make_box, confirmed):
    box = make_box(operator__code="4227", built_as=config_of(panel__driver="sh1106").settings())
    assert not box.panel_is_true
    enter_code(box)
    box.choose("Panel type", "SH1106")
    assert box.panel_is_true
    box.hold() if confirmed else box.pause(11)
    box.power_cut()
    assert box.panel_is_true == confirmed


def test_locked_rules_stay_as_they_stood_and_players_still_choose_their_number(box):
    box.choose("Game", "Pub")
    enter_code(box)
    box.choose("Lock rules")
    box.power_cut()
    box.choose("Game")
    assert "Locked" in box.text
    box.choose("Players", "3 players")
    assert (box.state.match.rules.preset, box.status.scores) == ("pub", [0, 0, 0])


def test_a_name_is_removed_and_the_records_are_cleared(box):
    box.score_18()
    box.command("name_seat", match_id=box.state.match.id, seat=1, name="Rude word")
    box.flip_up("all")
    enter_code(box)
    box.choose("Remove a name", "Rude word", "Yes")
    assert box.records.names() == () and box.state.match.names == ("",)
    box.choose("Back", "Clear records", "No")
    assert len(list(box.records.results())) == 1
    box.choose("Clear records", "Yes")
    box.power_cut()
    assert list(box.records.results()) == []


def test_a_shut_down_that_fails_says_so_and_play_goes_on(box):
    enter_code(box)
    box.choose("Shut down", "Yes")
    assert "stays on" in box.text
    box.roll(3, 5)
    assert box.status.dice == [3, 5]


def replayed(text):
    script, shown = parse_script(text), []
    with VirtualBox(replay.config_for(script, config_of())) as again:
        replay.play(script, again, lambda box: shown.append(box.snapshot.status.to_json()))
    return shown[-1]


@pytest.mark.parametrize("matches", [0, 1, 2])
@pytest.mark.parametrize(
    "game", [{}, {"players": 3}, {"preset": "roman-cats"}, {"preset": "three-down"}]
)
def test_a_report_replays_to_the_same_place(make_box, game, matches):
    box = make_box(**game)
    for _ in range(matches):
        box.play_to_the_end()
    for _ in range(4):
        box.play_a_step()
    box.flip_down(5)
    again, status = replayed(box.command("report")), box.status.to_json()
    del again["text"], status["text"]  # the evening's tally is not in a report
    assert again == status


def test_a_saved_report_does_not_spell_the_code(make_box, tmp_path):
    box = make_box(tmp_path, operator__code="4227")
    box.roll(3, 5)
    box.flip_down(8)
    enter_code(box)
    box.choose("Save bug report")
    report = (tmp_path / "report.play").read_text()
    assert "down 4" not in report and "4227" not in report
    assert replayed(report)["flipped"] == [8]


def test_removing_a_name_leaves_one_that_differs_by_an_accent(box):
    for name in ("RENE", "René"):
        box.score_18()
        box.command("name_seat", match_id=box.state.match.id, seat=1, name=name)
        box.flip_up("all")
    box.command("remove_name", name="RENE")
    assert (box.records.names(), box.state.match.names) == (("René",), ("René",))
