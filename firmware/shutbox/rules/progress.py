"""Where a match stands. It is never stored: it follows from the rules and the log."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Literal

from shutbox.frozen import frozen, replace
from shutbox.rules.house import Rules, Side
from shutbox.rules.tiles import Faces, Tiles, without
from shutbox.rules.turn import Verdict, dice_choices, judge

Stage = Literal["roll-off", "roll", "move", "comeback", "over"]


@frozen
class Play:
    """One roll and what was done with it; with wooden dice, a whole turn."""

    open: Tiles  # the mover's tiles before the roll
    faces: Faces  # none with the players' dice
    move: Tiles  # none if the roll had no move


@frozen
class Turn:
    seat: int
    round: int
    plays: tuple[Play, ...]  # just one in a shared row
    left_open: Tiles
    points: int  # in a shared row, the take with any bonus
    whole: bool = True  # every throw is in `plays`, so it can be reviewed


@frozen
class Progress:
    rules: Rules  # in force: the match's own, less any tile dropped since
    stage: Stage
    seat: int  # from 1: who is choosing, or else rolls next
    first_seat: int
    open: Tiles  # after a turn, as that turn left them
    scores: tuple[int, ...]
    fresh_row: bool = True  # every tile goes up before the next roll
    dice: Faces = ()
    round: int = 1
    plays: tuple[Play, ...] = ()  # of the turn under way
    turns: tuple[Turn, ...] = ()  # finished, oldest first
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()  # none if the match ended before anyone had won
    abandoned: bool = False
    contenders: tuple[int, ...] = ()  # the seats in the current heat of the roll-off
    roll_off: tuple[tuple[int, Faces], ...] = ()  # every seat and throw in it, in order
    heat: tuple[int, ...] = ()  # the totals thrown so far in the current heat

    @property
    def over(self) -> bool:
        return self.stage == "over"

    @property
    def standing(self) -> Tiles:
        """The tiles that stand open before the waiting move, or else the next one."""
        return self.rules.tiles if self.fresh_row else self.open

    @property
    def lifting(self) -> bool:
        """Whether the mover opens shut tiles, as one side does in the long game."""
        return not self.fresh_row and self.rules.kind.lifts(self, self.seat)

    @property
    def row(self) -> Tiles:
        """The mover's tiles, which the waiting roll, or else the next one, is played on."""
        return without(self.rules.tiles, self.open) if self.lifting else self.standing

    def flipped(self, down: Collection[int]) -> Tiles:
        """Which of the mover's tiles have been moved, if these lie down."""
        lifting = self.lifting
        return tuple(tile for tile in self.row if (tile in down) != lifting)

    def judge(self, flipped: Tiles) -> Verdict:
        """Whether these tiles are one move: for the waiting roll, or else for some throw."""
        return judge(self.rules, self.row, self.dice if self.stage == "move" else (), flipped)

    @property
    def whose_dice(self) -> Literal["box", "wooden", "own"]:
        """For the seat to play. The box always rolls for itself, but for a roll-off."""
        boxes_turn = self.seat == self.rules.box_seat and self.stage not in ("roll-off", "over")
        return "box" if boxes_turn else self.rules.dice

    @property
    def dice_choices(self) -> tuple[int, ...]:
        """The numbers of dice for the next roll, with a tap's first."""
        if self.stage in ("roll-off", "comeback"):
            return (2,)
        return dice_choices(self.rules, self.row)

    @property
    def order(self) -> tuple[int, ...]:
        """The seats still in, as they play in a round."""
        count = self.rules.players
        seats = ((self.first_seat - 1 + step) % count + 1 for step in range(count))
        return tuple(seat for seat in seats if seat not in self.out)

    @property
    def to_come(self) -> tuple[int, ...]:
        """In own rows, the seats that play after this one in the round."""
        count, first = self.rules.players, self.first_seat
        played = (self.seat - first) % count
        return tuple(seat for seat in self.order if (seat - first) % count > played)

    @property
    def totals(self) -> tuple[int | None, ...]:
        """Each seat's score, or None for a seat that has not finished a turn."""
        return tuple(
            total if any(turn.seat == seat for turn in self.turns) else None
            for seat, total in enumerate(self.scores, 1)
        )

    @cached_property
    def turns_by_seat(self) -> Mapping[int, Sequence[Turn]]:
        """Sorted once, as a result's records ask about every seat several times."""
        by_seat: dict[int, list[Turn]] = {seat: [] for seat in range(1, self.rules.players + 1)}
        for turn in self.turns:
            by_seat[turn.seat].append(turn)
        return by_seat

    def total(self, side: Side) -> int:
        return sum(self.scores[seat - 1] for seat in side)

    def net(self, side: Side) -> int:
        """What decides the match: the side's total, with its handicap in its favour."""
        start = self.rules.head_start(side)
        return self.total(side) + (start if self.rules.high_wins else -start)

    def lead(self, side: Side, other: Side) -> int:
        """How far ahead a side is, whichever way the game counts."""
        gap = self.net(side) - self.net(other)
        return gap if self.rules.high_wins else -gap

    def leaders(self, seats: Iterable[int]) -> tuple[int, ...]:
        """Those of these seats whose side is level with the best of them."""
        nets = {seat: self.net(self.rules.side_of(seat)) for seat in sorted(seats)}
        best = (max if self.rules.high_wins else min)(nets.values())
        return tuple(seat for seat, net in nets.items() if net == best)

    @property
    def places(self) -> tuple[int | None, ...]:
        """Each seat's finishing place, shared by a team and by those who are level.

        None for a side that lost without a turn, and for all until somebody has won.
        """
        rules, sign = self.rules, -1 if self.rules.high_wins else 1
        lasts = (turns[-1] for turns in self.turns_by_seat.values() if turns and self.winners)
        lasted = {rules.side_of(t.seat): t.round for t in sorted(lasts, key=lambda t: t.round)}
        ranks = {
            side: (1, -rounds if self.out else 0, sign * self.net(side))
            for side, rounds in lasted.items()
        }
        ranks |= {rules.side_of(seat): (0, 0, 0) for seat in self.winners}
        by_seat = (ranks.get(rules.side_of(seat)) for seat in range(1, rules.players + 1))
        return tuple(
            1 + sum(other < rank for other in ranks.values()) if rank else None for rank in by_seat
        )

    @property
    def to_beat(self) -> int | None:
        """In own rows, the mover's total that would draw with the best side to have played."""
        if self.over or not self.rules.kind.fresh_row or self.stage == "roll-off":
            return None
        waiting, side_of = {self.seat, *self.to_come}, self.rules.side_of
        done = [seat for seat in self.order if waiting.isdisjoint(side_of(seat))]
        if not done or set(side_of(self.seat)) & set(self.to_come):
            return None
        gap = self.net(side_of(self.leaders(done)[0])) - self.net(side_of(self.seat))
        level = self.scores[self.seat - 1] + gap
        return level if level >= 0 else None

    @property
    def taken_by(self) -> dict[int, int]:
        """In a shared row, the seat that holds each token that is gone."""
        latest_first = reversed(self.turns if self.rules.kind.cats else ())
        return {
            token: turn.seat
            for turn in takewhile(lambda turn: turn.round == self.turns[-1].round, latest_first)
            for play in turn.plays
            for token in play.move
            if token not in self.open
        }

    def with_turn(self, points: int, *, whole: bool = True) -> Progress:
        """With the turn under way scored and put among the finished ones."""
        whole = whole and self.whose_dice != "wooden"
        turn = Turn(self.seat, self.round, self.plays, self.open, points, whole)
        scores = (old + points * (seat == self.seat) for seat, old in enumerate(self.scores, 1))
        return replace(self, plays=(), turns=(*self.turns, turn), scores=tuple(scores))

    def won_by(self, winners: tuple[int, ...]) -> Progress:
        return replace(self, stage="over", winners=winners, fresh_row=True)
