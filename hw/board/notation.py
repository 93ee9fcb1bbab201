"""The bracketed notation of KiCad's files."""

import json
import uuid

from hw.draw.path import number


class Bare(str):
    """A keyword, or a form already written: it takes no quotes."""


def form(head: str, *items: str | float) -> Bare:
    """`head` may carry keywords, as in "type solid"."""
    return Bare(f"({' '.join([head, *map(_written, items)])})")


def block(head: str, *items: str | float) -> Bare:
    """The same, with a line for each form in it."""
    lines = (
        "\n\t" + item.replace("\n", "\n\t") if isinstance(item, Bare) else f" {_written(item)}"
        for item in items
    )
    return Bare(f"({head}{''.join(lines)}\n)")


def _written(item: str | float) -> str:
    if isinstance(item, str):
        return item if isinstance(item, Bare) else json.dumps(item, ensure_ascii=False)
    return number(item, 4)


def identity(*names: object) -> str:
    """The same names always give the same id, which ties a footprint to its symbol."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, " ".join(map(str, ("shutbox", *names)))))


def stroke(width: float) -> Bare:
    return form("stroke", form("width", width), form("type solid"))


def effects(size: float, justify: str = "", *, pen: float = 0, hide: bool = False) -> Bare:
    font = form("font", form("size", size, size), *[form("thickness", pen)] * bool(pen))
    extras = [form(f"justify {justify}")] * bool(justify) + [form("hide yes")] * hide
    return form("effects", font, *extras)


def document(head: str, version: int, *items: Bare) -> bytes:
    return (
        f"{block(head, form('version', version), form('generator', 'shutbox'), *items)}\n".encode()
    )
