"""What each page of the menu offers, and what choosing it does."""

import pytest

from shutbox.box import events
from shutbox.box.menu import navigation, setup
from shutbox.box.menu.navigation import current_page
from shutbox.faults import Fault
from shutbox.frozen import replace
from tests.box.paging import chosen, lines, said, selected
from tests.box.stepping import after

CODE = {"operator__code": "4227"}
AS_OPERATOR = ("More", "Operator", "Digit 4", "Digit 2", "Digit 2", "Digit 7")
LANGUAGE = "🌐 EN DE ES FR JA"
SETUP = events.OfferSetup((), ())


def two_have_played(make_box, **settings):
    """With wooden dice, Ann scores 28 and seat 2 scores 38."""
    box = make_box(players=2, dice="wooden", **settings)
    box.pace(0.1)
    box.name(1, "Ann")
    for tiles in ((8, 9), (7,)):
        box.flip_up("all")
        box.flip_down(*tiles)
        box.hold()
    assert box.status.scores == [28, 38]
    return box


def test_the_first_page(box):
    assert lines(chosen(after(box.state, SETUP))) == [
        "Menu: flip a number", "New match", "Players = 1", "Game = Classic", "Who's playing?",
        "Whose dice? = the box's", "House rules", "Set up by phone", "Help", "More", LANGUAGE,
        "Back",
    ]  # fmt: skip


def test_set_up_goes_behind_the_code_once_there_is_one(make_box):
    state = after(make_box(**CODE).state, SETUP)
    assert "Set up by phone" not in lines(chosen(state))
    assert lines(chosen(state, *AS_OPERATOR)) == [
        "Operator", "Set up by phone", "Switch test", "Panel test", "Counts", "Learn wiring",
        "Panel type = SSD1306", "Lock rules = off", "Remove a name", "Clear records", "Shut down",
        "Save bug report", "Forget choices", "Ranked play = off", "Check the box", "Back",
    ]  # fmt: skip


@pytest.mark.parametrize(("settings", "offered"), [({}, ["Set up by phone"]), (CODE, [])])
def test_the_first_check_ends_with_set_up_only_on_a_box_with_no_code(make_box, settings, offered):
    state = setup.check_the_rest(after(make_box(**settings).state, SETUP))
    assert lines(state) == ["Right way up?", "Yes", "Turn over"]
    last = navigation.back(navigation.back(state))
    assert lines(last) == ["The box is checked", "Play", *offered]


def test_a_new_box_can_be_checked_again_without_a_code(make_box):
    state = chosen(make_box(box__first_check=True).state, "More", "Operator", "Check the box")
    assert (state.menu, state.operator.panel_trial.tries) == ((), 1)


def test_more_has_whatever_applies(box):
    box.pace(0.7)
    box.score_18()
    link, fault = events.OfferLink(("1",), (), 1e9), events.Faulted("x", (Fault.of("low-power"),))
    state = chosen(after(box.state, link, fault), "More")
    assert lines(state) == [
        "More", "Play the box = no", "Luck and skill", "Review turns = off", "Hints = on",
        "Sound = on", "Records", "Eyes and hands", "Phone link", "Faults = 1", "Operator",
        "A tile is stuck", "Back",
    ]  # fmt: skip
    readers = {"Luck and skill": "review", "Records": "records", "Phone link": "link"}
    for title, kind in (readers | {"Faults": "faults"}).items():
        assert lines(opened := chosen(state, title)) == [title]
        assert navigation.is_reading(opened, kind)
    tiles = [f"Tile {tile}" for tile in range(1, 10)]
    assert lines(chosen(state, "A tile is stuck")) == ["Which is stuck?", "None of them", *tiles]


@pytest.mark.parametrize(
    ("title", "kind"), [("Switch test", "switches"), ("Panel test", "panel"), ("Counts", "counts")]
)
def test_each_test_opens_its_own_page(box, title, kind):
    state = chosen(box.state, "More", "Operator", title)
    assert lines(state) == [title] and navigation.is_reading(state, kind)


def test_the_languages_go_by_their_own_names(box):
    state = chosen(box.state, LANGUAGE)
    assert lines(state) == [
        LANGUAGE, "English = ✓", "Deutsch", "Español", "Français", "日本語", "Back",
    ]  # fmt: skip
    assert chosen(state, "Deutsch").latest.house == {"box.language": "de"}


def test_the_players_are_one_to_eight(box):
    more = [f"{count} players" for count in range(2, 9)]
    assert lines(chosen(box.state, "Players")) == ["Players", "1 player = ✓", *more, "Back"]


def test_an_opponent_brings_just_one_more_seat(make_box):
    state = chosen(make_box(players=1).state, "More", "Play the box", "Casual box")
    assert state.latest.table == {"game.opponent": "casual", "game.players": 2}


def test_the_tiles_page_tells_which_are_in_play_and_keeps_a_game(make_box):
    state = chosen(make_box(tiles=[2]).state, "House rules", "Tiles")
    assert lines(state)[:4] == ["Tiles", "Tile 1 = out", "Tile 2 = in play", "Tile 3 = out"]
    assert said(chosen(state, "Tile 2")) == "That leaves no game"
    assert chosen(state, "Tile 3").latest.table == {"game.tiles": (2, 3)}


