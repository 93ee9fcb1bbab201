"""Exact odds. It knows only the rules.

The box holds the solver's answers from its start, so the tables load only when first asked for.
"""

from typing import TYPE_CHECKING, Any

from shutbox.solver.answers import Advice, Goal, Judged, Review
from shutbox.solver.work import Work, finish

if TYPE_CHECKING:
    from shutbox.solver.coach import Coach
else:

    def __getattr__(name: str) -> Any:
        if name != "Coach":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from shutbox.solver.coach import Coach

        return Coach


__all__ = ["Advice", "Coach", "Goal", "Judged", "Review", "Work", "finish"]
