"""Which earlier choices go on with another game, and which game is left without dead tiles."""

from shutbox.box import choices
from shutbox.rules import Rules
from tests.support.player import config_of

PLAIN = config_of()
COUNTED = {"game.scoring": "count", "game.players": 3, "game.dice": "wooden", "box.sound": False}


def test_a_lock_leaves_the_players_their_seats_and_whatever_is_no_rule():
    settings = choices.settings_if(PLAIN, {"operator.lock_rules": True}, COUNTED)
    assert (settings.game, settings.box.sound) == (Rules(players=3), False)


def test_another_game_takes_the_house_rules_along():
    picked = choices.with_preset(PLAIN, {}, COUNTED, "pub")
    assert picked == choices.Picked({**COUNTED, "game.preset": "pub"})


def test_the_same_game_again_is_plain_but_for_the_players_and_their_dice():
    picked = choices.with_preset(PLAIN, {}, COUNTED, "classic")
    assert (picked.dropped, picked.table.keys()) == (
        ("game.scoring",),
        {"game.players", "game.dice", "game.preset", "box.sound"},
    )
    assert choices.with_preset(PLAIN, {}, COUNTED, "classic", plain_if_same=False).dropped == ()


def test_the_same_shared_game_again_keeps_its_players():
    table = {"game.preset": "roman-cats", "game.players": 3}
    assert choices.with_preset(PLAIN, {}, table, "roman-cats") == choices.Picked(table)


def test_a_games_own_rule_outweighs_an_earlier_choice():
    picked = choices.with_preset(PLAIN, {}, {"game.one_die": "never"}, "pub")
    assert picked == choices.Picked({"game.preset": "pub"}, ("game.one_die",))


def test_a_rule_that_no_longer_fits_gives_way_with_the_number_of_players():
    table = {"game.players": 2, "game.handicap": (0, 5)}
    picked = choices.with_players(PLAIN, {}, table, 3)
    assert picked == choices.Picked({"game.players": 3, "game.handicap": ()}, ("game.handicap",))


def test_a_game_that_dead_tiles_would_empty_gives_way_to_the_plain_one():
    settings = config_of(tiles=[4], players=2).settings()
    rules = choices.rules_to_play(settings, frozenset({4}))
    assert rules == Rules(tiles=(1, 2, 3, 5, 6, 7, 8, 9), players=2)


def test_the_plain_game_has_as_many_tiles_as_are_wired():
    settings = config_of(tiles=[2], pins__tiles=[17, 27, 22]).settings()
    assert choices.rules_to_play(settings, frozenset({2})).tiles == (1, 3)
