"""The menu's ticks, tiles and times, and the choices that few visits make."""

import pytest

from shutbox.box import effects, events, matches, remote
from shutbox.box.menu import navigation, setup
from shutbox.box.menu.navigation import current_page, picking_tiles
from shutbox.frozen import replace
from shutbox.rules import Drop, Move, Seen
from shutbox.rules.records import Summary
from shutbox.settings import Config, Layer
from tests.box.paging import chosen, lines, said, selected
from tests.box.stepping import (
    AGAINST_THE_BOX,
    CATS,
    EIGHT,
    SCORE_9,
    START,
    after,
    changed,
    flipped,
    kept,
    later,
    switched_on,
    with_match,
)

CODE = {"operator__code": "1111"}
AS_OPERATOR = ("More", "Operator", *["Digit 1"] * 4)
GUEST = "A guest, with no name"
PICK = "Who's playing?"


def as_operator(*log, **settings):
    return chosen(switched_on(*log, **CODE, **settings), *AS_OPERATOR)


def knowing(state, **summary):
    return after(state, events.RecordsRead(Summary(**summary)))


def ticked(state):
    title, *items = lines(state)
    return title, [item.removesuffix(" = ✓") for item in items if item.endswith("✓")]


def tiles_for(state):
    return picking_tiles(current_page(state), state.wired)


@pytest.mark.parametrize(
    ("path", "page"),
    [
        (["Game"], ("Game", ["Pub"])),
        (["Whose dice?"], ("Whose dice?", ["The box rolls"])),
        (["House rules"], ("House rules", [])),
        (["House rules", "One die"], ("One die", ["Once 7 and up are shut"])),
        (["House rules", "First move has"], ("First move has", ["None"])),
        ([*AS_OPERATOR, "Panel type"], ("Panel type", ["SSD1306"])),
    ],
)
def test_only_what_is_chosen_is_ticked(path, page):
    assert ticked(chosen(switched_on(preset="pub", **CODE), *path)) == page


@pytest.mark.parametrize(
    ("path", "seconds"),
    [
        (["Help"], 20),
        ([PICK], 120),
        ([PICK, "New player", "A B C"], 120),
        (["More", "Phone link"], 120),
        ([*AS_OPERATOR, "Switch test"], 120),
        ([*AS_OPERATOR, "Counts"], 120),
        ([*AS_OPERATOR, "Learn wiring"], 120),
        ([*AS_OPERATOR, "Set up by phone"], 600),
    ],
)
def test_a_page_for_work_stays_open_longer(path, seconds):
    offers = (events.OfferLink(("1",), (), 1e9), events.OfferSetup((), ()))
    for pace, times in (("normal", 1), ("slow", 3)):
        state = chosen(after(switched_on(**CODE, button__pace=pace), *offers), *path)
        assert navigation.deadline(state) == START + seconds * times
    assert navigation.deadline(flipped(state, 0)) is None


def test_the_players_page_opens_at_their_number_and_tile_n_picks_n():
    state = chosen(switched_on(**CATS, players=3), "Players")
    assert (selected(state), tiles_for(state)) == ("3 players = ✓", (2, 3, 4, None))


def test_a_choice_starts_a_match_or_else_points_at_new_match():
    fresh = chosen(switched_on(*SCORE_9), "Whose dice?", "Our wooden dice")
    assert (fresh.menu, said(fresh), fresh.latest.match.rules.dice) == ((), None, "wooden")
    for path in (("Players", "2 players"), ("Who plays next?", GUEST, "Done: 1 player")):
        waiting = chosen(switched_on(EIGHT), *path)
        assert (len(waiting.menu), selected(waiting)) == (1, "New match")
        assert (said(waiting), waiting.latest.match.log) == ("From the next match", (EIGHT,))


def test_a_locked_item_says_so():
    state = chosen(switched_on(operator__lock_rules=True))
    assert "Game = locked" in lines(state)
    assert said(chosen(state, "Game")) == "Locked by the house"


def test_the_tiles_page_has_every_wired_tile():
    state = chosen(switched_on(preset="evens"), "House rules")
    assert "Tiles = 4" in lines(state)
    assert lines(chosen(state, "Tiles"))[-3:] == ["Tile 8 = in play", "Tile 9 = out", "Back"]


