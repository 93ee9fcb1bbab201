import json
from base64 import b64decode

import pytest

from shutbox.errors import UserError
from shutbox.rules import PRESETS, dice_choices, moves
from shutbox.rules.tiles import without
from shutbox.web.sim.controls import CONTROLS
from shutbox.web.sim.pin_driver import PinDriver
from shutbox.web.sim.remote_control import RemoteControl
from shutbox.web.table import table_json


class Visitor:
    """Does only what the page can, and sees only what the page is sent."""

    def __init__(self, box):
        self.box = box
        self.remote = RemoteControl(box.virtual)

    def do(self, what, **arguments):
        news = self.remote.act({"do": what, **arguments})
        self.box.wait(1)
        return news

    def flip(self, *tiles):
        for tile in tiles:
            self.do("flip", tile=tile)

    @property
    def table(self):
        return table_json(self.remote.read().snapshot)

    @property
    def sim(self):
        return self.remote.read().to_json()

    def says(self, control):
        found = self.sim["controls"].get(control)
        return found and f"{found['label']} {found['detail']}".strip()

    def a_move(self, rules, row, faces=()):
        faces = faces or [self.box.random.randint(1, 6) for _ in range(dice_choices(rules, row)[0])]
        return next(iter(moves(rules, row, tuple(faces))), None)

    def play_to_the_end(self):
        for _ in range(2000):
            status, now = self.table["status"], self.box.state.match.progress
            rules = now.rules
            if status["phase"] == "match-over":
                return status
            if status["phase"] != "choosing" or status["player"] == rules.box_seat:
                self.do("main")
            elif now.whose_dice == "wooden":
                row = now.row
                while row and (move := self.a_move(rules, row)):
                    self.flip(*move)
                    row = () if rules.kind.one_throw else without(row, move)
                self.do("main")
            elif status["flipped"]:
                self.do("main")
            elif move := self.a_move(rules, now.row, status["dice"] if now.stage == "move" else ()):
                self.flip(*move)
            else:
                self.do("other")
        raise AssertionError(f"the match never ended: {self.table}")


@pytest.fixture
def visitor(box):
    return Visitor(box)


def test_the_button_says_what_it_will_do(visitor):
    visitor.box.dice(3, 5, 6, 6)
    assert visitor.says("main") == "Roll two dice"
    visitor.do("main")
    visitor.flip(2)
    assert visitor.says("main") == "Confirm Short by 6: flip more"
    assert not visitor.sim["controls"]["main"]["ready"]
    assert visitor.table["tally"]["figure"] == "6"
    visitor.flip(6)
    assert visitor.says("main") == "Confirm and roll two dice"
    assert visitor.table["tally"]["working"] == "2 + 6"
    visitor.do("main")
    assert visitor.box.status.open == [1, 3, 4, 5, 7, 8, 9]


@pytest.mark.parametrize(
    ("control", "words", "dice"), [("main", "one die", 1), ("other", "two dice", 2)]
)
def test_one_die_or_two_is_a_plain_choice(visitor, control, words, dice):
    visitor.box.leave_1_2_and_6(then=(3, 3))
    assert visitor.says("other") is None
    visitor.flip(6)
    assert visitor.says(control) == f"Roll {words} and confirm the move"
    visitor.do(control)
    assert len(visitor.box.status.dice) == dice


def test_a_hint_marks_its_tiles_and_lift_all_leaves_the_shut_ones(visitor):
    visitor.box.roll(4, 5)
    visitor.box.shut(9, then=(4, 4))
    visitor.do("hint")
    assert [tile["number"] for tile in visitor.table["tiles"] if tile["hinted"]] == [8]
    assert visitor.table["headline"] == "The best move is 8."
    visitor.flip(1, 2)
    visitor.do("lift")
    assert visitor.sim["down"] == [9]
    assert visitor.says("lift") is None


def test_play_again_lifts_the_tiles_and_rolls(visitor):
    visitor.box.score_18()
    assert visitor.table["headline"] == "No move for 4. The score is 18."
    assert visitor.table["tally"]["working"] == "Good"
    assert not any(tile["misplaced"] for tile in visitor.table["tiles"])
    visitor.do("main")
    assert (visitor.box.status.phase, visitor.sim["down"]) == ("choosing", [])


