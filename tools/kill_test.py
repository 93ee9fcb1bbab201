"""Kills a real daemon in mid-play, again and again: `python -m tools.kill_test`.

Exit status 1 if a roll that it showed, or a result, is ever lost or changed. The seed sets the
moments and the player's choices; the dice are the daemon's own. SIGKILL leaves the system's cache
alone, so this tests the order of saving and showing, and not a card's honesty about syncing.
"""

import argparse
import json
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shutbox.rules import Match, Roll, Rules, match_from_json
from shutbox.store import Records, inspect_folder
from shutbox.text.faults import brief, line

Event = dict[str, Any]

GAMES = ("game.preset=classic", "game.players=2", "game.preset=roman-cats")
# What sets a kill off, how many of them to let pass at most, and the longest wait after that.
AIMS = (("starting", 0, 0.05), ("shown", 0, 1.5), ("saving", 8, 0.002), ("saved", 8, 0.004))
PATIENCE = 60


class Lost(Exception):
    pass


@dataclass
class Witness:
    """Remembers what was shown, and holds each later screen and the store to it."""

    last: Match | None = None
    on_disk: Match | None = None
    results: dict[str, Match] = field(default_factory=dict)
    rolls: int = 0

    def see(self, match: Match, faces: tuple[int, ...] = ()) -> None:
        if faces and Roll(faces) not in match.log:
            raise Lost(f"the dice showed {faces} before that roll was in the match")
        self._must_follow(match)
        # A kill seldom lands in the instant between a show and a late save, so look for that too.
        news = match.log and (self.last is None or match.log != self.last.log)
        if news and (self.on_disk is None or self.on_disk.log[: len(match.log)] != match.log):
            raise Lost(f"{match.log[-1]} was on the screen before it was on the disk")
        same = self.last and (not self.last.over or self.last.id == match.id)
        known = len(self.last.log) if self.last and same else 0
        self.rolls += sum(isinstance(entry, Roll) for entry in match.log[known:])
        self.last = match
        if match.over:
            self.results[match.id] = match

    def check(self, folder: Path) -> None:
        """It only reads, so recovering from the kill is left to the next daemon."""
        if faults := [line(f) for f in inspect_folder(folder) if brief(f) != "Won't be kept"]:
            raise Lost(faults[0])
        records = Records.open(folder)
        playing, stored = records.saved().match, [result.match for result in records.results()]
        self._must_follow(playing)
        self.on_disk = playing
        shown = list(self.results.values())
        if stored[: len(shown)] != shown or stored[len(shown) :] not in ([], [playing]):
            raise Lost("the stored results are not those that were shown")
        unfinished = [playing] if playing and not playing.over else []
        rolled = [face for match in stored + unfinished for face in match.faces]
        if records.summary(Rules()).faces != tuple(map(rolled.count, range(1, 7))):
            raise Lost("the count of faces is not that of the rolls")

    def _must_follow(self, match: Match | None) -> None:
        last = self.last
        if last is None or not last.log or (last.over and match and match.id != last.id):
            return
        if not match or (match.rules, match.log[: len(last.log)]) != (last.rules, last.log):
            raise Lost(f"after {last.log} was shown came {match and match.log}")


def one_life(folder: Path, rng: random.Random, aim: tuple[str, int, float]) -> list[Event]:
    """Starts a daemon, kills it, and returns all that it told."""
    trigger, most_passed, longest = aim
    to_pass, delay = rng.randint(0, most_passed), rng.uniform(0, longest)
    arguments = ["tools.watched_daemon", str(folder), str(rng.random()), rng.choice(GAMES)]
    events: list[Event] = []
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-m", *arguments],
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
            stderr=log,
        ) as daemon,
    ):
        assert daemon.stdout
        give_up = threading.Timer(PATIENCE, daemon.terminate)
        give_up.start()
        try:
            for report in daemon.stdout:
                events.append(json.loads(report))
                if events[-1]["event"] == trigger and (to_pass := to_pass - 1) == -1:
                    threading.Timer(delay, daemon.kill).start()
            status = daemon.wait()
        finally:
            give_up.cancel()
            daemon.kill()
        log.seek(0)
        said = log.read().decode(errors="replace")
    if status != -signal.SIGKILL or "Traceback" in said:
        raise Lost(f"the daemon failed or got stuck:\n{said}")
    return events


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Raises `Lost`, or returns counts of what happened."""
    rng, witness = random.Random(seed), Witness()
    counts: Counter[str] = Counter()
    for kill in range(kills):
        events = one_life(folder, rng, AIMS[kill % len(AIMS)])
        for event in events:
            if event["event"] == "shown":
                witness.see(match_from_json(event["match"]), tuple(event["faces"]))
            elif event["event"] == "saved" and event["match"]:
                witness.on_disk = match_from_json(event["match"])
        witness.check(folder)
        told = Counter(event["event"] for event in events)
        when = "inside a save" if told["saving"] > told["saved"] else "elsewhere in play"
        counts[f"kills {when if told['shown'] else 'during start-up'}"] += 1
    return counts + Counter({"rolls shown": witness.rolls, "results shown": len(witness.results)})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args, start = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            counts = run(Path(folder), args.kills, args.seed)
        except Lost as error:
            print(f"FAILED: {error}")
            return 1
    print("\n".join(f"{count:6} {what}" for what, count in sorted(counts.items())))
    print(f"Nothing was lost or changed, in {time.monotonic() - start:.0f} s.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
