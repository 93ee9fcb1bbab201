"""What is saved as matches begin, end, are put aside and come back, and as names change."""

import pytest

from shutbox.box import events, matches, play, remote, saving, seating
from shutbox.box.effects import ReadRecords, RollDice
from shutbox.box.saved_state import BOX, SavedState, Win, wins_in
from shutbox.box.step import switch_on, usable
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import Abandon, Drop, Match, Move, Roll, Rules, Seen
from tests.box.paging import said
from tests.box.stepping import (
    AGAINST_THE_BOX,
    CATS,
    DOWN_TO_1_2_AND_6,
    EIGHT,
    SCORE_9,
    SHUT_BOX,
    START,
    changed,
    flipped,
    kept,
    later,
    reading,
    sounds,
    switched_on,
    tap,
    with_match,
    with_saved,
)
from tests.support.player import config_of

PLAYED = (EIGHT, Move((8,)), Roll((1, 2)))
RANKED = {"operator__ranked": True}
ANN, BOB, SEAT_1 = Win("a", "Ann"), Win("b", "Bob"), Win("c", 1)
FOUR_HOURS = 4 * 3600


def ann_and_bob(*log, **settings):
    return with_match(switched_on(*log, players=2, **settings), names=("Ann", "Bob"))


def test_the_first_seat_moves_on_unless_the_seats_have_changed():
    state = switched_on(*SHUT_BOX, players=3)
    firsts = [matches.rematch(with_match(state, first_seat=n)).first_seat for n in (1, 2, 3)]
    assert firsts == [2, 3, 1]
    assert matches.rematch(with_match(state, rules=Rules(players=2))).first_seat == 1
    assert kept(tap(state), 3, 5).match.id == "id1"


def test_a_stray_taps_match_does_not_push_out_one_that_was_played():
    left = switched_on(*PLAYED).match

    def put_aside(*log):
        return matches.new_match(with_saved(switched_on(*log), left=left)).latest.left.log

    assert put_aside(Roll((1, 1))) == put_aside() == PLAYED
    assert put_aside(*DOWN_TO_1_2_AND_6) == DOWN_TO_1_2_AND_6


def test_a_resumed_match_brings_back_its_game_and_its_tally():
    theirs = {"table": {"game.players": 2}, "evening": (ANN, SEAT_1)}
    aside = kept(matches.new_group(switched_on(*PLAYED, stored=theirs)))
    assert (aside.saved.table, aside.saved.evening, aside.match.log) == ({}, (), ())
    since = {"evening": (ANN, BOB, Win("d", 2)), "table": {"box.sound": False}, "ignored": (4,)}
    resumed = matches.resume(with_saved(aside, **since, begun=True, line_up=("Cy",)))
    saved = resumed.latest
    assert saved == SavedState(
        saved.match,
        table={"box.sound": False, "game.players": 2},
        evening=(ANN, SEAT_1, BOB),
        left_table=saved.left_table,
        ignored=(4,),
    )
    assert (saved.match.log, resumed.input.still_since) == ((*PLAYED, Drop(4)), None)


def test_a_match_that_this_box_cannot_play_is_not_offered():
    def offered(tiles, ignored):
        left = Match.new("a", Rules(tiles=tiles))
        return matches.can_resume(with_saved(switched_on(), left=left, ignored=ignored))

    assert [offered((4, 5), (4,)), offered((4,), (4,)), offered((4, 10), ())] == [
        True,
        False,
        False,
    ]


def test_in_ranked_play_a_match_that_is_left_counts_as_it_stands():
    def result(state):
        return (match := matches.as_it_stands(state)) and match.log

    wooden = switched_on(dice="wooden", players=2, **RANKED)
    assert result(switched_on(EIGHT, **RANKED)) == (EIGHT, Abandon())
    assert result(flipped(wooden, 9)) == (Seen((9,)), Abandon())
    assert result(flipped(switched_on(dice="wooden", **RANKED), 9)) == (Seen((9,)),)
    free = (
        wooden, flipped(wooden, 1), switched_on(EIGHT), switched_on(*SCORE_9, **RANKED),
        switched_on(EIGHT, **AGAINST_THE_BOX, **RANKED),
    )  # fmt: skip
    assert [result(each) for each in free] == [None] * len(free)
    left = matches.new_match(switched_on(EIGHT, **RANKED))
    assert (said(left), left.latest.left, left.latest.match.log) == (
        "Counted as it stood",
        None,
        (),
    )


