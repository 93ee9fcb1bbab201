"""`shutbox run` with seeded dice: `HERTZ HARDSHIP SEED [ITS OPTIONS]`."""

import os
import random
import sys
import time
from typing import Any

from shutbox import cli
from tools.bench import wiring

STALL = 2.0
USUAL_SAVE = 0.03  # a guess at a sound card's sync


def keep_the_solver_busy() -> None:
    """Its tables are ready in moments, so it is made to build them again and again."""
    from shutbox.daemon.solver_runner import SolverRunner
    from shutbox.solver import Coach

    prepare = Coach.prepare

    def endlessly(_: Coach, match: Any) -> Any:
        while True:
            yield from prepare(Coach(), match)

    Coach.prepare = endlessly  # type: ignore[method-assign, assignment]
    SolverRunner._expects_a_question = lambda self, state: True  # type: ignore[method-assign]


def slow_the_card(seconds: float) -> None:
    from shutbox.store import Saved, Store

    save = Store.save

    def slowly(store: Store, saved: Saved) -> bool:
        time.sleep(seconds)
        return save(store, saved)

    Store.save = slowly  # type: ignore[method-assign, assignment]


def back_up_without_end() -> None:
    """From the start, and not only when a match has ended and a backup is due."""
    from shutbox.store import Store
    from shutbox.store.recovery import backups

    take = backups.take

    def endlessly(*arguments: Any) -> None:
        while True:
            take(*arguments)

    backups.take = endlessly  # type: ignore[assignment]
    Store.has_jobs = True  # type: ignore[method-assign, assignment]


HARDSHIPS = {
    "none": lambda: None,
    "solver": keep_the_solver_busy,
    "card": lambda: slow_the_card(STALL),
    "usual card": lambda: slow_the_card(USUAL_SAVE),
    "backup": back_up_without_end,
}


def main(hertz: str, hardship: str, seed: str, *options: str) -> int:
    wiring.connect(int(hertz))
    HARDSHIPS[hardship]()
    # `--dice` would put a warning on the screen, and so change the pictures.
    dice, urandom = random.Random(seed), os.urandom
    os.urandom = lambda size: dice.randbytes(1) if size == 1 else urandom(size)
    return cli.main(["run", *options])


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
