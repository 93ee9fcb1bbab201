"""What the box asks the world to do. Results come back as events."""

from typing import Literal

from shutbox.box.saved_state import SavedState
from shutbox.frozen import frozen
from shutbox.rules import Match

Sound = Literal["tick", "roll", "short", "right", "too-much", "refuse", "end", "win"]
Question = Literal["hint", "opponent", "review", "costs"]


@frozen
class RollDice:
    count: int


@frozen
class Save:
    serial: int
    saved: SavedState


@frozen
class Beep:
    sound: Sound


@frozen
class Solve:
    question: Question
    match: Match


@frozen
class Rate:
    """Keep what each seat's choices cost in a finished match."""

    match_id: str
    costs: tuple[float | None, ...]


@frozen
class ReadRecords:
    pass


@frozen
class RemoveName:
    name: str


@frozen
class ClearRecords:
    pass


@frozen
class SaveReport:
    pass


@frozen
class ShutDown:
    pass


Effect = (
    RollDice | Save | Beep | Solve | Rate | ReadRecords | RemoveName | ClearRecords | SaveReport
    | ShutDown
)  # fmt: skip