def test_the_win_of_a_match_that_was_left_goes_into_the_tally_but_not_a_new_groups():
    state = ann_and_bob(Seen((9,)), dice="wooden", **RANKED)
    state = flipped(with_saved(state, begun=True, evening=(ANN,)), 8, 9)
    assert [win.who for win in matches.new_match(state).latest.evening] == ["Ann", "Bob"]
    assert matches.new_group(state).latest.evening == ()


@pytest.mark.parametrize(
    ("before", "after"), [("id7", "id7"), ("old", "id1"), ("c~id7", "c~id7"), ("c~old", "c~id1")]
)
def test_a_match_from_before_this_start_ends_under_a_new_id(before, after):
    state = with_match(switched_on(*SCORE_9), id=before)
    _, saved = matches.finished(state, state.saved)
    assert (saved.match.id, saved.checked) == (after, True)


def test_new_rules_wait_for_the_next_match_and_hints_begin_none():
    def begins_a_match(state, **table):
        saved = replace(state.saved, table={f"game.{key}": value for key, value in table.items()})
        return matches.choose(state, saved).latest.match.id != state.match.id

    assert begins_a_match(switched_on(), players=2)
    assert not begins_a_match(switched_on(), hints=False)
    assert not begins_a_match(switched_on(hints=False), hints=True)
    assert not begins_a_match(switched_on(EIGHT), players=2)


def test_a_house_choice_that_clashes_is_refused():
    refused = matches.choose_for_house(switched_on(), {"game.tiles": (10,)})
    assert (said(refused), refused.saving.pending) == ("The settings forbid that", None)


@pytest.mark.parametrize(
    ("settings", "names", "seated"),
    [
        ({}, ("Ann", "Bob"), ("Ann", "Bob")),
        (AGAINST_THE_BOX, ("Ann", "Bob"), ("Ann", "Bob", "")),
        (CATS, ("Ann",), ("Ann", "")),
        ({"players": 3}, (), ("", "", "")),
    ],
)
def test_a_line_up_sets_the_number_of_seats(settings, names, seated):
    state = remote.set_line_up(changed(switched_on(**settings), "idle", deserted=True), names)
    assert (state.latest.match.names, state.idle.deserted, said(state)) == (seated, False, None)


def test_a_take_back_reopens_the_turn_and_takes_the_win_out_of_the_tally():
    state = ann_and_bob(Seen((9,)), Seen((8,)), dice="wooden")
    back = matches.take_back(with_saved(state, evening=(BOB, *wins_in(state.match))))
    assert (back.latest.evening, back.latest.begun, back.input.still_since) == ((BOB,), True, None)
    assert not matches.take_back(switched_on(*PLAYED)).latest.begun


def test_faces_that_are_owed_are_not_rolled_again():
    state = tap(with_match(switched_on(), faces_owed=(4,)))
    assert RollDice(1) in state.effects and kept(state, 2).match.log == (Roll((4, 2)),)
    assert RollDice(0) in tap(with_match(switched_on(), faces_owed=(4, 2, 1))).effects


def test_fixed_faces_are_a_trial_for_as_long_as_there_are_more():
    rolled = play.rolled(tap(switched_on()), events.Rolled((3, 5), fixed=True, more_fixed=True))
    assert rolled.health.trial_dice


@pytest.mark.parametrize(
    ("log", "settings", "heard"),
    [
        (SHUT_BOX, {}, ["tick", "win"]),
        (SCORE_9, {}, ["tick", "end"]),
        ((*SCORE_9, EIGHT), {"players": 2}, ["tick"]),
        ((Seen((9,)),), {"dice": "wooden"}, ["tick", "end"]),
        ((EIGHT, Move((8,))), CATS, ["tick"]),
        ((Seen((8,)), Seen(())), {**CATS, "dice": "wooden"}, ["tick", "end"]),
        ((EIGHT, Move((8,))), {**CATS, "tiles": [8]}, ["tick", "win"]),
    ],
)
def test_what_the_end_of_a_turn_sounds_like(log, settings, heard):
    state = kept(play.add_to_the_log(switched_on(*log[:-1], **settings), log[-1]))
    assert sounds(state) == heard
    animation = state.feedback.animation
    assert (animation and animation.kind) == ("celebration" if "win" in heard else None)


