"""The figures as rows of a Markdown table, each against its target."""

from collections.abc import Iterable, Iterator
from math import ceil
from statistics import median
from typing import NamedTuple

from shutbox.virtual.i2c import BITS_A_BYTE
from tools.bench.firmware import STALL
from tools.bench.games import Timed
from tools.bench.loads import CHATTER_HERTZ
from tools.bench.trace import FULL_FRAME
from tools.bench.trials import FAST, SLOW, Games, Loaded, Pair
from tools.bench.viewers import VIEWERS

_RULE = "|---|--:|--:|--:|---|---|"
BESIDE_THE_BASELINE = f"\n| Measure | shutbox | Baseline | Ratio | Target | Met |\n{_RULE}"
UNDER_LOAD = f"\n| Load, at 400 kHz | With it | Without | Ratio | Target | Met |\n{_RULE}"


class Row(NamedTuple):
    measure: str
    box: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = {None: "", True: "yes", False: "**no**"}[self.met]
        cells = (self.measure, self.box, self.baseline, self.ratio, self.target, met)
        return f"| {' | '.join(cells)} |"


def percentile_99(values: Iterable[float]) -> float:
    """By nearest rank."""
    rising = sorted(values)
    return rising[ceil(0.99 * len(rising)) - 1]


def _column(timed: Timed, name: str) -> list[float]:
    return [getattr(answer, name) for _, answer in timed]


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.2 else 0}f} ms"


def _quicker(measure: str, box: float, baseline: float, times: int) -> Row:
    ratio = baseline / box
    return Row(
        measure, _ms(box), _ms(baseline), f"{ratio:.1f}", f"{times} times quicker", ratio >= times
    )


def flips(played: Games, hertz: int, times_quicker: int) -> Iterator[Row]:
    ours, at = played.classic + played.cats, f"{hertz // 1000} kHz"
    tile, whole = (median(_column(played.baseline, name)) for name in ("tile", "whole"))
    yield _quicker(f"Flip to its tile, median, {at}", median(_column(ours, "tile")), tile, 6)
    last_byte = median(_column(ours, "whole"))
    times = times_quicker if hertz == FAST else 3  # the slow wire is nearly all of the time
    yield _quicker(f"Flip to the last byte, median, {at}", last_byte, whole, times)
    worst = percentile_99(_column(ours, "whole"))
    yield Row(
        f"Flip to the last byte, 99th percentile of {len(ours)}, {at}",
        _ms(worst),
        _ms(percentile_99(_column(played.baseline, "whole"))),
        target="under the baseline's median",
        met=worst < whole,
    )


def bus_bytes(played: Games) -> Row:
    ours = median(_column(played.classic + played.cats, "size"))
    full = median(_column(played.baseline, "size"))
    figures = (f"{ours:.0f}", f"{full:.0f}", f"{ours / full:.2f}")
    return Row("Bytes on the bus for a flip, median", *figures, "a third", 3 * ours <= full)


def animation(played: dict[int, Games]) -> Iterator[Row]:
    rates = {hertz: [roll.frames_a_second for roll in each.rolls] for hertz, each in played.items()}
    times = {hertz: median(roll.seconds for roll in each.rolls) for hertz, each in played.items()}
    for which, rate in (("median", median(rates[FAST])), ("the first roll", rates[FAST][0])):
        measure = f"Dice: whole frames a second, {which}, 400 kHz"
        yield Row(measure, f"{rate:.1f}", target="30", met=rate >= 30)
    yield Row("Dice: tap to the faces, 400 kHz", _ms(times[FAST]))
    if SLOW not in played:
        return
    yield Row("Dice: whole frames a second, median, 100 kHz", f"{median(rates[SLOW]):.1f}")
    # The faces themselves must cross the slower wire, however many frames were dropped.
    allowance = FULL_FRAME * BITS_A_BYTE * (1 / SLOW - 1 / FAST)
    yield Row(
        "Dice: tap to the faces, 100 kHz",
        _ms(times[SLOW]),
        target="no longer, but for the last picture's time on the wire",
        met=times[SLOW] <= times[FAST] + allowance,
    )


