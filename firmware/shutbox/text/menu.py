"""The words for the menu's titles, items and values."""

from typing import Any

from shutbox.box.menu.navigation import Label
from shutbox.settings.languages import languages, own_name
from shutbox.text import rules
from shutbox.translation import N_, _, ngettext

# A phrase may use {about}: the label's number or letters.
LABELS = {
    "back": N_("Back"),
    "menu": N_("Menu: flip a number"),
    "new-match": N_("New match"),
    "players": N_("Players"),
    "game": N_("Game"),
    "who": N_("Who's playing?"),
    "who-next": N_("Who plays next?"),
    "pick-players": N_("Flip each player"),
    "new-player": N_("New player"),
    "guest": N_("A guest, with no name"),
    "who-starts": N_("Who starts?"),
    "whose-dice": N_("Whose dice?"),
    "this-one-counts": N_("this counts"),
    "unranks": N_("won't rank"),
    "ranked": N_("Ranked play"),
    "house-rules": N_("House rules"),
    "hints": N_("Hints"),
    "sound": N_("Sound"),
    "sign": N_("Sign score"),
    "take-back": N_("Take back"),
    "resume": N_("Resume match"),
    "help": N_("Help"),
    "totals": N_("Moves for a total"),
    "total": N_("Total {about}"),
    "moves": N_("Moves for {about}"),
    "more": N_("More"),
    "review": N_("Luck and skill"),
    "review-turns": N_("Review turns"),
    "records": N_("Records"),
    "link": N_("Phone link"),
    "faults": N_("Faults"),
    "stuck-tile": N_("A tile is stuck"),
    "which-tile": N_("Which is stuck?"),
    "no-tile": N_("None of them"),
    "locked": N_("locked"),
    "tile": N_("Tile {about}"),
    "whose-score": N_("Whose score?"),
    "sign-as": N_("Sign last score as"),
    "new-initials": N_("New initials"),
    "initials": N_("Initials: {about}"),
    "done": N_("Done"),
    "setup": N_("Set up by phone"),
    "check": N_("Check the box"),
    "upright": N_("Right way up?"),
    "ready": N_("The box is checked"),
    "play": N_("Play"),
    "eyes-and-hands": N_("Eyes and hands"),
    "large-print": N_("Large print"),
    "slow-pace": N_("Slow pace"),
    "operator": N_("Operator"),
    "tests": N_("Tests (no code set)"),
    "digit": N_("Digit {about}"),
    "switch-test": N_("Switch test"),
    "panel-test": N_("Panel test"),
    "counts": N_("Counts"),
    "learn": N_("Learn wiring"),
    "panel-type": N_("Panel type"),
    "turn-over": N_("Turn over"),
    "lock": N_("Lock rules"),
    "remove-name": N_("Remove a name"),
    "clear-records": N_("Clear records"),
    "shut-down": N_("Shut down"),
    "report": N_("Save bug report"),
    "forget-choices": N_("Forget choices"),
    "yes": N_("Yes"),
    "no": N_("No"),
}
TOPICS = {
    "play": N_("How to play"),
    "rules": N_("Rules in force"),
    "scoring": N_("Scoring"),
    "strategy": N_("Strategy"),
    "questions": N_("Questions"),
    "history": N_("History"),
}


def label(of: Label | None) -> str:
    if of is None:
        return ""
    about: Any = of.about
    match of.kind:
        case "tick":
            return "✓"
        case "name" | "number":
            return str(about)
        case "score":
            return "-" if about is None else str(about)
        case "letters":
            return " ".join(about)
        case "language":  # for someone who can't read the present one
            return "🌐 " + " ".join(languages()).upper()
        case "own-name":
            return own_name(about)
        case "driver":
            return str(about).upper()
        case "switch":
            return rules.value_word("hints", about)
        case "in-play":
            return _("in play") if about else _("out")
        case "player-count":
            return rules.option_line("players", about)
        case "picked":
            return (
                ngettext("Done: {count} player", "Done: {count} players", about)
                if about
                else _("Play with no names")
            )
        case "seat":
            return about[1] or _("P{seat}", seat=about[0])
        case "code":
            return _("Code: {stars}_", stars="*" * about)
        case "question":
            return _("{choice}?", choice=label(about))
        case "topic":
            return _(TOPICS[about])
        case "title":
            return rules.title(about)
        case "preset":
            return about[1] or rules.preset_title(about[0])
        case "rule":
            return rules.rule_label(about)
        case "rule-value":
            return rules.value_word(*about)
        case "rule-option":
            return rules.option_line(*about)
    return _(LABELS[of.kind], about=about)
