"""Everything that outlasts a pulled plug: the match in play, the box's choices, the records."""

from importlib import import_module
from typing import TYPE_CHECKING

from shutbox.store.clock import SystemClock, WallClock
from shutbox.store.reader import Records
from shutbox.store.records.results import Result
from shutbox.store.records.shares import DIGEST_BLOCK
from shutbox.store.records.state import Saved
from shutbox.store.store import Store

if TYPE_CHECKING:
    from shutbox.store.export import csv_lines, json_lines, result_from_json, result_to_json
    from shutbox.store.records.players import Figures, Placing
    from shutbox.store.recovery.inspection import inspect_folder
    from shutbox.store.recovery.restoring import stage_restore
else:

    def __getattr__(name):
        """The first picture needs none of these, so they load when they are first used."""
        if name not in __all__:
            raise AttributeError(name)
        homes = {"inspect_folder": "recovery.inspection", "stage_restore": "recovery.restoring"}
        homes |= dict.fromkeys(("Figures", "Placing"), "records.players")
        return getattr(import_module(f"{__name__}.{homes.get(name, 'export')}"), name)


__all__ = [
    "DIGEST_BLOCK", "Figures", "Placing", "Records", "Result", "Saved", "Store", "SystemClock",
    "WallClock", "csv_lines", "inspect_folder", "json_lines", "result_from_json", "result_to_json",
    "stage_restore",
]  # fmt: skip
