"""What the live page says and shows at moments that are easy to get wrong."""

import pytest

from shutbox.translation import translated_by
from shutbox.web.table import table_json
from tests.text.pseudo import pseudo
from tests.web.test_sim import Visitor


@pytest.fixture
def visit(make_box):
    return lambda **settings: Visitor(make_box(**settings))


def down(table):
    return {tile["number"] for tile in table["tiles"] if tile["down"]}


def take_cats(visitor, *takes):
    visitor.do("main")  # the first player starts
    for cats in takes:
        visitor.flip(*cats)
        if visitor.table["status"]["phase"] == "choosing":
            visitor.do("main")


def test_the_last_cats_bonus_is_announced(visit):
    visitor = visit(preset="roman-cats", dice="wooden", last_token_bonus=True, comeback=False)
    take_cats(visitor, (9, 3), (8, 4), (7, 5), (6, 2, 1))
    assert visitor.table["headline"].startswith("Player 2 takes the last cat, and a bonus of 6.")


@pytest.mark.parametrize(
    ("answer", "words"),
    [("a comeback", "makes the comeback, and scores 6!"), ("they missed", "misses the comeback.")],
)
def test_a_comeback_is_no_pass(visit, answer, words):
    visitor = visit(preset="roman-cats", dice="wooden", last_token_bonus=False, comeback=True)
    take_cats(visitor, (9, 3), (8, 4), (7,), (6, 2, 1), (5,))
    visitor.do("main" if answer in visitor.says("main") else "other")
    assert visitor.table["headline"].startswith(f"Player 2 {words}")


def test_roman_cats_has_its_own_steps_and_no_seat_for_one(visit):
    visitor = visit(preset="roman-cats")
    assert "cats" in visitor.table["steps"][1]
    assert 1 not in dict(visitor.sim["pickers"]["lists"]["players"]["options"])


def test_a_certain_tie_is_no_even_chance_to_win(visit):
    visitor = visit(players=2)
    visitor.box.score_18()
    snapshot = visitor.remote.read().snapshot
    for chances, words in (((0.5, 0.5), "level"), ((0.6, 0.4), "60% to win")):
        assert table_json(snapshot, chances)["seats"][0]["chance_text"] == words


def test_elimination_says_who_is_out_once(visit):
    visitor = visit(players=3, match="elimination", dice="wooden", limit=30)
    headlines = []
    for tiles in ((9, 8, 7, 6), (9,), (9, 8, 7, 6), (9, 8, 7, 6)):
        if visitor.table["status"]["phase"] != "choosing":
            visitor.do("main")
        visitor.flip(*tiles)
        visitor.do("main")
        headlines.append(visitor.table["headline"])
    assert ["Player 2 is out." in each for each in headlines] == [False, False, True, False]


def test_the_boxs_row_stays_as_its_turn_ends(visit):
    visitor = visit(players=2, opponent="perfect")
    visitor.box.roll(1, 1)
    visitor.box.shut(2, then=(1, 1))
    visitor.play_to_the_end()
    left = visitor.box.state.match.progress.turns[-1].left_open
    assert down(visitor.table) == set(range(1, 10)) - set(left) != {2}


def test_shut_tiles_lie_down_after_a_restart(make_box, make_sim, data):
    box = make_box(data)
    box.roll(4, 4)
    box.shut(8, then=(3, 3))
    box.unplug()
    table = make_sim(data=data).get("/api/table")
    assert (down(table), table["status"]["misplaced"]) == ({8}, [])


def test_no_new_game_appears_beside_the_main_button_after_a_pause(visit):
    visitor = visit()
    visitor.box.roll(4, 4)
    visitor.box.wait(400)
    assert (visitor.table["headline"], visitor.says("other")) == ("Still playing?", None)


def test_take_back_leaves_no_tile_lying(visit):
    visitor = visit()
    assert visitor.says("take-back") is None
    visitor.box.roll(4, 4)
    visitor.box.shut(8, then=(3, 3))
    visitor.do("take-back")
    status = visitor.table["status"]
    assert (status["phase"], status["dice"], down(visitor.table)) == ("choosing", [4, 4], set())


@pytest.mark.parametrize("game", ["classic", "roman-cats"])
def test_each_house_rule_on_offer_can_be_picked(visit, game):
    rules = visit(preset=game).sim["pickers"]["rules"]
    assert len(rules) > 4
    for rule in rules:
        visitor = visit(preset=game)
        value = next(each for each, _words in rule["options"] if each != rule["value"])
        visitor.do("new-match", **{rule["name"]: value})
        now = {each["name"]: each["value"] for each in visitor.sim["pickers"]["rules"]}
        assert now[rule["name"]] == value


def test_the_dice_the_open_tiles_a_wrong_sum_and_the_menu_are_put_in_words(visit):
    visitor = visit()
    visitor.box.roll(4, 4)
    visitor.box.shut(8, then=(3, 2))
    visitor.flip(4, 3)
    assert visitor.table["spoken"] == {
        "dice": "Dice: 3 and 2",
        "headline": "Flip down tiles that add up to 5.",
        "open": "Open tiles: 1, 2, 3, 4, 5, 6, 7 and 9.",
        "sum": "3 + 4. Too much 2",
    }
    visitor.do("menu")
    visitor.do("main")
    assert "New match" in visitor.table["spoken"]["menu"]
    assert visitor.sim["menu_item"] == "Players"


def test_a_fault_is_worded_for_the_visitor(visit):
    visitor = visit()
    visitor.do("panel", on=False)
    visitor.flip(1)
    snapshot = visitor.remote.read().snapshot
    assert snapshot.fault_kinds
    with translated_by(pseudo()):
        trouble = table_json(snapshot)["trouble"]
    assert trouble and trouble != visitor.table["trouble"]


def test_a_socket_is_named_in_the_policy_for_safari(make_sim):
    sim = make_sim()
    policy = sim.ask("GET", "/").headers["Content-Security-Policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{sim.port} " in policy
    assert "ws:" not in sim.ask("GET", "/", Host="a; b").headers["Content-Security-Policy"]
