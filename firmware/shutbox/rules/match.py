"""A match: its rules, a random id, who plays, and a log of what they did."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from shutbox.frozen import field, frozen, replace
from shutbox.rules.house import Rules
from shutbox.rules.log import Abandon, Drop, Entry, Log, Roll, faces_in, shared_length
from shutbox.rules.names import check_distinct, name_key
from shutbox.rules.progress import Progress
from shutbox.rules.referee import apply, begin
from shutbox.rules.tiles import Faces

# Why a result stays off the boards.
Mark = Literal["hinted", "taken-back", "trial", "unsaved", "tile-dropped", "named-late"]
Marks = frozenset[Mark]

AFTER_THE_CALL = "~"  # in the id of a called match

_WHOLE_MATCH: Marks = frozenset({"trial", "unsaved", "tile-dropped"})


class TurnEnd(NamedTuple):
    """A point from which the log can be played on, so that going back replays one turn at most."""

    at: int  # the log's length
    progress: Progress  # without its turns, or the memory for them would be quadratic
    undo_to: int | None


@frozen
class Match:
    id: str
    rules: Rules  # as it began
    first_seat: int
    names: tuple[str, ...]  # a seat each; empty until someone signs
    progress: Progress = field(compare=False, repr=False)
    log: Log = ()
    marks: Marks = frozenset()
    faces_owed: Faces = ()  # seen before a take-back, so they come again in this order
    seat_marks: tuple[Marks, ...] = ()  # a seat each; with none, `marks` holds for every seat
    undone: Log = ()  # taken back, and free of charge if they are played again
    undo_to: int | None = field(default=None, compare=False)  # the log's length after a take-back
    turn_ends: tuple[TurnEnd, ...] = field(default=(), compare=False, repr=False)  # a turn each

    @classmethod
    def new(cls, match_id: str, rules: Rules, first_seat: int = 1) -> "Match":
        """`first_seat` starts unless the rules name a seat or call for a roll-off."""
        first = rules.first_player if isinstance(rules.first_player, int) else first_seat
        return cls(match_id, rules, first, ("",) * rules.players, begin(rules, first))

    @property
    def over(self) -> bool:
        return self.progress.over

    @property
    def call(self) -> str:
        """The call of a league night that this match answers. Empty for a casual one."""
        return self.id.rpartition(AFTER_THE_CALL)[0]

    @property
    def under_way(self) -> bool:
        return bool(self.log) and not self.over

    @property
    def faces(self) -> Faces:
        """Every face rolled, in order."""
        return faces_in(self.log)

    def then(self, entry: Entry) -> "Match":
        """The match after one more entry. Raises `IllegalPlay` if the rules forbid it."""
        now = self.progress
        owed = self.faces_owed[len(entry.faces) :] if isinstance(entry, Roll) else self.faces_owed
        undo_to = _undo_point(self.undo_to, len(self.log), now, entry)
        log, progress = (*self.log, entry), apply(now, entry)
        after = replace(self, log=log, progress=progress, faces_owed=owed, undo_to=undo_to)
        if ended := len(progress.turns) - len(now.turns):
            ends = _turn_ends(ended, len(log), progress, undo_to)
            after = replace(after, turn_ends=self.turn_ends + ends)
        if self.undone[:1] == (entry,):
            after = replace(after, undone=self.undone[1:])
        elif self.undone:
            after = replace(after, undone=()).marked("taken-back", now.seat)
        return after.marked("tile-dropped") if isinstance(entry, Drop) else after

    def with_log(self, log: Log, like: "Match | None" = None) -> "Match":
        """Replays only from the last turn that this match, or one like it, shares with the log."""
        alike = like and (like.rules, like.first_seat) == (self.rules, self.first_seat)
        known = like if like and alike else self
        shared = shared_length(known.log, log)
        ends = [*known.turn_ends[: bisect_right(known.turn_ends, shared, key=lambda end: end.at)]]
        turns = [*known.progress.turns[: len(ends)]]
        start, now, undo_to = ends[-1] if ends else (0, begin(self.rules, self.first_seat), None)
        for index, entry in enumerate(log[start:], start):
            now, undo_to = apply(now, entry), _undo_point(undo_to, index, now, entry)
            if now.turns:
                turns += now.turns
                ends += _turn_ends(len(now.turns), index + 1, now, undo_to)
                now = ends[-1].progress
        now = replace(now, turns=tuple(turns))
        return replace(self, log=log, progress=now, undo_to=undo_to, turn_ends=tuple(ends))

    # Who plays

    def seat_of(self, name: str) -> int | None:
        """Where this player sits, however the name is spelt."""
        keys = [name_key(each) for each in self.names]
        return keys.index(name_key(name)) + 1 if name and name_key(name) in keys else None

    def named(self, seat: int, name: str) -> "Match":
        """Raises `UserError` if that player has another seat."""
        before, after = self.names[: seat - 1], self.names[seat:]
        check_distinct((*before, *after, name))
        return replace(self, names=(*before, name, *after))

    def renamed(self, old: str, new: str) -> "Match":
        """Raises `UserError` if both of them played in this match."""
        seat = self.seat_of(old)
        return self.named(seat, new) if seat else self

    def unsigned(self, name: str) -> "Match":
        return self.renamed(name, "")

    def has_played(self, seat: int) -> bool:
        """Whether this seat has had a throw, not counting the roll-off."""
        now = self.progress
        mid_turn = now.seat == seat and (now.stage == "move" or bool(now.plays))
        return mid_turn or now.totals[seat - 1] is not None

    def won(self, seat: int) -> bool:
        """Alone, only a shut box is a win."""
        now = self.progress
        return bool(self.shut_boxes(seat)) if self.rules.players == 1 else seat in now.winners

    def shut_boxes(self, seat: int) -> int:
        return self.rules.kind.shut_boxes(self.progress, seat)

    def turns_played(self, seat: int) -> int:
        """Where the players use one row, the rows that they played."""
        return self.rules.kind.turns_played(self.progress, seat)

    # What ranks

    @property
    def ranked(self) -> bool:
        """Whether nobody had help, and nothing went wrong."""
        return not self.marks

    def marks_of(self, seat: int) -> Marks:
        if not self.seat_marks:
            return self.marks
        return self.seat_marks[seat - 1] | self.marks & _WHOLE_MATCH

    def seat_ranks(self, seat: int) -> bool:
        """Whether the boards count this seat."""
        return not self.marks_of(seat)

    def marked(self, mark: Mark, seat: int | None = None) -> "Match":
        """The mark costs that seat its place on the boards, or with none given every seat."""
        return self._marked(mark, range(1, self.rules.players + 1) if seat is None else [seat])

    def _marked(self, mark: Mark, seats: range | list[int]) -> "Match":
        marks = self.marks if mark == "named-late" else self.marks | {mark}
        each = tuple(
            self.marks_of(seat) | {mark} if seat in seats else self.marks_of(seat)
            for seat in range(1, self.rules.players + 1)
        )
        return replace(self, marks=marks, seat_marks=() if set(each) == {marks} else each)

    # Taking back

    @property
    def can_take_back(self) -> bool:
        if self.undo_to is None:
            return False
        # With the players' dice the box can't tell a slip from a move, and a slip can end a match.
        return not self.over or (self.rules.dice != "box" and self.undo_to == len(self.log) - 1)

    def taken_back(self) -> "Match | None":
        """The match before a person's last play.

        Its seat pays at once if it must be the one who asked. Once the turn has passed, a rival
        may be asking, so the seat pays only if it goes on to play something else.
        """
        if not self.can_take_back:
            return None
        tail = self.log[self.undo_to :]
        back = self.with_log(self.log[: self.undo_to])
        back = replace(back, faces_owed=faces_in(tail) + self.faces_owed, undone=())
        people = self.rules.players - bool(self.rules.box_seat)
        same_turn = len(back.progress.turns) == len(self.progress.turns) and not self.undone
        if people == 1 or (same_turn and back.progress.stage != "roll-off"):
            return back.marked("taken-back", back.progress.seat)
        return replace(back, undone=tail + self.undone)._marked("taken-back", [])


def _turn_ends(count: int, at: int, now: Progress, undo_to: int | None) -> tuple[TurnEnd, ...]:
    """A dropped tile can end two turns at once."""
    return (TurnEnd(at, replace(now, turns=()), undo_to),) * count


def _undo_point(so_far: int | None, index: int, before: Progress, entry: Entry) -> int | None:
    if isinstance(entry, Drop | Abandon):
        return None
    boxes_play = before.seat == before.rules.box_seat and before.whose_dice == "box"
    return so_far if isinstance(entry, Roll) or boxes_play else index
