"""The store at two sizes, and saves during its long jobs: `python -m tools.bench_store`.

The two sizes are timed in turns, so other load on the machine falls on both. Exit status 1 if a
read grows by more than its limit, or if a save or a start takes a second during a job.
"""

import argparse
import platform
import random
import shutil
import sqlite3
import statistics
import tempfile
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from shutbox import durable
from shutbox.frozen import replace
from shutbox.rules import Match, Move, Roll, Rules, match_to_json, moves, preset
from shutbox.store import Records, Result, Saved, Store, csv_lines, stage_restore
from shutbox.store.clock import Moment
from shutbox.store.records import results, shares, state
from shutbox.store.records.match_text import compact
from shutbox.store.recovery import database, files

MOST_GROWTH = {"start-up": 1.5, "leaderboards": 1.5, "the roster": 2.0, "a player's page": 2.0}
LONGEST_WAIT = 1.0
MATCHES_A_DAY = 330
MATCHES_A_PLAYER = 100
SAVE_EVERY = 0.02
GAMES = (Rules(), Rules(), Rules(players=2), preset("pub"), preset("roman-cats"))
JOBS = ("none", "backup", "upgrade", "repair", "removing a name", "restore", "export")


def random_match(rules: Rules, rng: random.Random) -> Match:
    match = Match.new("", rules)
    while not match.over:
        now = match.progress
        if now.stage == "move":
            match = match.then(Move(rng.choice(moves(now.rules, now.row, now.dice))))
        else:
            match = match.then(Roll(tuple(rng.choices(range(1, 7), k=now.dice_choices[0]))))
    return match


