"""JSON that another program sent, and that may hold anything."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from shutbox.errors import UserError

T = TypeVar("T")

DEEPEST = 32  # far more than any message needs, and far less than Python can print

_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def json_object(sent: bytes) -> dict[str, Any] | None:
    """None for anything but one JSON object."""
    try:
        value = json.loads(sent)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and is_shallow(value) else None


def is_shallow(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        level = [
            item
            for each in level
            if isinstance(each, list | dict)
            for item in (each.values() if isinstance(each, dict) else each)
        ]
        if not level:
            return True
    return False


def field(request: Mapping[str, Any], key: str, kind: type[T]) -> T:
    """One value of a JSON request, which is refused unless it is of this kind."""
    value = request.get(key)
    if type(value) is not kind:
        raise UserError(f"{key} must be {_KINDS[kind]}")
    return value


def are_rows(rows: Any, kinds: list[type]) -> bool:
    return type(rows) is list and all(
        type(row) is list and list(map(type, row)) == kinds for row in rows
    )
