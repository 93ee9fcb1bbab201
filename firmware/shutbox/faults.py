"""Something wrong with the hardware or the storage. `text.faults` has the words."""

from shutbox.frozen import frozen


@frozen
class Fault:
    kind: str
    facts: tuple[tuple[str, object], ...] = ()  # what the words name: a tile, a path, a cause

    @classmethod
    def of(cls, kind: str, **facts: object) -> "Fault":
        return cls(kind, tuple(facts.items()))