def test_no_choice_may_leave_only_dead_tiles():
    state = switched_on(tiles=[4, 5], stored={"ignored": (4,)})
    assert said(chosen(state, "House rules", "Tiles", "Tile 5")) == "That leaves no game"
    assert 4 not in matches.new_match(state).latest.match.rules.tiles


def test_the_last_handicap_set_to_nothing_is_no_handicap():
    state = switched_on(players=2, handicap=[0, 2])
    assert chosen(state, "House rules", "Handicap", "P2", "0").latest.table == {"game.handicap": ()}


def test_a_second_flip_of_a_switch_builds_on_the_first_though_it_is_not_saved():
    assert chosen(switched_on(), "More", "Sound", "Sound").latest.table == {"box.sound": True}


def test_take_back_and_resume_are_offered_only_where_they_apply():
    state = switched_on(EIGHT, Move((8,)))
    back = chosen(state, "Take back")
    assert (back.latest.match.log, said(back), back.menu) == ((EIGHT,), "Taken back", ())
    assert not matches.can_take_back(switched_on(EIGHT, Move((8,)), operator__ranked=True))
    resumed = chosen(kept(chosen(state, "New match")), "Resume match")
    assert (resumed.latest.match, resumed.menu) == (state.match, ())


def test_a_new_group_has_no_names():
    state = with_match(switched_on(*SCORE_9), names=("Ann",))
    assert matches.new_group(state).latest.match.names == ("",)


def test_on_a_page_to_read_taps_are_counted_and_a_hold_goes_back():
    state = chosen(switched_on(), "More", "Records")
    assert effects.ReadRecords() in state.effects
    state = navigation.act(navigation.act(state, "tap"), "tap")
    assert navigation.cursor(state, current_page(state)) == 2
    assert lines(navigation.act(state, "hold"))[0] == "More"


def test_the_cursor_keeps_to_its_item_as_others_come_and_go():
    state = chosen(switched_on(), "More")
    while selected(state) != "Back":
        state = navigation.act(state, "tap")
    assert selected(after(state, events.OfferLink(("1",), (), 1e9))) == "Back"


def test_an_item_that_a_choice_brings_takes_its_own_place():
    matches_page = flipped(chosen(switched_on(players=2), "House rules"), 2)
    state = chosen(matches_page, "Several rounds")
    assert lines(kept(state))[2:4] == ["Match = rounds", "Rounds = 3"]


def test_leaving_the_menu_ends_its_privacy_and_confirms_no_tile():
    state = navigation.back(navigation.back(navigation.back(as_operator())))
    assert (state.menu, state.operator.private, state.input.still_since) == ((), False, None)


def test_the_code_has_the_digits_one_to_nine():
    state = chosen(switched_on(**CODE), "More", "Operator", "Digit 1")
    assert lines(state)[1:] == [*(f"Digit {n}" for n in range(1, 10)), "Back"]
    assert current_page(state).title == navigation.Label("code", 1)
    assert said(chosen(state, *["Digit 2"] * 3)) == "Wrong code"
    locked = changed(switched_on(**CODE), "operator", locked_until=START + 0.5)
    assert said(chosen(locked, "More", "Operator")) == "Wrong codes: wait 1 s"


def test_in_the_switch_test_a_tile_picks_nothing():
    state = chosen(switched_on(), "More", "Operator")
    assert lines(state)[0] == "Tests (no code set)"
    assert lines(flipped(chosen(state, "Switch test"), 1)) == ["Switch test"]


def test_what_cannot_be_undone_is_asked_first():
    state = as_operator(stored={"line_up": ("Ann",)})
    asked = chosen(state, "Clear records")
    assert lines(asked) == ["Clear records?", "No", "Yes"]
    assert chosen(asked, "No").effects == state.effects
    cleared = chosen(asked, "Yes")
    assert (cleared.effects[-1], said(cleared)) == (effects.ClearRecords(), "Records cleared")
    assert cleared.latest.line_up == ()
    off = chosen(state, "Shut down", "Yes")
    assert (off.effects[-1], off.menu) == (effects.ShutDown(), ())
    assert chosen(state, "Save bug report").effects[-1] == effects.SaveReport()


@pytest.mark.parametrize(("item", "key"), [("Ranked play", "ranked"), ("Lock rules", "lock_rules")])
def test_the_operators_switches_go_on_and_off(item, key):
    on = kept(chosen(as_operator(), item))
    assert on.saved.house == {f"operator.{key}": True}
    assert chosen(on, item).latest.house == {f"operator.{key}": False}


