"""What there is to say about a match, as ids and numbers.

The panel and the pages word these same facts, each at its own length.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple

from shutbox.frozen import frozen, replace
from shutbox.rules import Match, Play, Progress, Rules, Tiles, band, score
from shutbox.rules.kinds import COMEBACK_ROLL
from shutbox.rules.tiles import without


class Say(NamedTuple):
    """A phrase by its id, with what fills its placeholders. `text.panel` has the words."""

    kind: str
    facts: tuple[tuple[str, Any], ...]


Said = Say | str  # a string is a name or a number, which no language changes


def say(kind: str, **facts: Hashable) -> Say:
    return Say(kind, tuple(facts.items()))


@frozen
class Player:
    seat: int
    name: str = ""
    is_box: bool = False


@frozen
class Verdict:
    """How the flipped tiles stand against the roll."""

    kind: Literal[
        "right", "thrown", "not-allowed", "flipped", "your-dice", "not-yet", "add-up", "need",
        "too-much", "still-open", "to-go",
    ]  # fmt: skip
    number: int = 0  # what is missing, too much or left; otherwise the sum of the flipped tiles


@frozen
class Task:
    """What the player whose move it is has to do."""

    kind: Literal[
        "throw", "match-dice", "one-tile", "take", "add-up", "flip-freely", "take-a-throw"
    ]
    total: int = 0
    choices: Tiles = ()  # for "one-tile"
    using: int | None = None  # the tile that this move must include
    lifting: bool = False  # the mover opens tiles, as one side does in the long game


@frozen
class Outcome:
    """How the last turn ended."""

    # "ended" is by a hold with wooden dice, or by walking away. "handed-over" is the long game's.
    kind: Literal["no-move", "ended", "shut", "took", "passed", "handed-over"]
    player: Player
    rolled: int  # the last roll's total, or 0 if the box did not see it
    points: int
    band: str | None
    tiles: Tiles  # for "took"


@frozen
class Upcoming:
    """Who plays next, or else who won."""

    kind: Literal["roll-off", "starts", "comeback", "first", "next", "won"]
    players: tuple[Player, ...]  # only "won" can have more than one, or none
    number: int = 0  # the throw that won the roll-off, or the one that a comeback needs


@frozen
class Seat:
    player: Player
    score: int | None  # None before the first turn, as 0 would read as a shut box
    wins: int = 0  # this evening
    mark: Literal["", "next", "winner", "out"] = ""
    team: int | None = None
    handicap: int = 0  # added to the score, so it is negative where low scores win
    ranks: bool = True  # false once a hint, a take-back or a late name has cost it its place
    role: Literal["", "shuts", "opens"] = ""  # in the long game, which has no scores


@frozen
class Side(Seat):
    """A team, or else a single seat. `player` is the first of its players."""

    players: tuple[Player, ...] = ()


def player(match: Match, seat: int) -> Player:
    return Player(seat, match.names[seat - 1], seat == match.rules.box_seat)


def verdict(now: Progress, judged: str | None, flipped: Sequence[int]) -> Verdict:
    """`judged` is the referee's word, as in the status."""
    so_far, kind = sum(flipped), now.rules.kind
    if now.whose_dice == "wooden" and not kind.scored:
        return Verdict("to-go", sum(now.row) - so_far)
    if now.whose_dice == "wooden" and not now.rules.high_wins:
        return Verdict("still-open", score(now.rules, without(now.row, flipped)))
    if now.whose_dice == "wooden":
        return Verdict("flipped" if flipped else "your-dice", so_far)
    dice = now.dice if now.stage == "move" else ()
    if judged == "exact":
        return Verdict("right" if dice else "thrown", so_far)
    if judged == "illegal" or (flipped and now.rules.move == "one-tile"):
        return Verdict("not-allowed", so_far)
    if not dice:
        return Verdict("flipped" if flipped else "your-dice", so_far)
    if not now.rules.show_sum:
        return Verdict("not-yet" if flipped else "add-up", so_far)
    gap = sum(dice) - so_far
    return Verdict("need", gap) if gap > 0 else Verdict("too-much", -gap)


