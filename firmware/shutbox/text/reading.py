"""What the panel says in its menu, on its pages to read, and in a terminal. See `text.play`."""

from collections.abc import Iterable, Iterator

from shutbox.rules import Rules, Tiles
from shutbox.text import faults, menu, words
from shutbox.text.play import Phrases
from shutbox.translation import N_, _

SCAN_TO_WATCH = N_("Watch live,\nadd a name")


def _help(rules: Rules, topic: str, ranked: bool) -> Iterator[str]:
    from shutbox.text.help import topics  # the menu's lists don't need it

    return (
        "\n".join(each.paragraphs) for each in topics(rules, ranked=ranked) if each.slug == topic
    )


def _moves(rules: Rules, row: Tiles, total: int) -> Iterator[str]:
    from shutbox.text.help import moves_for_total

    yield ",  ".join(moves_for_total(rules, row, total)) or _("None, with the tiles that are open.")


def _switches(phrase: str, switches: Iterable[int]) -> words.Wordings:
    """Switch 0 is the button."""
    names = " ".join(str(switch or _("button")) for switch in sorted(switches)) or _("none")
    return _(phrase, switches=names), names


READING: Phrases = {
    # The menu
    "label": lambda label: [menu.label(label)],
    "next-or-choose": N_("Tap: next  Hold: choose"),
    "more-or-back": N_("Tap: more  Hold: back"),
    "back": N_("Hold: back"),
    "does-next": N_("next"),
    "does-choose": N_("choose"),
    "does-back": N_("back"),
    "help": _help,
    "moves": _moves,
    # An idle box
    "how-to-play": N_("How to play"),
    "tap-to-play": (N_("Tap the button to play"), N_("Tap to play")),
    "throw-to-play": N_("Throw your own dice to play"),
    "set-the-tiles": N_("Set the tiles, then tap"),
    "scan-me": N_("Scan me"),
    "scan-to-watch": SCAN_TO_WATCH,
    "link-tap-to-play": N_("Tap to play"),
    "link-gone": N_("The web page has stopped."),
    "a-fault": N_("Fault"),
    "fault-in-full": lambda fault: [words.sentence(faults.line(fault))],
    "no-faults": N_("Nothing is wrong."),
    # Records
    "period": lambda period: [words.period(period)],
    "averages": N_("avg / shut"),
    "skills": N_("skill / wins"),
    "wins-of-matches": N_("won / played"),
    "place": N_("{place}. {name}"),
    "shared-place": N_("{place}= {name}"),
    "unsigned": N_("Unsigned"),
    "no-records": N_("No ranked games yet"),
    "faces": N_("Faces rolled"),
    "fair": N_("Fair {each}"),
    # Reviews
    "luck-and-skill": N_("Luck and skill"),
    "their-luck-and-skill": (N_("{who}: luck and skill"), "{who}"),
    "working-it-out": N_("Working it out…"),
    "cannot-judge": N_("This turn can't be judged"),
    "best-play": (N_("Best play averages"), N_("Best play")),
    "good-luck": N_("Good luck"),
    "bad-luck": N_("Bad luck"),
    "luck": N_("Luck"),
    "your-choices": (N_("Your choices"), N_("Choices")),
    "all-best": N_("Every choice was the best"),
    "worst": N_("Worst: {choice}"),
    "better": N_("Better: {choice}"),
    "cost": N_("cost {points}"),
    "dice": lambda count: [words.dice(count)],
    "each-cost": N_("Each choice's cost"),
    "roll-and-move": "{rolled}: {move}",
    "had-no-move": N_("no move"),
    "best": N_("best"),
    # The operator's tests
    "matches": N_("Matches"),
    "shut-boxes": N_("Shut boxes"),
    "uses": N_("Uses / bounces"),
    "button": N_("Button"),
    "tile": N_("Tile {tile}"),
    "flip-and-watch": N_("Flip each tile and watch"),
    "tiles-down": lambda switches: _switches(N_("Down: {switches}"), switches),
    "noisy": lambda switches: _switches(N_("Noisy: {switches}"), switches),
    "button-down": N_("Button: down"),
    "button-up": N_("Button: up"),
    "edges-lit": N_("All edges lit?"),
    "press-if-readable": N_("Press when you\ncan read this"),
    "hold-if-readable": N_("If you can read this,\nhold to keep it"),
    "frame-whole": N_("If this frame is whole, hold to check the box."),
    "check-or-play": N_("Or tap to just play"),
    "setup-starting": N_("Starting the box's own Wi-Fi. This takes a few seconds."),
    "next-on-this-table": N_("Next on this table"),
    "accept-or-put-off": N_("Tap: we're here  Hold: later"),
    "does-accept": N_("begin"),
    "does-put-off": N_("later"),
    "learn-start": N_("Lift them all"),
    "learn-start-how": N_("Stand every tile up,\nwhatever the screen said"),
    "learn-start-prompt": N_("Tap: ready  Hold: back"),
    "learn-tile": N_("Tile {tile}"),
    "learn-tile-how": N_("Flip it down,\nand leave it there"),
    "learn-tile-prompt": N_("Hold: give up"),
    # The terminal
    "faces-thrown": N_("Dice {faces}"),
    "tile-keys": N_("{keys} flip a tile{more}   u lift all"),
    "key-for-tile": N_(", {key} for {tile}"),
    "button-keys": N_("space tap   h hold   m menu   q quit"),
}
