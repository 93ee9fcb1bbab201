"""`python -m tools.bench`: prints the tables of docs/speed.md. Exit 1 if a target is missed."""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import bench_store
from tools.bench import loads, report, trials
from tools.bench.subject import BenchError, Lab, on_the_zero
from tools.bench.trials import FAST, Plan

QUICK = Plan(
    whole_games=False,
    classic_flips=1,
    cat_flips=1,
    watched_flips=1,
    solver_flips=1,
    loaded_flips=1,
    results=100,
    language_flips=1,
    languages=2,
    stalls=1,
    starts=1,
    watch_for=1,
)
ZERO = Plan(times_quicker=6, speeds=(FAST,), starts=3)
TRIALS = ("games", "backup", "night", "viewers", "languages", "solver", "card", "chatter")
TRIALS_ON_THE_ZERO = TRIALS[:3]
_RECORDS_ON_THE_ZERO = Path("/data")  # made outside, as the guest would take an hour


def beside_the_baseline(lab: Lab, plan: Plan) -> Iterator[report.Row]:
    # This first box also compiles the bytecode, which would cost the others time and memory.
    with trials.going_dark(lab) as idle_box:
        with lab.stock(FAST, idle_box.first_picture()[1]):
            pass
        if on_the_zero():  # until it is dark, it would take the one core from the timed box
            trials.await_dark(idle_box)
        played = {}
        for hertz in plan.speeds:
            played[hertz] = trials.games(lab, plan, hertz)
            yield from report.flips(played[hertz], hertz, plan.times_quicker)
        yield report.bus_bytes(played[FAST])
        yield from report.animation(played)
        wake_ups, baseline_mb = trials.at_rest(lab, plan, idle_box)
    yield report.wake_ups(wake_ups)
    yield report.start(trials.starts(lab, plan, played[FAST]))
    yield report.early_taps(trials.early_taps(lab, plan))
    yield report.memory(played[FAST].resident_mb, baseline_mb)


def under_load(trial: str, lab: Lab, plan: Plan) -> Iterator[report.Row]:
    match trial:
        case "backup":
            records = _RECORDS_ON_THE_ZERO if on_the_zero() else _records(lab.scratch, plan)
            yield from report.backing_up(plan.results, *loads.while_backing_up(lab, plan, records))
        case "night":
            yield from report.night(loads.during_a_night(lab, plan))
        case "viewers":
            yield from report.viewers(loads.while_watched(lab, plan))
        case "languages":
            yield from report.languages_and_layouts(trials.languages_and_layouts(lab, plan))
        case "solver":
            yield from report.solving(*loads.while_solving(lab, plan))
        case "card":
            yield from report.saving(loads.while_saving(lab, plan))
        case "chatter":
            yield report.chatter(loads.chatter(lab, plan))


def measure(chosen: Sequence[str], lab: Lab, plan: Plan) -> Iterator[report.Row | str]:
    yield machine()
    if "games" in chosen:
        yield report.BESIDE_THE_BASELINE
        yield from beside_the_baseline(lab, plan)
    if others := [trial for trial in chosen if trial != "games"]:
        yield report.UNDER_LOAD
        for trial in others:
            yield from under_load(trial, lab, plan)


def measure_on_the_zero(chosen: Sequence[str], scratch: Path, quick: bool) -> int:
    from image.host import BuildError
    from tools.bench.zero import run_there

    records = _records(scratch, QUICK if quick else ZERO) if "backup" in chosen else None
    command = " ".join(["python3 -m tools.bench", *chosen, "--quick" * quick])
    try:
        for line in run_there(command, records):
            print(line, flush=True)
    except subprocess.CalledProcessError as error:
        return error.returncode
    except BuildError as error:
        raise BenchError(error) from None
    return 0


def _records(scratch: Path, plan: Plan) -> Path:
    bench_store.build(scratch / "records", plan.results)
    return scratch / "records"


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
    parser.add_argument("trials", nargs="*", help=f"only these, of: {', '.join(TRIALS)}")
    parser.add_argument("--zero", action="store_true", help="on QEMU's Pi Zero; needs root")
    parser.add_argument("--quick", action="store_true", help="only see that it runs: no verdict")
    parser.add_argument("--languages", action="store_true", help="the same as `languages`")
    args = parser.parse_args(argv)
    if sys.platform != "linux":
        parser.error("it reads /proc, so it needs Linux")
    if unknown := set(args.trials) - set(TRIALS):
        parser.error(f"no trial {min(unknown)!r}; choose from {', '.join(TRIALS)}")
    chosen = args.trials + ["languages"] * args.languages
    plan, missed = QUICK if args.quick else ZERO if on_the_zero() else Plan(), False
    # Not /tmp, which is often memory: the store must be on a disk.
    with TemporaryDirectory(prefix="shutbox-bench-", dir="/var/tmp") as scratch:
        try:
            if args.zero:
                return measure_on_the_zero(chosen or TRIALS_ON_THE_ZERO, Path(scratch), args.quick)
            for row in measure(chosen or TRIALS, Lab(Path(scratch)), plan):
                print(row, flush=True)
                missed |= isinstance(row, report.Row) and row.met is False
        except BenchError as error:
            print(f"bench: {error}", file=sys.stderr)
            return 2
    return int(missed and not args.quick)


if __name__ == "__main__":
    raise SystemExit(main())
