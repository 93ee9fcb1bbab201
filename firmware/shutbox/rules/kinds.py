"""The kinds of game: a row each, one shared row, and the long game's tug of war."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Literal

from shutbox.frozen import replace
from shutbox.rules.house import MOST_AT_SHARED_ROW, MOST_PLAYERS, Rules, Side
from shutbox.rules.progress import Progress
from shutbox.rules.turn import score

BONUS = 6  # for the last token, and for a comeback
COMEBACK_ROLL = 6


class Kind(ABC):
    """What differs between the kinds. The referee does the rest."""

    name: Literal["own", "shared", "tug"]
    preset: str  # the plain game of this kind
    seats: range
    fresh_row = False  # each turn has a row to itself, so the box can play its own on the screen
    one_throw = False  # a turn is a single throw
    cats = False  # tiles are taken and kept, and are shown as cats
    scored = True  # points decide the match
    ranks_by_wins = True  # on a board; otherwise by shut boxes
    reviewed: Literal["turn", "match"] | None = None  # what is split into luck and skill

    @abstractmethod
    def after_play(self, now: Progress, *, goes_on: bool) -> Progress:
        """What follows the last of `now.plays`. `goes_on` is false if the mover is stuck."""

    @abstractmethod
    def after_drop(self, before: Progress, now: Progress) -> Progress | None:
        """What follows if a dropped tile was somebody's last. None if play simply goes on."""

    @abstractmethod
    def cut_short(self, now: Progress) -> Progress:
        """With the turn under way scored as it lies."""

    @abstractmethod
    def sure_to_win(self, now: Progress, side: Side, other: Side) -> bool:
        """Between turns, whether nothing could let the other side catch up."""

    def lifts(self, now: Progress, seat: int) -> bool:
        """Whether this seat's moves open tiles."""
        return False

    def turns_played(self, now: Progress, seat: int) -> int:
        """What a board divides this seat's points by."""
        return now.round

    def shut_boxes(self, now: Progress, seat: int) -> int:
        return 0


class OwnRow(Kind):
    name, preset, seats = "own", "classic", range(1, MOST_PLAYERS + 1)
    fresh_row, ranks_by_wins, reviewed = True, False, "turn"

    def after_play(self, now: Progress, *, goes_on: bool) -> Progress:
        return now if goes_on and now.open else self._end_turn(now)

    def after_drop(self, before: Progress, now: Progress) -> Progress | None:
        return None if now.row or now.stage == "move" else self._end_turn(now)

    def cut_short(self, now: Progress) -> Progress:
        return now if now.fresh_row else self._end_turn(replace(now, stage="roll"), whole=False)

    def sure_to_win(self, now: Progress, side: Side, other: Side) -> bool:
        rules, waiting = now.rules, {now.seat, *now.to_come}
        if rules.match not in ("round", "rounds"):
            return False
        if shut_ends_match(rules) and waiting.intersection(other):
            return False
        swaying = other if rules.high_wins else side  # whose turns could close the gap
        turns = len(waiting.intersection(swaying)) + len(swaying) * _rounds_to_come(now)
        return now.lead(side, other) > turns * score(rules, rules.tiles)

    def turns_played(self, now: Progress, seat: int) -> int:
        return len(now.turns_by_seat[seat])

    def shut_boxes(self, now: Progress, seat: int) -> int:
        return sum(not turn.left_open for turn in now.turns_by_seat[seat])

    def _end_turn(self, now: Progress, *, whole: bool = True) -> Progress:
        rules, points = now.rules, score(now.rules, now.open)
        if rules.scoring == "shut":
            points = score(rules, rules.tiles) - points
        now = replace(now.with_turn(points, whole=whole), fresh_row=True)
        if not now.open and shut_ends_match(rules):
            return now.won_by(rules.side_of(now.seat))
        return replace(now, seat=now.to_come[0]) if now.to_come else end_round(now)


