"""Where a night stands: its matches and its bracket. It follows from the log alone."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any, Literal

from shutbox.frozen import frozen
from shutbox.night.draw import Group
from shutbox.night.log import Call, Entry, Facts, Outcome, fold
from shutbox.night.plan import bracket_order, finalists

Stage = Literal["groups", "knockout"]


@frozen
class Fixture:
    """One of the night's matches, whether or not a table has played it."""

    id: str
    stage: Stage
    round: int
    players: Group  # in the order of play
    playing: Group  # without those who didn't turn up, or have left
    call: Call | None
    outcome: Outcome | None

    @property
    def state(self) -> Literal["waiting", "called", "playing", "done"]:
        if self.outcome:
            return "done"
        return "waiting" if not self.call else "playing" if self.call.begun else "called"

    @property
    def played_as(self) -> str:
        """Names the play that people have put into it, if any."""
        if self.outcome:
            return self.outcome.source
        return self.call.id if self.call and self.call.begun else ""


@frozen
class Tie:
    """A place in the bracket. A level match is played again, so it may take several."""

    players: tuple[int | None, int | None]
    bye: bool = False
    fixtures: tuple[Fixture, ...] = ()
    winner: int | None = None


@frozen(eq=False)
class Night:
    log: tuple[Entry, ...] = ()

    def then(self, kind: str, name: str = "", /, **facts: Any) -> "Night":
        return Night((*self.log, Entry(len(self.log) + 1, kind, facts, name)))

    @cached_property
    def facts(self) -> Facts:
        return fold(self.log)

    @cached_property
    def present(self) -> Group:
        return tuple(player.id for player in self.facts.players.values() if not player.left)

    @cached_property
    def phase(self) -> Literal["signup", "playing", "over"]:
        facts = self.facts
        if facts.finished:
            return "over"
        if not facts.started:
            return "signup"
        to_come = finalists(facts.format, len(self.present)) > 1 and not facts.seeds
        return "playing" if to_come or not all(each.outcome for each in self.fixtures) else "over"

    @cached_property
    def fixtures(self) -> tuple[Fixture, ...]:
        ties = (tie for round_ in self.bracket for tie in round_)
        every = (*self.before_the_knockout, *(each for tie in ties for each in tie.fixtures))
        return tuple(each for each in every if each.outcome or not self.facts.finished)

    @cached_property
    def knockout_has_begun(self) -> bool:
        return any(each.played_as for each in self.fixtures if each.stage == "knockout")

    @cached_property
    def before_the_knockout(self) -> tuple[Fixture, ...]:
        facts, games, fixtures = self.facts, Counter[int](), []
        for match, drawn in facts.drawn.items():
            if match in facts.in_the_draw or facts.is_fixed(match):
                # Somebody who is catching up doesn't put the others back a round.
                round_ = 1 + max(games[player] for player in drawn)
                fixtures.append(self._fixture(match, "groups", round_, drawn))
                games.update(fixtures[-1].players)
        return tuple(fixtures)

    @cached_property
    def bracket(self) -> tuple[tuple[Tie, ...], ...]:
        seeds, starts = self.facts.seeds, Counter[int]()
        line = [seeds[at - 1] if at <= len(seeds) else None for at in bracket_order(len(seeds))]
        rounds: list[tuple[Tie, ...]] = []
        while len(line) > 1:
            pairs = zip(line[::2], line[1::2], strict=True)
            rounds.append(tuple(self._tie(len(rounds) + 1, *pair, starts) for pair in pairs))
            line = [tie.winner for tie in rounds[-1]]
        return tuple(rounds)

    def _tie(self, round_: int, one: int | None, other: int | None, starts: Counter[int]) -> Tie:
        if one is None or other is None:
            bye = round_ == 1
            return Tie((one, other), bye, winner=one if bye else None)
        seeds = self.facts.seeds
        order = tuple(sorted((one, other), key=lambda each: (starts[each], seeds.index(each))))
        fixtures = tuple(self._until_won(round_, order))
        starts.update(each.players[0] for each in fixtures)
        last = fixtures[-1].outcome
        winner = last.players[last.places.index(1)] if last else None
        return Tie((one, other), False, fixtures, winner)

    def _until_won(self, round_: int, order: Group) -> Iterator[Fixture]:
        # The id names the pair, so a result never passes to others when an earlier one changes.
        for attempt in count(1):
            match = f"k{round_}-{min(order)}-{max(order)}-{attempt}"
            yield (fixture := self._fixture(match, "knockout", round_, order))
            if not fixture.outcome or fixture.outcome.places.count(1) == 1:
                return
            order = fixture.players[::-1]

    def _fixture(self, match: str, stage: Stage, round_: int, drawn: Group) -> Fixture:
        facts, known = self.facts, self.facts.players
        call, outcome = facts.calls.get(match), facts.outcomes.get(match)
        absent = tuple(each for each in facts.absent.get(match, ()) if each in known)
        if seated := outcome or (call if call and call.begun else None):
            players = (*seated.players, *(each for each in absent if each not in seated.players))
            return Fixture(match, stage, round_, players, seated.players, call, outcome)
        players = tuple(each for each in drawn if each in known)
        came = [each for each in players if each not in absent]
        playing = tuple(each for each in came if not known[each].left)
        if len(playing) < 2:
            # The last to leave keeps the walkover that they had while they were here.
            playing = playing or tuple(sorted(came, key=lambda each: known[each].left)[-1:])
            outcome = Outcome("walkover", "", playing, (1,) * len(playing))
        return Fixture(match, stage, round_, players, playing, call, outcome)
