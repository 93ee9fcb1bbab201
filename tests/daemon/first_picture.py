"""Starts `shutbox run`, and prints the modules and records that its first picture had needed."""

import dataclasses
import json
import os
import sys

from shutbox import cli
from shutbox.drivers.panel_thread import PanelThread


def report(*_):
    ours = {name: module for name, module in sys.modules.items() if name.startswith("shutbox")}
    records = {
        f"{name}.{value.__name__}"
        for name, module in ours.items()
        for value in vars(module).values()
        if isinstance(value, type) and dataclasses.is_dataclass(value) and value.__module__ == name
    }
    print(json.dumps({"modules": sorted(sys.modules), "records": sorted(records)}), flush=True)
    os._exit(0)


PanelThread.show = report
sys.exit(cli.main(["run", *sys.argv[1:]]))