class SharedRow(Kind):
    name, preset, seats = "shared", "roman-cats", range(2, MOST_AT_SHARED_ROW + 1)
    one_throw, cats, reviewed = True, True, "match"

    def after_play(self, now: Progress, *, goes_on: bool) -> Progress:
        rules, taker, following = now.rules, now.seat, now.seat % now.rules.players + 1
        points = score(rules, now.plays[-1].move)
        if now.open:
            return replace(now.with_turn(points), seat=following)
        now = now.with_turn(points + last_token_points(rules))
        if earns_comeback(rules, now.lead((taker,), (following,))):
            return replace(now, stage="comeback", seat=following)
        return end_round(now)

    def after_drop(self, before: Progress, now: Progress) -> Progress | None:
        return None if now.row else end_round(now)  # nobody took it, so nobody gets its bonus

    def cut_short(self, now: Progress) -> Progress:
        return now

    def sure_to_win(self, now: Progress, side: Side, other: Side) -> bool:
        rules = now.rules
        extras = last_token_points(rules) + BONUS * rules.comeback
        later = _rounds_to_come(now) * (score(rules, rules.tiles) + extras)
        on_offer = score(rules, now.row) + extras + later
        return rules.match != "limit" and now.lead(side, other) > on_offer


class Tug(Kind):
    """Whoever starts shuts the tiles, and the other opens them. The winner scores 1."""

    name, preset, seats = "tug", "long", range(2, 3)
    scored = False

    def lifts(self, now: Progress, seat: int) -> bool:
        return seat != now.first_seat

    def after_play(self, now: Progress, *, goes_on: bool) -> Progress:
        if not now.row:
            return now.with_turn(1).won_by((now.seat,))
        if goes_on:
            return now
        # With every tile the mover's own, the other has nothing to roll for.
        again = now.row == now.rules.tiles
        return replace(now.with_turn(0), seat=now.seat if again else 3 - now.seat)

    def after_drop(self, before: Progress, now: Progress) -> Progress | None:
        for seat in (1, 2):
            if replace(before, seat=seat).row and not replace(now, seat=seat).row:
                now = now if seat == now.seat else replace(self.cut_short(now), seat=seat)
                return self.after_play(now, goes_on=False)
        return None

    def cut_short(self, now: Progress) -> Progress:
        return now.with_turn(0, whole=False) if now.plays else now

    def sure_to_win(self, now: Progress, side: Side, other: Side) -> bool:
        return False


KINDS: dict[str, Kind] = {kind.name: kind for kind in (OwnRow(), SharedRow(), Tug())}


def shut_ends_match(rules: Rules) -> bool:
    return rules.match == "round" and rules.shut_wins_at_once


def last_token_points(rules: Rules) -> int:
    return BONUS if rules.last_token_bonus else 0


def earns_comeback(rules: Rules, lead: int) -> bool:
    """Whether the taker of the last token, so far ahead, gives the other player a roll."""
    return rules.comeback and 0 < lead < BONUS


def is_last_round(now: Progress) -> bool:
    """Whether this round is already known to end the match."""
    rules = now.rules
    if rules.match == "limit":
        return any(now.total(side) >= rules.score_limit for side in rules.sides)
    return rules.match != "elimination" and not _rounds_to_come(now)


def end_round(now: Progress) -> Progress:
    rules, seats = now.rules, now.order
    if rules.match == "elimination":
        beaten = {seat for seat in seats if now.net(rules.side_of(seat)) >= rules.score_limit}
        now = replace(now, out=now.out | beaten)
        # Alone, the aim is to last as many rounds as one can.
        if len({rules.side_of(seat) for seat in now.order}) < min(2, rules.players):
            return now.won_by(now.leaders(now.order or seats))
    elif is_last_round(now):
        return now.won_by(now.leaders(seats))
    if not rules.kind.fresh_row:  # going first is an advantage there, so it moves on
        now = replace(now, first_seat=now.first_seat % rules.players + 1)
    return replace(now, stage="roll", round=now.round + 1, seat=now.order[0], fresh_row=True)


def _rounds_to_come(now: Progress) -> int:
    return now.rules.rounds - now.round if now.rules.match == "rounds" else 0
