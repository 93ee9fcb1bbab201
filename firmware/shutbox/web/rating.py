"""Each player's rating, from the order in which they finished their matches with others.

The model is openskill's Plackett-Luce, which takes any number of sides, teams and ties. A rating
depends on every earlier match, so the ratings are kept in memory, with checkpoints. When the
records change, the matches are replayed from the last checkpoint before the first changed block.
"""

import asyncio
from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from shutbox.store import DIGEST_BLOCK, Placing, Records
from shutbox.web.records import Reader

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

WAIT_FOR = 1.0  # seconds; after that a page is told that the ratings are not ready

_CHECKPOINT_EVERY = 64  # blocks
_NEW_PLAYER, _POINTS_PER_MU = 1000, 20


class Rating(NamedTuple):
    mu: float = 25.0  # openskill's estimate of the player's strength
    sigma: float = 25 / 3  # and how unsure it is
    matches: int = 0

    @property
    def points(self) -> int:
        """openskill's cautious estimate, so that one lucky match does not top the list."""
        return round(_NEW_PLAYER + _POINTS_PER_MU * (self.mu - 3 * self.sigma))


Table = dict[str, Rating]  # by `name_key`


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # only a page that shows a rating pays for this

    return PlackettLuce()


def rate_match(table: Table, seats: Iterable[Placing]) -> None:
    """A side counts only if each of its seats has a name and ranks."""
    teams: dict[int, list[Placing]] = {}
    for seat in seats:
        teams.setdefault(seat.side, []).append(seat)
    sides = [
        team
        for team in teams.values()
        if all(seat.player_key and seat.ranked and seat.place for seat in team)
    ]
    if len(sides) < 2:
        return
    model = _model()
    before = [[table.get(seat.player_key, Rating()) for seat in team] for team in sides]
    after = model.rate(
        [[model.rating(mu, sigma) for mu, sigma, _ in team] for team in before],
        ranks=[team[0].place for team in sides],
    )
    for team, olds, news in zip(sides, before, after, strict=True):
        for seat, old, new in zip(team, olds, news, strict=True):
            table[seat.player_key] = Rating(new.mu, new.sigma, old.matches + 1)


class Ratings:
    def __init__(self, read: Reader) -> None:
        self._read = read
        self._table: Table = {}
        self._digests: dict[int, int] = {}  # of the blocks of results that the table holds
        self._checkpoints: dict[int, Table] = {0: {}}  # the table as it was before each block
        self._update: asyncio.Task[Table] | None = None

    async def current(self) -> Table | None:
        """None while a long replay is under way, which goes on without the caller."""
        # An update that is already running may have missed the latest change.
        if self._update and not await _soon_done(self._update):
            return None
        if self._update is None or self._update.done():
            self._update = asyncio.create_task(self._catch_up())
        update = self._update
        return update.result() if await _soon_done(update) else None

    async def _catch_up(self) -> Table:
        digests = await self._read(Records.digests)
        changed = {block for block, _ in digests.items() ^ self._digests.items()}
        if not changed:
            return self._table
        start = max(block for block in self._checkpoints if block <= min(changed))
        checkpoints = {block: was for block, was in self._checkpoints.items() if block <= start}
        table = dict(checkpoints[start])
        for block in sorted(block for block in digests if block >= start):
            checkpoints[block] = dict(table)
            checkpoints = _thinned(checkpoints)
            placings = await self._read(partial(_placings_in, block))
            await asyncio.to_thread(_rate_all, table, placings)
        self._table, self._digests, self._checkpoints = table, digests, checkpoints
        return table


async def _soon_done(task: asyncio.Task[Table]) -> bool:
    done, _ = await asyncio.wait([task], timeout=WAIT_FOR)
    return bool(done)


def _thinned(checkpoints: dict[int, Table]) -> dict[int, Table]:
    """Most changes are to the latest results, so only a few older checkpoints are kept."""
    latest = sorted(checkpoints)[-2:]
    return {
        block: table
        for block, table in checkpoints.items()
        if block in latest or block % _CHECKPOINT_EVERY == 0
    }


def _placings_in(block: int, records: Records) -> Iterable[Placing]:
    return records.placings(block * DIGEST_BLOCK - 1, (block + 1) * DIGEST_BLOCK - 1)


def _rate_all(table: Table, placings: Iterable[Placing]) -> None:
    for _, seats in groupby(placings, key=lambda seat: seat.number):
        rate_match(table, seats)