def test_a_panel_type_is_tried_for_longer_at_the_slow_pace():
    trial = chosen(as_operator(button__pace="slow"), "Panel type", "SH1106").operator.panel_trial
    assert (trial.panel.driver, trial.until) == ("sh1106", START + 30)


def test_any_name_that_the_box_knows_can_be_removed():
    state = knowing(with_match(switched_on(**CODE), names=("Ann",)), recent_names=("ann", "Bob"))
    state = chosen(state, *AS_OPERATOR, "Remove a name")
    assert lines(state) == ["Remove a name", "ann", "Bob", "Back"]
    removed = chosen(state, "ann", "Yes")
    assert (removed.effects[-1], said(removed)) == (effects.RemoveName("ann"), "Name removed")
    assert removed.latest.match.names == ("",)


def test_a_flip_picks_a_player_and_a_second_drops_them():
    state = knowing(with_match(switched_on(), names=("Cy",)), roster=("Ann", "Bob"))
    state = chosen(state, PICK)
    assert tiles_for(state) == (None, 1, 2, 3, 4, None, None)
    state = chosen(state, "Bob", "Ann", "Cy", "Ann", "New player", "D E F", "D", "Done")
    assert lines(state) == [
        "Flip each player", "Done: 3 players", "New player", "Ann", "Bob = P1", "Cy = P2",
        "D = P3", GUEST, "Back",
    ]  # fmt: skip
    assert lines(chosen(state, "New player", "D E F", "D", "Done")) == lines(state)


def test_whoever_walks_off_has_still_given_their_names():
    state = chosen(with_match(switched_on(), names=("Cy",)), PICK)
    assert navigation.leave(state).saving.pending is None
    state = later(chosen(state, "Cy", "New player", "A B C", "B", "A B C"), 120)
    assert (state.latest.match.names, state.menu) == (("Cy", "B"), ())


def test_initials_are_three_letters_at_most_and_back_gives_up_only_the_group():
    state = chosen(switched_on(), PICK, "New player")
    assert lines(state)[-2:] == ["Y Z", "Back"]
    state = chosen(state, "A B C", "A", "D E F", "Back")
    assert (lines(state)[0], lines(state)[-2]) == ("Initials: A__", "Done")
    assert "ABZ = P1" in lines(chosen(state, "A B C", "B", "Y Z", "Z"))


@pytest.mark.parametrize(("settings", "most"), [({}, 8), (AGAINST_THE_BOX, 7), (CATS, 4)])
def test_no_more_are_picked_than_the_game_seats(settings, most):
    state = chosen(switched_on(**settings), PICK, *[GUEST] * most)
    assert said(state) is None
    assert said(chosen(state, GUEST)) == f"This game seats {most}"


def test_picking_is_refused_by_a_fixed_number_of_players_or_a_full_roster():
    fixed = Config(overrides=Layer.checked("--set", {"game.players": 1}))
    state = chosen(replace(switched_on(), config=fixed), PICK, GUEST, GUEST, "Done: 2 players")
    assert said(state) == "Fixed by the house"
    full = knowing(switched_on(), roster_full=True)
    assert said(chosen(full, PICK, "New player")) == "The roster is full"


def test_a_score_is_signed_with_a_known_name_that_has_no_other_seat():
    state = switched_on(Seen((9,)), Seen((8,)), players=2, dice="wooden")
    state = knowing(with_match(state, names=("A", "")), recent_names=("Cy", "a"), roster=("Bob",))
    seats = chosen(state, "Sign score")
    assert (tiles_for(seats), navigation.deadline(seats)) == ((1, 2, None), START + 120)
    state = chosen(seats, "P2")
    assert lines(state) == ["Sign last score as", "Cy", "Bob", "New initials", "Back"]
    assert chosen(state, "Bob").latest.match.names == ("A", "Bob")
    assert said(chosen(state, "New initials", "A B C", "A", "Done")) == "A has another seat"


def test_a_tile_that_moves_leaves_the_list_of_those_that_may_be_stuck():
    state = chosen(switched_on(EIGHT, stored={"ignored": (9,)}), "More", "A tile is stuck")
    state = flipped(state, 1, 2, 3, 4, 5, 6)
    assert lines(state) == ["Which is stuck?", "None of them", "Tile 7", "Tile 8"]
    assert flipped(state, 7, 8).menu == ()
    given_up = chosen(state, "Tile 7")
    assert (given_up.latest.match.log, given_up.menu) == ((EIGHT, Drop(7)), ())
    saving = changed(state, "saving", pending=state.saved)
    assert said(chosen(saving, "Tile 7")) == "That no longer applies"


