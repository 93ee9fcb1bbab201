"""A new system's trial: the copy of the scores, cut off at each step, and the verdict."""

import importlib.util
import itertools
import subprocess
import sys

import pytest

from image.host import HERE

FOLDER = HERE / "root/usr/lib/shutbox-image"
# Ends the shell before its nth command that touches the card.
CUT = """
step() {{ steps=$((steps + 1)); [ $steps != {n} ] || exit 9; command "$@"; }}
cp() {{ step cp "$@"; }}; mv() {{ step mv "$@"; }}; rm() {{ step rm "$@"; }}; sync() {{ step :; }}
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs GNU's mv")


def boot(data, function, slot, cut_at=0):
    """Whether it ran to its end."""
    script = f'{CUT.format(n=cut_at)}. "$0"; {function} "$1" {slot}'
    status = subprocess.call(["sh", "-c", script, FOLDER / "trial.sh", data])
    assert status in (0, 9)
    return status == 0


def updated(data):
    (data / "live/lib").mkdir(parents=True)
    (data / "live/scores").write_text("old format")
    (data / "installed").write_text("B 2.0\n")
    return data


@on_linux
@pytest.mark.parametrize("cut_in", ["begin_trial", "end_trial"])
@pytest.mark.parametrize(
    ("survivor", "scores", "outcome"),
    [("A", "old format", "fell-back 2.0\n"), ("B", "new format", "kept 2.0\n")],
)
def test_the_system_that_stays_has_scores_it_can_read(tmp_path, cut_in, survivor, scores, outcome):
    for cut_at in itertools.count(1):
        data = updated(tmp_path / str(cut_at))
        whole = cut_in == "begin_trial" and boot(data, cut_in, "A", cut_at)
        for _each_try in range(2):
            boot(data, "begin_trial", "A")
            (data / "live/scores").write_text("new format")
        whole = whole or (cut_in == "end_trial" and boot(data, cut_in, survivor, cut_at))
        boot(data, "end_trial", survivor)
        assert (data / "live/scores").read_text() == scores
        assert (data / "live/lib/shutbox-update/outcome").read_text() == outcome
        assert {path.name for path in data.iterdir()} <= {"live", "rejected"}
        if whole:
            break
    assert cut_at > 3


@on_linux
def test_a_system_whose_kernel_never_started_is_reported_too(tmp_path):
    boot(updated(tmp_path), "end_trial", "A")
    assert (tmp_path / "live/scores").read_text() == "old format"
    assert (tmp_path / "live/lib/shutbox-update/outcome").read_text() == "fell-back 2.0\n"


@pytest.fixture
def health(monkeypatch):
    """With a clock that only sleeping moves, and every check passing."""
    spec = importlib.util.spec_from_file_location("health", FOLDER / "health.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.now, module.restarts = 0, lambda: 0

    class Clock:
        def monotonic(self):
            return module.now

        def sleep(self, seconds):
            module.now += seconds

    module.time = Clock()
    module.CHECKS = dict.fromkeys(module.CHECKS, lambda: True)
    module._unit = lambda name, fact: str(module.restarts())
    return module


def test_a_system_is_kept_only_after_it_has_run_steadily(health):
    health.CHECKS["pages"] = lambda: health.now > 30
    assert health.judge({"pages"}) is None
    assert health.now >= 30 + health.STEADY


def test_it_must_do_what_the_old_one_did_and_no_more(health):
    health.CHECKS["panel"] = lambda: False
    assert health.judge({"pages"}) is None
    assert health.judge({"pages", "panel"}) == "this does not work: panel"


def test_a_game_that_starts_and_then_dies_is_rejected(health):
    health.restarts = lambda: health.now // 17
    assert health.judge(set()) == "the game keeps stopping"
