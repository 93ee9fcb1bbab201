"""`python -m tools.bench`: prints the table of docs/speed.md. Exit 1 if a target is missed."""

import argparse
import os
import platform
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench import report, trials
from tools.bench.subject import BenchError, Lab
from tools.bench.trials import FAST, SLOW, Plan

QUICK = Plan(
    whole_games=False,
    classic_flips=1,
    cat_flips=1,
    watched_flips=1,
    solver_flips=1,
    language_flips=1,
    languages=2,
    stalls=1,
    starts=1,
    watch_for=1,
)


def measure(lab: Lab, plan: Plan) -> Iterator[report.Row | str]:
    yield report.BESIDE_THE_BASELINE
    # This first box also compiles the bytecode, which would cost the others time and memory.
    with trials.going_dark(lab) as idle_box:
        with lab.stock(FAST, idle_box.first_picture()[1]):
            pass
        fast = trials.games(lab, plan, FAST)
        yield from report.flips(fast, FAST)
        slow = trials.games(lab, plan, SLOW)
        yield from report.flips(slow, SLOW)
        yield report.bus_bytes(fast)
        yield from report.animation(fast, slow)
        wake_ups, baseline_mb = trials.at_rest(lab, plan, idle_box)
    yield report.wake_ups(wake_ups)
    yield report.start(trials.starts(lab, plan, fast))
    yield report.memory(fast.resident_mb, baseline_mb)
    yield report.UNDER_LOAD
    yield from report.viewers(trials.while_watched(lab, plan))
    yield from report.languages_and_layouts(trials.languages_and_layouts(lab, plan))
    yield from report.solving(*trials.while_solving(lab, plan))
    yield from report.saving(trials.while_saving(lab, plan, fast))
    yield report.chatter(trials.chatter(lab, plan))


def measure_languages(lab: Lab, plan: Plan) -> Iterator[report.Row | str]:
    yield report.UNDER_LOAD
    yield from report.languages_and_layouts(trials.languages_and_layouts(lab, plan))


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in lines if line.lower().startswith("model"))
    name = max(models, key=len, default=platform.machine())
    return (
        f"{name}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"load average {os.getloadavg()[0]:.1f} at the start."
    )


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only see that it runs: no verdict")
    parser.add_argument("--languages", action="store_true", help="only them, and large print")
    args = parser.parse_args(argv)
    if sys.platform != "linux":
        parser.error("it reads /proc, so it needs Linux")
    print(machine(), flush=True)
    missed = False
    # Not /tmp, which is often memory: the store must be on a disk.
    with TemporaryDirectory(prefix="shutbox-bench-", dir="/var/tmp") as scratch:
        try:
            rows = measure_languages if args.languages else measure
            for row in rows(Lab(Path(scratch)), QUICK if args.quick else Plan()):
                print(row, flush=True)
                missed |= isinstance(row, report.Row) and row.met is False
        except BenchError as error:
            print(f"bench: {error}", file=sys.stderr)
            return 2
    return int(missed and not args.quick)


if __name__ == "__main__":
    raise SystemExit(main())
