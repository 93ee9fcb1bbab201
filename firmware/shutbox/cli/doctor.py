"""Check a newly built box, and give the fix for whatever is wrong."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from shutbox.cli.checks import boot, panel, switches
from shutbox.cli.checks.access import Access, Direct, Person, ThroughDaemon
from shutbox.cli.checks.finding import Finding, failure, minding_choices
from shutbox.cli.checks.machine import Machine
from shutbox.daemon.startup import installed_config
from shutbox.drivers.backends import install_hint, open_backend
from shutbox.drivers.oled_link import device_file
from shutbox.drivers.power import UNDER_VOLTAGE
from shutbox.errors import UserError
from shutbox.frozen import frozen, replace
from shutbox.protocol.client import NotRunning, request
from shutbox.protocol.snapshot import Snapshot
from shutbox.settings import Settings, data_folder
from shutbox.store import inspect_folder
from shutbox.text import faults


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-questions",
        action="store_true",
        help="don't ask for tiles to be flipped or the panel to be read, even on a terminal",
    )


def main(args: argparse.Namespace) -> int:
    folder = data_folder(args.data)
    config = installed_config(args.config, args.set, folder)
    person = Person() if Person.present() and not args.no_questions else None
    counts: Counter[str] = Counter()
    for finding in Doctor(config.settings(), folder, Machine(), person).findings():
        print(minding_choices(finding, config.house.values), flush=True)
        counts[finding.level] += 1
    print(f"\n{counts['ok']} ok, {counts['warn']} to improve, {counts['FAIL']} failed.")
    if person is None and counts["ok"] and not counts["FAIL"]:
        print("To try each switch and the panel's type, run `shutbox doctor` on a terminal.")
    return 1 if counts["FAIL"] else 0


@frozen
class Doctor:
    settings: Settings
    folder: Path
    machine: Machine
    person: Person | None

    def findings(self) -> Iterator[Finding]:
        """One at a time, since some wait for the person."""
        stored = inspect_folder(self.folder)
        try:
            yield from self._hardware(told_later=[each.kind for each in (*stored, UNDER_VOLTAGE)])
        except UserError as error:  # the game refused or stopped, or a wire came off
            yield failure("box", str(error))
        yield from (failure("storage", faults.line(fault)) for fault in stored)
        if not stored:
            yield Finding("ok", "storage", f"no fault found in {self.folder}")
        if self.machine.model():
            yield from boot.read_only_root(self.machine)
            yield from self.machine.log()
            yield self.machine.time_zone()
            yield from self.machine.clock()
        yield self.machine.power()

    def _hardware(self, told_later: list[str]) -> Iterator[Finding]:
        if model := self.machine.model():
            yield Finding("ok", "board", model)
            yield from boot.pins_at_boot(self.machine, self.settings)
        try:
            snapshot = Snapshot.from_json(request(self.folder, "snapshot", language="en"))
        except NotRunning:
            snapshot = None
        if not model:
            if not snapshot and not os.environ.get("GPIOZERO_PIN_FACTORY"):
                fix = "run this on the box; to play without one, try `shutbox play`"
                yield Finding("FAIL", "board", "this is not a Raspberry Pi", fix)
                return
            yield Finding("warn", "board", "this is not a Raspberry Pi")
        yield from self.machine.service_permissions(self.settings)
        yield from self._beside_daemon(snapshot, told_later) if snapshot else self._alone()

    def _alone(self) -> Iterator[Finding]:
        yield from self.machine.permissions(self.settings)
        try:
            backend = open_backend(self.settings.pins.backend)
        except UserError as error:
            yield failure("backend", str(error))
            if self.settings.panel.bus == "i2c":
                yield from self._bus_and_panel(None)
            yield Finding("skip", "switches", "they can't be read without a backend")
            return
        with closing(backend):
            yield self._backend(backend.name)
            found = list(self._bus_and_panel(backend.factory))
            yield from found
            try:
                access = Direct(self.settings, backend.factory)
            except UserError as error:
                yield failure("switches", str(error))
                return
            yield from self._at_the_box(access, found, self.settings.panel.driver)

    def _bus_and_panel(self, factory: Any) -> Iterator[Finding]:
        wanted = self.settings.panel
        if problem := panel.bus_problem(wanted, factory):
            yield problem
            yield Finding("skip", "panel", "it can't be reached without its bus")
            return
        yield self._open_bus()
        there = wanted.bus == "spi" or panel.answers(wanted, factory)
        yield panel.present(wanted) if there else panel.absent(wanted, factory)

    def _beside_daemon(self, snapshot: Snapshot, told_later: list[str]) -> Iterator[Finding]:
        wanted = self.settings.panel
        yield Finding("ok", "game", "it is running, so the box is checked through it")
        found = [self._open_bus(), panel.present(wanted)]
        for kind, line in zip(snapshot.fault_kinds, snapshot.status.faults, strict=True):
            if kind == "panel-silent":
                found = [self._open_bus(), panel.absent(wanted, None)]
            elif kind.startswith("panel-"):
                found = [failure("panel", line)]
            elif kind not in told_later:
                yield failure("game", line)
        yield self._backend(snapshot.backend)
        yield from found
        driver = snapshot.panel_driver
        yield from self._at_the_box(ThroughDaemon(self.folder, driver), found, driver)

    def _at_the_box(self, access: Access, bus: list[Finding], driver: str) -> Iterator[Finding]:
        with closing(access):
            if self.person is None:
                yield from switches.as_they_lie(self.settings.pins, access.levels())
                return
            if all(finding.level != "FAIL" for finding in bus):
                in_use = replace(self.settings.panel, driver=driver)
                yield from panel.identify(in_use, access, self.person)
            yield from switches.one_by_one(self.settings.pins, access, self.person)

    def _open_bus(self) -> Finding:
        wanted = self.settings.panel
        if wanted.bus == "spi":
            return Finding("ok", "bus", f"SPI is on: {device_file(wanted)}")
        return boot.i2c_speed(self.machine, wanted.i2c_port)

    def _backend(self, name: str) -> Finding:
        chosen = os.environ.get("GPIOZERO_PIN_FACTORY") or self.settings.pins.backend
        if name == "mock":
            fix = "unset GPIOZERO_PIN_FACTORY on a real box"
            return Finding("warn", "backend", "mock pins: no real switch is read", fix)
        if name == chosen or (name, chosen) == ("gpiod", "auto"):
            return Finding("ok", "backend", name)
        missing = "gpiod" if chosen == "auto" else chosen
        detail = f"{name}, because {missing} could not be used"
        return Finding("warn", "backend", detail, install_hint(missing))
