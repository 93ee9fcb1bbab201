"""The part of the box's state that outlives a pulled plug."""

from typing import NamedTuple

from shutbox.frozen import field, frozen
from shutbox.rules import Match, Rules, Tiles, name_key
from shutbox.settings.layers import Values

BOX = 0


class Win(NamedTuple):
    match_id: str
    who: str | int  # a name; or else the seat of someone who gave none, or `BOX`


@frozen
class SavedState:
    match: Match
    begun: bool = False  # a turn has begun that opens with no roll of a person's
    line_up: tuple[str, ...] | None = None  # the next match's names; None for this match's
    evening: tuple[Win, ...] = ()  # the tally
    house: Values = field(default_factory=dict)  # settings chosen by the operator
    table: Values = field(default_factory=dict)  # settings chosen by the players
    left: Match | None = None  # put aside; the menu can resume it
    left_table: Values = field(default_factory=dict)
    left_evening: tuple[Win, ...] = ()
    ignored: Tiles = ()  # tiles played without, as their switches are dead
    wrong_codes: int = 0
    checked: bool = False  # the first check was made, or a match has shown that the box works

    @property
    def wins(self) -> tuple[int, ...]:
        """This evening's wins of whoever sits in each seat."""
        winners = [key_of(win.who) for win in self.evening]
        seats = range(1, self.match.rules.players + 1)
        return tuple(winners.count(key_of(who_sits(self.match, seat))) for seat in seats)


def is_set(match: Match) -> bool:
    """Until it is, the match in front is only the next one, and follows every new choice."""
    return bool(match.log or match.call)


def people_seats(rules: Rules) -> tuple[int, ...]:
    return tuple(seat for seat in range(1, rules.players + 1) if seat != rules.box_seat)


def who_sits(match: Match, seat: int) -> str | int:
    return BOX if seat == match.rules.box_seat else match.names[seat - 1] or seat


def key_of(who: str | int) -> str | int:
    return name_key(who) if isinstance(who, str) else who


def wins_in(match: Match) -> tuple[Win, ...]:
    """Playing alone wins nothing for the tally."""
    winners = match.progress.winners if match.rules.players > 1 else ()
    return tuple(Win(match.id, who_sits(match, seat)) for seat in winners)
