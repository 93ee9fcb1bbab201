import random
from typing import get_args

import pytest

from shutbox.box.intent import Act
from shutbox.frozen import replace
from shutbox.rules import PRESETS, Abandon
from shutbox.screen.content import content
from shutbox.screen.draw import overflow
from shutbox.screen.scenes.front import scene
from shutbox.screen.timer import Timer
from shutbox.text.facts import say
from shutbox.text.panel import in_full
from shutbox.translation import translated_by
from tests.support.player import TWELVE_PINS, Player
from tests.text.pseudo import pseudo

LONG_NAMES = ("Wilhelmina Webb", "Maximilian Mumm", "Ann", "Дмитрий")


def seated(names=(), **settings):
    box = Player(**settings)
    for seat, name in enumerate(names, 1):
        box.name(seat, name)
    return box


def score_10(box):
    box.roll(4, 5)
    for tile, faces in ((9, (4, 4)), (8, (3, 4)), (7, (3, 3)), (6, (2, 3)), (5, (6, 6))):
        box.shut(tile, then=faces)


def top_line(box):
    return f"{box.view.heading} {box.view.corner}"


@pytest.mark.parametrize("names", [(), LONG_NAMES[:2]])
@pytest.mark.parametrize("ranked", [False, True])
def test_every_seats_score_gets_its_band(names, ranked):
    with seated(names, players=2, operator__ranked=ranked) as box:
        score_10(box)
        assert "10: excellent" in top_line(box)
        box.flip_up("all")
        box.score_18()
        assert "wins!" in top_line(box) and "18: good" in top_line(box)


def test_each_round_alone_gets_its_band():
    with Player(match="rounds", rounds=2) as box:
        score_10(box)
        assert "Excellent 10" in box.text
        box.flip_up("all")
        box.score_18()
        assert "18: good" in box.text and "Total 28" in box.text


def test_a_roll_that_ends_a_turn_is_not_given_away_while_it_tumbles():
    with Player(players=3, match="elimination", limit=10) as box:
        for _ in range(2):
            box.score_18()
            box.flip_up("all")
        box.roll(4, 4)
        box.shut(8, then=(3, 4))
        box.shut(7, then=(6, 6))
        box.flip_down(1, 2, 4, 5)
        before = box.view.heading
        box.dice(2, 2)
        box.press_for(0.1)
        box.wait(0.2)
        assert box.view.dice.tumble is not None and box.view.heading == before


def test_a_scene_is_the_same_in_every_language():
    with seated(LONG_NAMES[:2], players=2) as box:
        score_10(box)
        english = scene(box.state, Timer(box.state.now))
        with translated_by(pseudo()):
            assert scene(box.state, Timer(box.state.now)) == english
            assert content(box.state).view != box.view


@pytest.mark.parametrize("act", get_args(Act))
def test_whatever_a_press_can_do_has_its_words(act):
    if act != "answer":  # which names the answer itself
        assert in_full(say(f"does-{act}", tiles=(4,)))


def test_the_cost_of_a_hint_is_told_before_it_and_with_the_result():
    with seated(["Ann", "Bob"], players=2) as box:
        score_10(box)
        assert "ranked" not in box.text
        box.flip_up("all")
        box.roll(4, 4)
        box.press()
        assert box.view.prompt == "Let go: hint (unranks you)"
        box.release()
        box.shut(8, then=(3, 4))
        box.shut(7, then=(6, 6))
        box.shut(1, 2, 4, 5, then=(2, 2))
        assert box.view.body() == ("Ann 10, won 1", "Bob (18)")
        assert box.view.prompt == "Bob not ranked: hint"
        box.wait(3)
        assert box.view.prompt == "Lift the tiles, then tap"


@pytest.mark.parametrize("dice", ["box", "own", "wooden"])
def test_ranked_play_shows_from_the_first_screen_that_it_counts(dice):
    with Player(dice=dice, operator__ranked=True) as box:
        assert "🏆" in box.view.corner


