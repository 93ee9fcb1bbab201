"""What a table says of itself: made from the box's snapshot, and checked again by the league."""

import json
from dataclasses import asdict
from typing import Literal, get_args

from shutbox.frozen import frozen, replace
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import Numerals, Progress
from shutbox.rules.house import MOST_PLAYERS
from shutbox.rules.names import MOST_CODE_POINTS
from shutbox.rules.tiles import MOST_TILES
from shutbox.text.rules import seat_label, title
from shutbox.venue import messages
from shutbox.venue.messages import BadMessage, Check, list_of, number, one_line, optional, row, text

State = Literal["free", "playing", "finished", "stopped", "offline"]

HEARTBEAT = 15.0  # a status is sent this often, even if nothing has changed
FORGOTTEN_AFTER = 24 * 3600  # a table that stays away so long leaves the broker and the page
MOST_FAULTS = 3
LONGEST_FAULT = 160
# A league of version 1.0 drops a status that has more code points than this in a name or a title.
_LONGEST_LABEL, _LONGEST_TITLE = 16, 32
_HIGHEST_SCORE = 10**18  # twelve tiles read as digits, over 99 rounds
_STOPS_PLAY = ("button-stuck", "panel-")  # how the kinds of those faults begin
# A table of version 1.0 says so only in its faults, which are always in English.
_STOPS_PLAY_IN_WORDS = ("The button is stuck down", "panel: ")


@frozen
class Status:
    box: str  # random at each start of the side service, so it tells cloned boxes apart
    state: State
    game: str = ""
    numerals: Numerals = "arabic"
    tiles: tuple[int, ...] = ()
    open: tuple[int, ...] = ()
    flipped: tuple[int, ...] = ()
    dice: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # what to call each seat, shortened
    scores: tuple[int | None, ...] = ()  # None for a seat that has not finished a turn
    player: int = 1
    winners: tuple[int, ...] = ()
    faults: tuple[str, ...] = ()
    # The rest are newer than version 1.0, and are sent only when they say something.
    signed: tuple[str, ...] = ()  # each seat's name in full, or ""
    # With teams or a handicap: each side's seats, its total so far, and the points in its favour.
    sides: tuple[tuple[tuple[int, ...], int | None, int], ...] = ()
    shutter: int = 0  # in the long game, the seat that shuts tiles; the other opens them
    # For a league night: how many tiles it has, the call that waits for a tap, and the one in play.
    wired: int = 0
    offered: str = ""
    call: str = ""
    out_of_order: bool = False  # it has a fault with which nobody can play
    hello: bool = False  # the table takes audits, and has not been asked for one yet

    @classmethod
    def of(cls, box: str, snapshot: Snapshot) -> "Status":
        now, match = snapshot.status, snapshot.match
        # With the players' own dice, a match begins at a flip. An idle box was walked away from.
        free = snapshot.idle or not (match.log or now.flipped or now.phase == "menu")
        rules = snapshot.next_rules if free else match.progress.rules
        game = one_line(title(rules), _LONGEST_TITLE)
        status = cls(box, "free", game, rules.numerals, rules.tiles, rules.tiles)
        status = replace(
            status,
            wired=snapshot.wired,
            offered=snapshot.offered_call,
            call="" if match.over else match.call,
            out_of_order=any(kind.startswith(_STOPS_PLAY) for kind in snapshot.fault_kinds),
        )
        if free:
            return status.with_faults(*now.faults)
        seats = range(1, rules.players + 1)
        return replace(
            status,
            state="finished" if match.over else "playing",
            open=tuple(now.open),
            flipped=tuple(now.flipped),
            dice=() if snapshot.tumbling else tuple(now.dice),
            names=tuple(seat_label(match, seat)[:_LONGEST_LABEL] for seat in seats),
            scores=match.progress.totals if rules.kind.scored else (None,) * rules.players,
            player=now.player,
            winners=tuple(now.winners),
            signed=match.names if any(match.names) else (),
            sides=_sides(match.progress) if rules.teams or any(rules.handicap) else (),
            shutter=0 if rules.kind.scored else match.progress.first_seat,
        ).with_faults(*now.faults)

    def with_faults(self, *more: str) -> "Status":
        lines = (one_line(line, LONGEST_FAULT) for line in (*self.faults, *more))
        return replace(self, faults=tuple(lines)[:MOST_FAULTS])

    def encode(self) -> bytes:
        always = ("box", "state") if self.state == "offline" else _CHECKS
        values = {
            name: value
            for name, value in asdict(self).items()
            if name in always or (value and name in _NEWER_CHECKS)
        }
        return json.dumps(values, separators=(",", ":"), ensure_ascii=False).encode()

    @classmethod
    def decode(cls, payload: bytes) -> "Status":
        """Fields that a later version adds are ignored."""
        data = messages.decode(payload, messages.LARGEST["status"])
        known = _CHECKS | _NEWER_CHECKS
        checks = {name: known[name] for name in known if name in ("box", "state", *data)}
        status = cls(**messages.checked(data, checks, "a status"))
        seats = len(status.names)
        agree = len(status.scores) == seats and len(status.signed) in (0, seats)
        named = (*status.winners, *(seat for side in status.sides for seat in side[0]))
        if not agree or max(named, default=0) > seats:
            raise BadMessage("not a status: the seats don't agree")
        if any(fault.startswith(_STOPS_PLAY_IN_WORDS) for fault in status.faults):
            status = replace(status, out_of_order=True)
        return status.with_faults()


def _sides(now: Progress) -> tuple[tuple[tuple[int, ...], int | None, int], ...]:
    played = {seat for seat, total in enumerate(now.totals, 1) if total is not None}
    return tuple(
        (side, now.total(side) if played & set(side) else None, now.rules.head_start(side))
        for side in now.rules.sides
    )


_SCORE = optional(number(0, _HIGHEST_SCORE))
_TILES, _SEAT = list_of(number(1, MOST_TILES), MOST_TILES), number(1, MOST_PLAYERS)
_CHECKS: dict[str, Check] = {
    "box": text(32),
    "state": lambda value: value in get_args(State),
    "game": text(_LONGEST_TITLE),
    "numerals": lambda value: value in get_args(Numerals),
    "tiles": _TILES,
    "open": _TILES,
    "flipped": _TILES,
    "dice": list_of(number(1, 6), 2),
    "names": list_of(text(_LONGEST_LABEL), MOST_PLAYERS),
    "scores": list_of(_SCORE, MOST_PLAYERS),
    "player": _SEAT,
    "winners": list_of(_SEAT, MOST_PLAYERS),
    "faults": list_of(text(LONGEST_FAULT), MOST_FAULTS),
}
_NEWER_CHECKS: dict[str, Check] = {
    "signed": list_of(text(MOST_CODE_POINTS), MOST_PLAYERS),
    "sides": list_of(row(list_of(_SEAT, MOST_PLAYERS), _SCORE, _SCORE), MOST_PLAYERS),
    "shutter": number(0, MOST_PLAYERS),
    "wired": number(0, MOST_TILES),
    **dict.fromkeys(("offered", "call"), text(32)),
    **dict.fromkeys(("out_of_order", "hello"), lambda value: type(value) is bool),
}
