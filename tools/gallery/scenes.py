"""How to reach each screen: a replay script, with semicolons for line ends.

One more word, `choose Help, Scoring`, picks items of the open menu by their labels.
"""

from collections.abc import Callable
from dataclasses import dataclass

from shutbox.box.effects import Solve
from shutbox.box.events import Progressed
from shutbox.box.state import Coaching
from shutbox.frozen import replace
from shutbox.virtual.box import VirtualBox
from shutbox.web.link import beside_the_code, qr_modules


@dataclass(frozen=True)
class Scene:
    title: str
    script: str = ""
    then: Callable[[VirtualBox], None] | None = None  # what a script has no word for


def pick(*tiles: int) -> str:
    return "".join(f"up {tile}; down {tile}; up {tile}; " for tile in tiles)


def _low_power(box: VirtualBox) -> None:
    box.low_power = True
    box.wait(3)


def _chatter(box: VirtualBox) -> None:
    for edge in range(120):
        box.move([4], edge % 2 == 0)
        box.wait(0.01)


def _link(box: VirtualBox) -> None:
    modules = qr_modules(["192.168.1.20"], 8080, "EXAMPLE2")
    box.command("offer_link", modules=modules, lines=list(beside_the_code()), seconds=600)
    box.wait(120 + 3 * 7 + 1)


def _slow_card(box: VirtualBox) -> None:
    box.card_delay = 5
    box.press(0.1)
    box.wait(1.1)


def _long_thought(box: VirtualBox) -> None:
    """A virtual box solves at once, so it is put back to where a Pi Zero would still be."""
    assert box.loop
    state = box.loop.state
    box.loop.state = replace(state, coaching=Coaching(thinking=True))
    box.loop.post(Progressed(Solve("hint", state.match), 40))
    box.wait(0.1)


def _shut_down(box: VirtualBox) -> None:
    box.card_delay = 5  # or a virtual box would say at once that it stays on
    box.move([2], True)
    box.wait(1)


def _called(box: VirtualBox) -> None:
    names = ["Ann", "Bob", "Cy", "Di"]
    box.command("offer_match", call="7", names=names, rules={}, seconds=600)


def _setting_up(box: VirtualBox) -> None:
    box.command("offer_setup", modules=[], lines=[])
    box.press(2.5)
    box.wait(1)
    box.move([7], True)
    box.wait(1)


EACH_TILE = "".join(f"down {tile}; " for tile in range(1, 10))
NEW_BOX = "set box.first_check=true; "
TWELVE = "set pins.tiles=[17,27,22,23,5,6,12,13,16,19,20,21]; set game.preset=full-house; "
CATS = "set game.preset=roman-cats; "
CATS_BEGUN = CATS + "set game.first_player=1; dice 6 6 4 5 3 4; tap; down 9 3; tap; down 8 1; "
EIGHTEEN = "dice 4 4 3 4 6 6 2 2; tap; down 8; tap; down 7; tap; down 1 2 4 5; tap; "
ALL_BUT_THREE = "dice 6 6 6 6 6 6 4 5; tap; down 9 3; tap; down 8 4; tap; down 7 5; tap; "
PERFECT = ALL_BUT_THREE + "down 1 2 6; "
CATS_NEARLY = (
    CATS + "set game.first_player=1; dice 6 6 6 6 6 6 4 5; tap; down 9 3; tap; down 8 4; tap; "
    "down 7 5; tap; "
)
TO_SIGN = EIGHTEEN + "up all; menu; choose Sign score, New initials, A B C, A"
SIGNED = TO_SIGN + ", A B C, B, A B C, C; "
CODE = "set operator.code=1234; menu; choose More, Operator; "
OPERATOR = CODE + pick(1, 2, 3, 4)
TWO = "set game.players=2; "
ANN_AND_BOB = "name 1 Ann; name 2 Bob; "
TEN = "dice 4 5 4 4 3 4 3 3 2 3 6 6; tap; " + "".join(f"down {n}; tap; " for n in (9, 8, 7, 6, 5))
A_MATCH = TWO + ANN_AND_BOB + TEN + "up all; " + EIGHTEEN
HINTED = EIGHTEEN.replace("tap; ", "tap; hold; ", 1)
WOODEN = "set game.dice=wooden; "
LONG = "set game.preset=long; "
HANDED_OVER = LONG + ANN_AND_BOB + EIGHTEEN
TEAMS = "set game.players=4; set game.teams=2; " + ANN_AND_BOB + "name 3 Cy; name 4 Di; "
HANDICAP = TWO + "set game.handicap=[0,10]; " + ANN_AND_BOB
LARGE = "set panel.large_print=true; "
RANKED = "set operator.ranked=true; "
HOUSE = (
    'set presets.fri.title="Friday night at the Crown"; set presets.fri.scoring=count; '
    "set game.preset=fri; "
)

