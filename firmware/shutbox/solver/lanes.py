"""Many turns solved at once, side by side in the bits of one long integer.

A round of eight players needs over a thousand turns solved that differ only in their payoffs.
Python adds two long integers about as fast as it adds a few floats, so each turn gets a lane of
fixed-point fields. The player maximises the first field, and the others are carried along.
"""

from collections.abc import Mapping, Sequence

from shutbox.solver.turn import Strategy
from shutbox.solver.work import Table, Work

FIELD = 60  # bits: 53 after the point, 6 for a sum over 36 throws, and a guard
ONE = 1 << 53
SAME = ONE >> 43  # about 1e-13, well above what rounding down can add up to


class Lanes:
    """Packs `count` lanes of `fields` chances each. Lane 0 is in the lowest bits."""

    def __init__(self, count: int, fields: int) -> None:
        self.count = count
        self.fields = fields
        self.width = fields * FIELD
        self.each_lane = _ones(count, self.width)
        self._guards = self.each_lane << self.width - 1
        self._margin = self._guards + (self.each_lane * SAME << self.width - FIELD)
        each_field = _ones(count * fields, FIELD)
        self._kept = {n: each_field * ((1 << FIELD - n) - 1) for n in (3, 5, 6, 12, 24, 48)}

    def pack(self, chances: Sequence[float], lane: int = 0) -> int:
        packed = 0
        for chance in chances:
            packed = packed << FIELD | round(chance * ONE)
        return packed << lane * self.width

    def unpack(self, packed: int, lane: int) -> list[float]:
        packed >>= lane * self.width
        return [(packed >> n * FIELD) % (1 << FIELD) / ONE for n in reversed(range(self.fields))]

    def best(self, options: Sequence[int]) -> int:
        """In each lane, the option with the highest first field; the earliest of those that tie."""
        best, guards = options[0], self._guards
        bar = best + self._margin
        for other in options[1:]:
            # A lane's guard bit is borrowed exactly where the other option is better.
            held = bar - other & guards
            if held != guards:
                better = held ^ guards
                best ^= (best ^ other) & better - (better >> self.width - 1)
                bar = best + self._margin
        return best

    def over_36(self, total: int) -> int:
        """Divides each field, by shifts: 1/36 is 1/32 of 7/8 of (1 + 1/64 + 1/64² + ...)."""
        total = total >> 5 & self._kept[5]
        total -= total >> 3 & self._kept[3]
        for shift in (6, 12, 24, 48):
            total += total >> shift & self._kept[shift]
        return total


def solve_lanes(lanes: Lanes, payoff: Mapping[int, int], tiebreak: Strategy) -> Work[Table]:
    """The fields of a full box, lane after lane, given the packed payoff of each score."""
    layout, for_score = tiebreak.layout, tiebreak.values
    values = [payoff[0]] * (layout.full + 1)
    for position, choices in (yield from layout.choices()).items():
        yield position / layout.full
        by_dice = []
        for rolls in choices:
            total = stuck = 0
            for ways, moves in rolls:
                if not moves:
                    stuck += ways
                elif len(moves) == 1:
                    total += ways * values[position ^ moves[0]]
                else:
                    after = [position ^ move for move in moves]
                    after.sort(key=for_score.__getitem__, reverse=True)
                    total += ways * lanes.best([values[left] for left in after])
            by_dice.append(lanes.over_36(total + stuck * payoff[layout.points[position]]))
        if by_dice[1:] and tiebreak.best_dice(position) != layout.dice(position)[0]:
            by_dice.reverse()
        values[position] = lanes.best(by_dice)
    full_box = values[layout.full]
    while values:  # freeing megabytes at once would be the longest slice of all
        del values[-512:]
        yield None
    fields: list[float] = []
    for lane in range(lanes.count):
        fields += lanes.unpack(full_box, lane)
        yield None
    return fields


def _ones(count: int, apart: int) -> int:
    return ((1 << count * apart) - 1) // ((1 << apart) - 1)
