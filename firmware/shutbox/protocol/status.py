"""The status of a box, and the events of its game. docs/testing.md describes both."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Literal

from shutbox.frozen import field, frozen

Phase = Literal["ready", "choosing", "turn-over", "match-over", "menu"]
EventKind = Literal[
    "match-began", "rolled", "moved", "no-move", "turn-ended", "box-shut", "match-ended",
    "taken-back", "fault",
]  # fmt: skip


@frozen
class Status:
    """What a player can see. The fields are lists, so that they equal their JSON values."""

    phase: Phase
    player: int
    open: list[int]
    dice: list[int]
    flipped: list[int]
    verdict: Literal["short", "exact", "over", "illegal"] | None
    misplaced: list[int]
    hint: list[int] | None
    scores: list[int]
    winners: list[int]
    names: list[str | None]
    faults: list[str]
    text: list[str]

    def to_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Status:
        return cls(**{each.name: data[each.name] for each in fields(cls)})


@frozen(repr=False)
class GameEvent:
    """Something that has happened and is saved. A field that its kind doesn't use is empty."""

    kind: EventKind
    seat: int | None = None
    match_id: str | None = None
    dice: list[int] = field(default_factory=list)
    tiles: list[int] = field(default_factory=list)
    score: int | None = None
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    game: str | None = None
    fault: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Without the empty fields."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: value for name, value in values if value not in (None, [])}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> GameEvent:
        return cls(**data)

    def __repr__(self) -> str:
        shown = (
            f"{name}={value!r}" for name, value in self.to_json().items() if name != "match_id"
        )
        return f"GameEvent({', '.join(shown)})"
