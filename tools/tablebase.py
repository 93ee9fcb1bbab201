"""Works out the tables that ship with the firmware: `python -m tools.tablebase`."""

from collections.abc import Callable, Iterator

from shutbox.frozen import replace
from shutbox.rules import PRESETS, Match, Rules, preset
from shutbox.solver import Coach, finish
from shutbox.solver.work import Table, Work, work_out
from shutbox.tablebase import Tablebase


def games() -> Iterator[Rules]:
    """A round of the most players needs the chances of every smaller round too."""
    for name in PRESETS:
        rules = preset(name, first_player=1)
        seats = rules.kind.seats
        for players in (1, 2, seats[-1]) if rules.kind.fresh_row else seats:
            yield replace(rules, players=players)
    yield preset("long", tiles=preset("full-house").tiles)
    # The last round of a longer match, where a shut box doesn't win at once.
    yield preset("classic", players=8, shut_wins_at_once=False)
    for players in (4, 6, 8):
        yield preset("classic", players=players, teams=2)


def solved() -> dict[str, Table]:
    """Every table that the first hint of one of those games needs."""
    tables: dict[str, Table] = {}

    def record(name: str, solve: Callable[[], Work[Table]]) -> Work[Table]:
        tables[name] = yield from work_out(name, solve)
        return tables[name]

    coach = Coach(record)
    for rules in games():
        finish(coach.prepare(Match.new("tablebase", rules)))
    return tables


if __name__ == "__main__":
    finish(Tablebase().write(solved()))
