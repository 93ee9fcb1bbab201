"""The side service and the league, as the real commands."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from shutbox.store import Records, result_to_json
from shutbox.store.records.league import pending
from shutbox.venue.intake import Intake
from shutbox.venue.messages import DropLog, encode
from tests.support.live import until


class Command:
    def __init__(self, name, settings_file, folder):
        self._log = Path(f"{folder}.{name}.log")
        # A real box's boot partition would override the test's broker.
        start = (
            "import sys, shutbox.cli, shutbox.settings.files as files;"
            "files.BOOT_FILES = (); sys.exit(shutbox.cli.main())"
        )
        arguments = [name, "--config", settings_file, "--data", folder]
        with self._log.open("w") as log:
            command = [sys.executable, "-c", start, *arguments]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)

    @property
    def log(self):
        return self._log.read_text()

    def wait_for(self, pattern):
        def said():
            assert self.process.poll() is None, self.log
            return re.search(pattern, self.log)

        return until(said, 60)

    @property
    def url(self):
        return self.wait_for(r"page is at (http://127\.0\.0\.1:\d+)/")[1]

    def view(self):
        with build_opener(ProxyHandler({})).open(f"{self.url}/api/league", timeout=30) as reply:
            return json.load(reply)

    def kill(self):
        self.process.kill()
        self.process.wait()


def results_in(folder):
    return list(Records.open(folder).results())


def waiting_in(folder):
    return [match_id for match_id, _ in Records.open(folder).read(lambda db: pending(db, 10_000))]


def encode_result(result):
    """With no keys, as a table of version 1.0 sends it."""
    return encode(result_to_json(result))


def intake_of(store):
    return Intake(store, DropLog(), lambda table: False)


def take_in(store, *results):
    return intake_of(store).take([("bar", encode_result(result)) for result in results])
