"""The public `Player`, with the helpers and the insight that our own tests need."""

import random

from shutbox import testing
from shutbox.box.menu.navigation import current_page
from shutbox.daemon.dice import Dice
from shutbox.rules import dice_choices, moves
from shutbox.rules.tiles import without
from shutbox.screen.draw import overflow
from shutbox.settings import Config, Layer
from shutbox.solver import Coach
from shutbox.text import menu as menu_words
from shutbox.virtual.player import USUAL_PACE

COACH = Coach()  # shared, so that each table is built once
TWELVE_PINS = [17, 27, 22, 23, 5, 6, 12, 13, 16, 19, 20, 21]


def dotted(settings):
    """`players=2` is game.players, and `idle__dark=60` is idle.dark."""
    return {
        key.replace("__", ".") if "__" in key else f"game.{key}": value
        for key, value in settings.items()
    }


def config_of(**settings):
    return Config((Layer.checked("the test", dotted(settings)),))


class Player(testing.Player):
    """After each action it checks that nothing on the screen is cut off."""

    def __init__(self, data=None, *, seed=1, built_as=None, calendar=None, **settings):
        self.random = random.Random(seed)
        self._options = {"built_as": built_as, "calendar": calendar}
        super().__init__(dotted(settings), data=data)

    def _new_box(self, config):
        self._dice = Dice(face=lambda: self.random.randint(1, 6))
        self.virtual = super()._new_box(config, **self._options)
        return self.virtual

    def __getattr__(self, name):
        """The rest is the virtual box's: `wires`, `move`, `command`, `records` and so on."""
        return getattr(self.virtual, name)

    def __setattr__(self, name, value):
        of_the_box = name in ("card_delay", "low_power", "now", "config", "wires")
        object.__setattr__(self.virtual if of_the_box else self, name, value)

    @property
    def state(self):
        return self.snapshot.state

    @property
    def view(self):
        return self.snapshot.scene.view

    @property
    def text(self):
        return "\n".join(self.status.text)

    @property
    def panel_is_true(self):
        return self.picture.tobytes() == self.snapshot.image.tobytes()

    def pause(self, seconds=USUAL_PACE):
        self.wait(seconds)
        if self.loop:
            assert overflow(self.view) == (), self.view

    def _pause(self):
        self.pause(self._pace)

    def tap(self, times=1):
        for _ in range(times):
            super().tap()

    def press_for(self, seconds):
        """With no pause after it."""
        self.virtual.press(seconds)

    def shut(self, *tiles, then=()):
        """Make a move, confirm it, and roll these faces."""
        self.flip_down(*tiles)
        self.roll(*then)

    def score_18(self):
        """A turn that ends with 3, 6 and 9 open."""
        self.roll(4, 4)
        self.shut(8, then=(3, 4))
        self.shut(7, then=(6, 6))
        self.shut(1, 2, 4, 5, then=(2, 2))

    def leave_1_2_and_6(self, then=(4, 5)):
        self.roll(6, 6)
        self.shut(9, 3, then=(6, 6))
        self.shut(8, 4, then=(6, 6))
        self.shut(7, 5, then=then)

    def power_cut(self):
        self.unplug()
        self.plug()

    def choose(self, *labels):
        """Walk the menu with the button alone, opening it if need be."""
        if not self.state.menu:
            self.menu()
        for label in labels:
            for _ in range(30):
                if next(line for line in self.view.lines if line.selected).label == label:
                    break
                self.press_for(0.1)
                self.pause(0.4)
            else:
                raise AssertionError(f"the menu has no {label!r}")
            self.hold()

    def menu_labels(self):
        return [menu_words.label(item.label) for item in current_page(self.state).items]

    def pick(self, tile):
        """Pick a menu item with its tile, and put the tile back as it was."""
        was_down = tile in self.wires.down
        for down in (False, True) if was_down else (True, False):
            self.move([tile], down)
            self.pause(0.4)

    def set_tiles_right(self):
        for tile in self.status.misplaced:
            self.move([tile], tile not in self.wires.down)
        self.pause(0.1)

    def play_a_step(self):
        """Do what the screen asks for, with a legal move picked at random."""
        self.set_tiles_right()
        match = self.state.match
        now = match.progress
        flip = self.flip_up if now.lifting else self.flip_down
        if self.snapshot.status.phase != "choosing" or now.stage in ("roll-off", "comeback"):
            return self.tap()
        if now.seat == now.rules.box_seat:
            if now.rules.kind.fresh_row:
                return self.pause()
            flip(*self.state.coaching.advice.move)
        elif now.whose_dice == "wooden":
            flip(*self._wooden_turn(now))
            return self.tap() if now.rules.kind.one_throw else self.hold()
        else:
            faces = now.dice if now.stage == "move" else self._throw(now.rules, now.row)
            legal = moves(now.rules, now.row, faces)
            if not legal:
                return self.hold()
            flip(*self.random.choice(legal))
        # The last tile confirms itself.
        return self.tap() if self.state.match.log == match.log else None

    def _throw(self, rules, row):
        return tuple(self.random.randint(1, 6) for _ in range(max(dice_choices(rules, row))))

    def _wooden_turn(self, now):
        """The tiles that a whole turn of random throws flips."""
        row = now.row
        while row and (legal := moves(now.rules, row, self._throw(now.rules, row))):
            row = without(row, self.random.choice(legal))
            if now.rules.kind.one_throw:
                break
        return without(now.row, row)

    def play_to_the_end(self):
        if self.state.match.over:
            self.set_tiles_right()
            self.pause()
            before = self.state.match.id
            self.tap()
            assert self.state.match.id != before
        for _ in range(3000):
            if self.state.match.over:
                return self.snapshot.status
            self.play_a_step()
        raise AssertionError(f"the match never ended: {self.snapshot.status}")
