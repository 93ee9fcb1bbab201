"""A view of every kind, at its fullest, for the drawing tests."""

import segno

from shutbox.screen.scenes.scene import Dice, Row, Tile
from shutbox.screen.views import (
    Celebration,
    FaceCounts,
    Line,
    Link,
    Listing,
    Notice,
    PanelTest,
    Place,
    Standings,
    Table,
    Title,
)

STYLES = ("arabic", "roman", "kanji")
MARKS = {"o": "open", "f": "flipped", "s": "shut", "^": "lift", "v": "lower", "x": "dead"}
MARKS |= {"t": "to-open", ":": "opened"}


def tile(number, code):
    """A letter of MARKS, in capitals if hinted, or the seat that took it."""
    if code.isdigit():
        return Tile(number, "shut", taken_by=int(code))
    return Tile(number, MARKS[code.lower()], hinted=code.isupper())


def row(codes="ooooooooo", numerals="arabic", cats=False):
    return Row(tuple(tile(n, code) for n, code in enumerate(codes, 1)), numerals, cats)


def cats(codes="ooooooooo"):
    return row(codes, "roman", cats=True)


def table(**changes):
    usual = {
        "heading": "P2 to beat 18", "corner": "Open 45", "prompt": "Flip tiles that add to 8",
        "dice": Dice((3, 5)), "caption": "Need", "figure": "8", "row": row(),
    }  # fmt: skip
    return Table(**usual | changes)


def standings(places, **changes):
    usual = {"heading": "Round 2 of 3", "corner": "Open 18", "prompt": "P2: tap to roll"}
    usual |= {"dice": Dice((6, 4)), "row": row("^^o^^o^^o")}
    return Standings(places=tuple(places), **usual | changes)


def link(address="http://192.168.100.123:8080/", **changes):
    code = segno.make(address, micro=False, error="l")
    modules = tuple("".join(map(str, line)) for line in code.matrix)
    usual = {"heading": "Scan me", "lines": ("192.168.100.123", ":8080"), "prompt": "Tap: back"}
    return Link(modules=modules, **usual | changes)


NAMES = ("Ann", "Wilhelmina Wombat", "Zoë", "Дмитрий", "P5", "李明", "Αλέξης", "Box")
PLACE_MARKS = ("winner", "next", "", "out") * 2
ROMAN = Dice((4, 3), "roman")
MENU = (
    Line("New match", tile=1),
    Line("Players", "4", 2, selected=True),
    Line("Game", "Unlucky seven", 3),
    Line("House rules", tile=4),
    Line("Hints", "on", 5),
    Line("Back", tile=6),
)
NOTES = ("Shut 1 2 3 6", "Then 2 dice", "Survive 97%", "Shut box 9.8%")

SAMPLES = {
    "title": Title(prompt="Tap the button to roll", row=row()),
    "title-12": Title(
        heading="Full house", corner="Open 78", prompt="Tap to roll", row=row("o" * 12)
    ),
    "title-cats": Title(
        heading="2 players", corner="Open 45", prompt="Tap to roll off", row=cats()
    ),
    "table": table(),
    "right": table(caption="Right", figure="✓", row=row("ssfofooos"), prompt="Tap to roll again"),
    "over": table(caption="Too much", figure="12", dice=Dice((6, 1)), row=row("ofOFs^vxo")),
    "illegal": table(caption="Not allowed", figure="✗", dice=Dice((2,)), pressed=True),
    "alert": table(heading="", alert="Tile 12 stuck", figure="?", row=row("ofOFs^vxoofo")),
    "notes": table(notes=NOTES, dice=Dice((6, 6)), row=row("OOOooOooo")),
    "own-dice": table(dice=Dice(()), caption="Flipped", figure="7", row=row("ooffooooo")),
    "digits": table(caption="Score", figure="1234567"),
    "long-digits": table(caption="Score", figure="123456789101112", row=row("o" * 12)),
    "roman": table(dice=Dice((6, 3), "roman"), figure="9", row=row("ofOFs^vfo", "roman")),
    "roman-12": table(dice=Dice((5, 4), "roman"), figure="90", row=row("ofoo2^ofoooo", "roman")),
    "kanji": table(dice=Dice((4, 6), "kanji"), figure="10", row=row(numerals="kanji")),
    "kanji-12": table(dice=Dice((5, 3), "kanji"), figure="345", row=row("o" * 12, "kanji")),
    "cats": table(heading="P1 21  P2 12", dice=ROMAN, figure="7", row=cats()),
    "cats-taken": table(
        heading="P1 9 P2 12 P3 0 P4 24",
        dice=ROMAN,
        caption="Too much",
        figure="12",
        row=cats("1234Oo^fv"),
    ),
    "cats-illegal": table(dice=ROMAN, caption="Not allowed", figure="✗", row=cats("12f21oxFo")),
    "cats-notes": table(dice=ROMAN, notes=NOTES, row=cats("1234OOooo")),
    "notice": Notice(
        heading="No move: P1 scores 18",
        headline="Still playing?",
        lines=("Tap to go on", "Hold for a new game"),
        prompt="Tap or hold",
        row=row(),
    ),
    "notice-long": Notice(
        headline="Wilhelmina Wombat wins!",
        lines=("The quick brown fox jumps", "over the lazy dog. (1+2=3)"),
        prompt="Tap for a rematch",
    ),
    "notice-cats": Notice(
        headline="P2 starts", lines=("11 beats 7",), prompt="P2: tap to roll", row=cats()
    ),
    "celebration": Celebration(
        headline="Shut the Box!",
        line="Perfect: you win",
        frame=None,
        corner="Open 0",
        prompt="Lift the tiles and tap",
        row=row("^" * 9),
    ),
    "fireworks": Celebration(
        headline="You win!", line="Perfect", frame=9, prompt="Tap to play again", row=row("s" * 9)
    ),
    "two": standings([Place("P1", 18, 2), Place("P2", 0, 0, "next")]),
    "four": standings(Place(name, 9 * n, n, PLACE_MARKS[n]) for n, name in enumerate(NAMES[:4])),
    "eight": standings(
        Place(name, 7**n % 9999, n % 3, PLACE_MARKS[n]) for n, name in enumerate(NAMES)
    ),
    "eight-digits": standings(
        Place(f"P{n + 1}", 123456789101112 // 90**n, n % 2) for n in range(8)
    ),
    "cats-result": standings(
        [Place("Ann", 24, 1, "winner"), Place("Box", 21)], dice=ROMAN, row=cats("121122121")
    ),
    "menu": Listing(heading="Menu", corner="1/2", lines=MENU, prompt="Tap: next  Hold: choose"),
    "switches": Listing(
        heading="Switch test", lines=MENU[:4], prompt="Hold: back", row=row("oofooofoo")
    ),
    "faces": FaceCounts(
        heading="Faces rolled",
        corner="Fair 167",
        counts=(160, 181, 149, 170, 167, 173),
        prompt="Tap: back",
    ),
    "link": link(),
    "link-large": link("http://a-long-name-for-a-box.local:8080/table/12", pressed=True),
    "panel": PanelTest(
        pattern="frame",
        heading="SH1106",
        line="Press when you can read this",
        prompt="All four edges lit?",
    ),
}
