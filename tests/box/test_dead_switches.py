"""However many switches die, in whatever game: the match ends, and no healthy tile is lost."""

import os
import random

import pytest

from shutbox.box.mode import box_is_next, mode
from shutbox.rules import moves


def test_where_several_tiles_could_be_dead_the_box_asks_which(make_box):
    box = make_box(preset="thai")
    box.wires.stick(6, False)
    box.roll(1, 6)
    box.flip_down(6)
    box.tap(times=6)
    box.hold()
    assert box.menu_labels() == ["None of them", "Tile 1", "Tile 6", "Tile 7"]
    box.pick(7)
    assert "Tile 7" not in box.menu_labels()
    box.choose("Tile 6")
    assert (box.status.open, box.status.dice) == ([1, 2, 3, 4, 5, 7, 8, 9], [1, 6])


def test_with_own_dice_a_dead_last_cat_is_taken(make_box):
    box = make_box(preset="roman-cats", dice="own", first_player=1)
    box.wires.stick(5, False)
    for move in ((9, 3), (8, 4), (7, 1), (6, 2)):
        box.shut(*move)
    box.flip_down(5)
    box.tap(times=5)
    assert "Tile 5" in box.status.faults[0]
    box.hold()
    assert (box.status.phase, box.status.scores) == ("match-over", [25, 20])


def test_a_long_run_of_passes_points_at_the_menu(make_box):
    box = make_box(preset="roman-cats", dice="wooden", first_player=1)
    box.tap(times=12)
    assert "Tile stuck?" in box.text


def test_three_stuck_switches_are_named_and_played_without(box):
    for tile in (2, 4, 7):
        box.wires.stick(tile, True)
    box.tap(times=5)
    assert [line[:6] for line in box.status.faults] == ["Tile 2", "Tile 4", "Tile 7"]
    box.hold()
    box.roll(3, 5)
    assert (box.status.phase, box.status.open) == ("choosing", [1, 3, 5, 6, 8, 9])


def test_a_healthy_tile_dropped_by_mistake_comes_straight_back(box):
    box.roll(3, 5)
    box.flip_down(3)
    box.tap(times=3)
    box.hold()
    assert 5 not in box.status.open
    box.flip_down(5)
    assert (box.status.verdict, box.status.faults, box.state.match.ranked) == ("exact", [], True)


def test_a_game_with_no_tile_left_gives_way_to_the_plain_one(make_box):
    box = make_box(tiles=[4, 5])
    box.flip_down(1, 2, 3, 6, 7, 8, 9)
    box.roll(4, 5)
    for tile in (4, 5):
        box.wires.stick(tile, False)
        box.choose("More", "A tile is stuck", f"Tile {tile}")
    box.play_to_the_end()
    assert box.state.saved.ignored == (4, 5)


class Regular:
    """Plays on with dead switches, and does what the screen asks. The menu is a last resort."""

    def __init__(self, box, chance):
        self.box, self.chance, self.dead, self.refusals = box, chance, set(), 0

    def step(self):
        box = self.box
        before = box.state.match.log, box.state.saved.ignored
        if mode(box.state) == "stuck-tile":
            self.answer()
        elif self.refusals > 8:
            self.say_which(["More", "A tile is stuck"])
        else:
            self.play()
        moved_on = (box.state.match.log, box.state.saved.ignored) != before
        boxes_row = box_is_next(box.state.saved) and box.state.match.rules.kind.fresh_row
        self.refusals = 0 if moved_on or boxes_row else self.refusals + 1

    def answer(self):
        suspicion = self.box.state.health.suspicion
        if suspicion.ambiguous:
            self.box.hold()
            self.say_which([])
        elif healthy := set(suspicion.tiles) - self.dead:
            self.box.pick(min(healthy))  # "move it, if it works"
        else:
            self.box.hold()

    def say_which(self, way):
        box = self.box
        box.choose(*way)
        listed = [tile for tile in sorted(self.dead) if f"Tile {tile}" in box.menu_labels()]
        box.choose(f"Tile {listed[0]}" if listed else "None of them")
        if box.state.menu:
            box.menu()
        self.refusals = 0

    def play(self):
        box = self.box
        now = box.state.match.progress
        wanted = set(box.wires.tiles) - set(now.standing)
        choosing = box.status.phase == "choosing"
        move = ()
        if choosing and now.seat == now.rules.box_seat:
            if now.rules.kind.fresh_row:
                box.pause()
                return
            move = box.state.coaching.advice.move
        elif choosing:
            faces = box.status.dice if now.stage == "move" else self.throw(now)
            move = self.chance.choice(moves(now.rules, now.row, tuple(faces)) or [()])
        log = box.state.match.log
        for tile in set(box.wires.tiles) - set(box.state.saved.ignored):
            box.move([tile], (tile in wanted) != (tile in move))
        box.pause()
        unseen = set(move) != set(box.status.flipped) or box.status.misplaced
        if now.whose_dice != "box" and choosing and unseen:
            # The screen does not show what they flipped: they reset the row, or go to the menu.
            box.move(set(move) - self.dead, now.lifting)
            self.refusals = 9 * bool(self.dead - set(box.state.saved.ignored))
        elif box.state.match.log == log:
            ends_turn = now.whose_dice == "wooden" or (now.whose_dice == "own" and not move)
            box.hold() if choosing and ends_turn else box.tap()

    def throw(self, now):
        return [self.chance.randint(1, 6) for _ in range(now.dice_choices[0])]


GAMES = ["classic", "thai", "two-to-go", "three-down", "evens", "roman-cats", "long"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SHUTBOX_SEEDS", "21"))))
def test_dead_switches_never_trap_a_game_or_cost_a_healthy_tile(make_box, seed):
    chance = random.Random(seed)
    box = make_box(
        seed=seed,
        preset=GAMES[seed % 7],
        dice=("box", "own", "wooden")[seed // 7 % 3],
        players=2,
        **({"tiles": [1, 2, 3, 4, 5]} if GAMES[seed % 7] in ("roman-cats", "long") else {}),
        opponent=chance.choice(["none", "none", "casual"]),
        operator__ranked=chance.random() < 0.2,
    )
    regular = Regular(box, chance)
    deaths = {
        tile: chance.randrange(6) for tile in chance.sample(range(1, 10), chance.randint(1, 3))
    }
    for step in range(600):
        if box.state.match.over:
            break
        for tile in (tile for tile, at in deaths.items() if at == step):
            box.wires.stick(tile, chance.random() < 0.5)
            regular.dead.add(tile)
            box.pause()
        regular.step()
        assert set(box.state.saved.ignored) <= regular.dead
    assert box.state.match.over
