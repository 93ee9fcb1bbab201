"""The league's speed and memory with N tables: `python -m tools.bench_league [N ...]`.

The real command and a real Mosquitto, with 20 tables and then 200, each emptying a backlog as fast
as its receipts come. The baseline is the same store fed in this process with no network, one
transaction for each result. Linux only. Exit status 1 if any result is lost or counted twice.
"""

import os
import platform
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from shutbox.rules import Rules
from shutbox.store import Records, Result, Store, result_to_json
from shutbox.venue.broker import Broker
from shutbox.venue.intake import Intake
from shutbox.venue.link import Link
from shutbox.venue.messages import CALL_TOPIC, DropLog, Receipt, encode, topic
from shutbox.venue.outbox import RESEND_AFTER, WINDOW
from shutbox.venue.status import Status
from tools.bench_store import GAMES, random_match
from tools.local_broker import PROGRAM, Mosquitto

LOADS = (20, 200)
RESULTS_A_TABLE = 100
NAMES_A_TABLE = 10
BASELINE_RESULTS = 2000
PATIENCE = 900.0

Backlog = dict[str, bytes]  # messages by match id


def backlogs(tables: int) -> dict[str, Backlog]:
    rng = random.Random(tables)
    pool = [random_match(rng.choice(GAMES), rng) for _ in range(500)]

    def one() -> tuple[str, bytes]:
        match = rng.choice(pool)
        names = tuple(f"N{n}" for n in rng.sample(range(tables * NAMES_A_TABLE), len(match.names)))
        match = replace(match, id=f"{rng.getrandbits(64):x}", names=names)
        proof = {"keys": ["5be1c09a77d2f4109f2c41d0"], "fingerprint": rng.getrandbits(32)}
        return match.id, encode(result_to_json(Result(match, finished=time.time())) | proof)

    return {f"t{n}": dict(one() for _ in range(RESULTS_A_TABLE)) for n in range(tables)}


class Feeder:
    """A table's side of the protocol with no box behind it, so that the league sets the pace."""

    def __init__(self, broker: Broker, name: str, backlog: Backlog) -> None:
        self.done = False
        self.resent = 0
        self._name = name
        self._backlog = deque(backlog.items())
        self._on_their_way: Backlog = {}
        self._heard_at = time.monotonic()
        self._status = Status(name, "free").encode()
        self._lock = threading.Lock()
        topics = (topic(name, "receipts"), CALL_TOPIC)
        self.link = Link(broker, topics, lambda: None, self._received, if_denied="table-denied")
        self.link.start()

    def send_more(self) -> None:
        with self._lock:
            self._heard_at = time.monotonic()
            while self._backlog and len(self._on_their_way) < WINDOW:
                match_id, message = self._backlog.popleft()
                self._on_their_way[match_id] = message
                self.link.send(topic(self._name, "results"), message)
            self.link.send(topic(self._name, "status"), self._status)
            self.done = not self._on_their_way

    def resend_if_overdue(self) -> None:
        with self._lock:
            if time.monotonic() > self._heard_at + RESEND_AFTER:
                self._heard_at = time.monotonic()
                self.resent += len(self._on_their_way)
                for message in self._on_their_way.values():
                    self.link.send(topic(self._name, "results"), message)

    def _received(self, topic_name: str, payload: bytes) -> None:
        if topic_name != CALL_TOPIC:
            with self._lock:
                for match_id, _ in Receipt.decode(payload).stored:
                    self._on_their_way.pop(match_id, None)
            self.send_more()


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def start_league(broker: Mosquitto, folder: Path, stack: ExitStack) -> int:
    """Returns its process id, once it has connected."""
    log = folder.with_suffix(".log")
    arguments = ["league", "--config", str(broker.settings_file("league")), "--data", str(folder)]
    command = [sys.executable, "-m", "shutbox", *arguments]
    league = stack.enter_context(
        subprocess.Popen(command, stderr=stack.enter_context(log.open("w")))
    )
    stack.callback(league.terminate)
    while "connected" not in log.read_text():
        if league.poll() is not None:
            raise SystemExit(log.read_text())
        time.sleep(0.05)
    return league.pid


def through_the_league(folder: Path, sent: dict[str, Backlog]) -> dict[str, float]:
    total, give_up_at = sum(map(len, sent.values())), time.monotonic() + PATIENCE
    with ExitStack() as stack:
        broker = Mosquitto(folder / "mosquitto", sent)
        stack.callback(broker.kill)
        broker.start()
        pid = start_league(broker, folder / "league", stack)
        feeders = [Feeder(Broker.of(broker.login(name)), name, sent[name]) for name in sent]
        for feeder in feeders:
            stack.callback(feeder.link.close)
            while not feeder.link.connected and time.monotonic() < give_up_at:
                time.sleep(0.01)
        idle, cpu, start = peak_megabytes(pid), cpu_seconds(pid), time.monotonic()
        for feeder in feeders:
            feeder.send_more()
        while not all(feeder.done for feeder in feeders) and time.monotonic() < give_up_at:
            time.sleep(0.02)
            for feeder in feeders:
                feeder.resend_if_overdue()
        figures = {
            "results": total,
            "results a second": total / (time.monotonic() - start),
            "league's CPU, µs a result": 1e6 * (cpu_seconds(pid) - cpu) / total,
            "memory before, MB": idle,
            "memory at its peak, MB": peak_megabytes(pid),
            "sent again": sum(feeder.resent for feeder in feeders),
        }
    records = Records.open(folder / "league")
    stored = sorted((each.origin, each.match.id) for each in records.results())
    expected = sorted((name, match_id) for name in sent for match_id in sent[name])
    if stored != expected or records.summary(Rules()).matches != total:
        raise SystemExit(f"{total} results were sent, and {len(stored)} are stored")
    return figures


def baseline(folder: Path, sent: dict[str, Backlog]) -> float:
    messages = [(name, each) for name in sent for each in sent[name].values()][:BASELINE_RESULTS]
    with closing(Store(folder)) as store:
        intake, start = Intake(store, DropLog(), lambda _: False), time.monotonic()
        for message in messages:
            intake.take([message])
        return len(messages) / (time.monotonic() - start)


def main() -> None:
    if PROGRAM is None:
        raise SystemExit("this needs Mosquitto: apt install mosquitto")
    loads, columns = [int(each) for each in sys.argv[1:]] or LOADS, []
    for tables in loads:
        sent = backlogs(tables)
        with tempfile.TemporaryDirectory() as scratch:
            figures = through_the_league(Path(scratch), sent)
            figures["baseline, results a second"] = baseline(Path(scratch, "baseline"), sent)
        columns.append(figures)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    print(f"{'tables':28}" + "".join(f"{tables:>10}" for tables in loads))
    for name in columns[0]:
        print(f"{name:28}" + "".join(f"{figures[name]:>10,.0f}" for figures in columns))


if __name__ == "__main__":
    main()