SECTIONS: dict[str, tuple[Scene, ...]] = {
    "A turn": (
        Scene("Switched on"),
        Scene("A tile left down", "down 4"),
        Scene("The button is down", "pace 0.2; press"),
        Scene("The dice tumble", "dice 3 5; pace 0.2; tap"),
        Scene("A roll waits", "dice 3 5; tap"),
        Scene("Short", "dice 3 5; tap; down 2"),
        Scene("Too much", "dice 3 5; tap; down 4 7"),
        Scene("Right", "dice 3 5; tap; down 2 6"),
        Scene("A refused tap", "dice 3 5; tap; tap"),
        Scene("A shut tile is up", "dice 3 5 4 5; tap; down 2 6; tap; up 6"),
        Scene("Every tile lifted", "dice 3 5 4 5; tap; down 2 6; tap; up all"),
        Scene("A hint", "dice 6 6; tap; hold"),
        Scene("One die or two", ALL_BUT_THREE.replace("4 5;", "3 3;") + "down 6"),
        Scene("No move", EIGHTEEN),
        Scene("Lifting the tiles", EIGHTEEN + "up 1 2 4"),
        Scene("The box is shut", PERFECT),
        Scene("After the fireworks", PERFECT + "wait 3"),
        Scene("Luck and skill", "set box.review=true; " + EIGHTEEN + "wait 3"),
    ),
    "Other games": (
        Scene("Twelve tiles", TWELVE),
        Scene("A move on twelve", TWELVE + "dice 6 5 4 6; tap; down 11; tap; down 3"),
        Scene("Scored by digits", TWELVE + "set game.scoring=digits; dice 6 5; tap"),
        Scene("Three down", "set game.preset=three-down; down 1 2 3"),
        Scene("Thai", "set game.preset=thai; dice 3 5; tap"),
        Scene("Not allowed", "set game.preset=two-to-go; dice 3 5; tap; down 8"),
        Scene("Own dice", "set game.dice=own"),
        Scene("Own dice, thrown", "set game.dice=own; down 3 5"),
        Scene("Learning sums", "set game.show_sum=false; dice 3 5; tap; down 2"),
        Scene("Roman numerals", "set game.numerals=roman; dice 4 5; tap; down 2"),
        Scene("Kanji", "set game.numerals=kanji; dice 4 5; tap; down 2"),
        Scene("Rounds, alone", "set game.match=rounds; " + EIGHTEEN),
    ),
    "With friends": (
        Scene("Four players", "set game.players=4"),
        Scene("Standings", "set game.players=2; " + EIGHTEEN),
        Scene("The score to beat", "set game.players=2; " + EIGHTEEN + "up all; dice 6 3; tap"),
        Scene("A hint to win", "set game.players=2; " + EIGHTEEN + "up all; dice 6 3; tap; hold"),
        Scene("Eight players", "set game.players=8; " + EIGHTEEN),
        Scene("A winner", "set game.players=4; " + PERFECT + "wait 3"),
        Scene("Several rounds", "set game.players=3; set game.match=rounds; dice 2 4; tap"),
        Scene("The box's turn", "set game.opponent=perfect; " + EIGHTEEN + "dice 6 3; tap"),
        Scene("Left idle", "set game.players=2; dice 3 5; tap; wait 120"),
    ),
    "Roman Cats": (
        Scene("The cats", CATS),
        Scene("The roll-off", CATS + "dice 3 4 6 5; tap"),
        Scene("Taking cats", CATS + "dice 3 4 6 5 4 3; tap; tap"),
        Scene("A right take", CATS_BEGUN),
        Scene("Who took which", CATS_BEGUN + "tap"),
        Scene("A hint for cats", CATS_BEGUN + "tap; hold"),
        Scene("A pass", CATS_BEGUN.replace("3 4;", "1 2;") + "tap"),
        Scene(
            "The box takes",
            CATS + "set game.first_player=2; set game.opponent=perfect; dice 6 4; tap; wait 1",
        ),
        Scene(
            "A comeback roll",
            CATS + "set game.comeback=true; set game.first_player=1; dice 4 5 6 6 3 3 4 5 4 5; "
            "tap; down 9; tap; down 8 4; tap; down 6; tap; down 7 2; tap; down 1 3 5",
        ),
        Scene("The last cat", CATS_NEARLY + "down 1 2 6"),
        Scene("The result", CATS_NEARLY + "down 1 2 6; wait 3"),
        Scene("Four at the row", "set game.players=4; " + CATS_BEGUN + "tap"),
    ),
    "Who's playing": (
        Scene("Picking the players", A_MATCH + "up all; menu; choose Who plays next?, Bob"),
        Scene("Their names", TWO + ANN_AND_BOB),
        Scene("Names at the cats", CATS + ANN_AND_BOB),
        Scene("A band for each score", TWO + "name 1 Wilhelmina Webb; " + TEN),
        Scene("And for the last", A_MATCH),
        Scene("After a pause", A_MATCH + "up all; wait 121"),
        Scene("While it waits", A_MATCH + "up all; wait 132"),
        Scene("Level on the board", TWO + ANN_AND_BOB + (EIGHTEEN + "up all; ") * 2
              + "menu; choose More, Records"),
    ),
    "Wooden dice": (
        Scene("Whose dice", "menu; choose Whose dice?"),
        Scene("Just throw", WOODEN),
        Scene("It follows the tiles", WOODEN + "down 8; down 3 9"),
        Scene("A hold ends the turn", WOODEN + "down 8; down 3 9; down 7; press"),
        Scene("The next to throw", WOODEN + TWO + ANN_AND_BOB + "down 8; down 3 9; down 7; hold"),
        Scene("No throws leave that", WOODEN + "down 1; hold"),
        Scene("Who won the roll-off", WOODEN + CATS + ANN_AND_BOB),
        Scene("A throw for cats", WOODEN + CATS + ANN_AND_BOB + "tap; down 9; tap; down 3 4"),
        Scene("Was it a six", WOODEN + CATS + "set game.comeback=true; " + ANN_AND_BOB + "tap; "
              "down 9; tap; down 8 4; tap; down 6; tap; down 7 2; tap; down 1 3 5; tap"),
    ),
    "Ranked play": (
        Scene("This match counts", RANKED),
        Scene("And goes on counting", RANKED + TWO + ANN_AND_BOB + "dice 3 5; tap"),
        Scene("Walking away", RANKED + "dice 3 5; tap; wait 120"),
        Scene("It is counted", RANKED + "dice 3 5; tap; wait 120; hold"),
        Scene("Before a hint", "dice 3 5; tap; press"),
        Scene("A hint on its way", TWELVE + "dice 3 5; tap; hold", _long_thought),
        Scene("Before a take-back", "dice 3 5 4 4; tap; down 8; tap; menu; " + "tap; " * 6),
        Scene("What it cost", TWO + ANN_AND_BOB + TEN + "up all; " + HINTED),
    ),
    "More games": (
        Scene("The long game", LONG + ANN_AND_BOB),
        Scene("One side shuts", LONG + ANN_AND_BOB + "dice 3 5; tap; down 2"),
        Scene("The turn changes sides", HANDED_OVER),
        Scene("The other opens", HANDED_OVER + "dice 6 3; tap; up 2"),
        Scene("A hint to open", HANDED_OVER + "dice 6 3; tap; hold; wait 5"),
        Scene("The long game is won", LONG + ANN_AND_BOB + PERFECT + "wait 4"),
        Scene("Counting up", "set game.preset=count-up; " + TWO + EIGHTEEN),
        Scene("A handicap", HANDICAP),
        Scene("It decides the match", HANDICAP + TEN + "up all; " + EIGHTEEN),
        Scene("Teams", TEAMS),
        Scene("A team's score", TEAMS + (EIGHTEEN + "up all; ") * 2 + TEN),
        Scene("The house's own game", HOUSE),
    ),
    "The menu": (
        Scene("The menu", "menu"),
        Scene("Its second page", EIGHTEEN + "menu; " + "tap; " * 6),
        Scene("Players", "menu; choose Players"),
        Scene("Games", "menu; choose Game"),
        Scene("House rules", "menu; choose House rules"),
        Scene("One house rule", "menu; choose House rules, One die"),
        Scene("Help", "menu; choose Help"),
        Scene("A page of help", "menu; choose Help, How to play"),
        Scene("Moves for a total", "menu; choose Help, Moves for a total, Total 9"),
        Scene("More", EIGHTEEN + "up all; menu; choose More"),
        Scene("Each choice", EIGHTEEN + "up all; menu; choose More, Luck and skill; tap"),
        Scene("Whose score", TWO + (EIGHTEEN + "up all; ") * 2 + "menu; choose Sign score"),
        Scene("Recent names", SIGNED + "menu; choose Sign score"),
        Scene("Initials", TO_SIGN),
        Scene("Records", SIGNED + "menu; choose More, Records"),
        Scene("Skill and wins", SIGNED + "menu; choose More, Records; tap"),
        Scene("Faces rolled", SIGNED + "menu; choose More, Records; " + "tap; " * 6),
    ),
    "Large print": (
        Scene("Large: a roll waits", LARGE + "dice 3 5; tap"),
        Scene("Large: too much", LARGE + "dice 3 5; tap; down 4 7"),
        Scene("Large: a hint", LARGE + "dice 6 6; tap; hold"),
        Scene("Large: a hint on its way", LARGE + "dice 6 6; tap; hold", _long_thought),
        Scene("Large: the result", LARGE + A_MATCH),
        Scene("Large: the menu", LARGE + "menu"),
        Scene("Large: help", LARGE + "menu; choose Help, How to play"),
    ),
    "A new box": (
        Scene("The first check", NEW_BOX),
        Scene("Right way up", NEW_BOX + "hold"),
        Scene("Checked", NEW_BOX + "hold; hold; tap; " + EACH_TILE),
        Scene("Setting up", "", _setting_up),
    ),
    "In a pub": (
        Scene("Called to the table", "", _called),
        Scene("Leaving a ranked match", RANKED + "dice 3 5; tap; menu"),
        Scene("Attract loop", "wait 128"),
        Scene("The last group has gone", "menu; choose Players, 8 players; wait 122"),
        Scene("The phone link", "", _link),
        Scene("Low power", "dice 3 5; tap", _low_power),
        Scene("A slow card", "dice 3 5", _slow_card),
        Scene("A noisy switch", "dice 3 5; tap", _chatter),
        Scene("A stuck switch", "down 4; tap; tap; tap"),
        Scene("Playing without it", "down 4; tap; tap; tap; hold; dice 3 5; tap"),
        Scene("A fault in full", "down 4; tap; tap; tap; hold; menu; choose More, Faults"),
        Scene("The code", CODE + pick(1, 2)),
        Scene("The operator's menu", OPERATOR),
        Scene("Switch test", OPERATOR + "choose Switch test; down 3 7"),
        Scene("Panel test", OPERATOR + "choose Panel test"),
        Scene("Counts", OPERATOR + "choose Counts; tap"),
        Scene("Learn the wiring", OPERATOR + "choose Learn wiring"),
        Scene("Each tile in turn", OPERATOR + "choose Learn wiring; tap"),
        Scene("Panel type", OPERATOR + "choose Panel type, SSD1306"),
        Scene("Are you sure", OPERATOR + "choose Clear records"),
        Scene("Shutting down", OPERATOR + "choose Shut down", _shut_down),
    ),
}  # fmt: skip

# The README's animation.
FILM = (
    "dice 4 5 6 6 3 5 6 4 6; pace 1; wait 1; tap; wait 0.5; down 9; tap; wait 0.5; down 8; "
    "down 5; up 5; down 4; tap; wait 0.5; down 3; down 5; tap; wait 0.5; down 7; down 2; down 1; "
    "tap; wait 0.5; down 6; wait 3.5; expect phase=match-over scores=[0]"
)