def task(now: Progress) -> Task:
    rules, total = now.rules, sum(now.dice)
    using = rules.first_move_includes if now.row == rules.tiles else None
    plain = Task("take" if rules.kind.cats else "add-up", total, (), using, now.lifting)
    if now.whose_dice == "wooden":
        return replace(plain, kind="take-a-throw" if rules.kind.one_throw else "flip-freely")
    if now.whose_dice == "own":
        return replace(plain, kind="throw")
    if not rules.show_sum:
        return replace(plain, kind="match-dice")
    if rules.move == "one-tile":
        return replace(plain, kind="one-tile", choices=tuple(sorted({*now.dice, total})))
    return plain


def outcome(match: Match) -> Outcome | None:
    """None before the first turn has ended, and once the next has begun."""
    now = match.progress
    if not now.turns or now.plays:
        return None
    last, kind = now.turns[-1], now.rules.kind
    play = last.plays[-1] if last.plays else Play((), (), ())
    facts = (player(match, last.seat), sum(play.faces), last.points, band(now.rules, last.points))
    if kind.one_throw:
        return Outcome("took" if play.move else "passed", *facts, play.move)
    if not kind.scored:
        return Outcome("handed-over", *facts, ())
    return Outcome(
        "shut" if not last.left_open else "no-move" if last.whole else "ended", *facts, ()
    )


def upcoming(match: Match) -> Upcoming:
    now = match.progress
    if now.over:
        return Upcoming("won", tuple(player(match, seat) for seat in now.winners))
    who = (player(match, now.seat),)
    if now.stage == "roll-off":
        return Upcoming("roll-off", who)
    if now.stage == "comeback":
        return Upcoming("comeback", who, COMEBACK_ROLL)
    if now.roll_off and not now.turns:
        return Upcoming("starts", who, sum(dict(now.roll_off)[now.seat]))
    return Upcoming("next" if now.turns else "first", who)


def team_of(rules: Rules, seat: int) -> int | None:
    side = rules.side_of(seat)
    return side[0] if side[1:] else None


def help_marks(match: Match, seat: int) -> list[str]:
    """What this seat itself did that keeps it off the boards."""
    own: set[str] = {"hinted", "taken-back", "named-late"}
    return [] if seat == match.rules.box_seat else sorted(own.intersection(match.marks_of(seat)))


def seats(match: Match, wins: Sequence[int] = ()) -> tuple[Seat, ...]:
    now = match.progress
    rules, kind, totals = now.rules, now.rules.kind, now.totals

    def mark(seat: int) -> Literal["", "next", "winner", "out"]:
        if rules.players == 1 or now.stage == "roll-off":
            return ""
        if seat in now.winners:
            return "winner"
        return "out" if seat in now.out else "next" if seat == now.seat and not now.over else ""

    def seat(number: int, points: int) -> Seat:
        return Seat(
            player(match, number),
            points if kind.one_throw else totals[number - 1] if kind.scored else None,
            wins[number - 1] if wins and rules.players > 1 else 0,
            mark(number),
            team_of(rules, number),
            now.net((number,)) - points,
            not help_marks(match, number),
            "" if kind.scored else "opens" if kind.lifts(now, number) else "shuts",
        )

    return tuple(seat(number, points) for number, points in enumerate(now.scores, 1))


def sides(match: Match, wins: Sequence[int] = ()) -> tuple[Side, ...]:
    def side(members: list[Seat]) -> Side:
        scores = [each.score for each in members if each.score is not None]
        return Side(
            members[0].player,
            sum(scores) if scores else None,
            min(each.wins for each in members),
            max(each.mark for each in members),
            members[0].team,
            sum(each.handicap for each in members),
            any(each.ranks for each in members),
            members[0].role,
            tuple(each.player for each in members),
        )

    every = seats(match, wins)
    return tuple(side([every[seat - 1] for seat in each]) for each in match.rules.sides)
