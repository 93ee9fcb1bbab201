"""The loop's queue. Any thread may post, and only the loop's own looks inside."""

from collections import deque
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")


class Inbox(Generic[T]):
    def __init__(self) -> None:
        self._queue: SimpleQueue[T] = SimpleQueue()
        self.post = self._queue.put  # also from a signal handler
        self.arrived: deque[T] = deque()  # what a wait has seen, and nobody has taken yet

    def __bool__(self) -> bool:
        return bool(self.arrived) or not self._queue.empty()

    def take(self) -> T:
        return self.arrived.popleft() if self.arrived else self._queue.get()

    def wait(self, seconds: float) -> None:
        """Sleeps until there is something to take, and no longer than this."""
        if not self.arrived:
            self.wait_for_another(seconds)

    def wait_for_another(self, seconds: float) -> bool:
        """False if none came."""
        try:
            self.arrived.append(self._next_within(seconds))
        except Empty:
            return False
        return True

    def _next_within(self, seconds: float) -> T:
        # Python 3.11's timed `get` can wake for a message that is already taken, and if its time
        # is up by then, it sleeps for ever. A `get_nowait` first uses that wake-up up.
        try:
            return self._queue.get_nowait()
        except Empty:
            return self._queue.get(timeout=max(seconds, 0))
