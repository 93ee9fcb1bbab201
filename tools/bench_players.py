"""The routes of a player's page at two sizes of store: `python -m tools.bench_players`.

It times them over HTTP on loopback, in turns, and the ratings from scratch and after a match.
"""

import argparse
import asyncio
import platform
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack, closing
from pathlib import Path

from aiohttp import ClientSession

from shutbox.frozen import replace
from shutbox.rules import Rules
from shutbox.store import Saved, Store
from shutbox.web.analyst import Analyst
from shutbox.web.limits import Limits, Rate
from shutbox.web.listener import listening
from shutbox.web.players import add_players
from shutbox.web.records import folder_reader
from shutbox.web.server import make_app
from tools.bench_store import MATCHES_A_PLAYER, build, random_match

RUNS = 21
PAGE = ("player", "player/matches", "player/form", "ratings")


class Site:
    def __init__(self, folder: Path, size: int, session: ClientSession, port: int) -> None:
        self.folder = folder
        self.players = max(size // MATCHES_A_PLAYER, 2)
        self._session = session
        self._url = f"http://127.0.0.1:{port}/api"

    async def page(self, name: str) -> None:
        for route in PAGE:
            async with self._session.get(f"{self._url}/{route}", params={"name": name}) as reply:
                reply.raise_for_status()
                await reply.read()

    async def ratings(self) -> None:
        while True:
            async with self._session.get(f"{self._url}/ratings") as reply:
                if (await reply.json())["ready"]:
                    return


async def timed(work: Awaitable[None]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def serve(stack: AsyncExitStack, folder: Path, size: int) -> Site:
    build(folder, size)
    app = make_app(limits=Limits(requests=Rate(10**6, 1e-6)))
    add_players(app, folder_reader(folder), Analyst(app), tuple)
    port = await stack.enter_async_context(listening(app, "127.0.0.1", 0))
    return Site(folder, size, await stack.enter_async_context(ClientSession()), port)


async def compare(scratch: Path, size: int) -> None:
    rng, sizes = random.Random(1), (size // 10, size)
    rows: dict[str, list[list[float]]] = {}

    def note(row: str, column: int, seconds: float) -> None:
        rows.setdefault(row, [[], []])[column].append(seconds)

    async with AsyncExitStack() as stack:
        sites = [await serve(stack, scratch / str(each), each) for each in sizes]
        stores = [stack.enter_context(closing(Store(site.folder))) for site in sites]
        for column, site in enumerate(sites):
            note("the ratings from scratch", column, await timed(site.ratings()))
        for run in range(RUNS):
            match = replace(random_match(Rules(players=2), rng), id=f"run{run}", names=("N0", "N1"))
            for column, site in enumerate(sites):
                name = f"N{rng.randrange(site.players)}"
                note("a player's page", column, await timed(site.page(name)))
                stores[column].save(Saved(match))
                note("the ratings after a match", column, await timed(site.ratings()))

    print(f"Python {platform.python_version()}, {platform.machine()}; medians of up to {RUNS}, ms")
    print(f"{'matches':<28}{sizes[0]:>10,}{sizes[1]:>10,}{'growth':>8}")
    for row, columns in rows.items():
        small, large = (1000 * statistics.median(each) for each in columns)
        print(f"{row:<28}{small:>10.1f}{large:>10.1f}{large / small:>8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="matches in the larger store")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(compare(Path(scratch), parser.parse_args().size))


if __name__ == "__main__":
    main()
