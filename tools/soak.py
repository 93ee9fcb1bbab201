"""A month in a pub, on one virtual box that is never switched off: `python -m tools.soak`.

Exit status 1 if a match is missing from the records, or memory grows once the caches have filled.
"""

import argparse
import gc
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from shutbox.box.debounce import BUTTON
from shutbox.box.state import State
from shutbox.daemon.dice import Dice
from shutbox.rules import Match
from shutbox.settings.layers import Values
from shutbox.store import Records, inspect_folder
from shutbox.text.faults import brief, line
from shutbox.virtual.box import VirtualBox
from tools.stranger import tiles_to_flip

MATCHES_A_NIGHT = 334
DAY = 86400
MOST_STEPS = 2000  # in one match; more means that the box is stuck
# From the middle of the run to its end. One object kept for each match would pass the first.
MOST_BLOCKS_A_MATCH = 0.9
MOST_MB = 2.0
MOST_STATES = 12
CACHES_FILL_BY = 3000  # matches; a shorter run is judged by its states and files alone
GAMES: tuple[Values, ...] = (
    *[{"game.preset": "classic", "game.players": 1}] * 6,
    {"game.preset": "pub", "game.players": 1},
    {"game.preset": "classic", "game.players": 2},
    {"game.preset": "roman-cats", "game.players": 2},
)


class Sample(NamedTuple):
    matches: int
    blocks: int  # Python's allocations, after a collection
    resident_mb: float
    open_files: int
    game_states: int  # live values of `State` and `Match`

    @classmethod
    def take(cls, matches: int) -> "Sample":
        gc.collect()
        status = Path("/proc/self/status").read_text()
        kilobytes = int(status.partition("VmRSS:")[2].split()[0])
        files = len(list(Path("/proc/self/fd").iterdir()))
        states = sum(type(each) in (State, Match) for each in gc.get_objects())
        return cls(matches, sys.getallocatedblocks(), kilobytes / 1000, files, states)


class Calendar:
    def __init__(self) -> None:
        self.elapsed: Callable[[], float] = lambda: 0.0
        self.error = 0.0
        self.known = True

    def now(self) -> float:
        return 1_750_000_000 + self.elapsed() + self.error

    def trusted(self) -> bool:
        return self.known


class Pub:
    def __init__(self, folder: Path, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.calendar = Calendar()
        self.box = VirtualBox(
            data=folder, dice=Dice(face=lambda: rng.randint(1, 6)), calendar=self.calendar
        )
        self.calendar.elapsed = lambda: self.box.now
        self.counts: Counter[str] = Counter()

    def play_match(self) -> None:
        box, rng = self.box, self.rng
        if self._happens("changes of game", 0.1):
            box.start_match(rng.choice(GAMES))
        before = box.snapshot.state.match.id if box.snapshot.state.match.over else None
        for _ in range(MOST_STEPS):
            match = box.snapshot.state.match
            if match.over and match.id != before:
                break
            self._mishaps()
            flips = tiles_to_flip(box.status(), match.progress.rules, box.wires.down, rng)
            for tile, down in flips.items():
                self._flip(tile, down)
            if not flips:
                self._flip(BUTTON, True)
                box.wait(0.04)
                self._flip(BUTTON, False)
            # Mostly too brisk for the animations, whose frames would take hours to draw.
            box.wait(rng.uniform(1, 3) if rng.random() < 0.05 else 0.04)
        else:
            raise RuntimeError(f"the box is stuck: {box.status()}")
        if self._happens("signatures", 0.3):
            box.command("name_seat", match_id=match.id, seat=1, name=f"N{rng.randrange(500)}")

    def _flip(self, switch: int, down: bool) -> None:
        if self._happens("bouncing flips", 0.1):
            for level in (down, not down) * self.rng.randint(1, 3):
                self.box.move([switch], level)
                self.box.wait(0.0004)
        self.box.wires.move(switch, down)

    def _mishaps(self) -> None:
        box, rng = self.box, self.rng
        if self._happens("noise spikes", 0.02):
            switch = rng.randint(0, len(box.wires.tiles))
            for _ in range(2):
                box.move([switch], switch not in box.wires.down)
                box.wait(0.0005)
        if self._happens("panel dropouts", 0.002):
            box.connect_panel(False)
        elif rng.random() < 0.2:
            box.connect_panel(True)
        if self._happens("clock jumps", 0.0005):
            self.calendar.error = rng.choice((0, 0, 3600, -DAY, 400 * DAY, -1.75e9))
            self.calendar.known = rng.random() < 0.8
        if self._happens("walks away", 0.0005):
            box.wait(rng.uniform(120, 1200))

    def _happens(self, what: str, chance: float) -> bool:
        happens = self.rng.random() < chance
        self.counts[what] += happens
        return happens


def run(pub: Pub, matches: int, samples: int) -> Iterator[Sample]:
    for played in range(1, matches + 1):
        pub.play_match()
        if played % MATCHES_A_NIGHT == 0:
            pub.box.wait(DAY - pub.box.now % DAY)
        if played % max(matches // samples, 1) == 0:
            yield Sample.take(played)


def complaints(folder: Path, middle: Sample, last: Sample, matches: int) -> list[str]:
    stored = sum(1 for _ in Records.open(folder).results())
    blocks = (last.blocks - middle.blocks) / (last.matches - middle.matches)
    filling = middle.matches < CACHES_FILL_BY
    checks = {
        f"{stored} of {matches} matches are stored": stored == matches,
        f"{blocks:.1f} blocks were kept for each match": filling or blocks <= MOST_BLOCKS_A_MATCH,
        "resident memory grew": filling or last.resident_mb - middle.resident_mb <= MOST_MB,
        "old states were kept": last.game_states <= middle.game_states + MOST_STATES,
        "files were left open": last.open_files <= middle.open_files,
    }
    faults = [line(fault) for fault in inspect_folder(folder) if brief(fault) != "Won't be kept"]
    return faults + [complaint for complaint, good in checks.items() if not good]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args, samples = parser.parse_args(), []
    if args.matches < 10:
        parser.error("--matches must be 10 or more")
    with tempfile.TemporaryDirectory() as scratch:
        pub = Pub(Path(scratch), args.seed)
        print("matches   day    blocks  resident MB  open files")
        with pub.box:
            for sample in run(pub, args.matches, 10):
                samples.append(sample)
                played, blocks, megabytes, files, _ = sample
                day = pub.box.now / DAY
                print(f"{played:7}{day:6.1f}{blocks:10}{megabytes:13.1f}{files:12}", flush=True)
        found = complaints(Path(scratch), samples[len(samples) // 2 - 1], samples[-1], args.matches)
    print(", ".join(f"{count:,} {what}" for what, count in sorted(pub.counts.items())))
    print(
        "\n".join(f"FAILED: {each}" for each in found) or "No leak was found; no match is missing."
    )
    return int(bool(found))


if __name__ == "__main__":
    raise SystemExit(main())
