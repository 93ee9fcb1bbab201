"""A league night's words: its formats, its rounds, its tie-breaks and its corrections."""

from collections.abc import Callable

from shutbox.night.log import Entry
from shutbox.night.plan import Format
from shutbox.text.words import listed
from shutbox.translation import N_, _

_FORMATS: dict[Format, tuple[str, str]] = {
    "groups": (
        N_("Groups"),
        N_("Threes and fours, with points by place. Everyone plays all night."),
    ),
    "round-robin": (
        N_("Round robin"),
        N_("Everyone plays everyone, or as many as there is time for."),
    ),
    "knockout": (N_("Knockout"), N_("Lose once and you are out. The season's best are seeded.")),
    "groups-knockout": (
        N_("Groups, then a knockout"),
        N_("The best of the groups play for the win."),
    ),
}
_LAST_ROUNDS = (N_("Final"), N_("Semi-final"), N_("Quarter-final"))
_CORRECTIONS = {
    "join": N_("{who} arrived late"),
    "back": N_("{who} came back"),
    "leave": N_("{who} left"),
    "rename": N_("{who}'s name was corrected"),
    "absent": N_("{who} did not turn up for the match of {players}"),
    "swap": N_("{other} played for {who} in the match of {players}"),
    "result": N_("A result was entered by hand: {places}"),
    "replay": N_("The match of {players} is to be played again"),
    "abandoned": N_("The match of {players} was left unfinished, and is called again"),
    "games": N_("Games each: {games}"),
    "finish": N_("The night was ended early"),
}


def format_title(format_: Format) -> str:
    return _(_FORMATS[format_][0])


def format_help(format_: Format) -> str:
    return _(_FORMATS[format_][1])


def tie_breaks(format_: Format) -> str:
    groups = _("Level on points: most wins, then results between them, then most boxes shut.")
    knockout = _("A level knockout match is played again, and the other player starts.")
    return {"knockout": knockout, "groups-knockout": f"{groups} {knockout}"}.get(format_, groups)


def round_title(number: int, knockout_rounds: int = 0) -> str:
    """`knockout_rounds` is how many the knockout has, if this is one of them."""
    if not knockout_rounds:
        return _("Round {number}", number=number)
    if (to_go := knockout_rounds - number) < len(_LAST_ROUNDS):
        return _(_LAST_ROUNDS[to_go])
    return _("Last {players}", players=2 ** (to_go + 1))


def unnamed(number: int) -> str:
    return _("Player {number}", number=number)


def correction(entry: Entry, name: Callable[[int], str], players: tuple[int, ...]) -> str:
    """`players` are those of the match that it is about."""
    facts = entry.facts
    if entry.kind == "table":
        table = facts["table"] or _("The box")
        if facts["use"]:
            return _("Back in use: {table}", table=table)
        return _("Taken out of use: {table}", table=table)
    if entry.kind == "games" and facts["games"] is None:
        return _("Everyone plays everyone")
    placed = sorted(zip(facts.get("places", ()), facts.get("players", ()), strict=True))
    return _(
        _CORRECTIONS[entry.kind],
        who=name(facts.get("player", entry.number)),
        other=name(facts.get("other", 0)),
        players=listed(map(name, players)) if players else "?",
        places=", ".join(f"{place}. {name(player)}" for place, player in placed),
        games=facts.get("games"),
    )
