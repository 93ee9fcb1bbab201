"""Advice, reviews and chances for a match as it stands."""

from shutbox.rules import Abandon, Match, Play, Progress, Rules, Turn
from shutbox.rules.referee import apply, begin
from shutbox.rules.tiles import mask_of, tiles_of
from shutbox.solver.answers import Advice, Judged, Review
from shutbox.solver.chances import win_chances
from shutbox.solver.plans import Plan, best_plan, casual_plan, full_marks
from shutbox.solver.review import (
    judge_own,
    judge_shared,
    moves_at,
    review_seats,
    review_turn,
    whole_turn,
)
from shutbox.solver.tables import Tables
from shutbox.solver.work import Source, Work, work_out


class Coach:
    """Keeps the tables of the last few rule sets. For one thread.

    Its work may be dropped half done, or interleaved with other work: the next question carries on
    with any table that was left unfinished.
    """

    def __init__(self, source: Source = work_out) -> None:
        self._tables = Tables(source)

    def prepare(self, match: Match) -> Work[None]:
        """Builds ahead what advice and reviews will need, the quick tables first."""
        now = match.progress
        if now.rules.kind.fresh_row:
            yield from self._tables.shut(now.rules)
        if not now.over:
            yield from best_plan(self._tables, now)

    def advise(self, match: Match) -> Work[Advice]:
        """The best play for the seat whose turn it is."""
        plan = yield from best_plan(self._tables, match.progress)
        return (yield from self._follow(plan, match.progress))

    def opponent(self, match: Match) -> Work[Advice]:
        """What the box plays when it has the seat."""
        now = match.progress
        if now.rules.opponent != "casual":
            return (yield from self.advise(match))
        layout = yield from self._tables.layout(now.rules)
        return (yield from self._follow(casual_plan(layout), now))

    def review(self, rules: Rules, turn: Turn) -> Work[Review | None]:
        """Luck and skill against best play for score. None unless every throw is known."""
        if rules.kind.reviewed != "turn" or not turn.whole:
            return None
        strategy = yield from self._tables.score(rules)
        if not whole_turn(strategy.layout, turn):
            return None
        return (yield from review_turn(strategy, turn, full_marks(rules)))

    def review_shared(self, match: Match) -> Work[tuple[Review, ...]]:
        """A review for each seat of a finished match at a shared row; else none."""
        whole = match.over and not match.progress.abandoned and _can_be_rated(match)
        if match.rules.kind.reviewed != "match" or not whole:
            return ()
        shares = yield from self._tables.shares(match.rules)
        return (yield from review_seats(shares, match.progress))

    def costs(self, match: Match) -> Work[tuple[float | None, ...]]:
        """The points that each seat's choices cost. Playing as the coach advises costs nothing.

        None for the box's seat, for a seat that never played, and for all if it can't be rated.
        """
        rules = match.rules
        costs: dict[int, float] = {}
        now = begin(rules, match.first_seat)
        for entry in match.log if _can_be_rated(match) else ():
            before, now = now, apply(now, entry)
            yield None
            play = None if isinstance(entry, Abandon) else _play_made(before, now)
            if play and before.seat != rules.box_seat:
                cost = yield from self._cost(before, play)
                costs[before.seat] = costs.get(before.seat, 0.0) + cost
        return tuple(costs.get(seat) for seat in range(1, rules.players + 1))

    def win_chances(self, match: Match) -> Work[tuple[float, ...] | None]:
        """Each seat's chance if all play their best. None alone, or if it isn't exact."""
        return win_chances(self._tables, match.progress)

    def _follow(self, plan: Plan, now: Progress) -> Work[Advice]:
        if now.stage not in ("roll", "move"):  # there is nothing to choose
            return Advice(plan.goal, plan.exact, None, None if now.over else 2, 1.0, None, None)
        position, move = mask_of(now.row), 0
        if now.stage == "move":
            move = plan.move(position, plan.layout.moves(position, now.dice))
        after = position ^ move
        dice = plan.dice(position, move) if after else None
        shut = (yield from self._tables.shut(now.rules)) if now.rules.kind.fresh_row else None
        return Advice(
            plan.goal,
            plan.exact,
            tiles_of(move) or None,
            dice,
            survive=plan.layout.survival(after, dice) if dice else 1.0,
            shut=shut.values[after] if shut else None,
            win=plan.win(position, move) if plan.win else None,
        )

    def _judge(self, rules: Rules, play: Play) -> Work[Judged]:
        if rules.kind.reviewed == "match":
            return judge_shared((yield from self._tables.shares(rules)), play)
        return judge_own((yield from self._tables.score(rules)), play)

    def _cost(self, now: Progress, play: Play) -> Work[float]:
        judged = yield from self._judge(now.rules, play)
        if not judged.cost:
            return 0.0
        plan = yield from best_plan(self._tables, now)
        position, cost = mask_of(play.open), 0.0
        if len(play.faces) != plan.dice(position, 0):
            cost += judged.dice_cost
        if play.move and mask_of(play.move) != plan.move(position, moves_at(plan.layout, play)):
            cost += judged.move_cost
        return cost


def _can_be_rated(match: Match) -> bool:
    rules = match.rules
    return bool(rules.kind.reviewed) and rules.dice != "wooden" and match.progress.rules == rules


def _play_made(before: Progress, after: Progress) -> Play | None:
    """The play that a log entry completed, if it completed one."""
    if before.stage in ("roll-off", "comeback") or after.stage == "move":
        return None
    return (after.plays or after.turns[-1].plays)[-1]
