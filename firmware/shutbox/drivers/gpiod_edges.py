"""One thread that sleeps until the kernel reports an edge on any watched line."""

import os
import select
import threading
from contextlib import suppress
from time import monotonic
from typing import Protocol

from shutbox.late_log import Log

REREAD_SECONDS = 30.0

log = Log(__name__)


class Watched(Protocol):
    def take_edges(self) -> list[tuple[float, bool]]:
        """The time and the new level of each edge that the kernel has queued."""

    def report(self, at: float, level: bool) -> None: ...

    def report_level(self) -> None: ...


class EdgeThread:
    def __init__(self) -> None:
        self._lines: dict[int, Watched] = {}
        self._delivering = threading.Lock()
        self._epoll = select.epoll()
        self._stop = os.eventfd(0)
        self._epoll.register(self._stop, select.EPOLLIN)
        self._thread = threading.Thread(target=self._run, name="edges", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def watch(self, descriptor: int, line: Watched) -> None:
        self._lines[descriptor] = line
        self._epoll.register(descriptor, select.EPOLLIN)

    def forget(self, descriptor: int) -> None:
        if self._lines.pop(descriptor, None) is not None:
            self._epoll.unregister(descriptor)

    def catch_up(self) -> None:
        """From any thread: returns once every edge so far has been reported."""
        with suppress(OSError):  # the thread meets the same error, and ends
            self._deliver()

    def close(self) -> None:
        if not self._epoll.closed:
            os.eventfd_write(self._stop, 1)
            self._thread.join()
            self._epoll.close()
            os.close(self._stop)

    def _run(self) -> None:
        try:
            self._dispatch()
        except OSError as error:
            log.error("the GPIO chip stopped answering: %s", error)

    def _dispatch(self) -> None:
        reread = monotonic() + REREAD_SECONDS
        while True:
            ready = self._epoll.poll(max(0.0, reread - monotonic()))
            if self._stop in dict(ready):
                return
            self._deliver()
            if monotonic() >= reread:
                for line in list(self._lines.values()):
                    line.report_level()
                reread = monotonic() + REREAD_SECONDS

    def _deliver(self) -> None:
        """Each line has a queue of its own, so after a stall their edges are sorted by time."""
        with self._delivering:
            lines = (self._lines.get(descriptor) for descriptor, _ in self._epoll.poll(0))
            edges = [(*edge, line) for line in lines if line for edge in line.take_edges()]
            for at, level, line in sorted(edges, key=lambda edge: edge[0]):
                line.report(at, level)