def test_a_roll_off_leaves_the_winners_throw_on_the_felt(make_box):
    visitor = Visitor(make_box(preset="roman-cats"))
    visitor.box.dice(2, 2, 1, 3, 6, 5, 1, 2)
    visitor.do("main")
    assert visitor.table["headline"] == "Player 1 starts, with a roll of 11."
    assert [die["face"] for die in visitor.table["dice"]] == [6, 5]


def test_a_double_click_cannot_skip_a_result(visitor):
    visitor.box.leave_1_2_and_6(then=(3, 3))
    visitor.flip(6)
    visitor.box.dice(6)
    for _ in range(2):
        visitor.remote.act({"do": "main"})
    assert (visitor.box.status.scores, visitor.box.status.open) == ([3], [1, 2])


def test_a_shut_tile_that_is_lifted_is_marked_and_the_button_puts_it_back(visitor):
    visitor.box.roll(4, 5)
    visitor.box.shut(9, then=(4, 4))
    visitor.flip(9, 3)
    assert visitor.table["tiles"][8]["misplaced"]
    assert visitor.says("main").startswith("Put tile 9 down")
    visitor.do("main")
    assert visitor.sim["down"] == [3, 9]


def test_a_click_on_a_dark_box_still_does_what_it_said(visitor):
    visitor.box.wait(1000)
    visitor.do("main")
    assert visitor.box.status.phase == "choosing"


def test_children_are_not_told_the_sum(make_box):
    visitor = Visitor(make_box(show_sum=False))
    visitor.box.roll(5, 6)
    for tile in (2, 9):
        visitor.flip(tile)
        table = visitor.table
        assert "11" not in f"{table['tally']} {table['headline']} {visitor.says('main')}"
        assert not table["tally"]["figure"].isdigit()


@pytest.mark.parametrize("game", PRESETS)
def test_every_game_in_the_picker_can_be_played_and_then_left(visitor, game):
    visitor.do("new-match", game=game)
    assert visitor.box.state.match.rules.preset == game
    assert visitor.table["game"] == dict(visitor.sim["pickers"]["lists"]["game"]["options"])[game]
    assert visitor.box.status.misplaced == []
    visitor.play_to_the_end()
    visitor.do("new-match", game="classic")
    assert (len(visitor.table["tiles"]), visitor.table["game"]) == (9, "Classic")


@pytest.mark.parametrize(
    "settings",
    [
        {"players": 3, "match": "elimination", "first_player": "roll-off"},
        {"opponent": "casual"},
        {"preset": "roman-cats", "opponent": "casual", "comeback": True},
        {"dice": "own", "players": 2},
        {"dice": "wooden", "players": 4, "teams": 2, "handicap": [0, 5, 0, 0]},
        {"dice": "wooden", "opponent": "casual"},
        {"dice": "wooden", "preset": "roman-cats", "comeback": True},
        {"dice": "wooden", "preset": "long"},
        {"dice": "own", "preset": "long", "opponent": "casual"},
        {"numerals": "kanji", "scoring": "digits", "match": "rounds"},
    ],
    ids=str,
)
def test_the_buttons_are_enough_for_any_house_rules(make_box, settings):
    visitor = Visitor(make_box(**settings))
    assert visitor.play_to_the_end()["winners"]


def test_the_players_stay_when_the_game_changes_if_it_has_room(visitor):
    for players, seated in ((1, 2), (3, 3), (6, 2)):
        visitor.do("new-match", game="classic", players=players)
        visitor.do("new-match", game="roman-cats")
        assert len(visitor.table["seats"]) == seated


def test_another_game_keeps_the_dice_and_rules_that_fit_and_names_the_rest(visitor):
    visitor.box.start_match({"game.dice": "own", "game.numerals": "kanji", "game.scoring": "count"})
    assert visitor.do("new-match", game="ten") == ""
    assert visitor.do("new-match", game="pub", players=6) == ""
    rules = visitor.box.state.match.rules
    assert (rules.dice, rules.numerals, rules.scoring) == ("own", "kanji", "count")
    assert (rules.one_die, len(rules.tiles)) == ("high-shut", 9)
    news = visitor.do("new-match", game="roman-cats")
    assert news == "Players (6) and Numerals (kanji) don't fit this match, so they were reset."
    assert visitor.box.state.match.rules.dice == "own"


