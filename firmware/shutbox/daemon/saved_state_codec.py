"""What the box saves beside its matches, as the JSON values ("notes") that the store holds."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from shutbox.box.debounce import Count
from shutbox.box.saved_state import SavedState, Win, who_sits, wins_in
from shutbox.errors import UserError
from shutbox.rules import Match
from shutbox.rules.names import stored_names
from shutbox.settings import Layer
from shutbox.settings.layers import Values

T = TypeVar("T")
Notes = Mapping[str, Any]


def of_kept(saved: SavedState, counts: Mapping[int, Count], at: float | None) -> dict[str, Any]:
    return {
        "begun": saved.begun,
        "line_up": None if saved.line_up is None else list(saved.line_up),
        "evening": list(map(list, saved.evening)),
        "house": _as_json(saved.house),
        "table": _as_json(saved.table),
        "left_table": _as_json(saved.left_table),
        "left_evening": list(map(list, saved.left_evening)),
        "ignored": list(saved.ignored),
        "wrong_codes": saved.wrong_codes,
        "checked": saved.checked,
        "counts": {str(switch): [n.operations, n.bounces] for switch, n in counts.items()},
        "saved_at": at,
    }


def to_kept(notes: Notes, match: Match, left: Match | None) -> SavedState:
    return SavedState(
        match,
        begun=notes.get("begun") is True,
        line_up=_read(notes, "line_up", stored_names),
        evening=_evening(notes, "", match),
        house=choices(notes, "house"),
        table=choices(notes, "table"),
        left=left,
        left_table=choices(notes, "left_table"),
        left_evening=_evening(notes, "left_", left) if left else (),
        ignored=_read(notes, "ignored", _numbers) or (),
        wrong_codes=_read(notes, "wrong_codes", int) or 0,
        checked=notes.get("checked") is True,
    )


def choices(notes: Notes, whose: str) -> Values:
    return _read(notes, whose, lambda written: Layer.checked("", written).values) or {}


def counts(notes: Notes) -> dict[int, Count]:
    def convert(written: Any) -> dict[int, Count]:
        return {int(switch): Count(*_numbers(pair)) for switch, pair in written.items()}

    return _read(notes, "counts", convert) or {}


def saved_at(notes: Notes) -> float | None:
    return _read(notes, "saved_at", float)


def _evening(notes: Notes, prefix: str, match: Match) -> tuple[Win, ...]:
    def wins(written: Any) -> tuple[Win, ...]:
        return tuple(Win(str(id_), who if type(who) is int else str(who)) for id_, who in written)

    def from_format_1(written: Any) -> tuple[Win, ...]:
        """It counted each seat's wins before the match in front."""
        tally = _numbers(written) if 1 < len(written) == match.rules.players else ()
        before = (Win("", who_sits(match, s)) for s, n in enumerate(tally, 1) for _ in range(n))
        return (*before, *wins_in(match))

    if f"{prefix}evening" in notes:
        return _read(notes, f"{prefix}evening", wins) or ()
    return _read(notes, f"{prefix}tally", from_format_1) or ()


def _read(notes: Notes, key: str, convert: Callable[[Any], T]) -> T | None:
    """A note that makes no sense must not close the table."""
    try:
        return convert(notes[key])
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, UserError):
        return None


def _numbers(written: Any) -> tuple[int, ...]:
    return tuple(map(int, written))


def _as_json(values: Values) -> dict[str, Any]:
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items()
    }
