"""What is declared about a house rule. Settings, menus, forms and the boards' keys follow it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from shutbox.frozen import field, frozen

if TYPE_CHECKING:
    from shutbox.rules.house import Rules

Effect = Literal[
    "turn",  # changes a turn's odds or its score, so it has boards and solver tables of its own
    "row",  # does that only where the players use one row
    "board",  # leaves the odds alone, but its results are kept apart
    "match",  # changes who plays when, or who wins
    "look",  # changes only what is shown
]


@frozen
class Choice:
    """One named value of a rule. Its phrases are translated by `text.rules`."""

    value: Any
    word: str  # beside the rule's label
    line: str  # in a list of the rule's values
    help: str = ""  # what the help pages say while it is chosen


@frozen(kw_only=True, eq=False)
class HouseRule:
    name: str = ""
    default: Any
    effect: Effect
    label: str
    meaning: str  # for a form or a list of settings
    choices: tuple[Choice, ...] = ()
    bounds: tuple[int, int] | None = None  # of a number, or of each in a list
    list_of: Literal["tiles", "seats"] | None = None  # rising and distinct, or one for each seat
    offered: Callable[[Rules], tuple[int, ...]] = lambda rules: ()  # the numbers in a menu
    unset: str = ""  # the word for None, or for an empty list
    help: str = ""  # what the help pages say while it is not at its default; may hold {value}
    applies: Callable[[Rules], bool] = lambda rules: True

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(choice.value for choice in self.choices)

    def accepts(self, value: object) -> bool:
        if isinstance(self.default, bool):
            return isinstance(value, bool)
        if self.list_of:
            return isinstance(value, tuple) and all(map(self._in_bounds, value))
        return value in self.words or self._in_bounds(value) or value is self.default is None

    def values(self, rules: Rules) -> tuple[Any, ...]:
        """What a menu offers. Numbers precede None, so that flipping tile N can pick N."""
        if isinstance(self.default, bool):
            return (True, False)
        return (*self.words, *self.offered(rules), *([None] if self.default is None else []))

    def _in_bounds(self, value: object) -> bool:
        return bool(
            self.bounds and type(value) is int and self.bounds[0] <= value <= self.bounds[1]
        )


def rule(
    default: Any, effect: Effect, label: str, meaning: str, *choices: Choice, **more: Any
) -> Any:
    """A field of `Rules`. `more` holds the other fields of `HouseRule`."""
    declared = HouseRule(
        default=default, effect=effect, label=label, meaning=meaning, choices=choices, **more
    )
    return field(default=default, metadata={"rule": declared})
