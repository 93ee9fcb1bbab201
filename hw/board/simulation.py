"""One of the hat's inputs in ngspice. `python -m hw.board.simulation` prints the manual's table."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from hw import pages
from hw.board import catalogue
from hw.wiring.network import (
    CAPACITORS,
    HIGH_ABOVE,
    INTERNAL_PULL_UP,
    LEAKAGE,
    LOW_BELOW,
    RESISTORS,
    SENSOR_LOW,
    SUPPLY,
)  # fmt: skip
from shutbox.settings import Settings

HIGHEST, LOWEST = 3.8, -0.3  # volts; beyond these a pin's own diodes would start to conduct
_SHUTS, _OPENS, _END = 1e-4, 2e-3, 5e-3


@dataclass(frozen=True)
class Circuit:
    """Values as the schematic has them, which ngspice reads too."""

    pull_up: str = catalogue.PULL_UP.value
    series: str = catalogue.SERIES.value
    capacitor: str = catalogue.FILTER.value
    clamped: bool = True

    def lines(self) -> str:
        """The pin has no diodes here, so the board alone must protect it."""
        return f"""
.model clamp d(bv=6.2 ibv=1m rs=1.1 cjo=80p is=1e-14)
.subckt input far pin vcc=3.3 up=1 series=1 filter=1 inside=50k leak=0
* three metres of wire
Lwire far near 3u
Rloss far near 300
Cwire near 0 200p
{"Dclamp 0 near clamp" * self.clamped}
Vcc vcc 0 {{vcc}}
Rup vcc near {{up*{self.pull_up}}}
Rseries near pin {{series*{self.series}}}
Cacross near pin 0.1p
Resr pin a 0.1
Lesl a b 1n
Cfilter b 0 {{filter*{self.capacitor.removesuffix("F")}}}
Rinside vcc pin {{inside}}
Ileak 0 pin {{leak}}
.ends
"""


@dataclass(frozen=True)
class Spike:
    name: str
    volts: float
    source: str  # drives the wire `far` from the voltage `v`, with N for the copy's number
    lasts: float


SPIKES = (
    Spike(
        "static: 8 kV from 150 pF through 330 Ω", 8e3,
        "VN sN 0 pwl(0 0 10n 0 11n {v})\nCN sN tN 150p\nRN tN farN 330", 3e-6,
    ),
    Spike(
        "a mains cable beside it: 1 kV for 50 ns through 100 pF", 1e3,
        "VN sN 0 pwl(0 0 10n 0 15n {v} 60n {v} 110n 0)\nCN sN tN 100p\nRN tN farN 50", 3e-6,
    ),
    Spike(
        "24 V for 5 µs through 50 Ω", 24,
        "BN 0 farN i=(time > 10n && time < 5.01u) ? ({v} - v(farN)) / 50 : 0", 8e-6,
    ),
)  # fmt: skip
Range = tuple[float, float]


def _corners() -> Iterator[str]:
    names = "vcc", "up", "series", "filter", "inside", "leak"
    resistor, capacitor = ((1 - part, 1 + part) for part in (RESISTORS, CAPACITORS))
    for corner in product(
        SUPPLY, resistor, resistor, capacitor, INTERNAL_PULL_UP, (-LEAKAGE, LEAKAGE)
    ):
        yield " ".join(f"{name}={value:g}" for name, value in zip(names, corner, strict=True))


def _measured(circuit: Circuit, lines: list[str], step: float, end: float) -> dict[str, Range]:
    """The least and the most of each measure, over all copies of the circuit."""
    deck = "\n".join(["input", circuit.lines(), *lines, f".tran {step:g} {end:g}", ".end\n"])
    done = subprocess.run(
        ["ngspice", "-b", "-n"], input=deck, capture_output=True, text=True, check=True
    )
    found = dict(re.findall(r"(?m)^([a-z]+\d+)\s*=\s*([-+.\de]+)", done.stdout))
    values: dict[str, list[float]] = {}
    for kind, copy in re.findall(r"\.meas tran ([a-z]+)(\d+)", deck):
        values.setdefault(kind, []).append(float(found.get(kind + copy, "inf")))  # never reached
    return {kind: (min(all_), max(all_)) for kind, all_ in values.items()}


def flip(circuit: Circuit) -> dict[str, Range]:
    """The pin's `high` and `low` levels, and its times to `fall`, `rise` and first `dip`."""
    lines = [
        f"Vshut shut 0 pwl(0 0 {_SHUTS} 0 {_SHUTS + 1e-7} 1 {_OPENS} 1 {_OPENS + 1e-7} 0)",
        ".model contact sw(vt=0.5 ron=0.1 roff=1e9)",
    ]
    for n, (corner, low) in enumerate(product(_corners(), (0, SENSOR_LOW))):
        pin = f"v(pin{n})"
        lines += [
            f"X{n} far{n} pin{n} input {corner}",
            f"S{n} far{n} low{n} shut 0 contact",
            f"V{n} low{n} 0 {low}",
            f".meas tran high{n} find {pin} at={_SHUTS / 2}",
            f".meas tran low{n} find {pin} at={_OPENS}",
            f".meas tran fall{n} trig at={_SHUTS} targ {pin} val={LOW_BELOW} fall=1",
            f".meas tran rise{n} trig at={_OPENS} targ {pin} val={HIGH_ABOVE} rise=1",
            f".meas tran dip{n} trig at={_SHUTS} targ {pin} val={HIGH_ABOVE} fall=1",
        ]
    return _measured(circuit, lines, 5e-6, _END)


