"""What the boards and the roster hold. The store fills these in; the box and pages show them."""

from collections.abc import Iterable
from typing import Literal

from shutbox.frozen import frozen, replace
from shutbox.rules.names import name_key
from shutbox.translation import N_

MOST_PLAYERS_ON_ROSTER = 5000

Period = Literal["tonight", "week", "all", "switch-on"]

PERIOD_TITLES: dict[Period, str] = {
    "tonight": N_("Tonight"),
    "week": N_("This week"),
    "all": N_("All time"),
    "switch-on": N_("Since switch-on"),
}


@frozen
class Record:
    """One player's ranked play under one rule set. An empty name is everyone who didn't sign."""

    name: str
    matches: int
    wins: int  # against others, or alone by shutting the box
    turns: int  # in a shared row, rows played
    shut_boxes: int
    average: float  # points a turn; in a shared row, points a row
    skill: float | None  # points a turn that choices cost against best play; None if unrated
    place: int | None = None  # on its board, shared by those who are level; the unsigned have none


@frozen
class Board:
    period: Period
    records: tuple[Record, ...]  # best first


@frozen
class Summary:
    """All that the box shows from its store."""

    key: str = ""  # the rule set that the boards are for
    boards: tuple[Board, ...] = ()  # the shortest period first
    faces: tuple[int, ...] = (0,) * 6  # how often each was rolled
    recent_names: tuple[str, ...] = ()  # the latest first
    matches: int = 0  # finished, under any rules
    shut_boxes: int = 0
    roster: tuple[str, ...] = ()  # those that the box offers, regulars first
    roster_full: bool = False

    def without(self, names: Iterable[str]) -> "Summary":
        gone = set(map(name_key, names))

        def others(each: Iterable[str]) -> tuple[str, ...]:
            return tuple(name for name in each if name_key(name) not in gone)

        boards = tuple(
            Board(board.period, tuple(each for each in board.records if others([each.name])))
            for board in self.boards
        )
        recent, roster = others(self.recent_names), others(self.roster)
        return replace(self, boards=boards, recent_names=recent, roster=roster)
