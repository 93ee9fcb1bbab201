"""The words for each refusal and notice."""

from __future__ import annotations

from shutbox.box.notices import News, Notice, Refusal
from shutbox.rules.tiles import spell
from shutbox.text import rules
from shutbox.text.words import listed
from shutbox.translation import N_, _, ngettext

_MOST_NAMED = 3

# Each may use {number}, {name}, {tiles}, and the {first} and {last} of the tiles.
NOTICES: dict[Refusal | News, str] = {
    "flip-first": N_("Flip some tiles first"),
    "short": N_("Short by {number}: flip more"),
    "over": N_("{number} too much: lift a tile"),
    "lift-more": N_("Short by {number}: lift more"),
    "lifted-too-much": N_("{number} too much: put one back"),
    "not-right": N_("Not right yet: try again"),
    "dice-range": N_("The dice show {first} to {last}"),
    "not-a-die": N_("Not a die, nor their total"),
    "one-tile-only": N_("One tile only"),
    "too-many-tiles": N_("At most {number} in one move"),
    "first-move-needs": N_("The first move needs {number}"),
    "tap-each-throw": N_("Tap after each throw"),
    "box-wants": N_("The box wants {tiles}"),
    "box-thinking": N_("The box is thinking"),
    "hints-off": N_("Hints are off"),
    "locked": N_("Locked by the house"),
    "fixed": N_("Fixed by the house"),
    "forbidden": N_("The settings forbid that"),
    "no-game-left": N_("That leaves no game"),
    "wrong-code": N_("Wrong code"),
    "wait-for-code": N_("Wrong codes: wait {number} s"),
    "too-late": N_("That no longer applies"),
    "already-seated": N_("{name} has another seat"),
    "ranked": N_("Ranked play: no hints"),
    "too-many-players": N_("This game seats {number}"),
    "roster-full": N_("The roster is full"),
    "hold-to-end": N_("Hold to end your turn"),
    "table-called": N_("This table is wanted next"),
    "counted": N_("Counted as it stood"),
    "signed-late": N_("Signed; too late to rank"),
    "stuck-tile-tip": N_("Tile stuck? Menu, More"),
    "tile-is-back": N_("Back in play: {tiles}"),
    "next-match": N_("From the next match"),
    "taken-back": N_("Taken back"),
    "signed": N_("Signed"),
    "name-removed": N_("Name removed"),
    "records-cleared": N_("Records cleared"),
    "choices-forgotten": N_("Back to the settings file"),
    "wiring-learnt": N_("Wiring learnt"),
    "report-saved": N_("Saved as {name}"),
    "report-not-saved": N_("Could not save it"),
    "keeps-no-files": N_("This box keeps no files"),
    "cannot-shut-down": N_("Can't. Unplugging is safe"),
    "stays-on": N_("A virtual box stays on"),
}


def notice(said: Notice) -> str:
    tiles, count = said.tiles, len(said.tiles)
    if said.objection:
        return rules.objection(said.objection)[-1]
    match said.kind:
        case "lift" if count > _MOST_NAMED:
            return _("Lift the marked tiles")
        case "lift":
            return ngettext("Lift tile {tiles}", "Lift {tiles}", count, tiles=listed(tiles))
        case "put-down" if count > _MOST_NAMED:
            return _("Put the marked tiles down")
        case "put-down":
            return ngettext("Put tile {tiles} down", "Put {tiles} down", count, tiles=listed(tiles))
        case "playing-without":
            many = spell(tiles)
            return ngettext("Playing without tile {tiles}", "Without {tiles}", count, tiles=many)
        case "rules-dropped":
            return _dropped(said.names)
    first, last = (tiles[0], tiles[-1]) if tiles else (0, 0)
    name = said.names[0] if said.names else ""
    phrase = NOTICES[said.kind]
    return _(phrase, number=said.number, name=name, tiles=spell(tiles), first=first, last=last)


def _dropped(keys: tuple[str, ...]) -> str:
    rule = rules.rule_label(keys[0].removeprefix("game."))
    if keys[1:]:
        return _("Reset: {rule} +{more}", rule=rule, more=len(keys) - 1)
    return _("Reset: {rule}", rule=rule)
