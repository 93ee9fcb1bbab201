"""Long computations in short slices, so that a flip never waits for one."""

from array import array
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# Each `next` does about a millisecond's work on a Pi Zero, and may give the share that is done.
# The answer is the generator's return value.
Work = Generator[float | None, None, T]

Table = Sequence[float]
# Gives the table of this name. If it has none that was worked out ahead, it does the work.
Source = Callable[[str, Callable[[], Work[Table]]], Work[Table]]


def finish(work: Work[T]) -> T:
    """Does all of the work now."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        answer: T = stop.value
        return answer


def work_out(name: str, solve: Callable[[], Work[Table]]) -> Work[Table]:
    """The source that has nothing ready. An array takes a quarter of a list's memory."""
    solved = yield from solve()
    if isinstance(solved, array):
        return solved
    table = array("d")
    for batch in batches(solved, 1024):
        table.extend(batch)
        yield None
    return table


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def in_passes(work: Work[T], expected: int) -> Work[T]:
    """Tells the share of the whole, for work in about so many passes that each tell their own."""
    finished, latest = 0, 0.0
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
        if share is not None:
            finished += share < latest
            latest, share = share, min((finished + share) / expected, 1.0)
        yield share


class Job(Generic[T]):
    """Work that is done once. Whoever asks carries it on from where the last asker left it."""

    def __init__(self, build: Callable[[], Work[T]]) -> None:
        self._build = build
        self._work: Work[T] | None = None
        self._answer: list[T] = []

    def result(self) -> Work[T]:
        while not self._answer:
            # Not `yield from`, which would close the shared work when an asker is dropped.
            # Work that raises is not put back, so the next asker starts it afresh.
            work, self._work = self._work or self._build(), None
            try:
                share = next(work)
            except StopIteration as stop:
                self._answer.append(stop.value)
            else:
                self._work = work
                yield share
        return self._answer[0]


class Cache(Generic[T]):
    """The jobs that were asked for most recently."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: dict[Hashable, Job[T]] = {}

    def get(self, key: Hashable, build: Callable[[], Work[T]]) -> Work[T]:
        job = self._jobs.pop(key) if key in self._jobs else Job(build)
        self._jobs[key] = job
        if len(self._jobs) > self._size:
            del self._jobs[next(iter(self._jobs))]
        return job.result()
