"""The facts of a match in whole sentences, for the live page and the TV."""

from collections.abc import Sequence
from math import isclose
from typing import assert_never

from shutbox.rules import Match, Progress, Rules
from shutbox.rules.kinds import last_token_points
from shutbox.rules.match import Marks
from shutbox.text import facts, words
from shutbox.text.rules import why_unranked
from shutbox.translation import N_, _, ngettext

# What a player who shuts tiles is told, and what one who opens them is told in the long game.
_TASKS = {
    "throw": (
        N_("throw your dice, and flip down that total"),
        N_("throw your dice, and lift that total"),
    ),
    "match-dice": (N_("flip down tiles to match the dice"), N_("lift tiles to match the dice")),
    "one-tile": (N_("flip down one tile: {choices}"), N_("lift one tile: {choices}")),
    "add-up": (
        N_("flip down tiles that add up to {total}"),
        N_("lift tiles that add up to {total}"),
    ),
    "flip-freely": (
        N_("throw and flip tiles down until you are stuck, then end the turn"),
        N_("throw and lift tiles until you are stuck, then end the turn"),
    ),
    "take": (N_("take cats that add up to {total}"), ""),
    "take-a-throw": (N_("throw once, and take cats that add up to it"), ""),
}


def label(player: facts.Player) -> str:
    if player.is_box:
        return _("The box")
    return player.name or _("Player {seat}", seat=player.seat)


def who(match: Match, seat: int) -> str:
    return label(facts.player(match, seat))


