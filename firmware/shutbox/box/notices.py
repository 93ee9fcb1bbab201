"""What the box has to say at the bottom of the screen. `text.notices` has the words."""

from __future__ import annotations

from typing import Literal

from shutbox.frozen import frozen
from shutbox.rules import Objection, Tiles

Refusal = Literal[
    "lift", "put-down", "flip-first", "short", "over", "not-right", "dice-range", "not-a-die",
    "one-tile-only", "too-many-tiles", "first-move-needs", "tap-each-throw", "box-wants",
    "box-thinking", "hints-off", "locked", "fixed", "forbidden", "no-game-left", "wrong-code",
    "wait-for-code", "too-late", "already-seated", "no-such-row", "ranked",
    "too-many-players", "lift-more", "lifted-too-much", "roster-full",
]  # fmt: skip
News = Literal[
    "playing-without", "tile-is-back", "next-match", "rules-dropped", "taken-back", "signed",
    "name-removed", "records-cleared", "choices-forgotten", "wiring-learnt", "report-saved",
    "report-not-saved", "keeps-no-files", "cannot-shut-down", "stays-on", "hold-to-end",
    "counted", "table-called", "signed-late", "stuck-tile-tip",
]  # fmt: skip


@frozen
class Notice:
    kind: Refusal | News
    number: int = 0
    tiles: Tiles = ()
    names: tuple[str, ...] = ()  # of players, house rules or a file
    objection: Objection | None = None