def test_the_wiring_is_learnt_from_one_flip_at_a_time():
    pins = {"pins__tiles": [17, 27, 22], "pins__inverted_tiles": [1], "tiles": [1, 2, 3]}
    state = chosen(flipped(switched_on(**pins, **CODE), 2), *AS_OPERATOR, "Learn wiring")
    assert current_page(flipped(state, 1)).reader == navigation.Reader("learn", 0)
    state = flipped(flipped(navigation.act(state, "tap"), 1, 3), 1, 3)  # a sleeve
    for tile, switch in enumerate((3, 2, 1), 1):
        assert current_page(state).reader == navigation.Reader("learn", tile)
        state = flipped(state, switch)
    assert state.latest.house == {"pins.tiles": (22, 27, 17), "pins.inverted_tiles": (2, 3)}
    assert (said(state), lines(state)[0]) == ("Wiring learnt", "Operator")


def test_help_opens_the_totals_at_the_roll():
    def totals(state):
        state = chosen(state, "Help", "Moves for a total")
        return len(lines(state)) - 2, tiles_for(state)[0], selected(state)

    assert totals(switched_on(EIGHT)) == (11, 2, "Total 8")
    assert totals(switched_on(*SCORE_9)) == totals(switched_on()) == (11, 2, "Total 2")
    assert totals(switched_on(tiles=[1, 2])) == (12, 1, "Total 1")
    moves = chosen(switched_on(), "Help", "Moves for a total", "Total 5")
    assert current_page(moves).reader == navigation.Reader("moves", 5)


def test_the_totals_are_those_of_the_row_in_play_or_else_of_the_next_game():
    def lowest(state):
        return lines(chosen(state, "Help", "Moves for a total"))[:2]

    small = {"game.tiles": (1, 2)}
    assert lowest(switched_on(Move((9,)), dice="own", tiles=[1, 2, 9]))[1] == "Total 1"
    assert lowest(kept(remote.set_house(switched_on(*SCORE_9), small)))[1] == "Total 1"
    assert lowest(kept(remote.set_house(switched_on(EIGHT), small))) == [
        "Moves for a total", "Total 2",
    ]  # fmt: skip


def test_more_leaves_out_what_does_not_apply():
    more = lines(chosen(switched_on(operator__ranked=True), "More"))
    assert "Luck and skill" not in more and "Hints = on" not in more
    state = chosen(switched_on(button__pace="slow"), "More", "Eyes and hands", "Slow pace")
    assert (lines(state)[0], state.latest.table) == ("Eyes and hands", {"button.pace": "normal"})


def test_no_tile_picks_anything_until_the_first_check_has_learnt_the_wiring():
    upright = setup.check_the_rest(switched_on())
    assert chosen(upright, "Turn over").latest.house == {"panel.upside_down": True}
    assert navigation.deadline(upright) == START + 120
    for state in (upright, chosen(upright, "Yes"), navigation.back(navigation.back(upright))):
        assert lines(flipped(state, 1)) == lines(state)
        assert not any(tiles_for(state))


@pytest.mark.parametrize(
    ("path", "title"),
    [
        (["Help"], "Help"),
        (["Help", "Moves for a total", "Total 5"], "Moves for 5"),
        ([*AS_OPERATOR, "Set up by phone"], "Set up by phone"),
        ([*AS_OPERATOR, "Learn wiring"], "Learn wiring"),
    ],
)
def test_a_page_has_its_title(path, title):
    state = after(switched_on(**CODE), events.OfferSetup((), ()))
    assert lines(chosen(state, *path))[0] == title


def test_take_back_warns_that_it_costs_the_rank():
    assert "Take back = won't rank" in lines(chosen(switched_on(EIGHT, Move((8,)))))


def test_a_choice_that_removes_its_own_item_leaves_the_cursor_near():
    state = chosen(switched_on(), "More", "Eyes and hands")
    gone = replace(state.menu[-1], cursor=7, selected=navigation.Label("gone"), order=())
    assert selected(replace(state, menu=(*state.menu[:-1], gone))) == "Back"
    assert selected(replace(state, menu=(replace(gone, cursor=1),))) == "Slow pace = off"