def isolated(name: str) -> str:
    """In a sentence, a name written from right to left would pull the words beside it along."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def while_choosing(match: Match, verdict: facts.Verdict, hint: Sequence[int]) -> str:
    now = match.progress
    player = facts.player(match, now.seat)
    made = verdict.kind in ("right", "thrown")
    if player.is_box:
        return _("The box has rolled {total}.", total=sum(now.dice))
    if hint and not made:
        tiles = words.listed(words.numeral(tile, now.rules.numerals) for tile in hint)
        return _("The best move is {tiles}.", tiles=tiles)
    task = _("confirm that move, or try another") if made else _task(facts.task(now))
    if now.rules.players == 1:
        return words.sentence(_("{task}.", task=task))
    told = _("{who}: {task}.", who=_name(player), task=task)
    to_beat = now.to_beat is not None and _("The score to beat is {score}.", score=now.to_beat)
    return _sentences(told, to_beat)


def between_turns(match: Match) -> str:
    outcome, alone = facts.outcome(match), match.rules.players == 1
    past = outcome and (_about_the_last_cat(match.progress, outcome) or _outcome(outcome, alone))
    if alone:
        return _sentences(past, _what_is_left(match))
    return _sentences(past, outcome and _just_out(match), _upcoming(match))


def first_steps(rules: Rules) -> list[str]:
    """For a newcomer, where three lines are the whole truth. Help covers the other games."""
    if rules.dice != "box" or rules.move == "one-tile" or not rules.kind.scored:
        return []
    pick = _("Pick tiles that add up to the roll. Pick one again to lift it.")
    confirm = _("Confirm, and the dice roll again.")
    if rules.kind.cats:
        pick = _("Pick cats that add up to the roll. They are your points.")
        confirm = _("Confirm, and the next player rolls.")
    return [_("Roll the dice."), pick, confirm]


def open_tiles(tiles: Sequence[int]) -> str:
    return _("Open tiles: {tiles}.", tiles=words.listed(tiles)) if tiles else ""


def menu_is_open() -> str:
    return _("The box's menu is open.")


def question(mode: str, match: Match, next_names: Sequence[str]) -> str:
    """What the box is asking, if anything."""
    match mode:
        case "same-players":
            return _(
                "Still {who}?", who=words.listed(isolated(name) for name in next_names if name)
            )
        case "still-playing":
            return _("Still playing?")
        case "stuck-tile":
            return _("Is a tile stuck?")
        case "who-starts":
            return _("Each of you throws. Who threw highest?")
        case "comeback-made":
            return _sentences(_upcoming(match), _("Did they throw it?"))
    return ""


def running_sum(match: Match, verdict: facts.Verdict, flipped: Sequence[int]) -> str:
    """The working under the large figure."""
    rules = match.rules
    terms = " + ".join(words.numeral(tile, rules.numerals) for tile in flipped)
    if match.progress.whose_dice == "wooden":
        return ""
    if not rules.show_sum or verdict.kind in ("right", "thrown"):
        return terms if flipped[1:] else ""
    if len(flipped) in (2, 3):
        return f"{terms} = {sum(flipped)}"
    return _("{total} so far", total=sum(flipped)) if flipped else ""


def seat_notes(seat: facts.Seat, still_open: int | None = None) -> list[str]:
    roles = {"shuts": _("shuts tiles"), "opens": _("opens tiles"), "": ""}
    marks = {"next": _("to play"), "winner": _("wins"), "out": _("out"), "": ""}
    handicap = f"{seat.handicap:+}".replace("-", "\N{MINUS SIGN}")
    notes = [
        roles[seat.role],
        _("handicap {points}", points=handicap) if seat.handicap else "",
        _("{points} open", points=still_open) if still_open else marks[seat.mark],
        ngettext("won {count}", "won {count}", seat.wins) if seat.wins else "",
    ]
    return [note for note in notes if note]


def match_counts() -> str:
    return _("Ranked: this match counts")


def cost_to(match: Match, seat: int) -> str:
    """Why this seat is off the boards, if the others are not so too."""
    why = why_unranked(match.marks_of(seat) - _common_marks(match))
    return why and _("Off the boards: {why}", why=why)


def cost_to_all(match: Match) -> str:
    why = why_unranked(_common_marks(match))
    return why and _("Off the boards: {why}", why=why)


def _common_marks(match: Match) -> Marks:
    return frozenset.intersection(*map(match.marks_of, range(1, match.rules.players + 1)))


def chance_to_win(now: Progress, chances: Sequence[float], seat: int) -> str:
    """A tie counts as a share of a win, so a certain tie must not read "50% to win"."""
    chance = chances[seat - 1]
    level = [side for side in now.rules.sides if isclose(chances[side[0] - 1], chance)]
    if level[1:] and isclose(chance * len(level), 1):
        return _("level")
    return _("{chance} to win", chance=words.percent(chance))


def _name(player: facts.Player) -> str:
    return isolated(label(player))


def _sentences(*sentences: object) -> str:
    return " ".join(sentence for sentence in sentences if sentence and isinstance(sentence, str))


def _task(task: facts.Task) -> str:
    total, choices = task.total, words.either(task.choices) if task.choices else ""
    shut, lift = _TASKS[task.kind]
    said = _(lift if task.lifting else shut, total=total, choices=choices)
    return _("{task}, using the {tile}", task=said, tile=task.using) if task.using else said


def _outcome(outcome: facts.Outcome, alone: bool) -> str:
    name, points = _name(outcome.player), outcome.points
    no_move = _("No move for {total}.", total=outcome.rolled) if outcome.rolled else _("No move.")
    match outcome.kind:
        case "took":
            return ""
        case "passed":
            return _sentences(no_move, _("{who} passes.", who=name))
        case "handed-over":
            return no_move if outcome.rolled else ""
        case "shut":
            return _("The box is shut!") if alone else _("{who} shuts the box!", who=name)
        case "no-move" | "ended":
            scored = _("{who} scores {points}.", who=name, points=points)
            if alone:
                scored = _("The score is {points}.", points=points)
            return _sentences(outcome.kind == "no-move" and no_move, scored)
        case _:
            assert_never(outcome.kind)


def _about_the_last_cat(now: Progress, outcome: facts.Outcome) -> str:
    """Its bonus, or the comeback roll that may follow it."""
    last, name = now.turns[-1], _name(outcome.player)
    if not now.rules.kind.one_throw or last.left_open:
        return ""
    if outcome.kind == "took":
        points = last_token_points(now.rules)
        said = _("{who} takes the last cat, and a bonus of {points}.", who=name, points=points)
        return said if points else ""
    if outcome.points:
        return _("{who} makes the comeback, and scores {points}!", who=name, points=outcome.points)
    return _("{who} misses the comeback.", who=name)


def _just_out(match: Match) -> str:
    """Players go out as a round ends, and have no turn in the rounds after it."""
    now = match.progress
    played = {turn.seat for turn in now.turns if turn.round == now.turns[-1].round}
    names = [_name(facts.player(match, seat)) for seat in sorted(now.out & played)]
    if not names:
        return ""
    return ngettext("{who} is out.", "{who} are out.", len(names), who=words.listed(names))


def _what_is_left(match: Match) -> str:
    """For someone who plays alone."""
    now = match.progress
    if not now.turns and not now.over:
        aim = _("High scores win.") if now.rules.high_wins else _("Low scores win.")
        return _sentences(_("Roll the dice, and shut as many tiles as you can."), aim)
    return "" if now.rules.match == "round" else _("The total is {total}.", total=now.scores[0])


def _upcoming(match: Match) -> str:
    upcoming = facts.upcoming(match)
    as_a_team = match.progress.winners in match.rules.sides
    if not upcoming.players:
        return _("The match was left unfinished, and nobody wins.")
    names = words.listed(map(_name, upcoming.players))
    match upcoming.kind:
        case "roll-off":
            return _("The highest roll starts.")
        case "starts":
            return _("{who} starts, with a roll of {total}.", who=names, total=upcoming.number)
        case "comeback":
            return _(
                "{who} needs exactly {total} for a comeback.", who=names, total=upcoming.number
            )
        case "first":
            return _("{who} plays first.", who=names)
        case "next":
            return _("{who} plays next.", who=names)
        case "won" if upcoming.players[1:] and as_a_team:
            return _("{who} win!", who=names)
        case "won":
            return ngettext("{who} wins!", "{who} share the win!", len(upcoming.players), who=names)
        case _:
            assert_never(upcoming.kind)
