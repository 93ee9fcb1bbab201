"""Playing to win a round of own rows between two teams, whose seats take turns."""

from collections.abc import Sequence
from functools import partial

from shutbox.solver.lanes import Lanes, solve_lanes
from shutbox.solver.turn import Strategy, for_points, solve
from shutbox.solver.work import Cache, Source, Table, Work, in_passes

LEADS_AT_ONCE = 64


class TeamRace:
    """A lead is how many points the team to play could leave open and still be level."""

    def __init__(self, for_score: Strategy, source: Source, *, shut_wins_at_once: bool) -> None:
        self._for_score = for_score
        self._source = source
        self._layout = for_score.layout
        self._at_once = shut_wins_at_once
        self._scores = sorted(set(self._layout.points))
        self._starts: Cache[Table] = Cache(128)
        self._strategies: Cache[Strategy] = Cache(2)

    def strategy(self, turns: int, lead: int) -> Work[Strategy]:
        """For the first of so many turns that are left."""
        # Each later turn widens the leads that matter by up to a full box.
        wider = -(-self._scores[-1] // LEADS_AT_ONCE)
        passes = sum(1 + later * wider for later in range(1, turns)) or 1
        return self._strategies.get(
            (turns, lead), lambda: in_passes(self._solve(turns, lead), passes)
        )

    def _solve(self, turns: int, lead: int) -> Work[Strategy]:
        worth = {}
        for points in self._scores:
            (worth[points],) = yield from self._after(turns, [lead], points)
        payoff = for_points(self._layout, worth)
        name = f"first of {turns} turns with lead {lead}"
        values = yield from self._source(name, partial(solve, self._layout, payoff))
        return Strategy(self._layout, payoff, values, self._for_score)

    def _after(self, turns: int, leads: Sequence[int], points: int) -> Work[list[float]]:
        """For each lead, the team's chance once this turn has left so many points open."""
        yield None
        if points == 0 and self._at_once:
            return [1.0] * len(leads)
        if turns == 1:
            return [0.5 if lead == points else float(lead > points) for lead in leads]
        theirs: Table = ()
        chances, held = [], None
        for lead in leads:
            batch, lane = divmod(points - lead, LEADS_AT_ONCE)
            if batch != held:
                build = partial(self._at_start, turns - 1, batch)
                held, theirs = batch, (yield from self._starts.get((turns - 1, batch), build))
            chances.append(1 - theirs[lane])
        return chances

    def _at_start(self, turns: int, batch: int) -> Work[Table]:
        """The chance of the team about to begin a turn, for each lead of this batch."""
        name = f"starts of {turns} turns from lead {batch * LEADS_AT_ONCE}"
        return self._source(name, partial(self._solve_all, turns, batch))

    def _solve_all(self, turns: int, batch: int) -> Work[Table]:
        leads = range(batch * LEADS_AT_ONCE, (batch + 1) * LEADS_AT_ONCE)
        lanes, payoff = Lanes(len(leads), 1), {}
        for points in self._scores:
            payoff[points] = lanes.pack((yield from self._after(turns, leads[::-1], points)))
        return (yield from solve_lanes(lanes, payoff, self._for_score))