def wake_ups(rates: Pair) -> Row:
    box, baseline = map(median, rates)
    return Row(
        "Wake-ups a second, screen dark, two watchers",
        f"{box:.1f}",
        f"{baseline:.0f}",
        "",
        "under 1",
        box < 1,
    )


def start(seconds: Pair) -> Row:
    box, baseline = map(median, seconds)
    figures = (_ms(box), _ms(baseline), f"{box / baseline:.2f}")
    return Row("Start to first picture, median", *figures, "no slower", box <= baseline)


def early_taps(waits: list[float | None]) -> Row:
    counted = [wait for wait in waits if wait is not None]
    measure = f"A tap at the first picture, to the dice; {len(counted)} of {len(waits)} counted"
    return Row(measure, _ms(max(counted, default=0)), target="all count", met=counted == waits)


def memory(box: float, baseline: float) -> Row:
    figures = (f"{box:.1f} MB", f"{baseline:.1f} MB", f"{box / baseline:.2f}")
    return Row("Resident memory, after games", *figures, "1.2 times at most", box <= 1.2 * baseline)


def viewers(loaded: Loaded) -> Iterator[Row]:
    return _within_a_fifth(f"{VIEWERS} live viewers", loaded)


def backing_up(results: int, loaded: Loaded, share: float) -> Iterator[Row]:
    return _within_a_fifth(f"Backing up {results:,} results, {share:.0%} of the one core", loaded)


def night(loaded: Loaded) -> Iterator[Row]:
    return _within_a_fifth("The pages and a league night, on the one core", loaded)


def _within_a_fifth(load: str, loaded: Loaded) -> Iterator[Row]:
    busy, usual = (_column(timed, "whole") for timed in loaded)
    figures = (_ms(median(busy)), _ms(median(usual)), f"{median(busy) / median(usual):.2f}")
    met = median(busy) <= 1.2 * median(usual)
    yield Row(f"{load}: flip to the last byte, median", *figures, "1.2 times at most", met)
    yield Row(f"The same, worst of {len(busy)}", _ms(max(busy)), _ms(max(usual)))


def languages_and_layouts(trials: dict[str, Loaded]) -> Iterator[Row]:
    for look, loaded in trials.items():
        first = "its figure, beside a tile" if look == "Large print" else "its tile"
        for name, words in (("tile", first), ("whole", "the last byte")):
            changed, usual = (median(_column(timed, name)) for timed in loaded)
            figures = (_ms(changed), _ms(usual), f"{changed / usual:.2f}")
            measure = f"{look}: flip to {words}, median"
            if "figure" in words:  # the small layout's own figure comes later, after its tile
                yield Row(measure, *figures)
            else:
                yield Row(measure, *figures, "1.1 times at most", changed <= 1.1 * usual)


def solving(loaded: Loaded, share: float) -> Iterator[Row]:
    return _delay(f"Solver building 12-tile tables on {share:.0%} of a core", loaded)


def saving(loaded: Loaded) -> Iterator[Row]:
    return _delay(f"A save stalled for {STALL:g} s, dice tumbling", loaded)


def chatter(share: float) -> Row:
    return Row(f"A switch chattering at {CHATTER_HERTZ:,} edges a second", f"{share:.1%} of a core")


def _delay(load: str, loaded: Loaded) -> Iterator[Row]:
    busy, usual = (_column(timed, "tile") for timed in loaded)
    ratio = f"{median(busy) / median(usual):.2f}"
    yield Row(f"{load}: flip to its tile, median", _ms(median(busy)), _ms(median(usual)), ratio)
    yield Row(f"The same, worst of {len(busy)}", _ms(max(busy)), _ms(max(usual)))