def test_a_seats_handicap_is_ticked(make_box):
    state = chosen(make_box(players=2, handicap=[0, 2]).state, "House rules", "Handicap")
    assert lines(state) == ["Handicap", "P1 = 0", "P2 = 2", "Back"]
    assert lines(chosen(state, "P2"))[:5] == ["Handicap", "0", "1", "2 = ✓", "3"]


def test_no_tile_picks_an_item_beyond_those_that_are_wired(box):
    page = current_page(chosen(box.state, "Game"))
    assert navigation.picking_tiles(page, 9)[8:11] == (9, None, None)


def test_taps_go_round_a_page(box):
    state = chosen(box.state, "More", "Eyes and hands")
    seen = [selected(state := navigation.act(state, "tap")) for _ in range(3)]
    assert seen == ["Slow pace = off", "Back", "Large print = off"]


def test_an_item_that_has_gone_is_refused(box):
    state = chosen(after(box.state, events.OfferLink(("1",), (), 1.0)), "More")
    state = chosen(after(state, events.Tick(2.0)), "Phone link")
    assert said(state) == "That no longer applies"


def test_picked_players_show_their_seats(make_box):
    state = chosen(two_have_played(make_box).state, "Who plays next?", "A guest, with no name")
    assert lines(chosen(state, "Ann"))[1:4] == ["Done: 2 players", "New player", "Ann = P2"]


def test_picking_players_names_a_rule_that_had_to_go(make_box):
    state = make_box(players=2, handicap=[0, 5]).state
    state = chosen(state, "Who's playing?", "A guest, with no name", "Done: 1 player")
    assert (state.feedback.notice.kind, state.feedback.notice.names) == (
        "rules-dropped",
        ("game.handicap",),
    )


def test_who_starts_is_asked_with_the_second_seat_ready(make_box):
    box = make_box(preset="roman-cats", players=3, dice="wooden")
    box.hold()
    assert lines(box.state) == ["Who starts?", "P1", "P2", "P3", "Back"]
    assert selected(box.state) == "P2"
    decided = chosen(box.state, "P3")
    assert (decided.latest.match.progress.seat, decided.menu) == (3, ())
    again = chosen(replace(decided, menu=box.state.menu), "P1")
    assert (said(again), again.menu) == ("That no longer applies", ())


def test_either_seat_signs_its_own_score(make_box):
    state = chosen(two_have_played(make_box).state, "Sign score")
    assert lines(state) == ["Whose score?", "Ann = 28", "P2 = 38", "Back"]
    signed = chosen(state, "P2", "New initials", "A B C", "B", "Done")
    assert (signed.latest.match.names, said(signed)) == (("Ann", "B"), "Signed")


def test_the_long_game_has_no_scores_to_sign(make_box):
    box = make_box(preset="long", dice="wooden")
    box.flip_down(*range(1, 10))
    box.hold()
    assert lines(chosen(box.state, "Sign score")) == ["Whose score?", "P1", "P2", "Back"]


def test_in_ranked_play_a_late_signature_is_told_that_it_will_not_rank(make_box):
    state = chosen(two_have_played(make_box, operator__ranked=True).state, "Sign score")
    assert lines(state) == ["Whose score?", "P2 = 38", "Back"]
    initials = chosen(state, "P2", "New initials", "A B C", "B")
    signed = chosen(initials, "Done")
    assert said(signed) == "Signed; too late to rank"
    assert said(chosen(replace(signed, menu=initials.menu), "Done")) == "That no longer applies"


def test_in_ranked_play_new_match_warns_that_this_one_counts(make_box):
    box = make_box(operator__ranked=True)
    assert lines(chosen(box.state))[1] == "New match"
    box.roll(3, 5)
    assert lines(chosen(box.state))[1] == "New match = this counts"


def test_the_operator_turns_the_panel_over(make_box):
    state = chosen(make_box(**CODE).state, *AS_OPERATOR, "Panel type", "Turn over")
    assert state.latest.house == {"panel.upside_down": True}


def test_locking_moves_the_players_rules_to_the_house_and_forgetting_drops_them(make_box):
    box = make_box(**CODE)
    box.start_match({"game.scoring": "count", "game.players": 2})
    locked = chosen(box.state, *AS_OPERATOR, "Lock rules")
    assert locked.latest.table == {"game.players": 2}
    assert locked.latest.house == {
        "game.scoring": "count", "game.players": 2, "operator.lock_rules": True,
    }  # fmt: skip
    forgotten = chosen(locked, "Forget choices", "Yes")
    assert (forgotten.latest.house, forgotten.latest.table) == ({}, {})
    assert said(forgotten) == "Back to the settings file"


def test_each_wrong_code_after_the_third_doubles_the_wait(make_box):
    state, waits = make_box(**CODE).state, []
    for _ in range(11):
        state = chosen(state, "More", "Operator", *["Digit 1"] * 4)
        waits.append(state.operator.locked_until - state.now)
        if waits[-1]:
            assert said(chosen(state, "Operator")) == f"Wrong codes: wait {waits[-1]:.0f} s"
        state = replace(state, menu=(), now=state.operator.locked_until)
    assert waits == [0, 0, 30, 60, 120, 240, 480, 960, 1920, 3600, 3600]
    state = after(replace(state, now=state.now - 1), events.CodeReset())
    assert (state.saving.pending.wrong_codes, state.operator.locked_until) == (0, state.now)