def build(folder: Path, size: int) -> None:
    """Play that ends now, by players who each play about as often. It is added up in one pass."""
    rng, now = random.Random(size), time.time()
    pool = [random_match(rng.choice(GAMES), rng) for _ in range(200)]
    written = [(match, match_to_json(match)) for match in pool]
    players = [f"N{number}" for number in range(max(size // MATCHES_A_PLAYER, 2))]
    Store(folder).close()
    with closing(database.open_to_write(folder / files.DATABASE)) as db, database.transaction(db):
        for number in range(1, size + 1):
            (match, data), days_ago = rng.choice(written), (size - number) / MATCHES_A_DAY
            names = tuple(rng.sample(players, len(match.names)))
            match_id, finished = f"{rng.getrandbits(64):x}", now - days_ago * 86400
            about = {"finished": finished, "costs": None, "origin": ""}
            body = compact(data | {"id": match_id, "names": names} | about)
            periods = " ".join(Moment(finished, str(int(days_ago))).periods.values())
            row = (number, match_id, body, zlib.crc32(body.encode()), periods)
            db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, 1, 1)", row)
            shares.insert(db, number, replace(match, names=names), finished, None)
        shares.add_up(db, 1, size, +1)
        state.add(db, matches=size, changes=size)
        for number, match in enumerate(pool):  # the ordinary way, which also lists the rule sets
            results.put(db, Result(replace(match, id=f"pool{number}")), ["all"])


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def players_page(records: Records, name: str) -> None:
    records.player(name)
    records.form(name, Rules())
    records.head_to_head(name)
    records.player_results(name)


def measure(folder: Path, match: Match, player: str) -> dict[str, float]:
    """The pages read from another process, and so open the file for each query, as here."""
    start = time.perf_counter()
    with closing(Store(folder)) as store:
        store.load()
        store.summary(Rules())
        started, records = time.perf_counter() - start, Records.open(folder)
        return {
            "start-up": started,
            "leaderboards": timed(partial(store.summary, Rules())),
            "saving a result": timed(partial(store.save, Saved(match))),
            "the roster": timed(lambda: (records.roster(), records.roster_size())),
            "a player's page": timed(partial(players_page, records, player)),
        }


def compare_sizes(scratch: Path, size: int) -> bool:
    rng, sizes = random.Random(1), (size // 10, size)
    runs: dict[str, dict[int, list[float]]] = {}
    for each in sizes:
        build(scratch / str(each), each)
    for run in range(101):
        match = replace(random_match(Rules(), rng), id=f"run{run}")
        for each in sizes:
            player = f"N{rng.randrange(max(each // MATCHES_A_PLAYER, 2))}"
            for name, seconds in measure(scratch / str(each), match, player).items():
                runs.setdefault(name, {}).setdefault(each, []).append(seconds)
    print(f"{'median ms, by matches':24}{sizes[0]:>10,}{sizes[1]:>10,}{'ratio':>8}")
    passed = True
    for name, by_size in runs.items():
        small, large = (1000 * statistics.median(by_size[each]) for each in sizes)
        passed &= large / small <= MOST_GROWTH.get(name, float("inf"))
        print(f"{name:24}{small:10.2f}{large:10.2f}{large / small:8.2f}")
    small, large = ((scratch / str(each) / files.DATABASE).stat().st_size / 1e6 for each in sizes)
    print(f"{'size, MB':24}{small:10.1f}{large:10.1f}")
    return passed


def prepare(folder: Path, job: str) -> None:
    """Leaves the folder as that job finds it."""
    path = folder / files.DATABASE
    if job in ("repair", "removing a name", "restore"):
        with closing(Store(folder)) as store:
            store.maintain()
    if job == "restore":
        stage_restore(files.backups(folder)[0], folder)
    elif job == "repair":
        with path.open("r+b") as file:
            file.write(b"ruined")
    elif job == "upgrade":  # of format 1's tables, the upgrade reads only this one differently
        with closing(sqlite3.connect(path)) as db:
            db.executescript("ALTER TABLE shares RENAME by_wins TO shared; PRAGMA user_version = 1")


def do(job: str, store: Store, folder: Path) -> None:
    if job == "none":
        time.sleep(2)
    elif job == "export":
        sum(map(len, csv_lines(Records.open(folder).results())))
    else:
        if job == "restore":
            store.restore_incoming()
        elif job == "removing a name":
            store.remove_name("N1")
        store.maintain(wait=3600)


def saves_during(folder: Path, job: str) -> tuple[float, float, list[float]]:
    """How long the start and the job took, and each save of a match in play meanwhile."""
    saves: list[float] = []
    rng, start = random.Random(2), time.perf_counter()
    with closing(Store(folder, threaded=True)) as store:
        store.summary(Rules())
        started = time.perf_counter() - start

        worker = threading.Thread(target=do, args=(job, store, folder))
        worker.start()
        while worker.is_alive():
            match = replace(random_match(Rules(), rng), id=f"during{len(saves)}")
            for saved in (match.with_log(match.log[:n]) for n in range(1, len(match.log) + 1)):
                began = time.perf_counter()
                if not store.save(Saved(saved)):
                    raise SystemExit(f"a save failed during the job: {store.faults}")
                saves.append(time.perf_counter() - began)
                time.sleep(SAVE_EVERY)
        return started, time.perf_counter() - start - started, saves


def time_jobs(scratch: Path, size: int) -> bool:
    build(scratch / "built", size)
    print(f"{f'job, at {size:,}':24}{'takes, s':>10}{'start, ms':>11}{'save, ms':>10}{'worst':>8}")
    passed = True
    for job in JOBS:
        folder = shutil.copytree(scratch / "built", scratch / "data")
        prepare(folder, job)
        durable.sync(folder / files.DATABASE)  # or the first save would wait for this copy
        started, took, saves = saves_during(folder, job)
        usual, worst = 1000 * statistics.median(saves), 1000 * max(saves)
        print(f"{job:24}{took:10.1f}{1000 * started:11.1f}{usual:10.1f}{worst:8.1f}", flush=True)
        passed &= max(started, *saves) < LONGEST_WAIT
        shutil.rmtree(folder)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000, help="in the larger store")
    parser.add_argument("--jobs", type=int, nargs="*", default=[50_000], metavar="MATCHES")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    passed = True
    for run, size in ((compare_sizes, args.matches), *((time_jobs, size) for size in args.jobs)):
        with tempfile.TemporaryDirectory() as scratch:
            passed &= run(Path(scratch), size)
    return int(not passed)


if __name__ == "__main__":
    raise SystemExit(main())
