"""Long computations in short slices, so that a flip never waits for one."""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# Each `next` does a fraction of a millisecond's work. The answer is the generator's return value.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Does all of the work now."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        answer: T = stop.value
        return answer


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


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
                next(work)
            except StopIteration as stop:
                self._answer.append(stop.value)
            else:
                self._work = work
                yield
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
