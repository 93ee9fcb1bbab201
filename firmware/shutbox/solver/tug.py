"""Playing to win the long game."""

from array import array
from collections.abc import Sequence
from operator import mul

from shutbox.solver.layout import Layout
from shutbox.solver.turn import Strategy, solve
from shutbox.solver.work import Work

SETTLED = 1e-14
MOST_GUESSES = 500  # bounds the work, should rounding keep the last digit moving
STEP = 0.8  # a whole step overshoots, as one player's gain is the other's loss
REMEMBERED = 10  # earlier guesses that the next one is extrapolated from

Vector = Sequence[float]
Lesson = tuple[Vector, Vector]  # a change to the guess, and what it did to the error


def solve_tug(layout: Layout) -> Work[Strategy]:
    """The mover's chance to win, for each set of tiles that the mover has still to flip.

    Both sides play the same game, so one table serves them. Positions repeat, so it can't be filled
    in one pass: a turn is solved with a guess at what being stuck is worth, and that gives a better
    guess, until nothing changes.
    """
    full, positions = layout.full, layout.positions
    stuck: Vector = [0.5] * len(positions)
    lessons: list[Lesson] = []
    last: Lesson | None = None
    for _ in range(MOST_GUESSES):
        payoff = [1.0] * (full + 1)
        for position, chance in zip(positions, stuck, strict=True):
            payoff[position] = chance
        strategy = yield from solve(layout, payoff)
        values = strategy.values
        # The other player gets the other tiles. At a full row there are none, so no turn passes.
        worth = [*(1 - values[full ^ position] for position in positions[:-1]), values[full]]
        yield
        error = _plus(worth, -1, stuck)
        if max(map(abs, error)) < SETTLED:
            break
        if last:
            lesson = _plus(stuck, -1, last[0]), _plus(error, -1, last[1])
            lessons = yield from _learn(lessons, lesson)
        last = stuck, error
        stuck = yield from _next_guess(stuck, error, lessons)
    return strategy


def _next_guess(guess: Vector, error: Vector, lessons: list[Lesson]) -> Work[Vector]:
    """Anderson acceleration. Without it, a tile that seldom changes sides takes far longer."""
    guess, error = yield from _without_lessons((guess, error), lessons)
    return _plus(guess, STEP, error)


def _learn(lessons: list[Lesson], lesson: Lesson) -> Work[list[Lesson]]:
    """Keeps the lessons' effects at right angles, and each of length 1."""
    lessons = lessons[1 - REMEMBERED :]
    change, effect = yield from _without_lessons(lesson, lessons)
    length = _dot(effect, effect) ** 0.5
    if length < SETTLED:
        return []
    return [
        *lessons,
        (_plus(change, 1 / length - 1, change), _plus(effect, 1 / length - 1, effect)),
    ]


def _without_lessons(pair: Lesson, lessons: list[Lesson]) -> Work[Lesson]:
    """Takes out as much of the error as the earlier changes can account for."""
    guess, error = pair
    for change, effect in lessons:
        yield
        share = _dot(error, effect)
        guess, error = _plus(guess, -share, change), _plus(error, -share, effect)
    return guess, error


def _plus(vector: Vector, times: float, other: Vector) -> Vector:
    return array("d", [a + times * b for a, b in zip(vector, other, strict=True)])


def _dot(vector: Vector, other: Vector) -> float:
    total: float = sum(map(mul, vector, other))
    return total
