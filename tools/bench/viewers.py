"""`shutbox web` and its live viewers, each a process. As a program, the viewers: `URL ...`."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tools.bench.subject import ROOT, BenchError, Box, Lab, environment

VIEWERS = 100
# The units run the game at -5 and the pages at 10. Real viewers are on other machines altogether.
_NICER_BY = {"shutbox": 15, "tools.bench.viewers": 19}


@contextmanager
def watching(lab: Lab, box: Box, pages: Mapping[str, int]) -> Iterator[Callable[[], int]]:
    """`pages` has the number of viewers for each route under /api.

    It gives a function that sends the viewers away, and says how many updates the least had.
    """
    with ExitStack() as running:

        def start(arguments: Sequence[str], ready: str) -> tuple[subprocess.Popen[str], str]:
            process = subprocess.Popen(
                [sys.executable, "-m", *arguments],
                cwd=ROOT,
                env=environment(lab.scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            running.enter_context(process)
            running.callback(process.terminate)
            said = ""
            for line in process.stdout or ():
                if found := re.search(ready, line):
                    _make_nicer(process.pid, _NICER_BY[arguments[0]])
                    return process, found[0]
                said += line
            raise BenchError(f"`{' '.join(arguments[:2])}` stopped:\n{said}")

        options = lab.options(box.folder, 'web.host="127.0.0.1"', "web.port=0")
        _, url = start(["shutbox", "web", *options], r"http://127\.0\.0\.1:\d+/")
        urls = [f"{url}api/{route}" for route, count in pages.items() for _ in range(count)]
        crowd, _ = start(["tools.bench.viewers", *urls], "^watching$")

        def fewest_updates() -> int:
            said = crowd.communicate()[0]
            if crowd.returncode:
                raise BenchError(f"the viewers failed:\n{said}")
            return int(said)

        yield fewest_updates


def _make_nicer(process: int, by: int) -> None:
    for thread in Path(f"/proc/{process}/task").iterdir():
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, int(thread.name), os.nice(0) + by)


async def _watch(urls: Sequence[str]) -> int:
    import aiohttp

    updates = [0] * len(urls)

    async def listen(viewer: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            updates[viewer] += 1
        raise ConnectionError("a viewer was dropped")

    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=len(urls))) as session,
        asyncio.TaskGroup() as group,
    ):
        viewers = [
            group.create_task(listen(n, await session.ws_connect(url)))
            for n, url in enumerate(urls)
        ]
        print("watching", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        for viewer in viewers:
            viewer.cancel()
    return min(updates)


if __name__ == "__main__":
    print(asyncio.run(_watch(sys.argv[1:])))