def test_a_resumed_match_announces_none_of_its_turns():
    left = switched_on(*SCORE_9, players=2).match
    assert sounds(kept(matches.resume(with_saved(switched_on(), left=left)))) == []


def test_a_card_that_never_answers_is_given_up_after_fifteen_seconds():
    state = play.add_to_the_log(switched_on(EIGHT), Move((8,)))
    assert later(state, 14.9).match.log == (EIGHT,)
    assert later(state, 15).match.marks == {"unsaved"}
    assert saving.answered(state, events.Saved(state.saving.serial - 1, on_disk=True)) == state


def test_only_play_is_marked_by_a_failed_save():
    state = switched_on(EIGHT)
    for change in (matches.new_match(state), remote.rename_player(state, "Ann", "Bob")):
        assert saving.give_up(change).match.marks == set()


def test_the_records_are_read_again_for_a_result_or_other_rules():
    def reads(state):
        return ReadRecords() in kept(state).effects

    state = switched_on(*SCORE_9[:-1])
    assert not reads(play.add_to_the_log(state, EIGHT))
    assert reads(play.add_to_the_log(state, SCORE_9[-1]))
    assert reads(remote.set_table(state, {"game.players": 2}))


def test_a_long_run_of_passes_brings_a_tip_now_and_then():
    def tipped(passes, **settings):
        state = switched_on(Seen((9,)), *[Seen(())] * (passes - 1), **settings)
        return said(play.add_to_the_log(state, Seen(())))

    tips = {passes: tipped(passes, **CATS, dice="wooden") for passes in range(1, 21)}
    assert [passes for passes in tips if tips[passes]] == [15, 19]
    assert tips[15] == "Tile stuck? Menu, More"


def test_the_evening_ends_after_four_hours_but_an_unfinished_match_keeps_its_names():
    def next_morning(state):
        assert seating.evening_deadline(state) == START + FOUR_HOURS
        saved = seating.end_evening(state).latest
        assert saved.evening == saved.left_evening == ()
        return saved.match.names, saved.line_up

    assert next_morning(ann_and_bob()) == (("", ""), None)
    assert next_morning(ann_and_bob(*SHUT_BOX)) == (("Ann", "Bob"), ())
    assert next_morning(with_saved(ann_and_bob(EIGHT), evening=(ANN,))) == (("Ann", "Bob"), None)
    assert next_morning(with_saved(switched_on(EIGHT), left_evening=(ANN,))) == (("",), None)
    assert next_morning(with_saved(switched_on(EIGHT), line_up=("Cy",))) == (("",), ())
    assert seating.evening_deadline(ann_and_bob(EIGHT)) is None


def test_a_rename_and_a_removal_reach_every_name_and_win():
    state = ann_and_bob(EIGHT)
    saved = replace(state.saved, left=state.match, line_up=("ANN",), evening=(ANN, SEAT_1),
                    left_evening=(ANN, BOB))  # fmt: skip
    for new, wins in (("Cy", (Win("a", "Cy"),)), ("", ())):
        renamed = seating.renamed(saved, "ann", new)
        assert renamed.match.names == renamed.left.names == (new, "Bob")
        assert (renamed.line_up, renamed.evening) == ((new,), (*wins, SEAT_1))
        assert renamed.left_evening == (*wins, BOB)
    assert seating.renamed(saved, "Ann", "ANN").match.names == ("ANN", "Bob")
    without = remote.forget_result(with_saved(state, evening=(ANN, BOB), left_evening=(ANN,)), "a")
    assert (without.latest.evening, without.latest.left_evening) == ((BOB,), ())
    cleared = remote.forget_results(state, saved).latest
    assert (cleared.evening, cleared.left_evening, cleared.match) == ((), (), state.match)


def test_the_tally_counts_the_box_and_keeps_the_latest_five_hundred_wins():
    state = switched_on(*SHUT_BOX, **AGAINST_THE_BOX)
    saved = seating.tallied(replace(state.saved, evening=(ANN,) + (SEAT_1,) * 499))
    assert (saved.wins, saved.evening[-1]) == ((499, 1), Win(state.match.id, BOX))
    assert ANN not in saved.evening


