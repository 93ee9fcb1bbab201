"""Every table's status, as the league last heard it."""

import re
import threading

from shutbox.frozen import frozen, replace
from shutbox.venue.messages import BadMessage
from shutbox.venue.status import FORGOTTEN_AFTER, HEARTBEAT, Status

MOST_TABLES = 256
SILENT_AFTER = 3 * HEARTBEAT  # a broker that was itself cut off sends no last will
_BOXES_REMEMBERED = 8


@frozen
class _Heard:
    status: Status
    at: float
    earlier_boxes: tuple[str, ...] = ()
    shared_until: float = float("-inf")


class TableRegistry:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._tables: dict[str, _Heard] = {}
        self._lock = threading.Lock()

    def hear(self, table: str, status: Status | None, now: float) -> None:
        """None withdraws the table. Raises BadMessage if there is no room for it."""
        with self._lock:
            last = self._tables.get(table)
            if status is None:
                self._tables.pop(table, None)
            elif last:
                self._tables[table] = _after(last, status, now)
            elif len(self._tables) < MOST_TABLES:
                self._tables[table] = _Heard(status, now)
            else:
                raise BadMessage(f"the page already shows {MOST_TABLES} tables")

    def lose_touch(self) -> None:
        """With the broker gone, no last will can come. Each table is off until it speaks again."""
        with self._lock:
            for name, last in self._tables.items():
                self._tables[name] = replace(last, status=Status(last.status.box, "offline"))

    def tables(self, now: float) -> dict[str, Status]:
        """In the order that people count them: table-2 before table-10."""
        with self._lock:
            self._tables = {
                name: last for name, last in self._tables.items() if now < last.at + FORGOTTEN_AFTER
            }
            names = sorted(self._tables, key=_natural)
            return {name: _shown(self._tables[name], now) for name in names}

    def is_shared(self, table: str, now: float) -> bool:
        """Whether two boxes are using this name."""
        last = self._tables.get(table)
        return last is not None and now < last.shared_until


def _after(last: _Heard, status: Status, now: float) -> _Heard:
    if status.box == last.status.box:
        return replace(last, status=status, at=now)
    if status.state == "offline":
        return last  # the last will of a connection from before a power cut, or of a clone
    # A box takes a new id at each start, so an old id comes back only if two boxes are running.
    shared = status.box in last.earlier_boxes
    earlier = (last.status.box, *(box for box in last.earlier_boxes if box != status.box))
    until = now + SILENT_AFTER if shared else last.shared_until
    return _Heard(status, now, earlier[:_BOXES_REMEMBERED], until)


def _shown(last: _Heard, now: float) -> Status:
    gone = now >= last.at + SILENT_AFTER or last.status.state == "offline"
    return Status(last.status.box, "offline") if gone else last.status


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(32), name.lower()), name
