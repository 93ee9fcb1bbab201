import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the benchmark reads /proc", allow_module_level=True)

from tools.bench.hints import ANY_WITHIN, PRESET_WITHIN, Wait, main


def test_progress_excuses_a_wait_only_outside_the_presets():
    waits = Wait(0.2, False), Wait(0.9, False), Wait(3.0, False), Wait(None, True)
    assert [wait.within(PRESET_WITHIN) for wait in waits] == [True, False, False, False]
    assert [wait.within(ANY_WITHIN) for wait in waits] == [True, True, False, True]


def test_every_trial_runs_and_has_a_figure(capsys):
    assert main(["--quick"]) == 0
    tables = [table.splitlines()[2:] for table in capsys.readouterr().out.strip().split("\n\n")]
    assert list(map(len, tables)) == [1, 1, 5, 1]
    assert all(row.split(" | ")[1].lstrip("-")[0].isdigit() for rows in tables for row in rows)