def test_a_corrected_name_takes_this_matchs_win_and_no_other():
    state = ann_and_bob(*SHUT_BOX)
    state = with_saved(state, evening=(ANN, SEAT_1, *wins_in(state.match)))
    assert [win.who for win in seating.with_seat_named(state, 1, "Cy").evening] == ["Ann", 1, "Cy"]


def test_a_name_given_between_matches_is_for_the_next():
    state = remote.name_player(ann_and_bob(*SHUT_BOX), events.NamePlayer(2, " Cy "))
    assert (state.latest.match.names, state.latest.line_up) == (("Ann", "Bob"), ("Ann", "Cy"))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (events.NameSeat("old", 1, "Cy"),
         "that match has given way to another; name the seat again"),
        (events.NamePlayer(3, "Cy"), "no player sits in seat 3; choose another"),
        (events.NamePlayer(1, "Cy"),
         "play is ranked here, so a name stays once its seat has played"),
        (events.SetLineUp(tuple("ABCDEFGHI")),
         "this game can't be played by 9; pick another number"),
        (events.SetHouse({"box.sound": False}),
         "box.sound: not a house rule; set it in the settings file"),
    ],
)  # fmt: skip
def test_a_refused_command_says_why(command, why):
    with pytest.raises(UserError) as refusal:
        remote.obey(ann_and_bob(EIGHT, **RANKED), command)
    assert str(refusal.value) == why


def test_the_houses_rules_replace_its_last_and_the_players_own():
    stored = {
        "house": {"game.one_die": "never", "box.language": "de"},
        "table": {"game.scoring": "count", "game.players": 3, "box.sound": False},
    }
    state = switched_on(stored=stored)
    saved = remote.set_house(state, {"game.losing_roll": 7, "operator.ranked": True}).latest
    assert saved.house == {"box.language": "de", "game.losing_roll": 7, "operator.ranked": True}
    assert saved.table == {"game.players": 3, "box.sound": False}
    assert remote.set_house(state, {"game.players": 2}).latest.table == {"box.sound": False}


def test_what_was_stored_is_cut_to_what_this_box_can_play():
    twelve = Match.new("old", Rules(tiles=(3, 12))).then(Roll((6, 6)))
    stored = SavedState(twelve, ignored=(9, 10), table={"game.preset": "ten"})
    saved = usable(config_of(), stored, "id")
    assert (saved.left, saved.ignored, saved.table) == (twelve, (9,), {})
    assert saved.match == Match.new("id0", Rules(tiles=tuple(range(1, 9))))
    assert usable(config_of(), replace(saved, ignored=()), "id").left == twelve


@pytest.mark.parametrize(("log", "deserted"), [((), True), ((EIGHT,), False)])
def test_a_box_that_was_off_overnight_starts_a_new_evening(log, deserted):
    saved = replace(switched_on(*log).saved, evening=(ANN,), wrong_codes=3)
    state = switch_on(config_of(), saved, reading(), START, "id", faults={}, evening_over=True)
    assert (state.latest.evening, state.idle.deserted) == ((), deserted)
    assert (state.operator.locked_until, state.input.still_since) == (START + 30, START)


def test_a_houses_choice_that_no_longer_fits_is_dropped():
    stale = {"game.tiles": (10,)}
    state = with_saved(switched_on(), house=stale, left=switched_on(*PLAYED).match)
    for saved in (matches.new_group(state).latest, matches.resume(state).latest):
        assert saved.house == {}
    assert usable(state.config, state.saved, "id").house == {}


def test_a_wooden_turn_on_its_way_to_the_card_is_not_counted_again():
    state = flipped(switched_on(dice="wooden", players=2, **RANKED), 9)
    saving_it = play.add_to_the_log(state, Seen((9,)))
    assert matches.as_it_stands(saving_it).log == (Seen((9,)), Abandon())


def test_the_box_knows_from_the_start_that_its_dice_are_fixed():
    state = switched_on()
    fixed = switch_on(state.config, state.saved, reading(), START, "id", faults={}, trial_dice=True)
    assert (fixed.health.trial_dice, state.health.trial_dice) == (True, False)
    assert state.saving.changed_at == START