def struck(circuit: Circuit, spike: Spike) -> dict[str, Range]:
    """The pin's voltage with its tile `open` and `shut`, under a spike of either sign."""
    # The smallest filter lets most through, and the pull-ups then decide where the pin starts.
    fast = [c for c in _corners() if f"series={1 - RESISTORS:g} filter={1 - CAPACITORS:g}" in c]
    lines = []
    for n, (corner, sign, state) in enumerate(product(fast, (-1, 1), ("open", "shut"))):
        lines += [
            f"X{n} far{n} pin{n} input {corner}",
            spike.source.replace("N", str(n)).format(v=sign * spike.volts),
            f".meas tran {state}{2 * n} min v(pin{n})",
            f".meas tran {state}{2 * n + 1} max v(pin{n})",
        ]
        if state == "shut":
            lines += [f"Rsensor{n} far{n} low{n} 50", f"Vlow{n} low{n} 0 {SENSOR_LOW}"]
    return _measured(circuit, lines, spike.lasts / 500, spike.lasts)


def report(circuit: Circuit) -> list[tuple[str, str, str, bool]]:
    """Each figure: what it is, its range, its limit, and whether it keeps to that."""

    def volts(found: Range) -> str:
        return f"{found[0]:z.2f} to {found[1]:z.2f} V"

    settled, found = Settings().debounce.settled, flip(circuit)
    shut, lifted = found["low"], found["high"]
    rows = [
        ("the pin, tile shut", volts(shut), f"under {LOW_BELOW} V", shut[1] < LOW_BELOW),
        ("the pin, tile open", volts(lifted), f"over {HIGH_ABOVE} V", lifted[0] > HIGH_ABOVE),
    ]
    for name, (least, most) in (("shut", found["fall"]), ("open", found["rise"])):
        told = f"{least * 1e3:.2f} to {most * 1e3:.2f} ms"
        limit = f"under `debounce.settled`, {settled * 1e3:g} ms"
        rows.append((f"delay to read {name}", told, limit, most < settled))
    shortest = found["dip"][0]
    rows.append(
        ("shortest pulse to ground that could be seen", f"{shortest * 1e6:.0f} µs", "", True)
    )
    for spike in SPIKES:
        seen = struck(circuit, spike)
        # It must do no harm, and must not carry the pin as far as the other level.
        for state, low, high in (("open", LOW_BELOW, HIGHEST), ("shut", LOWEST, HIGH_ABOVE)):
            keeps = low < seen[state][0] and seen[state][1] < high
            rows.append(
                (f"{spike.name}; tile {state}", volts(seen[state]), f"{low} to {high} V", keeps)
            )
    return rows


def table(rows: list[tuple[str, str, str, bool]]) -> str:
    return pages.table(("Figure", "Simulated", "Must be"), (row[:3] for row in rows))


if __name__ == "__main__":
    try:
        figures = report(Circuit())
    except FileNotFoundError:
        sys.exit("hw: ngspice is not installed")
    print(table(figures))
    sys.exit(not all(row[3] for row in figures))
