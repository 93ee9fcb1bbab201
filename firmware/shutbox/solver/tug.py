"""Playing to win the long game."""

from array import array
from collections.abc import Iterator, Sequence
from math import log
from operator import mul

from shutbox.solver.layout import Layout
from shutbox.solver.turn import Payoff, solve
from shutbox.solver.work import T, Table, Work, batches

SETTLED = 1e-14
MOST_GUESSES = 500  # bounds the work, should rounding keep the last digit moving
STEP = 0.8  # a whole step overshoots, as one player's gain is the other's loss
REMEMBERED = 10  # earlier guesses that the next one is extrapolated from
_RUN = 256  # positions in a slice of work

Vector = Sequence[float]
Lesson = tuple[Vector, Vector]  # a change to the guess, and what it did to the error


def for_the_tug(layout: Layout, values: Table) -> Payoff:
    """What being stuck is worth, given the chance of whoever is about to roll at each position."""
    full = layout.full
    # The other player gets the other tiles. At a full row there are none, so no turn passes.
    return lambda at: 1 - values[full ^ at] if 0 < at < full else values[at]


def solve_tug(layout: Layout) -> Work[Table]:
    """The mover's chance to win, for each set of tiles that the mover has still to flip.

    Both sides play the same game, so one table serves them. Positions repeat, so it can't be filled
    in one pass: a turn is solved with a guess at what being stuck is worth, and that gives a better
    guess, until nothing changes.
    """
    positions = [0, *(yield from layout.choices())]
    stuck: Vector = [1.0] + [0.5] * (len(positions) - 1)
    lessons: list[Lesson] = []
    last: Lesson | None = None
    for _ in range(MOST_GUESSES):
        guess: dict[int, float] = {}
        for run, chances in _runs(positions, stuck):
            guess.update(zip(run, chances, strict=True))
            yield None
        values = yield from solve(layout, guess.__getitem__)
        worth, error, worst = for_the_tug(layout, values), array("d"), 0.0
        for run in batches(positions, _RUN):
            errors = [worth(position) - guess[position] for position in run]
            error.extend(errors)
            worst = max(worst, *map(abs, errors))
            yield None
        if worst < SETTLED:
            break
        yield log(worst) / log(SETTLED)  # each guess gains about as many digits as the last
        if last:
            lesson = (yield from _plus(stuck, -1, last[0])), (yield from _plus(error, -1, last[1]))
            lessons = yield from _learn(lessons, lesson)
        last = stuck, error
        stuck = yield from _next_guess(stuck, error, lessons)
    return values


def _next_guess(guess: Vector, error: Vector, lessons: list[Lesson]) -> Work[Vector]:
    """Anderson acceleration. Without it, a tile that seldom changes sides takes far longer."""
    guess, error = yield from _without_lessons((guess, error), lessons)
    return (yield from _plus(guess, STEP, error))


def _learn(lessons: list[Lesson], lesson: Lesson) -> Work[list[Lesson]]:
    """Keeps the lessons' effects at right angles, and each of length 1."""
    lessons = lessons[1 - REMEMBERED :]
    change, effect = yield from _without_lessons(lesson, lessons)
    length = (yield from _dot(effect, effect)) ** 0.5
    if length < SETTLED:
        return []
    change = yield from _plus(change, 1 / length - 1, change)
    effect = yield from _plus(effect, 1 / length - 1, effect)
    return [*lessons, (change, effect)]


def _without_lessons(pair: Lesson, lessons: list[Lesson]) -> Work[Lesson]:
    """Takes out as much of the error as the earlier changes can account for."""
    guess, error = pair
    for change, effect in lessons:
        share = yield from _dot(error, effect)
        guess = yield from _plus(guess, -share, change)
        error = yield from _plus(error, -share, effect)
    return guess, error


def _plus(vector: Vector, times: float, other: Vector) -> Work[Vector]:
    total = array("d")
    for ours, theirs in _runs(vector, other):
        total.extend([a + times * b for a, b in zip(ours, theirs, strict=True)])
        yield None
    return total


def _dot(vector: Vector, other: Vector) -> Work[float]:
    total = 0.0
    for ours, theirs in _runs(vector, other):
        total += sum(map(mul, ours, theirs))
        yield None
    return total


def _runs(items: Sequence[T], vector: Vector) -> Iterator[tuple[Sequence[T], Vector]]:
    return zip(batches(items, _RUN), batches(vector, _RUN), strict=True)
