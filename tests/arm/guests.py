"""Each check_*.py gets a newly written card, and its checks run in order on that one card."""

import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from image import release
from tests.arm.pi import Pi, PiBox, fresh_card
from tests.rig.box import Box
from tests.rig.guests import pytest_terminal_summary  # noqa: F401

LOGS = "journalctl -q --no-pager -b -n 80; systemctl --failed --no-pager"


@pytest.fixture(scope="session")
def work():
    return Path(os.environ["SHUTBOX_ARM_WORK"])


@pytest.fixture(scope="session")
def keys():
    return Path(os.environ["SHUTBOX_ARM_KEYS"])


@pytest.fixture(scope="session")
def image(work, keys):
    return Path(os.environ["SHUTBOX_ARM_IMAGE"] or release.build(work / "dist", keys))


@pytest.fixture(scope="session")
def card(image, work):
    return fresh_card(image, work)


@pytest.fixture(scope="module")
def new_box(request, card, work):
    """It has never been switched on."""
    (folder := work / request.path.stem).mkdir()
    pi = Pi(card, folder)
    yield PiBox(pi)
    pi.unplug()


@pytest.fixture(scope="module")
def box(new_box):
    """At its first boot, with the game up."""
    new_box.plug()
    new_box.expect()
    return new_box


@pytest.fixture
def dice(request):
    """Random numbers that depend only on the seed and the check."""
    return random.Random(f"{os.environ['SHUTBOX_ARM_SEED']} {request.node.name}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    boxes = [each for each in item.funcargs.values() if isinstance(each, Box)]
    if report.failed and boxes:
        machine = boxes[0].machine
        console = machine.console.read_text(errors="replace")
        report.sections.append(("the guest's console", console[-4000:]))
        with suppress(OSError, EOFError, AssertionError):
            if machine.on:
                log = machine._call("run", LOGS, "", patience=120)[1]
                report.sections.append(("the guest's log", log))
    return report
