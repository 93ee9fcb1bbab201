"""The game's events, read from the difference between two saved states, and their log.

The box takes up a new saved state only when its save has answered, and a start compares nothing
with the past. So each event is given out once, after it is saved, and never again after a restart.
"""

from collections.abc import Iterator
from typing import Any

from shutbox.box import health
from shutbox.box.saved_state import SavedState
from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.late_log import Log
from shutbox.protocol.status import EventKind, GameEvent
from shutbox.rules import Match, Progress, Roll
from shutbox.rules.log import Entry, shared_length
from shutbox.rules.referee import apply
from shutbox.rules.tiles import spell
from shutbox.text import faults
from shutbox.text.rules import title

_REPEAT_AFTER = 3600.0  # a loose wire must not fill the card

log = Log(__name__)


def events_between(old: SavedState, new: SavedState) -> Iterator[GameEvent]:
    match = new.match
    earlier = _earlier_form(match, old)
    done = earlier.log if earlier else ()
    same = shared_length(done, match.log)
    if same == len(done) == len(match.log):
        return
    undone = same < len(done)
    now = (earlier if earlier and not undone else match.with_log(match.log[:same])).progress
    if undone:
        yield GameEvent("taken-back", now.seat, match.id)
    elif not done and "taken-back" not in match.marks:
        yield GameEvent("match-began", now.seat, match.id, game=title(match.rules))
    for entry in match.log[same:]:
        before, now = now, apply(now, entry)
        yield from _events_of(entry, before, now, match.id)


def _earlier_form(match: Match, old: SavedState) -> Match | None:
    """This match as it stood before, or None if it is a new one."""
    for earlier in (old.match, old.left):
        if earlier and earlier.id == match.id:
            return earlier
    # A match that began before the last start gets a new id as it ends.
    earlier = old.match
    played_on = earlier.under_way and match.log[: len(earlier.log)] == earlier.log
    return earlier if match.over and played_on else None


def _events_of(entry: Entry, before: Progress, after: Progress, match_id: str) -> list[GameEvent]:
    found = []

    def add(kind: EventKind, **facts: Any) -> None:
        found.append(GameEvent(kind, before.seat, match_id, **facts))

    if isinstance(entry, Roll):
        add("rolled", dice=list(entry.faces))
    turn = after.turns[-1] if len(after.turns) > len(before.turns) else None
    for play in (turn or after).plays[len(before.plays) :]:
        if play.move:
            add("moved", dice=list(play.faces), tiles=list(play.move))
        elif play.open:  # a comeback's roll has no tiles to move
            add("no-move", dice=list(play.faces))
    if turn:
        add("turn-ended", score=turn.points, tiles=list(turn.left_open))
        if before.row and not turn.left_open:
            add("box-shut")
    if after.over:
        scores, winners = list(after.scores), list(after.winners)
        add("match-ended", game=title(after.rules), scores=scores, winners=winners)
    return found


class EventLog:
    """Only faults and results are worth a line in the log."""

    def __init__(self, first: LoopSnapshot) -> None:
        self._logged_at: dict[str, float] = {}
        self._standing: set[str] = set()
        for line in first.status.faults:
            self._fault(line, first.state.now)

    def follow(self, snapshot: LoopSnapshot) -> None:
        if self._standing:
            mended = self._standing - set(map(faults.line, health.faults(snapshot.state)))
            self._standing -= mended
            for line in sorted(mended):
                log.info("mended: %s", line)
        for event in snapshot.events:
            if event.fault:
                self._fault(event.fault, snapshot.state.now)
            elif event.kind == "match-ended":
                log.info("%s ended: %s", event.game, spell(event.scores, ", "))

    def _fault(self, line: str, now: float) -> None:
        if now >= self._logged_at.get(line, -_REPEAT_AFTER) + _REPEAT_AFTER:
            log.warning("%s", line)
            self._logged_at[line] = now
            self._standing.add(line)