def test_with_wooden_dice_the_screen_follows_and_does_not_scold():
    with Player(dice="wooden") as box:
        for tile, left in ((1, 44), (9, 35), (8, 27), (7, 20)):
            box.flip_down(tile)
            assert box.status.text[1:] == [
                f"Open {left}",
                f"Still open {left}",
                "Hold to end the turn",
            ]


def test_the_long_game_shows_whose_tiles_go_which_way():
    with seated(["Ann", "Bob"], preset="long") as box:
        box.score_18()
        box.roll(6, 3)
        assert box.view.heading == "Bob opens tiles" and "lift" in box.view.prompt
        box.flip_up(2)
        marks = [tile.mark for tile in box.view.row.tiles]
        assert marks[:4] == ["to-open", "flipped", "opened", "to-open"]


def test_standings_add_up_a_team_and_show_a_handicap():
    with seated(["Ann", "Bob", "Cy", "Di"], players=4, teams=2, handicap=[0, 5, 0, 0]) as box:
        assert "Ann+Cy v Bob+Di (-5)" in box.text
        for _ in range(4):
            box.flip_up("all")
            box.score_18()
        assert box.view.heading == "Team 2 wins!"
        assert box.view.body() == ("Ann+Cy 36", "Bob+Di (-5) 36, won 1")


@pytest.mark.parametrize("dice", ["box", "own", "wooden"])
@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_is_cut_off_or_overlaps_in_any_game(preset, dice):
    """`Player` checks the screen after each action; this adds the screens of a press."""
    chance = random.Random(f"{preset} {dice}")
    players = 2 if preset == "long" else chance.choice((2, 4) if "cats" in preset else (1, 2, 4, 8))
    settings = {"players": players, "operator__ranked": chance.random() < 0.3}
    if preset in ("ten", "full-house"):
        settings["pins__tiles"] = TWELVE_PINS
    if players > 2 and chance.random() < 0.5:
        settings["teams"] = 2
    if players > 1 and preset != "long" and chance.random() < 0.5:
        settings["handicap"] = [chance.choice((0, 5, 12)) for _ in range(players)]
    names = LONG_NAMES[: min(players, chance.choice((0, 4)))]
    with seated(names, preset=preset, dice=dice, seed=chance.random(), **settings) as box:
        pause, screens = box.pause, []

        def pause_and_look(*seconds):
            pause(*seconds)
            screens.append(box.view)

        box.pause = pause_and_look
        for _ in range(24):
            box.play_a_step()
        box.press()
        box.wait(200)
        screens.append(box.view)
    assert len(set(screens)) > 10
    for view in screens:
        assert overflow(view) == () and view.prompt, view
        assert names or "…" not in view.heading + "".join(view.body()), view


def test_players_level_on_a_board_share_their_place():
    with seated(["Ann", "Bob", "Cy"], players=3) as box:
        for play in (box.score_18, box.score_18, lambda: score_10(box)):
            play()
            box.flip_up("all")
        box.choose("More", "Records")
        assert [line.label for line in box.view.lines] == ["1. Cy", "2= Ann", "2= Bob"]


@pytest.mark.parametrize(
    "settings", [{}, {"players": 2}, {"preset": "long"}, {"preset": "roman-cats"}]
)
def test_a_match_that_was_walked_away_from_names_no_winner(settings):
    """It stays in front only if the power fails before the next match is saved."""
    with Player(**settings) as box:
        box.roll(3, 5)
        state = box.state
    saved = replace(state.saved, match=state.match.then(Abandon()))
    view = content(replace(state, saving=replace(state.saving, saved=saved))).view
    assert view.heading in ("Left unfinished", "Match over") and overflow(view) == ()


@pytest.mark.parametrize("ranked", [False, True])
def test_help_offers_take_back_only_where_there_is_one(ranked):
    with Player(operator__ranked=ranked) as box:
        box.choose("Help", "Questions")
        (page,) = scene(box.state, Timer(box.state.now)).pages
    assert ("Take back" in in_full(page.lines[0])) != ranked