def test_bounce_is_counted_and_changes_nothing(visitor):
    visitor.box.dice(3, 5)
    visitor.do("bounce", on=True)
    visitor.do("main")
    visitor.flip(8)
    assert visitor.sim["bounces"] >= 3
    assert (visitor.box.status.dice, visitor.box.status.verdict) == ([3, 5], "exact")


def test_a_stuck_switch_misleads_the_box_but_not_the_eye(visitor):
    visitor.box.roll(3, 5)
    visitor.do("stick", tile=8, reads="up")
    visitor.flip(8)
    assert visitor.table["tiles"][7]["down"]
    assert visitor.box.status.flipped == []
    visitor.do("stick", tile=8, reads="free")
    assert visitor.box.status.flipped == [8]


def test_the_mirror_shows_the_panel_and_not_what_was_drawn(visitor):
    visitor.do("panel", on=False)
    visitor.do("main")
    assert not any(b64decode(visitor.table["screen"]["picture"]))
    assert visitor.box.status.faults
    visitor.do("panel", on=True)
    visitor.box.wait(10)
    assert b64decode(visitor.table["screen"]["picture"]) == visitor.box.snapshot.image.tobytes()


def test_a_power_cut_keeps_the_roll_and_tiles_move_in_the_dark(visitor):
    visitor.box.roll(3, 5)
    visitor.do("power", on=False)
    visitor.flip(8)
    assert visitor.remote.read().snapshot is None
    visitor.do("power", on=True)
    assert (visitor.box.status.dice, visitor.box.status.flipped) == ([3, 5], [8])


@pytest.mark.parametrize("seed", range(2))
def test_clicking_at_random_never_breaks_the_page(make_box, seed):
    visitor = Visitor(make_box(seed=seed))
    pick, phases = visitor.box.random.choice, set()
    kinds = (
        ["flip"] * 12 + ["main"] * 8 + [*CONTROLS, "button", "new-match", "stick", "panel", "power"]
    )
    for _ in range(400):
        action = {
            "do": pick(kinds),
            "tile": pick(visitor.box.wires.tiles),
            "on": pick([True, True, True, False]),
            "down": pick([True, False, False]),
            "reads": pick(["up", "down", *["free"] * 6]),
            "game": pick(list(PRESETS)),
        }
        try:
            visitor.remote.act(action)
        except UserError as error:
            assert "unplugged" in str(error)
            visitor.do("power", on=True)
        visitor.box.wait(pick([0, 0.3, 1]))
        if visitor.box.loop:
            phases.add(json.loads(json.dumps(visitor.table))["status"]["phase"])
            assert visitor.says("main")
    assert phases >= {"ready", "choosing", "menu"}


def test_a_gesture_leaps_ahead_and_the_wall_clock_goes_on_from_there(box):
    now = 100.0
    pins = PinDriver(box.virtual, lambda: now)
    pins.use("menu")
    leapt = box.now
    assert box.status.phase == "menu"
    now += 1
    pins.keep_time()
    assert box.now == pytest.approx(leapt + 1)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({}, "do must be text"),
        ({"do": "win"}, "do must be one of"),
        ({"do": "flip", "tile": 0}, "no tile 0"),
        ({"do": "flip", "tile": True}, "whole number"),
        ({"do": "stick", "tile": 1, "reads": "sideways"}, "up, down, free"),
        ({"do": "power", "on": "no"}, "true or false"),
        ({"do": "new-match", "game": "clasic"}, "did you mean classic"),
        ({"do": "new-match", "game": "ten", "players": 99}, "from 1 to 8"),
        ({"do": "new-match", "game": "roman-cats", "players": 7}, "game.players"),
        ({"do": "new-match", "players": [2]}, "game.players"),
    ],
    ids=str,
)
def test_a_bad_action_names_its_cause_and_changes_nothing(visitor, action, words):
    before = visitor.remote.read()
    with pytest.raises(UserError, match=words):
        visitor.remote.act(action)
    assert visitor.remote.read() == before
