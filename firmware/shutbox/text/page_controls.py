"""The words on the virtual box's buttons and pickers."""

from collections.abc import Sequence

from shutbox.rules import Rules
from shutbox.text import words
from shutbox.text.rules import rule_label, value_word
from shutbox.translation import N_, _, ngettext

# Each button's label, and the small print under it.
_BUTTONS = {
    "menu": (N_("Box menu"), ""),
    "leave-menu": (N_("Leave the menu"), ""),
    "next-item": (N_("Next"), N_("in the box's menu")),
    "choose-item": (N_("Choose"), N_("the marked line")),
    "lift-all": (N_("Lift all"), ""),
    "put-back": (N_("Put back"), ""),
    "hint": (N_("Hint"), N_("unranks you")),
    "take-back": (N_("Take back"), N_("unranks you")),
    "tumble": (N_("Rolling…"), ""),
    "celebration": (N_("Well played!"), ""),
    "wait": (N_("Please wait"), ""),
    "go-on": (N_("Go on"), N_("with this match")),
    "new-game": (N_("New game"), ""),
    "new-players": (N_("New players"), ""),
    "play-without": (N_("Play without {tiles}"), ""),
    "which-tile": (N_("A tile is stuck"), N_("say which")),
    "hurry": (N_("Hurry the box"), ""),
    "no-move": (N_("No move"), N_("for my throw")),
    "end-turn": (N_("End the turn"), N_("with the tiles as they lie")),
    "take": (N_("Take these cats"), N_("and pass the dice")),
    "pass": (N_("No move"), N_("pass the dice")),
    "starts": (N_("{who} starts"), ""),
    "who-starts": (N_("Someone else"), N_("pick them on the box")),
    "comeback-made": (N_("Yes"), N_("a comeback")),
    "comeback-missed": (N_("No"), N_("they missed")),
    "flip-for-the-box": (N_("Flip its tiles"), ""),
    "play-again": (N_("Play again"), ""),
    "roll-again": (N_("Play again"), N_("lift all and roll")),
    "roll-off": (N_("Roll"), N_("to see who starts")),
    "box-plays": (N_("Let the box play"), ""),
    "begin-turn": (N_("Start the turn"), ""),
    "roll": (N_("Roll"), "{dice}"),
    "roll-these": (N_("Roll {dice}"), ""),
    "roll-these-and-confirm": (N_("Roll {dice}"), N_("and confirm the move")),
    "confirm": (N_("Confirm"), ""),
    "confirm-and-roll": (N_("Confirm"), N_("and roll {dice}")),
    "confirm-and-pass": (N_("Confirm"), N_("the next player rolls {dice}")),
}


def button(kind: str, dice: int = 0, tiles: Sequence[int] = (), who: str = "") -> tuple[str, str]:
    values = {
        "who": who,
        "dice": _("one die") if dice == 1 else _("two dice"),
        "tiles": words.listed(tiles) if tiles else "",
    }
    label, detail = _BUTTONS[kind]
    return _(label, **values), detail and _(detail, **values)


def to_play_on() -> str:
    """Under a button that puts misplaced tiles right."""
    return _("to play on")


def against_the_box() -> list[tuple[str, str]]:
    return [("casual", _("You v a casual box")), ("perfect", _("You v a perfect box"))]


def did_not_fit(rules: Sequence[str], before: Rules) -> str:
    """The house rules that had to give way to what was picked."""
    if not rules:
        return ""
    lost = (
        _("{rule} ({value})", rule=rule_label(rule), value=value_word(rule, getattr(before, rule)))
        for rule in rules
    )
    return ngettext(
        "{rules} doesn't fit this match, so it was reset.",
        "{rules} don't fit this match, so they were reset.",
        len(rules),
        rules=words.listed(lost),
    )


def fixed_by_the_house() -> str:
    return _("that is fixed by --set or by the operator; start the box without it")
